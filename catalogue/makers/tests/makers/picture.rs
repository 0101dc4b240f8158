use std::collections::BTreeSet;

use image::{DynamicImage, GrayImage, ImageFormat, Luma, Rgba, RgbaImage};
use kempelen_core::Work;
use kempelen_core::scene::Part;

use crate::{made_from, number, refuses, text_file};

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn drawn(width: u32, height: u32, shade: impl Fn(u32, u32) -> u8) -> Vec<u8> {
    saved(GrayImage::from_fn(width, height, |x, y| Luma([shade(x, y)])), ImageFormat::Png)
}

fn dots(work: &dyn Work) -> Vec<u8> {
    let Part::Raster(raster) = work.scene(work.stages() - 1).parts.remove(0) else { panic!() };
    raster.dots
}

#[test]
fn a_ramp_is_overprinted_in_eight_levels() {
    let ramp = drawn(256, 10, |x, _| x as u8);
    let work = made_from("picture:file=f,columns=64", &ramp);
    let file = text_file(&*work, "prn");
    let strikes: Vec<&str> = file.split("\r\n").next().unwrap().split('\r').collect();
    let struck = |x| {
        strikes
            .iter()
            .filter_map(|it| it.chars().nth(x))
            .filter(|&it| it != ' ')
            .collect::<String>()
    };
    let columns: Vec<String> = (0..64).map(struck).collect();
    assert_eq!(
        (columns.iter().collect::<BTreeSet<_>>().len(), columns[0].len(), columns[63].len()),
        (8, 5, 0)
    );
    assert_eq!(work.text().lines().next(), strikes.last().copied());
    let plain = made_from("picture:file=f,style=characters,columns=40,invert=true", &ramp).text();
    assert!(
        plain.starts_with(' ')
            && plain.ends_with("@\n")
            && plain.trim_end().chars().collect::<BTreeSet<_>>().len() == 10
    );
}

#[test]
fn blocks_are_unicodes_sextants() {
    // The names are BLOCK SEXTANT-1, -35, -235, -146, -1246 and -23456, and the two halves.
    let patterns = [0b000001, 0b010100, 0b010110, 0b101001, 0b101011, 0b111110, 0b010101, 0b101010];
    let file =
        drawn(
            16,
            3,
            |x, y| if patterns[x as usize / 2] >> (2 * y + x % 2) & 1 == 1 { 0 } else { 255 },
        );
    assert_eq!(
        made_from("picture:file=f,style=blocks,columns=8", file).text(),
        "\u{1fb00}\u{1fb13}\u{1fb14}\u{1fb27}\u{1fb28}\u{1fb3b}▌▐\n"
    );
}

#[test]
fn a_word_fills_the_figure_and_what_is_transparent_is_paper() {
    let figure = RgbaImage::from_fn(60, 20, |x, _| {
        Rgba([90, 0, 0, if (10..50).contains(&x) { 255 } else { 0 }])
    });
    for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Bmp] {
        let work = made_from(
            "picture:file=f,style=word,word=nyúl!,columns=12",
            saved(figure.clone(), format),
        );
        assert_eq!(work.text(), "  nyúl!nyú\n  l!nyúl!n\n", "{format:?}");
    }
}

#[test]
fn dithering_keeps_a_shade() {
    let file = drawn(64, 64, |_, _| 191);
    let ink = |dither| {
        number(
            &*made_from(&format!("picture:file=f,style=dots,columns=64,dither={dither}"), &file),
            "ink",
        )
    };
    for (dither, slack) in
        [("floyd-steinberg", 0.01), ("ordered", 0.001), ("random", 0.03), ("atkinson", 0.09)]
    {
        assert!((ink(dither) - 0.25).abs() < slack, "{dither}: {}", ink(dither));
    }
    assert_eq!(ink("none"), 0.0);
}

#[test]
fn a_bulge_swells_the_middle_and_leaves_the_edge() {
    let file =
        drawn(
            100,
            100,
            |x, y| if (x.abs_diff(50) < 8 && y.abs_diff(50) < 8) || y < 3 { 0 } else { 255 },
        );
    let warped = |amount| {
        dots(&*made_from(
            &format!(
                "picture:file=f,style=dots,dither=none,columns=100,y=0.5,warp=bulge,amount={amount}"
            ),
            &file,
        ))
    };
    let [less, same, more] =
        [-1, 0, 1].map(|it| warped(it).split_off(300).into_iter().map(u32::from).sum::<u32>());
    assert!(less < 150 && same == 225 && more > 900, "{less} {same} {more}");
    assert_eq!(warped(1)[..400], warped(0)[..400]);
}

#[test]
fn a_photograph_is_held_as_its_camera_says() {
    let corner = GrayImage::from_fn(32, 16, |x, y| Luma([if x < 8 && y < 8 { 0 } else { 255 }]));
    let jpeg = saved(corner, ImageFormat::Jpeg);
    for (exif, width, place) in
        [(1, 4, 0), (2, 4, 3), (3, 4, 7), (4, 4, 4), (5, 2, 0), (6, 2, 1), (7, 2, 7), (8, 2, 6)]
    {
        let note = [
            &b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..],
            &[exif, 0, 0, 0, 0, 0, 0],
        ]
        .concat();
        let work = made_from(
            &format!("picture:file=f,style=dots,dither=none,columns={}", 2 * width),
            [&jpeg[..2], &note, &jpeg[2..]].concat(),
        );
        let first = dots(&*work).iter().position(|&it| it == 1).unwrap();
        assert_eq!(
            first / (4 * width) * width + first % (2 * width) / 2,
            place,
            "orientation {exif}"
        );
    }
}

#[test]
fn an_oversized_or_damaged_picture_is_refused() {
    let noise = image::RgbImage::from_fn(40, 40, |x, y| image::Rgb([(x * y * 37) as u8, 0, 0]));
    for format in
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Bmp]
    {
        let file = saved(noise.clone(), format);
        for length in [20, file.len() / 2, file.len() - 2] {
            refuses(
                "picture:file=f",
                &file[..length],
                &format!("f: the picture is damaged: it is cut short at byte {length}"),
            );
        }
    }
    let mut file = drawn(40, 40, |x, y| (x * y) as u8);
    file[60] ^= 1;
    refuses("picture:file=f", &file, "the checksum of the chunk at byte 33");
    // A whole file whose header claims 81 million pixels. Decoding it would fail for another reason.
    file[60] ^= 1;
    file[16..24].copy_from_slice(&[9000u32.to_be_bytes(); 2].concat());
    let sum = crc32fast::hash(&file[12..29]).to_be_bytes();
    file[29..33].copy_from_slice(&sum);
    refuses("picture:file=f", &file, "it has 9000 by 9000 pixels, and may have 64 million");
    refuses("picture:file=f", "<svg/>", "not a PNG");
    refuses("picture:file=f,columns=4000", drawn(1, 200, |_, _| 0), "fewer columns");
}
