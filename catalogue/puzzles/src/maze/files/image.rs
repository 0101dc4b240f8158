//! Mazes as PNG: dark is wall, green the start, and red the cheese.

use kempelen_core::{Error, Result, gcd};
use png::{BitDepth, ColorType, Decoder, Encoder, Limits, Transformations};

use super::Draft;
use crate::maze::map::{FLOOR, WALL, check_size};
use crate::maze::rules::State;

const START: u8 = 2;
const CHEESE: u8 = 3;
/// By a cell's cost, or [`START`] or [`CHEESE`]. Rough ground is known only by these very colours.
const PALETTE: [[u8; 3]; 10] = [
    [0, 0, 0],
    [255, 255, 255],
    [0, 200, 0],
    [255, 0, 0],
    [232, 212, 176],
    [220, 196, 152],
    [208, 180, 128],
    [196, 164, 104],
    [184, 148, 80],
    [172, 132, 56],
];
/// The pixels along the longer side that a small maze is enlarged to.
const SIDE: usize = 1024;
/// More red cells than this are one blob of paint, and not so many cheeses.
const MOST_CHEESES: usize = 16;
const OTHER_IMAGES: [&[u8]; 4] = [b"\xff\xd8\xff", b"GIF8", b"BM", b"RIFF"];

fn meaning(pixel: &[u8]) -> u8 {
    let (colour, opacity) = match *pixel {
        [grey, opacity] => ([grey; 3], opacity),
        [red, green, blue, opacity] => ([red, green, blue], opacity),
        _ => ([255; 3], 0),
    };
    match colour {
        _ if opacity < 128 => FLOOR,
        [..128, ..128, ..128] => WALL,
        [..80, 150..=255, ..100] => START,
        [200..=255, ..70, ..70] => CHEESE,
        _ => PALETTE.iter().position(|&other| other == colour).map_or(FLOOR, |cost| cost as u8),
    }
}

/// `None` if it is no image.
pub fn read(bytes: &[u8]) -> Option<Result<Draft>> {
    if OTHER_IMAGES.iter().any(|start| bytes.starts_with(start)) {
        return Some(Err(Error::input("of images, only PNG is read; save it as that")));
    }
    bytes.starts_with(b"\x89PNG").then(|| decode(bytes).map(|(width, dots)| draft(width, &dots)))
}

/// The width, and each pixel's meaning.
fn decode(bytes: &[u8]) -> Result<(usize, Vec<u8>)> {
    let damaged = |error: png::DecodingError| Error::input(format!("not a whole PNG: {error}"));
    let mut decoder =
        Decoder::new_with_limits(std::io::Cursor::new(bytes), Limits { bytes: 1 << 28 });
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    check_size((width, height))?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    Ok((
        frame.width as usize,
        pixels[..frame.buffer_size()].chunks(frame.color_type.samples()).map(meaning).collect(),
    ))
}

fn draft(width: usize, dots: &[u8]) -> Draft {
    let mut rows: Vec<&[u8]> = dots.chunks(width).collect();
    // A printed maze has a margin, by which the mouse could walk round it.
    let has_wall = |row: &&[u8]| row.contains(&WALL);
    if !dots.contains(&START) && dots.contains(&WALL) {
        let margin = |from_edge: &dyn Fn(&[u8]) -> Option<usize>| {
            rows.iter().filter_map(|row| from_edge(row)).min().unwrap_or(0)
        };
        let left = margin(&|row| row.iter().position(|&dot| dot == WALL));
        let right = margin(&|row| row.iter().rev().position(|&dot| dot == WALL));
        let (top, bottom) = (
            rows.iter().position(has_wall).unwrap_or(0),
            rows.iter().rposition(has_wall).unwrap_or(0),
        );
        rows = rows[top..=bottom].iter().map(|row| &row[left..width - right]).collect();
    }
    // In a picture that was enlarged, every edge lies on a multiple of its scale.
    let down = rows.chunk_by(|a, b| a == b).map(<[_]>::len);
    let across = rows.iter().flat_map(|row| row.chunk_by(|a, b| a == b).map(<[_]>::len));
    let scale = down
        .chain(across)
        .try_fold(0, |scale, run| {
            Some(gcd(scale as u64, run as u64) as usize).filter(|&scale| scale > 1)
        })
        .unwrap_or(1);
    let mut draft = Draft { width: rows[0].len() / scale, ..Draft::default() };
    for (y, row) in rows.iter().step_by(scale).enumerate() {
        for (x, &dot) in row.iter().step_by(scale).enumerate() {
            draft.mouse = draft.mouse.or((dot == START).then_some((x, y)));
            draft.cheeses.extend((dot == CHEESE).then_some((x, y)));
            draft.cells.push(if dot == START || dot == CHEESE { FLOOR } else { dot });
        }
    }
    if scale == 1 && draft.cheeses.len() > MOST_CHEESES {
        draft.cheeses = vec![draft.cheeses[draft.cheeses.len() / 2]];
    }
    if draft.mouse.is_some() { draft } else { draft.use_doors() }
}

pub fn write(State { map, cheeses, mouse }: &State) -> Result<Vec<u8>> {
    let mut dots: Vec<u8> = map.rows().flatten().copied().collect();
    cheeses.iter().for_each(|&cheese| dots[map.index(cheese)] = CHEESE);
    dots[map.index(*mouse)] = START;
    let scale = (SIDE / map.width.max(map.height)).max(1);
    let widened = |row: &[u8]| {
        row.iter()
            .flat_map(|&dot| std::iter::repeat_n(dot, scale))
            .collect::<Vec<_>>()
            .repeat(scale)
    };
    let (pixels, mut file): (Vec<u8>, _) =
        (dots.chunks(map.width).flat_map(widened).collect(), Vec::new());
    let mut encoder =
        Encoder::new(&mut file, (map.width * scale) as u32, (map.height * scale) as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(PALETTE.as_flattened());
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.map_err(|error| Error::failure(format!("cannot make the PNG: {error}")))?;
    Ok(file)
}
