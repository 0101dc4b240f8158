//! The two armies before a battle, and the dispatch from the last.

use kempelen_core::scene::{Gauge, Ink, Scene};

use super::war::{BATTLES, SIDES, STRATEGIES};
use super::{CivilWar, Dispatch, State};
use crate::shared::palette::{BLUE, DUSK, GRASS, RULE, SKY, STONE};
use crate::shared::{Canvas, Vector, WIDTH, grouped, report};

const INKS: [Ink; 2] = [Ink([205, 200, 190]), SKY];
const MEN_A_FIGURE: f64 = 2500.0;

fn dispatch(Dispatch { battle, tolls, winner, strategies }: &Dispatch) -> Vec<(String, Ink)> {
    let battle = &BATTLES[*battle];
    let result =
        winner.map_or("Neither side won".into(), |side| format!("The {} won", SIDES[side]));
    let losses = |side: usize| {
        let (lost, share) =
            (grouped(tolls[side].lost()), 100.0 * tolls[side].casualties / battle.casualties[side]);
        (
            format!(
                "{}, {}: {lost} lost ({share:.0}%).",
                SIDES[side], STRATEGIES[strategies[side]]
            ),
            INKS[side],
        )
    };
    let morale = match tolls[0].morale {
        10.0.. => "high",
        5.0.. => "fair",
        _ => "poor",
    };
    vec![
        (format!("{result} {}.", battle.name), Ink::CHALK),
        losses(0),
        losses(1),
        (format!("The South's morale was {morale}."), Ink::SMOKE),
    ]
}

pub fn draw(model: &CivilWar, state: &State) -> Scene {
    let (war, is_over) = (&state.war, state.fought == model.battles.len());
    let battle = &BATTLES[model.battles[state.fought - usize::from(is_over)]];
    let mut canvas = Canvas::new(format!("The armies at {}.", battle.name), 200.0, DUSK);
    let skyline = [(0.0, 60.0), (90.0, 44.0), (230.0, 60.0), (350.0, 42.0), (WIDTH, 56.0)];
    let field = skyline.into_iter().chain([(WIDTH, 180.0), (0.0, 180.0)]);
    canvas.fine(|canvas| canvas.shape(field, GRASS.towards(DUSK, 0.5)));
    canvas.tree((222.0, 70.0), 26.0);
    canvas.tree((242.0, 74.0), 32.0);
    canvas.lettering(
        (WIDTH / 2.0, 14.0),
        17.0,
        if is_over { "The war is over" } else { battle.name },
        Ink::CHALK,
    );
    for (side, ink) in INKS.into_iter().enumerate().filter(|_| !is_over) {
        let (men, outward) = (war.men(battle, side), [-1.0, 1.0][side]);
        let figures = (men / MEN_A_FIGURE).round().clamp(1.0, 64.0) as usize;
        let files = figures.div_ceil(4);
        let left = [175.0 - 10.0 * files as f64, 295.0][side];
        canvas.crowd((left, 78.0), (figures, files), ink);
        canvas.label(
            (230.0 + outward * 130.0, 150.0),
            format!("{} {}", SIDES[side], grouped(men)),
            ink,
        );
        canvas.label(
            (230.0 + outward * 130.0, 169.0),
            format!("${}", grouped(war.money(battle, side))),
            Ink::GOLD,
        );
        if battle.attacker.is_none_or(|attacker| attacker == side) {
            let arrow = [
                (0.0, -0.2),
                (0.6, -0.2),
                (0.6, -0.45),
                (1.0, 0.0),
                (0.6, 0.45),
                (0.6, 0.2),
                (0.0, 0.2),
            ];
            canvas.sprite(
                Vector(230.0 + outward * 48.0, 105.0),
                Vector(-outward * 42.0, 0.0),
                &arrow,
                ink,
            );
        }
    }
    let width = WIDTH / model.battles.len() as f64;
    for at in 0..model.battles.len() {
        let ink = state.winners.get(at).map_or(DUSK.towards(RULE, 0.5), |winner| {
            winner.map_or(STONE, |side| [INKS[0], BLUE][side])
        });
        canvas.block((width * at as f64 + 2.0, 186.0), (width - 4.0, 10.0), ink);
    }
    let mut lines = state.last.as_ref().map(dispatch).unwrap_or_default();
    let prompt = match war.has_two_generals {
        true => format!("The general of the {} gives orders.", SIDES[state.side()]),
        false => format!(
            "The North expects, in %: {}.",
            STRATEGIES
                .iter()
                .zip(war.habits)
                .map(|(name, it)| format!("{name} {it}"))
                .collect::<Vec<_>>()
                .join(", ")
        ),
    };
    lines.extend((!is_over).then_some((prompt, Ink::GOLD)));
    let gauges =
        [0, 1].map(|side| Gauge::figure(format!("{} won", SIDES[side]), war.armies[side].wins));
    Scene::new(vec![canvas.part(), report(lines, 6)], gauges.into())
}
