//! The four games from BASIC Computer Games, against their published rules.

use crate::{Flown, after, assert_near, ends, mean, open, refusal, report, value};

#[test]
fn hamurabis_dice_are_the_published_ones() {
    let years: Vec<_> = (0..2000).map(|seed| after("hamurabi", seed, "0,2000,800")).collect();
    let share =
        |text: &str| years.iter().filter(|it| report(it).contains(text)).count() as f64 / 2000.0;
    for text in ["A plague", "harvest was 1 ", "harvest was 5 ", "rats ate 200.", "rats ate 100."] {
        assert_near(share(text), 0.2, 0.035);
    }
    assert_near(share("An acre costs 17.") + share("An acre costs 26."), 0.2, 0.035);
    // 400 bushels were left in store, and 800 acres sown.
    assert!(years.iter().all(|it| [200.0, 300.0, 400.0].contains(&(value(it, "grain") % 800.0))));
}

#[test]
fn hamurabi_is_held_to_the_grain_the_land_and_the_people() {
    let city = open("hamurabi", 0);
    assert!(refusal(&city, "0,2000,1000").contains("from 0 to 999"));
    assert!(refusal(&city, "0,2700,500").contains("from 0 to 201"));
    assert!(refusal(&city, "-100,2000,950").contains("from 0 to 900"));
    assert!(refusal(&city, "100,2000,0").contains("feed must be from 0 to"));
    assert!(after("hamurabi", 0, "0,1100,999").outcome().is_none());
    assert!(after("hamurabi", 0, "0,1080,999").outcome().unwrap().reason.contains("46 starve"));
}

#[test]
fn the_steward_and_the_minister_mostly_succeed() {
    assert!(mean(&ends(&open("hamurabi", 0), "best", "grade", 12)).0 > 2.5);
    assert_eq!(ends(&open("king", 0), "best", "finished", 8), [1.0; 8]);
}

#[test]
fn the_island_earns_and_falls_by_the_published_rules() {
    let (start, year) = (open("king", 0), after("king", 0, "0,51000,500,0"));
    let seed_and_crop = |price: f64, cost: f64| 500.0 * (price / 2.0 - cost);
    let gain = value(&year, "treasury") - value(&start, "treasury") + 51_000.0
        - 22.0 * value(&start, "people");
    assert!(
        (seed_and_crop(95.0, 14.0)..=seed_and_crop(104.0, 10.0) + 500.0).contains(&gain),
        "{gain}"
    );
    let downfalls = [("0,25000,0,0", "more than 200"), ("0,45000,0,0", "money lay")];
    for (budget, why) in downfalls {
        assert!(after("king", 0, budget).outcome().unwrap().reason.contains(why), "{budget}");
    }
    assert!(after("king", 0, "700,51000,0,1000").outcome().unwrap().reason.contains("outnumber"));
    assert!(refusal(&start, "0,59000,900,0").contains("you may spend from 0 to"));
    assert!(refusal(&start, "500,0,600,0").contains("plant must be from 0 to 500"));
}

#[test]
fn bull_run_is_decided_by_the_published_formulas() {
    // $81,000; F = 15,000; morale = (2 × 30,000² + 15,000²) / F² + 1 = 10.
    let session = open("civil-war", 0);
    assert!(refusal(&session, "30000,15000,36001,front").contains("from 0 to $81,000"));
    let fought =
        after("civil-war:generals=2", 0, "30000,15000,36000,artillery 30000,15000,36000,manoeuvre");
    let casualties =
        |lost: f64, men: f64| (0.4 * lost * 1.125 * 1.1 * (1.28 + men / 1.2 / 36_001.0)).round();
    assert_eq!(value(&fought, "south_lost"), casualties(1967.0, 18_000.0) + 10.0);
    assert_eq!(value(&fought, "north_lost"), casualties(2708.0, 18_500.0) + 10.0);
    assert_eq!(value(&fought, "south_wins"), 1.0);
    assert_eq!(
        value(&after("civil-war", 0, "81000,0,0,front"), "south_lost"),
        18_000.0,
        "without ammunition it is routed"
    );
}

#[test]
fn the_north_learns_and_a_generals_orders_stay_sealed() {
    assert!(
        report(&after("civil-war", 0, "40000,0,41000,flank"))
            .contains("artillery 22, front 22, flank 34, manoeuvre 22")
    );
    let [one, other] =
        ["1,2,3,flank", "9000,0,0,front"].map(|orders| after("civil-war:generals=2", 0, orders));
    assert_eq!(
        one.position().scene(&Default::default()),
        other.position().scene(&Default::default())
    );
    assert_eq!(kempelen_testkit::analyse(&one, "best"), kempelen_testkit::analyse(&other, "best"));
}

#[test]
fn a_trade_costs_one_percent_and_needs_the_money_or_the_shares() {
    let (start, bought) = (open("stocks", 0), after("stocks", 0, "10,0,0,20,0"));
    let cost = 10.0 * value(&start, "airships") + 20.0 * value(&start, "dyes");
    assert_near(value(&bought, "cash"), 10_000.0 - 1.01 * cost, 0.006);
    assert!(refusal(&bought, "-11,0,0,0,0").contains("from -10 to"));
    assert!(refusal(&start, "60,60,0,0,0").contains("at most $10000.00"));
}

#[test]
fn prices_move_in_quarters_and_their_trend_persists() {
    let session = open("stocks", 0);
    let (mut same, mut all) = (0, 0);
    for flown in (0..100).map(|seed| Flown::new(&session, "next", seed)) {
        assert!(
            flown
                .column("cables")
                .iter()
                .all(|price| *price >= 0.0 && (4.0 * price).fract() == 0.0)
        );
        for days in flown.column("average").windows(3) {
            (same, all) = (same + u32::from((days[1] > days[0]) == (days[2] > days[1])), all + 1);
        }
    }
    // A trend goes on two days in three, and a new one keeps its sign half the time; noise hides the weak ones.
    assert!((0.72..0.84).contains(&(f64::from(same) / f64::from(all))), "{same} of {all}");
}
