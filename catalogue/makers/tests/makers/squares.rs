use std::collections::BTreeSet;

use kempelen_core::Value;
use num_bigint::BigInt;

use crate::{made_from, make, number, refuses, value};

fn read(text: &str) -> Vec<Vec<BigInt>> {
    text.lines().map(|row| row.split_whitespace().map(|it| it.parse().unwrap()).collect()).collect()
}

/// The one total of its rows, columns and diagonals. Its numbers must differ.
#[track_caller]
fn total(square: &[Vec<BigInt>], of: fn(Vec<&BigInt>) -> BigInt) -> BigInt {
    let n = square.len();
    assert!(square.iter().all(|row| row.len() == n));
    assert_eq!(square.iter().flatten().collect::<BTreeSet<_>>().len(), n * n);
    let line = |cell: &dyn Fn(usize) -> (usize, usize)| {
        of((0..n).map(cell).map(|(r, c)| &square[r][c]).collect())
    };
    let straight = (0..n).flat_map(|i| [line(&|j| (i, j)), line(&|j| (j, i))]);
    let mut totals: BTreeSet<_> =
        straight.chain([line(&|j| (j, j)), line(&|j| (j, n - 1 - j))]).collect();
    assert_eq!(totals.len(), 1, "order {n}");
    totals.pop_first().unwrap()
}

fn sum(numbers: Vec<&BigInt>) -> BigInt {
    numbers.into_iter().sum()
}

#[test]
fn every_order_is_magic_by_every_method_from_any_start() {
    for order in (3..=35i64).chain([201, 202, 204]) {
        let methods =
            if order % 2 == 1 { &[",method=agrippa", ",method=loubere"][..] } else { &[""] };
        for (method, shuffle) in methods.iter().flat_map(|it| [(it, false), (it, true)]) {
            let start = 1770 - 97 * order;
            let work = make(
                &format!("magic-square:order={order},start={start},shuffle={shuffle}{method}"),
                order as u64,
            );
            let (square, expected) =
                (read(&work.text()), order * (order * order + 2 * start - 1) / 2);
            assert_eq!(total(&square, sum), expected.into());
            assert_eq!(square.iter().flatten().min(), Some(&start.into()));
            assert_eq!(value(&*work, "sum"), Value::Integer(expected));
        }
    }
}

#[test]
fn the_odd_methods_give_their_famous_squares() {
    let [agrippa, loubere] =
        ["agrippa", "loubere"].map(|it| make(&format!("magic-square:method={it}"), 0));
    assert!(agrippa.text().starts_with("11 24  7 20  3\n 4 12 25  8 16\n"));
    assert!(loubere.text().starts_with("17 24  1  8 15\n23  5  7 14 16\n"));
    let caption = |stage| format!("{:?}", loubere.scene(stage));
    assert!(caption(1).contains("middle of the top row") && caption(6).contains("taken: one down"));
    assert!(caption(6).contains("text: \"6\"") && !caption(6).contains("text: \"7\""));
}

#[test]
fn products_are_exact() {
    assert_eq!(number(&*make("magic-square:kind=product", 0), "product"), 60_466_176.0);
    for settings in (3..=16)
        .map(|it| format!("{it}"))
        .chain(["9,method=agrippa,bases=10+7,start=-3,shuffle=true".into()])
    {
        let work = make(&format!("magic-square:kind=product,order={settings}"), 5);
        let product = total(&read(&work.text()), |it| it.into_iter().product());
        assert_eq!(value(&*work, "product").to_string(), product.to_string());
        let checked = made_from("magic-square:file=f", work.text());
        assert_eq!(
            (value(&*checked, "magic"), value(&*checked, "product")),
            (Value::Flag(true), value(&*work, "product"))
        );
    }
    refuses("magic-square:kind=product,bases=2+4", "", "no common factor");
}

#[test]
fn there_is_one_of_order_3_and_880_of_order_4() {
    assert_eq!(make("magic-square:order=3,all=true", 0).text(), "2 7 6\n9 5 1\n4 3 8\n");
    let work = make("magic-square:order=4,all=true", 0);
    let squares: BTreeSet<_> = work.text().split("\n\n").map(String::from).collect();
    assert_eq!((number(&*work, "count"), squares.len()), (880.0, 880));
    assert!(squares.iter().all(|it| total(&read(it), sum) == 34.into()));
    // Dudeney counted 48 of each of these kinds.
    for kind in ["pandiagonal", "associative"] {
        let is_of_kind =
            |it: &&String| value(&*made_from("magic-square:file=f", it), kind) == Value::Flag(true);
        assert_eq!(squares.iter().filter(is_of_kind).count(), 48);
    }
    refuses("magic-square:order=5,all=true", "", "order=4");
}

#[test]
fn the_checker_names_the_lines_that_fail() {
    let work = make("magic-square:square=8 1 6/3 5 7/4 2 9", 0);
    assert!(work.text().contains(
        "Column 2 has the sum 8.\nColumn 3 has the sum 22.\nThe falling diagonal has the sum 22."
    ));
    assert_eq!((value(&*work, "magic"), number(&*work, "wrong_lines")), (Value::Flag(false), 3.0));
    assert!(make("magic-square:square=5 5/5 5", 0).text().contains("a number is repeated"));
    let saved = made_from(
        "magic-square:file=f",
        "\u{feff}Lo Shu;;\r\n\r\n4;9;2,0;\r\n3;5.0E+00;7\r\n\"8\";1;6\r\n",
    );
    assert_eq!((value(&*saved, "magic"), number(&*saved, "sum")), (Value::Flag(true), 15.0));
    refuses("magic-square:file=f", "4 9 2\n3 5\n8 1 6", "f: line 2: it has 2 numbers");
    refuses("magic-square:file=f", "4 9 2\n3 x 7\n8 1 6", "line 2: `x` is not a whole number");
    refuses("magic-square:file=f", "1.23E+09 2\n3 4", "not a whole number");
    refuses("magic-square:file=f", "4 9 2\n3 5 7", "2 rows of 3");
    refuses("magic-square:order=4,method=agrippa", "", "odd orders");
}
