//! Yixin-Board's comments and labels, and its other database commands.

use std::fs;
use std::io::Write;
use std::path::Path;

use tempfile::tempdir;

use super::host::{ENDLESS, Host, QUICK, assert_error, wuzi, xy};

const REFRESH: &str = "MESSAGE DATABASE REFRESH";
const DONE: &str = "MESSAGE DATABASE DONE";

/// What `wuzi` with these arguments prints in this folder.
fn output(folder: &Path, arguments: &str, input: &[u8]) -> Vec<u8> {
    let mut child = wuzi(arguments).current_dir(folder).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

/// The replies of a new engine, after its `OK` and without search lines.
fn session(folder: &Path, flags: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let input = [b"start 15\n", input.as_ref()].concat();
    let text = output(folder, &format!("{QUICK} {flags}"), &input);
    let lines = String::from_utf8_lossy(&text);
    let replies = lines.lines().skip(1).filter(|line| !line.starts_with("MESSAGE depth"));
    replies.map(String::from).collect()
}

#[test]
fn notes_outlive_the_engine_and_follow_the_position() {
    let folder = tempdir().unwrap();
    let ask = |input: &str| session(folder.path(), "", input);
    assert_eq!(ask("yxquerydatabaseallt\ndone\nbegin\n"), ["7,7"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    let (moves, mirrored) = ("7,7\n5,6\ndone\n", "7,7\n6,5\ndone\n");
    let comment = |text| format!("yxedittextdatabase \"{text}\"{moves}");
    let label = |text| format!("yxeditlabeldatabase 1,2 {text}\n{moves}");
    assert_eq!(ask(&(comment("shar") + &comment("sharp") + &label("done") + "end\n")), [""; 0]);
    let (query, sharp) =
        (format!("yxquerydatabaseallt\n{mirrored}"), r#"MESSAGE DATABASE TEXT "sharp""#);
    assert_eq!(ask(&query), [REFRESH, "MESSAGE DATABASE 2 1 -1 0 0 0 0 done", DONE, sharp]);
    let blank = [REFRESH, DONE, r#"MESSAGE DATABASE TEXT """#];
    assert_eq!(ask(&format!("info rule 2\n{query}")), blank);
    assert_eq!(ask(&format!("start 15 15\nyxquerydatabaseall\n{moves}")), ["OK"]);

    fs::write(folder.path().join("empty.sgf"), "(;)").unwrap();
    let exported = output(folder.path(), "book export wuzi-notes.book empty.sgf", b"");
    assert!(String::from_utf8(exported).unwrap().contains("C[sharp]"));
    assert_eq!(ask(&(query.clone() + &comment("") + &label("") + &query))[4..], blank);
}

#[test]
fn a_given_book_takes_the_notes_and_keeps_its_scores() {
    let folder = tempdir().unwrap();
    let book = |command| output(folder.path(), &format!("book {command}"), b"");
    book("build my.book h8 --searches 2 --nodes 200 --threads 1 --hash-mb 1");
    let before = String::from_utf8(book("show my.book h8 --json")).unwrap();
    session(folder.path(), "--book my.book", "yxedittextdatabase \"五\"7,7\ndone\n");
    let after = before.replacen(r#""comment":null"#, r#""comment":"五""#, 1);
    assert_ne!(after, before);
    assert_eq!(String::from_utf8(book("show my.book h8 --json")).unwrap(), after);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn notes_are_served_during_a_search_on_the_board_last_sent() {
    let folder = tempdir().unwrap();
    let edit = |text| format!("yxedittextdatabase \"{text}\"7,7\n8,8\n9,7\ndone\n");
    let query = "yxquerydatabasetext\n7,7\n8,8\n9,7\ndone";
    let shown = |text| format!("MESSAGE DATABASE TEXT \"{text}\"");
    let others = ["info rule 1\n", "start 20\n"];
    session(
        folder.path(),
        "",
        [&edit("free"), others[0], &edit("15"), others[1], &edit("20")].concat(),
    );

    let mut host = Host::spawn(wuzi(ENDLESS).current_dir(&folder));
    host.send("yxshowinfo\nstart 15");
    while host.line() != "OK" {}
    host.send("board\n7,7,2\n8,8,1\n9,7,2\ndone");
    assert_eq!(host.ask(query), shown("free"));
    assert_eq!(host.ask(&(edit("typed") + query)), shown("typed"));
    assert_eq!(host.ask(&[others[0], query].concat()), shown("15"));
    assert_eq!(host.ask(&[others[1], query].concat()), shown("20"));
    assert_error(&host.ask(&format!("info database_readonly 1\n{}", edit("no"))), "read-only");
    xy(&host.ask("yxstop"));
    assert_eq!(host.finish(), ["OK"]);
}

#[test]
fn notes_in_a_code_page_are_shown_and_exported_as_text() {
    let folder = tempdir().unwrap();
    // Alone, the first label is too short to tell by, and the second passes for UTF-8.
    let edits = "yxedittextdatabase \"黑棋在这里必胜\n白棋没有办法\"7,7\n8,8\ndone\n\
                 yxeditlabeldatabase 7,7 胜\ndone\nyxeditlabeldatabase 0,0 平\ndone\n\
                 yxeditlabeldatabase 1,1 José\ndone\n";
    let (typed, in_utf8) = edits.split_at(edits.find("yxeditlabeldatabase 1,1").unwrap());
    session(folder.path(), "", [&encoding_rs::GBK.encode(typed).0, in_utf8.as_bytes()].concat());
    fs::write(folder.path().join("empty.sgf"), "(;)").unwrap();
    let json = b"{\"op\":\"book\"}\n";
    for (arguments, input, texts) in [
        (
            "book show wuzi-notes.book empty.sgf",
            &[][..],
            &["label 胜", "label 平", "label José"][..],
        ),
        (
            "book export wuzi-notes.book empty.sgf",
            &[],
            &["hh:胜", ":平", "黑棋在这里必胜\n白棋没有办法"],
        ),
        ("--book wuzi-notes.book", json, &["\"胜\""]),
    ] {
        let printed = String::from_utf8(output(folder.path(), arguments, input)).unwrap();
        assert!(texts.iter().all(|text| printed.contains(text)), "{printed}");
    }
}

#[test]
fn text_comes_back_as_typed_and_forges_no_line() {
    let comments: [&[u8]; 9] = [
        b" the\nend of the line \nEND\n\n \nstart 20\ndone\nturn 1,1\n7,7\n",
        b"say \\\"\nend \\\" done",
        b"C:\\\\",
        b"one\r\nend two\rend three",
        // Full-width quotes and backslashes are not escaped.
        "\u{ff02}\nend \u{ff3c}".as_bytes(),
        // GBK, with a second byte that the GUI escapes as a backslash.
        b"\xce\xe5\nend \x95\\\\",
        // The character that stands for a stray byte.
        "\u{f7ce}五".as_bytes(),
        b"\n{}\nend",
        b"yxedittextdatabase \\\"\nend",
    ];
    let (mut input, mut expected) = (Vec::new(), Vec::new());
    for (comment, list) in comments.into_iter().zip(["", "7,7\n8,8\n"].into_iter().cycle()) {
        let rest = format!("\"{list}done\nyxquerydatabasetext\n{list}done\n");
        input.extend([b"yxedittextdatabase \"", comment, rest.as_bytes()].concat());
        let lines = Vec::from_iter(comment.split_inclusive(|byte| b"\r\n".contains(byte)));
        let end: &[u8] = if comment.ends_with(b"\n") { b"\\ \"\n" } else { b"\"\n" };
        expected.extend([b"MESSAGE DATABASE TEXT \"", &lines.join(&b"\\ "[..])[..], end].concat());
    }
    let labels: [(&[u8], &[u8]); 3] =
        [(b"\"\xce\xe5", b"\"\xce\xe5"), (b"a\r1,1", b"a"), ("b\u{2029}1,1".as_bytes(), b"b")];
    for (typed, shown) in labels {
        let rest = b"\ndone\nyxquerydatabaseall\ndone\n";
        input.extend([b"yxeditlabeldatabase 7,7 ", typed, rest].concat());
        let head = format!("{REFRESH}\nMESSAGE DATABASE 7 7 -1 0 0 0 0 ");
        expected.extend([head.as_bytes(), shown, b"\n", DONE.as_bytes(), b"\n"].concat());
    }
    let printed = output(tempdir().unwrap().path(), QUICK, &input);
    assert_eq!(printed.escape_ascii().to_string(), expected.escape_ascii().to_string());
}

#[test]
fn an_edit_that_is_not_saved_says_why() {
    let folder = tempdir().unwrap();
    let refusal = |edit: &str, cause| {
        let replies = session(folder.path(), "--rule renju", format!("{edit}done\nbegin\n"));
        assert_error(&replies[0], cause);
        assert_eq!(replies[1..], ["7,7"]);
    };
    let long = |text: &str| format!("yxedittextdatabase \"\n{}\"\n", text.repeat(70_000));
    refusal(&long("x"), "the line is longer than 64 KiB");
    refusal(&long("x\n"), "the comment is longer than 64 KiB");
    refusal("yxedittextdatabase bare\n", "double quotes");
    refusal("yxeditlabeldatabase\n", "not a point");
    refusal("yxeditlabeldatabase 7,7 a\n7,7\n", "occupied");
    refusal("yxeditlabeldatabase 7,7 a\n5,7 0,0 6,7 0,2 7,5 0,4 7,6 0,6\n", "forbidden");
    refusal("info database_readonly 1\nyxedittextdatabase \"a\"", "read-only");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    let path = folder.path().join("wuzi-notes.book");
    fs::write(&path, "mine").unwrap();
    refusal("yxedittextdatabase \"a\"", "not a wuzi book");
    assert_eq!(fs::read(&path).unwrap(), b"mine");
}

#[test]
fn each_other_database_command_says_that_it_does_nothing() {
    let folder = tempdir().unwrap();
    let commands: [&[u8]; 10] = [
        b"yxsavedatabase",
        b"yxdbfix",
        b"yxquerydatabaseone\n7,7\ndone",
        b"yxedittvddatabase 2 -1 40 0\n7,7\ndone",
        b"yxdeletedatabaseall wlinstep 5\n7,7\ndone",
        b"yxsetbestmovedatabase\n7,7\ndone",
        b"yxsetdatabase\r\n\nend games.db",
        b"yxsetdatabase games.db",
        b"yxlibtodb\nC:\\\xce\xe5.lib",
        b"yxdbtotxtall\nboard",
    ];
    let input = [&commands.join(&b'\n')[..], b"\nyxhashdump\nend\nbegin\n"].concat();
    let replies = session(folder.path(), "", input);
    for (command, reply) in commands.iter().zip(&replies) {
        let command = String::from_utf8_lossy(command);
        let name = command.split_whitespace().next().unwrap();
        assert!(reply.starts_with(&format!("MESSAGE {name:?} does nothing")), "{reply}");
    }
    assert_eq!(replies[commands.len()..], [r#"UNKNOWN command "yxhashdump""#, "7,7"]);
}
