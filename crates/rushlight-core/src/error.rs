/// A value that cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{subject}: `{field}` {problem}")]
pub struct InputError {
    /// What holds the value, such as `light 3`.
    pub subject: String,
    /// The field's name, such as `reach`.
    pub field: &'static str,
    /// What is wrong and what is allowed, such as `is -1, but must not be negative`.
    pub problem: String,
}

impl InputError {
    #[cold]
    pub(crate) fn new(field: &'static str, problem: impl Into<String>) -> Self {
        Self { subject: String::new(), field, problem: problem.into() }
    }

    #[cold]
    pub(crate) fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: subject.into(), ..self }
    }
}
