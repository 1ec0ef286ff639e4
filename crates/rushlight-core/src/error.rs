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
    pub(crate) const STALE: &str = "names an asset that was removed or belongs to other `Assets`";

    /// Whether the fault is a handle that names nothing.
    pub fn is_stale_handle(&self) -> bool {
        self.problem.ends_with(Self::STALE)
    }

    #[cold]
    pub(crate) fn new(field: &'static str, problem: impl Into<String>) -> Self {
        Self { subject: String::new(), field, problem: problem.into() }
    }

    #[cold]
    pub(crate) fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: subject.into(), ..self }
    }
}
