//! Tones as a WAV file.

use std::f64::consts::TAU;

use kempelen_core::scene::Tone;
use kempelen_core::{Error, Result};

const RATE: u32 = 22_050;
const MOST_HOURS: f64 = 4.0;
/// A tone rises and falls over this many seconds, or it would click.
const FADE: f64 = 0.005;
/// It sinks to half its loudness in this many.
const DECAY: f64 = 0.6;
/// How loud the fundamental and its overtones are.
const PARTIALS: [f64; 4] = [9000.0, 2700.0, 1100.0, 400.0];
const WAVE_BITS: u32 = 12;
/// The samples that are mixed at a time.
const BLOCK: usize = 1 << 16;

/// One cycle of the first so many partials.
fn wave(partials: usize) -> Vec<f64> {
    let at = |index: u32| {
        let angle = TAU * f64::from(index) / f64::from(1 << WAVE_BITS);
        let heard = (1..).zip(&PARTIALS[..partials]);
        heard.map(|(times, loudness)| loudness * libm::sin(f64::from(times) * angle)).sum()
    };
    (0..1 << WAVE_BITS).map(at).collect()
}

/// Adds a tone to `block`, which begins with the sample numbered `first`.
fn mix(block: &mut [f64], first: usize, tone: &Tone, waves: &[Vec<f64>]) {
    let rate = f64::from(RATE);
    // A partial above half the rate would be heard as a lower, false one.
    let wave = &waves[((rate / 2.0 / tone.hertz) as usize).min(PARTIALS.len())];
    let (start, turn) = ((tone.start * rate) as usize, tone.hertz / rate * 2f64.powi(32));
    let ages = first.saturating_sub(start)..(tone.seconds * rate) as usize;
    for (age, sample) in ages.zip(&mut block[start.saturating_sub(first)..]) {
        let time = age as f64 / rate;
        let loudness = (time.min(tone.seconds - time) / FADE).min(1.0) / (1.0 + time / DECAY);
        let phase = (age as u32).wrapping_mul(turn as u32);
        *sample += loudness * wave[(phase >> (32 - WAVE_BITS)) as usize];
    }
}

/// The tones in 16-bit mono at 22,050 Hz. They may last four hours.
pub fn wav(tones: &[Tone]) -> Result<Vec<u8>> {
    let (rate, end) = (f64::from(RATE), |tone: &Tone| tone.start + tone.seconds);
    let length = tones.iter().map(end).fold(0.0, f64::max);
    if tones.is_empty() || length > MOST_HOURS * 3600.0 {
        return Err(Error::input("a .wav file needs some sound, and holds at most four hours"));
    }
    let mut waiting: Vec<&Tone> = tones.iter().collect();
    waiting.sort_by(|a, b| b.start.total_cmp(&a.start));
    let waves: Vec<_> = (0..=PARTIALS.len()).map(wave).collect();
    let samples = (length * rate).ceil() as usize;
    let mut file = std::io::Cursor::new(Vec::with_capacity(2 * samples + 44));
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format };
    let written = hound::WavWriter::new(&mut file, spec).and_then(|mut writer| {
        let mut sounding = Vec::new();
        for first in (0..samples).step_by(BLOCK) {
            let mut block = vec![0.0; BLOCK.min(samples - first)];
            let next = first + block.len();
            while let Some(tone) = waiting.pop_if(|tone| ((tone.start * rate) as usize) < next) {
                sounding.push(tone);
            }
            sounding.iter().for_each(|tone| mix(&mut block, first, tone, &waves));
            sounding.retain(|tone| end(tone) * rate > next as f64);
            let mut out = writer.get_i16_writer(block.len() as u32);
            block.into_iter().for_each(|sample| out.write_sample(sample as i16));
            out.flush()?;
        }
        writer.finalize()
    });
    written.map_err(|error| Error::failure(format!("cannot make the sound: {error}")))?;
    Ok(file.into_inner())
}
