//! Moving, waiting and mending.

use kempelen_core::{Error, Result, Rng};

use super::bridge::{DEVICES, Device, LIMP};
use super::galaxy::{Beam, Galaxy, MOST_IN_A_QUADRANT};
use super::space::{Course, Place, SIDE};
use crate::shared::{between, rounded};

/// A base always takes this much longer than it says.
const LATENESS: f64 = 0.1;

impl Galaxy {
    /// Moves so many `steps`, which is eight times the warp.
    pub fn navigate(
        &mut self,
        course: Course,
        (steps, warp): (i32, f64),
        rng: &mut Rng,
    ) -> Result<()> {
        if steps > LIMP && !self.works(Device::Engines) {
            return Err(Error::input(
                "the engines are damaged, so the warp must be from 0.1 to 0.2",
            ));
        } else if f64::from(steps) > self.ship.energy {
            let most = (self.ship.energy / 0.8).floor() / 10.0;
            return Err(Error::input(format!(
                "there is energy for a warp from 0 to {most}; take some from the shields"
            )));
        }
        self.skirmish(rng);
        if self.disaster.is_some() {
            return Ok(());
        }
        self.mend(warp.min(1.0), rng);
        let left = self.travel(course, steps, rng);
        let ship = &mut self.ship;
        ship.energy -= f64::from(steps + 10);
        (ship.shields, ship.energy) =
            ((ship.shields + ship.energy.min(0.0)).max(0.0), ship.energy.max(0.0));
        self.pass(if left || warp >= 1.0 { 1.0 } else { (10.0 * warp).floor() / 10.0 }, rng);
        self.moor();
        Ok(())
    }

    /// The enemies change their sectors, and fire.
    fn skirmish(&mut self, rng: &mut Rng) {
        for at in 0..self.enemies.len() {
            self.enemies[at].sector = self.free_sector(rng);
        }
        self.suffer(rng);
        // Those with a cloak slip away again, since the ship is not watching them.
        for at in 0..self.enemies.len() {
            if self.enemies[at].has_cloak {
                (self.enemies[at].sector, self.enemies[at].is_hidden) =
                    (self.free_sector(rng), true);
            }
        }
    }

    /// Moves the ship, and says whether it has left its quadrant.
    fn travel(&mut self, course: Course, steps: i32, rng: &mut Rng) -> bool {
        let (quadrant, from) = (self.ship.quadrant, self.ship.sector);
        let track: Vec<_> = course.track(from).take(steps as usize).collect();
        let clear = track.iter().take_while(|&&sector| self.is_free(sector)).count();
        let aim = course.after(quadrant.with(from), steps);
        let end = Place(aim.0.clamp(0, SIDE * SIDE - 1), aim.1.clamp(0, SIDE * SIDE - 1));
        if clear < track.len() {
            self.log.push(format!("Something is in the way at {}.", track[clear]));
        } else if end != aim {
            self.log.push("The ship stops at the edge of the galaxy.".into());
        }
        if clear == track.len() && end.split().0 != quadrant {
            (self.ship.quadrant, self.ship.sector) = end.split();
            self.enter(rng);
            return true;
        }
        self.ship.sector = track[..clear].last().copied().unwrap_or(from);
        self.beams.push((Beam::Wake, from, self.ship.sector));
        false
    }

    /// The crew works for so many `days`, and now and then something breaks or comes right.
    fn mend(&mut self, days: f64, rng: &mut Rng) {
        let (before, device) = (self.damage, rng.below(DEVICES.len()));
        for left in &mut self.damage {
            *left = if *left > days { (*left - days).max(0.1) } else { 0.0 };
        }
        match rng.unit() {
            ..0.12 => self.harm(device, between(rng, 1.0, 6.0)),
            ..0.2 => self.damage[device] = (self.damage[device] - between(rng, 1.0, 4.0)).max(0.0),
            _ => {}
        }
        let mended = (0..DEVICES.len()).filter(|&at| before[at] > 0.0 && self.damage[at] == 0.0);
        self.log.extend(mended.map(|at| format!("Repaired: {}.", DEVICES[at])));
    }

    pub fn harm(&mut self, device: usize, days: f64) {
        self.damage[device] += days;
        self.log.push(format!("Damaged: {}.", DEVICES[device]));
    }

    /// Lets time pass. In a whole day, packs close in from the quadrants around.
    fn pass(&mut self, days: f64, rng: &mut Rng) {
        (self.ship.day, self.ship.has_scanned) = (rounded(self.ship.day + days, 2), false);
        let (here, before) = (self.ship.quadrant, self.enemies.len());
        for near in here.around().filter(|&it| it != here && days >= 1.0).map(Place::index) {
            while self.has_packs
                && self.census[near].enemies > 0
                && self.enemies.len() < MOST_IN_A_QUADRANT as usize
            {
                let has_cloak = self.cloaks[near] > 0;
                self.cloaks[near] -= u32::from(has_cloak);
                self.census[near].enemies -= 1;
                self.add_enemy(has_cloak, rng);
            }
        }
        if self.enemies.len() > before {
            self.ship.volleys = 0;
            self.recount();
            self.log.push("A pack closes in from nearby!".into());
        }
    }

    pub fn wait(&mut self, rng: &mut Rng) {
        self.skirmish(rng);
        self.mend(1.0, rng);
        self.log.push("A day passes.".into());
        self.pass(1.0, rng);
    }

    /// The days in which a base says that it can mend everything.
    pub fn estimate(&self) -> Option<f64> {
        let broken = self.damage.iter().filter(|&&days| days > 0.0).count() as f64;
        (broken > 0.0 && self.ship.is_docked)
            .then(|| rounded((0.1 * broken + self.slack).min(0.9), 2))
    }

    pub fn repair(&mut self, rng: &mut Rng) -> Result<()> {
        let why = if self.ship.is_docked {
            "nothing is damaged"
        } else {
            "only a base makes repairs; dock beside one"
        };
        let promised = self.estimate().ok_or_else(|| Error::input(why))?;
        self.damage = [0.0; 8];
        self.log.push(format!(
            "All is repaired: promised in {promised} days, and done in {:.2}.",
            promised + LATENESS
        ));
        self.pass(promised + LATENESS, rng);
        Ok(())
    }
}
