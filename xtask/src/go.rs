//! Go against GNU Go and KataGo.

use std::path::Path;

use anyhow::{Context, Result};

use crate::peers;
use crate::product::{Product, fresh_folder, target_folder};
use crate::strength::{HEADING, report};

/// The network of six blocks that conda-forge's KataGo 1.16.4 has among its tests.
const SMALL_NETWORK: &str =
    "etc/conda/test-files/katago/0/cpp/tests/models/g170-b6c96-s175395328-d26788732.bin.gz";

/// The games are kept in the build folder, so that they can be looked at.
pub fn against_gnu_go(size: u32, games: u32) -> Result<()> {
    let (game, store) = (format!("go:size={size}"), target_folder().join(format!("go-{size}.db")));
    let _ = std::fs::remove_file(&store);
    // Told of a clock, GNU Go would lower its level.
    let peer = format!(
        "gtp:name=GNU Go,time=120s,cmd='{}' --mode gtp --level 10 --min-level 10 --chinese-rules",
        peers::program("gnugo", "gnugo")?.display()
    );
    let mut command = Product::build()?.command(&format!("match {game} --games {games}"));
    let result = crate::json(command.args(["best:time=1s", &peer, "--db"]).arg(store))?;
    println!("{HEADING}");
    let target = match size {
        9 => Some(0.75),
        13 => Some(0.5),
        _ => None,
    };
    report(&result, &game, target)
}

/// KataGo plays by its example settings, but on one thread, at so many `visits` a move, and with no time limit.
pub fn against_katago(prefix: &Path, visits: u32, games: u32) -> Result<()> {
    let prefix =
        prefix.canonicalize().with_context(|| format!("cannot open {}", prefix.display()))?;
    let peer = format!(
        "gtp:name=KataGo at {visits},time=120s,cmd='{0}/bin/katago' gtp -model '{0}/{SMALL_NETWORK}' \
         -config '{0}/var/katago/configs/gtp_example.cfg' \
         -override-config maxVisits={visits},numSearchThreads=1,numEigenThreadsPerModel=1,rules=chinese-ogs",
        prefix.display()
    );
    let mut command =
        Product::build()?.command(&format!("match go:size=9 --games {games} --db games.db"));
    command
        .args(["best:time=500ms", &peer])
        .current_dir(fresh_folder(&format!("katago-{visits}"))?);
    println!("{HEADING}");
    report(&crate::json(&mut command)?, "go:size=9", None)
}
