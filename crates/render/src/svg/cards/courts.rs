//! The people on the court cards, from the waist up. The waist is at the origin.

const GOLD: &str = "#e9b424";
const LINE: &str = r##"stroke="#2a2018" stroke-width=".8" stroke-linejoin="round""##;

#[derive(Clone, Copy)]
pub enum Person {
    Page,
    Queen,
    King,
    /// The Hungarian under, in a fur cap.
    Herdsman,
    /// The Hungarian over, in a plumed shako.
    Hussar,
}

/// One who wears a coat and a trimming of these colours.
pub fn art(person: Person, (coat, trim): (&str, &str)) -> String {
    let shape = |path: &str, fill: &str| format!(r#"<path d="{path}" fill="{fill}"/>"#);
    let moustache = shape("M0-26Q-4-28-8-25-4-23 0-25 4-23 8-25 4-28 0-26", "#4a2c14");
    let (hair, dress, head) = match person {
        Person::Page => (
            shape("M-9-36Q-13-24-9-21H9Q13-24 9-36Z", GOLD),
            shape("M-15-16-9-19 17-3 19 0H10Z", trim),
            shape("M4-42Q10-54 19-50 14-42 4-40Z", trim)
                + &shape("M-12-36Q-12-45 0-45T12-36Z", coat),
        ),
        Person::Queen => (
            shape("M-8-38Q-15-26-13-15H13Q15-26 8-38Z", "#a8561c"),
            shape("M-9-19Q0-8 9-19L5 0H-5Z", trim) + &shape("M-6-20Q0-12 6-20Z", "#f7d7b5"),
            shape("M-8-37-10-45-4-41 0-48 4-41 10-45 8-37Z", GOLD),
        ),
        Person::King => (
            shape("M-9-37Q-13-26-9-22H9Q13-26 9-37Z", "#d9d6cf"),
            shape("M-16-15-8-20 0-8 8-20 16-15 4 0H-4Z", trim),
            shape("M-8-28Q-7-15 0-13 7-15 8-28 4-24 0-26-4-24-8-28", "#d9d6cf")
                + &shape("M-9-37-12-50-6-43 0-52 6-43 12-50 9-37Z", GOLD),
        ),
        Person::Herdsman => (
            String::new(),
            shape("M-6-20H6L4 0H-4Z", "#fff") + &shape("M-6-20 0-16 6-20 3-10H-3Z", trim),
            moustache + &shape("M-10-35Q-11-50 1-49 11-48 10-35Z", "#3b2f28"),
        ),
        Person::Hussar => (
            String::new(),
            shape("M-9-16H9V-13H-9ZM-10-10H10V-7H-10ZM-11-4H11V-1H-11Z", GOLD),
            moustache
                + &shape("M5-46Q8-56 17-53 14-47 7-44Z", "#fff")
                + &shape("M-12-35-8-37-9-48H9L8-35Z", trim),
        ),
    };
    let body = shape("M-21 0Q-20-19-6-21H6Q20-19 21 0Z", coat);
    let face = r##"<ellipse cy="-30" rx="8" ry="9.5" fill="#f7d7b5"/><path d="M-4.5-32h2M2.5-32h2M-2-24.5h4" stroke-width="1.3"/>"##;
    format!("<g {LINE}>{hair}{body}{dress}{face}{head}</g>")
}
