//! Options, the current game, and the one door to the search.

mod book;
mod evaluate;
mod folding;
mod level;
mod model;
mod options;

use std::fmt;
use std::sync::{Arc, Mutex};

use rand::RngExt;

pub(crate) use book::{Claim, Known, OpeningBook, Page};
#[cfg(feature = "cli")]
pub(crate) use book::{Edit, Notebook, Notes};
pub(crate) use model::AnyModel;
pub use options::{Evaluation, Options};

use crate::game::{Game, GameError, Point, Rule};
use crate::pattern::Position;
use crate::platform;
use crate::random::{Random, generator};
use crate::search::{Analysis, History, Limits, Line, Mode, Score, Search, TableMemory, Tunables};
use folding::Folding;

/// What the table leaves for the rest of the engine, where memory is short.
const HEADROOM_MB: usize = 16;
/// Play varies while there are fewer stones than this.
const VARIED_STONES: usize = 4;
/// The most nodes that go into the line of a book's win.
const LINE_NODES: u64 = 100_000;
/// An estimate whose win rate rounds to 100%.
const SURE_WIN: Score = Score::Estimate(2000);

/// A player: a game, and the means to choose a move in it.
pub struct Engine {
    options: Options,
    game: Game,
    model: Arc<AnyModel>,
    table: TableMemory,
    histories: Vec<Mutex<History>>,
    tunables: Tunables,
    random: Random,
    book: Option<Arc<dyn OpeningBook>>,
}

/// The options could not be applied; the message names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineError(String);

impl Engine {
    /// An engine with an empty 15×15 freestyle game.
    pub fn new(options: Options) -> Result<Engine, EngineError> {
        options.check()?;
        let game = Game::new(15, Rule::Freestyle).expect("15 is a valid size");
        let (model, table) = (Arc::new(AnyModel::load(&options)?), allocate(options.hash_mb)?);
        let random = generator(options.seed);
        Ok(Engine {
            options,
            game,
            model,
            table,
            histories: Vec::new(),
            tunables: tunables()?,
            random,
            book: None,
        })
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options. After an error the old ones stay in force.
    pub fn set_options(&mut self, options: Options) -> Result<(), EngineError> {
        options.check()?;
        let old = &self.options;
        let reloads = (options.evaluation, &options.weights, &options.weights_data)
            != (old.evaluation, &old.weights, &old.weights_data);
        let model = reloads.then(|| AnyModel::load(&options)).transpose()?;
        if options.hash_mb != old.hash_mb {
            // The old one goes first, or the new one would have to fit beside it.
            if let Some(least) = TableMemory::new(1) {
                self.table = least;
            }
            self.table = allocate(options.hash_mb)?;
        }
        if let Some(model) = model {
            self.model = Arc::new(model);
            self.table.clear();
            self.histories.clear();
        }
        if options.seed != old.seed {
            self.random = generator(options.seed);
        }
        self.options = options;
        Ok(())
    }

    /// An engine with this one's evaluation and book, but one thread and a table of its own.
    pub(crate) fn single_threaded(&self) -> Result<Engine, EngineError> {
        Ok(Engine {
            options: Options { threads: 1, ..self.options.clone() },
            game: self.game.clone(),
            model: self.model(),
            table: allocate(self.options.hash_mb)?,
            histories: Vec::new(),
            tunables: self.tunables.clone(),
            random: generator(self.options.seed),
            book: self.book(),
        })
    }

    #[cfg(feature = "cli")]
    pub(crate) fn with_tunables(self, tunables: Tunables) -> Engine {
        Engine { tunables, ..self }
    }

    pub(crate) fn model(&self) -> Arc<AnyModel> {
        Arc::clone(&self.model)
    }

    pub(crate) fn book(&self) -> Option<Arc<dyn OpeningBook>> {
        self.book.clone()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn set_book(&mut self, book: Arc<dyn OpeningBook>) {
        self.book = Some(book);
    }

    /// The current game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Replaces the game, keeping what earlier searches found.
    pub fn set_game(&mut self, game: Game) {
        self.game = game;
    }

    /// Forgets earlier searches and restarts the seed, so that play is that of a new engine.
    pub fn forget(&mut self) {
        self.table.clear();
        self.histories.clear();
        self.random = generator(self.options.seed);
    }

    /// Plays a stone for the side to move.
    pub fn play(&mut self, point: Point) -> Result<(), GameError> {
        self.game.play(point)
    }

    /// Lifts the last stone, and returns its point.
    pub fn undo(&mut self) -> Option<Point> {
        self.game.undo()
    }

    /// Chooses a move for the side to move, without playing it. Fails only if the game is over.
    pub fn think(&mut self, limits: &Limits) -> Result<Analysis, GameError> {
        self.think_aloud(limits, |_| {})
    }

    /// As [`think`](Engine::think), and calls `report` on this thread after each iteration.
    pub fn think_aloud(
        &mut self,
        limits: &Limits,
        mut report: impl FnMut(&Analysis),
    ) -> Result<Analysis, GameError> {
        if let Some(outcome) = self.game.outcome() {
            return Err(GameError::Over(outcome.clone()));
        }
        // The wait for the book counts as thinking time.
        let started = limits.started.or_else(|| Some(platform::Instant::now()));
        let limits = &Limits { started, ..limits.clone() };
        if limits.mode() == Mode::Play
            && let Some(page) = self.page(limits)
        {
            return Ok(self.play_by(&page, limits, &mut report));
        }
        Ok(match Folding::new(&self.game, limits) {
            Some((folding, limits)) => {
                folding.unfold(&self.search(&limits, &mut |so_far| report(&folding.unfold(so_far))))
            }
            None => self.search(limits, &mut report),
        })
    }

    /// A game must go on even if the book has become unreadable.
    fn page(&self, limits: &Limits) -> Option<Page> {
        let page = self.book.as_ref()?.page_within(&self.game, book::wait_for_book(limits));
        page.inspect_err(|error| log::warn!("the book cannot be read: {error:#}")).ok()
    }

    fn play_by(
        &mut self,
        page: &Page,
        limits: &Limits,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let Some((point, score)) = page.choose(&limits.excluded, &mut self.random) else {
            let excluded = limits.excluded.iter().copied().chain(page.losing_moves()).collect();
            return self.search(&Limits { excluded, ..limits.clone() }, report);
        };
        let position = Position::new(&self.game);
        let draw_rate = self.model.evaluator(&position).draw_rate(&position);
        let mut analysis = Analysis::unsearched(point, score, draw_rate);
        if matches!(score, Score::Win(2..)) {
            analysis.lines[0] = self.winning_line(point, limits);
        }
        report(&analysis);
        analysis
    }

    /// A book stores no lines, so a short search looks for the way from a winning move to its five.
    /// If that finds none, the score names no ply.
    fn winning_line(&mut self, point: Point, limits: &Limits) -> Line {
        let limits = Limits {
            time: limits.time.map(|time| time / 2),
            nodes: Some(limits.nodes.map_or(LINE_NODES, |nodes| nodes.min(LINE_NODES))),
            ..confined(&self.game, &[point], limits)
        };
        let line = self.search(&limits.for_analysis(), &mut |_| {}).lines.swap_remove(0);
        match line.score {
            Score::Win(plies) if line.moves.len() == plies as usize => line,
            _ => Line::new(SURE_WIN, vec![point], Some(0.0)),
        }
    }

    fn search(&mut self, limits: &Limits, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let is_playing = limits.mode() == Mode::Play;
        if is_playing && self.options.level < Options::MAX_LEVEL {
            let analysis = self.play_at_level(limits);
            report(&analysis);
            return analysis;
        }
        let varies = is_playing && self.game.stones().len() < VARIED_STONES;
        self.histories.resize_with(self.options.threads, Mutex::default);
        let search = Search {
            game: &self.game,
            limits,
            table: self.table.begin_search(),
            tunables: &self.tunables,
            histories: &self.histories,
            variety: varies.then(|| self.random.random()),
        };
        self.model.run(&search, report)
    }
}

/// `limits` for a search of each of `moves`, and no others.
fn confined(game: &Game, moves: &[Point], limits: &Limits) -> Limits {
    let excluded = game.board().empty_points().filter(|it| !moves.contains(it)).collect();
    Limits { excluded, tries_all: true, ..limits.clone() }
}

/// A table of `megabytes`, or of as large a part of that as the system has.
fn allocate(megabytes: usize) -> Result<TableMemory, EngineError> {
    let sizes = std::iter::successors(Some(megabytes), |&size| (size > 1).then_some(size * 3 / 4));
    let mut fitting = sizes.filter(|size| platform::has_room_for(size + HEADROOM_MB));
    fitting
        .find_map(TableMemory::new)
        .ok_or_else(|| EngineError("there is not enough memory for the engine".to_owned()))
}

fn tunables() -> Result<Tunables, EngineError> {
    #[cfg(feature = "tune")]
    if let Ok(list) = std::env::var("WUZI_TUNE") {
        return Tunables::with_overrides(&list).map_err(EngineError);
    }
    Ok(Tunables::default())
}

impl fmt::Display for EngineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for EngineError {}

#[cfg(test)]
mod tests;
