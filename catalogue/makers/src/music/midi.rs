//! A tune as a Standard MIDI File of one track.

use kempelen_core::{Error, Result};
use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};

use super::piece::{QUARTER, Tune};

const PULSES_IN_A_TICK: u32 = 60;

pub fn file(tune: &Tune) -> Result<Vec<u8>> {
    let event = |ticks: u32, kind| TrackEvent { delta: (ticks * PULSES_IN_A_TICK).into(), kind };
    let played = |message| TrackEventKind::Midi { channel: 0.into(), message };
    let heading = [
        MetaMessage::Tempo((60_000_000 / tune.tempo).into()),
        MetaMessage::TimeSignature(tune.beats as u8, 2, 24, 8),
        MetaMessage::KeySignature(tune.key.sharps() as i8, tune.key.is_minor()),
    ];
    let mut track: Vec<_> = heading.map(|it| event(0, TrackEventKind::Meta(it))).into();
    track.push(event(
        0,
        played(MidiMessage::ProgramChange { program: (tune.instrument - 1).into() }),
    ));
    let (mut tick, mut silence) = (0, 0);
    // A silence too long for one event's 28 bits is broken by an empty remark.
    let longest = (1 << 27) / PULSES_IN_A_TICK;
    for note in &tune.notes {
        if let Some(pitch) = note.pitch {
            let (key, vel) =
                ((pitch.key as u8).into(), if tick % tune.bar() == 0 { 92 } else { 76 }.into());
            track.push(event(
                std::mem::take(&mut silence),
                played(MidiMessage::NoteOn { key, vel }),
            ));
            track.push(event(note.ticks, played(MidiMessage::NoteOff { key, vel: 64.into() })));
        } else if silence > longest {
            track.push(event(
                std::mem::replace(&mut silence, note.ticks),
                TrackEventKind::Meta(MetaMessage::Text(b"")),
            ));
        } else {
            silence += note.ticks;
        }
        tick += note.ticks;
    }
    track.push(event(silence, TrackEventKind::Meta(MetaMessage::EndOfTrack)));
    let timing = Timing::Metrical(((QUARTER * PULSES_IN_A_TICK) as u16).into());
    let (song, mut bytes) =
        (Smf { header: Header::new(Format::SingleTrack, timing), tracks: vec![track] }, Vec::new());
    song.write_std(&mut bytes)
        .map_err(|error| Error::failure(format!("cannot make the MIDI file: {error}")))?;
    Ok(bytes)
}
