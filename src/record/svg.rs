//! A numbered diagram in SVG.

use super::Record;
use super::diagram::{self, Style};
use crate::game::{Color, Point};

/// The distance between lines, which is the unit of every other length.
const STEP: usize = 36;
const INK: &str = "#3b2c14";
const RED: &str = "#d32f2f";

/// The final position with each move's number on its stone.
pub(crate) fn write(record: &Record, Style { flipped, origin, .. }: Style) -> String {
    let game = record.game();
    let size = game.size();
    let centre = |point: Point| {
        let row = usize::from(point.y());
        (line_at(point.x().into()), line_at(if flipped { size - 1 - row } else { row }))
    };
    let caption = caption(record);
    let width = (size + 2) * STEP;
    let height = width + if caption.is_some() { STEP / 2 } else { 0 };
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="sans-serif" font-size="14" text-anchor="middle">"#
        ),
        format!(r##"<rect width="{width}" height="{height}" fill="#e8c887"/>"##),
    ];
    let (first, last) = (line_at(0), line_at(size - 1));
    for index in 0..size as u8 {
        let (x, y) = centre(Point::new(index, index));
        parts.push(format!(r#"<path d="M{x} {first}V{last}M{first} {y}H{last}" stroke="{INK}"/>"#));
        parts.push(label((x, first - STEP), INK, &char::from(b'a' + index).to_string()));
        let row = origin.convert(Point::new(0, index), size).y() + 1;
        parts.push(label((first - STEP, y), INK, &row.to_string()));
    }
    for (index, &(point, color)) in game.stones().iter().enumerate() {
        let (x, y) = centre(point);
        let (fill, ink) = if color == Color::Black { ("#111", "#fff") } else { ("#fff", "#111") };
        let marked = diagram::winning_row(game).contains(&point)
            || index >= record.setup() && index + 1 == game.stones().len();
        let (edge, weight) = if marked { (RED, 3) } else { (INK, 1) };
        parts.push(format!(
            r#"<circle cx="{x}" cy="{y}" r="16" fill="{fill}" stroke="{edge}" stroke-width="{weight}"/>"#
        ));
        if let Some(before) = index.checked_sub(record.setup()) {
            parts.push(label((x, y), ink, &(before + 1).to_string()));
        }
    }
    for (x, y) in diagram::forbidden_points(game).into_iter().map(centre) {
        parts.push(format!(
            r#"<path d="M{x} {y}m-7-7l14 14m0-14l-14 14" stroke="{RED}" stroke-width="3"/>"#
        ));
    }
    parts.extend(caption.map(|text| label((width / 2, last + STEP + STEP / 4), INK, &text)));
    parts.join("\n") + "\n</svg>\n"
}

fn line_at(index: usize) -> usize {
    index * STEP + STEP * 3 / 2
}

fn caption(record: &Record) -> Option<String> {
    let names = [("●", record.player(Color::Black)), ("○", record.player(Color::White))];
    let named: Vec<String> =
        names.iter().filter_map(|(stone, name)| Some(format!("{stone} {}", (*name)?))).collect();
    (!named.is_empty()).then(|| named.join(" – "))
}

fn label((x, y): (usize, usize), ink: &str, text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // XML has no way to write these.
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    format!(r#"<text x="{x}" y="{}" fill="{ink}">{text}</text>"#, y + 5)
}
