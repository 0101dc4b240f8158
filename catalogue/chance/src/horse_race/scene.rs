//! The course over the race card, and the race itself.

use std::f64::consts::PI;

use kempelen_core::scene::{Face, Gauge, Ink, Scene, Tile};

use super::card::{GOINGS, placings};
use super::model::{Finish, Meeting, State};
use crate::shared::wagers::{outcome, total};
use crate::shared::{WIDTH, inks, percent, sheet};

const PICTURES: usize = 90;
const HORSE: f64 = 4.0;
/// How far the winner runs.
const COURSE: f64 = WIDTH as f64 - HORSE - 2.0;
const TURF: [Ink; 2] = [Ink([70, 150, 70]), Ink([62, 138, 62])];

/// How far each horse has come, when a `share` of the winner's time has gone.
fn places(runs: &[f64], share: f64) -> Vec<f64> {
    let best = runs.iter().copied().fold(f64::MIN, f64::max);
    let place = |run: &f64| {
        // Each has spurts of its own, which come to nothing by the finish.
        let behind = (0.2 + 0.45 * (best - run)).min(COURSE / 2.0) * f64::from(*run < best);
        let spurts = 2.6 * libm::sin(7.0 * run) * libm::sin(PI * share)
            + 1.2 * libm::sin(19.0 * run) * libm::sin(2.0 * PI * share);
        (COURSE * share - behind * share * share + spurts).max(0.0)
    };
    runs.iter().map(place).collect()
}

impl Meeting {
    /// The scene when a `share` of any race has been run.
    fn moment(&self, State { card, purse, raced, finish, .. }: &State, share: f64) -> Scene {
        let (count, is_over) = (self.horses as f64, finish.is_some() && share >= 1.0);
        let number = raced + u64::from(finish.is_none());
        let title =
            format!("Race {number} of {}. The going is {}.", self.races, GOINGS[card.going]);
        let mut tiles = vec![Tile::line((0.0, 0.0), title).inked(Ink::GOLD)];
        let places =
            finish.as_ref().map_or(vec![0.0; self.horses], |finish| places(&finish.runs, share));
        let (order, slip) =
            (placings(&places), finish.as_ref().map_or(&purse.table, |finish| &finish.slip));
        let top = count + 3.0;
        for (index, (horse, chance)) in card.horses.iter().zip(card.chances()).enumerate() {
            let (lane, y, silks) = (1.0 + index as f64, top + index as f64, inks::numbered(index));
            tiles.push(Tile::new((0.0, lane), WIDTH as f64, Face::Plate(TURF[index % 2]), ""));
            tiles.push(
                Tile::new((COURSE + HORSE - 0.3, lane), 0.6, Face::Plate(Ink::CHALK), "")
                    .signed("|"),
            );
            tiles.push(
                Tile::new((places[index], lane), HORSE, Face::Horse(silks), index + 1)
                    .signed(format!("~{}>", index + 1)),
            );

            let own = slip.iter().find(|(other, _)| *other == index).map_or(0, |(_, stake)| *stake);
            let has_won = is_over && order[0] == index;
            let row = Tile::new(
                (0.0, y),
                WIDTH as f64,
                Face::Plate(if has_won { inks::GREEN } else { inks::HOLLOW }),
                "",
            );
            tiles.push(row.picked(index, format!("{}, {}", index + 1, horse.name)));
            tiles.push(Tile::new((0.0, y), 3.0, Face::Plate(silks), index + 1));
            tiles.push(Tile::line((3.6, y), horse.name));
            let (middle, right) = match order.iter().position(|&it| it == index).filter(|_| is_over)
            {
                Some(place) => ((place + 1).to_string(), percent(chance)),
                None => (
                    horse.form.map(|figure| figure.to_string()).join(" "),
                    GOINGS[horse.likes].to_owned(),
                ),
            };
            let pays = format!("{:.1}", card.dividend(index, own, total(slip)));
            tiles.extend(
                [(15.0, 9.0, middle), (25.0, 6.0, right), (32.0, 6.0, pays)]
                    .map(|(x, width, text)| Tile::new((x, y), width, Face::Bare, text)),
            );
            tiles.extend((own > 0).then(|| Tile::new((39.0, y), 6.0, Face::Disc(Ink::GOLD), own)));
        }
        let heads = if is_over { ["place", "chance"] } else { ["form", "likes"] };
        let heads =
            [(15.0, 9.0, heads[0]), (25.0, 6.0, heads[1]), (32.0, 6.0, "pays"), (39.0, 6.0, "bet")];
        tiles.extend(heads.map(|(x, width, text)| {
            Tile::new((x, top - 1.0), width, Face::Bare, text).inked(Ink::SMOKE)
        }));
        let leader = card.horses[order[0]].name;
        let news = match finish {
            None => "Click a horse to back it.".into(),
            Some(Finish { returned, .. }) if is_over => {
                format!("{leader} wins. {}", outcome(total(slip), *returned))
            }
            Some(_) if share < 0.15 => "They're off!".into(),
            Some(_) => format!("{leader} leads from {}…", card.horses[order[1]].name),
        };
        tiles.push(Tile::new((0.0, count + 1.0), WIDTH as f64, Face::Bare, news).inked(Ink::GOLD));
        tiles.extend(purse.tiles((0.0, top + count + 0.4)));
        Scene::new(vec![sheet(Ink::SLATE, tiles)], Vec::new())
    }

    pub fn picture(&self, state: &State) -> Scene {
        let mut scene = self.moment(state, 1.0);
        scene.gauges = state.purse.gauges();
        scene.gauges.push(Gauge::figure("won", state.purse.bankroll as f64 - self.bankroll as f64));
        scene.gauges.push(Gauge::figure("expected", (10.0 * state.expected).round() / 10.0 + 0.0));
        scene
    }

    /// The race, if the last step ran one.
    pub fn race(&self, state: &State) -> Vec<Scene> {
        let pictures = if state.finish.is_some() && !state.purse.has_left { PICTURES } else { 0 };
        (0..pictures).map(|picture| self.moment(state, picture as f64 / PICTURES as f64)).collect()
    }
}
