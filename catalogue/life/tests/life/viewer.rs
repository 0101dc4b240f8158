//! Watching and drawing, through the orders that both front ends give.

use kempelen_core::Shade;
use kempelen_session::Viewer;
use serde_json::{Value, json};

use crate::{open, population, shape};

fn viewer(spec: &str) -> Viewer {
    let mut viewer = Viewer::new(&open(spec), 1).unwrap();
    obey(&mut viewer, json!([{"order": "resize", "width": 300, "height": 200}]));
    viewer
}

/// Gives each order, and waits for its work.
fn obey(viewer: &mut Viewer, orders: Value) {
    for order in orders.as_array().unwrap() {
        viewer.obey(serde_json::from_value(order.clone()).unwrap()).unwrap();
        while viewer.status().working {
            std::thread::yield_now();
            viewer.tick().unwrap();
        }
    }
}

#[test]
fn a_stroke_draws_a_line_and_one_that_begins_on_life_rubs_out() {
    let mut viewer = viewer("life:pattern=empty");
    let dot = viewer.frame().dot;
    let stroke = |cells: u32| {
        json!([
            {"order": "press", "at": [10, 10]},
            {"order": "point", "at": [10 + (cells - 1) * dot, 10]},
            {"order": "release"},
        ])
    };
    for (orders, wanted) in [
        (stroke(10), "10"),
        (stroke(7), "3"),
        (json!([{"order": "jump", "power": 20}]), "3"),
        (json!([{"order": "undo"}, {"order": "undo"}]), "10"),
        (json!([{"order": "clear"}]), "0"),
    ] {
        obey(&mut viewer, orders);
        assert_eq!(population(viewer.position()), wanted);
    }
}

#[test]
fn a_pasted_pattern_is_carried_and_turned_but_on_an_empty_plane_opened() {
    let mut viewer = viewer("life:pattern=empty");
    let put = json!([{"order": "stamp", "name": "blinker"}, {"order": "turn"}, {"order": "press", "at": [5, 5]}]);
    obey(&mut viewer, put);
    assert_eq!(shape(viewer.position()), [(0, 0), (0, 1), (0, 2)].into());
    let paste = json!({"order": "paste", "text": "x = 2, y = 1, rule = B2/S\n2o!"});
    obey(&mut viewer, json!([paste]));
    assert_eq!(viewer.frame().raster.dots.iter().filter(|&&it| it == Shade::HELD.0).count(), 2);
    obey(&mut viewer, json!([{"order": "drop"}, {"order": "clear"}, paste]));
    assert!(viewer.status().caption.starts_with("B2/S ") && !viewer.status().holding);
}

#[test]
fn a_billion_cells_make_a_frame_no_larger_than_the_window() {
    let mut viewer = viewer("life:pattern=gosper-gun");
    obey(&mut viewer, json!([{"order": "jump", "power": 40}, {"order": "fit"}]));
    let (status, dots) = (viewer.status(), viewer.frame().raster.dots);
    assert!(status.figures[1].1.len() == 12 && status.shrink == 31, "{status:?}");
    let lit = dots.iter().filter(|&&dot| Shade(dot).is_alive()).count();
    assert!(dots.len() == 300 * 200 && (128..400).contains(&lit), "a diagonal, and not {lit} dots");
    let refused =
        viewer.obey(serde_json::from_value(json!({"order": "press", "at": [1, 1]})).unwrap());
    assert!(refused.unwrap_err().to_string().contains("zoom in"));
    assert_eq!(viewer.plots()[0].curves[0].points.len(), 2);
}
