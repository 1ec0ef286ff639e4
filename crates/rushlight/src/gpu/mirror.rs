//! Tests that what is written in both Rust and WGSL agrees.

/// Defines a test that the shader which is joined from some sources has these items too.
///
/// A struct must have just the listed fields, at the same offsets and of the same sizes. `as` gives
/// the shader's name for it. A constant must equal the one of its name, or the value given.
macro_rules! mirrors {
    (
        $sources:expr;
        $(struct $rust:ident $(as $wgsl:ident)? { $($field:ident),+ $(,)? })*
        $(const $($constant:ident $(= $value:expr)?),+;)?
    ) => {
        #[test]
        fn the_shader_agrees() {
            let source = $sources.concat();
            $($(
                let value = $crate::gpu::mirrors!(@first $($value,)? $constant);
                let name = stringify!($constant);
                let source = format!("{source}const_assert {name} == {value:?};\n");
            )+)?
            let _module = naga::front::wgsl::parse_str(&source)
                .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
            $(
                let record = <$rust as bytemuck::Zeroable>::zeroed();
                let fields = [$((
                    stringify!($field),
                    std::mem::offset_of!($rust, $field),
                    size_of_val(&record.$field),
                )),+];
                let name = [$(stringify!($wgsl),)? stringify!($rust)][0];
                assert_eq!($crate::gpu::members(&_module, name), fields, "{name}");
            )*
        }
    };
    (@first $first:expr $(, $rest:expr)?) => { $first };
}

pub(crate) use mirrors;

/// The name, offset and size of each member of a struct, as naga lays it out.
#[cfg(test)]
pub(crate) fn members<'a>(module: &'a naga::Module, name: &str) -> Vec<(&'a str, usize, usize)> {
    let found = module.types.iter().find(|(_, it)| it.name.as_deref() == Some(name));
    let Some(naga::TypeInner::Struct { members, .. }) = found.map(|(_, it)| &it.inner) else {
        panic!("the shader has no struct `{name}`");
    };
    let describe = |member: &'a naga::StructMember| {
        let size = module.types[member.ty].inner.size(module.to_ctx());
        (member.name.as_deref().unwrap_or(""), member.offset as usize, size as usize)
    };
    members.iter().map(describe).collect()
}
