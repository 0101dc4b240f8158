//! What the captain knows. The scene, the helm and the autopilot see this, and nothing else.

use super::space::{CELLS, Course, Place, SIDE};

pub const FULL_ENERGY: f64 = 3000.0;
pub const FULL_TORPEDOES: u32 = 10;
/// The most sectors that damaged engines cover in one move: warp 0.2.
pub const LIMP: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Engines,
    ShortScan,
    LongScan,
    Phasers,
    Tubes,
    DamageControl,
    ShieldControl,
    Computer,
}

pub const DEVICES: [&str; 8] = [
    "engines",
    "short scan",
    "long scan",
    "phasers",
    "torpedo tubes",
    "damage control",
    "shield control",
    "computer",
];

/// What a quadrant holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub enemies: u32,
    pub has_base: bool,
    pub stars: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Nothing,
    Star,
    Base,
    Enemy,
}

#[derive(Clone, Debug)]
pub struct Ship {
    pub quadrant: Place,
    pub sector: Place,
    /// Besides that in the shields.
    pub energy: f64,
    pub shields: f64,
    pub torpedoes: u32,
    pub is_docked: bool,
    pub day: f64,
    pub deadline: f64,
    pub enemies_left: u32,
    /// Each quadrant as it was last seen.
    pub chart: [Option<Census>; CELLS],
    /// Whether the long scan has been made since the last move.
    pub has_scanned: bool,
    /// How often the enemy has fired since the ship came to this quadrant.
    pub volleys: i32,
}

pub struct Bridge<'a> {
    pub ship: &'a Ship,
    pub working: [bool; 8],
    /// What the short scan shows, if it works.
    pub sights: Option<[Sight; CELLS]>,
}

impl Bridge<'_> {
    pub fn works(&self, device: Device) -> bool {
        self.working[device as usize]
    }

    pub fn here(&self) -> Census {
        self.ship.chart[self.ship.quadrant.index()].unwrap_or_default()
    }

    pub fn sight(&self, sector: Place) -> Sight {
        self.sights.map_or(Sight::Nothing, |sights| sights[sector.index()])
    }

    pub fn seen(&self, wanted: Sight) -> impl Iterator<Item = Place> {
        Place::all().filter(move |&sector| self.sight(sector) == wanted)
    }

    /// The first thing that is seen on a course, within so many steps.
    pub fn obstacle(&self, course: Course, steps: i32) -> Option<Place> {
        course
            .track(self.ship.sector)
            .take(steps as usize)
            .find(|&it| self.sight(it) != Sight::Nothing)
    }

    pub fn has_line_to(&self, sector: Place) -> bool {
        self.obstacle(Course::between(self.ship.sector, sector), SIDE) == Some(sector)
    }

    /// The most sectors that the engines can cover now.
    pub fn range(&self) -> i32 {
        (self.ship.energy as i32).min(if self.works(Device::Engines) { SIDE * SIDE } else { LIMP })
    }

    /// The course and the steps to a place in the galaxy, if they are in range and nothing is seen in the way.
    fn way(&self, to: Place) -> Option<(Course, i32)> {
        let from = self.ship.quadrant.with(self.ship.sector);
        let (course, steps) = (Course::between(from, to), from.steps(to));
        ((1..=self.range()).contains(&steps) && self.obstacle(course, steps).is_none())
            .then_some((course, steps))
    }

    pub fn way_to_sector(&self, sector: Place) -> Option<(Course, i32)> {
        self.way(self.ship.quadrant.with(sector))
    }

    /// It ends as near to the middle of another quadrant as it can.
    pub fn way_to_quadrant(&self, quadrant: Place) -> Option<(Course, i32)> {
        let mut sectors: Vec<_> = Place::all().filter(|_| quadrant != self.ship.quadrant).collect();
        sectors.sort_by_key(|it| (2 * it.0 - 7).pow(2) + (2 * it.1 - 7).pow(2));
        sectors.into_iter().find_map(|sector| self.way(quadrant.with(sector)))
    }
}
