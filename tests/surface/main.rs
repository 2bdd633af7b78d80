//! Each module uses every public item of one release, so a change that would break a program
//! written against it does not compile. `record.js` writes them.

#![allow(warnings, clippy::all, clippy::pedantic)]

#[rustfmt::skip]
mod v0_1_0;
#[rustfmt::skip]
mod v0_2_0;
