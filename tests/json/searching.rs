//! Input during a search, reports and stopping.

use super::*;

fn infinite(id: usize) -> Value {
    json!({"id": id, "op": "analyze", "moves": QUIET, "infinite": true, "report_ms": 0})
}

fn ids(replies: &[Value]) -> Value {
    replies.iter().map(|reply| reply["id"].clone()).collect()
}

#[test]
fn reports_deepen_until_a_stop() {
    let mut host = Host::new(QUICK);
    host.request(infinite(1));
    let (mut depth, mut nodes) = (0, 0);
    // Well past the flag's limit, which an infinite search ignores.
    while nodes < 10_000 {
        let report = parse(&host.line());
        assert_eq!((&report["id"], report.get("done")), (&json!(1), None));
        let best = &report["lines"][0];
        assert!(best["depth"].as_u64().unwrap() > depth);
        (depth, nodes) = (best["depth"].as_u64().unwrap(), best["nodes"].as_u64().unwrap());
    }
    let last = host.answer(json!({"id": 2, "op": "stop", "target": 1}));
    assert_eq!((&last["id"], last["lines"].as_array().unwrap().len()), (&json!(1), 3));
    assert_eq!(host.finish(), [r#"{"id":2,"done":true}"#]);
}

#[test]
fn reports_come_only_on_request_and_keep_their_pace() {
    for (pace, most) in [(None, 0), (Some(100_000_000), 1)] {
        let request = json!({"op": "analyze", "moves": QUIET, "depth": 8, "report_ms": pace});
        assert!(host::replies("--hash-mb 1", request.to_string()).len() <= most + 1);
    }
}

#[test]
fn searches_take_turns_while_the_rest_is_answered_at_once() {
    let mut host = Host::new(ENDLESS);
    host.request(infinite(1));
    host.request(json!({"id": 2, "op": "move", "moves": QUIET}));
    host.request(json!({"id": 3, "op": "move", "moves": QUIET, "depth": 1}));
    let at_once = [
        json!({"id": 4, "op": "status"}),
        json!({"id": 5, "op": "read", "text": "h8"}),
        json!({"id": 6, "op": "write"}),
        json!({"id": 7, "op": "move", "top": 1}),
        json!({"id": 8, "op": "stop", "target": 99}),
        json!({"id": 9, "op": "stop", "target": 2}),
    ];
    assert_eq!(ids(&at_once.map(|request| host.answer(request))), json!([4, 5, 6, 7, 8, 9]));
    host.request(json!({"id": 10, "op": "stop", "target": 1}));
    let rest = finals(&host.finish());
    assert_eq!((rest.len(), ids(&rest[..2])), (4, json!([1, 2])));
    assert!(rest[1]["move"].is_string());
}

#[test]
fn a_stop_with_no_target_ends_every_kind_of_search() {
    let mut host = Host::new(ENDLESS);
    for op in ["move", "analyze", "review", "solve"] {
        host.request(json!({"id": op, "op": op, "moves": QUIET}));
    }
    host.request(json!({"id": "stop", "op": "stop"}));
    let replies = finals(&host.finish());
    assert_eq!(ids(&replies), json!(["move", "analyze", "review", "solve", "stop"]));
    assert!(replies.iter().all(|reply| reply.get("error").is_none()));
}

#[test]
fn the_end_of_input_stops_only_infinite_searches() {
    let finite = json!({"id": 2, "op": "analyze", "moves": QUIET, "depth": 5});
    let input = format!("{}\n{finite}\n{}", infinite(1), infinite(3));
    let replies = finals(&host::replies(ENDLESS, input));
    assert_eq!(ids(&replies), json!([1, 2, 3]));
    assert_eq!(replies[1]["lines"][0]["depth"], 5);
}

#[test]
fn a_clock_bounds_a_move() {
    let request = json!({"op": "move", "moves": QUIET, "time_left_ms": 200, "increment_ms": 0});
    assert!(Host::new(ENDLESS).answer(request)["move"].is_string());
}

#[test]
fn a_full_queue_cannot_hide_a_stop() {
    let mut host = Host::new(QUICK);
    host.request(infinite(0));
    for id in 1..1100 {
        host.request(json!({"id": id, "op": "move", "black": "a1a2a3a4", "depth": 1}));
    }
    host.request(json!({"id": 1100, "op": "stop", "target": 0}));
    let replies = Vec::from_iter((0..=1100).map(|_| host.done()));
    let count = |name: &str, value: &str| replies.iter().filter(|it| it[name] == value).count();
    assert_eq!((count("move", "a5"), count("code", "busy")), (1023, 76));
}

#[test]
fn a_closed_output_ends_the_engine() {
    use std::io::Write;

    let mut child = host::wuzi(ENDLESS).spawn().unwrap();
    child.stdout = None;
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{}", infinite(1)).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
