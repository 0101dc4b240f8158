//! The docs are true: their commands run, their code is compiled, their links lead somewhere, and what is generated is current.

#[cfg(unix)]
mod commands;
mod entries;

use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into()
}

fn find(folder: &Path, pages: &mut Vec<PathBuf>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            find(&path, pages);
        } else if path.extension().is_some_and(|it| it == "md") {
            pages.push(path);
        }
    }
}

/// Each page's path and text.
fn pages() -> Vec<(PathBuf, String)> {
    let mut pages = vec![root().join("README.md"), root().join("ARCHITECTURE.md")];
    ["docs", "catalogue"].iter().for_each(|folder| find(&root().join(folder), &mut pages));
    pages.sort();
    let read = |path| std::fs::read_to_string(path).unwrap().replace('\r', "");
    pages.iter().map(|path| (path.clone(), read(path))).collect()
}

/// The fenced blocks in a language.
fn blocks<'a>(page: &'a str, language: &str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |it| it.strip_prefix(language)?.strip_prefix('\n'))
}

fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").step_by(2)
}

#[test]
fn the_guide_to_adding_a_game_is_the_example_that_is_compiled() {
    let guide =
        std::fs::read_to_string(root().join("docs/adding-a-game.md")).unwrap().replace('\r', "");
    let example = include_str!("../../../examples/own_game.rs").lines().skip(1);
    let shown = blocks(&guide, "rust").flat_map(str::lines).filter(|line| !line.is_empty());
    assert_eq!(
        shown.collect::<Vec<_>>(),
        example.filter(|line| !line.is_empty()).collect::<Vec<_>>()
    );
}

#[test]
fn links_lead_to_files_and_headings() {
    let anchor = |line: &str| {
        let heading =
            line.strip_prefix('#')?.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        Some(heading.replace(|it: char| !it.is_alphanumeric() && it != '-', ""))
    };
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let links = prose(&page)
            .flat_map(|text| text.split("](").skip(1))
            .filter_map(|it| it.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading =
                |text: String| text.lines().filter_map(anchor).any(|it| it == heading);
            if !target.exists()
                || !heading.is_empty() && !std::fs::read_to_string(target).is_ok_and(has_heading)
            {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
