//! Small pictures that several scenes use. Each stands on the point that it is given.

use kempelen_core::Rng;
use kempelen_core::scene::{Ink, Point};

use super::palette::{EARTH, GRASS, STONE};
use super::{Canvas, WIDTH};

impl Canvas {
    /// Stars down to the `horizon`.
    pub fn stars(&mut self, horizon: f64) {
        let mut rng = Rng::new(0);
        for ink in [Ink([90, 98, 124]), Ink([190, 196, 214])] {
            let places =
                (0..(horizon / 12.0) as u32).map(|_| (WIDTH * rng.unit(), horizon * rng.unit()));
            let specks: Vec<_> = places.map(|(x, y)| vec![(x, y), (x + 0.1, y)]).collect();
            self.fine(|canvas| canvas.lines(specks, 1.0, ink));
        }
    }

    /// Someone of a `height`, who in a terminal is a dot.
    pub fn person(&mut self, (x, y): Point, height: f64, ink: Ink) {
        const BODY: [Point; 7] =
            [(-2.0, 7.0), (2.0, 7.0), (1.6, 0.0), (0.4, 0.0), (0.0, 3.0), (-0.4, 0.0), (-1.6, 0.0)];
        let unit = height / 10.0;
        self.fine(|canvas| {
            canvas.disc((x, y - 8.7 * unit), 1.4 * unit, ink);
            canvas.shape(BODY.map(|(dx, up)| (x + dx * unit, y - up * unit)), ink);
        });
        self.coarse(|canvas| canvas.block((x - 1.0, y - height / 1.5), (2.0, height / 1.5), ink));
    }

    /// A crowd in rows of `across`, from the first one's feet to the right and down.
    pub fn crowd(&mut self, (x, y): Point, (count, across): (usize, usize), ink: Ink) {
        for at in 0..count {
            let feet = (x + 10.0 * (at % across) as f64, y + 20.0 * (at / across) as f64);
            // In a terminal, neighbours would run together.
            match at % across % 2 {
                0 => self.person(feet, 15.0, ink),
                _ => self.fine(|canvas| canvas.person(feet, 15.0, ink)),
            }
        }
    }

    /// A cow or a horse of a `length` that faces right, with its head so high.
    pub fn beast(&mut self, (x, y): Point, (length, head): (f64, f64), ink: Ink) {
        let (unit, trunk) = (length / 20.0, [(-8.5, 12.0), (-10.0, 6.0), (-8.0, 9.5), (-8.0, 0.0)]);
        let legs = [(-6.2, 0.0), (-5.2, 5.0), (1.6, 5.0), (2.2, 0.0), (4.0, 0.0), (5.0, 7.5)];
        let face = [(7.2, head - 3.5), (10.0, head - 4.5), (10.6, head - 2.5), (7.0, head + 0.6)];
        let outline = trunk.into_iter().chain(legs).chain(face).chain([
            (6.2, head + 2.0),
            (5.6, head),
            (2.5, 12.0),
        ]);
        self.shape(outline.map(|(dx, up)| (x + dx * unit, y - up * unit)), ink);
    }

    /// Works of a `size`, with a saw-toothed roof and a chimney, whose left corner is given.
    pub fn factory(&mut self, (x, y): Point, (width, height): Point, ink: Ink) {
        let teeth = (width / 16.0).ceil().max(1.0);
        let tooth = |at: u32| {
            let right = x + width * f64::from(at + 1) / teeth;
            [(right, y - height - 8.0), (right, y - height)]
        };
        let roof = (0..teeth as u32).flat_map(tooth);
        self.fine(|canvas| canvas.block((x + 2.0, y - height - 22.0), (5.0, 22.0), STONE));
        self.shape([(x, y), (x, y - height)].into_iter().chain(roof).chain([(x + width, y)]), ink);
        self.fine(|canvas| {
            for at in (0..teeth as u32).map(f64::from) {
                let corner = (x + width * (at + 0.3) / teeth, y - 0.7 * height);
                canvas.block(
                    corner,
                    (0.4 * width / teeth, 0.3 * height),
                    ink.towards(Ink::SOOT, 0.6),
                );
            }
        });
    }

    /// A house of a `width`.
    pub fn house(&mut self, (x, y): Point, width: f64, (walls, roof): (Ink, Ink)) {
        let (half, eaves) = (width / 2.0, y - 0.7 * width);
        self.block((x - half, eaves), (width, y - eaves), walls);
        self.shape([(x - 1.2 * half, eaves), (x, eaves - half), (x + 1.2 * half, eaves)], roof);
        self.fine(|canvas| {
            canvas.block((x - half / 4.0, y - 0.8 * half), (half / 2.0, 0.8 * half), EARTH)
        });
    }

    /// A fir of a `height`, which is a detail.
    pub fn tree(&mut self, (x, y): Point, height: f64) {
        self.fine(|canvas| {
            canvas.block(
                (x - height / 16.0, y - height / 4.0),
                (height / 8.0, height / 4.0),
                EARTH,
            );
            let (low, half) = (y - height / 5.0, height / 3.2);
            let leaves = GRASS.towards(Ink([60, 170, 90]), 0.5);
            canvas.shape([(x - half, low), (x, y - height), (x + half, low)], leaves);
        });
    }
}
