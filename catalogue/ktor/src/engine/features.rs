//! What the evaluation measures: counts of cells, found with whole-board operations.
//!
//! The numbers in these comments are for the usual threshold. A stone with four friends around it
//! cannot have five enemies, so it is safe for as long as those friends are.

use kempelen_core::Player;
use kempelen_learn::Changes;

use crate::board::{Cells, Counts, Lanes, Torus, with_lanes};
use crate::rules::{Ktor, Power, State};

/// The name of each of one side's features, and the term of the evaluation that it belongs to.
pub const NAMES: [(&str, &str); PER_SIDE] = [
    ("stones", "stones"),
    ("one-friend", "cohesion"),
    ("two-friends", "cohesion"),
    ("three-friends", "cohesion"),
    ("six-friends", "cohesion"),
    ("safe", "stability"),
    ("safe-among-safe", "stability"),
    ("safe-thrice-over", "stability"),
    ("four-short", "pressure"),
    ("three-short", "pressure"),
    ("two-short", "pressure"),
    ("one-short", "threats"),
    ("flippable", "threats"),
    ("pressed-with-two-friends", "pressure"),
    ("pressed-with-three-friends", "pressure"),
    ("pressed-behind-the-line", "stability"),
    ("within-steps", "threats"),
    ("within-steps-and-one", "threats"),
    ("within-a-turn", "pressure"),
    ("next-in-line", "threats"),
    ("flips-ready", "threats"),
    ("any-one-short", "threats"),
    ("several-one-short", "threats"),
    ("any-two-short", "threats"),
    ("any-within-steps", "threats"),
    ("any-within-steps-and-one", "threats"),
    ("any-within-a-turn", "threats"),
    ("exposed-by-a-loss", "stability"),
    ("second-in-line", "threats"),
    ("empty-beside-one", "territory"),
    ("empty-beside-two", "territory"),
    ("empty-beside-three", "territory"),
    ("empty-beside-four", "territory"),
    ("empty-beside-five", "territory"),
    ("empty-uncontested", "territory"),
    ("empty-held", "territory"),
    ("empty-beside-safe", "territory"),
    ("nearer-by-two", "territory"),
    ("nearer-by-five", "territory"),
    ("out-of-reach", "territory"),
    ("hole-nearly-open", "holes"),
    ("hole-begun", "holes"),
    ("sinks", "holes"),
    ("places-last", "tempo"),
    ("to-move", "tempo"),
];

pub const PER_SIDE: usize = 45;

/// How many of a side's stones could be surrounded with the placements that the enemy has left and
/// single steps: those at most 0, 1, 2, 3 and 4 enemies short.
pub type Prospects = [i16; 5];

/// The features of the side about to move, and then of the side that has just moved.
pub type Features = [[i16; PER_SIDE]; 2];

/// A network's inputs are sets of cells: so many for each side, and then two for the holes.
const PLANES: usize = 7;

/// From how far each of those sets is seen.
pub const RADII: [u8; 2 * PLANES + 2] = [2, 1, 1, 1, 1, 1, 0, 2, 1, 1, 1, 1, 1, 0, 1, 1];

/// The sets as a network last saw them.
pub type Seen = [Cells; RADII.len()];

/// Who is to be told how the sets have changed.
type Watcher<'a> = Option<(&'a mut Seen, &'a mut Changes)>;

#[inline(always)]
fn show<L: Lanes>(watcher: &mut Watcher<'_>, first: usize, sets: &[L]) {
    let Some((seen, changes)) = watcher else { return };
    for (kind, set) in (first..).zip(sets) {
        let changed = set.xor(L::load(&seen[kind]));
        if !changed.is_empty() {
            seen[kind] = set.store();
            changed.for_each(|cell| changes.set(cell.0.into(), kind, seen[kind].has(cell)));
        }
    }
}

/// The features, and the prospects against `next` of an enemy with `places` placements left.
// As a method it would be compiled again after every edit to the rules, which takes most of the rebuild.
pub(super) fn survey(
    game: &Ktor,
    state: &State,
    (next, places): (Player, u8),
    watcher: Watcher<'_>,
) -> (Features, Prospects) {
    let threshold = game.settings.threshold;
    let (mut features, prospects) = with_lanes!(game.torus, |L| {
        // The usual case is spelled out, so that its comparisons are folded at compile time.
        if L::WORDS == 4 && threshold == 5 {
            game.measure::<L>(state, (next, places), 5, watcher)
        } else {
            game.measure::<L>(state, (next, places), threshold, watcher)
        }
    });
    let placements = u32::from(game.settings.limits[Power::Place as usize].max(1));
    let turns_left = game.empty_cells(state).div_ceil(placements);
    features[0][PER_SIDE - 2..].copy_from_slice(&[(turns_left % 2) as i16, 1]);
    (features, prospects)
}

impl Ktor {
    /// The features of `state`, as if `next` were about to begin a turn.
    #[inline]
    pub(super) fn features(&self, state: &State, next: Player) -> Features {
        survey(self, state, (next, 0), None).0
    }

    #[inline(always)]
    fn measure<L: Lanes>(
        &self,
        state: &State,
        (next, places): (Player, u8),
        threshold: u8,
        mut watcher: Watcher<'_>,
    ) -> (Features, Prospects) {
        let torus = &self.torus;
        let stones =
            [L::load(&state.stones[next.index()]), L::load(&state.stones[next.other().index()])];
        let (mut fixed, mut closed) = (Cells::default(), Cells::default());
        for pair in state.pairs() {
            match pair.ends() {
                Some((_, sink)) => fixed.insert(sink),
                None => pair.cells.into_iter().flatten().for_each(|cell| closed.insert(cell)),
            }
        }
        let around = [Counts::of(stones[0], torus), Counts::of(stones[1], torus)];
        let empty = L::load(&torus.all).minus(stones[0].or(stones[1]));
        let clusters = [stones[0].and(around[0].at_least(2)), stones[1].and(around[1].at_least(2))];
        let (mut held, mut free, mut near) = (clusters, empty, clusters);
        for distance in 1..=5 {
            let gained = [held[0].grown(torus).and(free), held[1].grown(torus).and(free)];
            held = [held[0].or(gained[0].minus(gained[1])), held[1].or(gained[1].minus(gained[0]))];
            free = free.minus(gained[0].or(gained[1]));
            if distance == 2 {
                near = held;
            }
        }
        let board = Board {
            near: [near[0].and(empty), near[1].and(empty)],
            nearer: [held[0].and(empty), held[1].and(empty)],
            reach: [clusters[0].grown(torus).grown(torus), clusters[1].grown(torus).grown(torus)],
            torus,
            stones,
            around,
            empty,
            holes: (!state.pairs().is_empty()).then_some((L::load(&fixed), L::load(&closed))),
            flips: if self.settings.cascade {
                i16::MAX
            } else {
                self.settings.limits[Power::Flip as usize].into()
            },
        };
        show(&mut watcher, 2 * PLANES, &[L::load(&fixed), L::load(&closed)]);
        let (first, prospects) = board.side((0, places), threshold, &mut watcher);
        ([first, board.side((1, 0), threshold, &mut watcher).0], prospects)
    }
}

struct Board<'a, L> {
    torus: &'a Torus,
    stones: [L; 2],
    around: [Counts<L>; 2],
    empty: L,
    /// The empty cells that each side's clusters get to first: within two cells, and within five.
    near: [L; 2],
    nearer: [L; 2],
    /// The cells within two of each side's clusters, even across the other's stones.
    reach: [L; 2],
    /// The sinks, and the cells of closed pairs.
    holes: Option<(L, L)>,
    /// The flips that a turn allows.
    flips: i16,
}

#[inline(always)]
fn count(cells: impl Lanes) -> i16 {
    cells.count() as i16
}

impl<L: Lanes> Board<'_, L> {
    #[inline(always)]
    fn side(
        &self,
        (side, places): (usize, u8),
        threshold: u8,
        watcher: &mut Watcher<'_>,
    ) -> ([i16; PER_SIDE], Prospects) {
        let (torus, empty, own, enemy) =
            (self.torus, self.empty, self.stones[side], self.stones[1 - side]);
        let (friends, enemies) = (&self.around[side], &self.around[1 - side]);
        let (fixed, closed) = self.holes.unwrap_or((L::none(), L::none()));

        let enough = 9 - threshold;
        let safe = own.and(friends.at_least(enough).or(fixed));
        let safe_friends = Counts::of(safe, torus);
        let safer = safe.and(safe_friends.at_least(enough));
        let safest = safer.and(Counts::of(safer, torus).at_least(enough));

        // Unsafe stones, by how many more enemies a flip needs.
        let open = own.minus(safe);
        let four_short = open.and(enemies.at_least(threshold.saturating_sub(4)));
        let three_short = open.and(enemies.at_least(threshold.saturating_sub(3)));
        let pressed = enemies.at_least(threshold.saturating_sub(2));
        let two_short = open.and(pressed);
        let one_short = open.and(enemies.at_least(threshold - 1));
        let flippable = open.and(enemies.at_least(threshold));
        let reach = Counts::within_a_step(enemy, empty, torus);
        let within_steps = count(two_short.and(reach.at_least(threshold)));
        let within_steps_and_one = count(three_short.and(reach.at_least(threshold - 1)));
        let within_a_turn = four_short.and(reach.at_least(threshold.saturating_sub(2)));

        // Losing one stone can undo the safety of those behind it.
        let after_flips = Counts::of(enemy.or(flippable), torus);
        let next_in_line = own.minus(flippable).and(after_flips.at_least(threshold));
        let after_losses = Counts::of(enemy.or(within_a_turn), torus);
        let exposed = safe.and(after_losses.at_least(threshold - 1));
        let second_in_line = own.minus(flippable).and(after_losses.at_least(threshold));

        let sets: [L; PLANES] = [
            own,
            safe,
            safer,
            three_short.and(reach.at_least(threshold - 1)),
            within_a_turn,
            second_in_line,
            self.near[side],
        ];
        show(watcher, side * PLANES, &sets);

        let mut holes = [0; 3];
        if self.holes.is_some() {
            holes = [
                count(closed.and(friends.at_least(4))),
                count(closed.and(friends.at_least(3))),
                count(own.and(fixed)),
            ];
        }
        let features = [
            count(own),
            count(own.and(friends.at_least(1))),
            count(own.and(friends.at_least(2))),
            count(own.and(friends.at_least(3))),
            count(own.and(friends.at_least(6))),
            count(safe),
            count(safer),
            count(safest),
            count(four_short),
            count(three_short),
            count(two_short),
            count(one_short),
            count(flippable),
            count(three_short.and(friends.at_least(2))),
            count(two_short.and(friends.at_least(3))),
            count(safe.minus(safer).and(pressed)),
            within_steps,
            within_steps_and_one,
            count(within_a_turn),
            count(next_in_line),
            count(flippable).min(self.flips),
            count(one_short).min(1),
            count(one_short).min(2),
            count(two_short).min(1),
            within_steps.min(2),
            within_steps_and_one.min(1),
            count(within_a_turn).min(1),
            count(exposed),
            count(second_in_line),
            count(empty.and(friends.at_least(1))),
            count(empty.and(friends.at_least(2))),
            count(empty.and(friends.at_least(3))),
            count(empty.and(friends.at_least(4))),
            count(empty.and(friends.at_least(5))),
            count(empty.and(friends.at_least(1)).minus(enemies.at_least(1))),
            count(empty.and(friends.at_least(2)).minus(enemies.at_least(2))),
            count(empty.and(safe_friends.at_least(1))),
            count(self.near[side]),
            count(self.nearer[side]),
            count(self.nearer[side].minus(self.reach[1 - side])),
            holes[0],
            holes[1],
            holes[2],
            0,
            0,
        ];
        let open = reach.at_least(threshold.saturating_sub(places));
        let (none, one, two) =
            (count(flippable), count(open.and(one_short)), count(open.and(two_short)));
        (features, [none, one, two, count(open.and(three_short)), count(open.and(four_short))])
    }
}
