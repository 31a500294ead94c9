//! What a format cannot hold.

use std::collections::BTreeSet;

use super::branches::next_moves;
use super::tree::{NodeId, Property, ROOT};
use super::{Format, GameResult, Record, RecordError, renlib, review};
use crate::game::Rule;

/// How many names of properties are listed.
const LISTED: usize = 12;

#[derive(Default)]
struct Losses<'a> {
    comments: usize,
    labels: usize,
    marks: usize,
    has_setup: bool,
    others: BTreeSet<&'a str>,
}

impl Record {
    /// What a file in `format` would lack, as phrases for people.
    ///
    /// ```
    /// use wuzi::record::{Format, Record};
    ///
    /// let record: Record = "(;EV[Cup];B[hh](;W[hg]C[direct])(;W[ig]))".parse()?;
    /// let lost = ["1 move in variations", "1 comment", "the property EV"];
    /// assert_eq!(record.left_out(Format::Pos), lost);
    /// assert!(record.left_out(Format::Sgf).is_empty());
    /// # Ok::<(), wuzi::record::RecordError>(())
    /// ```
    pub fn left_out(&self, format: Format) -> Vec<String> {
        self.losses(format).iter().map(ToString::to_string).collect()
    }

    pub(crate) fn losses(&self, format: Format) -> Vec<RecordError> {
        if matches!(format, Format::Sgf | Format::Json) {
            return Vec::new();
        }
        let (tree, game, is_lib) = (&self.tree, self.game(), format == Format::Lib);
        let mut losses = Losses::default();
        for node in tree.subtree(ROOT) {
            self.count_losses(node, is_lib, &mut losses);
        }
        let played = || tree.ancestry(self.line.end).filter_map(|node| tree.played(node));
        let on_line = played().filter_map(|played| played.point).count();
        let aside = if is_lib { 0 } else { tree.stone_count(ROOT) - on_line };
        let has_passes = played().any(|it| it.point.is_none()) || !game.alternates();
        let counted = |count: usize, code, noun: &str, place: &str| {
            let text = format!("{{}} {noun}{}{place}", if count > 1 { "s" } else { "" });
            (count > 0).then(|| RecordError::coded(code, &text, &[&count]))
        };
        let named =
            |is_lost: bool, code, text| is_lost.then(|| RecordError::coded(code, text, &[]));
        let usual_rule = if is_lib { Rule::Renju } else { Rule::default() };
        let on_board = game.outcome().map(GameResult::from);
        let has_result = tree.first_line(ROOT).any(|node| tree.has(node, "RE"));
        let has_names = self.players.iter().any(Option::is_some);
        [
            counted(aside, "variations", "move", " in variations"),
            named(losses.has_setup, "setup", "which stones were set up"),
            named(has_passes && !is_lib && !losses.has_setup, "passes", "the passes"),
            counted(losses.comments, "comments", "comment", ""),
            counted(losses.labels, "labels", "label", ""),
            counted(losses.marks, "marks", "mark", ""),
            named(has_names && format != Format::Psq, "names", "the players' names"),
            named(
                has_result && (self.result.is_none() || self.result != on_board),
                "result",
                "the result",
            ),
            (game.rule() != usual_rule)
                .then(|| RecordError::coded("rule", "the rule ({})", &[&game.rule()])),
            (game.size() != 15 && format == Format::Pos)
                .then(|| RecordError::coded("size", "the size ({})", &[&game.size()])),
            listed(&losses.others),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn count_losses<'a>(&'a self, node: NodeId, is_lib: bool, losses: &mut Losses<'a>) {
        let tree = &self.tree;
        let mut next = Vec::new();
        if is_lib && tree.has(node, "LB") {
            for point in next_moves(tree, node).filter_map(|(_, played)| played.point) {
                if !next.contains(&point) {
                    next.push(point);
                }
            }
        }
        for property @ Property { name, .. } in tree.properties(node) {
            let lost = |drops: &dyn Fn(&str) -> bool| {
                property.values().filter(|value| !is_lib || drops(value)).count()
            };
            match name {
                _ if is_lib && renlib::holds(name) => {}
                _ if property.values().all(|value| value.trim().is_empty()) => {}
                "C" | "GC" => losses.comments += 1,
                "LB" => losses.labels += lost(&|value| renlib::drops_label(&next, value)),
                "MA" => losses.marks += lost(&|value| renlib::drops_mark(tree, node, value)),
                "CR" | "SQ" | "TR" | "SL" => losses.marks += lost(&|_| true),
                "AB" | "AW" | "AE" => losses.has_setup = true,
                "PB" | "PW" | "RE" | "PL" | review::MARK | renlib::TITLE | renlib::CHARSET => {}
                "RU" if tree.texts(node, name).all(|text| text.parse::<Rule>().is_ok()) => {}
                _ if losses.others.len() > LISTED => {}
                _ => drop(losses.others.insert(name)),
            }
        }
    }
}

fn listed(names: &BTreeSet<&str>) -> Option<RecordError> {
    let shown = Vec::from_iter(names.iter().take(LISTED).map(|name| format!("{name:.20}")));
    let noun = if names.len() > 1 { "properties" } else { "property" };
    let more = if names.len() > LISTED { " and more" } else { "" };
    let text = format!("the {noun} {{}}{more}");
    (!names.is_empty()).then(|| RecordError::coded("properties", &text, &[&shown.join(" ")]))
}
