use std::fs;
use std::path::Path;

use proptest::prelude::*;

use super::scan::framed;
use super::{Appender, Candidate, Damage, FORMAT, GameSet, Origin, PlayedGame, Turn, scan};
use crate::game::samples::{for_all, points};
use crate::game::{Color, Rule};
use crate::search::Score;

fn game(number: u64) -> PlayedGame {
    let turn = |point| Turn {
        nodes: 70_000,
        is_proved: number == 1,
        candidates: vec![Candidate { point, share: 200, score: Score::Loss(8) }],
        ..Turn::plain(point, point, Score::Estimate(-5))
    };
    PlayedGame {
        origin: Some(Origin { generation: 300, settings: 7, seed: u64::MAX, number }),
        rule: Rule::Renju,
        size: 15,
        winner: Some(Color::White),
        opening: points("h8i9"),
        turns: points("a1b2c3").into_iter().map(turn).collect(),
    }
}

fn file(games: &[PlayedGame]) -> Vec<u8> {
    FORMAT.header().into_iter().chain(games.iter().flat_map(framed)).collect()
}

fn read(bytes: &[u8]) -> anyhow::Result<(Vec<PlayedGame>, Damage)> {
    let mut games = Vec::new();
    let damage = scan(bytes, |game, _| games.push(game))?;
    Ok((games, damage))
}

fn append(path: &Path, game: &PlayedGame) {
    Appender::open(path, drop).unwrap().0.append(game).unwrap();
}

#[test]
fn a_file_cut_anywhere_loses_only_its_last_game_when_joined_or_appended_to() {
    let (folder, games) = (tempfile::tempdir().unwrap(), [0, 1, 2].map(game));
    let (path, whole, first_end) =
        (folder.path().join("cut.games"), file(&games[..2]), file(&games[..1]).len());
    for cut in 0..whole.len() {
        let kept = &games[..usize::from(cut >= first_end)];
        assert_eq!(read(&whole[..cut]).unwrap().0, kept);

        let joined = [&whole[..cut], &file(&games[2..])].concat();
        let (found, damage) = read(&joined).unwrap();
        assert_eq!(found, [kept, &games[2..]].concat());
        let is_clean = [0, FORMAT.header_size(), first_end].contains(&cut);
        assert_eq!(damage.places, u64::from(!is_clean), "cut at {cut}");

        fs::write(&path, &whole[..cut]).unwrap();
        append(&path, &games[2]);
        assert_eq!(fs::read(&path).unwrap(), joined);
    }
}

#[test]
fn a_flipped_bit_costs_at_most_one_game_and_appending_cuts_nothing() {
    let (folder, games) = (tempfile::tempdir().unwrap(), [0, 1, 2].map(game));
    let path = folder.path().join("flipped.games");
    let good = [file(&games[..2]), file(&games[2..])].concat();
    for bit in 0..8 * good.len() {
        let mut bytes = good.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let (found, damage) = read(&bytes).unwrap();
        assert!(found.len() >= 2 && found.iter().all(|game| games.contains(game)), "bit {bit}");
        assert!(found.len() == 3 || damage.places == 1, "bit {bit}");
        fs::write(&path, &bytes).unwrap();
        append(&path, &games[0]);
        assert_eq!(fs::read(&path).unwrap(), [bytes, file(&games[..1])].concat());
    }
}

#[test]
fn foreign_and_later_files_are_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.games");
    let illegal = file(&[PlayedGame { opening: points("a1"), ..game(0) }]);
    for (bytes, cause) in [
        (b"h8i9j9 is a text, and no file of games".to_vec(), "not a wuzi self-play file"),
        (b"WUZISELF\x03\x00 and frames of a new kind".to_vec(), "version 3"),
        (illegal, "byte 10 is illegal"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let refusal = GameSet::default().add(&path, |_| true).unwrap_err();
        assert!(format!("{refusal:#}").contains(cause), "{refusal:#}");
        assert!(Appender::open(&path, drop).is_err());
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn any_noise_between_games_is_skipped_and_counted() {
    let games = [0, 1].map(game);
    for_all(200, prop::collection::vec(prop_oneof![any::<u8>(), 0..16_u8], 1..3000), |noise| {
        let bytes = [&file(&games[..1])[..], &noise, &framed(&games[1])].concat();
        let (found, damage) = read(&bytes).unwrap();
        prop_assert_eq!((&found[..], damage.bytes), (&games[..], noise.len() as u64));
        Ok(())
    });
}

#[test]
fn a_set_reads_back_its_games_from_files_larger_than_its_buffer() {
    let (folder, mut set) = (tempfile::tempdir().unwrap(), GameSet::default());
    let games: Vec<PlayedGame> = (0..30_000).map(game).collect();
    for (name, half) in ["a", "b"].into_iter().zip(games.chunks(15_000)) {
        fs::write(folder.path().join(name), file(half)).unwrap();
        let damage = set.add(&folder.path().join(name), |game| *game != games[1]).unwrap();
        assert_eq!(damage, Damage::default());
    }
    assert!(set.read(set.listings()).unwrap() == [&games[..1], &games[2..]].concat());
    fs::write(folder.path().join("b"), file(&games[..15_000]).repeat(2).split_off(1)).unwrap();
    assert!(format!("{:#}", set.read(set.listings()).unwrap_err()).contains("has changed"));
}

fn outline(game: &PlayedGame) -> (Rule, usize, Option<Color>, usize, usize) {
    (game.rule, game.size, game.winner, game.opening.len(), game.turns.len())
}

#[test]
fn version_1_games_open_whole() {
    let (games, damage) = read(include_bytes!("../../../tests/data/selfplay-v1.games")).unwrap();
    assert_eq!(
        games.iter().map(outline).collect::<Vec<_>>(),
        [(Rule::Renju, 11, None, 5, 116), (Rule::Renju, 11, Some(Color::White), 9, 37)]
    );
    assert_eq!(games[0].turns[0].score, Score::Estimate(-77));
    assert_eq!(games[1].turns.last().unwrap().score, Score::Win(1));
    assert_eq!(damage.bytes, 0);
}

#[test]
fn version_2_games_open_whole() {
    let (games, damage) = read(include_bytes!("../../../tests/data/selfplay-v2.games")).unwrap();
    assert_eq!((games, damage.bytes), (vec![game(0), game(1)], 0));
}
