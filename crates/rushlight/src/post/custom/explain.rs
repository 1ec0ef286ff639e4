//! Words for the commonest type errors, which naga's validator describes by arena indices.

use std::error::Error as _;

use naga::{
    Module, TypeInner,
    common::wgsl::TypeContext,
    proc::TypeResolution,
    valid::{CallError, ExpressionError, FunctionError, ValidationError},
};

pub(super) fn explain(error: &ValidationError, module: &Module) -> String {
    if let ValidationError::Function { name, source, .. } = error
        && let Some(cause) = explain_in_function(name, source, module)
    {
        return cause;
    }
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    causes.last().map_or(error.to_string(), ToString::to_string)
}

fn explain_in_function(name: &str, error: &FunctionError, module: &Module) -> Option<String> {
    let types = &module.types;
    let spelled =
        |inner: &TypeInner| types.type_resolution_to_string(&TypeResolution::Value(inner.clone()));
    Some(match error {
        FunctionError::InvalidReturnType { expected_ty, .. } => {
            let expected = expected_ty.map_or("nothing".into(), |ty| types.type_to_string(ty));
            format!("`{name}` must return {expected} on every path")
        }
        FunctionError::InvalidCall {
            function,
            error: CallError::ArgumentType { index, required, .. },
        } => {
            let callee = module.functions[*function].name.as_deref()?;
            let required = types.type_to_string(*required);
            format!("argument {} of `{callee}` must be {required}", index + 1)
        }
        FunctionError::Expression {
            source: ExpressionError::InvalidBinaryOperandTypes { lhs_type, rhs_type, .. },
            ..
        } => format!("the operator cannot join {} and {}", spelled(lhs_type), spelled(rhs_type)),
        FunctionError::InvalidStoreTypes { .. } => {
            "the value does not have the type of what it is assigned to".into()
        }
        _ => return None,
    })
}
