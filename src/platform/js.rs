//! What a search in the JavaScript package asks of its worker, in scripts/js/src/host.ts.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Lets the worker send a report that is due. Returns whether the search has been stopped.
    pub(crate) fn poll() -> bool;

    /// Replaces the report that waits. It is due `pace_ms` after the one before.
    pub(crate) fn report(line: &str, pace_ms: f64);
}
