use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::ops::Bound::{Excluded, Included};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use redb::StorageBackend;
use redb::backends::FileBackend;
use tempfile::TempDir;

use super::key::{Images, Key};
use super::minimax::back_up;
use super::positions::{Positions, legal_moves, update};
use super::*;
use crate::engine::{Claim, Engine, Known, OpeningBook, Options, Page};
use crate::game::samples::{crowded, for_all, played, points, rules, set_up};
use crate::game::{Color, Game, Origin, Point, Rule, canonical, images};
use crate::random::generator;
use crate::record::{Format, Reader, Record};
use crate::search::{Analysis, Clock, Limits, Score, Stop};
use crate::solve::Solver;

const QUIET: &str = "h8i8k7f10";

struct Shelf(TempDir);

impl Shelf {
    fn new() -> Shelf {
        Shelf(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn book(&self, name: &str) -> WritableBook {
        WritableBook::open_to_write(&self.path(name)).unwrap()
    }

    fn reader(&self, name: &str) -> BookFile {
        BookFile::open(&self.path(name)).unwrap()
    }
}

fn options() -> Options {
    Options { hash_mb: 1, seed: Some(1), ..Options::quick() }
}

fn plan(root: &Game, searches: u64) -> Plan {
    let (root, searches) = (root.clone(), Some(searches));
    Plan { root, nodes: 500, searches, time: None, shard: None, stop: Stop::default() }
}

fn build(book: &WritableBook, plan: &Plan, threads: usize) {
    let worker = |_| Worker {
        engine: Engine::new(options()).unwrap(),
        solver: Solver::new(options()).unwrap(),
    };
    book.build(plan, (0..threads).map(worker).collect(), &|_| {}).unwrap();
}

fn keys(book: &WritableBook) -> BTreeSet<Key> {
    book.read().unwrap().entries().unwrap().map(|pair| pair.unwrap().0).collect()
}

fn known(book: &impl OpeningBook, game: &Game) -> Known {
    book.page(game).unwrap().position.unwrap()
}

fn after(game: &Game, point: Point) -> Game {
    let mut game = game.clone();
    game.play(point).unwrap();
    game
}

/// Enters scores for the side to move. Wins and losses count as proved.
fn enter(book: &WritableBook, scores: impl IntoIterator<Item = (Game, Score)>) {
    let entered = book.write(|table| {
        let mut changed = BTreeSet::new();
        for (game, score) in scores {
            changed.insert(Key::of(&game));
            update(table, &Key::of(&game), |entry| match score {
                Score::Estimate(_) => entry.estimate_rest(Some(score)),
                _ => entry.prove(score),
            })?;
        }
        back_up(table, changed)
    });
    entered.unwrap();
}

fn free(moves: &str) -> Game {
    played(Rule::Freestyle, moves)
}

#[test]
fn a_key_stands_for_a_position_in_any_orientation() {
    let games = (any::<u64>().no_shrink(), 5..=22_usize, rules(), 0..30_usize).prop_map(
        |(seed, size, rule, stones)| crowded(&mut generator(Some(seed)), size, rule, stones),
    );
    for_all(100, games, |game| {
        let (key, size) = (Key::of(&game), game.size());
        let stored = key.game().unwrap();
        prop_assert_eq!(canonical(&stored), canonical(&game));
        prop_assert_eq!(
            (stored.to_move(), stored.rule(), stored.outcome()),
            (game.to_move(), game.rule(), None)
        );
        for orientation in 0..8 {
            let moves = Vec::from_iter(game.moves().map(|point| images(point, size)[orientation]));
            prop_assert_eq!(&Key::of(&Game::from_moves(size, game.rule(), &moves)?), &key);
        }
        for point in game.board().empty_points().step_by(7) {
            let child = after(&game, point);
            prop_assert_eq!(Images::of(&game).after(point), Key::of(&child));
            prop_assert!(Images::of(&child).before().any(|parent| parent == key));
        }
        Ok(())
    });
}

/// The winner with best play, by trying every move.
fn winner(game: &Game, seen: &mut HashMap<Key, Option<Color>>) -> Option<Color> {
    if let Some(outcome) = game.outcome() {
        return outcome.winner();
    }
    if let Some(&known) = seen.get(&Key::of(game)) {
        return known;
    }
    let us = game.to_move();
    let results = game.board().empty_points().map(|point| winner(&after(game, point), seen));
    let best = results.max_by_key(|&it| (it == Some(us), it.is_none())).flatten();
    *seen.entry(Key::of(game)).or_insert(best)
}

#[test]
fn a_build_settles_a_small_game_as_exhaustive_search_does() {
    let (shelf, mut results) = (Shelf::new(), BTreeSet::new());
    for seed in 0..400 {
        let root = crowded(&mut generator(Some(seed)), 5, Rule::ALL[seed as usize % 3], 21);
        let mut seen = HashMap::new();
        if root.stones().len() < 21
            || !results.insert((
                winner(&root, &mut seen).map(|it| it == root.to_move()),
                root.rule().code(),
            ))
        {
            continue;
        }
        let book = shelf.book(&seed.to_string());
        build(&book, &plan(&root, u64::MAX), 2);
        book.check().unwrap();
        assert_eq!(known(&book, &root).is_proved, winner(&root, &mut seen).is_some());
        for key in keys(&book) {
            let game = key.game().unwrap();
            let result = winner(&game, &mut seen)
                .map(|side| if side == game.to_move() { Claim::Win } else { Claim::Loss });
            assert!(known(&book, &game).proved().is_none_or(|proved| Some(proved) == result));
        }
    }
    assert!(results.len() >= 6, "{results:?}");
}

#[test]
fn a_score_reaches_every_position_that_leads_to_it() {
    let (shelf, [one, other]) = (Shelf::new(), ["h8i8k7", "h8f10k7"].map(free));
    let book = shelf.book("book");
    enter(&book, [(one.clone(), Score::Estimate(-50)), (other.clone(), Score::Estimate(-60))]);
    enter(&book, [(free(QUIET), Score::Estimate(-30))]);
    assert_eq!([&one, &other].map(|it| known(&book, it).score), [Some(Score::Estimate(30)); 2]);
    enter(&book, [(free(QUIET), Score::Loss(8))]);
    assert_eq!([&one, &other].map(|it| known(&book, it).proved()), [Some(Claim::Win); 2]);
    assert_eq!(known(&book, &one).score, Some(Score::Win(9)));
}

#[test]
fn a_loss_is_proved_only_by_every_legal_move() {
    let shelf = Shelf::new();
    let (book, root) = (shelf.book("book"), set_up(Rule::Renju, "f8g8h6h7", "a1a3", Color::Black));
    let mut children =
        Vec::from_iter(legal_moves(&root).map(|it| (after(&root, it), Score::Win(5))));
    let last = children.pop().unwrap();
    assert_eq!(children.len(), 225 - 6 - 2);
    // The foul h8 leads to a position that another order of moves could reach.
    children.push((set_up(Rule::Renju, "f8g8h6h7h8", "a1a3", Color::White), Score::Loss(4)));
    enter(&book, children.into_iter().chain([(root.clone(), Score::Estimate(9))]));
    assert_eq!(
        (known(&book, &root).score, known(&book, &root).proved()),
        (Some(Score::Estimate(9)), None)
    );
    enter(&book, [last]);
    assert_eq!(
        (known(&book, &root).score, known(&book, &root).proved()),
        (Some(Score::Loss(6)), Some(Claim::Loss))
    );
}

#[test]
fn a_decided_position_is_proved_with_its_first_move() {
    let (shelf, root) = (Shelf::new(), free("h8a1i8a15j9o1j10o15"));
    let book = shelf.book("book");
    build(&book, &plan(&root, 1), 1);
    let page = book.page(&root).unwrap();
    assert_eq!(
        (page.position.unwrap().proved(), page.moves[0].1.proved()),
        (Some(Claim::Win), Some(Claim::Win))
    );
}

#[test]
fn shards_grow_apart_and_merge_into_one_sound_book() {
    let (shelf, root) = (Shelf::new(), free(QUIET));
    let book = shelf.book("book");
    build(&book, &plan(&root, 12), 1);
    let before = keys(&book);
    let grown = ["1/2", "2/2"].map(|shard| {
        let copy = shelf.book(&shard[..1]);
        assert_eq!(copy.merge(&shelf.reader("book")).unwrap(), before.len());
        build(&copy, &Plan { shard: shard.parse().ok(), ..plan(&root, 12) }, 1);
        &keys(&copy) - &before
    });
    assert!(grown[0].len() >= 10 && grown[1].len() >= 10 && (&grown[0] & &grown[1]).len() <= 2);
    for name in ["1", "2"] {
        book.merge(&shelf.reader(name)).unwrap();
    }
    assert_eq!(keys(&book), &before | &(&grown[0] | &grown[1]));
    book.check().unwrap();
    assert_eq!(book.merge(&shelf.reader("1")).unwrap(), 0);
}

#[test]
fn opposite_proofs_do_not_merge_and_a_wrong_score_fails_the_check() {
    let (shelf, game) = (Shelf::new(), free(QUIET));
    let [ours, theirs] = ["ours", "theirs"].map(|name| shelf.book(name));
    enter(&ours, [(game.clone(), Score::Win(9))]);
    enter(&theirs, [(free("h8"), Score::Estimate(1)), (game.clone(), Score::Loss(8))]);
    assert!(ours.merge(&shelf.reader("theirs")).unwrap_err().to_string().contains("opposite"));
    assert_eq!(keys(&ours).len(), 1);
    let spoil = |entry: &mut entry::Entry| entry.known.score = Some(Score::Estimate(2));
    theirs.write(|table| update(table, &Key::of(&free("h8")), spoil)).unwrap();
    assert!(theirs.check().unwrap_err().to_string().contains("does not follow"));
}

#[test]
fn the_engine_varies_among_good_book_moves_and_shuns_lost_ones() {
    let (shelf, root) = (Shelf::new(), free(QUIET));
    let (book, mut engine) = (shelf.book("book"), Engine::new(options()).unwrap());
    engine.set_game(root.clone());
    let favourite = engine.think(&Limits::nodes(2000)).unwrap().best_move();
    engine.set_book(Arc::new(shelf.reader("book")));
    let mut choices = |limits: Limits| {
        let analyses = Vec::from_iter((0..20).map(|_| engine.think(&limits).unwrap()));
        let moves = BTreeSet::from_iter(analyses.iter().map(|it| it.best_move()));
        (Vec::from_iter(moves), analyses[0].nodes > 0)
    };
    enter(&book, [(after(&root, favourite), Score::Win(9))]);
    let (moves, has_searched) = choices(Limits::nodes(2000));
    assert!(has_searched && !moves.contains(&favourite));

    let child = |name, score| (free(&format!("{QUIET}{name}")), score);
    let estimates =
        [("a1", -40), ("b1", -35), ("c1", 0)].map(|(it, v)| child(it, Score::Estimate(v)));
    enter(&book, estimates.into_iter().chain([(root.clone(), Score::Estimate(0))]));
    assert_eq!(choices(Limits::nodes(100)), (points("a1b1"), false));
    assert_eq!(choices(Limits { excluded: points("a1"), ..Limits::nodes(100) }).0, points("b1"));
    assert!(choices(Limits::nodes(100).for_analysis()).1);
    // The moves that the book lacks may now be better than its own.
    enter(&book, [(root.clone(), Score::Estimate(100))]);
    assert!(choices(Limits::nodes(100)).1);
    enter(&book, [child("d1", Score::Loss(12)), child("e1", Score::Loss(10))]);
    assert_eq!(choices(Limits::nodes(100)), (points("e1"), false));
}

#[test]
fn a_book_move_that_names_a_ply_has_a_line_that_long() {
    let shelf = Shelf::new();
    let (book, mut engine) = (shelf.book("book"), Engine::new(options()).unwrap());
    engine.set_book(Arc::new(shelf.reader("book")));
    let mut line = |moves: &str, winning: &str| {
        enter(&book, [(free(&format!("{moves}{winning}")), Score::Loss(8))]);
        engine.set_game(free(moves));
        let Analysis { mut lines, depth: 0, .. } = engine.think(&Limits::nodes(5000)).unwrap()
        else {
            panic!("the move is not the book's")
        };
        assert_eq!(lines[0].moves[..1], points(winning));
        lines.remove(0)
    };
    let found = line("h8a1i8a4j9o2j10o14", "j8");
    assert_eq!((found.score, found.moves.len()), (Score::Win(5), 5));
    let beyond_the_search = line(QUIET, "a1").score;
    assert!(
        matches!(beyond_the_search, Score::Estimate(_)) && beyond_the_search.win_rate() > 0.999
    );
}

fn import(book: &WritableBook, text: &str) -> Imported {
    book.import_records([Ok(text.parse::<Record>().unwrap())].into_iter()).unwrap()
}

#[test]
fn a_tree_comes_in_with_its_notes_and_goes_out_again() {
    let shelf = Shelf::new();
    let tree = "(;;B[hh]LB[hg:a](;W[hg]C[花月];B[ig];W[hh];B[aa])(;W[gh]C[twin])(;W[ig]))";
    let book = shelf.book("book");
    let Imported { new, left_out, .. } = import(&book, tree);
    assert!(new == 5 && left_out.unwrap().1.contains("h8 is occupied"));
    assert_eq!(import(&book, tree).new, 0);
    let Known { score, notes, .. } = known(&book, &free("h8i8"));
    assert_eq!((score, &*notes.label, &*notes.comment), (None, "a", "花月\ntwin"));

    let exported = shelf.reader("book").export(&free("")).unwrap().to_text(Format::Sgf).unwrap();
    let copy = shelf.book("copy");
    import(&copy, &exported);
    assert_eq!((keys(&copy), known(&copy, &free("h8i8")).notes), (keys(&book), notes));
}

#[test]
fn every_position_is_exported_however_it_is_reached() {
    let trees = [
        "(;;B[hh];W[]C[a pass];B[ii];W[jj])",
        "(;;B[hh](;W[hg];B[aa])(;W[]))",
        "(;;B[];W[hh];B[];W[ii])",
        "(;RU[renju](;B[hh];W[aa])(;AB[cc][dd]AW[ee]PL[B]C[a puzzle];B[ff]))",
        "(;RU[renju];B[fh];W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[ga];B[hh]C[a foul])",
    ];
    for (tree, format) in trees.into_iter().flat_map(|it| [(it, Format::Sgf), (it, Format::Lib)]) {
        let shelf = Shelf::new();
        let [book, copy] = ["book", "copy"].map(|name| shelf.book(name));
        import(&book, tree);
        let rule = book.boards().unwrap()[0].0;
        let record = shelf.reader("book").export(&played(rule, "")).unwrap();
        let reader = Reader::from_bytes(record.to_bytes(format, Origin::Top).unwrap()).unwrap();
        copy.import_records(reader.rule(rule).records().map(|it| Ok(it?))).unwrap();
        if format == Format::Sgf {
            assert_eq!(contents(&copy), contents(&book), "{tree}");
        }
        assert!(keys(&copy).is_superset(&keys(&book)), "{tree}");
    }
}

#[test]
fn an_export_passes_only_where_no_move_leads_on() {
    let shelf = Shelf::new();
    import(&shelf.book("book"), "(;;B[hh](;W[hg];B[aa])(;B[aa];W[hg])(;B[bb]))");
    let export = |moves| shelf.reader("book").export(&free(moves));
    let sgf = export("h8").unwrap().to_text(Format::Sgf).unwrap();
    assert_eq!((sgf.matches("[]").count(), sgf.contains("AB")), (1, false), "{sgf}");
    assert_eq!(sgf.matches(";B[").count(), 4, "{sgf}");
    assert!(export("c4").unwrap_err().to_string().contains("no line"));
}

fn contents(book: &WritableBook) -> Vec<(Key, entry::Entry)> {
    book.read().unwrap().entries().unwrap().map(Result::unwrap).collect()
}

/// In quadratic time, this would take many minutes.
#[test]
fn the_comments_of_many_games_are_each_kept_once() {
    let shelf = Shelf::new();
    let book = shelf.book("book");
    let comment = |number| format!("game {number:0200}\nblack wins");
    let game = |number| Ok(format!("(;C[{}];B[hh])", comment(number)).parse()?);
    for numbers in [0..30_000, 29_000..30_001] {
        book.import_records(numbers.map(game)).unwrap();
    }
    let all = Vec::from_iter((0..30_001).map(comment)).join("\n");
    assert!(known(&book, &free("")).notes.comment == all);
}

#[test]
fn a_merge_into_a_new_file_is_a_backup_of_what_has_been_saved() {
    let shelf = Shelf::new();
    let [book, backup] = ["book", "backup"].map(|name| shelf.book(name));
    build(&book, &plan(&free(QUIET), 5), 1);
    import(&book, "(;C[notes];B[hh])");
    let saved = contents(&book);
    let merged = book.write(|table| {
        update(table, &Key::of(&free("a1")), |_| {})?;
        backup.merge(&shelf.reader("book"))
    });
    assert_eq!((merged.unwrap(), contents(&backup)), (saved.len(), saved));
}

#[test]
fn a_writer_that_is_paused_with_the_file_locked_holds_up_no_move() {
    let (shelf, root) = (Shelf::new(), free(QUIET));
    let (path, writer) = (shelf.path("book"), shelf.book("book"));
    enter(&writer, [(after(&root, points("a1")[0]), Score::Loss(8))]);
    let engine = || {
        let mut engine = Engine::new(options()).unwrap();
        engine.set_book(Arc::new(Book::open(&path).unwrap()));
        engine.set_game(root.clone());
        engine
    };
    let searches = |engine: &mut Engine| engine.think(&Limits::nodes(100)).unwrap().nodes > 0;
    let mut earlier = engine();
    while searches(&mut earlier) {}

    // This is the lock that a writer holds while it commits.
    let paused = FileBackend::new(fs::File::options().write(true).open(&path).unwrap());
    paused.lock_range(Included(0), Excluded(320)).unwrap();
    let mut engines = [earlier, engine()];
    assert!(engines.iter_mut().all(searches));
    assert!(engines[0].book().unwrap().page(&root).unwrap_err().to_string().contains("paused"));
    paused.close().unwrap();
    for engine in &mut engines {
        while searches(engine) {}
    }
}

#[test]
fn a_move_gives_the_book_only_a_part_of_its_time() {
    struct Impatient;
    impl OpeningBook for Impatient {
        fn page(&self, _: &Game) -> anyhow::Result<Page> {
            unreachable!("a move sets a limit")
        }

        fn page_within(&self, _: &Game, wait: Duration) -> anyhow::Result<Page> {
            assert!(wait <= Duration::from_millis(50));
            Ok(Page::default())
        }
    }
    let mut engine = Engine::new(options()).unwrap();
    engine.set_book(Arc::new(Impatient));
    let clock = Some(Clock { remaining: Duration::from_secs(5), increment: Duration::ZERO });
    for (time, clock) in [(Some(Duration::from_millis(200)), None), (None, clock)] {
        engine.think(&Limits { time, clock, ..Limits::nodes(100) }).unwrap();
    }
}

fn database(records: &[(&[u8], &[u8])]) -> Vec<u8> {
    let counted = |bytes: &[u8]| [&(bytes.len() as u16).to_le_bytes(), bytes].concat();
    let records = records.iter().map(|(key, value)| [counted(key), counted(value)].concat());
    [(records.len() as u32).to_le_bytes().to_vec()].into_iter().chain(records).flatten().collect()
}

#[test]
fn a_database_gives_claims_but_no_proofs() {
    let bytes = database(&[
        (&[2, 15, 15, 7, 7], b"\xff\x20\x00\x53\x00@BTXT@76a\n00b\x08one\x08\xe4\xba\x8c"),
        (&[0, 0, 0], b"\0\0\0\0\0charset=\"UTF-8\""),
        (&[2, 15, 15, 7, 7, 7, 6], b"L\0\0\0\0"),
        (&[2, 15, 15, 7, 7, 0xff, 0xff], b""),
        (&[0, 15, 20, 7, 7], b""),
    ]);
    let shelf = Shelf::new();
    let book = shelf.book("book");
    for length in 0..bytes.len() {
        assert!(book.import_database(&bytes[..length]).is_err());
    }
    assert!(book.import_database(&[&bytes[..], b"!"].concat()[..]).is_err());
    assert!(keys(&book).is_empty());

    let imported = book.import_database(&bytes[..]).unwrap();
    assert_eq!((imported.positions, imported.left_out.unwrap().0), (3, 1));
    let page = book.page(&played(Rule::Renju, "h8")).unwrap();
    let notes = page.position.unwrap().notes;
    assert_eq!((notes.claimed_score, &*notes.comment), (Some(32), "one\n二"));
    let after = |name| &page.moves.iter().find(|(point, _)| [*point] == *points(name)).unwrap().1;
    let reply = after("h7");
    assert_eq!((reply.notes.claim, &*reply.notes.label), (Some(Claim::Loss), "a"));
    assert_eq!((page.moves.len(), &*after("a1").notes.label), (8, "b"));
    assert_eq!((reply.score, reply.proved()), (None, None));
    known(&book, &set_up(Rule::Renju, "h8", "", Color::Black));
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_as_it_is() {
    let (shelf, root) = (Shelf::new(), free(QUIET));
    build(&shelf.book("book"), &plan(&root, 5), 1);
    let (whole, page) =
        (fs::read(shelf.path("book")).unwrap(), shelf.reader("book").page(&root).unwrap());
    drop(redb::Database::create(shelf.path("other")).unwrap());
    let foreign = [vec![], b"h8i9".to_vec(), vec![7; 9000], fs::read(shelf.path("other")).unwrap()];
    let cut = [9, 300, 5000, whole.len() - 1].map(|length| whole[..length].to_vec());
    let is_refused = |bytes: &[u8]| {
        let path = shelf.path("bad");
        fs::write(&path, bytes).unwrap();
        let opened = WritableBook::open_to_write(&path);
        match &opened {
            Ok(book) => assert_eq!(book.page(&root).unwrap(), page),
            Err(_) => assert!(fs::read(&path).unwrap() == bytes, "it was changed"),
        }
        opened.is_err()
    };
    assert!(foreign.iter().chain(&cut).all(|bytes| is_refused(bytes)));
    // A flip in a page that is not in use does no harm.
    let used = Vec::from_iter((0..whole.len()).filter(|&index| whole[index] != 0));
    let flips = used.iter().step_by(used.len() / 200).filter(|&&index| {
        let mut bytes = whole.clone();
        bytes[index] ^= 0x10;
        is_refused(&bytes)
    });
    assert!(flips.count() >= 3);
}

#[test]
fn a_book_of_version_1_opens() {
    let shelf = Shelf::new();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/book-v1.book");
    fs::copy(sample, shelf.path("book")).unwrap();
    let book = shelf.reader("book");
    assert!(book.check().unwrap()[0].scored > 5);
    assert_eq!(known(&book, &free("h8a1i8a15j9o1j10o15")).proved(), Some(Claim::Win));
    assert_eq!(known(&book, &free("h8h7")).notes.comment, "直指");
}

#[test]
#[ignore = "needs ../shared"]
fn the_sample_databases_import_with_their_counts() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/public");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows = Vec::from_iter(table.lines().filter(|row| row.starts_with("db/")));
    assert!(!rows.is_empty());
    for row in rows {
        let (fields, shelf) = (Vec::from_iter(row.split('\t')), Shelf::new());
        let book = shelf.book("book");
        book.import_database(&fs::read(folder.join(fields[0])).unwrap()[..]).unwrap();
        let [Census { rule, size, positions, .. }] = book.check().unwrap()[..] else { panic!() };
        let found = [size.to_string(), rule.to_owned(), positions.to_string()];
        assert_eq!(found, [fields[2], fields[3], fields[5]], "{row}");
    }
}
