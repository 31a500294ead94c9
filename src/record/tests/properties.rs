//! What holds for any record.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::{MAX_SIZE, MIN_SIZE};
use crate::record::draft::{Draft, Given};
use crate::record::renlib;
use crate::record::tree::{Move, NodeId, ROOT, letters};

/// Text made of what means something in one format or another.
fn any_text() -> impl Strategy<Value = Option<String>> {
    const PIECES: &[&str] =
        &["]", "[", "\\", ";B[hh", "(;", ")", "<&>\"", "五", "a b", "x\ny", "1,2,3", "-1", "#"];
    vec(select(PIECES), 0..4).prop_map(|pieces| draft::tidy(&pieces.concat()))
}

prop_compose! {
    /// A record of alternating moves, which may run to the game's end.
    fn any_record()(
        size in MIN_SIZE..=MAX_SIZE,
        rule in select(&Rule::ALL[..]),
        moves in vec((any::<Index>(), any_text()), 1..60),
        [black, white, summary] in [any_text(), any_text(), any_text()],
        result in select(&[None, Some(GameResult::Draw), Some(GameResult::Win(Color::White))][..]),
    ) -> Record {
        let (mut game, mut comments) = (Game::new(size, rule).unwrap(), Vec::new());
        for (index, comment) in moves {
            let cell = index.index(size * size);
            if game.play(Point::new((cell % size) as u8, (cell / size) as u8)).is_ok() {
                comments.push(comment);
            }
        }
        let mut record = Record::new(game);
        for (stone, text) in (0..).map(Some).zip(comments).chain([(None, summary)]) {
            record.add_comment(stone, &text.unwrap_or_default()).unwrap();
        }
        record.set_player(Color::Black, &black.unwrap_or_default());
        record.set_player(Color::White, &white.unwrap_or_default());
        record.set_result(result.or(record.result));
        record
    }
}

/// How to grow a node: its parent, its point if any, a kind of property, and a text.
type Growth = (Index, Option<Index>, u8, Option<String>);

fn any_growth() -> impl Strategy<Value = Vec<Growth>> {
    vec(
        (any::<Index>(), proptest::option::weighted(0.9, any::<Index>()), 0..12_u8, any_text()),
        0..80,
    )
}

/// A renju tree. Unless it is `for_library`, it also has what only SGF and JSON can hold.
fn grow(growth: Vec<Growth>, for_library: bool) -> Record {
    let mut draft = Draft::default();
    (draft.rule, draft.is_library) = (Some(Rule::Renju), true);
    let (tree, mut nodes) = (&mut draft.tree, vec![ROOT]);
    for (parent, cell, kind, text) in growth {
        // Recent nodes are favoured, which makes the tree deep as well as wide.
        let parent: NodeId =
            nodes[nodes.len() - 1 - parent.index(nodes.len()).pow(2) / nodes.len()];
        // The top row is kept for set-up stones.
        let point =
            cell.map(|cell| cell.index(210) as u8).map(|at| Point::new(at % 15, 1 + at / 15));
        let mut others = tree.ancestry(parent).chain(tree.children(parent));
        if others
            .any(|node| tree.played(node).is_some_and(|it| it.point == point && point.is_some()))
        {
            continue;
        }
        drop(others);
        let color = tree.played(parent).map_or(Color::Black, |last| !last.color);
        let played = match kind {
            6 if !for_library => None,
            7 if !for_library => Some(Move { color: !color, point }),
            _ => Some(Move { color, point }),
        };
        let (node, text) = (tree.add_child(parent, played).unwrap(), text.unwrap_or("五".into()));
        let at = point.map(letters);
        match (kind, at) {
            (0, _) => tree.add_text(node, "C", &text),
            (1, Some(at)) => tree.add_text(parent, "LB", &format!("{at}:{text}")),
            (2, Some(at)) => tree.add_text(node, "MA", &at),
            (3, _) => {
                tree.add_text(node, "N", "题").and(tree.add_text(node, "C", &format!("题\n{text}")))
            }
            (4, _) => tree.add_text(node, "START", ""),
            (6, _) if !for_library => {
                tree.add_text(node, "AB", "ba").and(tree.add_text(node, "PL", "W"))
            }
            (8, _) if !for_library => tree.add_text(parent, "PRIVATE", &text),
            _ => Ok(()),
        }
        .unwrap();
        nodes.push(node);
    }
    draft.finish(Given::default()).unwrap()
}

fn through(record: &Record, format: Format) -> Record {
    let bytes = record.to_bytes(format, Origin::Top).unwrap();
    Reader::from_bytes(bytes).unwrap().only_record().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sgf_and_json_hold_the_whole_record(record in any_record()) {
        for format in [Format::Sgf, Format::Json] {
            prop_assert_eq!(&record.to_text(format)?.parse::<Record>()?, &record);
        }
    }

    #[test]
    fn sgf_and_json_hold_any_tree(growth in any_growth()) {
        let record = grow(growth, false);
        prop_assume!(record.warnings.is_empty());
        for format in [Format::Sgf, Format::Json] {
            prop_assert_eq!(&through(&record, format), &record);
        }
    }

    #[test]
    fn a_library_holds_moves_passes_comments_labels_and_marks(growth in any_growth()) {
        let record = grow(growth, true);
        prop_assert_eq!(record.left_out(Format::Lib), [""; 0]);
        let mut read = through(&record, Format::Lib);
        for node in Vec::from_iter(read.tree.subtree(ROOT)) {
            read.tree.retain(node, |it| ![renlib::TITLE, renlib::CHARSET].contains(&it.name));
        }
        prop_assert_eq!(&read, &record);
    }

    #[test]
    fn a_library_keeps_the_position_of_any_tree(growth in any_growth()) {
        let record = grow(growth, false);
        let again = through(&record, Format::Lib);
        // A library has no place for a stone that is set up twice.
        prop_assume!(record.warnings.is_empty() && again.warnings.is_empty());
        prop_assert_eq!(again.game().board(), record.game().board());
    }

    #[test]
    fn pos_and_psq_hold_the_moves(record in any_record()) {
        let game = record.game();
        for format in [Format::Pos, Format::Psq] {
            let reader = Reader::from_text(record.to_text(format)?);
            prop_assert_eq!(reader.size(game.size()).rule(game.rule()).only_record()?.line.game, game.clone());
        }
    }
}
