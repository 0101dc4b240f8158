//! The two engines against each other, and against a grid that counts neighbours one by one.

use std::collections::BTreeMap;

use kempelen_core::{Effort, Error, Rng};

use crate::{Cells, after, cells, model, open, population, read, shape, written};

const ENGINES: [&str; 3] = ["tiles", "hashlife", "auto"];

/// A rule, and a field's width and height with whether it wraps. A length of 0 has no end.
struct Plain {
    birth: Vec<usize>,
    survival: Vec<usize>,
    size: (i128, i128),
    wraps: bool,
}

impl Plain {
    fn random(rng: &mut Rng, size: (i128, i128), wraps: bool) -> Self {
        let is_conway = rng.below(4) == 0;
        let mut some = |least| (least..=8).filter(|_| rng.below(5) < 2).collect();
        let (birth, survival) = if is_conway { (vec![3], vec![2, 3]) } else { (some(1), some(0)) };
        Self { birth, survival, size, wraps }
    }

    fn name(&self) -> String {
        let digits = |set: &[usize]| set.iter().map(usize::to_string).collect::<String>();
        let (kind, (width, height)) = (if self.wraps { 'T' } else { 'P' }, self.size);
        format!("B{}/S{}:{kind}{width},{height}", digits(&self.birth), digits(&self.survival))
    }

    fn along(&self, at: i128, first: i128, length: i128) -> Option<i128> {
        let is_inside = length == 0 || (first..first + length).contains(&at);
        if is_inside {
            Some(at)
        } else {
            self.wraps.then(|| first + (at - first).rem_euclid(length))
        }
    }

    fn step(&self, alive: &Cells) -> Cells {
        let (width, height) = self.size;
        let mut counts: BTreeMap<_, usize> = alive.iter().map(|&cell| (cell, 0)).collect();
        for ((x, y), k) in alive.iter().flat_map(|it| [0, 1, 2, 3, 5, 6, 7, 8].map(|k| (*it, k))) {
            let x = self.along(x + k % 3 - 1, -(width / 2), width);
            let y = self.along(y + k / 3 - 1, -(height / 2) - 1, height);
            x.zip(y).into_iter().for_each(|cell| *counts.entry(cell).or_default() += 1);
        }
        let rule = |cell| if alive.contains(&cell) { &self.survival } else { &self.birth };
        counts.into_iter().filter(|(cell, n)| rule(*cell).contains(n)).map(|it| it.0).collect()
    }

    /// Each engine takes the same uneven leaps, and is looked at after each.
    fn check(&self, soup: usize, rng: &mut Rng) {
        let (rule, density) = (self.name(), [0.05, 0.3, 0.5][rng.below(3)]);
        let spec = |engine| {
            format!("life:pattern=soup,size={soup},density={density},rule={rule},engine={engine}")
        };
        let starts = ENGINES.map(|engine| open(&spec(engine)));
        let mut runs = starts.each_ref().map(|start| model(start.position()).resume());
        let mut wanted = cells(starts[0].position());
        for leap in [1, 1 + rng.below(4), 1 + rng.below(20)] {
            (0..leap).for_each(|_| wanted = self.step(&wanted));
            for (running, engine) in runs.iter_mut().zip(ENGINES) {
                running.advance("next", leap as u64, &Effort::PLAIN).unwrap();
                assert!(cells(running.position()) == wanted, "{}", spec(engine));
                assert_eq!(population(running.position()), wanted.len().to_string());
            }
        }
    }
}

#[test]
fn any_rule_on_the_plane_is_as_on_a_plain_grid() {
    let mut rng = Rng::new(1);
    for _ in 0..40 {
        Plain::random(&mut rng, (0, 0), false).check(1 + rng.below(40), &mut rng);
    }
}

#[test]
fn any_rule_on_a_torus_or_a_bounded_field_is_as_on_a_plain_grid() {
    let mut rng = Rng::new(2);
    for round in 0..60 {
        let mut side = || [0, 1, 2, 3, 7, 16, 33, 63, 64, 65, 70, 129][rng.below(12)];
        let size = (side(), side());
        let soup = if size.0 * size.1 == 0 { 66 } else { 130 };
        Plain::random(&mut rng, size, round % 2 == 0).check(soup, &mut rng);
    }
}

#[test]
fn the_engines_agree_on_long_runs_with_any_threads_and_memory() {
    for (settings, steps) in
        [("size=48", 3001), ("size=1100", 40), ("size=90,rule=B3/S23:K70*,50", 99)]
    {
        let end = |more: &str, threads| {
            let start = open(&format!("life:pattern=soup,{settings},{more}"));
            let mut running = model(start.position()).resume();
            running.advance("next", steps, &Effort::new(threads, &|_| Ok(()))).unwrap();
            written(running.position(), "rle")
        };
        let wanted = end("engine=tiles", 1);
        for (more, threads) in [("engine=tiles", 3), ("engine=auto", 2), ("engine=hashlife", 1)] {
            assert!(end(more, threads) == wanted, "{settings},{more}");
        }
    }
}

#[test]
fn hashlife_collects_its_garbage_and_goes_on() {
    let end = |more| after(open(&format!("life:pattern=soup,size=200,{more}")).position(), 1500);
    assert!(cells(&*end("engine=hashlife,memory=1")) == cells(&*end("engine=tiles")));
    let start = open("life:pattern=soup,size=4096,engine=tiles,memory=1");
    let refused = model(start.position()).resume().advance("next", 1, &Effort::PLAIN);
    assert!(refused.unwrap_err().to_string().contains("memory="));
}

#[test]
fn counts_are_exact_at_any_size() {
    // The gun has 36 cells, and in each 30 generations makes a glider of 5.
    let gun = after(open("life:pattern=gosper-gun").position(), 30 << 57);
    assert_eq!(population(&*gun), (36 + (5u64 << 57)).to_string());
    let levels = (4..=80).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let blocks = format!("[M2]\n$.**$.**$\n{}", levels.collect::<String>());
    let blocks = after(&*read("life", blocks).unwrap(), 1 << 40);
    assert_eq!(population(&*blocks), "91343852333181432387730302044767688728495783936", "2^156");
}

#[test]
fn a_glider_goes_round_a_torus_and_comes_back_mirrored_round_a_klein_bottle() {
    let glider = |grid| open(&format!("life:pattern=glider,rule=B3/S23:{grid}"));
    let torus = glider("T20,20");
    assert_eq!(cells(&*after(torus.position(), 80 << 50)), cells(torus.position()));
    let bottle = glider("K20*,20");
    let mirrored: Cells = shape(bottle.position()).iter().map(|&(x, y)| (2 - x, y)).collect();
    assert_eq!(shape(&*after(bottle.position(), 80)), mirrored);
    assert_eq!(population(&*after(glider("P20,20").position(), 80)), "4", "a block in the corner");
}

#[test]
fn a_long_leap_can_be_stopped() {
    for engine in ENGINES {
        let start = open(&format!("life:pattern=soup,size=300,rule=B2/S,engine={engine}"));
        let looks = std::sync::atomic::AtomicU32::new(0);
        let go_on = |_| match looks.fetch_add(1, std::sync::atomic::Ordering::Relaxed) {
            ..3 => Ok(()),
            _ => Err(Error::failure("enough")),
        };
        let stopped =
            model(start.position()).resume().advance("next", 1 << 40, &Effort::new(1, &go_on));
        assert_eq!(stopped.unwrap_err().to_string(), "enough");
    }
}
