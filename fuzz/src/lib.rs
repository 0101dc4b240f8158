//! Every reader as a function from bytes to what it made of them. None may panic or hang.

mod documents;
#[cfg(test)]
mod faults;
mod games;
mod http;
mod learnt;
mod notation;
mod protocols;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use kempelen::cli::Call;
use kempelen::core::{Error, Result};
use kempelen::session::Registry;

static REGISTRY: LazyLock<Registry> = LazyLock::new(kempelen::registry);
static READERS: LazyLock<Vec<Reader>> = LazyLock::new(|| {
    [
        notation::readers,
        games::readers,
        documents::readers,
        learnt::readers,
        protocols::readers,
        http::readers,
    ]
    .into_iter()
    .flat_map(|readers| readers())
    .collect()
});

type Read = Box<dyn Fn(&[u8]) -> Result<String> + Send + Sync>;

/// One way in.
struct Reader {
    /// The fuzz target that it belongs to.
    target: &'static str,
    /// What it reads.
    name: String,
    /// Inputs that it accepts.
    samples: Vec<Vec<u8>>,
    /// Whether those are text files that people save, in whatever encoding.
    #[cfg_attr(not(test), expect(dead_code))]
    is_saved: bool,
    /// What it makes of an input, in words that depend on nothing else.
    read: Read,
}

impl Reader {
    fn new(
        (target, name): (&'static str, &str),
        samples: impl IntoIterator<Item = impl Into<Vec<u8>>>,
        read: impl Fn(&[u8]) -> Result<String> + Send + Sync + 'static,
    ) -> Self {
        let samples = samples.into_iter().map(Into::into).collect();
        Self { target, name: name.into(), samples, is_saved: false, read: Box::new(read) }
    }

    /// A reader of files like `samples/NAME`.
    fn of_file(
        (target, name): (&'static str, &str),
        read: impl Fn(&[u8]) -> Result<String> + Send + Sync + 'static,
    ) -> Self {
        let sample = own_file(&format!("samples/{name}"));
        Self { is_saved: true, ..Self::new((target, name), [sample], read) }
    }
}

fn own_file(path: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn fixture(name: &str) -> Vec<u8> {
    own_file(&format!("../kempelen/tests/fixtures/{name}"))
}

/// Does `work` on a file that holds `bytes`.
fn with_file<T>(bytes: &[u8], work: impl FnOnce(&Path) -> T) -> T {
    let file = tempfile::NamedTempFile::new().expect("a scratch file can be made");
    std::fs::write(file.path(), bytes).expect("a scratch file can be written");
    work(file.path())
}

/// Carries out a command, in which `{}` stands for a file that holds `bytes`, and `~` for a space within a word.
fn command(words: &str, bytes: &[u8]) -> Result<String> {
    with_file(bytes, |path| {
        let (mut call, path) = (Call::default(), path.to_string_lossy());
        call.words =
            words.split(' ').map(|word| word.replace('~', " ").replace("{}", &path)).collect();
        Ok(call.answer(REGISTRY.clone())?.text.replace(&*path, "{}"))
    })
}

fn text(bytes: &[u8]) -> Result<&str> {
    std::str::from_utf8(bytes).map_err(|_| Error::input("it is not UTF-8"))
}

fn of_target(target: &str) -> Vec<&'static Reader> {
    READERS.iter().filter(|reader| reader.target == target).collect()
}

/// Writes a target's samples into the folder that `KEMPELEN_CORPUS` names, if it names one.
pub fn sow(target: &str) {
    let Some(folder) = std::env::var_os("KEMPELEN_CORPUS").map(PathBuf::from) else { return };
    for (place, reader) in of_target(target).into_iter().enumerate() {
        for (number, sample) in reader.samples.iter().enumerate() {
            let path = folder.join(format!("sample-{place}-{number}"));
            std::fs::write(path, [&[place as u8][..], sample].concat())
                .expect("the corpus can be written");
        }
    }
}

/// Gives an input to the one of a target's readers that its first byte picks, and names that reader.
pub fn feed(target: &str, input: &[u8]) -> Option<(&'static str, Result<String>)> {
    let ((&place, bytes), readers) = (input.split_first()?, of_target(target));
    let reader = readers[usize::from(place) % readers.len()];
    Some((&reader.name, (reader.read)(bytes)))
}

/// Gives a target each of the files that the process was given, and prints what becomes of it.
pub fn replay(target: &str) {
    for path in std::env::args_os().skip(1) {
        let outcome = std::fs::read(&path).map(|input| feed(target, &input));
        println!("{}: {outcome:?}", path.display());
    }
}

/// The entry point of the fuzz target with this name. Without the fuzzer, it replays inputs.
#[macro_export]
macro_rules! target {
    ($name:literal) => {
        #[cfg(feature = "libfuzzer")]
        libfuzzer_sys::fuzz_target!(init: $crate::sow($name), |input: &[u8]| _ = $crate::feed($name, input));

        #[cfg(not(feature = "libfuzzer"))]
        fn main() {
            $crate::replay($name);
        }
    };
}
