//! Life beside Golly's `bgolly`, as whole processes: time, memory and populations.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::peers::{self, timed};
use crate::product::{Product, target_folder};
use crate::ratios::{Ratio, Unit, in_turn};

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
    let (mut command, steps) =
        (Command::new(peers::program("bgolly", "golly")?), steps.to_string());
    command.args(["-a", algorithm, "-M", "2000", "-m", &steps, "-i", &steps]).arg(file);
    trial(&command, |out| Some(out.lines().last()?.split_once(": ")?.1))
}

/// Runs the two in turn, and gives the ratios of their times and of their memory.
fn race(
    (work, peer): (&str, &str),
    first: impl Fn() -> Result<Trial>,
    second: impl Fn() -> Result<Trial>,
) -> Result<[Ratio; 2]> {
    let pairs = in_turn(|| Ok([first()?, second()?]))?;
    ensure!(pairs.iter().all(|[a, b]| a.population == b.population), "the populations differ");
    let both =
        |of: fn(&Trial) -> f64| Vec::from_iter(pairs.iter().map(|pair| pair.each_ref().map(of)));
    Ok([
        Ratio::of(work, peer, Unit::Seconds, &both(|it| it.seconds)),
        Ratio::of(format!("{work}: memory"), peer, Unit::Megabytes, &both(|it| it.megabytes)),
    ])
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
    eprintln!("The populations of all {matched} files match at generation {CHECKED_AT}.");
    Ok(())
}

pub fn ratios(product: &Product, folder: &Path) -> Result<Vec<Ratio>> {
    let (folder, soup) = (folder.join("life"), target_folder().join("soup.rle"));
    populations(product, &folder)?;
    crate::json(
        product
            .command("run life:pattern=soup,size=2048 --steps 0 --seed 1")
            .arg("--out")
            .arg(&soup),
    )?;
    let (work, alone) =
        ("Life, a 2048² soup for 1,000 generations", || ours(product, &soup, 1000, 1));
    let [time, memory] =
        race((work, "Golly's QuickLife"), alone, || golly("QuickLife", &soup, 1000))?;
    let [threaded, _] =
        race(("The soup on two threads", "one thread"), || ours(product, &soup, 1000, 2), alone)?;
    let mut rows = vec![time.target(4.0), memory, threaded];
    for (name, file) in HASHED.map(|name| (name, folder.join(name))) {
        let sides = (&*format!("`{name}` to 2^30"), "Golly's HashLife");
        let found =
            race(sides, || ours(product, &file, 1 << 30, 1), || golly("HashLife", &file, 1 << 30))?;
        rows.extend(found.map(|ratio| ratio.target(1.0)));
    }
    Ok(rows)
}
