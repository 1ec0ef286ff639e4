//! Why a run failed, and the exit status that says so.

use std::{
    fmt::{self, Display},
    process::ExitCode,
};

use rushlight_scene::SaveError;

use crate::terminal;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    message: String,
    status: u8,
}

impl Failure {
    /// Something that the user can mend in a file or on the command line.
    pub fn bad_input(cause: impl Display) -> Self {
        Self { message: cause.to_string(), status: 2 }
    }

    pub fn other(cause: impl Display) -> Self {
        Self { status: 1, ..Self::bad_input(cause) }
    }

    pub fn report(self) -> ExitCode {
        terminal::tell(format_args!("error: {self}"));
        ExitCode::from(self.status)
    }
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl From<rushlight_scene::Error> for Failure {
    fn from(error: rushlight_scene::Error) -> Self {
        Self::bad_input(error)
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        match error {
            SaveError::IsInput { .. } => Self::bad_input(error),
            _ => Self::other(error),
        }
    }
}

impl From<rushlight::Error> for Failure {
    fn from(error: rushlight::Error) -> Self {
        if error.is_bad_input() { Self::bad_input(error) } else { Self::other(error) }
    }
}
