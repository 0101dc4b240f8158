//! A picture in shades of grey: read, resized and balanced.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageReader};
use kempelen_core::scene::Point;
use kempelen_core::{Error, Result};

use super::intact;

const MOST_PIXELS: u64 = 64_000_000;
const LONGEST_SIDE: u32 = 30_000;
/// A larger photograph is averaged down to about this as it is read.
const KEPT_SIDE: usize = 4000;

#[derive(Clone)]
pub struct Grey {
    pub width: usize,
    pub height: usize,
    /// In reading order, from 0 for black to 1 for white.
    pub shades: Vec<f32>,
}

/// How light a pixel of 1 to 4 channels is, on white paper, by the weights of ITU-R BT.601.
fn lightness(channels: [f32; 4], count: usize) -> f32 {
    let grey = if count < 3 {
        channels[0]
    } else {
        0.299 * channels[0] + 0.587 * channels[1] + 0.114 * channels[2]
    };
    if count.is_multiple_of(2) { 1.0 - channels[count - 1] * (1.0 - grey) } else { grey }
}

impl Grey {
    pub fn new((width, height): (usize, usize), shade: impl Fn(usize, usize) -> f32) -> Self {
        Self {
            width,
            height,
            shades: (0..width * height).map(|at| shade(at % width, at / width)).collect(),
        }
    }

    /// The file is looked over, and its size is read from its header, before any pixel is decoded.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let damaged = |cause: &dyn ToString| {
            Error::input(format!("the picture is damaged: {}", cause.to_string().trim()))
        };
        let format = image::guess_format(bytes).ok().filter(|format| format.reading_enabled());
        let format = format
            .ok_or_else(|| Error::input("it is not a PNG, JPEG, GIF, WebP or BMP picture"))?;
        intact::check(bytes, format).map_err(|cause| damaged(&cause))?;
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format)
            .into_decoder()
            .map_err(|error| Error::input(format!("the picture cannot be read: {error}")))?;
        let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
        if width.max(height) > LONGEST_SIDE
            || !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height)))
        {
            return Err(Error::input(format!(
                "it has {width} by {height} pixels, and may have {} million, with {LONGEST_SIDE} on a side",
                MOST_PIXELS / 1_000_000
            )));
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut pixels = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut pixels).map_err(|error| damaged(&error))?;

        let (count, length) =
            (usize::from(colour.channel_count()), usize::from(colour.bytes_per_pixel()));
        let (width, height) = (width as usize, height as usize);
        let pixel = |x: usize, y: usize| {
            let bytes =
                &pixels[(y.min(height - 1) * width + x.min(width - 1)) * length..][..length];
            let channel = |at: usize| match length == count {
                true => f32::from(bytes[at]) / 255.0,
                false => {
                    f32::from(u16::from_ne_bytes([bytes[2 * at], bytes[2 * at + 1]])) / 65_535.0
                }
            };
            lightness(std::array::from_fn(|at| if at < count { channel(at) } else { 0.0 }), count)
        };
        let by = width.max(height).div_ceil(KEPT_SIDE);
        let mean = |x, y| {
            (0..by * by).map(|at| pixel(by * x + at % by, by * y + at / by)).sum::<f32>()
                / (by * by) as f32
        };
        Ok(Self::new((width.div_ceil(by), height.div_ceil(by)), mean)
            .upright(orientation.to_exif()))
    }

    /// As a camera's Exif orientation, from 1 to 8, says that it should be held.
    fn upright(self, exif: u8) -> Self {
        let (is_transposed, width, height) = (exif > 4, self.width, self.height);
        let (flips_x, flips_y) = ([2, 3, 7, 8].contains(&exif), [3, 4, 6, 7].contains(&exif));
        Self::new(if is_transposed { (height, width) } else { (width, height) }, |x, y| {
            let (x, y) = if is_transposed { (y, x) } else { (x, y) };
            self.at(
                if flips_x { width - 1 - x } else { x },
                if flips_y { height - 1 - y } else { y },
            )
        })
    }

    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.shades[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    /// The shade at a place, given as shares of the width and the height, between its four nearest dots.
    pub fn sample(&self, (x, y): Point) -> f32 {
        let [x, y] =
            [(x, self.width), (y, self.height)].map(|(it, size)| (it * size as f64 - 0.5).max(0.0));
        let ((left, top), [across, down]) =
            ((x as usize, y as usize), [x, y].map(|it| it.fract() as f32));
        let row = |y| self.at(left, y) * (1.0 - across) + self.at(left + 1, y) * across;
        row(top) * (1.0 - down) + row(top + 1) * down
    }

    /// Each new dot is the mean of all that it covers.
    pub fn resized(&self, (width, height): (usize, usize)) -> Self {
        let (across, down) = (self.width.div_ceil(width), self.height.div_ceil(height));
        let place = |dot: usize, part: usize, parts: usize, size: usize| {
            (dot as f64 + (part as f64 + 0.5) / parts as f64) / size as f64
        };
        Self::new((width, height), |x, y| {
            let part = |at| {
                self.sample((
                    place(x, at % across, across, width),
                    place(y, at / across, down, height),
                ))
            };
            (0..across * down).map(part).sum::<f32>() / (across * down) as f32
        })
    }

    /// How many dots have each of 256 shades.
    fn histogram(&self) -> [usize; 256] {
        let mut counts = [0; 256];
        self.shades
            .iter()
            .for_each(|shade| counts[usize::from((shade * 255.0).round() as u8)] += 1);
        counts
    }

    /// Stretched until its darkest hundredth is black and its lightest white, with the middle moved by `light`.
    pub fn balanced(mut self, light: f64) -> Self {
        let (counts, spare) = (self.histogram(), self.shades.len() / 100);
        let reach = |counts: &mut dyn Iterator<Item = &usize>| {
            let passed = counts.scan(0, |sum, count| {
                *sum += count;
                Some(*sum)
            });
            passed.take_while(|&sum| sum <= spare).count() as f32 / 255.0
        };
        let (low, high) = (reach(&mut counts.iter()), 1.0 - reach(&mut counts.iter().rev()));
        let ((low, high), power) = (
            if high - low < 0.1 { (0.0, 1.0) } else { (low, high) },
            libm::exp2(-1.5 * light) as f32,
        );
        for shade in &mut self.shades {
            *shade = libm::powf(((*shade - low) / (high - low)).clamp(0.0, 1.0), power);
        }
        self
    }

    /// The shade that best parts figure from ground, by Otsu's method.
    pub fn threshold(&self) -> f32 {
        let (counts, all) = (self.histogram(), self.shades.len() as f64);
        let total: f64 = (0..256).map(|shade| (shade * counts[shade]) as f64).sum();
        let (mut below, mut sum, mut best) = (0.0, 0.0, (0.0, 127));
        for (shade, &count) in counts.iter().enumerate() {
            (below, sum) = (below + count as f64, sum + (shade * count) as f64);
            let gap = sum / below - (total - sum) / (all - below);
            if below * (all - below) * gap * gap > best.0 {
                best = (below * (all - below) * gap * gap, shade);
            }
        }
        (best.1 as f32 + 0.5) / 255.0
    }
}
