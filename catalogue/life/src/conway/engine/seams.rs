//! A bounded field for an engine that knows only the plane: before each generation the cells that
//! lie beyond the edges are drawn there, and after it they are cut away.

use kempelen_core::{Area, Result};
use rustc_hash::FxHashSet;

use crate::conway::field::{Field, Joins};
use crate::conway::tree::{Pattern, Place};

/// The live cells just outside the field.
fn ghosts(field: &Field, pattern: &Pattern) -> Vec<Place> {
    let area @ Area { left, top, right, bottom } = field.area();
    let edges = [
        Area { right: left, ..area },
        Area { left: right, ..area },
        Area { bottom: top, ..area },
        Area { top: bottom, ..area },
    ];
    let alive: FxHashSet<Place> = edges.iter().flat_map(|edge| pattern.cells(edge)).collect();
    let outer = Area { left: left - 1, top: top - 1, right: right + 1, bottom: bottom + 1 };
    let mut places: Vec<Place> = if field.is_plain() {
        let [width, height] = field.sides.map(|side| side.length);
        let copies = |&(x, y): &Place| {
            (0..9).map(move |k| (x + (k % 3 - 1) * width, y + (k / 3 - 1) * height))
        };
        alive.iter().flat_map(copies).collect()
    } else {
        let rows = (outer.left..=outer.right).flat_map(|x| [(x, outer.top), (x, outer.bottom)]);
        rows.chain((top..=bottom).flat_map(|y| [(outer.left, y), (outer.right, y)])).collect()
    };
    places.retain(|&place| {
        outer.holds(place)
            && !area.holds(place)
            && field.cell(place).is_some_and(|cell| alive.contains(&cell))
    });
    places
}

/// How many empty cells there are between life and the nearest edge.
pub fn margin(field: &Field, pattern: &Pattern) -> i128 {
    let area = field.area();
    pattern.extent().map_or(i128::MAX, |own| {
        let across = (own.left - area.left).min(area.right - own.right);
        across.min(own.top - area.top).min(area.bottom - own.bottom)
    })
}

/// Goes on by at least one generation and at most `steps`, and says by how many. `on_plane` is the engine.
pub fn advance(
    field: &Field,
    pattern: &Pattern,
    steps: u64,
    on_plane: impl FnOnce(&Pattern, u64) -> Result<Pattern>,
) -> Result<(Pattern, u64)> {
    let margin = margin(field, pattern);
    // Until life can have reached an edge, the field is the plane.
    if margin > 0 {
        let steps = 1 << margin.min(steps.into()).ilog2();
        return Ok((on_plane(pattern, steps)?, steps));
    }
    let ghosts = if field.joins == Joins::None { Vec::new() } else { ghosts(field, pattern) };
    let next = on_plane(&pattern.overlaid(&Pattern::of_cells(ghosts)?, true), 1)?;
    Ok((next.clipped(&field.area()), 1))
}
