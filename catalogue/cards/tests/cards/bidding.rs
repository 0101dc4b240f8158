//! The bidding system.

use kempelen_search::Budget;
use kempelen_testkit::analyse;

use crate::{at, play_while, registry, text};

/// A deal in which the seat that is to call after `auction` holds `hand`.
fn holding(hand: &str, auction: &str) -> String {
    let suits = hand.split('.').enumerate().flat_map(|(suit, held)| {
        "AKQJT98765432"
            .chars()
            .filter(|card| !held.contains(*card))
            .map(move |card| (suit, card))
            .collect::<Vec<_>>()
    });
    let mut others = vec![[""; 4].map(String::from); 3];
    suits.enumerate().for_each(|(at, (suit, card))| others[at % 3][suit].push(card));
    let others: Vec<_> = others.iter().map(|hand| hand.join(".")).collect();
    format!(
        "{}:{hand} {} {auction}",
        &"NESW"[auction.split_whitespace().count() % 4..][..1],
        others.join(" ")
    )
}

#[test]
fn it_makes_the_calls_that_its_page_describes() {
    for (auction, hand, call, why) in [
        ("", "AQ3.KJ4.KQ52.J87", "1NT", "15-17 points, balanced"),
        ("", "AQJ83.K4.K752.87", "1S", "5+ ♠"),
        ("", "AQ83.KJ42.K75.87", "1D", "3+ ♦"),
        ("", "AKQ83.AK4.AQ5.K7", "2C", "strong and artificial"),
        ("", "83.KQJ942.752.87", "2H", "a weak two"),
        ("", "Q83.J942.K75.Q87", "pass", "too weak to open"),
        ("1NT pass", "KQ83.J4.K752.Q87", "2C", "Stayman"),
        ("1NT pass 2C pass", "AQ3.KJ42.KQ5.J87", "2H", "the answer to Stayman"),
        ("1NT pass", "K83.J42.KQ52.Q87", "3NT", "a game in notrump"),
        ("1S pass", "K83.942.K752.Q87", "2S", "support"),
        ("1S pass", "K832.A4.K752.987", "3S", "an invitation"),
        ("1D pass", "K832.Q942.75.Q87", "1H", "forcing"),
        ("1D pass", "8432.J942.75.Q87", "pass", "0-5 points"),
        ("1C pass 1H pass", "A83.K42.Q75.KJ87", "1NT", "balanced"),
        ("1H", "KQ83.4.AJ52.K872", "X", "for takeout"),
        ("1C 1S", "83.KQ42.A752.872", "X", "negative"),
        ("1C 1S X pass", "A3.AJ42.752.KJ72", "2H", "support"),
        ("1H X pass", "8432.942.752.872", "1S", "the longest suit"),
        ("1D", "AQJ83.K4.752.872", "1S", "an overcall"),
        ("2NT pass", "K83.AJ2.KQ52.J87", "6NT", "a small slam"),
    ] {
        let report = analyse(&at("bridge", &holding(hand, auction)), "best:nodes=1");
        assert!(
            report.best() == call && report.reasons[0].contains(why),
            "{hand} after `{auction}`: {:?}",
            report.reasons
        );
    }
}

#[test]
fn every_auction_ends_even_with_a_wild_partner() {
    for seed in 0..300 {
        let agents = if seed % 2 == 0 {
            ["novice"; 4]
        } else {
            ["novice", "novice:blunder=0.3", "novice:blunder=0.3", "novice"]
        };
        let session =
            play_while(registry().open("bridge:dealer=any", seed).unwrap(), &agents, |it| {
                it.ply() < 5 || !text(it, None).ends_with("pass pass pass")
            });
        assert!(session.ply() < 40, "{}", text(&session, None));
    }
}

#[test]
#[ignore = "it solves sixty deals"]
fn most_games_are_reached_and_most_of_those_bid_make() {
    let session = registry().open("bridge", 0).unwrap();
    let tool = session.position().offer().tools.iter().find(|tool| tool.name == "bidding").unwrap();
    let counts = tool
        .run(
            session.position(),
            &["60".into(), "1".into()],
            &Budget { threads: 2, ..Budget::default() },
        )
        .unwrap();
    let count = |at: usize| counts[at].1.as_f64().unwrap();
    assert!(count(2) >= 0.55 * count(1) && count(4) >= 0.6 * count(3), "{counts:?}");
}
