//! Scenes as pixels.

use std::sync::{Arc, LazyLock};

use kempelen_core::scene::{Part, Raster, Scene};
use kempelen_core::{Error, Result};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

use crate::svg::{self, Framing};

/// The pixels along a PNG's longer side. A raster gets a whole number for each dot, and at least one.
const SIDE: usize = 1600;

/// The fonts are built in, so that a picture is the same on every machine.
static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    let faces = [dejavu::serif::regular(), dejavu::sans_mono::regular()];
    for font in [dejavu::sans::regular(), dejavu::sans::bold()].into_iter().chain(faces) {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(font)));
    }
    FontdbResolver::new(|| fonts)
});

pub(crate) fn failed(cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot draw the picture: {cause}"))
}

pub(crate) fn outline(scene: &Scene, framing: &Framing) -> Result<Tree> {
    let resolvers = Resolvers { font: &*FONTS, ..Resolvers::default() };
    Tree::from_str(&svg::draw(scene, framing), &Options::default(), &resolvers).map_err(failed)
}

/// Paints `tree` at the top of a white sheet that is `size` before it is scaled to `side` pixels.
pub(crate) fn paint(tree: &Tree, size: (f32, f32), side: usize) -> Result<Pixmap> {
    let scale = side as f32 / size.0.max(size.1);
    let [width, height] = [size.0, size.1].map(|length| ((length * scale).round() as u32).max(1));
    let mut pixels = Pixmap::new(width, height).ok_or_else(|| failed("it is too large"))?;
    pixels.fill(Color::WHITE);
    let left = (size.0 - tree.size().width()) / 2.0;
    resvg::render(
        tree,
        Transform::from_scale(scale, scale).pre_translate(left, 0.0),
        &mut pixels.as_mut(),
    );
    Ok(pixels)
}

/// The scene as a PNG file. A scene that is only a raster keeps every dot, and has no caption.
pub fn png(scene: &Scene, framing: &Framing) -> Result<Vec<u8>> {
    if let [Part::Raster(raster)] = &scene.parts[..] {
        let longer = raster.columns.max(raster.dots.len() / raster.columns);
        return Ok(indexed(raster, (SIDE / longer).max(1)));
    }
    let tree = outline(scene, framing)?;
    paint(&tree, (tree.size().width(), tree.size().height()), SIDE)?.encode_png().map_err(failed)
}

/// A PNG with `scale` pixels along each dot.
pub(crate) fn indexed(raster: &Raster, scale: usize) -> Vec<u8> {
    use std::io::Write;

    let mut file = Vec::new();
    let mut write = || -> std::io::Result<()> {
        let rows = raster.dots.chunks_exact(raster.columns);
        let (width, height) = ((raster.columns * scale) as u32, (rows.len() * scale) as u32);
        let mut encoder = png::Encoder::new(&mut file, width, height);
        // Few colours are packed four to a byte, which leaves less to compress.
        let (depth, bits) = match raster.palette.len() {
            ..=4 => (png::BitDepth::Two, 2),
            _ => (png::BitDepth::Eight, 8),
        };
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(depth);
        encoder.set_palette(raster.palette.iter().flat_map(|ink| ink.0).collect::<Vec<_>>());
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        for row in rows {
            let mut line = vec![0; (row.len() * scale * bits).div_ceil(8)];
            let pixels = row.iter().flat_map(|&dot| std::iter::repeat_n(dot, scale));
            for (bit, dot) in (0..).step_by(bits).zip(pixels) {
                line[bit / 8] |= dot << (8 - bits - bit % 8);
            }
            (0..scale).try_for_each(|_| stream.write_all(&line))?;
        }
        Ok(stream.finish()?)
    };
    write().expect("a raster has a row, and memory can be written to");
    file
}
