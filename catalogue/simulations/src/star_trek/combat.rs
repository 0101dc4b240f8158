//! Phasers, torpedoes and the enemy's fire.

use kempelen_core::Rng;

use super::bridge::{DEVICES, Device, Sight};
use super::galaxy::{Beam, Galaxy};
use super::space::Course;
use crate::shared::between;

/// A hit of no more than this share of an enemy's strength does nothing.
const GLANCING: f64 = 0.15;
/// The share of a phaser's effect that reaches a ship which is hidden.
pub const THROUGH_A_CLOAK: f64 = 0.5;

impl Galaxy {
    /// Every enemy in the quadrant fires, and is the weaker for it.
    pub fn suffer(&mut self, rng: &mut Rng) {
        if self.enemies.is_empty() {
            return;
        } else if self.ship.is_docked {
            return self.log.push("The base's shields protect the ship.".into());
        }
        self.ship.volleys += 1;
        for at in 0..self.enemies.len() {
            let (enemy, ship) = (&mut self.enemies[at], &mut self.ship);
            let hit = (enemy.strength / enemy.sector.distance(ship.sector)
                * between(rng, 2.0, 3.0))
            .floor();
            (enemy.strength, enemy.is_hidden) = (enemy.strength / between(rng, 3.0, 4.0), false);
            self.beams.push((Beam::Enemy, enemy.sector, ship.sector));
            self.log.push(format!("A hit of {hit} from {}.", enemy.sector));
            if hit >= ship.shields {
                (ship.shields, self.disaster) = (0.0, Some("the ship is destroyed"));
                return;
            }
            ship.shields -= hit;
            let severity = hit / ship.shields;
            if hit >= 20.0 && severity > 0.02 && rng.unit() < 0.6 {
                self.harm(rng.below(DEVICES.len()), severity + 0.5 * rng.unit());
            }
        }
    }

    /// Clears away the enemies that have no strength left, and lets the others answer.
    fn aftermath(&mut self, rng: &mut Rng) {
        let before = self.enemies.len();
        self.enemies.retain(|enemy| enemy.strength > 0.0);
        self.ship.enemies_left -= (before - self.enemies.len()) as u32;
        self.recount();
        self.suffer(rng);
    }

    /// There must be an enemy here, and that much energy.
    pub fn phasers(&mut self, energy: f64, rng: &mut Rng) {
        self.ship.energy -= energy;
        let aimed = if self.works(Device::Computer) { energy } else { energy * rng.unit() };
        let each = (aimed / self.enemies.len() as f64).floor();
        for enemy in &mut self.enemies {
            let arriving = each / enemy.sector.distance(self.ship.sector) * between(rng, 2.0, 3.0);
            let hit = (arriving * if enemy.is_hidden { THROUGH_A_CLOAK } else { 1.0 }).floor();
            let is_glancing = hit <= GLANCING * enemy.strength;
            enemy.strength -= if is_glancing { 0.0 } else { hit };
            self.beams.push((Beam::Phaser, self.ship.sector, enemy.sector));
            self.log.push(match enemy.strength {
                _ if is_glancing => format!("No damage to the enemy at {}.", enemy.sector),
                ..=0.0 => format!("The enemy at {} is destroyed.", enemy.sector),
                left => format!(
                    "The enemy at {} takes {hit}, and has {:.0} left.",
                    enemy.sector,
                    left.ceil()
                ),
            });
        }
        self.aftermath(rng);
    }

    /// There must be a torpedo.
    pub fn torpedo(&mut self, course: Course, rng: &mut Rng) {
        let from = self.ship.sector;
        (self.ship.torpedoes, self.ship.energy) =
            (self.ship.torpedoes - 1, (self.ship.energy - 2.0).max(0.0));
        let struck = course.track(from).find(|&sector| !self.is_free(sector));
        self.beams
            .extend(struck.or(course.track(from).last()).map(|end| (Beam::Torpedo, from, end)));
        let report = match struck.map(|sector| (sector, self.fixtures[sector.index()])) {
            None => "The torpedo misses.".into(),
            Some((sector, Sight::Star)) => format!("The star at {sector} swallows the torpedo."),
            Some((sector, Sight::Base)) => {
                (self.fixtures[sector.index()], self.ship.is_docked) = (Sight::Nothing, false);
                if self.census.iter().filter(|it| it.has_base).count() == 1 {
                    self.disaster = Some("you have destroyed the last base, and lose your command");
                }
                "The torpedo destroys your own base!".into()
            }
            Some((sector, _)) => {
                self.enemies
                    .iter_mut()
                    .filter(|it| it.sector == sector)
                    .for_each(|it| it.strength = 0.0);
                format!("The torpedo destroys the enemy at {sector}.")
            }
        };
        self.log.push(report);
        self.aftermath(rng);
    }
}
