//! Reading and writing games, a file per format.

pub(crate) mod diagram;
