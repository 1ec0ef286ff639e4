//! Printing that, unlike `println!`, does not panic when the reader has gone.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
};

use serde::Serialize;

use crate::failure::{Failure, Result};

/// Writes a line to standard output. A closed pipe means that the reader has seen enough.
pub fn print(text: impl Display) -> Result {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::other(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result {
    print(serde_json::to_string_pretty(value).map_err(Failure::other)?)
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn tell(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}
