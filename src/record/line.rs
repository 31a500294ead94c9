//! One line of a tree, played out under the rules.

use anyhow::{Context, Result, bail, ensure};

use super::draft::{MAX_STEPS, tidy};
use super::excerpt;
use super::tree::{Move, NodeId, ROOT, Tree, letters, point, rectangle, unescape};
use crate::game::{Color, Game, GameError, Names, Origin, Point, Rule};

/// The position at a node, and the way there.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) game: Game,
    /// How many of the first stones were set up rather than played.
    pub(super) setup: usize,
    pub(super) end: NodeId,
    /// For each stone, the node that placed it.
    pub(super) nodes: Vec<NodeId>,
    /// For each stone, what was said before the next was played.
    pub(super) comments: Vec<Option<String>>,
    /// What was said before the first move.
    pub(super) summary: Option<String>,
    steps: usize,
}

impl Line {
    /// A line that has taken no node yet.
    pub(super) fn new(size: usize, rule: Rule) -> Result<Line> {
        Ok(Line::at(Game::new(size, rule)?, 0))
    }

    fn at(game: Game, setup: usize) -> Line {
        let (nodes, comments) = (vec![ROOT; setup], vec![None; game.stones().len()]);
        Line { game, setup, end: ROOT, nodes, comments, summary: None, steps: 0 }
    }

    /// The first line of a tree, as far as it can be played.
    pub(super) fn first(tree: &Tree, size: usize, rule: Rule) -> Result<Line> {
        let mut line = Line::new(size, rule)?;
        let names = Origin::Top.on(size);
        let _ = tree.first_line(ROOT).try_for_each(|node| line.take(tree, node, names));
        Ok(line)
    }

    /// A game whose first stones were set up, and its tree.
    pub(super) fn of(game: Game, setup: usize) -> (Line, Tree) {
        let (placed, moves) = game.stones().split_at(setup);
        let tree = straight_tree(placed, moves, Some(game.to_move())).expect("a game is small");
        let mut line = Line::at(game, setup);
        line.nodes.extend(tree.first_line(ROOT).skip(1).take(line.comments.len() - setup));
        line.end = tree.first_line(ROOT).last().unwrap_or(ROOT);
        (line, tree)
    }

    /// Goes on to `node`. An error's points have these `names`.
    pub(super) fn take(&mut self, tree: &Tree, node: NodeId, names: Names) -> Result<()> {
        let is_plain = tree.properties(node).next().is_none();
        if !is_plain {
            self.prepare(tree, node, names)?;
        }
        if let Some(played) = tree.played(node) {
            self.play(played, node, names)?;
        }
        let comments = tree.properties(node).filter(|property| matches!(property.name, "C" | "GC"));
        comments.flat_map(|property| property.values()).try_for_each(|text| self.comment(text))?;
        self.end = node;
        Ok(())
    }

    /// Does what takes effect before a node's move.
    fn prepare(&mut self, tree: &Tree, node: NodeId, names: Names) -> Result<()> {
        for (point, color) in changes(tree, node)? {
            self.count_step()?;
            let changed = self.set_up(point, color, node).map_err(|error| names.error(error));
            changed.context("a setup stone")?;
        }
        if let Some(color) = turn(tree, node)? {
            self.give_turn(color)?;
        }
        Ok(())
    }

    fn play(&mut self, Move { color, point }: Move, node: NodeId, names: Names) -> Result<()> {
        self.count_step()?;
        let Some(point) = point else { return self.give_turn(!color) };
        self.give_turn(color)?;
        let number = self.game.stones().len() - self.setup + 1;
        let played = self.game.play(point).map_err(|error| names.error(error));
        played.with_context(|| format!("move {number} ({})", names.of(point)))?;
        self.nodes.push(node);
        self.comments.push(None);
        Ok(())
    }

    fn comment(&mut self, value: &str) -> Result<()> {
        self.count_step()?;
        let slot = self.comments[self.setup..].last_mut().unwrap_or(&mut self.summary);
        append(slot, &unescape(value));
        Ok(())
    }

    fn count_step(&mut self) -> Result<()> {
        self.steps += 1;
        ensure!(self.steps <= MAX_STEPS, "the game has more than {MAX_STEPS} entries");
        Ok(())
    }

    fn give_turn(&mut self, color: Color) -> Result<()> {
        let game = &mut self.game;
        if game.to_move() != color && game.outcome().is_none() {
            *game = Game::from_stones(game.size(), game.rule(), game.stones(), color)?;
        }
        Ok(())
    }

    /// Changes a point. Until the file says otherwise, White moves if Black has more stones.
    fn set_up(&mut self, point: Point, color: Option<Color>, by: NodeId) -> Result<(), GameError> {
        let mut stones = self.game.stones().to_vec();
        match (stones.iter().position(|&(taken, _)| taken == point), color) {
            (Some(index), None) => {
                stones.remove(index);
                self.nodes.remove(index);
                self.comments.remove(index);
            }
            (Some(index), Some(color)) if stones[index].1 != color => {
                return Err(GameError::Occupied(point));
            }
            (None, Some(color)) => {
                stones.push((point, color));
                self.nodes.push(by);
                self.comments.push(None);
            }
            _ => {}
        }
        let blacks = stones.iter().filter(|&&(_, color)| color == Color::Black).count();
        let to_move = if 2 * blacks > stones.len() { Color::White } else { Color::Black };
        self.game = Game::from_stones(self.game.size(), self.game.rule(), &stones, to_move)?;
        self.setup = stones.len();
        Ok(())
    }
}

/// Adds a comment's text on a line of its own.
pub(super) fn append(comment: &mut Option<String>, text: &str) {
    match (comment.as_mut(), tidy(text)) {
        (Some(old), Some(new)) => old.extend(["\n", &new]),
        (None, new) => *comment = new,
        (Some(_), None) => {}
    }
}

/// The stones that a node removes, and then those that it sets up. Fails if it has a broken move.
pub(super) fn changes(tree: &Tree, node: NodeId) -> Result<Vec<(Point, Option<Color>)>> {
    let (mut changes, mut values) = (Vec::new(), 0);
    for property in tree.properties(node) {
        let (name, color) = match property.name {
            "AE" => ("AE", None),
            name @ ("AB" | "B") => (name, Some(Color::Black)),
            name @ ("AW" | "W") => (name, Some(Color::White)),
            _ => continue,
        };
        for text in property.values().map(unescape) {
            values += 1;
            ensure!(values.max(changes.len()) <= MAX_STEPS, "a node has too many values");
            match (name, text.trim()) {
                // A move stays a property only if it cannot be read.
                ("B" | "W", value) => drop(point(value).context(name.to_owned())?),
                (_, "") => {}
                (_, value) => {
                    changes.extend(rectangle(value).context(name.to_owned())?.map(|at| (at, color)))
                }
            }
        }
    }
    changes.sort_by_key(|(_, color)| color.is_some());
    Ok(changes)
}

/// The side that a node gives the turn to.
pub(super) fn turn(tree: &Tree, node: NodeId) -> Result<Option<Color>> {
    tree.texts(node, "PL").last().map(|text| side(text.trim()).context("PL")).transpose()
}

pub(super) fn side(value: &str) -> Result<Color> {
    match value {
        "B" | "b" | "1" => Ok(Color::Black),
        "W" | "w" | "2" => Ok(Color::White),
        _ => bail!("{} is neither B nor W", excerpt(value)),
    }
}

pub(super) fn letter(color: Color) -> &'static str {
    ["B", "W"][color.index()]
}

/// The tree of set-up stones and then moves, after which it is the turn of `to_move`.
pub(super) fn straight_tree(
    placed: &[(Point, Color)],
    moves: &[(Point, Color)],
    to_move: Option<Color>,
) -> Result<Tree> {
    let mut tree = Tree::default();
    for &(point, color) in placed {
        tree.add_text(ROOT, ["AB", "AW"][color.index()], &letters(point))?;
    }
    let first = moves.first().map(|&(_, color)| color).or(to_move);
    if let Some(first) = first.filter(|&first| !placed.is_empty() || first == Color::White) {
        tree.add_text(ROOT, "PL", letter(first))?;
    }
    let mut end = ROOT;
    for &(point, color) in moves {
        end = tree.add_child(end, Some(Move { color, point: Some(point) }))?;
    }
    if let Some(&(_, last)) = moves.last().filter(|&&(_, last)| to_move == Some(last)) {
        tree.add_child(end, Some(Move { color: !last, point: None }))?;
    }
    Ok(tree)
}
