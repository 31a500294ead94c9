//! The baseline protocol, its flags, and the hosts that speak it.

use std::collections::HashSet;
use std::io::Write;

use wuzi::{Color, Game, Outcome, Point, Rule};

use super::host::{ENDLESS, Host, QUICK, all_lines, assert_error, replies, row_col, wuzi};

fn written(point: Point) -> String {
    format!("{} {}", point.y(), point.x())
}

fn empty_points(game: &Game) -> Vec<Point> {
    let size = game.size() as u8;
    let all = (0..size).flat_map(|y| (0..size).map(move |x| Point::new(x, y)));
    all.filter(|&point| game.stone_at(point).is_none()).collect()
}

/// A game as the course's judge runs it, with the swap allowed. Returns it and whether it swapped.
fn judge(players: &mut [Host; 2], mut game: Game) -> (Game, bool) {
    for (id, player) in players.iter_mut().enumerate() {
        assert_eq!(player.ask(&id.to_string()), "wuzi");
    }
    let (mut last, mut swapped) = ("-1 -1".to_owned(), false);
    for turn in 0.. {
        last = players[turn % 2].ask(&last);
        if game.outcome().is_some() {
            assert_eq!(last, "-1 -1");
            break;
        } else if turn == 3 && last == "-1 -1" {
            swapped = true;
        } else {
            game.play(row_col(&last)).unwrap();
        }
    }
    (game, swapped)
}

#[test]
fn whole_games_run_under_every_rule_and_end_with_no_stone() {
    let boards =
        [("freestyle", 15), ("standard", 22), ("renju", 15), ("caro", 9), ("caro-exact", 5)];
    for (rule, size) in boards {
        let flags = format!("--nodes 300 --hash-mb 1 --seed 1 --rule {rule} --size {size}");
        let mut players = [Host::new(&flags), Host::new(&flags)];
        let (_, swapped) = judge(&mut players, Game::new(size, rule.parse().unwrap()).unwrap());
        assert!(!swapped, "some hosts count the swap as a loss");
        for mut player in players {
            assert_eq!([player.ask("0 0"), player.ask("-1 -1")], ["-1 -1", "-1 -1"]);
            assert_eq!(player.ask("0"), "wuzi");
            assert_eq!(player.ask("-1 -1"), format!("{0} {0}", size / 2));
        }
    }
}

#[test]
fn whole_games_run_with_the_swap() {
    let flags = format!("{QUICK} --swap");
    let mut players = [Host::new(&flags), Host::new(&flags)];
    let empty = Game::new(15, Rule::Freestyle).unwrap();
    let first = judge(&mut players, empty.clone());
    assert_eq!(judge(&mut players, empty), first, "a seed and a node limit repeat the game");
}

#[test]
fn either_id_may_open_or_answer() {
    for id in ["0", "1"] {
        assert_eq!(replies(QUICK, format!("{id}\n-1 -1\n")), ["wuzi", "7 7"]);
        let answered = replies(QUICK, format!("{id}\n7 7\n7 7\n"));
        assert_ne!(row_col(&answered[1]), Point::new(7, 7));
        assert_error(&answered[2], "7 7 (h8) is occupied");
    }
}

#[test]
fn the_first_number_is_the_row() {
    assert_error(&replies(QUICK, "1\n2 11\nl3\n")[2], "2 11 (l3) is occupied");
}

#[test]
fn after_the_opponents_swap_the_engine_plays_white() {
    let mut host = Host::new(QUICK);
    let mut game = Game::new(15, Rule::Freestyle).unwrap();
    host.ask("0");
    game.play(row_col(&host.ask("-1 -1"))).unwrap();
    assert_error(&host.ask("-1 -1"), "only for the empty board");
    game.play(Point::new(0, 0)).unwrap();
    game.play(row_col(&host.ask("0 0"))).unwrap();
    game.play(row_col(&host.ask("-1 -1"))).unwrap();
    assert_error(&host.ask("-1 -1"), "only for the empty board");
    // Stones three apart never make a row, so the engine's side wins.
    while game.outcome().is_none() {
        let apart = |point: &Point| point.x().is_multiple_of(3) && point.y().is_multiple_of(3);
        let point = empty_points(&game).into_iter().find(apart).unwrap();
        game.play(point).unwrap();
        game.play(row_col(&host.ask(&written(point)))).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
}

/// The engine's answers, as the second player, to a black stone and one of `next`.
fn second_player(flags: &str, first: &str, next: [&str; 2]) -> (Host, String) {
    let mut host = Host::new(flags);
    host.ask("1");
    let taken = host.ask(first);
    let reply = host.ask(next[usize::from(taken == next[0])]);
    (host, reply)
}

#[test]
fn the_swap_is_taken_only_when_allowed_and_good() {
    let swapping = format!("{QUICK} --swap");
    let (mut host, reply) = second_player(&swapping, "7 7", ["6 7", "7 6"]);
    assert_eq!(reply, "-1 -1");
    assert_error(&host.ask("-1 -1"), "only for the empty board");
    row_col(&host.ask("0 0"));
    row_col(&second_player(&swapping, "0 0", ["14 14", "0 14"]).1);
    row_col(&second_player(QUICK, "7 7", ["6 7", "7 6"]).1);
}

#[test]
fn having_opened_one_game_does_not_carry_into_the_next() {
    let flags = format!("{QUICK} --swap");
    let second = "1\n7 7\n6 7\n7 6\n";
    assert_eq!(replies(&flags, format!("0\n-1 -1\n{second}"))[2..], replies(&flags, second));
}

#[test]
fn a_foul_by_the_opponent_ends_the_game() {
    // A weak engine on a small board soon lets a host that wants to foul do so.
    let fouls = (0..20).filter(|seed| {
        let mut host =
            Host::new(&format!("--rule renju --size 9 --level 1 --nodes 50 --seed {seed}"));
        let mut game = Game::new(9, Rule::Renju).unwrap();
        host.ask("1");
        while game.outcome().is_none() {
            let fouls_after = |point: &Point| {
                let mut next = game.clone();
                next.play(*point).unwrap();
                let is_foul = matches!(next.outcome(), Some(Outcome::Foul(_)));
                let from_centre = point.x().abs_diff(4) + point.y().abs_diff(4);
                (is_foul, next.forbidden_points().len(), u8::MAX - from_centre)
            };
            let point = empty_points(&game).into_iter().max_by_key(fouls_after).unwrap();
            game.play(point).unwrap();
            let reply = host.ask(&written(point));
            match game.outcome() {
                Some(_) => assert_eq!(reply, "-1 -1"),
                None => game.play(row_col(&reply)).unwrap(),
            }
        }
        matches!(game.outcome(), Some(Outcome::Foul(_)))
    });
    assert_eq!(fouls.take(1).count(), 1);
}

#[test]
fn a_bad_line_gets_one_error_and_changes_nothing() {
    let clean = replies(QUICK, "1\n7 7\n0 0\n");
    let long = vec![b'7'; 64 * 1024 + 1];
    let cases: [(&[u8], &str); 12] = [
        (b"3 3\r4 4", "not CR alone"),
        (b"7 7", "occupied"),
        (b"15 0", "15 0 is off the 15x15 board"),
        (b"z1", "off the 15x15 board"),
        (b"-1 3", "-1 3 is off the board"),
        (b"263 263", "263 263 is off the board"),
        (b"1 0 3", "not a point"),
        (b"2", "not a point"),
        (b"undo", "not a point"),
        (b"START 15", "not a point"),
        (b"3 \xff3", "UTF-8"),
        (&long, "64 KiB"),
    ];
    for (line, cause) in cases {
        let mut lines = replies(QUICK, [b"1\n7 7\n", line, b"\n0 0\n"].concat());
        assert_error(&lines.remove(2), cause);
        assert_eq!(lines, clean);
    }
}

#[test]
fn input_as_people_type_it_reads_as_clean_input() {
    let clean = replies(QUICK, "1\n7 10\n");
    assert_eq!(clean.len(), 2);
    let typed =
        ["7,10", " 7 \t 10 ", "7, 10", "7，10", "７　１０", "k8", "K8", "7\u{a0}10", "07 10"];
    for point in typed {
        assert_eq!(replies(QUICK, format!("\u{feff}1\r\n\r\n \t\n{point}")), clean, "{point}");
    }
}

#[test]
fn a_line_that_starts_neither_protocol_decides_nothing() {
    for (start, reply) in [("1", "wuzi"), ("start 15", "OK")] {
        let lines = replies(QUICK, [b"7 7 7\n-1 -1\nhelp\n\xff\n", start.as_bytes()].concat());
        for error in &lines[..4] {
            assert_error(error, "a player id (0 or 1), or a Gomocup command such as START 15");
            assert_error(error, "protocol.md lists the commands");
        }
        assert_eq!(lines[4..], [reply]);
    }
    assert_eq!(replies("", ""), [""; 0]);
}

#[test]
fn a_point_as_the_first_line_starts_a_game_with_no_name_line() {
    for first in ["k8", "K8", "7 10", "7,10", "\u{feff}k8\r"] {
        let moves = format!("{first}\na1\nk8\n");
        let lines = replies(QUICK, &moves);
        assert_eq!(lines, replies(QUICK, format!("1\n{moves}"))[1..]);
        assert_error(&lines[2], "7 10 (k8) is occupied");
    }
    let lines = replies(QUICK, "p16\nSTART 20\n");
    assert_error(&lines[0], "off the 15x15 board");
    assert_eq!(lines[1], "OK");
}

#[test]
fn help_says_where_the_commands_are_listed_in_either_protocol() {
    for (start, word) in [("", "ERROR"), ("1\n", "ERROR"), ("START 15\n", "UNKNOWN")] {
        for help in ["HELP", "help"] {
            let reply = replies(QUICK, format!("{start}{help}\n")).pop().unwrap();
            assert!(reply.starts_with(word) && reply.contains("protocol.md lists"), "{reply}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_enormous_line_is_read_in_constant_memory() {
    let mut host = Host::new(QUICK);
    host.ask("1");
    (0..100).for_each(|_| host.write(vec![b'x'; 1 << 20]));
    assert_error(&host.ask(""), "64 KiB");
    assert!(host.peak_memory() < 33);
}

#[test]
fn a_closed_stdout_ends_the_engine_quietly() {
    for input in ["1\n", "START 15\n"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = wuzi(QUICK).stdout(writer).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn rust_log_shows_the_conversation_on_stderr() {
    let mut child = wuzi(QUICK).env("RUST_LOG", "debug").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"0\n-1 -1\n").unwrap();
    let output = child.wait_with_output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(log.contains("< -1 -1") && log.contains("> 7 7"), "{log}");
    assert_eq!(output.stdout, b"wuzi\n7 7\n");
}

#[test]
fn a_flag_beats_the_environment() {
    let run = |flags: &str| {
        let settings = [("WUZI_NAME", ""), ("WUZI_SIZE", "9"), ("WUZI_SWAP", "0")];
        all_lines(wuzi(flags).envs(settings), "0\n-1 -1\n")
    };
    assert_eq!(run(""), ["4 4"]);
    assert_eq!(run("--name 五子 --size 20"), ["五子", "10 10"]);

    let opening = |flags: &str| {
        all_lines(wuzi(&format!("{QUICK} {flags}")).env("WUZI_SWAP", "1"), "0\n-1 -1\n").remove(1)
    };
    assert_ne!(opening(""), "7 7");
    assert_eq!(opening("--swap=0"), "7 7");
    // `set WUZI_SWAP=0 && wuzi` on Windows keeps the space.
    assert_eq!(all_lines(wuzi(QUICK).env("WUZI_SWAP", "0 "), "0\n-1 -1\n")[1], "7 7");
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    let settings = [
        ("WUZI_NAME", "a\nb", "--name"),
        ("WUZI_SIZE", "4", "--size"),
        ("WUZI_SWAP", "none", "--swap"),
    ];
    for (variable, value, flag) in settings {
        let output = wuzi("").env(variable, value).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(flag));
    }
}

#[test]
fn the_first_limit_reached_ends_the_search() {
    let endless = "--hash-mb 1 --nodes 1000000000000 --depth 99";
    for (swap, request) in [("", "1\n7 7"), ("--swap", "0\n-1 -1")] {
        let mut unlimited = Host::new(&format!("{ENDLESS} {swap}"));
        assert_eq!(unlimited.ask(request), "wuzi");
        assert!(
            unlimited.is_silent_for(std::time::Duration::from_millis(200)),
            "it takes no search"
        );
        drop(unlimited);
        for (others, limit) in [
            (ENDLESS, "--nodes 500"),
            (ENDLESS, "--depth 2"),
            (endless, "--time-ms 20"),
            (endless, "--time-ms 0"),
        ] {
            row_col(&replies(&format!("{others} {limit} {swap}"), request)[1]);
        }
    }
}

#[test]
fn without_a_seed_early_play_varies() {
    for (flags, game) in [("", "1\n7 7\n"), ("--swap", "0\n-1 -1\n")] {
        let lines = replies(&format!("--nodes 2000 --hash-mb 1 {flags}"), game.repeat(30));
        let moves: HashSet<_> = lines.iter().skip(1).step_by(2).collect();
        assert!(moves.len() > 1, "{moves:?}");
    }
}
