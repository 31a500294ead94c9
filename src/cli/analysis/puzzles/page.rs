//! Puzzles as a page to print, with the answers at the end. It holds no text from any input.

use anyhow::Result;

use super::{record, task};
use crate::game::Origin;
use crate::record::svg::{self, Style};
use crate::study::puzzles::{Kind, Puzzle};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Puzzles</title>
<style>
@page { margin: 12mm }
body { max-width: 170mm; margin: auto; font: 10pt sans-serif; color: #000; background: #fff }
h1 { margin: 2mm 0; font-size: 14pt }
figure { display: inline-block; width: 50%; margin: 0 0 3mm; vertical-align: top; break-inside: avoid }
figcaption { padding: 0 4mm; text-align: center }
svg { display: block; width: 66mm; max-width: 100%; height: auto; margin: auto }
#answers { break-before: page }
#answers figure { width: 33.3%; font-size: 8pt }
</style>
"#;

#[derive(Default)]
pub(super) struct Page {
    count: usize,
    questions: String,
    answers: String,
}

impl Page {
    pub(super) fn add(&mut self, puzzle: &Puzzle, origin: Origin) -> Result<()> {
        self.count += 1;
        let style = Style { origin, is_plain: true, hides_forbidden: true, ..Style::default() };
        let figure = |line, caption: &str| {
            let (diagram, number) = (svg::write(&record(puzzle, line)?, style), self.count);
            let caption = format!("<figcaption><b>{number}.</b> {caption}</figcaption>");
            anyhow::Ok(format!("<figure>{diagram}{caption}</figure>"))
        };
        let names = origin.on(puzzle.game.size());
        let mut answer = names.all(&puzzle.lines[0]).join(" ");
        if puzzle.kind == Kind::Defence {
            answer +=
                &format!(". The threat was {}", names.all(&puzzle.proof.main_line()).join(" "));
        } else if let [_, others @ ..] = &names.all(&puzzle.answers)[..]
            && !others.is_empty()
        {
            answer += &format!(". The same win may begin with {}", others.join(" or "));
        }
        self.questions += &figure(&[], &task(puzzle))?;
        self.answers += &figure(&puzzle.lines[0], &(answer + "."))?;
        Ok(())
    }

    /// The HTML, which is empty if there are no puzzles.
    pub(super) fn finish(self) -> String {
        let Page { count: 1.., questions, answers } = self else { return String::new() };
        let answers = format!("<section id=\"answers\"><h1>Answers</h1>\n{answers}</section>");
        format!("{HEAD}<h1>Puzzles</h1>\n{questions}\n{answers}\n</html>\n")
    }
}
