use kempelen_core::Work;
use midly::{MetaMessage, MidiMessage, Smf, Timing, TrackEventKind};

use crate::{made_from, make, number, refuses, shapes};

/// Each note's key, and when it begins and ends in quarter notes.
fn notes(work: &dyn Work) -> Vec<(u8, f64, f64)> {
    let file = work.file("mid").unwrap();
    let song = Smf::parse(&file).unwrap();
    let Timing::Metrical(pulses) = song.header.timing else { panic!() };
    let (mut time, mut notes) = (0.0, Vec::new());
    for event in &song.tracks[0] {
        time += f64::from(event.delta.as_int()) / f64::from(pulses.as_int());
        match event.kind {
            TrackEventKind::Midi { message: MidiMessage::NoteOn { key, .. }, .. } => {
                notes.push((key.as_int(), time, 0.0))
            }
            TrackEventKind::Midi { message: MidiMessage::NoteOff { .. }, .. } => {
                notes.last_mut().unwrap().2 = time
            }
            _ => {}
        }
    }
    assert_eq!(song.tracks[0].last().unwrap().kind, TrackEventKind::Meta(MetaMessage::EndOfTrack));
    notes
}

#[test]
fn the_slopes_are_near_0_minus_2_and_minus_1() {
    for (noise, slope) in [("white", 0.0), ("brown", -2.0), ("pink", -1.0)] {
        for seed in 0..10 {
            let work = make(&format!("music:noise={noise}"), seed);
            for found in ["pitch_slope", "rhythm_slope"].map(|it| number(&*work, it)) {
                assert!((found - slope).abs() < 0.25, "{noise}: {found}");
            }
        }
        // Typed back in, the notes themselves have that spectrum.
        let typed =
            made_from("music:file=f", make(&format!("music:noise={noise},length=1h"), 0).text());
        assert!((number(&*typed, "pitch_slope") - slope).abs() < 0.25, "{noise}");
    }
}

#[test]
fn a_die_is_thrown_when_its_bit_of_the_counter_changes() {
    let work = make("music:dice=3,scale=chromatic,range=16,rhythm=even,length=20m", 2);
    let keys: Vec<i32> = notes(&*work).iter().map(|it| it.0.into()).collect();
    let leap = |phase: usize| {
        (8 + phase..keys.len()).step_by(4).map(|at| (keys[at] - keys[at - 1]).abs()).max().unwrap()
    };
    assert!(leap(1) == 5 && leap(3) == 5 && (6..=10).contains(&leap(2)) && leap(0) > 10);
    // The dice that are drawn are those that chose the note.
    let lowest = 67 - 8;
    assert!((0..9).all(|at| {
        format!("{:?}", work.scene(at)).contains(&format!("add up to {}\"", keys[at] - lowest + 3))
    }));
}

#[test]
fn a_melody_keeps_to_its_scale_and_its_length_and_can_be_typed_again() {
    let scales: [(&str, &[u8]); 4] = [
        ("d,scale=major", &[1, 2, 4, 6, 7, 9, 11]),
        ("db,scale=minor", &[1, 3, 4, 6, 8, 9, 11]),
        ("gb,scale=pentatonic", &[1, 3, 6, 8, 10]),
        ("a,scale=blues", &[0, 2, 3, 4, 7, 9]),
    ];
    for (key, expected) in scales {
        let work = make(&format!("music:noise=white,length=2m,tempo=90,beats=3,key={key}"), 1);
        let (played, typed) = (notes(&*work), made_from("music:file=f,beats=3", work.text()));
        let classes: std::collections::BTreeSet<u8> = played.iter().map(|it| it.0 % 12).collect();
        assert!(classes.iter().eq(expected), "{key}: {classes:?}");
        assert_eq!((played[played.len() - 1].2, number(&*work, "duration")), (180.0, 120.0));
        assert_eq!((notes(&*typed), typed.text()), (played, work.text()));
    }
}

#[test]
fn typed_notes_sound_as_written() {
    let work =
        made_from("music:file=f,tempo=60", "# a tune\na4 Bb/8 | R/4. f#5/2~8 B#3/1. # the end\n");
    assert_eq!(notes(&*work), [(69, 0.0, 1.0), (70, 1.0, 1.5), (78, 3.0, 5.5), (60, 5.5, 11.5)]);
    let tones = work.scene(work.stages() - 1).sound;
    assert_eq!((tones.len(), tones[0].hertz, tones[2].start), (4, 440.0, 3.0));
    refuses("music:file=f", "C D\nE H F", "f: line 2, note 2, `H`: a note is a letter from A to G");
    refuses("music:notes=C/3", "", "a length is");
    refuses("music:notes=C12", "", "an octave from 0 to 8");
    refuses("music:notes=R", "", "no note");
}

#[test]
fn the_score_writes_an_accidental_only_where_it_is_needed() {
    let signs = |settings: &str| {
        let work = make(&format!("music:{settings}"), 0);
        shapes(&*work, work.stages() - 1).len()
    };
    // A sharp or a natural has two slanting strokes.
    let [plain, in_g] = [signs("notes=F F F F F"), signs("key=g,notes=F# F# F# F# F#")];
    assert_eq!(
        [in_g, signs("notes=F# F# F# F# F#"), signs("notes=F# F F F F")],
        [plain + 2, plain + 4, plain + 4]
    );
    assert_eq!(
        [signs("key=g,notes=F F F F F"), signs("key=f,notes=Bb Bb Bb Bb Bb")],
        [in_g + 4, plain + 1]
    );
    let hour = make("music:length=1h", 0);
    assert!(hour.pages().count() > 30 && hour.moments().last() == Some(&3600.0));
}
