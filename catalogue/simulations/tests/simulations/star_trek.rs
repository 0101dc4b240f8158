//! The starship's commands, and what its captain may know.

use kempelen_core::scene::View;
use kempelen_session::Session;
use kempelen_testkit::analyse;

use crate::{Flown, after, ends, mean, open, refusal, report, value};

/// Each position of the autopilot's voyages, with the command that it gave there.
fn voyages(spec: &str, seeds: u64) -> impl Iterator<Item = (Session, String)> {
    (0..seeds).flat_map(move |seed| {
        let mut session = open(spec, seed);
        Flown::new(&session, "best", seed).run.controls.into_iter().map(move |command| {
            let before = session.clone();
            session.play(&command).unwrap();
            (before, command)
        })
    })
}

fn then(session: &Session, command: &str) -> Session {
    let mut next = session.clone();
    next.play(command).unwrap();
    next
}

#[test]
fn the_autopilot_wins_most_galaxies() {
    assert_eq!(value(&open("star-trek", 0), "enemies"), 17.0);
    for (spec, least) in
        [("star-trek", 0.8), ("star-trek:cloaked=6", 0.6), ("star-trek:packs=true", 0.7)]
    {
        let won = mean(&ends(&open(spec, 0), "best", "won", 60)).0;
        assert!(won > least, "{spec}: {won}");
    }
}

#[test]
fn galaxies_that_look_alike_get_the_same_command() {
    // With one seed, the number of cloaks changes what lies in quadrants that have not been visited, and nothing else.
    let mut compared = 0;
    for seed in 0..20 {
        let mut pair = ["star-trek", "star-trek:cloaked=4"].map(|spec| open(spec, seed));
        let scene = |session: &Session| session.position().scene(&View::default());
        while pair[0].outcome().is_none() && scene(&pair[0]) == scene(&pair[1]) {
            let [one, other] = [0, 1].map(|at| analyse(&pair[at], "best"));
            assert_eq!(one, other);
            pair.iter_mut().for_each(|session| session.play(one.best()).unwrap());
            compared += 1;
        }
    }
    assert!(compared > 100);
}

#[test]
fn a_move_costs_its_energy_and_its_time_and_scans_are_free() {
    let start = after("star-trek:enemies=1", 0, "SHIELDS_500 lrs srs com_status com_5 dam");
    assert_eq!(["day", "energy", "shields"].map(|name| value(&start, name)), [0.0, 2500.0, 500.0]);
    let [short, long] = ["nav 1 0.25", "nav 3, 2"].map(|command| then(&start, command));
    assert_eq!(
        [value(&short, "energy"), value(&long, "energy"), value(&long, "day")],
        [2488.0, 2474.0, 1.0]
    );
}

#[test]
fn the_computers_course_takes_a_torpedo_to_its_target() {
    let mut fired = 0;
    for (session, _) in voyages("star-trek", 4).filter(|(_, command)| command.starts_with("tor")) {
        let mut asked = session.clone();
        if asked.play("com torpedo").is_ok() && report(&asked).matches("course").count() == 1 {
            let told = report(&asked);
            let course = told.split("course ").nth(1).unwrap().split(',').next().unwrap();
            let hit = then(&session, &format!("tor {course}"));
            fired += u32::from(value(&hit, "enemies") + 1.0 == value(&session, "enemies"));
            assert_eq!(value(&hit, "torpedoes") + 1.0, value(&session, "torpedoes"));
        }
    }
    assert!(fired >= 15, "{fired}");
    assert!(
        report(&after("star-trek", 0, "com_course_4_4_2_8")).contains("course 1.50, distance 4.5")
    );
}

#[test]
fn a_base_restocks_the_ship_and_is_late_with_repairs() {
    let (docked, _) = voyages("star-trek", 40).find(|(_, command)| command == "repair").unwrap();
    assert_eq!(
        ["energy", "shields", "torpedoes"].map(|name| value(&docked, name)),
        [3000.0, 0.0, 10.0]
    );
    let repaired = then(&docked, "repair");
    let told = report(&repaired);
    let promised: f64 =
        told.split("promised in ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    crate::assert_near(value(&repaired, "day") - value(&docked, "day"), promised + 0.1, 1e-9);
    assert!(report(&docked).contains("Out of order") && !told.contains("Out of order"));
}

#[test]
fn without_shields_the_first_hit_is_the_last() {
    let (fight, _) = voyages("star-trek", 3)
        .find(|(it, command)| command.starts_with("tor") && it.clone().play("she 0").is_ok())
        .unwrap();
    assert!(then(&then(&fight, "she 0"), "wait").outcome().unwrap().reason.contains("destroyed"));
}

#[test]
fn a_cloak_hides_a_ship_until_it_fires_and_packs_close_in() {
    let is_first_sight =
        |it: &Session| report(it).contains("Red alert") && it.clone().play("srs").is_ok();
    let met = voyages("star-trek:cloaked=17", 3).map(|(it, _)| it);
    let mut betrayed = 0;
    for session in met.filter(|it| is_first_sight(it) && value(it, "shields") > 800.0) {
        assert!(!report(&then(&session, "srs")).contains("Enemies"));
        let mut fired = session.clone();
        if fired.play("pha 1").and_then(|()| fired.play("srs")).is_ok() {
            assert!(report(&fired).contains("Enemies"));
            betrayed += 1;
        }
    }
    assert!(betrayed > 5);
    let closes_in = |spec| voyages(spec, 3).any(|(it, _)| report(&it).contains("pack closes in"));
    assert!(closes_in("star-trek:packs=true") && !closes_in("star-trek"));
}

#[test]
fn a_bad_command_is_refused_with_what_is_allowed() {
    let cases = [
        ("nav 0 1", "the course must be a number from 1 to 9"),
        ("nav 1 NaN", "the warp must be a number from 0.1 to 8"),
        ("she 3001", "from 0 to 3000"),
        ("warp 9 1", "the row must be a whole number from 1 to 8"),
        ("nav 1", "write nav COURSE WARP"),
        ("pha 100", "no enemy"),
        ("repair", "only a base"),
        ("com tea", "one of record"),
        ("torpedoe 1", "torpedo"),
    ];
    for (command, message) in cases {
        let told = refusal(&open("star-trek:enemies=1", 0), command);
        assert!(told.contains(message), "{command}: {told}");
    }
}
