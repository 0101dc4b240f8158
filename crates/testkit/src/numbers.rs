//! A game that is played by numbers must be the one that is played by text.

use std::collections::HashSet;

use kempelen_core::Turn;
use kempelen_session::{Playthrough, Session, Verbs};

use crate::place;

/// Every action's name is compared in about so many of a game's positions.
const POSITIONS_NAMED: usize = 12;

pub fn check_replay(session: &Session) {
    if matches!(session.position().verbs(), Verbs::Model(_)) {
        return;
    }
    let mut game = Playthrough::of(&session.rewound(0)).unwrap();
    for (ply, (position, action)) in session.history().enumerate() {
        let at = || place(&session.rewound(ply));
        assert_eq!(game.turn(), position.turn(), "{}", at());
        let Ok(legal) = game.legal() else {
            assert!(!position.choices().1, "{}: some actions have no number", at());
            game.play(action).unwrap();
            continue;
        };
        let distinct: HashSet<_> = legal.iter().collect();
        assert_eq!(distinct.len(), legal.len(), "{}: two actions share a number", at());
        if ply % session.ply().div_ceil(POSITIONS_NAMED) == 0 && legal.len() < 2000 {
            let names = legal.iter().map(|&number| game.name(number).unwrap());
            let listed = position.choices().0.into_iter().map(|choice| choice.action);
            assert!(names.eq(listed), "{}: the numbers are not those of its actions", at());
        }
        game.play(action).unwrap();
    }
    assert_eq!(game.turn() == Turn::Over, session.turn() == Turn::Over, "{}", place(session));
}
