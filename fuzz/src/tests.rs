//! Every reader takes its samples, however they were saved, and survives their being damaged.

use kempelen::core::Rng;

use crate::{READERS, Reader};

fn samples() -> impl Iterator<Item = (&'static Reader, &'static [u8])> {
    READERS.iter().flat_map(|reader| reader.samples.iter().map(move |it| (reader, &it[..])))
}

#[test]
fn every_sample_is_read() {
    let refusal = |(reader, sample): (&Reader, _)| {
        Some(format!("{} {}: {}", reader.target, reader.name, (reader.read)(sample).err()?))
    };
    assert_eq!(samples().filter_map(refusal).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_reader_has_a_target() {
    for Reader { target, .. } in READERS.iter() {
        assert!(
            include_str!("../Cargo.toml").contains(&format!("fuzz_targets/{target}.rs")),
            "{target}"
        );
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for (reader, sample) in samples().filter(|(reader, _)| reader.is_saved) {
        let text = std::str::from_utf8(sample).unwrap();
        let wide = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(order)
                .collect()
        };
        let latin: Result<Vec<u8>, _> = text.chars().map(u8::try_from).collect();
        let forms = [
            ("a byte-order mark", format!("\u{feff}{text}").into()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("blank lines around", format!("\n\n{text}\n\n").into()),
            ("no last line end", text.trim_end().into()),
            ("UTF-16LE", wide(u16::to_le_bytes)),
            ("UTF-16BE", wide(u16::to_be_bytes)),
            ("Latin-1", latin.unwrap_or(text.into())),
        ];
        let clean = (reader.read)(sample);
        for (form, bytes) in forms {
            assert_eq!((reader.read)(&bytes), clean, "{} with {form}", reader.name);
        }
    }
}

#[test]
fn a_damaged_file_is_read_or_refused_as_bad_input() {
    let mut rng = Rng::new(1);
    for (reader, sample) in samples().filter(|(reader, _)| reader.is_saved) {
        for _ in 0..10 {
            let (mut bytes, place) = (sample.to_vec(), rng.below(sample.len()));
            bytes[place] = sample[rng.below(sample.len())];
            for damaged in [&bytes[..], &sample[..place]] {
                let outcome = (reader.read)(damaged).err();
                assert!(
                    outcome.is_none_or(|it| matches!(it, kempelen::core::Error::Input(_))),
                    "{}",
                    reader.name
                );
            }
        }
    }
}
