//! A whole number, which Python, JavaScript and spreadsheets may write as `15.0`.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Number;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Whole<T>(pub(super) T);

impl<'de, T: TryFrom<u64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Whole<T>, D::Error> {
        let number = Number::deserialize(source)?.as_f64().unwrap_or(f64::NAN);
        let whole = (number.fract() == 0.0 && number >= 0.0).then_some(number as u64);
        let refusal = || {
            Error::invalid_value(Unexpected::Other(&number.to_string()), &"a small whole number")
        };
        whole.and_then(|whole| whole.try_into().ok()).map(Whole).ok_or_else(refusal)
    }
}
