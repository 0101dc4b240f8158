//! Labyrinths, read back from the files that they make.

use std::collections::{HashMap, VecDeque};

use kempelen_core::{Error, Value, Work};

use crate::registry;

const METHODS: [&str; 4] = ["hunt-and-kill", "backtracking", "wilson", "kruskal"];

fn make(settings: &str, seed: u64) -> Box<dyn Work> {
    registry().make(&format!("labyrinth:{settings}"), seed, &|_| Ok(())).unwrap()
}

#[test]
fn it_conforms() {
    for spec in
        ["labyrinth", "labyrinth:width=1,height=1", "labyrinth:width=300,height=200,solution=true"]
    {
        kempelen_testkit::conform(&registry(), spec, 2, 1);
    }
}

#[test]
fn every_method_makes_a_spanning_tree_with_two_doors() {
    let sizes = [(1, 1), (1, 7), (9, 1), (2, 2), (23, 17)];
    for (method, (width, height)) in METHODS.into_iter().flat_map(|m| sizes.map(|size| (m, size))) {
        let settings =
            format!("width={width},height={height},method={method},solution=true,style=blocks");
        let work = make(&settings, 3);
        let map = String::from_utf8(work.file("map").unwrap()).unwrap();
        let (heading, squares) = map.split_once("map\n").unwrap();
        let (columns, rows) = (2 * width + 1, 2 * height + 1);
        assert_eq!(heading, format!("type octile\nheight {rows}\nwidth {columns}\n"));

        // The line ends act as a wall between the rows.
        let (squares, line) = (squares.as_bytes(), columns + 1);
        let open: Vec<usize> = (0..squares.len()).filter(|&at| squares[at] == b'.').collect();
        let mut distances = HashMap::from([(open[0], 1)]);
        let mut queue = VecDeque::from([open[0]]);
        while let Some(at) = queue.pop_front() {
            for next in [at + 1, at - 1, at + line, at.wrapping_sub(line)] {
                if squares.get(next) == Some(&b'.') && !distances.contains_key(&next) {
                    distances.insert(next, distances[&at] + 1);
                    queue.push_back(next);
                }
            }
        }
        let cells = width * height;
        assert_eq!((open.len(), distances.len()), (2 * cells + 1, 2 * cells + 1), "{settings}");
        let exit = open[open.len() - 1];
        assert_eq!((open[0] / line, exit / line), (0, rows - 1), "{settings}");
        assert_eq!(work.text().matches(['*', 'S', 'C']).count(), distances[&exit], "{settings}");
        let way = ("solution_cells".to_owned(), Value::Integer(distances[&exit] as i64 / 2));
        assert!(work.values().contains(&way), "{settings}");
    }
}

#[test]
fn wilson_makes_the_fifteen_mazes_of_two_by_three_equally_often() {
    let mut counts = HashMap::new();
    for seed in 0..3000 {
        let text = make("width=3,height=2,method=wilson,style=blocks", seed).text();
        *counts.entry(text[8..32].to_owned()).or_insert(0.0) += 1.0;
    }
    let chi_squared: f64 = counts.values().map(|count: &f64| (count - 200.0).powi(2) / 200.0).sum();
    assert!(counts.len() == 15 && chi_squared < 36.1, "{counts:?}");
}

#[test]
fn walls_meet_in_the_right_characters() {
    let shaft = |style| make(&format!("width=1,height=2,style={style}"), 0).text();
    assert_eq!(shaft("lines"), "╷   ╷\n│   │\n│   │\n│   │\n╵   ╵\n");
    assert_eq!(shaft("ascii"), "+   +\n|   |\n+   +\n|   |\n+   +\n");
}

#[test]
fn a_large_one_can_be_stopped() {
    for method in METHODS {
        let spec = format!("labyrinth:width=512,height=512,method={method}");
        let stopped = registry().make(&spec, 0, &|_| Err(Error::failure("stop")));
        assert_eq!(stopped.err(), Some(Error::failure("labyrinth: stop")));
    }
}
