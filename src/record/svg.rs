//! A diagram in SVG.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::MAX_STEPS;
use super::tree::rectangle;
use super::{Record, branches, diagram};
use crate::game::{Color, Game, Origin, Point};

/// The distance between lines, which is the unit of every other length.
const STEP: usize = 36;
const FONT_SIZE: usize = 14;
/// The most characters that are shown of a label, and of a player's name.
const LONGEST_LABEL: usize = 8;
const LONGEST_NAME: usize = 40;

const CROSS: &str = "m-7-7l14 14m0-14l-14 14";
/// SGF's marks, each as a path from the centre of its point.
const MARKS: [(&str, &str); 5] = [
    ("CR", "m-8 0a8 8 0 0 0 16 0a8 8 0 0 0-16 0"),
    ("SQ", "m-7-7h14v14h-14z"),
    ("TR", "m0-10l9 15h-18z"),
    ("SL", "m0-10l10 10l-10 10l-10-10z"),
    ("MA", CROSS),
];

/// How a diagram is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    /// Whether the board is turned upside down, with its rows' numbers.
    pub(crate) flipped: bool,
    pub(crate) origin: Origin,
    pub(crate) hides_numbers: bool,
    pub(crate) hides_forbidden: bool,
    /// Without colour, for print.
    pub(crate) is_plain: bool,
}

#[derive(Clone, Copy)]
struct Palette {
    board: &'static str,
    ink: &'static str,
    /// For the last move, a winning row and the forbidden points.
    accent: &'static str,
}

const WOOD: Palette = Palette { board: "#e8c887", ink: "#3b2c14", accent: "#d32f2f" };
const PLAIN: Palette = Palette { board: "#fff", ink: "#000", accent: "#888" };

/// The record's present position, with the labels and marks of its node.
pub(crate) fn write(record: &Record, style: Style) -> String {
    let (game, palette) = (record.game(), if style.is_plain { PLAIN } else { WOOD });
    let captions = Vec::from_iter(players(record).into_iter().chain([state(game)]));
    let width = (game.size() + 2) * STEP;
    let height = width + (captions.len() - 1) * STEP / 2;
    let parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="sans-serif" font-size="{FONT_SIZE}" text-anchor="middle">"#
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, palette.board),
    ];
    let mut canvas = Canvas { game, style, palette, parts };
    let notes = notes(record);
    canvas.grid();
    canvas.stones(record.setup(), &notes);
    notes.iter().for_each(|(&point, note)| canvas.note(point, note));
    if !style.hides_forbidden {
        let bare = diagram::forbidden_points(game).into_iter().filter(|it| !notes.contains_key(it));
        bare.for_each(|point| canvas.stroke(point, CROSS, palette.accent, 3));
    }
    for (index, caption) in captions.iter().enumerate() {
        let y = line_at(game.size()) - STEP / 8 + index * STEP / 2;
        canvas.text((width / 2, y), palette.ink, caption, width - STEP / 2);
    }
    canvas.parts.join("\n") + "\n</svg>\n"
}

/// What the record puts on one point, in place of a number or a forbidden point's cross.
#[derive(Default)]
struct Note {
    label: Option<String>,
    marks: BTreeSet<&'static str>,
}

fn notes(record: &Record) -> BTreeMap<Point, Note> {
    let (tree, node) = (&record.tree, record.line.end);
    let mut notes = BTreeMap::<Point, Note>::new();
    for (point, label) in branches::labels(tree, node) {
        notes.entry(point).or_default().label = Some(shortened(&label, LONGEST_LABEL));
    }
    for (name, path) in MARKS {
        let points = tree.texts(node, name).filter_map(|value| rectangle(&value).ok()).flatten();
        for point in points.take(MAX_STEPS) {
            notes.entry(point).or_default().marks.insert(path);
        }
    }
    notes.retain(|&point, _| record.game().board().contains(point));
    notes
}

struct Canvas<'a> {
    game: &'a Game,
    style: Style,
    palette: Palette,
    parts: Vec<String>,
}

impl Canvas<'_> {
    fn centre(&self, point: Point) -> (usize, usize) {
        let row = usize::from(point.y());
        let row = if self.style.flipped { self.game.size() - 1 - row } else { row };
        (line_at(point.x().into()), line_at(row))
    }

    fn grid(&mut self) {
        let (size, ink) = (self.game.size(), self.palette.ink);
        let (first, last) = (line_at(0), line_at(size - 1));
        for index in 0..size as u8 {
            let (x, y) = self.centre(Point::new(index, index));
            let lines = format!("M{x} {first}V{last}M{first} {y}H{last}");
            self.parts.push(format!(r#"<path d="{lines}" stroke="{ink}"/>"#));
            self.text((x, first - STEP), ink, &char::from(b'a' + index).to_string(), STEP);
            let row = self.style.origin.convert(Point::new(0, index), size).y() + 1;
            self.text((first - STEP, y), ink, &row.to_string(), STEP);
        }
        for point in star_points(self.game) {
            self.stroke(point, "m-2 0a2 2 0 0 0 4 0a2 2 0 0 0-4 0", ink, 4);
        }
    }

    fn stones(&mut self, setup: usize, notes: &BTreeMap<Point, Note>) {
        let (stones, Palette { ink, accent, .. }) = (self.game.stones(), self.palette);
        for (index, &(point, color)) in stones.iter().enumerate() {
            let ((x, y), fill) = (self.centre(point), stone_color(color));
            let stands_out = diagram::winning_row(self.game).contains(&point)
                || index >= setup && index + 1 == stones.len();
            let (edge, weight) = if stands_out { (accent, 3) } else { (ink, 1) };
            self.parts.push(format!(
                r#"<circle cx="{x}" cy="{y}" r="16" fill="{fill}" stroke="{edge}" stroke-width="{weight}"/>"#
            ));
            if index >= setup && !self.style.hides_numbers && !notes.contains_key(&point) {
                self.text((x, y), stone_color(!color), &(index - setup + 1).to_string(), STEP);
            }
        }
    }

    fn note(&mut self, point: Point, Note { label, marks }: &Note) {
        let ((x, y), stone) = (self.centre(point), self.game.stone_at(point));
        let ink = stone.map_or(self.palette.ink, |color| stone_color(!color));
        if stone.is_none() {
            // The lines would cross it out.
            let (left, top, board) = (x - 12, y - 12, self.palette.board);
            self.parts.push(format!(r#"<path d="M{left} {top}h24v24h-24z" fill="{board}"/>"#));
        }
        marks.iter().for_each(|path| self.stroke(point, path, ink, 2));
        label.iter().for_each(|label| self.text((x, y), ink, label, STEP - 4));
    }

    fn stroke(&mut self, point: Point, path: &str, ink: &str, weight: usize) {
        let (x, y) = self.centre(point);
        self.parts.push(format!(
            r#"<path d="M{x} {y}{path}" fill="none" stroke="{ink}" stroke-width="{weight}"/>"#
        ));
    }

    /// The letters shrink until the text is about as narrow as `room`.
    fn text(&mut self, (x, y): (usize, usize), ink: &str, text: &str, room: usize) {
        let tenths_of_em: usize = text.chars().map(|c| if c.is_ascii() { 6 } else { 10 }).sum();
        let size = FONT_SIZE.min(10 * room / tenths_of_em.max(1));
        let font = if size < FONT_SIZE { format!(r#" font-size="{size}""#) } else { String::new() };
        let (y, text) = (y + size * 3 / 8, escaped(text));
        self.parts.push(format!(r#"<text x="{x}" y="{y}"{font} fill="{ink}">{text}</text>"#));
    }
}

fn line_at(index: usize) -> usize {
    index * STEP + STEP * 3 / 2
}

fn stone_color(color: Color) -> &'static str {
    if color == Color::Black { "#111" } else { "#fff" }
}

fn star_points(game: &Game) -> Vec<Point> {
    let size = game.size() as u8;
    let near = if size < 12 { 2 } else { 3 };
    let edges = [near, size - 1 - near];
    let corners = edges.into_iter().flat_map(|y| edges.map(|x| Point::new(x, y)));
    corners.filter(|_| size >= 9).chain((size % 2 == 1).then(|| game.centre())).collect()
}

fn players(record: &Record) -> Option<String> {
    let named = [("●", Color::Black), ("○", Color::White)].map(|(stone, color)| {
        Some(format!("{stone} {}", shortened(record.player(color)?, LONGEST_NAME)))
    });
    named.into_iter().flatten().reduce(|black, white| format!("{black} – {white}"))
}

fn state(game: &Game) -> String {
    game.outcome().map_or_else(|| format!("{} to move", game.to_move()), ToString::to_string)
}

fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // XML has no way to write these.
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
