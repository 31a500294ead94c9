//! Floods of requests, endless lines and slow readers.

use std::io::{BufRead, BufReader, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;

/// Sends requests without waiting, a tenth of them bad, and checks that each has one final reply.
fn flood(host: &mut Host, count: usize) {
    for id in 0..count {
        host.request(match id % 10 {
            0 if id % 20 == 0 => json!({"id": id, "op": "move", "moves": "h8h8"}),
            0 => json!({"id": id, "op": "status", "padding": "x".repeat(2000)}),
            1 => json!({"id": id, "op": "read", "text": QUIET}),
            2 => json!({"id": id, "op": "write", "moves": QUIET}),
            3 => json!({"id": id, "op": "stop", "target": id.saturating_sub(5)}),
            4 | 5 => json!({"id": id, "op": "status", "moves": QUIET}),
            6 => json!({"id": id, "op": "analyze", "moves": QUIET, "nodes": 50, "report_ms": 0}),
            _ => json!({"id": id, "op": "move", "moves": QUIET, "nodes": 50}),
        });
    }
    let mut is_answered = vec![false; count];
    for _ in 0..count {
        let reply = host.done();
        let id = reply["id"].as_u64().unwrap() as usize;
        assert!(!std::mem::replace(&mut is_answered[id], true), "{reply}");
        assert_eq!(reply.get("error").is_some(), id.is_multiple_of(10), "{reply}");
    }
}

#[test]
fn ten_thousand_pipelined_requests_get_one_reply_each_in_constant_memory() {
    let mut host = Host::new(QUICK);
    flood(&mut host, 3000);
    #[cfg(target_os = "linux")]
    let before = host.peak_memory();
    flood(&mut host, 10_000);
    #[cfg(target_os = "linux")]
    assert!(host.peak_memory() <= before + 2, "{before} MB grew to {}", host.peak_memory());
    assert_eq!(host.finish(), [""; 0]);
}

#[test]
fn an_endless_line_is_refused_in_constant_memory() {
    let mut host = Host::new(QUICK);
    host.write(r#"{"id":7,"op":"read","text":""#);
    let mebibyte = vec![b'x'; 1 << 20];
    (0..250).for_each(|_| host.write(&mebibyte));
    host.send(r#""}"#);
    let reply = host.done();
    assert_eq!((&reply["id"], &reply["code"]), (&json!(7), &json!("too_large")));
    assert_eq!(host.answer(json!({"op": "status"}))["to_move"], "black");
    #[cfg(target_os = "linux")]
    assert!(host.peak_memory() < 150, "{} MB", host.peak_memory());
}

#[test]
fn a_host_that_does_not_read_gets_no_backlog_of_reports() {
    let mut child = host::wuzi("--hash-mb 1").spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut output = BufReader::new(output);
    // This reply is more than a pipe holds, so the writer is stuck in it from its first byte on.
    let text = format!("(;C[{}];B[hh])", "x".repeat(4 << 20));
    writeln!(input, "{}", json!({"id": 1, "op": "read", "text": text})).unwrap();
    output.fill_buf().unwrap();
    let search = json!({"id": 2, "op": "move", "moves": QUIET, "depth": 4, "report_ms": 0});
    writeln!(input, "{search}").unwrap();
    // The queue has room for the last of these only once that search has ended, and the spaces
    // pass through the pipe only once the last has been taken.
    let filler = json!({"id": 3, "op": "move", "black": "a1a2a3a4", "depth": 1});
    (0..1024).for_each(|_| writeln!(input, "{filler}").unwrap());
    writeln!(input, "{}", " ".repeat(4 << 20)).unwrap();
    drop(input);
    let lines = Vec::from_iter(output.lines().map(Result::unwrap));
    assert_eq!((lines.len(), &parse(&lines[1])["depth"]), (1026, &json!(4)));
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_record_or_a_request_past_the_limits_is_refused_in_little_memory() {
    let mut host = Host::new(QUICK);
    let packed = |piece: &str, count| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        write!(packer, "(;{})", piece.repeat(count)).unwrap();
        BASE64_STANDARD.encode(packer.finish().unwrap())
    };
    let library = [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], &b"\x78\xc0".repeat(600_000)];
    for request in [
        json!({"op": "read", "base64": packed(";", 5_000_000)}),
        json!({"op": "read", "base64": packed(";", 900_000)}),
        json!({"op": "read", "base64": packed("(;B[aa])", 400_000), "count": 9}),
        json!({"op": "read", "base64": BASE64_STANDARD.encode(library.concat())}),
        json!({"op": "read", "text": format!("({})", ";".repeat(5_000_000))}),
        json!({"op": "read", "text": format!("({})", ";".repeat(600_000)), "at": ""}),
        json!({"op": "status", "moves": " ".repeat(2 << 20)}),
    ] {
        assert_eq!(host.answer(request)["code"], "too_large");
    }
    #[cfg(target_os = "linux")]
    assert!(host.peak_memory() < 100, "{} MB", host.peak_memory());
}

#[test]
fn a_large_tree_that_was_written_is_read_again() {
    let mut host = Host::new(QUICK);
    let text = format!("(;B[hh]{})", "(;W[aa]LB[bb:a];B[bb])".repeat(50_000));
    let record = host.answer(json!({"op": "read", "text": text}))["record"].take();
    let file = host.answer(json!({"op": "write", "record": record, "format": "json"}));
    let digits = BASE64_STANDARD.encode(file["text"].as_str().unwrap());
    assert!(host.answer(json!({"op": "read", "base64": digits}))["record"] == record);
    assert_eq!(record["tree"].as_array().unwrap().len(), 100_002);
}

#[test]
fn a_page_of_large_games_ends_early() {
    let text = format!("(;C[{}];B[hh])", "x".repeat(3 << 20)).repeat(4);
    let page = Host::new(QUICK).answer(json!({"op": "read", "text": text, "count": 9}));
    assert_eq!((page["games"].as_array().unwrap().len(), &page["more"]), (3, &json!(true)));
}
