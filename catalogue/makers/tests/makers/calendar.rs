use jiff::civil::date;
use kempelen_core::Work;

use crate::{made_from, make, number, refuses, registry, value};

#[test]
fn every_day_from_1583_to_2400_has_the_weekday_that_jiff_gives_it() {
    let (registry, mut day, mut count) = (registry(), date(1583, 1, 1), 2_299_239.0);
    while day.year() <= 2400 {
        let spec = format!("calendar:date={}-{}-{}", day.year(), day.month(), day.day());
        let work = registry.make(&spec, 0, &|_| Ok(())).unwrap();
        let found = [number(&*work, "weekday_number"), number(&*work, "julian_day")];
        assert_eq!(found, [f64::from(day.weekday().to_monday_one_offset()), count], "{spec}");
        (day, count) = (day.tomorrow().unwrap(), count + 1.0);
    }
}

#[test]
fn the_working_is_shown() {
    let text = make("calendar:date=2000-01-01", 0).text();
    for part in [
        "is a Saturday",
        "month 13 of 1999",
        "[365.25 × 1999]",
        "730134",
        "2451545 = 7 × 350220 + 5",
    ] {
        assert!(text.contains(part), "{text}");
    }
    // The last day of the old calendar.
    assert!(make("calendar:date=1582-10-04", 0).text().contains("it was a Thursday"));
}

#[test]
fn a_date_is_read_only_if_it_has_one_meaning() {
    let forms = [
        "2005. 04. 03.",
        "3 april 2005",
        "Sunday, April 3rd, 2005",
        "03-Apr-2005",
        "2005-04-03T09:30:00",
        "3/4/2005,order=dmy",
        "4/3/2005,order=mdy",
        "2005/4/3,order=dmy",
    ];
    for form in forms {
        assert_eq!(
            value(&*make(&format!("calendar:date={form}"), 0), "date").to_string(),
            "2005-04-03",
            "{form}"
        );
    }
    assert_eq!(value(&*make("calendar:date=12/25/2005", 0), "weekday").to_string(), "Sunday");
    refuses("calendar:date=03/04/05", "", "mean 3 April '05 or 4 March '05 or 5 April '03?");
    refuses("calendar:date=03/04/05,order=dmy", "", "mean 3 April 1905 or 3 April 2005?");
    refuses(
        "calendar:born=03.04.2005",
        "",
        "born: does `03.04.2005` mean 3 April 2005 or 4 March 2005?",
    );
    refuses("calendar:date=1900-02-29", "", "no such day");
    refuses("calendar:date=25/12/2005,order=mdy", "", "no such day");
    refuses("calendar:date=3 April", "", "a year");
}

fn list(work: &dyn Work) -> String {
    work.text().rsplit("\n\n").next().unwrap().into()
}

#[test]
fn the_users_dates_are_marked() {
    let expected = "Sun 28 Feb  Leap (2004)\nMon 15 Mar  Anna, 10 years wed\n";
    let files = [
        "15 March Anna, 10 years wed\n2004-02-29 Leap\n1 May 2030 Later\n",
        "Our dates\n\nName;Day\n\"Anna, 10 years wed\";15.03.\nLeap;29.2.2004\n",
        "March 15,\"Anna, 10 years wed\"\nFebruary 29, 2004 Leap\n",
        "date,name\n15 March,Anna, 10 years wed\n,\n2004-02-29;Leap;\n",
    ];
    for file in files {
        let work = made_from("calendar:year=2027,file=f", file);
        assert_eq!((&list(&*work)[..], work.text().matches('*').count()), (expected, 2), "{file}");
    }
    refuses(
        "calendar:file=f",
        "15 March Anna\n3/4 Ben",
        "f: line 2: does `3/4` mean 3 April or 4 March?",
    );
    refuses("calendar:file=f", "15 March Anna\nsoon Ben", "line 2");
    let many: String = (1..=31).map(|day| format!("{day} May Holiday\n")).collect();
    assert_eq!(made_from("calendar:file=f", many).pages().count(), 2);
}

#[test]
fn a_week_begins_where_it_is_told_to() {
    let january = |week| {
        make(&format!("calendar:year=2024,week={week}"), 0).text().lines().nth(4).unwrap()[..20]
            .to_owned()
    };
    assert_eq!(
        [january("monday"), january("sunday")],
        [" 1  2  3  4  5  6  7", "    1  2  3  4  5  6"]
    );
}

#[test]
fn a_life_is_counted_and_its_curves_are_called_a_pastime() {
    let work = make("calendar:born=2000-01-01,date=2000-01-08", 0);
    assert_eq!(
        ["days_lived", "days_slept", "emotional"].map(|it| number(&*work, it)),
        [7.0, 2.0, 100.0]
    );
    assert!(work.text().contains("Day 1000 falls on 27 September 2002"));
    assert!(
        work.text().contains("no scientific basis")
            && format!("{:?}", work.scene(0).parts[1]).contains("no scientific basis")
    );
    // After 23 × 28 × 33 days the three curves begin together again.
    let work = make("calendar:born=1900-01-01,date=1958-03-10,meals=2", 0);
    let names = ["days_lived", "days_eaten", "physical", "emotional", "intellectual"];
    assert_eq!(names.map(|it| number(&*work, it)), [21_252.0, 1771.0, 0.0, 0.0, 0.0]);
    refuses("calendar:born=2001-01-01,date=2000-01-01", "", "is after");
}
