//! Gregorian dates, counted as Julian days.

pub const MOST_YEAR: i64 = 9999;
pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
/// What makes the count of days begin where astronomers begin it.
const EPOCH: i64 = 1_721_060;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: i64,
    pub month: i64,
    pub day: i64,
}

pub fn days_in(year: i64, month: i64) -> i64 {
    let first = |month| Date { year, month, day: 1 }.julian_day();
    // The formula takes month 13 for the next January.
    first(month + 1) - first(month)
}

impl Date {
    pub fn new(year: i64, month: i64, day: i64) -> Option<Self> {
        let exists = (1..=MOST_YEAR).contains(&year)
            && (1..=12).contains(&month)
            && (1..=days_in(year, month)).contains(&day);
        exists.then_some(Self { year, month, day })
    }

    /// In this machine's time zone.
    pub fn today() -> Self {
        let now = jiff::ZonedDateTime::now();
        Self { year: now.year().into(), month: now.month().into(), day: now.day().into() }
    }

    /// The year and the month, if January and February end the year before, so that a leap day comes last.
    pub fn shifted(self) -> (i64, i64) {
        if self.month < 3 { (self.year - 1, self.month + 12) } else { (self.year, self.month) }
    }

    /// The terms of the formula, in whole numbers so that nothing is lost to rounding.
    pub fn terms(self) -> [i64; 7] {
        let (year, month) = self.shifted();
        let short_months = (4 * month + 23) / 10;
        [
            1461 * year / 4,
            -(year / 100),
            year / 400,
            31 * (month - 1),
            -short_months,
            self.day,
            EPOCH,
        ]
    }

    pub fn julian_day(self) -> i64 {
        self.terms().iter().sum()
    }

    /// The Julian day of the same words in the old, Julian calendar, whose centuries all have a leap day.
    pub fn old_style_day(self) -> i64 {
        let terms = self.terms();
        self.julian_day() - terms[1] - terms[2] - 2
    }

    /// From 0 for Monday.
    pub fn weekday(self) -> usize {
        (self.julian_day() % 7) as usize
    }

    /// The date so many days later. It may pass the last year.
    pub fn after(self, days: i64) -> Self {
        let wanted = self.julian_day() + days;
        let first = |months: i64| Self { year: months / 12, month: months % 12 + 1, day: 1 };
        // No month is shorter than 28 days or longer than 31, so this is not too early.
        let latest = 12 * self.year + self.month + days.max(0) / 28 + 1;
        let month =
            (12..=latest).rev().map(first).find(|it| it.julian_day() <= wanted).unwrap_or(self);
        Self { day: wanted - month.julian_day() + 1, ..month }
    }

    pub fn iso(self) -> String {
        format!("{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }

    pub fn month_name(self) -> &'static str {
        MONTHS[self.month as usize - 1]
    }
}

impl std::fmt::Display for Date {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} {}", self.day, self.month_name(), self.year)
    }
}
