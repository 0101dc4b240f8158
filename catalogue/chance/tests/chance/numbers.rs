use kempelen_core::{Rng, Work};

use crate::{make, value};

const TESTS: [&str; 6] = ["frequency", "pairs", "triples", "runs", "slopes", "twelve"];

fn p(work: &dyn Work, test: &str) -> f64 {
    value(work, &format!("{test}_p"))
}

fn of_file(bytes: impl AsRef<[u8]>, settings: &str) -> kempelen_core::Result<Box<dyn Work>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("numbers.csv");
    std::fs::write(&path, bytes).unwrap();
    make(&format!("dice-test:{settings}file={}", path.display()), 0)
}

#[test]
fn randu_is_caught_in_three_dimensions_and_not_before() {
    let work = make("dice-test:generator=randu", 1).unwrap();
    assert!(
        p(&*work, "frequency") > 0.001
            && p(&*work, "pairs") > 0.001
            && p(&*work, "triples") < 1e-12
    );
    assert_eq!(value::<String>(&*work, "planes"), "9x − 6y + z");
    let same = make("dice-test:a=65539,m=2147483648", 1).unwrap();
    assert_eq!(same.values(), work.values());
    for sound in ["ours", "minstd"] {
        let work = make(&format!("dice-test:generator={sound}"), 1).unwrap();
        assert!(
            value::<u32>(&*work, "failures") == 0 && !work.text().contains("planes"),
            "{sound}"
        );
    }
}

#[test]
fn the_p_values_of_our_generator_are_uniform() {
    let works: Vec<_> = (0..150).map(|seed| make("dice-test:count=6000", seed).unwrap()).collect();
    for test in TESTS {
        let mut values: Vec<_> = works.iter().map(|work| p(&**work, test)).collect();
        values.sort_by(f64::total_cmp);
        // Kolmogorov's distance passes 0.18 once in 10,000 times.
        let distance = (0..)
            .zip(values)
            .map(|(rank, p)| (p - f64::from(rank) / 150.0).abs())
            .fold(0.0, f64::max);
        assert!(distance < 0.18, "{test}: {distance}");
    }
}

#[test]
fn each_test_catches_its_own_fault() {
    let mut rng = Rng::new(5);
    let mut numbers = |next: &dyn Fn(f64, f64) -> f64| {
        let all = (0..40_000).scan(0.5, |last, _| {
            *last = next(*last, rng.unit());
            Some(format!("{last}\n"))
        });
        of_file(all.collect::<String>(), "").unwrap()
    };
    assert!(p(&*numbers(&|_, luck| luck.powf(1.1)), "frequency") < 1e-6);
    let sticky = numbers(&|last, luck| (last + 0.7 * (luck - 0.5)).rem_euclid(1.0));
    assert!(p(&*sticky, "frequency") > 1e-4);
    assert!(
        ["pairs", "runs", "slopes", "twelve"].iter().all(|test| p(&*sticky, test) < 1e-4),
        "{}",
        sticky.text()
    );
    assert!(make("dice-test:a=21,c=1,m=1000", 0).unwrap().text().contains("TOO EVEN"));
}

#[test]
fn twelve_uniforms_are_not_quite_normal() {
    let work = make("dice-test:count=12000000", 0).unwrap();
    assert!(p(&*work, "twelve") > 0.001 && p(&*work, "twelve_normal") < 1e-12);
    // Beyond ±5 lie 2/12! of the sums, and beyond ±3 a normal variable has 0.27%.
    assert!(work.text().contains("4.1754e-9") && work.text().contains("0.0026998"));
}

#[test]
fn a_die_gets_the_textbooks_p_value() {
    // Counts of 5, 8, 9, 8, 10 and 20 make χ² 13.4 with five degrees of freedom.
    let throws: String = (1..)
        .zip([5, 8, 9, 8, 10, 20])
        .map(|(face, count)| format!("{face},").repeat(count))
        .collect();
    let work = of_file(&throws, "").unwrap();
    assert!((value::<f64>(&*work, "frequency_statistic") - 13.4).abs() < 1e-9);
    assert!((p(&*work, "frequency") - 0.019_905).abs() < 1e-6);
    assert!(work.text().contains("needs finer numbers"));
    assert!(p(&*of_file(&throws, "sides=8,").unwrap(), "frequency") < 1e-4);
}

#[test]
fn numbers_are_read_as_people_save_them() {
    let mut rng = Rng::new(3);
    let numbers: Vec<_> = (0..30_000).map(|_| format!("{:.2}", rng.unit())).collect();
    let plain = of_file(numbers.join(" "), "").unwrap();
    assert_eq!(value::<u32>(&*plain, "failures"), 0, "{}", plain.text());
    let commas = numbers.join("\r\n").replace('.', ",");
    for file in
        [format!("\u{feff}value\r\n{}\r\n\r\n", numbers.join("\r\n")), numbers.join(","), commas]
    {
        assert_eq!(of_file(file, "").unwrap().values(), plain.values());
    }
    for (file, fault) in [
        ("0.5\n0.2 x\n", "line 2: `x` is not a number"),
        ("0.5\n1.5\n", "line 2: 1.5 is not from 0 to 1"),
        ("0.5\nnan\n", "`nan` is not a number"),
        ("\n", "at least two"),
        ("3 3 3", "every number is 3"),
    ] {
        assert!(of_file(file, "").err().unwrap().to_string().contains(fault), "{file}");
    }
    assert!(make("dice-test:a=5", 0).err().unwrap().to_string().contains("both a and m"));
}
