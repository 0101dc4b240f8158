//! The methods, each written once, as steps that roll a die. Trials and the exact working both run this code.

#[derive(Clone, Copy)]
pub struct Plan {
    pub cards: usize,
    pub swaps: usize,
    pub riffles: usize,
}

impl Plan {
    pub fn new_deck(&self) -> Vec<u8> {
        (0..self.cards as u8).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Rejection,
    Sattolo,
    Swaps,
    FisherYates,
    Riffle,
}

impl Method {
    pub const ALL: [Self; 5] =
        [Self::Rejection, Self::Sattolo, Self::Swaps, Self::FisherYates, Self::Riffle];

    pub fn key(self) -> &'static str {
        ["rejection", "sattolo", "swaps", "fisher_yates", "riffle"][self as usize]
    }

    pub fn title(self, plan: &Plan) -> String {
        match self {
            Self::Rejection => "rejection".into(),
            Self::Sattolo => "Sattolo".into(),
            Self::Swaps => kempelen_common::sheets::counted(plan.swaps, "swap"),
            Self::FisherYates => "Fisher-Yates".into(),
            Self::Riffle => kempelen_common::sheets::counted(plan.riffles, "riffle"),
        }
    }

    pub fn steps(self, plan: &Plan) -> usize {
        match self {
            Self::Rejection => plan.cards,
            Self::Sattolo | Self::FisherYates => plan.cards - 1,
            Self::Swaps => plan.swaps,
            Self::Riffle => plan.riffles,
        }
    }

    /// Tries one step. False if the roll was of no use, and the step must be tried again.
    pub fn step(self, deck: &mut [u8], step: usize, die: &mut impl FnMut(usize) -> usize) -> bool {
        let cards = deck.len();
        match self {
            Self::Rejection => {
                let wanted = die(cards) as u8;
                let Some(later) = deck[step..].iter().position(|&card| card == wanted) else {
                    return false;
                };
                deck.swap(step, step + later);
            }
            Self::Sattolo => deck.swap(step, step + 1 + die(cards - step - 1)),
            Self::Swaps => deck.swap(die(cards), die(cards)),
            Self::FisherYates => deck.swap(step, step + die(cards - step)),
            Self::Riffle => {
                // A coin for each place says which half fills it. That is Gilbert, Shannon and Reeds's model.
                let halves: Vec<_> = (0..cards).map(|_| die(2)).collect();
                let (old, mut next) = (deck.to_vec(), [0, cards - halves.iter().sum::<usize>()]);
                for (card, half) in deck.iter_mut().zip(halves) {
                    *card = old[next[half]];
                    next[half] += 1;
                }
            }
        }
        true
    }
}
