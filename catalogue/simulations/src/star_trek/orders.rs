//! Reading a command, and carrying it out.

use kempelen_common::number_in;
use kempelen_core::{Error, Result, Rng, quoted};

use super::bridge::{Bridge, DEVICES, Device, Sight};
use super::galaxy::Galaxy;
use super::library;
use super::space::{Course, Place};

/// Each command: its name, and how it is written. The first three letters are enough, and `she` is the original's for the shields.
const COMMANDS: [(&str, &str); 13] = [
    ("navigate", "nav COURSE WARP"),
    ("move", "move ROW COLUMN"),
    ("warp", "warp ROW COLUMN"),
    ("srs", "srs"),
    ("lrs", "lrs"),
    ("phasers", "pha ENERGY"),
    ("torpedo", "tor COURSE, or tor ROW COLUMN"),
    ("shields", "she ENERGY"),
    ("damage", "dam"),
    ("repair", "repair"),
    (
        "computer",
        "com, and one of record, status, torpedo, base, regions, or course ROW COLUMN ROW COLUMN",
    ),
    ("wait", "wait"),
    ("resign", "resign"),
];

pub fn place(row: &str, column: &str) -> Result<Place> {
    let read = |word: &str, name: &str| {
        let value = word.parse::<i32>().ok().filter(|value| (1..=8).contains(value));
        value.ok_or_else(|| {
            Error::input(format!(
                "the {name} must be a whole number from 1 to 8, not {}",
                quoted(word)
            ))
        })
    };
    Ok(Place(read(row, "row")? - 1, read(column, "column")? - 1))
}

fn course(word: &str) -> Result<Course> {
    number_in("the course", word, 1.0..=9.0).map(Course::numbered)
}

fn needs(bridge: &Bridge<'_>, device: Device) -> Result<()> {
    if bridge.works(device) {
        Ok(())
    } else {
        Err(Error::input(format!("out of order: {}", DEVICES[device as usize])))
    }
}

fn steer(galaxy: &mut Galaxy, way: Option<(Course, i32)>, rng: &mut Rng) -> Result<()> {
    let range = galaxy.bridge().range();
    let (course, steps) = way.ok_or_else(|| {
        Error::input(format!("there is no clear course to there of 1 to {range} sectors"))
    })?;
    galaxy.navigate(course, (steps, f64::from(steps) / 8.0), rng)
}

fn launch(galaxy: &mut Galaxy, course: Course, rng: &mut Rng) -> Result<()> {
    needs(&galaxy.bridge(), Device::Tubes)?;
    if galaxy.ship.torpedoes == 0 {
        return Err(Error::input("there are no torpedoes left"));
    }
    galaxy.torpedo(course, rng);
    Ok(())
}

fn long_scan(galaxy: &mut Galaxy) -> Result<()> {
    needs(&galaxy.bridge(), Device::LongScan)?;
    let here = galaxy.ship.quadrant;
    here.around().map(Place::index).for_each(|at| galaxy.ship.chart[at] = Some(galaxy.census[at]));
    galaxy.ship.has_scanned = true;
    galaxy.log.push("Enemies, bases and stars around:".into());
    let row = |down| {
        (-1..=1)
            .map(|right| library::code(&galaxy.ship, Place(here.0 + down, here.1 + right)))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let rows = [-1, 0, 1].map(row);
    galaxy.log.extend(rows);
    Ok(())
}

fn damage_report(galaxy: &Galaxy) -> Result<Vec<String>> {
    needs(&galaxy.bridge(), Device::DamageControl)?;
    let broken = DEVICES.iter().zip(galaxy.damage).filter(|(_, days)| *days > 0.0);
    let broken: Vec<_> = broken.map(|(name, days)| format!("{name} {days:.1}")).collect();
    let report = if broken.is_empty() {
        "Everything works.".into()
    } else {
        format!("Days to repair: {}.", broken.join(", "))
    };
    let offer =
        galaxy.estimate().map(|days| format!("The base offers to repair it all in {days} days."));
    Ok([report].into_iter().chain(offer).collect())
}

fn short_scan(bridge: &Bridge<'_>) -> Result<Vec<String>> {
    needs(bridge, Device::ShortScan)?;
    let list = |(name, sight)| {
        let sectors: Vec<_> = bridge.seen(sight).map(|it| it.to_string()).collect();
        (!sectors.is_empty()).then(|| format!("{name}: {}.", sectors.join(" ")))
    };
    let seen = [("Enemies", Sight::Enemy), ("Base", Sight::Base), ("Stars", Sight::Star)]
        .into_iter()
        .filter_map(list);
    Ok([format!("The ship is at {}.", bridge.ship.sector)].into_iter().chain(seen).collect())
}

/// Carries out a line. If it is refused, the galaxy may have lost its log.
pub fn obey(galaxy: &mut Galaxy, line: &str, rng: &mut Rng) -> Result<()> {
    let line = line.to_lowercase().replace(',', " ");
    let words: Vec<&str> = line.split_whitespace().collect();
    let (first, rest) = words.split_first().map_or(("", &[][..]), |(first, rest)| (*first, rest));
    let first = if first == "she" { "shields" } else { first };
    let found = COMMANDS.iter().find(|(name, _)| first.len() >= 3 && name.starts_with(first));
    let &(name, usage) =
        found.ok_or_else(|| Error::unknown("command", first, &COMMANDS.map(|it| it.0)))?;
    galaxy.log.clear();
    galaxy.beams.clear();
    let (bridge, (energy, shields)) = (galaxy.bridge(), (galaxy.ship.energy, galaxy.ship.shields));
    match (name, rest) {
        ("navigate", [way, warp]) => {
            let (course, warp) = (course(way)?, number_in("the warp", warp, 0.1..=8.0_f64)?);
            galaxy.navigate(course, ((8.0 * warp).round() as i32, warp), rng)?;
        }
        ("move", [row, column]) => {
            let way = bridge.way_to_sector(place(row, column)?);
            steer(galaxy, way, rng)?;
        }
        ("warp", [row, column]) => {
            let way = bridge.way_to_quadrant(place(row, column)?);
            steer(galaxy, way, rng)?;
        }
        ("srs", []) => galaxy.log = short_scan(&bridge)?,
        ("lrs", []) => long_scan(galaxy)?,
        ("phasers", [amount]) => {
            needs(&bridge, Device::Phasers)?;
            let amount = number_in("the energy", amount, 1.0..=energy)?.floor();
            if galaxy.enemies.is_empty() {
                return Err(Error::input("there is no enemy in this quadrant"));
            }
            galaxy.phasers(amount, rng);
        }
        ("torpedo", [way]) => launch(galaxy, course(way)?, rng)?,
        ("torpedo", [row, column]) => match place(row, column)? {
            aim if aim == galaxy.ship.sector => {
                return Err(Error::input("that is the ship's own sector"));
            }
            aim => launch(galaxy, Course::between(galaxy.ship.sector, aim), rng)?,
        },
        ("shields", [amount]) => {
            needs(&bridge, Device::ShieldControl)?;
            let amount = number_in("the energy", amount, 0.0..=energy + shields)?.floor();
            (galaxy.ship.shields, galaxy.ship.energy) = (amount, energy + shields - amount);
            galaxy.log.push(format!("The shields are at {amount}."));
        }
        ("damage", []) => galaxy.log = damage_report(galaxy)?,
        ("repair", []) => galaxy.repair(rng)?,
        ("computer", [function, places @ ..]) => {
            needs(&bridge, Device::Computer)?;
            let answer = library::ask(&bridge, function, places)?;
            galaxy.log = answer.ok_or_else(|| Error::input(format!("write {usage}")))?;
        }
        ("wait", []) => galaxy.wait(rng),
        ("resign", []) => galaxy.disaster = Some("you give up your command"),
        _ => return Err(Error::input(format!("write {usage}"))),
    }
    Ok(())
}
