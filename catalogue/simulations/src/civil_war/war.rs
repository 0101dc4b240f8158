//! The fourteen battles, and how money, morale and strategy decide one. The South is side 0.

/// A battle's name, each side's men and casualties, and who attacked.
pub struct Battle {
    pub name: &'static str,
    pub men: [f64; 2],
    pub casualties: [f64; 2],
    /// `None` if both did.
    pub attacker: Option<usize>,
}

const fn battle(
    name: &'static str,
    men: [u32; 2],
    lost: [u32; 2],
    attacker: Option<usize>,
) -> Battle {
    Battle {
        name,
        men: [men[0] as f64, men[1] as f64],
        casualties: [lost[0] as f64, lost[1] as f64],
        attacker,
    }
}

pub const BATTLES: [Battle; 14] = [
    battle("Bull Run", [18_000, 18_500], [1967, 2708], Some(1)),
    battle("Shiloh", [40_000, 44_894], [10_699, 13_047], Some(0)),
    battle("Seven Days", [95_000, 115_000], [20_614, 15_849], Some(0)),
    battle("Second Bull Run", [54_000, 63_000], [10_000, 14_000], None),
    battle("Antietam", [40_000, 50_000], [10_000, 12_000], Some(0)),
    battle("Fredericksburg", [75_000, 120_000], [5377, 12_653], Some(1)),
    battle("Murfreesboro", [38_000, 45_000], [11_000, 12_000], Some(1)),
    battle("Chancellorsville", [32_000, 90_000], [13_000, 17_197], None),
    battle("Vicksburg", [50_000, 70_000], [12_000, 19_000], Some(1)),
    battle("Gettysburg", [72_500, 85_000], [20_000, 23_000], Some(0)),
    battle("Chickamauga", [66_000, 60_000], [18_000, 16_000], None),
    battle("Chattanooga", [37_000, 60_000], [36_700, 5800], None),
    battle("Spotsylvania", [62_000, 110_000], [17_723, 18_000], None),
    battle("Atlanta", [65_000, 100_000], [8500, 3700], Some(1)),
];
pub const SIDES: [&str; 2] = ["South", "North"];
pub const STRATEGIES: [&str; 4] = ["artillery", "front", "flank", "manoeuvre"];

#[derive(Clone, Copy, Debug, Default)]
pub struct Orders {
    pub food: f64,
    pub pay: f64,
    pub ammunition: f64,
    pub strategy: usize,
}

impl Orders {
    pub fn cost(&self) -> f64 {
        self.food + self.pay + self.ammunition
    }
}

/// What a battle did to one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Toll {
    pub morale: f64,
    pub casualties: f64,
    pub desertions: f64,
    is_routed: bool,
}

impl Toll {
    pub fn lost(&self) -> f64 {
        self.casualties + self.desertions
    }
}

/// One side's sums over the battles so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Army {
    pub wins: f64,
    pub lost: f64,
    pub lost_in_history: f64,
    fielded: f64,
    granted: f64,
    spent: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct War {
    pub armies: [Army; 2],
    /// The percent of the time that the computer's North takes each strategy.
    pub habits: [f64; 4],
    pub has_two_generals: bool,
}

impl War {
    pub fn inflation(&self, side: usize) -> f64 {
        10.0 + 2.0 * (self.armies[1 - side].wins - self.armies[side].wins)
    }

    fn grant(&self, battle: &Battle, side: usize) -> f64 {
        battle.men[side] * (100.0 - self.inflation(side)) / 20.0
    }

    /// Thrift in earlier battles adds to it.
    pub fn money(&self, battle: &Battle, side: usize) -> f64 {
        let Army { granted, spent, .. } = self.armies[side];
        let thrift = if side == 0 || self.has_two_generals {
            (granted - spent) / (granted + 1.0)
        } else {
            0.0
        };
        100.0 * (self.grant(battle, side) * (1.0 + thrift) / 100.0).round().max(0.0)
    }

    /// Losing fewer than history did adds to them.
    pub fn men(&self, battle: &Battle, side: usize) -> f64 {
        let Army { lost, lost_in_history, fielded, .. } = self.armies[side];
        (battle.men[side] * (1.0 + (lost_in_history - lost) / (fielded + 1.0))).floor().max(1.0)
    }

    fn toll(&self, battle: &Battle, side: usize, orders: &[Orders; 2]) -> Toll {
        let Orders { food, pay, ammunition, .. } = orders[side];
        let [mouths, guns] = [0, side].map(|side| 5.0 * battle.men[side] / 6.0);
        let morale = (2.0 * food * food + pay * pay) / (mouths * mouths) + 1.0;
        let foreseen = 1.0 + 0.5 / (orders[0].strategy.abs_diff(orders[1].strategy) + 1) as f64;
        let exposed = (1.0 + 1.0 / morale) * (1.28 + guns / (ammunition + 1.0));
        let casualties = (0.4 * battle.casualties[side] * foreseen * exposed).round();
        let (desertions, men) = (100.0 / morale, self.men(battle, side));
        if casualties + desertions < men {
            return Toll { morale, casualties, desertions, is_routed: false };
        }
        let casualties = (0.65 * men).floor();
        Toll { morale, casualties, desertions: casualties * 7.0 / 13.0, is_routed: true }
    }

    /// What each side loses, and who wins.
    pub fn fight(&self, battle: &Battle, orders: &[Orders; 2]) -> ([Toll; 2], Option<usize>) {
        let south = self.toll(battle, 0, orders);
        let north = if self.has_two_generals {
            self.toll(battle, 1, orders)
        } else {
            let casualties = (0.85 * battle.casualties[0] * battle.casualties[1]
                / south.casualties.max(1.0))
            .floor();
            Toll { casualties, desertions: 5.0 * south.morale, ..Toll::default() }
        };
        let winner = match (south.is_routed, north.is_routed) {
            (true, true) => None,
            (false, false) if south.lost() == north.lost() => None,
            (false, false) => Some(usize::from(south.lost() > north.lost())),
            (is_south_routed, _) => Some(usize::from(is_south_routed)),
        };
        ([south, north], winner)
    }

    /// Enters a battle in the books, with each side's losses and its share of the win.
    pub fn record(&mut self, battle: &Battle, orders: &[Orders; 2], results: [(f64, f64); 2]) {
        let grants = [0, 1].map(|side| self.grant(battle, side));
        for (side, (army, (lost, won))) in self.armies.iter_mut().zip(results).enumerate() {
            army.wins += won;
            army.lost += lost;
            army.lost_in_history += battle.casualties[side];
            army.fielded += battle.men[side];
            army.granted += grants[side];
            army.spent += orders[side].cost();
        }
        let taken = self.habits.map(|habit| if habit > 5.0 { 3.0 } else { 0.0 });
        self.habits.iter_mut().zip(taken).for_each(|(habit, taken)| *habit -= taken);
        self.habits[orders[0].strategy] += taken.iter().sum::<f64>();
    }

    pub fn score(&self, side: usize) -> f64 {
        let (own, other) = (self.armies[side], self.armies[1 - side]);
        100.0 * (own.wins - other.wins) + (own.lost_in_history - own.lost) / 1000.0
    }
}
