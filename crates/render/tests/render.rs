//! Pictures with awkward data and awkward names, and files read back by other decoders.

use kempelen_core::Player;
use kempelen_core::scene::{
    Card, Cell, Curve, Drawing, Face, Form, Gauge, Grid, Ink, Mosaic, Part, Piece, PieceShape,
    Plot, Raster, Scene, Spot, Suit, Tile, Tone,
};
use kempelen_render::svg::{self, Framing};
use kempelen_render::text::{Look, draw};

const BLACK: Ink = Ink([0; 3]);
const WHITE: Ink = Ink([255; 3]);

fn scene(part: Part) -> Scene {
    Scene::new(vec![part], Vec::new())
}

fn plot(name: &str, points: &[(f64, f64)]) -> Part {
    Part::Plot(Plot {
        is_logarithmic: false,
        title: name.into(),
        x_label: "x".into(),
        y_label: "y".into(),
        curves: vec![Curve::new(name, points.iter().copied())],
    })
}

/// A torus of three by three, with a stone on its first cell.
fn torus(name: &str) -> Part {
    let stone = Piece { id: 0, owner: Player(0), shape: PieceShape::Stone };
    let cell = |n| Cell {
        spot: Spot(n),
        name: format!("{name}{n}"),
        piece: (n == 0).then_some(stone),
        marks: Vec::new(),
    };
    let axes = Some((vec![name.into(); 3], vec![name.into(); 3]));
    Part::Grids(vec![Grid {
        title: Some(name.into()),
        columns: 3,
        cells: (0..9).map(cell).collect(),
        surface: kempelen_core::scene::Surface::Wood,
        axes,
        wraps: true,
    }])
}

fn mosaic(tile: Tile) -> Part {
    Part::Mosaic(Mosaic { paper: BLACK, tiles: vec![tile], grows: true })
}

fn block(x: f64) -> Scene {
    let forms = vec![(Form::Block { corner: (x, 0.0), size: (1.0, 2.0) }, BLACK)];
    scene(Part::Drawing(Drawing {
        patches: Vec::new(),
        description: String::new(),
        size: (4.0, 2.0),
        paper: WHITE,
        forms,
    }))
}

#[test]
fn names_stay_text_in_svg() {
    let name = "\"><script>&";
    let label = Form::Label { centre: (1.0, 1.0), height: 1.0, text: name.into() };
    let parts = vec![
        plot(name, &[(0.0, 0.0), (10.0, 60.0)]),
        torus(name),
        Part::Drawing(Drawing {
            patches: Vec::new(),
            description: name.into(),
            size: (2.0, 2.0),
            paper: WHITE,
            forms: vec![(label, BLACK)],
        }),
        Part::Text(name.into()),
        mosaic(Tile::new((0.0, 0.0), 12.0, Face::Disc(WHITE), name).picked(99, name)),
        mosaic(Tile::new((0.0, 0.0), 4.0, Face::Horse(WHITE), name).moving(1)),
    ];
    let (scene, mut framing) =
        (Scene::new(parts, vec![Gauge::figure(name, 1)]), Framing::captioned(name));
    (framing.interactive, framing.seats) = (true, vec![name.into()]);
    let svg = svg::draw(&scene, &framing);
    assert!(svg.contains(">&quot;&gt;&lt;script&gt;&amp;</text>") && !svg.contains("<script"));
    assert!(
        svg.contains("points=\"92.0,312.0 616.0,38.0\""),
        "the curve should join the corners: {svg}"
    );
    kempelen_render::png(&scene, &framing).expect("it is well-formed XML");
}

#[test]
fn a_torus_is_panned_and_flipped_and_repeats_its_edges() {
    let stone = |pan, flipped| {
        let mut framing = Framing::default();
        (framing.pan, framing.flipped, framing.interactive) = (pan, flipped, true);
        let svg = svg::draw(&scene(torus("a")), &framing);
        assert_eq!(
            (svg.matches("spot cell echo").count(), svg.matches("\"piece\"").count()),
            (16, 1)
        );
        let line = svg.lines().find(|line| line.contains("\"piece\"")).unwrap();
        line.split(['(', ')']).nth(1).unwrap().to_owned()
    };
    assert_eq!(stone((0, 0), false), "82 102");
    assert_eq!(stone((-1, 0), false), "122 102");
    assert_eq!(stone((0, 0), true), "162 182");
    assert_eq!(stone((i32::MAX, i32::MIN), false), stone((1, -2), false));
}

#[test]
fn any_finite_data_fits_the_room() {
    let awkward: [&[(f64, f64)]; 5] = [
        &[],
        &[(0.0, 0.0)],
        &[(1.0, -5.0), (2.0, -5.0)],
        &[(0.0, 1e-300), (1e-9, 0.0)],
        &[(-1e99, 1e99), (1e99, -1e99)],
    ];
    for (points, colour) in awkward.into_iter().flat_map(|points| [(points, false), (points, true)])
    {
        let scene = scene(plot("p", points));
        let canvas = draw(&scene, &Look { colour, room: (60, 20), ..Look::default() });
        assert!(canvas.width() <= 60 && canvas.height() == 20, "{}", canvas.to_text(false));
        assert_eq!(canvas.to_text(colour).contains('\x1b'), colour);
        assert!(!svg::draw(&scene, &Framing::default()).contains("NaN"));
    }
}

#[test]
fn a_drawing_becomes_half_blocks() {
    let canvas = draw(&block(1.0), &Look { room: (8, 4), ..Look::default() });
    assert_eq!(canvas.to_text(false), "  ██\n  ██\n");
}

#[test]
fn a_raster_keeps_every_dot_in_png() {
    let dots: Vec<u8> = (0..2 * 1601).map(|dot| u8::from(dot % 3 == 0)).collect();
    let raster = Raster {
        description: String::new(),
        columns: 1601,
        palette: vec![WHITE, BLACK],
        dots: dots.clone(),
    };
    let file = kempelen_render::png(&scene(Part::Raster(raster)), &Framing::default()).unwrap();
    let pixels = resvg::tiny_skia::Pixmap::decode_png(&file).unwrap();
    assert_eq!(
        pixels.pixels().iter().map(|pixel| u8::from(pixel.red() == 0)).collect::<Vec<_>>(),
        dots
    );
}

#[test]
fn a_gif_holds_only_what_changes() {
    let file =
        kempelen_render::gif(3, &|index| Ok((block(index as f64), Framing::default()))).unwrap();
    let mut decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        frames.push((frame.left, frame.width, frame.delay));
    }
    assert_eq!(frames, [(0, 640, 80), (0, 320, 80), (160, 320, 300)]);
}

#[test]
fn a_tone_has_its_pitch_and_its_place() {
    let file = kempelen_render::wav(&[Tone { start: 1.0, seconds: 1.0, hertz: 440.0 }]).unwrap();
    let samples: Vec<i16> = hound::WavReader::new(&file[..]).unwrap().samples().flatten().collect();
    let (silence, tone) = samples.split_at(22_050);
    let rises = tone.windows(2).filter(|pair| pair[0] <= 0 && pair[1] > 0).count();
    assert!(silence.iter().all(|&sample| sample == 0) && rises.abs_diff(440) <= 1, "{rises}");
    assert!(kempelen_render::wav(&[]).is_err());
}

#[test]
fn a_logarithmic_plot_spaces_powers_of_ten_evenly() {
    let curves = vec![Curve::new("", [(1.0, 1.0), (10.0, 0.1), (100.0, 0.01)])];
    let plot = Plot { is_logarithmic: true, ..Plot::new("", ["x", "y"], curves) };
    let svg = svg::draw(&scene(Part::Plot(plot)), &Framing::default());
    assert!(svg.contains("92.0,38.0 354.0,175.0 616.0,312.0") && svg.contains(">0.01<"), "{svg}");
}

#[test]
fn a_tile_shows_its_sign_in_a_terminal_and_grows_where_there_is_room() {
    let tile = Tile::new((1.0, 0.0), 3.0, Face::Plate(WHITE), "long").signed("s").picked(7, "");
    let drawn = |room| {
        let canvas =
            draw(&scene(mosaic(tile.clone())), &Look { room, enlarge: true, ..Look::default() });
        (canvas.to_text(false), canvas.spots())
    };
    assert_eq!(drawn((7, 9)), ("  s\n".into(), vec![(Spot(7), (2, 0))]));
    assert_eq!(drawn((8, 2)), ("    s\n\n".into(), vec![(Spot(7), (4, 0))]));
}

#[test]
fn every_card_of_both_decks_has_a_face_of_its_own() {
    let french = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].map(|suit| (suit, 2));
    let hungarian = [Suit::Bells, Suit::Acorns, Suit::Leaves, Suit::Reds].map(|suit| (suit, 7));
    for (deck, size) in [(french, 52), (hungarian, 32)] {
        let cards = deck
            .into_iter()
            .flat_map(|(suit, least)| (least..=14).map(move |rank| Some(Card { rank, suit })));
        let scenes: Vec<_> = cards
            .chain([None])
            .map(|card| scene(mosaic(Tile::new((0.0, 0.0), 2.0, Face::Card(card), "").tall(2.0))))
            .collect();
        let distinct = |draw: &dyn Fn(&Scene) -> String| {
            scenes.iter().map(draw).collect::<std::collections::HashSet<_>>().len()
        };
        assert_eq!(distinct(&|scene| svg::draw(scene, &Framing::default())), size + 1);
        assert_eq!(distinct(&|scene| draw(scene, &Look::default()).to_text(false)), size + 1);
    }
}
