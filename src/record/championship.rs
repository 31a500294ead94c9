//! The Chinese Computer Games Championship's text:
//! `{[C5][first team][second team][result][time and place][event];B(J,10);W(L,10)}`.

use anyhow::{Context, Result, bail, ensure};

use super::draft::Draft;
use super::tree::Move;
use super::{GameResult, comment, excerpt};
use crate::game::{Color, Origin, Point, Rule};

const SIZE: usize = 15;
/// The properties of the fields after the game's type. The result is read apart.
const FIELDS: [&str; 5] = ["PB", "PW", "RE", "DT", "EV"];
const RESULTS: [(&str, GameResult); 6] = [
    ("先手胜", GameResult::Win(Color::Black)),
    ("先手勝", GameResult::Win(Color::Black)),
    ("后手胜", GameResult::Win(Color::White)),
    ("後手勝", GameResult::Win(Color::White)),
    ("和棋", GameResult::Draw),
    ("平局", GameResult::Draw),
];

pub(super) fn recognises(text: &str) -> bool {
    opens_game(comment::skip(text))
}

fn opens_game(text: &str) -> bool {
    text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['[', '{']))
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Result<Draft>> {
    let mut cursor = Cursor { rest: text, line: 1 };
    std::iter::from_fn(move || {
        cursor.skip_spaces();
        (!cursor.rest.is_empty()).then_some(())?;
        let start = cursor.rest.len();
        let game = cursor.game().with_context(|| format!("line {}", cursor.line));
        if game.is_err() {
            let rest = cursor.rest;
            let mut braces = rest.match_indices('{').map(|(at, _)| at);
            let next = braces.find(|&at| rest.len() - at < start && opens_game(&rest[at..]));
            cursor.take(next.unwrap_or(rest.len()));
        }
        Some(game)
    })
}

struct Cursor<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Cursor<'a> {
    fn game(&mut self) -> Result<Draft> {
        ensure!(self.accept(&['{']), "expected a game's {{, but found {}", excerpt(self.rest));
        ensure!(self.accept(&['[', '{']), "the game does not start with [C5]");
        let kind = self.until(&[']', '}'])?;
        ensure!(kind.eq_ignore_ascii_case("C5"), "game type {} is not gomoku", excerpt(kind));
        let mut draft = Draft::default();
        // The championship forbids Black's fouls.
        (draft.size, draft.rule) = (Some(SIZE), Some(Rule::Renju));
        draft.origin = Some(Origin::Bottom);
        let mut names = FIELDS.into_iter().chain(std::iter::repeat("GC"));
        while self.accept(&['[']) {
            let field = self.until(&[']'])?;
            match RESULTS.iter().find(|(word, _)| *word == field) {
                Some(&(_, result)) => {
                    draft.result = Some(result);
                    names = FIELDS.into_iter().chain(std::iter::repeat("GC"));
                    names.find(|&name| name == "RE");
                }
                None => draft.describe(names.next().unwrap_or("GC"), field)?,
            }
        }
        loop {
            while self.accept(&[';', '；']) {}
            if self.accept(&['}']) {
                return Ok(draft);
            }
            self.play(&mut draft)?;
        }
    }

    /// Reads `B(J,10)`, and the judgement `MARK[1]` that may follow it.
    fn play(&mut self, draft: &mut Draft) -> Result<()> {
        let start = self.rest;
        let fault = || format!("expected a move such as B(J,10), but found {}", excerpt(start));
        let color = match () {
            () if self.accept(&['B', 'b']) => Color::Black,
            () if self.accept(&['W', 'w']) => Color::White,
            () if start.is_empty() => bail!("the file ends before the game's closing }}"),
            () => bail!(fault()),
        };
        ensure!(self.accept(&['(', '（']), fault());
        let name = self.until(&[')', '）'])?.split_once([',', '，']);
        let name = name.map(|(column, row)| format!("{:.4}{:.4}", column.trim(), row.trim()));
        let point: Point = name.and_then(|name| name.parse().ok()).with_context(fault)?;
        let point = Some(Origin::Bottom.convert(point, SIZE));
        let node = draft.play_as(self.line, Move { color, point })?;
        self.skip_spaces();
        if self.rest.starts_with("MARK[") {
            self.take("MARK[".len());
            draft.tree.add_text(node, "MARK", self.until(&[']'])?)?;
        }
        Ok(())
    }

    fn accept(&mut self, marks: &[char]) -> bool {
        self.skip_spaces();
        let after = self.rest.strip_prefix(marks);
        after.inspect(|after| self.rest = after).is_some()
    }

    /// The text before one of `marks`, which must come before any other bracket of a move or game.
    fn until(&mut self, marks: &[char]) -> Result<&'a str> {
        let end = self.rest.find(|c| marks.contains(&c) || "[{".contains(c));
        let text = self.take(end.unwrap_or(self.rest.len()));
        ensure!(self.accept(marks), "{} has no closing {}", excerpt(text), marks[0]);
        Ok(text.trim())
    }

    fn skip_spaces(&mut self) {
        self.take(self.rest.len() - comment::skip(self.rest).len());
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.line += taken.matches('\n').count();
        taken
    }
}
