//! A session as text, SVG and pixels, and in files.

use std::io::Cursor;

use kempelen::core::scene::View;
use kempelen::core::{Error, Result};
use kempelen::render::svg::Framing;
use kempelen::render::text::{self, Look};
use kempelen::session::{Record, Session, Table};
use kempelen_web::export;
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::errors::Raise;

const ROOM: (usize, usize) = (80, 40);

pub fn characters(session: &Session, view: &View) -> String {
    let scene = session.picture(view);
    let board = text::draw(&scene, &Look { room: ROOM, ..Look::default() }).to_text(false);
    format!(
        "{board}{}{}\n",
        text::gauges(&scene.gauges, ROOM.0, false).to_text(false),
        session.status()
    )
}

pub fn record(session: &Session) -> Record {
    Record::of(session, vec![Table::HUMAN.to_owned(); session.position().offer().seats.len()])
}

/// A picture, a record, or a file in one of the entry's own formats.
pub fn file(
    session: &Session,
    view: &View,
    format: &str,
    go_on: &dyn Fn() -> Result<()>,
) -> Result<Vec<u8>> {
    if format == export::RECORD {
        return Ok(record(session).to_json().into_bytes());
    } else if !export::PICTURES.contains(&format) {
        let registry = kempelen::registry();
        if registry.format_for(session.spec()).is_ok_and(|own| own.name == format) {
            return export::games(&registry, &record(session)).map(String::into_bytes);
        }
    }
    export::session(session, view, &Framing::default(), format, go_on)
}

pub fn svg(session: &Session, view: &View) -> PyResult<String> {
    Ok(String::from_utf8_lossy(&file(session, view, "svg", &|| Ok(())).raise()?).into_owned())
}

/// Rows of pixels, each red, green and blue.
pub fn pixels<'py>(
    py: Python<'py>,
    session: &Session,
    view: &View,
) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let decode = |bytes: Vec<u8>| {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
        reader.next_frame(&mut pixels).map(|frame| (frame, pixels))
    };
    let bytes = file(session, view, "png", &|| Ok(())).raise()?;
    let (frame, pixels) =
        decode(bytes).map_err(|error| Error::failure(error.to_string())).raise()?;
    let colours = pixels.chunks_exact(frame.color_type.samples()).flat_map(|pixel| &pixel[..3]);
    PyArray1::from_iter(py, colours.copied()).reshape([
        frame.height as usize,
        frame.width as usize,
        3,
    ])
}
