//! The solver, against plain minimax and against published tables.

use std::collections::HashMap;

use kempelen_core::Rng;
use kempelen_search::Budget;
use kempelen_session::{Session, Study, files};
use kempelen_testkit::reckon;
use serde_json::{Value, json};

use crate::bridge::{DEAL, SOLID, hands};
use crate::{at, finding, registry, solve, text};

/// A card is its suit and its rank, and a higher rank is a smaller number.
type Card = (usize, usize);

struct Minimax {
    trump: usize,
    known: HashMap<(u64, usize), u8>,
}

impl Minimax {
    /// The tricks of North and South from here, through every card.
    fn tricks(&mut self, hands: &[Vec<Card>], seat: usize, trick: &[(usize, Card)]) -> u8 {
        if trick.len() == 4 {
            let power = |&&(_, (suit, rank)): &&(usize, Card)| {
                (suit == self.trump, suit == trick[0].1.0, 13 - rank)
            };
            let winner = trick.iter().max_by_key(power).unwrap().0;
            let key =
                (hands.iter().flatten().map(|(suit, rank)| 1 << (13 * suit + rank)).sum(), winner);
            let later =
                self.known.get(&key).copied().unwrap_or_else(|| self.tricks(hands, winner, &[]));
            self.known.insert(key, later);
            return later + u8::from(winner % 2 == 0);
        }
        let follows = |card: &Card| trick.first().is_some_and(|led| led.1.0 == card.0);
        let legal =
            hands[seat].iter().filter(|card| follows(card) || !hands[seat].iter().any(follows));
        let values = legal.map(|&card| self.after(hands, seat, trick, card));
        if seat.is_multiple_of(2) { values.max() } else { values.min() }.unwrap_or(0)
    }

    fn after(
        &mut self,
        hands: &[Vec<Card>],
        seat: usize,
        trick: &[(usize, Card)],
        card: Card,
    ) -> u8 {
        let mut hands = hands.to_vec();
        hands[seat].retain(|it| *it != card);
        self.tricks(&hands, (seat + 1) % 4, &[trick, &[(seat, card)]].concat())
    }
}

fn card(name: &str) -> Card {
    ("SHDC".find(&name[..1]).unwrap(), "AKQJT98765432".find(&name[1..]).unwrap())
}

#[test]
fn each_card_of_an_ending_is_worth_what_minimax_says() {
    for seed in 0..80 {
        let (mut rng, mut dealt, trump) =
            (Rng::new(seed), registry().open("bridge", seed).unwrap(), seed as usize % 5);
        dealt.play_chance().unwrap();
        let mut session = at(
            "bridge",
            &format!(
                "{} contract=1{} declarer=N",
                text(&dealt, None),
                ["S", "H", "D", "C", "NT"][trump]
            ),
        );
        let of_hand = |hand: &String| {
            hand.split('.')
                .zip("SHDC".chars())
                .flat_map(|(ranks, suit)| {
                    ranks.chars().map(move |rank| card(&format!("{suit}{rank}")))
                })
                .collect()
        };
        let (mut held, mut trick, mut won): (Vec<Vec<Card>>, Vec<(usize, Card)>, u8) =
            (hands(&dealt).iter().map(of_hand).collect(), Vec::new(), 0);
        let mut minimax = Minimax { trump, known: HashMap::new() };
        for _ in 0..32 + seed % 4 {
            let action = session.position().sample(&mut rng).unwrap();
            let seat = held.iter().position(|hand| hand.contains(&card(&action))).unwrap();
            session.play(&action).unwrap();
            held[seat].retain(|it| *it != card(&action));
            trick.push((seat, card(&action)));
            if trick.len() == 4 {
                won += minimax.tricks(&vec![Vec::new(); 4], 0, &std::mem::take(&mut trick));
            }
        }
        // The table of the whole deal is not wanted, so the tool for cards alone is asked.
        let tool =
            session.position().offer().tools.iter().find(|tool| tool.name == "cards").unwrap();
        let values = tool.run(session.position(), &[], &Budget::default()).unwrap();
        for (name, tricks) in values[0].1.as_object().unwrap() {
            let seat = held.iter().position(|hand| hand.contains(&card(name))).unwrap();
            assert_eq!(
                *tricks,
                won + minimax.after(&held, seat, &trick, card(name)),
                "{name} in {}",
                text(&session, None)
            );
        }
    }
}

#[test]
fn the_table_and_the_par_of_a_plain_deal() {
    let study = solve(&at("bridge", &format!("{SOLID} dealer=E vulnerable=NS")));
    assert_eq!(
        finding(&study, "tricks")["N"],
        json!({ "S": 13, "H": 0, "D": 13, "C": 0, "NT": 0 })
    );
    assert_eq!(
        (finding(&study, "par"), finding(&study, "par_contracts")),
        (json!(2210), json!(["7S-N", "7S-S"]))
    );
}

#[test]
fn threads_and_a_small_table_change_nothing() {
    let session = at("bridge", DEAL);
    let tricks = |threads, megabytes| {
        finding(
            &reckon(&session, None, &Budget { threads, megabytes, ..Budget::default() }),
            "tricks",
        )
    };
    assert_eq!(tricks(1, 256), tricks(3, 1));
    let kempelen_session::Verbs::Game(game) = session.position().verbs() else { unreachable!() };
    assert!(game.reckon(None, &Budget::nodes(100), &|_| {}).unwrap().is_err());
}

pub fn public(name: &str) -> std::path::PathBuf {
    std::path::Path::new(&std::env::var_os("KEMPELEN_DATA").unwrap()).join("bridge").join(name)
}

pub fn solve_on_two_threads(session: &Session) -> Study {
    reckon(session, None, &Budget { threads: 2, ..Budget::default() })
}

#[test]
#[ignore = "it needs the public data"]
fn the_hundred_published_deals_have_their_tables_pars_and_plays() {
    let list = files::read_text(&public("list100.txt")).unwrap();
    let lines = |key: &'static str| list.lines().filter_map(move |line| line.strip_prefix(key));
    let numbers = |line: &str| {
        line.split_whitespace()
            .map_while(|word| word.trim_matches('"').parse().ok())
            .collect::<Vec<i64>>()
    };
    assert_eq!(lines("PBN ").count(), 100);
    for (((deal, table), (par, sides)), (play, trace)) in lines("PBN ")
        .zip(lines("TABLE "))
        .zip(lines("PAR2 ").zip(lines("PAR ")))
        .zip(lines("PLAY ").zip(lines("TRACE ")))
    {
        let (facts, hands) = (numbers(deal), deal.split('"').nth(1).unwrap());
        let board = |dealer: usize| {
            format!(
                "{hands} dealer={} vulnerable={}",
                &"NESW"[dealer..=dealer],
                ["None", "All", "NS", "EW"][facts[1] as usize]
            )
        };
        let study = solve_on_two_threads(&at("bridge", &board(facts[0] as usize)));
        let tricks = ["S", "H", "D", "C", "NT"].map(|strain| {
            ["N", "E", "S", "W"]
                .map(|seat| finding(&study, "tricks")[seat][strain].as_i64().unwrap())
        });
        assert_eq!(
            (tricks.concat(), finding(&study, "par")),
            (numbers(table), Value::from(numbers(par)[0])),
            "{deal}"
        );
        // The par with each side as the dealer, which is solved again only where they differ.
        let sides: Vec<i64> = sides
            .split('"')
            .skip(1)
            .step_by(2)
            .take(2)
            .map(|it| it[3..].parse().unwrap())
            .collect();
        let other = 1 - facts[0] as usize % 2;
        let others = if sides[0] == -sides[1] {
            finding(&study, "par")
        } else {
            finding(&solve_on_two_threads(&at("bridge", &board(other))), "par")
        };
        assert_eq!(others, sides[other] * [1, -1][other], "{deal}");

        let (strain, declarer) =
            (["S", "H", "D", "C", "NT"][facts[2] as usize], &"WNES"[facts[3] as usize..][..1]);
        let mut session = at("bridge", &format!("{hands} contract=1{strain} declarer={declarer}"));
        let cards = play
            .split('"')
            .nth(1)
            .unwrap()
            .as_bytes()
            .chunks(2)
            .map(|it| std::str::from_utf8(it).unwrap());
        for (card, tricks) in cards.zip(&numbers(trace)[2..]).take(12) {
            let tool =
                session.position().offer().tools.iter().find(|tool| tool.name == "cards").unwrap();
            assert_eq!(
                tool.run(session.position(), &[], &Budget::default()).unwrap()[0].1[card],
                *tricks,
                "{card} in {deal}"
            );
            session.play(card).unwrap();
        }
    }
}
