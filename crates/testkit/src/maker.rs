//! What must hold of a maker.

use kempelen_session::Registry;

pub fn check(registry: &Registry, spec: &str, seed: u64) {
    let [work, again] = [(); 2].map(|()| registry.make(spec, seed, &|_| Ok(())).unwrap());
    assert!(!work.text().is_empty() && work.stages() > 0, "{spec} made nothing");
    assert_eq!(
        (work.text(), work.values()),
        (again.text(), again.values()),
        "{spec}: one seed, two works"
    );
    for stage in [0, work.stages() / 2, work.stages() - 1] {
        let scene = work.scene(stage);
        assert!(!scene.parts.is_empty(), "{spec}: stage {stage} shows nothing");
        assert_eq!(scene, again.scene(stage), "{spec}: one seed, two pictures");
    }
    for format in work.formats() {
        assert!(!work.file(format).unwrap().is_empty(), "{spec}: its .{format} file is empty");
    }
    let moments = work.moments();
    assert!(
        moments.is_empty() || moments.len() == work.stages() && moments.is_sorted(),
        "{spec}: its moments are not those of its stages"
    );
}
