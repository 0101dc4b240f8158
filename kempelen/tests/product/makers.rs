use crate::Desk;

const GRAMMAR: &str = include_str!("../fixtures/grammar-v1.toml");
const SCRIPT: &str = include_str!("../fixtures/animation-v1.toml");

#[test]
fn a_grammar_and_a_script_of_version_1_are_read() {
    let desk = Desk::with(&[("mine.toml", GRAMMAR), ("film.toml", SCRIPT)]);
    let (status, text, _) = desk.run("make report --file mine.toml");
    assert!(
        status == 0
            && text.contains("I was at home.")
            && text.ends_with("Inspector, that this settles the matter.\n")
    );
    assert_eq!(
        desk.ask("make animation --file film.toml --out film.svg")[0]["values"]["frames"],
        75
    );
    assert!(
        desk.read("film.svg").contains("dur=\"3s\"") && desk.read("film.svg").contains(";#ffcc00;")
    );
    desk.refuses("make report --file film.toml", "film.toml: line 2: unknown field `seconds`");
    desk.refuses("make report --file gone.toml", "cannot read gone.toml");
}

#[test]
fn a_film_keeps_its_own_time_as_a_gif() {
    let script = "seconds = 0.2\nfps = 30\nheight = 40\n[[shape]]\nkeys = [{ at = 0.2, x = 0 }]";
    let desk = Desk::with(&[("film.toml", script)]);
    desk.ask("make animation --file film.toml --out film.gif");
    let file = std::fs::read(desk.path("film.gif")).unwrap();
    let controls = file.windows(8).filter(|it| it.starts_with(&[0x21, 0xf9, 4]) && it[7] == 0);
    let delays: Vec<u8> = controls.map(|it| it[4]).collect();
    assert_eq!((&file[6..10], &delays[..]), (&[128, 2, 40, 0][..], &[3, 4, 3, 3, 4, 4][..]));
}

#[test]
fn pages_are_printed_with_the_users_words_as_text() {
    let desk = Desk::with(&[]);
    for format in ["html", "svg"] {
        desk.ask(&format!("make report:pages=3,to=<script>&\" --out report.{format}"));
        let file = desk.read(&format!("report.{format}"));
        assert!(
            file.contains("Dear &lt;script&gt;&amp;&quot;,")
                && !file.contains("<script")
                && file.contains("– 3 –")
        );
        assert_eq!(file.matches("<svg").count(), if format == "html" { 3 } else { 1 });
    }
    desk.refuses("make diagonal --out sheet.html", "unknown format `html`");
}

#[test]
fn a_tune_lasts_as_long_as_it_says() {
    let desk = Desk::with(&[]);
    assert_eq!(desk.ask("make music:length=10s --out tune.wav")[0]["values"]["duration"], 10.0);
    let file = std::fs::read(desk.path("tune.wav")).unwrap();
    let samples: Vec<i16> =
        file[44..].chunks(2).map(|it| i16::from_le_bytes([it[0], it[1]])).collect();
    assert!((9.8..10.0).contains(&(samples.len() as f64 / 22_050.0)));
    // It never falls silent for long, and has no click where one block of samples meets the next.
    assert!(samples.chunks(4410).all(|part| part.iter().any(|it| it.abs() > 1000)));
    assert!(samples.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 6000));
}
