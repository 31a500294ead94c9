//! What each op answers, and what it refuses.

use super::*;

/// What a command prints with `--json`, less the times.
fn printed(command: &str) -> Vec<Value> {
    let lines = host::all_lines(&mut host::wuzi(&format!("{command} {QUICK} --json")), "");
    lines.iter().map(|line| without(parse(line), &["ms"])).collect()
}

fn without(mut object: Value, names: &[&str]) -> Value {
    object.as_object_mut().unwrap().retain(|name, _| !names.contains(&name.as_str()));
    object
}

#[test]
fn results_are_those_of_the_commands() {
    let fresh = |op, moves| Host::new(QUICK).answer(json!({"op": op, "moves": moves}));
    let lines = fresh("analyze", QUIET)["lines"].as_array().unwrap().clone();
    let lines = Vec::from_iter(lines.into_iter().map(|line| without(line, &["ms"])));
    assert_eq!((lines.len(), lines), (3, printed(&format!("analyze {QUIET}"))));
    assert_eq!(fresh("review", QUIET)["moves"], json!(printed(&format!("review {QUIET}"))));
    let solved = without(fresh("solve", BLACK_WINS), &["id", "done", "ms"]);
    assert_eq!([solved], *printed(&format!("solve {BLACK_WINS}")));
}

#[test]
fn a_bad_request_is_explained_and_harms_no_other() {
    let cases = [
        (r#""op":"status","colour":1"#, "bad_request", r#"unknown field "colour": status takes"#),
        (r#""op":"status","top":1"#, "bad_request", r#"unknown field "top""#),
        (r#""op":"solve","depth":1"#, "bad_request", r#"unknown field "depth""#),
        (r#""op":"review","infinite":true"#, "bad_request", r#"unknown field "infinite""#),
        (r#""op":"think""#, "bad_request", r#"unknown op "think""#),
        (r#""moves":"h8""#, "bad_request", "op is missing"),
        (r#""op":"status","op":"move""#, "bad_request", r#""op" is given twice"#),
        (r#""op":"status","\ud800":1"#, "bad_request", "not valid Unicode"),
        (r#""op":"status","#, "bad_request", "not JSON"),
        (r#""op":"status"}{"#, "bad_request", "not JSON"),
        (r#""op":"status","size":"15""#, "bad_request", "size must be a whole number from 5 to"),
        (r#""op":"status","rule":"go""#, "bad_request", "unknown rule"),
        (r#""op":"status","moves":[[7,7]]"#, "bad_request", "moves must be a string such as"),
        (r#""op":"status","moves":"h8 x""#, "bad_request", "moves: move 2"),
        (r#""op":"status","moves":"h8","to_move":"black""#, "bad_request", "leave white to move"),
        (r#""op":"status","moves":"h8","colors":[]"#, "bad_request", "0 colors for 1 moves"),
        (r#""op":"status","black":"h8","colors":[]"#, "bad_request", "colors cannot"),
        (r#""op":"status","black":"a1b1c1d1e1","white":"a2b2c2d2e2""#, "bad_request", "both sides"),
        (
            r#""op":"move","moves":"a1b1c1d1e1h8","setup":0,"colors":["black","black","black","black","black","white"]"#,
            "game_over",
            "black wins",
        ),
        (
            r#""op":"status","rule":"renju","moves":"f8g8h6h7h8a1","setup":4,"colors":["black","black","black","black","black","white"]"#,
            "game_over",
            "double three",
        ),
        (r#""op":"status","moves":"h8","setup":1"#, "bad_request", "setup needs colors"),
        (r#""op":"status","moves":"p1""#, "illegal_move", "off the 15x15 board"),
        (r#""op":"status","black":"h8","white":"h8""#, "illegal_move", "occupied"),
        (r#""op":"move","black":"a1a2a3a4a5""#, "game_over", "black wins"),
        (r#""op":"move","level":10.5"#, "bad_request", "level must be"),
        (r#""op":"move","level":"3""#, "bad_request", "level must be"),
        (r#""op":"move","time_ms":-1"#, "bad_request", "time_ms must be"),
        (r#""op":"move","time_ms":1.5"#, "bad_request", "time_ms must be"),
        (r#""op":"move","nodes":1e400"#, "bad_request", "nodes must be"),
        (r#""op":"move","increment_ms":5"#, "bad_request", "needs time_left_ms"),
        (r#""op":"analyze","infinite":true,"depth":3"#, "bad_request", "infinite cannot"),
        (r#""op":"analyze","include":"h8","exclude":"h8""#, "bad_request", "no legal move"),
        (r#""op":"analyze","moves":"h8","exclude":"h8""#, "illegal_move", "occupied"),
        (r#""op":"verify","proof":{"version":9}"#, "bad_proof", "version 9"),
        (r#""op":"read""#, "bad_request", "either text or base64"),
        (r#""op":"read","base64":"aDg*""#, "bad_request", "base64"),
        (r#""op":"read","text":"t20""#, "bad_record", "give the size"),
        (r#""op":"read","text":"h8","game":2"#, "bad_record", "last game is number 1"),
        (r#""op":"write","white":"h8","format":"pos""#, "bad_record", "alternating"),
        (r#""op":"write","format":"png""#, "bad_request", "format must be"),
        (r#""op":"write","numbers":false"#, "bad_request", r#"unknown field "numbers""#),
        (r#""op":"status","board":[[0]]"#, "bad_request", "size 1 is not between"),
        (r#""op":"status","board":[0,1]"#, "bad_request", "board must be a list of rows"),
        (r#""op":"status","board":[[],[],[],[],[]]"#, "bad_request", "5 rows of 5 numbers"),
        (r#""op":"status","size":9,"board":[]"#, "bad_request", "9 rows of 9 numbers"),
        (r#""op":"status","size":9,"board":[],"black":"""#, "bad_request", "board cannot"),
        (
            r#""op":"status","board":[[0,0,0,0,0],[0,0,-1,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0]]"#,
            "bad_request",
            "board[1][2] must be 0, 1 (black) or 2 (white), not -1",
        ),
        (r#""op":"move","seed":18446744073709551616"#, "bad_request", "seed must be"),
        (r#""op":"evaluate","positions":"h8""#, "bad_request", "needs a list of positions"),
        (r#""op":"evaluate","positions":["h8",null]"#, "bad_request", "positions[1]: it must be"),
        (r#""op":"evaluate","positions":["h8h8"]"#, "illegal_move", "positions[0]: h8 is occupied"),
        (r#""op":"evaluate","positions":[{"move":"h8"}]"#, "bad_request", r#"field "move""#),
        (r#""op":"stop","target":[1]"#, "bad_request", "target must be"),
    ];
    let mut host = Host::new(QUICK);
    for (id, (fields, code, cause)) in cases.into_iter().enumerate() {
        host.send(&format!(r#"{{"id":{id},{fields}}}"#));
        let reply = host.done();
        assert_eq!((&reply["id"], &reply["code"]), (&json!(id), &json!(code)), "{fields}");
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
    for line in [&b"[]\n"[..], b"START 15\n", b"{\"id\":{}}\n", b"\xff\n"] {
        host.write(line);
        assert_eq!(
            without(host.done(), &["error", "done"]),
            json!({"id": null, "code": "bad_request"})
        );
    }
    assert_eq!(host.answer(json!({"op": "move", "black": "a1a2a3a4"}))["move"], "a5");
    assert_eq!(host.finish(), [""; 0]);
}

#[test]
fn an_id_comes_back_exactly() {
    for id in ["123456789012345678901234567890", "-1.50", r#""五 ，\"  x""#] {
        let input = format!("\r\n\u{feff} {{ \"op\" : \"stop\", \"id\" : {id} }}\r\n\n");
        assert_eq!(host::replies(QUICK, input), [format!(r#"{{"id":{id},"done":true}}"#)]);
    }
}

#[test]
fn the_flags_fill_in_what_a_request_leaves_out() {
    let mut host = Host::new("--size 9 --rule caro --depth 2 --hash-mb 1");
    let status = host.answer(json!({"op": "status", "size": null}));
    assert_eq!((&status["size"], &status["rule"]), (&json!(9), &json!("caro")));
    assert_eq!(host.answer(json!({"op": "analyze", "moves": "e5"}))["lines"][0]["depth"], 2);
    let deeper = host.answer(json!({"op": "analyze", "moves": "e5", "depth": 3.0}));
    assert_eq!(deeper["lines"][0]["depth"], 3);
}

#[test]
fn a_puzzle_is_played_for_the_side_that_it_names() {
    let mut host = Host::new(QUICK);
    for (side, five) in [("black", "a5"), ("white", "o5")] {
        let puzzle =
            json!({"op": "move", "black": "a1a2a3a4", "white": "o1o2o3o4", "to_move": side});
        assert_eq!(host.answer(puzzle)["move"], five);
    }
}

#[test]
fn a_status_is_a_position_and_only_a_move_is_a_foul() {
    let mut host = Host::new("--rule renju");
    let set_up = json!({"op": "status", "black": "f8g8h6h7h8"});
    let played = json!({"op": "status", "black": "f8g8h6h7", "to_move": "black", "moves": "h8"});
    for (request, reason) in [(set_up, Value::Null), (played, json!("double three"))] {
        let status = host.answer(request);
        assert_eq!(status["outcome"]["reason"], reason);
        let verdicts = ["outcome", "winning_row", "forbidden", "fouls", "can_move", "opening"];
        let mut again = without(without(status.clone(), &["done", "dead", "threats"]), &verdicts);
        again["op"] = json!("status");
        assert_eq!(host.answer(again), status);
    }
}

#[test]
fn a_status_names_the_opening_and_says_when_only_fouls_are_left() {
    let mut host = Host::new("--rule renju");
    let status = host.answer(json!({"op": "status", "moves": "h8h7i7"}));
    assert_eq!(status["opening"], json!({"name": "Kagetsu", "characters": "花月"}));
    let (black, white) =
        ("a1b1c1e1f1c2d2a3b3e3f3c4d4a5b5e5f5c6d6", "a2b2e2f2c3d3a4b4e4f4c5d5a6b6e6f6");
    for (side, can_move) in [("black", false), ("white", true)] {
        let full =
            json!({"op": "status", "size": 6, "black": black, "white": white, "to_move": side});
        let status = host.answer(full);
        assert_eq!(
            (&status["fouls"], &status["can_move"]),
            (&json!(["overline"]), &json!(can_move))
        );
    }
}

#[test]
fn the_defaults_of_read_give_way_to_the_record() {
    let mut host = Host::new("");
    for (text, size, rule) in [("a1", 9, "renju"), ("(;SZ[13]RU[standard];B[aa])", 13, "standard")]
    {
        let request =
            json!({"op": "read", "text": text, "default_size": 9, "default_rule": "renju"});
        let record = &host.answer(request)["record"];
        assert_eq!((&record["size"], &record["rule"]), (&json!(size), &json!(rule)));
    }
}

#[test]
fn warnings_losses_and_faults_in_a_record_have_codes() {
    let mut host = Host::new("");
    let coded = |code, value: &str| json!({"code": code, "values": [value]});
    let read = host.answer(json!({"op": "read", "text": "h8i9g7\tM5\nh8h8", "count": 2}));
    assert_eq!(read["games"][0]["warning_codes"], json!([coded("taken_as_label", "\"M5\"")]));
    assert_eq!(read["games"][1]["reason"], coded("occupied", "h8"));
    let written = host.answer(json!({"op": "write", "rule": "renju", "format": "pos"}));
    assert_eq!(written["left_out"], json!(["the rule (renju)"]));
    assert_eq!(written["left_out_codes"], json!([coded("rule", "renju")]));
}

#[test]
fn a_record_may_be_its_tree_alone() {
    let mut host = Host::new("");
    let tree = json!([{"parent": null}, {"parent": 0, "color": "black", "move": [7, 7]}]);
    let write = |record| json!({"op": "write", "format": "pos", "record": record});
    assert_eq!(host.answer(write(json!({"version": 2, "tree": tree})))["text"], "h8\n");
    let refusal = host.answer(write(json!({"version": 2})))["error"].to_string();
    assert!(refusal.contains("missing field `moves`"));
}

#[test]
fn include_and_exclude_choose_the_moves() {
    let mut host = Host::new(QUICK);
    let mut ranked = |include: Value, exclude: Value| {
        let request =
            json!({"op": "analyze", "moves": QUIET, "include": include, "exclude": exclude});
        let lines = host.answer(request)["lines"].as_array().unwrap().clone();
        Vec::from_iter(lines.iter().map(|line| line["move"].clone()))
    };
    let best = ranked(Value::Null, Value::Null);
    assert!(ranked(Value::Null, json!(best)).iter().all(|other| !best.contains(other)));
    assert_eq!(ranked(json!("a1o15"), json!(["o15"])), ["a1"]);
}

#[test]
fn every_included_move_is_ranked_however_bad() {
    let mut host = Host::new(QUICK);
    let mut ranked = |moves: &str, include: &str| {
        let request = json!({"op": "analyze", "moves": moves, "include": include, "depth": 4});
        let lines = host.answer(request)["lines"].as_array().unwrap().clone();
        Vec::from_iter(lines.iter().map(|line| [&line["move"], &line["score"]].map(Value::clone)))
    };
    let far = ranked("h8i9", "a1g7");
    assert_eq!([&far[0][0], &far[1][0]], ["g7", "a1"]);
    assert_eq!(ranked("h8g8i8a3j8a5k8", "a1l8")[1], ["a1", "-M2"]);
    assert_eq!(ranked("h8a1i8a2j8a3k8a4", "b9l8"), [["l8", "+M1"], ["b9", "-M2"]]);
}

#[test]
fn a_level_holds_for_its_own_request() {
    let replies = |host: &mut Host, level: Option<f64>| {
        let request = |seed| json!({"op": "move", "moves": QUIET, "level": level, "seed": seed});
        Vec::from_iter((0..10).map(|seed| host.answer(request(seed))["move"].clone()))
    };
    let mut host = Host::new("--depth 3 --hash-mb 1");
    let (weak, strong) = (replies(&mut host, Some(1.5)), replies(&mut host, None));
    assert_ne!(weak, strong);
    assert_eq!(weak, replies(&mut Host::new("--depth 3 --hash-mb 1 --level 1.5"), None));
}

#[test]
fn a_proof_from_solve_verifies() {
    let mut host = Host::new("--nodes 100000 --hash-mb 4");
    let solved = host.answer(json!({"op": "solve", "moves": BLACK_WINS, "proof": true}));
    assert_eq!(solved["result"], "win");
    assert_eq!(host.answer(json!({"op": "verify", "proof": solved["proof"]}))["valid"], true);
}

#[test]
fn a_record_is_read_from_bytes_and_written_back() {
    let mut host = Host::new(QUICK);
    // "(;CA[GB2312]PB[黑方];B[hh])(;B[aa])", in that charset.
    let file = "KDtDQVtHQjIzMTJdUEJbutq3vV07QltoaF0pKDtCW2FhXSk=";
    let first = host.answer(json!({"op": "read", "base64": file}));
    assert_eq!((&first["record"]["black"], &first["more"]), (&json!("黑方"), &json!(true)));
    let second = host.answer(json!({"op": "read", "base64": file, "game": 2}));
    assert_eq!((&second["record"]["moves"], &second["more"]), (&json!([[0, 0]]), &json!(false)));
    let text = host.answer(json!({"op": "write", "record": first["record"]}))["text"].clone();
    assert_eq!(host.answer(json!({"op": "read", "text": text}))["record"], first["record"]);
    for (digits, moves) in [("aDg", 1), ("aDhpOQ==", 2), ("aDhpOWc3", 3)] {
        let record = &host.answer(json!({"op": "read", "base64": digits}))["record"];
        assert_eq!(record["moves"].as_array().unwrap().len(), moves);
    }
}

#[test]
fn many_games_are_read_at_once_and_a_bad_one_keeps_its_place() {
    let mut host = Host::new(QUICK);
    let mut read = |game| {
        let text = "(;B[aa])(;B[bb];W[bb])(;B[cc])";
        host.answer(json!({"op": "read", "text": text, "game": game, "count": 2}))
    };
    let (start, end) = (read(1), read(3));
    assert_eq!(start["games"][0]["record"]["moves"], json!([[0, 0]]));
    assert_eq!((&start["games"][1]["code"], &start["more"]), (&json!("bad_record"), &json!(true)));
    assert_eq!(end["games"][0]["record"]["moves"], json!([[2, 2]]));
    assert_eq!((end["games"].get(1), &end["more"]), (None, &json!(false)));
}

#[test]
fn a_first_line_may_be_long_and_keeps_its_text() {
    let comment = "好 ，  x".repeat(50_000);
    let request = json!({"op": "read", "text": format!("(;C[{comment}];B[hh])")});
    assert_eq!(Host::new(QUICK).answer(request)["record"]["summary"], comment);
}
