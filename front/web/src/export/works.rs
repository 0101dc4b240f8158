//! A maker's work as files.

use kempelen_core::scene::{Part, Scene};
use kempelen_core::{Error, Result, Work};
use kempelen_render::svg::{self, Framing};

use super::document::document;
use super::{PICTURES, film};

/// The extensions that suit a work, of which `scene` is the last stage.
pub(crate) fn formats(work: &dyn Work, scene: &Scene) -> Vec<&'static str> {
    let usual = [
        ("txt", true),
        ("svg", true),
        ("png", true),
        ("gif", work.stages() > 1),
        ("html", work.pages().next().is_some()),
        ("wav", !scene.sound.is_empty()),
    ];
    let usual =
        usual.into_iter().filter(|(format, suits)| *suits && !work.formats().contains(format));
    usual.map(|(format, _)| format).chain(work.formats().iter().copied()).collect()
}

/// A maker's work as `txt`, `svg`, `png`, a `gif` of its making, `html` to print, `wav`, or a format of its own.
pub fn work(work: &dyn Work, format: &str, go_on: &dyn Fn() -> Result<()>) -> Result<Vec<u8>> {
    let finished = || work.scene(work.stages() - 1);
    let is_paged = || work.pages().next().is_some();
    let pages = || work.pages().map(|page| go_on().map(|()| page));
    // A sheet that is alone needs no margin.
    let frame = |stage| {
        let scene = work.scene(stage);
        let is_sheet = matches!(scene.parts[..], [Part::Drawing(_) | Part::Page(_)]);
        let is_bare = is_sheet && scene.gauges.is_empty();
        go_on().map(|()| (scene, if is_bare { Framing::default() } else { Framing::captioned("") }))
    };
    match format {
        _ if work.formats().contains(&format) => work.file(format),
        "txt" => Ok(work.text().into_bytes()),
        "wav" => kempelen_render::wav(&finished().sound),
        "svg" if is_paged() => {
            let scene = Scene::new(pages().collect::<Result<_>>()?, Vec::new());
            Ok(svg::draw(&scene, &Framing::default()).into_bytes())
        }
        "html" if is_paged() => {
            let draw = |page| svg::draw(&Scene::new(vec![page], Vec::new()), &Framing::default());
            let body = pages().map(|page| page.map(draw)).collect::<Result<String>>()?;
            Ok(document("Kempelen", "css/pages.css", false, &body).into_bytes())
        }
        "gif" if !work.moments().is_empty() => kempelen_render::timed_gif(&work.moments(), &frame),
        _ if PICTURES.contains(&format) => film(format, work.stages(), &frame),
        _ => Err(Error::unknown("format", format, &formats(work, &finished()))),
    }
}
