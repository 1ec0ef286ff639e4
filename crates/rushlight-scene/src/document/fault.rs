//! What is wrong with a value, and the keys that lead to it.

use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};

use crate::{
    Error,
    error::{excerpt, suggestion},
    files::FileError,
};

/// A bad value. It gathers its key on the way up, so that good values pay nothing for it.
#[derive(Debug)]
pub(crate) struct Fault(Box<Details>);

#[derive(Debug, Default)]
struct Details {
    /// Keys and indices, outermost first.
    path: Vec<String>,
    problem: String,
    help: Option<String>,
    unknown_key: bool,
    /// Its help names the key, and so waits until the path is whole.
    not_table: Option<NotTable>,
}

/// What was written in place of a table.
#[derive(Debug)]
pub(super) enum NotTable {
    /// A list of tables.
    Listed,
    /// Another value, where the table takes these keys.
    Plain(&'static [&'static str]),
}

impl NotTable {
    fn way_out(&self, path: &[String]) -> String {
        let key = path.last().filter(|step| step.parse::<usize>().is_err());
        let start = key.map(|key| format!("{} = ", excerpt(key))).unwrap_or_default();
        match (self, path) {
            (Self::Listed, [key]) => format!("there is only one, so write [{key}], not [[{key}]]"),
            (Self::Listed, _) => "take away the [ ] around it".to_owned(),
            (Self::Plain(keys), _) => {
                format!("write `{start}{{ … }}`, with keys from `{}`", keys.join("`, `"))
            }
        }
    }
}

impl Fault {
    /// `problem` follows the key's name, as in "is -1, but must not be negative".
    pub fn new(problem: impl Display) -> Self {
        Self(Box::new(Details { problem: problem.to_string(), ..Details::default() }))
    }

    pub fn help(mut self, help: impl Display) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    pub(super) fn because(mut self, written: NotTable) -> Self {
        self.0.not_table = Some(written);
        self
    }

    /// Says that the value lies under this key or index.
    pub fn under(mut self, step: impl Display) -> Self {
        self.0.path.insert(0, step.to_string());
        self
    }

    pub fn path(&self) -> &[String] {
        &self.0.path
    }

    /// Whether the key is at fault, rather than its value.
    pub fn is_unknown_key(&self) -> bool {
        self.0.unknown_key
    }

    /// Ends an error about this fault with the way out.
    pub fn add_way_out(&self, error: Error) -> Error {
        let example = self.0.not_table.as_ref().map(|it| it.way_out(self.path()));
        self.0.help.iter().chain(&example).fold(error, Error::help)
    }
}

/// Why a table cannot be built.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// A value in the document is at fault.
    #[error(transparent)]
    Here(#[from] Fault),
    /// A file that it names is.
    #[error(transparent)]
    Elsewhere(#[from] Error),
}

impl Failure {
    /// Says that a faulty value lies under this key or index.
    pub fn under(self, step: impl Display) -> Self {
        match self {
            Self::Here(fault) => Self::Here(fault.under(step)),
            elsewhere => elsewhere,
        }
    }
}

/// Builds each table of a list, and blames a fault on the one that has it.
pub(crate) fn each<T, U>(
    key: &str,
    tables: Vec<T>,
    mut build: impl FnMut(T) -> Result<U, Failure>,
) -> Result<Vec<U>, Failure> {
    let tables = tables.into_iter().enumerate();
    tables.map(|(index, table)| build(table).map_err(|it| it.under(index).under(key))).collect()
}

/// Builds a table that may be left out.
pub(crate) fn optional<T, U>(
    key: &str,
    table: Option<T>,
    build: impl FnOnce(T) -> Result<U, Failure>,
) -> Result<Option<U>, Failure> {
    table.map(build).transpose().map_err(|failure| failure.under(key))
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut key = String::new();
        for step in self.path() {
            match step.parse::<usize>() {
                Ok(index) => key += &format!("[{index}]"),
                Err(_) => key += &format!(".{}", excerpt(step)),
            }
        }
        write!(out, "`{}` {}", key.trim_start_matches('.'), self.0.problem)
    }
}

impl std::error::Error for Fault {}

impl From<FileError> for Fault {
    fn from(error: FileError) -> Self {
        Self::new(format!("names a bad file: {}", error.cause)).help(error.help)
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(problem: T) -> Self {
        Self::new(problem)
    }

    fn invalid_type(given: Unexpected, expected: &dyn Expected) -> Self {
        let given = match given {
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Signed(value) => value.to_string(),
            Unexpected::Float(value) => value.to_string(),
            Unexpected::Str(text) => format!("the text {:?}", excerpt(text)),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a table".to_owned(),
            other => other.to_string(),
        };
        Self::new(format!("is {given}, but must be {expected}"))
    }

    fn invalid_value(given: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(given, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::new(format!("is a list of {length}, but must be {expected}"))
    }

    fn unknown_variant(given: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("is {:?}, which is not a known value", excerpt(given)))
            .help(suggestion(given, known.iter().copied()))
    }

    fn unknown_field(given: &str, known: &'static [&'static str]) -> Self {
        let help = suggestion(given, known.iter().copied());
        let mut fault = Self::new("is not a known key").help(help);
        fault.0.unknown_key = true;
        fault
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(format!("lacks `{key}`")).help(format!("add `{key} = …`"))
    }
}
