//! Finds the mistakes in a user's WGSL before wgpu sees it, since wgpu would panic.

use naga::{
    AddressSpace, Module, Scalar, Span, TypeInner, VectorSize,
    front::wgsl,
    valid::{Capabilities, ValidationFlags, Validator},
};
use rushlight_core::CustomPass;

use super::{
    depth::{MOST_DEPTH, too_deep_at},
    explain::explain,
};
use crate::{Error, gpu::FullScreenShader};

pub(super) const HELPERS: &str = include_str!("helpers.wgsl");
const ENTRY: &str = include_str!("entry.wgsl");
const SIGNATURE: &str = "`fn effect(pixel: vec2f) -> vec4f`";
/// Drivers run out of stack on much larger variables.
const MOST_BYTES_IN_A_TYPE: u32 = 1 << 14;

/// Finds what rendering would find wrong with a pass's WGSL. It needs no GPU.
///
/// ```
/// let wgsl = "fn effect(pixel: vec2f) -> vec4f { return picture(pixel).bgra; }".into();
/// let pass = rushlight::CustomPass { name: "swap".into(), wgsl, values: [0.0; 8] };
/// assert!(rushlight::check_custom_pass(&pass).is_ok());
/// ```
pub fn check_custom_pass(pass: &CustomPass) -> Result<(), Error> {
    checked_source(pass).map(drop)
}

/// The whole shader around the user's text.
pub(super) fn checked_source(pass: &CustomPass) -> Result<String, Error> {
    // First without the call of `effect`, or a wrong signature would be blamed on our text.
    let alone = Source::new(pass, HELPERS);
    alone.check_declarations(&alone.compile()?)?;
    let whole = Source::new(pass, &[HELPERS, FullScreenShader::WGSL, ENTRY].concat());
    whole.compile()?;
    Ok(whole.text)
}

/// Our text, then the user's.
struct Source<'a> {
    name: &'a str,
    text: String,
    user_start: usize,
}

impl<'a> Source<'a> {
    fn new(pass: &'a CustomPass, ours: &str) -> Self {
        let theirs = pass.wgsl.trim_start_matches('\u{feff}');
        Self { name: &pass.name, text: [ours, theirs].concat(), user_start: ours.len() }
    }

    fn compile(&self) -> Result<Module, Error> {
        if let Some(at) = too_deep_at(&self.text) {
            let cause = format!("this is nested over {MOST_DEPTH} deep; name its parts with `let`");
            return Err(self.mistake([Span::from(at..at + 1)], cause));
        }
        let module = wgsl::parse_str(&self.text).map_err(|error| {
            let cause = error.message().replace(r#"found """#, "found the end of the text");
            self.mistake(error.labels().map(|(span, _)| span), cause)
        })?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        validator.validate(&module).map_err(|error| {
            // The spans narrow from the function down to the expression.
            let spans: Vec<_> = error.spans().map(|&(span, _)| span).collect();
            self.mistake(spans.into_iter().rev(), explain(error.as_inner(), &module))
        })?;
        Ok(module)
    }

    fn check_declarations(&self, module: &Module) -> Result<(), Error> {
        if let Some(entry) = module.entry_points.first() {
            let cause = format!("`{}` is an entry point; define only {SIGNATURE}", entry.name);
            return Err(self.mistake(self.find_function(&entry.name), cause));
        }
        for (handle, global) in module.global_variables.iter() {
            let span = module.global_variables.get_span(handle);
            if global.space != AddressSpace::Private && self.place(span).is_some() {
                let cause = "a custom pass has no bindings of its own, and only `var<private>` \
                             variables; read `picture` and `pass_value` instead";
                return Err(self.mistake([span], cause.into()));
            }
        }
        if let Some((handle, _)) = module.overrides.iter().next() {
            let cause = "nothing sets an `override`; use `const` or `pass_value`";
            return Err(self.mistake([module.overrides.get_span(handle)], cause.into()));
        }
        for (handle, declared) in module.types.iter() {
            let bytes = declared.inner.try_size(module.to_ctx()).unwrap_or(u32::MAX);
            if bytes > MOST_BYTES_IN_A_TYPE {
                let cause =
                    format!("a type takes {bytes} bytes, but the limit is {MOST_BYTES_IN_A_TYPE}");
                return Err(self.mistake([module.types.get_span(handle)], cause));
            }
        }
        self.check_signature(module)
    }

    fn check_signature(&self, module: &Module) -> Result<(), Error> {
        let mut functions = module.functions.iter();
        let (handle, effect) = functions
            .find(|(_, function)| function.name.as_deref() == Some("effect"))
            .ok_or_else(|| self.mistake([], format!("it must define {SIGNATURE}")))?;
        let floats = |size| TypeInner::Vector { size, scalar: Scalar::F32 };
        let arguments = effect.arguments.iter().map(|argument| &module.types[argument.ty].inner);
        let result = effect.result.as_ref().map(|result| &module.types[result.ty].inner);
        if arguments.eq([&floats(VectorSize::Bi)]) && result == Some(&floats(VectorSize::Quad)) {
            return Ok(());
        }
        let cause = format!("`effect` must be {SIGNATURE}");
        Err(self.mistake([module.functions.get_span(handle)], cause))
    }

    /// naga keeps no span for an entry point.
    fn find_function(&self, name: &str) -> Option<Span> {
        let start = self.text.rfind(&format!("fn {name}("))?;
        Some(Span::from(start..start + 2))
    }

    /// The line and column at which a span starts, if that is in the user's text.
    fn place(&self, span: Span) -> Option<(usize, usize)> {
        let before = self.text.get(self.user_start..span.to_range()?.start)?;
        let column = before.chars().rev().take_while(|&character| character != '\n').count();
        Some((before.matches('\n').count() + 1, column + 1))
    }

    /// An error at the first of `spans` that is in the user's text, or else at its start.
    fn mistake(&self, spans: impl IntoIterator<Item = Span>, cause: String) -> Error {
        let (line, column) = spans.into_iter().find_map(|span| self.place(span)).unwrap_or((1, 1));
        Error::CustomPass { name: self.name.into(), line, column, cause }
    }
}
