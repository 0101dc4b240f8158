//! The screen, driven by events as a terminal would send them.

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::style::Color;

use super::{App, input, view};
use crate::play::{Host, Keeper};

struct Player {
    app: App,
    terminal: Terminal<TestBackend>,
}

impl Player {
    fn new<const N: usize>(spec: &str, seats: [&str; N], colour: bool) -> Self {
        let mut registry = kempelen_session::Registry::default();
        kempelen_ktor::register(&mut registry);
        kempelen_cards::register(&mut registry);
        kempelen_chance::register(&mut registry);
        kempelen_simulations::register(&mut registry);
        let table = kempelen_session::Table::new(registry.open(spec, 1).unwrap(), &seats).unwrap();
        let keeper = Keeper::new("game", None, None, &table);
        let app = App::new(Host::new(table, keeper, "# Rules".into()), None, colour);
        let mut player = Self { app, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap() };
        player.send(Event::FocusGained);
        player
    }

    /// Sends an event, waits for the machine, and draws.
    fn send(&mut self, event: Event) {
        input::handle(&mut self.app, &event);
        self.app.advance();
        let waits = |app: &App| {
            app.host.table.person_to_act().is_none() && app.host.table.session().outcome().is_none()
        };
        while self.app.thinking.is_some() || waits(&self.app) {
            std::thread::sleep(std::time::Duration::from_millis(1));
            self.app.advance();
        }
        self.terminal.draw(|frame| view::draw(frame, &mut self.app)).unwrap();
    }

    fn keys(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|&key| self.send(Event::Key(key.into())));
    }

    fn control(&mut self, letter: char) {
        self.send(Event::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)));
    }

    fn enter(&mut self, line: &str) {
        self.keys(&line.chars().map(KeyCode::Char).chain([KeyCode::Enter]).collect::<Vec<_>>());
    }

    fn rows(&self) -> Vec<String> {
        let buffer = self.terminal.backend().buffer();
        buffer
            .content
            .chunks(buffer.area.width.max(1).into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect())
            .collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.rows().iter().any(|row| row.contains(text))
    }

    fn find(&self, text: &str) -> (u16, u16) {
        let found = (0..)
            .zip(self.rows())
            .find_map(|(y, row)| Some((row[..row.find(text)?].chars().count() as u16, y)));
        found
            .unwrap_or_else(|| panic!("`{text}` is not on the screen:\n{}", self.rows().join("\n")))
    }

    fn click(&mut self, (column, row): (u16, u16)) {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    /// Clicks the cell in `column` and `row`, counted from a1, going by the labels on the screen.
    fn click_cell(&mut self, column: u16, row: u16) {
        let (x, y) = self.find("a b c");
        self.click((x + 2 * column, y - 3 - row));
    }

    fn moves(&self) -> String {
        self.app.host.table.record().actions.join(" ")
    }
}

#[test]
fn every_operation_can_be_made_with_the_mouse() {
    let mut player = Player::new("ktor:size=9,level=4", ["human", "human"], false);
    player.click_cell(0, 0);
    player.click(player.find("[end]"));
    for (column, row) in [(4, 4), (5, 4), (5, 4), (5, 5), (5, 5), (4, 5)] {
        player.click_cell(column, row);
    }
    player.click(player.find("[migrate]"));
    player.click_cell(4, 5);
    player.click_cell(4, 4);
    player.click(player.find("[west]"));
    player.click(player.find("[land]"));
    for (column, row) in [(3, 4), (3, 5), (8, 8)] {
        player.click_cell(column, row);
    }
    assert_eq!(player.moves(), "a1 end e5 f5 f5-f6 f6-e6 e5+e6:w lift:d5 lift:d6 drop:i9");
}

#[test]
fn the_ring_is_the_far_side_and_a_slip_is_not_a_move() {
    let mut player = Player::new("ktor:size=9", ["human", "human"], false);
    player.enter("a1 end e5");
    player.click_cell(4, 4);
    player.click_cell(7, 7);
    assert_eq!(player.moves(), "a1 end e5");
    player.click_cell(10, 2);
    assert_eq!(player.moves(), "a1 end e5 a3");
}

#[test]
fn keys_play_undo_and_redo_against_the_machine() {
    let mut player = Player::new("ktor:size=9,step=0", ["human", "casual"], true);
    player.keys(&[KeyCode::Up, KeyCode::Up, KeyCode::Left, KeyCode::Enter]);
    let played = player.moves();
    assert!(
        played.starts_with("d6 end ") && played.ends_with(" end"),
        "a person with nothing else ends the turn: {played}"
    );
    player.control('z');
    assert_eq!(player.moves(), "");
    player.control('y');
    assert_eq!(player.moves(), played);
    player.enter("d6");
    assert!(player.shows("d6 is not empty") && player.moves() == played);
    player.enter("stronger");
    assert!(player.shows("White: club"));
    player.control('c');
    assert!(player.shows("This game is not saved") && !player.app.leaving);
    player.enter("resign");
    assert!(player.shows("White wins: Black resigned."));
    player.enter("rematch");
    assert!(player.shows("White: you") && player.moves().ends_with(" end"));
}

#[test]
fn without_colour_there_is_none_and_the_last_turn_is_still_marked() {
    let mut player = Player::new("ktor:size=19", ["human", "human"], false);
    player.enter("s19 end");
    assert!(player.shows("X*") && player.shows("s a b c d e f g h i j k l m n o p q r s a"));
    assert!(
        player
            .terminal
            .backend()
            .buffer()
            .content
            .iter()
            .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
    );
}

#[test]
fn secrets_stay_off_the_screen() {
    let mut player = Player::new("kuhn", ["human", "ismcts"], true);
    player.keys(&[KeyCode::Char('?')]);
    assert!(player.shows("Hint: ") && player.shows("░") && player.shows("Draw lots"));
    player.keys(&[KeyCode::Enter]);
    assert!(player.moves().contains("check") && !player.shows("opponent:"));

    let mut shared = Player::new("kuhn", ["human", "human"], true);
    shared.enter("check");
    assert!(shared.shows("Pass the screen to Dealer") && !shared.shows("♠"));
}

#[test]
fn no_size_of_window_breaks_it() {
    let mut player = Player::new("ktor:size=19,level=5", ["human", "human"], true);
    for (width, height) in [(0, 0), (1, 1), (49, 30), (50, 12), (61, 13), (300, 100)] {
        player.terminal.backend_mut().resize(width, height);
        player.keys(&[KeyCode::Down, KeyCode::Tab, KeyCode::F(1), KeyCode::PageDown, KeyCode::Esc]);
        player.enter(&"long ".repeat(30));
        assert_eq!(player.shows("not an action"), width >= 50);
    }
}

#[test]
fn a_maze_is_drawn_with_keys_and_pointer_and_the_mouse_is_watched() {
    let mut registry = kempelen_session::Registry::default();
    kempelen_puzzles::register(&mut registry);
    let session = registry.open("maze", 0).unwrap().set_up(Some("S../.../..."), 0).unwrap();
    let table = kempelen_session::Table::new(session, &["human"]).unwrap();
    let keeper = Keeper::new("maze", None, None, &table);
    let app = App::new(Host::new(table, keeper, String::new()), None, false);
    let mut player = Player { app, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap() };
    assert!(player.app.editing);
    let mut workshop = super::workshop::Workshop::open(&mut player.app).unwrap();
    let mut send = |player: &mut Player, event: Event| {
        workshop.handle(&mut player.app, &event);
        while workshop.advance() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        player.terminal.draw(|frame| workshop.draw(frame, &mut player.app)).unwrap();
    };
    use KeyCode::{Char, Down, Enter, Esc, Right};
    for key in [Char('+'), Char('+'), Char('+'), Down, Down, Char('3'), Right, Char('2')] {
        send(&mut player, Event::Key(key.into()));
    }
    let (middle, _) = *player
        .app
        .layout
        .areas
        .iter()
        .find(|(_, control)| format!("{control:?}").contains("Spot(4)"))
        .unwrap();
    let kind = MouseEventKind::Down(MouseButton::Left);
    send(
        &mut player,
        Event::Mouse(MouseEvent {
            kind,
            column: middle.x,
            row: middle.y,
            modifiers: KeyModifiers::NONE,
        }),
    );
    send(&mut player, Event::Key(Enter.into()));
    let screen = player.rows().join("\n");
    assert!(
        screen.contains("there is a way to the cheese") && screen.contains("*   x   x"),
        "{screen}"
    );
    [Esc, Esc].into_iter().for_each(|key| send(&mut player, Event::Key(key.into())));
    assert_eq!(
        (player.app.editing, player.app.host.table.session().from().unwrap().as_str()),
        (false, "S../.#./C#.")
    );
}

#[test]
fn a_word_is_spelt_by_clicks_even_if_it_is_a_command() {
    let mut player = Player::new("word-radar:list=rules", ["human", "best"], false);
    let (x, y) = player.find("E  L  R  S  U");
    [2, 4, 1].into_iter().for_each(|key| player.click((x + 3 * key, y)));
    assert!(player.shows("R  U  L  _  _"));
    [0, 3].into_iter().for_each(|key| player.click((x + 3 * key, y)));
    assert_eq!(player.moves(), "rules rules");
}

#[test]
fn a_race_is_shown_before_its_result_until_a_key_skips_it() {
    let mut player = Player::new("horse-race", ["human"], false);
    player.enter("1:10");
    assert!(player.shows("any key skips") && !player.shows("wins"));
    player.keys(&[KeyCode::Char('x')]);
    assert!(player.shows("wins") && player.app.typed.is_empty());
}

#[test]
fn a_models_dials_are_turned_by_keys_the_mouse_and_a_hint() {
    let mut player = Player::new("diploma", ["human"], false);
    player.keys(&[KeyCode::Right, KeyCode::Down, KeyCode::Left, KeyCode::Enter]);
    assert_eq!(player.moves(), "4,2,3");
    player.click(player.find("▸ ─"));
    player.keys(&[KeyCode::Enter]);
    assert!(player.shows("must add up to") && player.moves() == "4,2,3");
    player.keys(&[KeyCode::Char('?')]);
    let hint = player.app.host.hint().unwrap().best().clone();
    player.keys(&[KeyCode::Enter]);
    assert_eq!(player.moves(), format!("4,2,3 {hint}"));
}

#[test]
fn a_line_of_talk_is_one_action_even_if_it_begins_like_a_command() {
    let mut player = Player::new("small-talk", ["human"], false);
    ["Foggy, is it not?", "go on then", "/undo"].iter().for_each(|line| player.enter(line));
    assert_eq!(player.moves(), "Foggy,_is_it_not?");
    assert!(player.shows("December 1952"));
}
