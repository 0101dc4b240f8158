//! Tables that are kept on disk between runs. One that is missing, damaged or of another kind is built again.

use std::path::PathBuf;

use kempelen_learn::Label;

/// A table's place in the folder `KEMPELEN_CACHE`, or else in the user's cache.
#[derive(Clone, Copy, Debug)]
pub struct Cached<'a> {
    /// The file's name.
    pub name: &'a str,
    /// What it holds, with a number that changes whenever the table's meaning does.
    pub kind: &'a str,
}

impl Cached<'_> {
    /// The folder, if there is one.
    pub fn folder() -> Option<PathBuf> {
        let usual = || Some(directories::BaseDirs::new()?.cache_dir().join("kempelen"));
        let chosen = std::env::var_os("KEMPELEN_CACHE").filter(|folder| !folder.is_empty());
        chosen.map(PathBuf::from).or_else(usual)
    }

    fn label(&self) -> Label<'_> {
        Label { kind: self.kind, game: self.name }
    }

    /// The table, if it is there and whole.
    pub fn load(&self) -> Option<Vec<u8>> {
        let mut bytes = std::fs::read(Self::folder()?.join(self.name)).ok()?;
        let table = self.label().unpack(&bytes).ok()?;
        let (start, length) = (table.as_ptr().addr() - bytes.as_ptr().addr(), table.len());
        bytes.truncate(start + length);
        bytes.drain(..start);
        Some(bytes)
    }

    /// Keeps the table. A folder that cannot be written to costs only the time of building it again.
    pub fn save(&self, table: &[u8]) {
        let Some(folder) = Self::folder() else { return };
        let _ = std::fs::create_dir_all(&folder);
        let _ = super::write_atomically(&folder.join(self.name), &self.label().pack(table));
    }
}
