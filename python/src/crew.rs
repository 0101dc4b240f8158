//! Threads that keep to their own share of a list of jobs, so that each finds its data where it left it.

use std::sync::Mutex;

use kempelen::core::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

pub struct Crew {
    pool: ThreadPool,
    is_backward: bool,
}

impl Crew {
    /// With 0 `threads` it has one for each core.
    pub fn new(threads: usize) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|error| Error::failure(format!("cannot start threads: {error}")))?;
        Ok(Self { pool, is_backward: false })
    }

    /// Each thread will go through its share the other way, and so begin with what is still in its cache.
    pub fn turn_round(&mut self) {
        self.is_backward ^= true;
    }

    /// Does every job, and gives the fault of the first that has one. A thread that is done helps the others from their far ends.
    pub fn run<J: Send>(
        &self,
        jobs: impl Iterator<Item = J>,
        work: impl Fn(J) -> Result<()> + Sync,
    ) -> Result<()> {
        let jobs = Vec::from_iter(jobs.map(|job| Mutex::new(Some(job))));
        let faults = self.pool.broadcast(|thread| {
            let (own, threads, mut faults) = (thread.index(), thread.num_threads(), Vec::new());
            for owner in (own..threads).chain(0..own) {
                let [first, end] = [owner, owner + 1].map(|it| it * jobs.len() / threads);
                for index in first..end {
                    let is_backward = self.is_backward == (owner == own);
                    let index = if is_backward { first + end - 1 - index } else { index };
                    let job = jobs[index].lock().ok().and_then(|mut job| job.take());
                    faults.extend(job.and_then(|job| work(job).err()).map(|it| (index, it)));
                }
            }
            faults
        });
        faults.into_iter().flatten().min_by_key(|fault| fault.0).map_or(Ok(()), |it| Err(it.1))
    }
}
