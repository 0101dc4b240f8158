//! Games in which both choose at once.

use kempelen_core::Rng;
use kempelen_search::matrix::{solve, solve_lazily};

#[test]
fn neither_side_gains_by_leaving_the_equilibrium() {
    let mut rng = Rng::new(1);
    for round in 0..400 {
        // Few distinct payoffs make many ties, which is where the simplex method can go round in circles.
        let (rows, columns, kinds) =
            (1 + rng.below(14), 1 + rng.below(14), [1, 2, 3, 999][round % 4]);
        let mut row = || (0..columns).map(|_| rng.below(kinds) as f64 - 1.0).collect();
        let table: Vec<Vec<f64>> = (0..rows).map(|_| row()).collect();
        let lazy = solve_lazily((rows, columns), |row, column| Ok::<_, ()>(table[row][column]));
        for found in [solve(&table), lazy.unwrap()] {
            let mean = |mix: &[(usize, f64)], payoff: &dyn Fn(usize) -> f64| -> f64 {
                assert!((mix.iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-9);
                mix.iter().map(|&(choice, share)| share * payoff(choice)).sum()
            };
            let holds = |column| mean(&found.rows, &|row| table[row][column]) > found.value - 1e-6;
            let is_held = |row: &Vec<f64>| mean(&found.columns, &|it| row[it]) < found.value + 1e-6;
            assert!((0..columns).all(holds) && table.iter().all(is_held), "{table:?}");
        }
    }
}

#[test]
fn a_saddle_point_is_found_without_most_of_the_table() {
    let mut asked = 0;
    let found = solve_lazily((100, 100), |row, column| {
        asked += 1;
        Ok::<_, ()>(column.abs_diff(70) as f64 - row.abs_diff(30) as f64)
    });
    assert_eq!(found.map(|it| (it.rows, it.columns)), Ok((vec![(30, 1.0)], vec![(70, 1.0)])));
    assert!(asked < 500, "{asked}");
}
