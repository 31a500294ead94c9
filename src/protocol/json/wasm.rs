//! The session as JavaScript sees it.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::fields::Fields;
use super::reply::{Answer, Refusal};
use super::session::JsonSession;
use crate::engine::{Engine, Options};
use crate::platform::js;

/// WebAssembly addresses 4 GiB, in which the solver may need as much again as the table.
const MAX_HASH_MB: u64 = 1024;
/// The largest whole number that JavaScript holds exactly.
const MAX_SEED: u64 = 1 << 53;

/// One worker's engine.
#[wasm_bindgen]
pub struct Session(JsonSession);

#[wasm_bindgen]
impl Session {
    /// `settings` is a JSON object.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &str, weights: Option<Vec<u8>>) -> Result<Session, JsError> {
        let options = options(settings).map_err(|refusal| JsError::new(refusal.cause()))?;
        let engine = Engine::new(Options { weights_data: weights.map(Into::into), ..options })?;
        Ok(Session(JsonSession::new(engine)))
    }

    /// The final reply to a request, or none if it is a search.
    pub fn answer(&self, line: &str) -> Option<String> {
        self.0.answer(line)
    }

    /// The final reply to any request, however long it takes.
    pub fn search(&mut self, line: &str) -> String {
        self.0.search(line, |report, pace| js::report(report, pace.as_millis() as f64))
    }
}

fn options(settings: &str) -> Answer<Options> {
    let (mut fields, defaults) = (Fields::of(settings), Options::default());
    let hash_mb = fields.number("hash_mb", 1..=MAX_HASH_MB)?;
    let seed = fields.number("seed", 0..=MAX_SEED)?;
    let evaluation = fields.text("eval")?.map(|name| name.parse()).transpose();
    // They come as bytes. This puts their name among those that an error lists.
    fields.json("weights");
    fields.finish("startEngine")?;
    Ok(Options {
        hash_mb: hash_mb.map_or(defaults.hash_mb, |megabytes| megabytes as usize),
        seed,
        evaluation: evaluation.map_err(Refusal::bad_request)?,
        ..defaults
    })
}
