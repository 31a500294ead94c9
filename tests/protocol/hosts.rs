//! Each Gomocup host's own way of talking, line for line.

use wuzi::Point;

use super::host::{Host, QUICK, game, listed, points, replies, xy};

fn with_crlf(lines: &str) -> String {
    format!("{lines}\n").replace('\n', "\r\n")
}

/// Piskvork forfeits on any line but MESSAGE, DEBUG and the reply, stderr's included.
#[test]
fn piskvork() {
    let settings = "INFO max_memory 83886080\nINFO timeout_match 180000\nINFO timeout_turn 5000\n\
                    INFO game_type 0\nINFO rule 0\nINFO time_left 180000";
    let mut host = Host::new(QUICK);
    let ask = |host: &mut Host, lines: &str| {
        host.write(with_crlf(lines));
        host.searched().1
    };
    assert_eq!(ask(&mut host, "START 20"), "OK");
    // A folder named in GBK, as a Chinese Windows sends it.
    host.write(b"INFO folder C:\\Users\\\xce\xe5\xd7\xd3\\brain data\r\n");
    let first = ask(&mut host, &format!("{settings}\nBEGIN"));
    let second = ask(&mut host, "INFO evaluate 4,4\nINFO time_left 179000\nTURN 19,0");
    assert_eq!(listed(&host.status()["moves"]), [xy(&first), Point::new(19, 0), xy(&second)]);
    for stone in [&second, "19,0", &first] {
        assert_eq!(ask(&mut host, &format!("TAKEBACK {stone}")), "OK");
    }
    xy(&ask(&mut host, "TURN 19,0"));
    assert_eq!(ask(&mut host, "RESTART"), "OK");
    xy(&ask(&mut host, &format!("{settings}\n{}", game("BOARD", "k11l12k12"))));
    host.write("END\r\n");
    assert_eq!(host.wait(), [""; 0]);
}

/// GomocupJudge's first move: it does not wait for OK, and never sends BEGIN.
fn judged_move(rule: u8, pos: &str) -> Point {
    let input = format!(
        "START 15\nINFO timeout_turn 5000\nINFO timeout_match 120000\nINFO max_memory 367001600\n\
         INFO game_type 1\nINFO rule {rule}\nINFO folder ./data\nINFO time_left 120000\n{}",
        game("BOARD", pos)
    );
    let lines = replies("--nodes 20000", with_crlf(&input));
    assert_eq!((lines[0].as_str(), lines.len()), ("OK", 2));
    xy(&lines[1])
}

#[test]
fn gomocup_judge_opens_with_an_empty_board() {
    assert_eq!(judged_move(0, ""), Point::new(7, 7));
}

#[test]
fn gomocup_judge_entry_test() {
    for rule in [0, 1, 4, 8, 9] {
        assert!(points("g8l8").contains(&judged_move(rule, "h8h9i8i9j8j9k8k9")), "rule {rule}");
    }
    assert!(points("f8j8").contains(&judged_move(1, "h8h9i8h10g8h11j13h12g14h14i15")));
    assert!(!points("g9").contains(&judged_move(4, "h8h9i7i9h10i6i11i12")));
    for rule in [8, 9] {
        assert!(points("f5f6f10f11").contains(&judged_move(rule, "h8f8g8f9i8f7j8l8")));
    }
}

/// c-gomoku-cli takes the first line for the answer to ABOUT, and plays every game in one process.
#[test]
fn c_gomoku_cli() {
    let mut host = Host::new("--name Wu\"zi");
    host.send("ABOUT");
    assert_eq!(host.line(), format!(r#"name="Wu'zi", version="{}""#, env!("CARGO_PKG_VERSION")));
    for (size, rule, request) in [(5, 0, "BEGIN"), (22, 1, "BOARD\n2,2,2\nDONE"), (15, 4, "BEGIN")]
    {
        host.send(&format!("START {size}"));
        assert_eq!(host.line(), "OK");
        host.ask_move(&format!(
            "INFO rule {rule}\nINFO timeout_match 1000\nINFO max_depth 4\nINFO max_node 5000\n\
             INFO max_memory 100000000\nINFO thread_num 1\nINFO time_left 1000\n{request}"
        ));
        // An increment makes the clock pass its start; a late stop finds the engine idle.
        host.ask_move("YXSTOP\nINFO time_left 1500\nTURN 0,4");
    }
    assert_eq!(host.finish(), [""; 0]);
}

/// The original Yixin-Board takes any line with a prefix that it does not know for a move.
#[test]
fn yixin_board() {
    let input = format!(
        "info show_detail 1\nyxshowinfo\nSTART 15 15\nINFO timeout_turn 2000000\n\
         INFO timeout_match 100000000\nINFO max_node -1\nINFO max_depth 3\nINFO hash_size 2048\n\
         INFO thread_num 1\nINFO caution_factor 1\nINFO pondering 0\nINFO rule 2\n\
         INFO time_left 100000000\nstart 15 15\n{}\nturn 0,0\nstart 15 15\n{}\nyxshowforbid\n",
        game("board", "h8").to_lowercase(),
        game("yxboard", "j11a1j12a3k13a5l13a7").to_lowercase(),
    );
    let mut lines = replies("", input);
    assert_eq!(lines[..2], ["MESSAGE INFO MAX_THREAD_NUM 256", "MESSAGE INFO MAX_HASH_SIZE 26"]);
    lines.retain(|line| !line.starts_with("MESSAGE ") && line != "OK");
    assert_ne!(xy(&lines[0]), xy(&lines[1]));
    assert_eq!(lines[2..], ["FORBID 0912."]);
}

#[test]
fn gomoku_calculator() {
    let input = "RELOADCONFIG config.toml\nINFO RULE 1\nINFO THREAD_NUM 1\nINFO STRENGTH 100\n\
                 INFO TIMEOUT_TURN 5000\nINFO HASH_SIZE 1024\nSTART 15\nINFO TIME_LEFT 9999000\n\
                 YXBOARD 0,0,1 7,8,2 1,0,1 9,9,2 2,0,1 3,12,2 3,0,1 12,3,2 DONE\nYXNBEST 1\n";
    assert_eq!(replies(QUICK, input), ["OK", "4,0"]);
}
