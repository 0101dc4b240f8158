//! World3's table functions, under their names in Meadows and others, Dynamics of Growth in a Finite World (1974).

/// Values at even steps from the first number to the second. Beyond them the ends hold.
pub struct Table(f64, f64, &'static [f64]);

impl Table {
    pub fn at(&self, x: f64) -> f64 {
        let &Self(first, last, values) = self;
        let place = ((x - first) / (last - first)).clamp(0.0, 1.0) * (values.len() - 1) as f64;
        let below = (place as usize).min(values.len() - 2);
        values[below] + (values[below + 1] - values[below]) * (place - below as f64)
    }
}

/// Yearly mortality in each age group, by life expectancy.
pub const M: [Table; 4] = [
    Table(20.0, 80.0, &[0.0567, 0.0366, 0.0243, 0.0155, 0.0082, 0.0023, 0.001]),
    Table(20.0, 80.0, &[0.0266, 0.0171, 0.011, 0.0065, 0.004, 0.0016, 0.0008]),
    Table(20.0, 80.0, &[0.0562, 0.0373, 0.0252, 0.0171, 0.0118, 0.0083, 0.006]),
    Table(20.0, 80.0, &[0.13, 0.11, 0.09, 0.07, 0.06, 0.05, 0.04]),
];
/// The factor on life from food, by food over subsistence.
pub const LMF: Table = Table(0.0, 5.0, &[0.0, 1.0, 1.2, 1.3, 1.35, 1.4]);
/// Health services a head, by services a head.
pub const HSAPC: Table =
    Table(0.0, 2000.0, &[0.0, 20.0, 50.0, 95.0, 140.0, 175.0, 200.0, 220.0, 230.0]);
/// The factor on life from health services up to 1940.
pub const LMHS1: Table = Table(0.0, 100.0, &[1.0, 1.1, 1.4, 1.6, 1.7, 1.8]);
/// The same after 1940.
pub const LMHS2: Table = Table(0.0, 100.0, &[1.0, 1.4, 1.6, 1.8, 1.95, 2.0]);
/// The share of people in towns, by population.
pub const FPU: Table = Table(0.0, 16e9, &[0.0, 0.2, 0.4, 0.5, 0.58, 0.65, 0.72, 0.78, 0.8]);
/// How much crowding shortens life, by industrial output a head.
pub const CMI: Table = Table(0.0, 1600.0, &[0.5, 0.05, -0.1, -0.08, -0.02, 0.05, 0.1, 0.15, 0.2]);
/// The factor on life from pollution.
pub const LMP: Table =
    Table(0.0, 100.0, &[1.0, 0.99, 0.97, 0.95, 0.9, 0.85, 0.75, 0.65, 0.55, 0.4, 0.2]);
/// The factor on fecundity, by life expectancy.
pub const FM: Table = Table(0.0, 80.0, &[0.0, 0.2, 0.4, 0.6, 0.8, 0.9, 1.0, 1.05, 1.1]);
/// The extra births wanted to make up for deaths, by perceived life expectancy.
pub const CMPLE: Table = Table(0.0, 80.0, &[3.0, 2.1, 1.6, 1.4, 1.3, 1.2, 1.1, 1.05, 1.0]);
/// The social norm for family size, by delayed industrial output a head.
pub const SFSN: Table = Table(0.0, 800.0, &[1.25, 1.0, 0.9, 0.8, 0.75]);
/// The response to that norm, by expected growth of income.
pub const FRSN: Table = Table(-0.2, 0.2, &[0.5, 0.6, 0.7, 0.85, 1.0]);
/// The effectiveness of birth control, by its facilities a head.
pub const FCE: Table = Table(0.0, 3.0, &[0.75, 0.85, 0.9, 0.95, 0.98, 0.99, 1.0]);
/// The share of services that goes to birth control, by the need for it.
pub const FSAFC: Table = Table(0.0, 10.0, &[0.0, 0.005, 0.015, 0.025, 0.03, 0.035]);
/// The services a head that are called for, by industrial output a head.
pub const ISOPC: Table =
    Table(0.0, 1600.0, &[40.0, 300.0, 640.0, 1000.0, 1220.0, 1450.0, 1650.0, 1800.0, 2000.0]);
/// The share of output invested in services, by services over those called for.
pub const FIOAS: Table = Table(0.0, 2.0, &[0.3, 0.2, 0.1, 0.05, 0.0]);
/// Jobs for a unit of industrial capital, by industrial output a head.
pub const JPICU: Table = Table(50.0, 800.0, &[0.00037, 0.00018, 0.00012, 9e-05, 7e-05, 6e-05]);
/// Jobs for a unit of service capital, by services a head.
pub const JPSCU: Table = Table(50.0, 800.0, &[0.0011, 0.0006, 0.00035, 0.0002, 0.00015, 0.00015]);
/// Jobs a hectare, by inputs a hectare.
pub const JPH: Table = Table(2.0, 30.0, &[2.0, 0.5, 0.4, 0.3, 0.27, 0.24, 0.2, 0.2]);
/// The share of capital in use, by delayed jobs over workers.
pub const CUF: Table = Table(1.0, 11.0, &[1.0, 0.9, 0.7, 0.3, 0.1, 0.1]);
/// The food a head that is called for, by industrial output a head.
pub const IFPC: Table =
    Table(0.0, 1600.0, &[230.0, 480.0, 690.0, 850.0, 970.0, 1070.0, 1150.0, 1210.0, 1250.0]);
/// The share of output invested in farming, by food over that called for.
pub const FIOAA: Table = Table(0.0, 2.5, &[0.4, 0.2, 0.1, 0.025, 0.0, 0.0]);
/// The cost of clearing a hectare, by the share of land that is left to clear.
pub const DCPH: Table = Table(
    0.0,
    1.0,
    &[1e5, 7400.0, 5200.0, 3500.0, 2400.0, 1500.0, 750.0, 300.0, 150.0, 75.0, 50.0],
);
/// The factor on yield from inputs a hectare.
pub const LYMC: Table = Table(
    0.0,
    1000.0,
    &[
        1.0, 3.0, 3.8, 4.4, 4.9, 5.4, 5.7, 6.0, 6.3, 6.6, 6.9, 7.2, 7.4, 7.6, 7.8, 8.0, 8.2, 8.4,
        8.6, 8.8, 9.0, 9.2, 9.4, 9.6, 9.8, 10.0,
    ],
);
/// The factor on yield from air pollution, by industrial output over that of 1970.
pub const LYMAP: Table = Table(0.0, 30.0, &[1.0, 1.0, 0.7, 0.4]);
/// The share of farm investment that clears land, by its return over that of inputs.
pub const FIALD: Table = Table(0.0, 2.0, &[0.0, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 1.0]);
/// The marginal yield of inputs, by inputs a hectare.
pub const MLYMC: Table = Table(
    0.0,
    600.0,
    &[
        0.075, 0.03, 0.015, 0.011, 0.009, 0.008, 0.007, 0.006, 0.005, 0.005, 0.005, 0.005, 0.005,
        0.005, 0.005, 0.005,
    ],
);
/// The factor on the life of land, by yield over natural fertility.
pub const LLMY: Table =
    Table(0.0, 9.0, &[1.2, 1.0, 0.63, 0.36, 0.16, 0.055, 0.04, 0.025, 0.015, 0.01]);
/// Built-up hectares a head, by industrial output a head.
pub const UILPC: Table =
    Table(0.0, 1600.0, &[0.005, 0.008, 0.015, 0.025, 0.04, 0.055, 0.07, 0.08, 0.09]);
/// The rate at which fertility decays, by pollution.
pub const LFDR: Table = Table(0.0, 30.0, &[0.0, 0.1, 0.3, 0.5]);
/// The years in which fertility returns, by the share of inputs spent on upkeep.
pub const LFRT: Table = Table(0.0, 0.1, &[20.0, 13.0, 8.0, 4.0, 2.0, 2.0]);
/// That share, by perceived food over subsistence.
pub const FALM: Table = Table(0.0, 4.0, &[0.0, 0.04, 0.07, 0.09, 0.1]);
/// Resources used a head, by industrial output a head.
pub const PCRUM: Table = Table(0.0, 1600.0, &[0.0, 0.85, 2.6, 4.4, 5.4, 6.2, 6.8, 7.0, 7.0]);
/// The share of capital that is spent on getting resources, by the share of them left.
pub const FCAOR: Table =
    Table(0.0, 1.0, &[1.0, 0.9, 0.7, 0.5, 0.2, 0.1, 0.05, 0.05, 0.05, 0.05, 0.05]);
/// The factor on pollution's half-life, by pollution.
pub const AHLM: Table = Table(1.0, 1001.0, &[1.0, 11.0, 21.0, 31.0, 41.0]);
