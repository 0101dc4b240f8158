//! The whole truth: the galaxy, the quadrant that the ship is in, and the state of its repair.

use kempelen_core::Rng;

use super::bridge::{Bridge, Census, Device, FULL_ENERGY, FULL_TORPEDOES, Ship, Sight};
use super::space::{CELLS, Place};
use crate::shared::between;

pub const MOST_IN_A_QUADRANT: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub enemies: u32,
    pub cloaked: u32,
    pub has_packs: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Enemy {
    pub sector: Place,
    pub strength: f64,
    pub has_cloak: bool,
    /// A cloak hides it until it fires, and again once it has moved.
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beam {
    Phaser,
    Torpedo,
    Enemy,
    Wake,
}

#[derive(Clone, Debug)]
pub struct Galaxy {
    pub ship: Ship,
    pub census: [Census; CELLS],
    /// How many of each quadrant's enemies have a cloak.
    pub cloaks: [u32; CELLS],
    pub has_packs: bool,
    /// The stars and the base of this quadrant.
    pub fixtures: [Sight; CELLS],
    pub enemies: Vec<Enemy>,
    /// What this quadrant's base adds to its estimates.
    pub slack: f64,
    /// The days of repair that each device needs.
    pub damage: [f64; 8],
    /// What the last command brought: its report, and what flew between sectors.
    pub log: Vec<String>,
    pub beams: Vec<(Beam, Place, Place)>,
    pub disaster: Option<&'static str>,
}

impl Galaxy {
    pub fn new(setup: Setup, rng: &mut Rng) -> Self {
        let mut census = [Census::default(); CELLS];
        census
            .iter_mut()
            .for_each(|it| (it.stars, it.has_base) = (1 + rng.below(8) as u32, rng.unit() < 0.04));
        if census.iter().all(|it| !it.has_base) {
            census[rng.below(CELLS)].has_base = true;
        }
        let (mut order, mut ships): (Vec<usize>, Vec<usize>) = ((0..CELLS).collect(), Vec::new());
        rng.shuffle(&mut order);
        let sizes: &[(u32, f64)] =
            if setup.has_packs { &[(2, 0.5), (3, 0.5)] } else { &[(1, 0.75), (2, 0.15), (3, 0.1)] };
        for &quadrant in &order {
            census[quadrant].enemies =
                rng.weighted(sizes, |it| it.1).0.min(setup.enemies - ships.len() as u32);
            ships.extend((0..census[quadrant].enemies).map(|_| quadrant));
        }
        let mut cloaks = [0; CELLS];
        rng.shuffle(&mut ships);
        ships.iter().take(setup.cloaked as usize).for_each(|&quadrant| cloaks[quadrant] += 1);
        let ship = Ship {
            quadrant: Place::of(rng.below(CELLS)),
            sector: Place::of(rng.below(CELLS)),
            energy: FULL_ENERGY,
            shields: 0.0,
            torpedoes: FULL_TORPEDOES,
            is_docked: false,
            day: 0.0,
            deadline: (25 + rng.below(10) as u32).max(setup.enemies + 1).into(),
            enemies_left: setup.enemies,
            chart: [None; CELLS],
            has_scanned: false,
            volleys: 0,
        };
        let bases = kempelen_common::sheets::counted(
            census.iter().filter(|it| it.has_base).count(),
            "base",
        );
        let log = vec![format!(
            "Destroy {} enemy ships in {} days. The galaxy has {bases}.",
            setup.enemies, ship.deadline
        )];
        let (fixtures, has_packs) = ([Sight::Nothing; CELLS], setup.has_packs);
        let (enemies, beams, damage) = Default::default();
        let mut galaxy = Self {
            ship,
            census,
            cloaks,
            has_packs,
            fixtures,
            enemies,
            slack: 0.0,
            damage,
            log,
            beams,
            disaster: None,
        };
        galaxy.enter(rng);
        galaxy.moor();
        galaxy
    }

    pub fn works(&self, device: Device) -> bool {
        self.damage[device as usize] <= 0.0
    }

    pub fn bridge(&self) -> Bridge<'_> {
        let mut sights = self.fixtures;
        self.enemies
            .iter()
            .filter(|it| !it.is_hidden)
            .for_each(|it| sights[it.sector.index()] = Sight::Enemy);
        let working = self.damage.map(|days| days <= 0.0);
        Bridge {
            ship: &self.ship,
            working,
            sights: self.works(Device::ShortScan).then_some(sights),
        }
    }

    pub fn is_free(&self, sector: Place) -> bool {
        let has_ship =
            sector == self.ship.sector || self.enemies.iter().any(|it| it.sector == sector);
        self.fixtures[sector.index()] == Sight::Nothing && !has_ship
    }

    pub fn free_sector(&self, rng: &mut Rng) -> Place {
        let free: Vec<_> = Place::all().filter(|&sector| self.is_free(sector)).collect();
        free[rng.below(free.len())]
    }

    pub fn add_enemy(&mut self, has_cloak: bool, rng: &mut Rng) {
        let (sector, strength) = (self.free_sector(rng), between(rng, 100.0, 300.0));
        self.enemies.push(Enemy { sector, strength, has_cloak, is_hidden: has_cloak });
    }

    /// Lays out the quadrant that the ship has come to.
    pub fn enter(&mut self, rng: &mut Rng) {
        let here = self.ship.quadrant.index();
        let Census { enemies, has_base, stars } = self.census[here];
        (self.fixtures, self.slack, self.ship.volleys) =
            ([Sight::Nothing; CELLS], 0.5 * rng.unit(), 0);
        self.enemies.clear();
        self.beams.clear();
        (0..enemies).for_each(|number| self.add_enemy(number < self.cloaks[here], rng));
        for fixture in
            has_base.then_some(Sight::Base).into_iter().chain((0..stars).map(|_| Sight::Star))
        {
            self.fixtures[self.free_sector(rng).index()] = fixture;
        }
        self.recount();
        let warning = match (enemies, self.ship.shields) {
            (0, _) => "",
            (_, ..=200.0) => " Red alert, and the shields are low!",
            _ => " Red alert!",
        };
        self.log.push(format!("You are in {}.{warning}", self.ship.quadrant.name()));
    }

    /// Brings the census and the chart of this quadrant up to date.
    pub fn recount(&mut self) {
        let here = self.ship.quadrant.index();
        self.census[here].enemies = self.enemies.len() as u32;
        self.census[here].has_base = self.fixtures.contains(&Sight::Base);
        self.cloaks[here] = self.enemies.iter().filter(|it| it.has_cloak).count() as u32;
        self.ship.chart[here] = Some(self.census[here]);
    }

    /// Docks the ship if it is beside a base.
    pub fn moor(&mut self) {
        let ship = &mut self.ship;
        ship.is_docked = ship.sector.around().any(|it| self.fixtures[it.index()] == Sight::Base);
        if ship.is_docked {
            (ship.energy, ship.shields, ship.torpedoes) = (FULL_ENERGY, 0.0, FULL_TORPEDOES);
            self.log.push("Docked and restocked, with the shields down.".into());
        }
    }

    pub fn is_won(&self) -> bool {
        self.ship.enemies_left == 0
    }

    /// Why the mission has failed, if it has.
    pub fn failure(&self) -> Option<&'static str> {
        let Ship { energy, shields, day, deadline, .. } = self.ship;
        let is_stranded =
            energy + if self.works(Device::ShieldControl) { shields } else { 0.0 } <= 10.0;
        let ends = [
            (day > deadline, "the time is up"),
            (is_stranded, "the ship is stranded without energy"),
        ];
        self.disaster.or(ends.into_iter().find(|it| it.0).map(|it| it.1)).filter(|_| !self.is_won())
    }
}
