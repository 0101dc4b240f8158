//! Life beside Golly's `bgolly`, as whole processes: time, memory and populations.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::peers::{median, timed};
use crate::product::{Product, target_folder};
use crate::verdict;

const RUNS: usize = 5;
const HASHED: [&str; 4] = ["metacatacryst.mc", "gotts-dots.mc", "wedge-grow.mc", "breeder.lif"];
/// It is prime, so that no period hides a difference.
const CHECKED_AT: u64 = 1009;

struct Trial {
    seconds: f64,
    megabytes: f64,
    population: String,
}

fn trial(command: &Command, population: fn(&str) -> Option<&str>) -> Result<Trial> {
    let (seconds, megabytes, out) = timed(command)?;
    let population = population(&out).with_context(|| format!("no population in {out}"))?;
    Ok(Trial { seconds, megabytes, population: population.replace(',', "") })
}

fn ours(product: &Product, file: &Path, steps: u64, threads: u32) -> Result<Trial> {
    let mut command = product.command(&format!("run life --steps {steps} --threads {threads}"));
    trial(command.arg("--file").arg(file), |out| {
        out.split("\"population\":").nth(1)?.split('}').next()
    })
}

fn golly(algorithm: &str, file: &Path, steps: u64) -> Result<Trial> {
    let (mut command, steps) = (Command::new("bgolly"), steps.to_string());
    command.args(["-a", algorithm, "-M", "2000", "-m", &steps, "-i", &steps]).arg(file);
    trial(&command, |out| Some(out.lines().last()?.split_once(": ")?.1))
}

/// Runs the two in turn. Returns their median seconds and megabytes, and the median ratio of their speeds.
fn race(
    first: impl Fn() -> Result<Trial>,
    second: impl Fn() -> Result<Trial>,
) -> Result<([f64; 2], [f64; 2], f64)> {
    let pairs = (0..RUNS).map(|_| Ok([first()?, second()?])).collect::<Result<Vec<_>>>()?;
    ensure!(pairs.iter().all(|[a, b]| a.population == b.population), "the populations differ");
    let both = |of: fn(&Trial) -> f64| {
        [0, 1].map(|side| median(pairs.iter().map(|pair| of(&pair[side])).collect()))
    };
    let ratio = median(pairs.iter().map(|[a, b]| b.seconds / a.seconds).collect());
    Ok((both(|it| it.seconds), both(|it| it.megabytes), ratio))
}

fn row(
    work: &str,
    (seconds, memory, ratio): ([f64; 2], [f64; 2], f64),
    target: f64,
    is_lean: bool,
) {
    let lean =
        if is_lean { format!(", {}", verdict(memory[0] <= memory[1])) } else { String::new() };
    println!(
        "| {work} | {:.3} s | {:.3} s | {ratio:.2}× | {target}× {} | {:.1} and {:.1} MB{lean} |",
        seconds[0],
        seconds[1],
        verdict(ratio >= target),
        memory[0],
        memory[1]
    );
}

fn populations(product: &Product, folder: &Path) -> Result<()> {
    let (mut matched, plain) = (0, target_folder().join("plain.rle"));
    for file in folder.read_dir()? {
        let file = file?.path();
        let own = ours(product, &file, CHECKED_AT, 1)?.population;
        // Golly's engines for two states do not read LifeHistory, so they get the cells as we read them.
        let is_history = String::from_utf8_lossy(&std::fs::read(&file)?).contains("LifeHistory");
        if is_history {
            let mut command = product.command("run life --steps 0");
            crate::json(command.arg("--file").arg(&file).arg("--out").arg(&plain))?;
        }
        let theirs = golly("HashLife", if is_history { &plain } else { &file }, CHECKED_AT)?;
        ensure!(own == theirs.population, "{}: {own}, not {}", file.display(), theirs.population);
        matched += 1;
    }
    println!("The populations of all {matched} files match at generation {CHECKED_AT}.\n");
    Ok(())
}

pub fn bench(folder: &Path) -> Result<()> {
    let (product, folder) = (Product::build()?, folder.join("life"));
    populations(&product, &folder)?;
    let soup = |size: u32| {
        let path = target_folder().join(format!("soup-{size}.rle"));
        let make = format!("run life:pattern=soup,size={size} --steps 0 --seed 1");
        crate::json(product.command(&make).arg("--out").arg(&path)).map(|_| path)
    };
    println!("| Work | Kempelen | bgolly | Ratio | Target | Memory |\n{}|", "| --- ".repeat(6));
    let usual = soup(2048)?;
    let found = race(|| ours(&product, &usual, 1000, 1), || golly("QuickLife", &usual, 1000))?;
    row("A 2048² soup for 1,000 generations, beside QuickLife", found, 4.0, false);
    for (name, file) in HASHED.map(|name| (name, folder.join(name))) {
        let found =
            race(|| ours(&product, &file, 1 << 30, 1), || golly("HashLife", &file, 1 << 30))?;
        row(&format!("`{name}` to 2^30, beside HashLife"), found, 1.0, true);
    }
    let tiny = folder.join("diehard.rle");
    let (_, [own, theirs], _) =
        race(|| ours(&product, &tiny, 1, 1), || golly("HashLife", &tiny, 1))?;
    println!("\nFor one step of seven cells they take {own:.1} and {theirs:.1} MB.\n");
    println!("| Soup | Two threads | One | Ratio | Two processes |\n{}|", "| --- ".repeat(5));
    for size in [2048, 8192] {
        let file = soup(size)?;
        let alone = || ours(&product, &file, 1000, 1);
        let ([two, one], _, ratio) = race(|| ours(&product, &file, 1000, 2), alone)?;
        // Two runs that share nothing show what the machine's second core is worth.
        let together = || {
            let (first, second) = std::thread::scope(|scope| {
                let other = scope.spawn(alone);
                (alone(), other.join().expect("a trial does not panic"))
            });
            let (first, second) = (first?, second?);
            Ok(Trial { seconds: first.seconds.max(second.seconds) / 2.0, ..first })
        };
        let (.., ceiling) = race(together, alone)?;
        println!("| {size}² | {two:.3} s | {one:.3} s | {ratio:.2}× | {ceiling:.2}× |");
    }
    Ok(())
}
