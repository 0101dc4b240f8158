//! World3's stocks, and the equations of its five sectors. People are counted singly, land in hectares, food in
//! kilograms of grain, and capital and output in dollars of 1968.

use super::tables::*;

/// The model is defined with Euler's method and this step.
pub const DT: f64 = 0.5;
const RESOURCES: f64 = 1e12;
const ALL_LAND: f64 = 3.2e9;
const POLLUTION_OF_1970: f64 = 1.36e8;
const OUTPUT_OF_1970: f64 = 7.9e11;
pub const SUBSISTENCE: f64 = 230.0;
const NATURAL_FERTILITY: f64 = 600.0;
/// The years spent in each age group but the last.
const SPANS: [f64; 3] = [15.0, 30.0, 20.0];

/// What people choose to change.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub recycling: f64,
    pub abatement: f64,
    pub yields: f64,
    pub soil_care: f64,
    pub birth_control: f64,
    pub children: f64,
    pub consumption: f64,
}

impl Policy {
    /// The capital that a unit of yearly output needs. Each technique adds to it.
    fn capital_ratio(&self) -> f64 {
        let square = |effort: f64| effort * effort;
        let conserving = 0.3 * square(self.recycling) + 0.2 * square(self.abatement);
        3.0 * (1.0 + conserving + 0.15 * square(self.yields) + 0.05 * square(self.soil_care))
    }
}

/// A value that follows its input through `N` lags in a row.
#[derive(Clone, Copy, Debug)]
struct Delay<const N: usize>(Option<[f64; N]>);

impl<const N: usize> Delay<N> {
    /// Until it has had an input, it gives the `first`.
    fn or(self, first: f64) -> f64 {
        self.0.map_or(first, |stages| stages[N - 1])
    }

    /// It after a step, if the whole delay is so many years.
    fn fed(self, input: f64, years: f64) -> Self {
        let (stages, rate) = (self.0.unwrap_or([input; N]), DT * N as f64 / years);
        let source = |at: usize| if at == 0 { input } else { stages[at - 1] };
        Self(Some(std::array::from_fn(|at| stages[at] + rate * (source(at) - stages[at]))))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct World {
    pub year: f64,
    /// Up to 14, 44, 64 and beyond.
    ages: [f64; 4],
    industry: f64,
    services: f64,
    pub arable: f64,
    wild: f64,
    built: f64,
    fertility: f64,
    pollutants: f64,
    resources: f64,
    first_resources: f64,
    health: Delay<1>,
    usual_income: Delay<1>,
    felt_income: Delay<3>,
    felt_life: Delay<3>,
    clinics: Delay<3>,
    employment: Delay<1>,
    inputs: Delay<1>,
    felt_food: Delay<1>,
    seepage: Delay<3>,
}

/// What a world produces and suffers at one moment. Food, output and services are a head and a year.
#[derive(Clone, Copy, Debug)]
pub struct Living {
    pub food: f64,
    pub output: f64,
    pub services: f64,
    pub life: f64,
}

impl World {
    /// The world of 1900, with a multiple of the standard resources.
    pub fn new(resources: f64) -> Self {
        Self {
            year: 1900.0,
            ages: [6.5e8, 7e8, 1.9e8, 6e7],
            industry: 2.1e11,
            services: 1.44e11,
            arable: 9e8,
            wild: 2.3e9,
            built: 8.2e6,
            fertility: NATURAL_FERTILITY,
            pollutants: 2.5e7,
            resources: resources * RESOURCES,
            first_resources: resources * RESOURCES,
            health: Delay(None),
            usual_income: Delay(None),
            felt_income: Delay(None),
            felt_life: Delay(None),
            clinics: Delay(None),
            employment: Delay(None),
            inputs: Delay(None),
            felt_food: Delay(None),
            seepage: Delay(None),
        }
    }

    pub fn population(&self) -> f64 {
        self.ages.iter().sum()
    }

    /// As a multiple of that of 1970.
    pub fn pollution(&self) -> f64 {
        self.pollutants / POLLUTION_OF_1970
    }

    pub fn resources_left(&self) -> f64 {
        self.resources / self.first_resources
    }

    /// How people live now, and the world a step later.
    pub fn advance(&self, policy: &Policy) -> (Living, Self) {
        let (mut next, people) = (Self { year: self.year + DT, ..*self }, self.population());
        let in_use = CUF.at(self.employment.or(1.0));
        let productive = in_use * (1.0 - FCAOR.at(self.resources_left()));
        let output = self.industry * productive / policy.capital_ratio() / people;
        let services = self.services * in_use / people;
        let inputs = self.inputs.or(5e9) * (1.0 - FALM.at(self.felt_food.or(1.0))) / self.arable;
        let (food, farming) = self.farm(&mut next, policy, output, inputs);

        let care =
            [LMHS1, LMHS2][usize::from(self.year > 1940.0)].at(self.health.or(HSAPC.at(services)));
        let crowding = 1.0 - CMI.at(output) * FPU.at(people);
        let life = 28.0 * LMF.at(food / SUBSISTENCE) * care * LMP.at(self.pollution()) * crowding;
        let living = Living { food, output, services, life };
        self.live(&mut next, policy, living);

        let serving = FIOAS.at(services / ISOPC.at(output));
        let reinvested = 1.0 - farming - serving - policy.consumption;
        next.industry += DT * (output * people * reinvested - self.industry / 14.0);
        next.services += DT * (output * people * serving - self.services / 20.0);
        let jobs = self.industry * JPICU.at(output)
            + self.services * JPSCU.at(services)
            + self.arable * JPH.at(inputs);
        next.employment = self.employment.fed(jobs / (0.75 * (self.ages[1] + self.ages[2])), 2.0);

        let materials = people * PCRUM.at(output);
        next.resources = (self.resources - DT * materials * (1.0 - policy.recycling)).max(0.0);
        self.pollute(
            &mut next,
            (0.02 * materials + 0.001 * inputs * self.arable) * (1.0 - policy.abatement),
        );
        (living, next)
    }

    /// The farming sector, given the inputs a hectare. It returns the food a head, and its share of the output.
    fn farm(&self, next: &mut Self, policy: &Policy, output: f64, inputs: f64) -> (f64, f64) {
        let (people, manuring) = (self.population(), LYMC.at(inputs));
        let air = LYMAP.at(output * people / OUTPUT_OF_1970);
        let crop = (1.0 + policy.yields) * self.fertility * manuring * air;
        // Of the land 70% is harvested, and of the harvest 10% is lost.
        let food = crop * self.arable * 0.7 * 0.9 / people;
        let share = FIOAA.at(food / IFPC.at(output));
        let (investment, cost) = (share * output * people, DCPH.at(self.wild / ALL_LAND));
        // The return on new land at 7% interest, against that on inputs which last two years.
        let clearing = FIALD.at(manuring / (0.07 * cost * 2.0 * MLYMC.at(inputs)));
        let cleared = (investment * clearing / cost).min(self.wild / DT);
        let wear = LLMY.at(crop / NATURAL_FERTILITY);
        let eroded = self.arable / (6000.0 * (wear + policy.soil_care * (1.0 - wear).max(0.0)));
        let paved = ((UILPC.at(output) * people - self.built) / 10.0).clamp(0.0, self.arable);
        next.arable += DT * (cleared - eroded - paved);
        next.wild -= DT * cleared;
        next.built += DT * paved;
        let recovery =
            (NATURAL_FERTILITY - self.fertility) / LFRT.at(FALM.at(self.felt_food.or(1.0)));
        next.fertility += DT * (recovery - self.fertility * LFDR.at(self.pollution()));
        next.inputs = self.inputs.fed(investment * (1.0 - clearing), 2.0);
        next.felt_food = self.felt_food.fed(food / SUBSISTENCE, 2.0);
        (food, share)
    }

    /// Births, ageing and deaths.
    fn live(
        &self,
        next: &mut Self,
        policy: &Policy,
        Living { output, services, life, .. }: Living,
    ) {
        let usual = self.usual_income.or(output);
        let family =
            policy.children * SFSN.at(self.felt_income.or(output)) * FRSN.at(output / usual - 1.0);
        let (wanted, possible) = (family * CMPLE.at(self.felt_life.or(life)), 12.0 * FM.at(life));
        let clinics = FSAFC.at(possible / wanted - 1.0) * services;
        let failing = (1.0 - FCE.at(self.clinics.or(clinics))) * (1.0 - policy.birth_control);
        let fertility = (wanted + failing * (possible - wanted)).min(possible);
        let mut entering = fertility * self.ages[1] / 2.0 / SPANS[1];
        for (group, count) in self.ages.iter().enumerate() {
            let mortality = M[group].at(life);
            let leaving = SPANS.get(group).map_or(0.0, |span| count * (1.0 - mortality) / span);
            next.ages[group] += DT * (entering - leaving - count * mortality);
            entering = leaving;
        }
        next.health = self.health.fed(HSAPC.at(services), 20.0);
        next.usual_income = self.usual_income.fed(output, 3.0);
        next.felt_income = self.felt_income.fed(output, 20.0);
        next.felt_life = self.felt_life.fed(life, 20.0);
        next.clinics = self.clinics.fed(clinics, 20.0);
    }

    /// What is `emitted` takes twenty years to appear.
    fn pollute(&self, next: &mut Self, emitted: f64) {
        // The delay starts nearly empty, as pyworld3's does.
        let seepage = Delay(self.seepage.0.or(Some([emitted * 3.0 / 20.0; 3])));
        let absorbed = self.pollutants / (1.5 * AHLM.at(self.pollution()) * 1.4);
        next.pollutants += DT * (seepage.or(0.0) - absorbed);
        next.seepage = seepage.fed(emitted, 20.0);
    }
}
