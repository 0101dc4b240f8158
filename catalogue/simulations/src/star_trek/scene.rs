//! The short scan beside the chart of the galaxy, the log under them, and what can be clicked.

use kempelen_core::scene::{Choice, Gauge, Ink, Pick, Point, Scene, Spot};

use super::bridge::{Bridge, DEVICES, Device, FULL_ENERGY, FULL_TORPEDOES, Sight};
use super::captain::phaser_energy;
use super::galaxy::{Beam, Galaxy};
use super::space::{CELLS, Place};
use crate::shared::palette::{DUSK, GREEN, ORANGE, RED, RULE, SKY, SPACE, YELLOW};
use crate::shared::{Canvas, Vector, report};

const CELL: f64 = 20.0;
/// The top left corner of each grid, and the width of its cells.
const SCAN: (Point, f64) = ((20.0, 40.0), CELL);
const CHART: (Point, f64) = ((220.0, 40.0), 30.0);
const RAIDER: [Point; 6] =
    [(0.0, -7.0), (3.0, 0.0), (8.0, 6.0), (0.0, 3.0), (-8.0, 6.0), (-3.0, 0.0)];
const STAR: [Point; 8] = [
    (0.0, -6.0),
    (1.3, -1.3),
    (6.0, 0.0),
    (1.3, 1.3),
    (0.0, 6.0),
    (-1.3, 1.3),
    (-6.0, 0.0),
    (-1.3, -1.3),
];

fn middle(((x, y), width): (Point, f64), Place(row, column): Place) -> Point {
    (x + width * (f64::from(column) + 0.5), y + CELL * (f64::from(row) + 0.5))
}

fn quadrant_spot(quadrant: Place) -> Spot {
    Spot((CELLS + quadrant.index()) as u32)
}

/// The clicks that give commands.
pub fn choices(bridge: &Bridge<'_>) -> Vec<Choice> {
    let (ship, mut choices) = (bridge.ship, Vec::new());
    let mut add = |is_open: bool, action: String, picks: &[Pick]| {
        choices.extend(is_open.then(|| Choice { action, picks: picks.to_vec() }))
    };
    let can_launch = ship.torpedoes > 0 && bridge.works(Device::Tubes);
    for place in Place::all() {
        let (at, sector) =
            (format!("{}_{}", place.0 + 1, place.1 + 1), [Pick::Spot(Spot(place.index() as u32))]);
        add(can_launch && bridge.sight(place) == Sight::Enemy, format!("tor_{at}"), &sector);
        add(bridge.way_to_sector(place).is_some(), format!("move_{at}"), &sector);
        add(
            bridge.way_to_quadrant(place).is_some(),
            format!("warp_{at}"),
            &[Pick::Spot(quadrant_spot(place))],
        );
    }
    let can_fire = bridge.here().enemies > 0 && bridge.works(Device::Phasers) && ship.energy >= 1.0;
    let (can_shield, has_computer) =
        (bridge.works(Device::ShieldControl), bridge.works(Device::Computer));
    let raised = (ship.shields + 500.0).min(ship.shields + ship.energy);
    let buttons = [
        (bridge.works(Device::LongScan), "lrs".into(), "scan"),
        (can_fire, format!("pha_{}", phaser_energy(bridge)), "phasers"),
        (can_shield && raised > ship.shields, format!("she_{raised}"), "shields up"),
        (
            can_shield && ship.shields > 0.0,
            format!("she_{}", (ship.shields - 500.0).max(0.0)),
            "shields down",
        ),
        (
            bridge.works(Device::DamageControl) && bridge.working.contains(&false),
            "dam".into(),
            "damage",
        ),
        (ship.is_docked && bridge.working.contains(&false), "repair".into(), "repair"),
        (has_computer, "com_status".into(), "status"),
        (true, "wait".into(), "wait"),
    ];
    buttons
        .into_iter()
        .for_each(|(is_open, action, name)| add(is_open, action, &[Pick::Button(name)]));
    choices
}

/// Each cell has a colour, and says whether a terminal needs it too.
fn grid(canvas: &mut Canvas, grid: (Point, f64), ink: impl Fn(Place) -> (Ink, bool)) {
    for place in Place::all() {
        let (x, y) = middle(grid, place);
        let (corner, size) =
            ((x - grid.1 / 2.0 + 0.5, y - CELL / 2.0 + 0.5), (grid.1 - 1.0, CELL - 1.0));
        let (ink, is_telling) = ink(place);
        match is_telling {
            true => canvas.block(corner, size, ink),
            false => canvas.fine(|canvas| canvas.block(corner, size, ink)),
        }
    }
    for at in 0..8 {
        canvas.lettering((middle(grid, Place(0, at)).0, grid.0.1 - 8.0), 9.0, at + 1, Ink::SMOKE);
        canvas.lettering((grid.0.0 - 11.0, middle(grid, Place(at, 0)).1), 9.0, at + 1, Ink::SMOKE);
    }
}

fn thing(canvas: &mut Canvas, (x, y): Point, sight: Sight) {
    let (sign, ink) = match sight {
        Sight::Nothing => return canvas.coarse(|canvas| canvas.label((x, y), "·", RULE)),
        Sight::Star => ('*', YELLOW),
        Sight::Base => ('B', GREEN),
        Sight::Enemy => ('K', RED),
    };
    canvas.coarse(|canvas| canvas.label((x, y), sign, ink));
    canvas.fine(|canvas| match sight {
        Sight::Base => [(8.0, ink), (5.5, DUSK), (2.5, ink)]
            .into_iter()
            .for_each(|(radius, ink)| canvas.disc((x, y), radius, ink)),
        _ => canvas.sprite(
            Vector(x, y),
            Vector(1.0, 0.0),
            if sight == Sight::Star { &STAR } else { &RAIDER },
            ink,
        ),
    });
}

fn short_scan(canvas: &mut Canvas, bridge: &Bridge<'_>, beams: &[(Beam, Place, Place)]) {
    grid(canvas, SCAN, |_| {
        bridge.sights.map_or((DUSK.towards(RED, 0.15), true), |_| (DUSK, false))
    });
    for &(beam, from, to) in beams {
        let (width, ink) = [(1.6, SKY), (1.2, ORANGE), (0.7, RED), (3.0, RULE)][beam as usize];
        canvas.fine(|canvas| canvas.line([from, to].map(|it| middle(SCAN, it)), width, ink));
    }
    let own = bridge.ship.sector;
    for sector in Place::all() {
        let ((x, y), sight) = (middle(SCAN, sector), bridge.sight(sector));
        thing(canvas, (x, y), sight);
        let what = ["", ", a star", ", a base", ", an enemy"][sight as usize];
        let name = format!("sector {sector}{}", if sector == own { ", your ship" } else { what });
        canvas.patch(
            Spot(sector.index() as u32),
            name,
            (x - CELL / 2.0, y - CELL / 2.0),
            (CELL, CELL),
        );
    }
    let (x, y) = middle(SCAN, own);
    canvas.coarse(|canvas| canvas.label((x, y), "E", Ink([255; 3])));
    canvas.fine(|canvas| {
        canvas.disc((x, y), 10.0, DUSK.towards(SKY, (bridge.ship.shields / 2000.0).min(0.6)));
        canvas.lines(
            [-4.0, 4.0].map(|by| vec![(x, y + 1.0), (x + by, y + 3.0), (x + by, y + 7.0)]),
            1.6,
            Ink::CHALK,
        );
        canvas.disc((x, y - 3.0), 4.6, Ink::CHALK);
    });
}

fn galaxy_chart(canvas: &mut Canvas, Bridge { ship, .. }: &Bridge<'_>) {
    grid(canvas, CHART, |quadrant| match ship.chart[quadrant.index()] {
        _ if quadrant == ship.quadrant => (DUSK.towards(SKY, 0.25), true),
        Some(census) if census.enemies > 0 => (DUSK.towards(RED, 0.25), false),
        Some(_) => (DUSK, false),
        None => (SPACE.towards(RULE, 0.18), false),
    });
    for quadrant in Place::all() {
        let ((x, y), census) = (middle(CHART, quadrant), ship.chart[quadrant.index()]);
        let (text, ink) = match census.map(|it| (it.enemies, it.has_base)) {
            None => ("?".into(), RULE),
            Some((0, false)) => ("·".into(), Ink::SMOKE),
            Some((0, true)) => ("B".into(), GREEN),
            Some((enemies, has_base)) => {
                (format!("{enemies}{}", if has_base { "B" } else { "" }), ORANGE)
            }
        };
        canvas.label((x, y), &text, ink);
        if quadrant == ship.quadrant {
            canvas.coarse(|canvas| canvas.label((x + 10.0, y), "◂", Ink([255; 3])));
        }
        let name = format!("quadrant {quadrant}, {}", super::library::code(ship, quadrant));
        canvas.patch(quadrant_spot(quadrant), name, (x - 15.0, y - CELL / 2.0), (30.0, CELL));
    }
}

pub fn draw(galaxy: &Galaxy) -> Scene {
    let (bridge, ship) = (galaxy.bridge(), &galaxy.ship);
    let mut canvas = Canvas::new(
        format!("The short scan of {}, and the chart of the galaxy.", ship.quadrant.name()),
        204.0,
        SPACE,
    );
    short_scan(&mut canvas, &bridge, &galaxy.beams);
    galaxy_chart(&mut canvas, &bridge);
    let (condition, ink) = match (ship.is_docked, bridge.here().enemies) {
        (true, _) => ("docked", SKY),
        (_, 1..) => ("red alert", RED),
        _ if ship.energy < FULL_ENERGY / 10.0 => ("low on energy", YELLOW),
        _ => ("all is quiet", GREEN),
    };
    canvas.label((100.0, 11.0), ship.quadrant.name(), Ink::CHALK);
    canvas.label((340.0, 11.0), condition, ink);
    let broken: Vec<_> =
        DEVICES.into_iter().zip(bridge.working).filter(|it| !it.1).map(|it| it.0).collect();
    let broken =
        (!broken.is_empty()).then(|| (format!("Out of order: {}.", broken.join(", ")), ORANGE));
    let log = report(galaxy.log.iter().map(|line| (line.clone(), Ink::CHALK)).chain(broken), 6);
    let gauges = vec![
        Gauge::meter("day", ship.day, ship.deadline),
        Gauge::meter("energy", ship.energy, FULL_ENERGY),
        Gauge::meter("shields", ship.shields, FULL_ENERGY),
        Gauge::meter("torpedoes", ship.torpedoes, FULL_TORPEDOES),
        Gauge::figure("enemies", ship.enemies_left),
    ];
    Scene::new(vec![canvas.part(), log], gauges)
}
