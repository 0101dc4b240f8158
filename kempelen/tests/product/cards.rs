//! Bridge's files, and the card games in the arena, from the command line.

use serde_json::json;

use super::{Desk, json, objects};

const SOLID: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";

#[test]
fn the_deals_of_a_file_are_solved_in_order_and_a_bad_one_is_skipped() {
    let game = |deal: &str, more: &str| format!("[Deal \"{deal}\"]\r\n{more}\r\n\r\n");
    let file = [
        game(SOLID, "[Auction \"N\"]\r\nAP"),
        game(&SOLID.replace("N:A", "N:"), ""),
        game(
            &SOLID.replace("N:", "E:"),
            "[Vulnerable \"All\"] [Contract \"1NT\"] [Declarer \"N\"]",
        ),
    ];
    let desk = Desk::with(&[("d.pbn", &file.concat())]);
    let (status, out, errors) = desk.run("solve bridge --file d.pbn --json --threads 3");
    assert!(
        status == 2
            && errors.contains("d.pbn: game 2, from line 5: a card is missing: nobody has SA"),
        "{errors}"
    );
    let solved = objects(&out);
    assert_eq!([&solved[0]["par"], &solved[1]["par"], &solved[1]["cards"]["SA"]], [1510, -2210, 0]);
    assert_eq!(solved[0]["tricks"]["S"], json!({ "S": 13, "H": 0, "D": 13, "C": 0, "NT": 0 }));
}

#[test]
fn deals_and_matches_are_written_as_pbn() {
    let desk = Desk::with(&[]);
    std::fs::write(desk.path("new.pbn"), desk.run("tool bridge:south=20- deal 3 1").1).unwrap();
    assert_eq!(desk.ask("convert new.pbn").len(), 3);
    desk.refuses("perft bridge 1", "too many outcomes");
    let played = desk.ask("match bridge novice random --games 8 --out played.pbn").remove(0);
    assert!(played["agents"][0]["mean_payoff"].is_number());
    assert!(
        desk.read("played.pbn")
            .contains("[North \"novice\"]\n[East \"random\"]\n[South \"novice\"]")
    );
    assert!(desk.ask("show bridge --file played.pbn").iter().all(|game| game["over"] == true));
}

#[test]
fn players_against_a_house_are_ranked_by_their_own_winnings() {
    let agents =
        json("match blackjack:rounds=100,spread=1,decks=infinite basic random --games 60 --seed 1")
            ["agents"]
            .take();
    assert!(
        agents[1]["mean_payoff"].as_f64().unwrap() < -200.0 && agents[0]["rank"] == 1,
        "{agents}"
    );
    let told = Desk::with(&[]).run("show blackjack:rounds=1 --moves 10_T_T_6_T_stand").1;
    assert!(told.contains("Finished: -10 chips after 1 round"), "{told}");
}

#[test]
fn an_address_to_listen_on_is_checked() {
    Desk::with(&[]).refuses("web --no-open --listen 1771", "--listen: `1771` is not an address");
}

#[test]
fn the_first_blueprint_still_loads() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/blueprint-v1.bin");
    let mut command = super::kempelen(
        "analyse draw-poker --json --moves ante_ante_As_Ks_Ah_Kh_9d_8d_5c_4c_2s_3s --agent",
    );
    let advice =
        objects(&super::outcome(command.arg(format!("best:weights={fixture}"))).1).remove(0);
    assert!(advice["reasons"][0].as_str().unwrap().starts_with("How often"));
}
