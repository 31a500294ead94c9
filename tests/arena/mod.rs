//! `wuzi match`, `wuzi tournament`, `wuzi results` and `wuzi openings`, driven as a user would.

mod children;
mod files;
mod forfeits;
mod games;
mod hall;
mod openings;
mod puppet;
mod tournaments;
