//! Runs the transcripts in protocol.md.

use serde_json::Value;

use super::host::{Host, wuzi};

/// A line with its numbers taken out, for those that depend on the search.
fn shape(line: &str) -> String {
    if let Ok(reply @ Value::Object(_)) = serde_json::from_str(line) {
        return format!("{} {}", reply["id"], types(&reply));
    }
    let before_moves = line.split(" pv ").next().unwrap();
    before_moves.replace(|character: char| character.is_ascii_digit() || character == '-', "")
}

/// The names and types in a JSON value. A list's entries are taken to be like its first.
fn types(value: &Value) -> String {
    match value {
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| match (name.as_str(), value) {
                // Whether it is known depends on the weights.
                ("draw_rate", Value::Null | Value::Number(_)) => format!("{name},"),
                _ => format!("{name}:{},", types(value)),
            })
            .collect(),
        Value::Array(entries) => format!("[{}]", entries.first().map(types).unwrap_or_default()),
        Value::String(_) => "string".to_owned(),
        Value::Number(_) => "number".to_owned(),
        Value::Bool(_) | Value::Null => value.to_string(),
    }
}

fn is_report(line: &str) -> bool {
    line.starts_with(r#"{"id":"#) && !line.ends_with(r#""done":true}"#)
}

fn run(transcript: &str) {
    let mut lines = transcript.lines();
    let flags = lines.next().unwrap().strip_prefix("$ wuzi").unwrap();
    let mut host = Host::spawn(wuzi(flags).env_remove("WUZI_WEIGHTS"));
    // A transcript shows only the last search line before a reply, or none.
    let mut held = None;
    for line in lines {
        let (mark, text) = line.split_at(2);
        if mark == "> " {
            host.send(text);
            continue;
        }
        let (mut search_lines, mut reply) = held.take().unwrap_or_else(|| host.searched());
        // How many reports come before a final reply depends on the machine.
        while is_report(&reply) && !is_report(text) {
            reply = host.line();
        }
        let answer = if text.starts_with("MESSAGE depth") {
            held = Some((Vec::new(), reply));
            search_lines.pop().unwrap()
        } else {
            reply
        };
        match mark {
            "< " => assert_eq!(answer, text, "in\n{transcript}"),
            "~ " => assert_eq!(shape(&answer), shape(text), "in\n{transcript}"),
            _ => panic!("{line:?} has no mark"),
        }
    }
    assert_eq!(host.finish(), [""; 0], "in\n{transcript}");
}

#[test]
fn the_reference_tells_the_truth() {
    let reference = include_str!("../../protocol.md").replace('\r', "");
    let blocks: Vec<&str> = reference.split("```transcript\n").skip(1).collect();
    assert!(blocks.len() >= 5);
    for block in blocks {
        run(block.split("```").next().unwrap());
    }
}

#[test]
fn the_reference_names_every_flag_and_variable() {
    let help = wuzi("--help").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let words = help.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c));
    let names: Vec<_> = words.filter(|w| w.starts_with("--") || w.starts_with("WUZI_")).collect();
    assert!(names.contains(&"WUZI_SWAP"));
    for name in names {
        assert!(include_str!("../../protocol.md").contains(&format!("`{name}")), "{name}");
    }
}
