//! Checks our shaders for what naga accepts but another platform's compiler does not.

use naga::{
    self, BinaryOperator, Expression, Function, Handle, MathFunction, Module, ScalarKind,
    ShaderStage, TypeInner,
    compact::{KeepUnused, compact},
    valid::{Capabilities, FunctionInfo, ValidationFlags, Validator},
};

pub(super) fn check(label: &str, source: &str) {
    assert_eq!(narrowed_on_metal(source), [""; 0], "{label}");
    assert_eq!(missing_in_webgl2(source), [""; 0], "{label}");
    // `cargo xtask platforms` asks for these, to translate them.
    if let Some(folder) = std::env::var_os("RUSHLIGHT_SHADER_FOLDER") {
        let name = format!("{label} {}.wgsl", source.len());
        std::fs::write(std::path::Path::new(&folder).join(name), source).unwrap();
    }
}

fn parsed(source: &str) -> Module {
    naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

/// The lines of the expressions that `pick` finds in each function.
fn lines_of<'a>(
    source: &'a str,
    module: &Module,
    pick: impl Fn(&Function, &FunctionInfo) -> Vec<Handle<Expression>>,
) -> Vec<&'a str> {
    let info = Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries = module.entry_points.iter().enumerate();
    let entries = entries.map(|(index, entry)| (&entry.function, info.get_entry_point(index)));
    let spans = functions.chain(entries).flat_map(|(function, info)| {
        pick(function, info).into_iter().map(|it| function.expressions.get_span(it))
    });
    spans
        .filter_map(|span| source.lines().nth(span.location(source).line_number as usize - 1))
        .collect()
}

/// The lines on which `&`, `|` or `^` of two bools goes straight into a struct or an array.
///
/// naga writes these operators as they stand. In Metal they give an `int`, which clang refuses to
/// narrow between braces. `&&`, `||` and `!=` give a `bool`.
fn narrowed_on_metal(source: &str) -> Vec<&str> {
    use BinaryOperator::{And, ExclusiveOr, InclusiveOr};
    let module = &parsed(source);
    let has_braces =
        |ty| matches!(module.types[ty].inner, TypeInner::Struct { .. } | TypeInner::Array { .. });
    lines_of(source, module, |function, info| {
        let parts = function.expressions.iter().flat_map(|(_, expression)| match expression {
            Expression::Compose { ty, components } if has_braces(*ty) => &components[..],
            _ => &[],
        });
        let is_narrowed = |&part: &Handle<Expression>| {
            matches!(function.expressions[part], Expression::Binary { op: And | InclusiveOr | ExclusiveOr, .. })
                && *info[part].ty.inner_with(&module.types) == TypeInner::Scalar(naga::Scalar::BOOL)
                // A `let` gives it a variable of its own type.
                && !function.named_expressions.contains_key(&part)
        };
        parts.copied().filter(is_narrowed).collect()
    })
}

/// The lines of vertex and fragment shaders that WebGL2 or OpenGL 3.3 cannot take: they lack some
/// functions, and WebGL2 wants uniforms in whole sixteens of bytes.
///
/// A `select` by a vector becomes `mix`, which takes only floats there. OpenGL 3.3 converts integers
/// to suit, and loses their low bits.
fn missing_in_webgl2(source: &str) -> Vec<&str> {
    use MathFunction::*;
    let mut module = parsed(source);
    module.entry_points.retain(|entry| entry.stage != ShaderStage::Compute);
    compact(&mut module, KeepUnused::No);
    if module
        .global_variables
        .iter()
        .any(|(_, it)| matches!(it.space, naga::AddressSpace::Storage { .. }))
    {
        // It cannot run there at all.
        return Vec::new();
    }
    lines_of(source, &module, |function, info| {
        let type_of = |it: Handle<Expression>| info[it].ty.inner_with(&module.types);
        let is_missing = |expression: &Expression| match *expression {
            Expression::Select { condition, accept, .. } => {
                matches!(type_of(condition), TypeInner::Vector { .. })
                    && type_of(accept).scalar_kind() != Some(ScalarKind::Float)
            }
            Expression::GlobalVariable(global) => {
                let naga::GlobalVariable { space, ty, .. } = module.global_variables[global];
                let size = module.types[ty].inner.size(module.to_ctx());
                space == naga::AddressSpace::Uniform && !size.is_multiple_of(16)
            }
            Expression::Math { fun, .. } => matches!(
                fun,
                CountOneBits
                    | FirstLeadingBit
                    | FirstTrailingBit
                    | ExtractBits
                    | InsertBits
                    | ReverseBits
                    | Pack4x8unorm
                    | Pack4x8snorm
                    | Unpack4x8unorm
                    | Unpack4x8snorm
            ),
            _ => false,
        };
        function.expressions.iter().filter(|(_, it)| is_missing(it)).map(|(it, _)| it).collect()
    })
}

#[test]
fn a_select_is_missing_only_if_it_picks_among_integers_by_a_vector() {
    let shader = |(ty, by)| {
        format!(
            "@fragment\nfn f(@builtin(position) p: vec4f) -> @location(0) {ty} {{ return select({ty}(), {ty}(p), {by}); }}"
        )
    };
    let cases = [("vec4u", "p > vec4(1.0)"), ("vec4f", "p > vec4(1.0)"), ("vec4u", "p.x > 1.0")];
    assert_eq!(cases.map(|case| missing_in_webgl2(&shader(case)).len()), [1, 0, 0]);
}

#[test]
fn a_uniform_is_missing_unless_it_fills_whole_sixteens() {
    let shader = |ty| {
        format!(
            "@group(0) @binding(0) var<uniform> u: {ty};\n@fragment\nfn f() -> @location(0) f32 {{ return u.x; }}"
        )
    };
    assert_eq!(["vec2f", "vec4f"].map(|ty| missing_in_webgl2(&shader(ty)).len()), [1, 0]);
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
fn every_shader_suits_metal_and_webgl2() {
    let headless = crate::Headless::new().expect("the tests need an adapter");
    let (device, queue) = headless.device();
    for (is_software, has_compute) in [(false, true), (true, true), (false, false)] {
        crate::Renderer::on(super::Gpu {
            is_software,
            has_compute,
            ..super::Gpu::new(device, queue)
        });
    }
    assert!(crate::draw::meshes::MeshPass::new(&super::Gpu::new(device, queue)).is_ok());
}
