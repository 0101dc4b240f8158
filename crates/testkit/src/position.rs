//! What must hold of any one position.

use std::collections::HashSet;

use kempelen_core::scene::{Ask, Choice, Pick, Picker, View};
use kempelen_core::{Player, Turn};
use kempelen_search::Budget;
use kempelen_session::{GameVerbs, Session, Verbs};

use crate::{place, text};

/// Clicking through every choice costs the square of their number, so only this many are tried.
const CHOICES_CLICKED: usize = 40;

pub fn check(session: &Session) {
    let (position, at) = (session.position(), place(session));
    let (choices, is_complete) = position.choices();
    assert_eq!(
        choices.is_empty(),
        session.turn() == Turn::Over,
        "{at}: there are actions just until it is over"
    );
    assert_eq!(
        session.outcome().is_some(),
        session.turn() == Turn::Over,
        "{at}: there is an outcome just when it is over"
    );
    assert!(
        session.outcome().is_none_or(|outcome| !outcome.reason.is_empty()),
        "{at}: a result needs its reason"
    );

    let names: HashSet<&str> = choices.iter().map(|choice| choice.action.as_str()).collect();
    assert_eq!(names.len(), choices.len(), "{at}: two actions share a name");
    for name in ["", "?", "0", "-1", "é", "a1-", "99999999999999999999", "x:y"]
        .into_iter()
        .filter(|name| !names.contains(name))
    {
        let is_control =
            matches!(position.verbs(), Verbs::Model(model) if model.controls().len() == 1);
        assert!(is_control || session.clone().play(name).is_err(), "{at}: `{name}` was accepted");
    }
    if session.turn() != Turn::Chance {
        check_scene(session, &[&choices[..], &position.amendments()].concat());
    }
    match position.verbs() {
        Verbs::Model(model) => {
            assert_eq!(
                model.measure().len(),
                model.quantities().len(),
                "{at}: every quantity needs a name"
            );
            assert!(
                model.measure().iter().all(|value| value.is_finite()),
                "{at}: a quantity is not finite"
            );
            return;
        }
        Verbs::Game(game) => check_game(session, game, (&choices, is_complete)),
        _ => {}
    }

    for name in names {
        assert!(!name.contains(char::is_whitespace), "{at}: `{name}` is not one word");
        for typed in [name.to_owned(), name.to_uppercase()] {
            assert_eq!(
                position.play(&typed).map(|(written, _)| written).as_deref(),
                Ok(name),
                "{at}: an action does not read back"
            );
        }
    }
    for choice in &choices {
        let label = position.label(&choice.action);
        let read = label.map_or(choice.action.clone(), |label| position.play(&label).unwrap().0);
        assert_eq!(read, choice.action, "{at}: a label does not read back");
    }
    // A position's text does not say how often it has stood.
    if position.is_claimed() {
        return;
    }
    let copy =
        session.set_up(Some(&text(session)), 0).unwrap_or_else(|error| panic!("{at}: {error}"));
    assert_eq!(
        (text(&copy), copy.turn()),
        (text(session), session.turn()),
        "{at}: the position does not read back"
    );
    assert_eq!(
        copy.position().choices().0,
        choices,
        "{at}: its text loses something that decides the actions"
    );
    if let (Verbs::Game(played), Verbs::Game(fresh)) = (position.verbs(), copy.position().verbs()) {
        assert_eq!(played.key(), fresh.key(), "{at}: the key after play differs from a fresh one");
        assert_eq!(session.outcome(), copy.outcome(), "{at}: its text loses the result");
    }
}

/// Every action can be made by clicking on things that are drawn.
fn check_scene(session: &Session, choices: &[Choice]) {
    let (scene, at) = (session.scene(&View::of(session.turn().player())), place(session));
    assert_eq!(scene.choices, choices, "{at}: the mover's scene lacks actions");
    let spots: HashSet<_> = scene.spots().into_iter().collect();
    assert_eq!(spots.len(), scene.spots().len(), "{at}: a spot is drawn twice");
    assert!(
        scene.last.iter().all(|spot| spots.contains(spot)),
        "{at}: the last turn is marked off the scene"
    );
    for choice in choices {
        assert!(
            choice.picks.iter().flat_map(Pick::spots).all(|spot| spots.contains(spot)),
            "{at}: {choice:?} is off the scene"
        );
    }
    let (asked, picked): (Vec<_>, Vec<_>) =
        choices.iter().partition(|choice| choice.picks.is_empty());
    for Choice { action, .. } in asked {
        let is_asked = |ask: &Ask| match ask.slots.len() {
            0 => action.strip_prefix(&ask.prefix).is_some_and(|n| n.parse::<u64>().is_ok()),
            slots => ask.spelling(action).is_some_and(|keys| {
                keys.len() == slots && keys.iter().chain(&ask.slots).all(|it| spots.contains(it))
            }),
        };
        assert!(
            scene.asks.iter().any(is_asked),
            "{at}: {action} has no picks, and is not asked for"
        );
    }
    for &choice in picked.iter().step_by(picked.len().div_ceil(CHOICES_CLICKED).max(1)) {
        let mut picker = Picker::default();
        let targets = choice.picks.iter().flat_map(|pick| pick.targets().into_iter().rev());
        let made: Vec<_> = targets.map(|target| picker.click(choices, target)).collect();
        assert_eq!(made.last(), Some(&Some(choice)), "{at}: its picks do not make {choice:?}");
        assert_eq!(
            made.iter().flatten().count(),
            1,
            "{at}: another action is made on the way to {choice:?}"
        );
    }
}

fn check_game(session: &Session, game: &dyn GameVerbs, (choices, is_complete): (&[Choice], bool)) {
    let (at, seats) = (place(session), session.position().offer().seats.len() as u8);
    if session.turn() == Turn::Chance {
        let outcomes = game.outcomes();
        assert!(
            outcomes.iter().all(|(_, probability)| *probability > 0.0),
            "{at}: an outcome is impossible"
        );
        assert!(
            !is_complete
                || (outcomes.iter().map(|(_, probability)| probability).sum::<f64>() - 1.0).abs()
                    < 1e-9,
            "{at}: probabilities do not sum to one"
        );
    }
    let after = |choice: &Choice| {
        session.position().play(&choice.action).unwrap().1.choices().0.len() as u64
    };
    if choices.len() <= 30 && is_complete {
        let counted = game.perft(2, &Budget::default(), &|_| {}).unwrap();
        let may_differ = session.position().offer().counts_past_draws
            && (choices.is_empty() || choices.iter().any(|choice| after(choice) == 0));
        let listed = choices.iter().map(after).sum::<u64>();
        assert!(
            counted == listed || may_differ && counted > listed,
            "{at}: counting and listing disagree"
        );
    }
    if let Some(outcome) = session.outcome() {
        assert!(
            session.position().offer().house || outcome.payoffs.iter().sum::<f64>().abs() < 1e-6,
            "{at}: payoffs do not sum to zero"
        );
    }
    let value = |seat| {
        game.terms(Player(seat)).map_or(0, |(terms, _)| terms.iter().map(|term| term.points).sum())
    };
    assert_eq!((0..seats).map(value).sum::<i32>(), 0, "{at}: evaluations do not sum to zero");
    for seat in (0..seats).map(Player) {
        let (shape, values) =
            game.tensor(seat).unwrap_or_else(|| panic!("{at}: a game needs a tensor"));
        assert_eq!(
            shape.iter().product::<usize>(),
            values.len(),
            "{at}: the tensor has the wrong shape"
        );
        assert!(values.iter().all(|value| value.is_finite()), "{at}: the tensor is not finite");
    }
}
