//! What sites, bots and training loops ask for: threats, advice, repeats, batches and pictures.

use super::*;
use crate::STRONG_WEIGHTS;

fn with_network() -> Host {
    Host::spawn(host::wuzi(QUICK).env("WUZI_WEIGHTS", STRONG_WEIGHTS))
}

/// Two stones in each row, column and long diagonal, one of each colour.
const DEAD: [[u8; 5]; 5] =
    [[1, 2, 0, 0, 0], [0, 0, 0, 1, 2], [0, 1, 2, 0, 0], [2, 0, 0, 0, 1], [0, 0, 1, 2, 0]];

#[test]
fn a_board_is_the_same_position_as_its_stones() {
    let mut host = Host::new(QUICK);
    let mut board = [[0.0; 7]; 7];
    (board[0][1], board[2][0], board[6][6]) = (1.0, 1.0, 2.0);
    for (origin, black, white) in [("top", "b1a3", "g7"), ("bottom", "b7a5", "g1")] {
        let status = host.answer(json!({"op": "status", "origin": origin, "board": board}));
        let stones =
            json!({"op": "status", "origin": origin, "size": 7, "black": black, "white": white});
        assert_eq!((&status["to_move"], &status), (&json!("white"), &host.answer(stones)));
    }
}

#[test]
fn a_status_lists_the_threats_that_the_rule_allows() {
    let mut host = Host::new(QUICK);
    let mut threats = |rule, black| {
        let request = json!({"op": "status", "rule": rule, "black": black, "white": "a1a2a3a4"});
        host.answer(request)["threats"].take()
    };
    let open_three = threats("freestyle", "g8h8i8");
    let black = json!({"five": [], "open_four": ["f8", "j8"], "four": ["e8", "k8"], "three": []});
    assert_eq!((&open_three["black"], &open_three["white"]["five"]), (&black, &json!(["a5"])));
    for (rule, is_listed) in [("standard", true), ("renju", false)] {
        let threes = threats(rule, "f8g8h6h7")["black"]["three"].take();
        assert_eq!(threes.as_array().unwrap().contains(&json!("h8")), is_listed);
    }
    assert_eq!(threats("freestyle", "d8e8f8g8h8")["white"]["five"], json!([]));
}

#[test]
fn a_dead_game_is_a_draw() {
    let mut host = Host::new(QUICK);
    let mut alive = DEAD;
    alive[0][1] = 0;
    for (board, is_dead) in [(DEAD, true), (alive, false)] {
        assert_eq!(host.answer(json!({"op": "status", "board": board}))["dead"], is_dead);
        assert_eq!(host.answer(json!({"op": "move", "board": board}))["draw"], is_dead);
    }
}

#[test]
fn only_a_lost_game_is_resigned() {
    let mut host = Host::new(QUICK);
    let lost = host.answer(json!({"op": "move", "black": "g8h8i8j8"}));
    assert_eq!((&lost["resign"], &lost["draw"]), (&json!(true), &json!(false)));
    // A weak level sometimes overlooks this three, though a block holds.
    let moves = "g7g9h8k7j10";
    let reply = |seed| host.answer(json!({"op": "move", "moves": moves, "level": 1, "seed": seed}));
    let replies = Vec::from_iter((0..50).map(reply));
    assert!(replies.iter().any(|reply| reply["win_rate"] == 0.0));
    assert!(replies.iter().all(|reply| reply["resign"] == false));
}

#[test]
fn moves_have_tags() {
    let mut host = Host::new(QUICK);
    let four = "h8g8i8a3j8a5k8";
    assert_eq!(host.answer(json!({"op": "move", "moves": four}))["tags"], json!(["blocks_four"]));
    let analysis = host.answer(json!({"op": "analyze", "moves": "h8a1i8o1", "include": "j8"}));
    assert_eq!(analysis["lines"][0]["tags"], json!(["three"]));
    let review = host.answer(json!({"op": "review", "moves": format!("{four}a4")}));
    let last = &review["moves"][7];
    assert_eq!([&last["tags"], &last["best_tags"]], [&json!(["three"]), &json!(["blocks_four"])]);
}

#[test]
fn a_seeded_reply_does_not_depend_on_what_came_before() {
    let requests = [
        json!({"op": "move", "moves": QUIET}),
        json!({"op": "move", "moves": "h8"}),
        json!({"op": "move", "moves": QUIET, "level": 1}),
        json!({"op": "analyze", "moves": QUIET}),
        json!({"op": "review", "moves": QUIET}),
        json!({"op": "solve", "moves": BLACK_WINS}),
        json!({"op": "advise", "opening_rule": "swap2"}),
    ];
    let ask = |host: &mut Host, request: &Value, seed: Option<u64>| {
        let mut request = request.clone();
        (request["seed"], request["nodes"]) = (json!(seed), json!(3000));
        let reply = host.answer(request).to_string();
        assert!(!reply.contains("error"), "{reply}");
        let fields = reply.split(',').filter(|field| !field.starts_with(r#""ms":"#));
        String::from_iter(fields)
    };
    let mut busy = Host::new("--threads 2 --hash-mb 1");
    for request in &requests {
        ask(&mut busy, request, None);
        ask(&mut busy, request, Some(8));
        let fresh = ask(&mut Host::new("--hash-mb 1"), request, Some(u64::MAX));
        assert_eq!([(); 2].map(|()| ask(&mut busy, request, Some(u64::MAX))), [&*fresh; 2]);
    }
    let weak = Vec::from_iter((0..20).map(|seed| ask(&mut busy, &requests[2], Some(seed))));
    assert!(weak.iter().any(|reply| *reply != weak[0]));
}

#[test]
fn evaluate_takes_a_position_in_any_form() {
    let mut board = [[0; 9]; 9];
    (board[4][4], board[2][5]) = (1, 2);
    let object = json!({"black": "e5", "white": "f3"});
    let positions = json!(["e5f3", ["e5", "f3"], board, object, "e5f3d4", {"size": 7}]);
    let mut host = with_network();
    let mut request = json!({"op": "evaluate", "size": 9, "positions": positions});
    let mut all = host.answer(request.clone())["evaluations"].take();
    assert!((1..4).all(|index| all[index] == all[0]) && all[4] != all[0], "{all}");
    assert!(all[0]["draw_rate"].is_number());
    let policy: Vec<Vec<f64>> = serde_json::from_value(all[0]["policy"].clone()).unwrap();
    assert_eq!((policy.len(), policy[8].len(), policy[4][4], policy[2][5]), (9, 9, 0.0, 0.0));
    assert!((policy.concat().iter().sum::<f64>() - 1.0).abs() < 0.005);
    assert_eq!(all[5]["policy"][3], json!([0, 0, 0, 1.0, 0, 0, 0]));

    request["policy"] = json!(false);
    all.as_array_mut().unwrap().iter_mut().for_each(|it| {
        it.as_object_mut().unwrap().remove("policy");
    });
    assert_eq!(host.answer(request)["evaluations"], all);
    assert_eq!(host.answer(json!({"op": "evaluate", "positions": []}))["evaluations"], json!([]));
}

#[test]
fn evaluate_is_for_the_side_to_move_and_knows_what_is_forced() {
    let mut host = with_network();
    let mut evaluate = |position: Value| {
        let reply = host.answer(json!({"op": "evaluate", "positions": [position]}));
        let (rate, policy) =
            (&reply["evaluations"][0]["win_rate"], &reply["evaluations"][0]["policy"]);
        let policy: Vec<Vec<f64>> = serde_json::from_value(policy.clone()).unwrap();
        (rate.as_f64().unwrap(), policy)
    };
    assert!(evaluate(json!("h8a1")).0 > 0.7 && evaluate(json!("h8a1i9")).0 < 0.3);
    let (rate, policy) = evaluate(json!("h8g8i8a3j8a5k8a7"));
    assert_eq!((rate, policy[7][11]), (1.0, 1.0));
    let (rate, policy) = evaluate(json!("h8g8i8h9j8i7k8"));
    assert!((rate + evaluate(json!("h8g8i8h9j8i7k8l8")).0 - 1.0).abs() < 1e-3);
    assert_eq!(policy[7][11], 1.0);
    assert_eq!(evaluate(json!({"black": "g8h8i8j8"})).0, 0.0);
    assert_eq!(evaluate(json!({"black": "g8h8i8j8k8"})), (0.0, vec![vec![0.0; 15]; 15]));
    assert_eq!(evaluate(json!(DEAD)).0, 0.5);
    let foul = json!({"rule": "renju", "black": "f8g8h6h7", "to_move": "black"});
    assert_eq!(evaluate(foul).1[7][7], 0.0);
}

#[test]
fn too_many_positions_are_refused() {
    let request = json!({"op": "evaluate", "positions": vec![""; 10_001]});
    assert_eq!(Host::new(QUICK).answer(request)["code"], "too_large");
}

#[test]
fn a_picture_follows_its_options() {
    let mut host = Host::new(QUICK);
    let sgf = "(;RU[renju]AB[fh][gh][hf]PL[B];B[hg]LB[aa:A];W[oo])";
    let record = host.answer(json!({"op": "read", "text": sgf}))["record"].take();
    let mut draw = |name: &str, value: Value| {
        let request = json!({"op": "write", "format": "svg", "record": record, name: value});
        host.answer(request)["text"].as_str().unwrap().to_owned()
    };
    let (number, cross, wood) = (r##""#111">2<"##, "M306 306m-7-7l", "#e8c887");
    let usual = draw("at", Value::Null);
    assert!([number, cross, wood, "black to move"].iter().all(|part| usual.contains(part)));
    assert!(!draw("numbers", json!(false)).contains(number));
    assert!(!draw("forbidden", json!(false)).contains(cross));
    assert!(!draw("plain", json!(true)).contains(wood));
    let earlier = draw("at", json!("h7"));
    assert!(earlier.contains(">A<") && earlier.contains("white to move") && !usual.contains(">A<"));
}
