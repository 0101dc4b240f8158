use crate::{area, make, number, shapes, text_file};

#[test]
fn the_pieces_tile_the_frame_and_are_coloured_by_their_shape() {
    for seed in 0..40 {
        let (cuts, slants) = ([0, 7, 26, 300][seed % 4], [0.0, 0.15, 1.0][seed % 3]);
        let work = make(
            &format!("diagonal:cuts={cuts},slants={slants},width=300,height=100"),
            seed as u64,
        );
        let pieces = shapes(&*work, work.stages() - 1);
        assert_eq!((pieces.len(), number(&*work, "cuts")), (cuts + 3, cuts as f64));
        assert!((pieces.iter().map(|it| area(&it.0)).sum::<f64>() - 288.0 * 88.0).abs() < 1e-3);
        let (diagonal, white) = &pieces[0];
        let reaches = |x: f64, y: f64| diagonal.contains(&(x, y));
        assert!(
            white.0 == [255; 3]
                && (reaches(6.0, 6.0) && reaches(294.0, 94.0)
                    || reaches(6.0, 94.0) && reaches(294.0, 6.0))
        );
        for (corners, ink) in &pieces[1..] {
            let extent = |of: fn(&(f64, f64)) -> f64| {
                corners.iter().map(of).fold(0.0, f64::max)
                    - corners.iter().map(of).fold(1e9, f64::min)
            };
            let is_rectangle = (extent(|it| it.0) * extent(|it| it.1) - area(corners)).abs() < 1e-4;
            let is_grey = ink.0[0] == ink.0[1] && ink.0[1] == ink.0[2];
            assert!(is_rectangle != is_grey && ink.0 != [255; 3], "seed {seed}: {corners:?}");
        }
    }
}

#[test]
fn a_plotters_file_has_strokes_alone_in_a_layer_for_each_pen() {
    let svg = text_file(&*make("diagonal:plotter=true,width=297,height=210", 1), "svg");
    assert!(svg.contains(r#"width="297mm" height="210mm" viewBox="0 0 297 210""#));
    assert_eq!(
        [
            svg.matches("groupmode=\"layer\"").count(),
            svg.matches("fill=").count(),
            svg.matches("fill=\"none\"").count()
        ],
        [5; 3]
    );
    let strokes: Vec<&str> = svg
        .lines()
        .filter_map(|it| it.strip_prefix("<polyline points=\"")?.strip_suffix("\"/>"))
        .collect();
    let mut places =
        strokes.iter().flat_map(|it| it.split(' ')).map(|it| it.split_once(',').unwrap());
    assert!(
        strokes.len() > 500
            && places.all(|(x, y)| (12.6..=284.4).contains(&x.parse().unwrap())
                && (12.6..=197.4).contains(&y.parse().unwrap()))
    );
}
