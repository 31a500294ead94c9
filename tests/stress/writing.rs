//! Whatever ends a command, each file that it writes is the old one or the new one, whole.

use std::time::Duration;

use super::*;

/// A command that writes the file `out`.
struct Writer {
    folder: Folder,
    words: &'static str,
    /// What `out` holds beforehand.
    old: &'static str,
    /// A match adds whole games to its file, each of which ends with this.
    entry_end: Option<&'static str>,
}

fn writers() -> [Writer; 5] {
    let writer = |words, input: String, old, entry_end| {
        let folder = Folder::new();
        folder.write("in", input);
        Writer { folder, words, old, entry_end }
    };
    let (header, games) = RESULTS.split_once('\n').unwrap();
    let game = games.lines().next().unwrap();
    let games = (1..1000).map(|number| game.replace(":1,", &format!(":{number},")) + "\n");
    let long_game = format!("(;C[{}];B[hh];W[ii])", "so ".repeat(300_000));
    let positions = format!("{BLACK_WINS}\n").repeat(20);
    [
        writer("solve in --hash-mb 1 --nodes 99999 --proof out", positions, "old", None),
        writer("review in --hash-mb 1 --nodes 10 --sgf out", long_game, "old", None),
        writer("results in --sgf out", format!("{header}\n{}", String::from_iter(games)), "", None),
        writer(
            r#"match "$E" "$E" --games ${GAMES:-8} --nodes 9 --empty-board --results out"#,
            String::new(),
            "",
            Some("}\n"),
        ),
        writer(
            r#"match "$E" "$E" --games ${GAMES:-8} --nodes 9 --empty-board --sgf out"#,
            String::new(),
            "",
            Some(")\n"),
        ),
    ]
}

impl Writer {
    fn command(&self, setup: &str) -> Command {
        self.folder.write("out", self.old);
        self.folder.write("out.jsonl", "");
        self.folder.wuzi(&format!("E=\"'$0' --seed 1 --hash-mb 1\"; {setup}"), self.words)
    }

    /// What a run to the end writes.
    fn new_file(&self) -> String {
        Finished::from(self.command("").output().unwrap()).expect(0, "");
        self.folder.read("out")
    }

    #[track_caller]
    fn assert_whole(&self, new: &str) {
        let found = self.folder.read("out");
        let whole_games = |end| new.starts_with(&found) && found.ends_with(end);
        let is_whole = found == self.old || found == new || self.entry_end.is_some_and(whole_games);
        assert!(is_whole, "{} left {} of {} bytes", self.words, found.len(), new.len());
    }
}

#[test]
fn a_match_that_is_killed_leaves_whole_games() {
    for writer in writers() {
        let Some(end) = writer.entry_end else { continue };
        let first_games = writer.new_file();
        let mut child = writer.command("GAMES=100000").spawn().unwrap();
        while writer.folder.read("out").len() <= first_games.len() {
            assert_eq!(child.try_wait().unwrap(), None, "it ended by itself");
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        let found = writer.folder.read("out");
        assert!(found.starts_with(&first_games) && found.ends_with(end), "{found}");
    }
}

/// A limit on the size of files stands in for the full disk. Unless its signal is ignored, it also
/// kills the command in the middle of its write.
#[test]
fn a_full_disk_or_a_kill_during_the_write_leaves_a_whole_file() {
    for writer in writers() {
        let new = writer.new_file();
        let full = writer.command("trap '' XFSZ; ulimit -f 2").output().unwrap();
        Finished::from(full).expect(1, "cannot write out");
        writer.assert_whole(&new);
        let mut files = fs::read_dir(&writer.folder.0).unwrap();
        assert!(files.all(|file| file.unwrap().path().extension() != Some("partial".as_ref())));
        if writer.entry_end.is_none() {
            assert_eq!(
                writer.command("ulimit -c 0; ulimit -f 2").output().unwrap().status.code(),
                None
            );
            writer.assert_whole(&new);
        }
    }
}

#[test]
fn files_are_finished_when_nobody_reads_the_report() {
    for writer in &writers()[..3] {
        let new = writer.new_file();
        let (reader, pipe) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = writer.command("");
        let status = command.stdout(pipe.try_clone().unwrap()).stderr(pipe).status().unwrap();
        assert!(status.success() && writer.folder.read("out") == new, "{}", writer.words);
    }
}

#[test]
fn a_proof_may_go_to_stdout_or_to_a_device() {
    let folder = Folder::new();
    let solve = |rest| folder.run("", &format!("solve {BLACK_WINS} --nodes 99999 --proof {rest}"));
    let piped = solve("/dev/stdout").expect(0, "").stdout;
    solve("/dev/stdout >out").expect(0, "");
    for text in [piped, folder.read("out")] {
        assert!(
            text.starts_with("{\"version\":1") && text.contains("}]}\nwin for black"),
            "{text}"
        );
    }
    solve("/dev/fd/3 3>proof").expect(0, "win");
    folder.run("", "verify proof").expect(0, "valid");
}
