use kempelen_core::Work;
use kempelen_core::scene::Ink;

use crate::{area, made_from, make, refuses, shapes, text_file};

/// A film of two seconds, at ten frames a second.
fn film(shape: &str) -> Box<dyn Work> {
    made_from("animation:file=f", format!("seconds = 2\nfps = 10\n[[shape]]\n{shape}"))
}

fn left(work: &dyn Work, frame: usize) -> f64 {
    shapes(work, frame)[0].0.iter().map(|it| it.0).fold(1e9, f64::min)
}

#[test]
fn each_easing_begins_and_ends_on_its_keys() {
    let halfway = [
        ("linear", 50.0),
        ("in", 25.0),
        ("out", 75.0),
        ("in-out", 50.0),
        ("back", 108.75),
        ("elastic", 108.84),
        ("bounce", 76.56),
        ("step", 0.0),
    ];
    for (easing, expected) in halfway {
        let work = film(&format!(
            "form = 'square'\nx = 50\nkeys = [{{ at = 1, x = 150, easing = '{easing}' }}]"
        ));
        let found = [0, 5, 10, 19].map(|frame| left(&*work, frame));
        assert!(
            found.iter().zip([0.0, expected, 100.0, 100.0]).all(|(a, b)| (a - b).abs() < 0.01),
            "{easing}: {found:?}"
        );
    }
}

#[test]
fn a_morph_keeps_the_corners_of_both_outlines() {
    // The triangle is written anticlockwise; it must not turn itself inside out on the way.
    let work = film(
        "form = 'Square'\ncolour = '#000'\n[[shape.keys]]\nat = 1\ncolor = '#c86400'\npoints = [[0, -0.5], [-0.5, 0.5], [0.5, 0.5]]",
    );
    let frames: Vec<_> = (0..=10).map(|frame| shapes(&*work, frame).remove(0)).collect();
    let areas: Vec<f64> = frames.iter().map(|it| area(&it.0).round()).collect();
    assert!(
        areas[0] == 10_000.0 && areas[10] == 5000.0 && areas.is_sorted_by(|a, b| a > b),
        "{areas:?}"
    );
    assert_eq!(frames[5].1, Ink([100, 50, 0]));
}

#[test]
fn a_delay_wraps_round_and_the_svg_jumps_there() {
    let work = film(
        "form = 'square'\nx = 50\ndelay = 0.5\neasing = 'linear'\nkeys = [{ at = 2, x = 250 }]",
    );
    assert_eq!([4, 5, 6].map(|frame| left(&*work, frame).round()), [190.0, 0.0, 10.0]);
    let svg = text_file(&*work, "svg");
    assert!(
        svg.contains(";0.2;0.25;0.25;0.3;") && svg.contains(";240 240;240 240;50 240;60 240;"),
        "{svg}"
    );
    assert_eq!(svg.matches("<animate").count(), 1);
}

#[test]
fn the_svg_keeps_text_as_text_and_has_a_value_for_each_time() {
    assert!(text_file(&*film("text = '<b>&'"), "svg").contains(">&lt;b&gt;&amp;</text>"));
    let svg = text_file(&*make("animation", 0), "svg");
    assert!(svg.contains("attributeName=\"points\""));
    for line in svg.lines().filter(|it| it.starts_with("<animate")) {
        let list =
            |name: &str| line.split(name).nth(1).unwrap().split('"').nth(1).unwrap().split(';');
        let times: Vec<f64> = list("keyTimes").map(|it| it.parse().unwrap()).collect();
        assert!(
            times.is_sorted()
                && times[0] == 0.0
                && times[times.len() - 1] == 1.0
                && times.len() == list("values").count()
        );
    }
}

#[test]
fn a_faulty_script_is_refused_at_its_line() {
    let faults = [
        ("colour = 'rde'", "line 2: unknown colour `rde`"),
        ("form = 'blob'", "line 2: unknown variant `blob`"),
        ("x = 'left'", "line 2: expected a number"),
        ("sise = 3", "line 2: unknown field `sise`"),
        ("keys = [\n{ at = 2 },\n{ at = 1 }]", "line 4: this key needs an `at` from 2 to 4"),
        ("keys = [{ at = 5 }]", "within the film's seconds"),
        ("x = nan", "numbers must lie within"),
        ("points = [[0, 0]]", "3 to 500 pairs"),
        ("text = 'a'\nkeys = [{ at = 1, angle = 9 }]", "line 3: a text has a size"),
        ("copies = 1000000000", "2000 shapes"),
    ];
    faults.iter().for_each(|(shape, reason)| {
        refuses("animation:file=f", format!("[[shape]]\n{shape}"), reason)
    });
    refuses("animation:file=f", "fps = 0", "`fps` must be from 1 to 50");
    refuses("animation:file=f", "", "needs a [[shape]]");
}
