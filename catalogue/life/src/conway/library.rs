//! The patterns that are built in.

/// Each name, with its cells in RLE.
pub const PATTERNS: [(&str, &str); 21] = [
    ("block", "2o$2o!"),
    ("tub", "bo$obo$bo!"),
    ("pond", "b2o$o2bo$o2bo$b2o!"),
    ("snake", "2obo$ob2o!"),
    ("beehive", "b2o$o2bo$b2o!"),
    ("boat", "2o$obo$bo!"),
    ("loaf", "b2o$o2bo$bobo$2bo!"),
    ("blinker", "3o!"),
    ("toad", "b3o$3o!"),
    ("beacon", "2o$2o$2b2o$2b2o!"),
    ("clock", "2bo$obo$bobo$bo!"),
    (
        "pulsar",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    ("pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!"),
    ("pentadecathlon-eating", "bo$2bo$3o10$20bo4bo$18b2ob4ob2o$20bo4bo!"),
    ("glider", "bo$2bo$3o!"),
    ("lightweight-spaceship", "o2bo$4bo$o3bo$b4o!"),
    ("r-pentomino", "b2o$2o$bo!"),
    ("acorn", "bo$3bo$2o2b3o!"),
    ("diehard", "6bo$2o$bo3b3o!"),
    (
        "gosper-gun",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
    ("switch-engine", "6bo$4bob2o$4bobo$4bo$2bo$obo!"),
];

/// What `pattern=` takes.
pub const NAMES: [&str; PATTERNS.len() + 2] = {
    let (mut names, mut index) = (["soup"; _], 0);
    while index < PATTERNS.len() {
        names[index] = PATTERNS[index].0;
        index += 1;
    }
    names[index + 1] = "empty";
    names
};
