//! Checks our shaders for what naga accepts but another platform's compiler does not.

use wgpu::naga::{
    self, BinaryOperator, Expression, TypeInner,
    valid::{Capabilities, ValidationFlags, Validator},
};

/// The lines on which `&`, `|` or `^` of two bools goes straight into a struct or an array.
///
/// naga writes these operators as they stand. In Metal they give an `int`, which clang refuses to
/// narrow between braces. `&&`, `||` and `!=` give a `bool`.
pub(super) fn narrowed_on_metal(source: &str) -> Vec<&str> {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries = module.entry_points.iter().enumerate();
    let entries = entries.map(|(index, entry)| (&entry.function, info.get_entry_point(index)));

    let mut lines = Vec::new();
    for (function, info) in functions.chain(entries) {
        for (_, expression) in function.expressions.iter() {
            let Expression::Compose { ty, components } = expression else { continue };
            if !matches!(
                module.types[*ty].inner,
                TypeInner::Struct { .. } | TypeInner::Array { .. }
            ) {
                continue;
            }
            for &part in components {
                use BinaryOperator::{And, ExclusiveOr, InclusiveOr};
                let is_bitwise = matches!(
                    function.expressions[part],
                    Expression::Binary { op: And | InclusiveOr | ExclusiveOr, .. }
                );
                let is_bool = *info[part].ty.inner_with(&module.types)
                    == TypeInner::Scalar(naga::Scalar::BOOL);
                // A `let` gives it a variable of its own type.
                if is_bitwise && is_bool && !function.named_expressions.contains_key(&part) {
                    let line = function.expressions.get_span(part).location(source).line_number;
                    lines.extend(source.lines().nth(line as usize - 1));
                }
            }
        }
    }
    lines
}

#[test]
fn a_bitwise_bool_is_found_only_between_braces() {
    let shader = |body| format!("struct S {{ a: bool }}\nfn f(a: bool, b: bool) -> S {{ {body} }}");
    let bodies = ["return S(a & b);", "return S(a && b);", "let c = a | b; return S(c);"];
    assert_eq!(bodies.map(|body| narrowed_on_metal(&shader(body)).len()), [1, 0, 0]);
}

/// In tests, [`Program::new`](super::Program::new) does the checking.
#[test]
#[cfg(feature = "headless")]
fn every_shader_suits_metal() {
    let headless = crate::Headless::new().expect("the tests need an adapter");
    let (device, queue) = headless.device();
    for is_software in [false, true] {
        crate::Renderer::on(super::Gpu { is_software, ..super::Gpu::new(device, queue) });
    }
    assert!(crate::draw::meshes::MeshPass::new(&super::Gpu::new(device, queue)).is_ok());
}
