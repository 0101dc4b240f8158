//! The simulations, from the command line.

use serde_json::json;

use super::{Desk, json, kempelen, outcome};

#[test]
fn a_landing_is_run_and_a_farm_is_solved() {
    let landed = json("run lander --controls 0_0_0_0_0_0_0_90_90_90_90_90_0");
    assert!((landed["values"]["speed_kmh"].as_f64().unwrap() - 2872.8).abs() < 0.05);
    let solved = json("solve cattle");
    assert_eq!((&solved["score"], &solved["controls"][0]), (&json!(2687.5), &json!("0,0,82")));
}

#[test]
fn a_bad_control_is_refused_and_the_run_goes_on() {
    let (_, out, errors) =
        outcome(kempelen("play lander").write_stdin("101\nlots\n0\n".repeat(12)));
    let told = out + &errors;
    assert_eq!(told.matches("burn must be a number from 0 to 100").count(), 24, "{told}");
    assert!(told.contains("6451.5 km/h after 113.55 s"), "{told}");
}

#[test]
fn a_run_is_kept_as_a_table_a_plot_and_a_film() {
    let desk = Desk::with(&[]);
    for file in ["years.csv", "years.svg", "years.gif"] {
        desk.ask(&format!("run hamurabi --agent naive --steps 3 --out {file}"));
    }
    assert!(desk.read("years.csv").starts_with("step,year,people,grain,acres"));
    assert!(desk.read("years.svg").contains("Grain and land"));
    assert!(std::fs::read(desk.path("years.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn a_script_of_version_1_still_talks() {
    let desk = Desk::with(&[("s.toml", include_str!("../fixtures/script-v1.toml"))]);
    let mut play = kempelen("play small-talk:script=s.toml");
    let (_, out, _) = outcome(
        play.current_dir(&desk.0).write_stdin("It rains on my hat, sir\nhelp me out\nbye\n"),
    );
    for said in ["Grey today.", "So it rains on your hat sir.", "Quite.", "Farewell."] {
        assert!(out.contains(said), "{said}: {out}");
    }
}

#[test]
fn a_class_goes_from_its_form_to_its_reports() {
    let desk = Desk::with(&[]);
    std::fs::write(desk.path("d.csv"), desk.run("tool company:people=3,rivals=none form").1)
        .unwrap();
    assert_eq!(desk.ask("tool company:people=3,rivals=none reports d.csv pages")[0]["round"], 1);
    assert!(desk.read("pages/round-1-firm-C.txt").starts_with("Firm C, after round 1"));
}

#[cfg(unix)]
#[test]
fn an_outside_agent_is_told_what_a_player_sees_and_the_ranges() {
    let bot = r#"while read -r line; do
  case $line in *'"type":"act"'*) printf '%s\n' "$line" > told.json; echo '{"action":"next"}';; esac
done"#;
    let desk = Desk::with(&[("bot.sh", bot)]);
    desk.ask("run king --steps 1 --agent exec:cmd=sh_bot.sh");
    let told: serde_json::Value = serde_json::from_str(&desk.read("told.json")).unwrap();
    assert!(told["position"].as_str().unwrap().contains(" land_price="));
    assert_eq!(
        told["controls"][0],
        json!({ "name": "sell", "allowed": "a whole number from 0 to 1000", "default": "0" })
    );
}
