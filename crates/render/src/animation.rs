//! Scenes as an animated GIF.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use kempelen_core::Result;
use kempelen_core::scene::{Part, Raster, Scene};

use crate::bitmap::{failed, outline, paint};
use crate::svg::Framing;

const SIDE: usize = 640;
const MOST_FRAMES: usize = 300;
const MOST_TIMED_FRAMES: usize = 3001;
/// In hundredths of a second: how long the last frame stays, and what the others aim at in all.
const LAST: u16 = 300;
const WHOLE: usize = 3000;
const RASTER_DELAY: u16 = 10;

/// A looping GIF of `count` frames, at least one, which `frame` gives by their index. More than 300
/// are thinned evenly. Rasters with no caption keep every dot. The first error from `frame` ends the work.
pub fn gif(count: usize, frame: &dyn Fn(usize) -> Result<(Scene, Framing)>) -> Result<Vec<u8>> {
    let shown = count.clamp(1, MOST_FRAMES);
    let frame = |index: usize| frame(index * count.saturating_sub(1) / (shown - 1).max(1));
    let delay = |index| if index + 1 == shown { LAST } else { (WHOLE / shown).clamp(8, 80) as u16 };
    encode(shown, &delay, &frame)
}

/// The same for frames that begin at these `moments`, in seconds. The last stands as long as the one before it.
/// More than a minute's worth at 50 a second are thinned.
pub fn timed_gif(
    moments: &[f64],
    frame: &dyn Fn(usize) -> Result<(Scene, Framing)>,
) -> Result<Vec<u8>> {
    let stride = moments.len().div_ceil(MOST_TIMED_FRAMES).max(1);
    let ticks: Vec<f64> = moments.iter().step_by(stride).map(|it| (100.0 * it).round()).collect();
    let delay = |index: usize| match ticks.len() {
        ..2 => LAST,
        count => (ticks[(index + 1).min(count - 1)] - ticks[index.min(count - 2)]) as u16,
    };
    encode(ticks.len().max(1), &delay, &|index| frame(index * stride))
}

fn encode(
    shown: usize,
    delay: &dyn Fn(usize) -> u16,
    frame: &dyn Fn(usize) -> Result<(Scene, Framing)>,
) -> Result<Vec<u8>> {
    let bare = |index: usize| {
        let (mut scene, framing) = frame(index)?;
        Ok(match (scene.parts.pop(), &scene.parts[..], framing.caption) {
            (Some(Part::Raster(raster)), [], None) => Some(raster),
            _ => None,
        })
    };
    if let Some(first) = bare(0)? {
        let rasters = (0..shown).map(|index| Ok((bare(index)?, delay(index).min(RASTER_DELAY))));
        return of_rasters(&first, rasters);
    }
    let tree = |index: usize| frame(index).and_then(|(scene, framing)| outline(&scene, &framing));
    // The last frame, with the result in its caption, is as a rule the largest.
    let sizes = [tree(0)?.size(), tree(shown / 2)?.size(), tree(shown - 1)?.size()];
    let size =
        sizes.iter().fold((0.0, 0.0), |most, s| (s.width().max(most.0), s.height().max(most.1)));
    let first = paint(&tree(0)?, size, SIDE)?;
    let width = first.width() as usize;
    let mut encoder =
        Encoder::new(Vec::new(), width as u16, first.height() as u16, &[]).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    let mut before = vec![0; first.data().len()];
    for index in 0..shown {
        let pixels = paint(&tree(index)?, size, SIDE)?.take();
        let mut frame = changes(&before, &pixels, width);
        frame.delay = delay(index);
        encoder.write_frame(&frame).map_err(failed)?;
        before = pixels;
    }
    encoder.into_inner().map_err(failed)
}

/// Every dot is kept, with a whole number of pixels. Each raster comes with its delay.
fn of_rasters(
    first: &Raster,
    rasters: impl Iterator<Item = Result<(Option<Raster>, u16)>>,
) -> Result<Vec<u8>> {
    let (columns, rows) = (first.columns, first.dots.len() / first.columns);
    let scale = (SIDE / columns.max(rows)).max(1);
    let [width, height] = [columns, rows].map(|dots| u16::try_from(dots * scale).map_err(failed));
    let (width, height) = (width?, height?);
    let palette: Vec<u8> = first.palette.iter().flat_map(|ink| ink.0).collect();
    let mut encoder = Encoder::new(Vec::new(), width, height, &palette).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    for next in rasters {
        let (raster, delay) = next?;
        let is_alike = |it: &Raster| (it.columns, it.dots.len()) == (columns, first.dots.len());
        let raster = raster.filter(is_alike).ok_or_else(|| failed("its frames differ in size"))?;
        let lines =
            raster.dots.chunks_exact(columns).flat_map(|row| std::iter::repeat_n(row, scale));
        let pixels: Vec<u8> =
            lines.flatten().flat_map(|&dot| std::iter::repeat_n(dot, scale)).collect();
        let frame = Frame { delay, ..Frame::from_indexed_pixels(width, height, pixels, None) };
        encoder.write_frame(&frame).map_err(failed)?;
    }
    encoder.into_inner().map_err(failed)
}

/// The rectangle about the pixels that differ, clear wherever they do not.
fn changes(before: &[u8], after: &[u8], width: usize) -> Frame<'static> {
    let (before, after) = (before.as_chunks::<4>().0, after.as_chunks::<4>().0);
    let changed = (0..after.len()).filter(|&index| before[index] != after[index]);
    let corners = changed.map(|index| [index % width, index / width, index % width, index / width]);
    let [left, top, right, bottom] = corners
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .unwrap_or_default();
    let inside = (top..=bottom).flat_map(|y| (left..=right).map(move |x| y * width + x));
    let mut pixels: Vec<u8> = inside
        .flat_map(|index| if before[index] == after[index] { [0; 4] } else { after[index] })
        .collect();
    let (width, height) = ((right - left + 1) as u16, (bottom - top + 1) as u16);
    let frame = Frame::from_rgba_speed(width, height, &mut pixels, 8);
    Frame { left: left as u16, top: top as u16, dispose: DisposalMethod::Keep, ..frame }
}
