//! The interface for LuaJIT's FFI, with what the module needs to fill structs from tables.

use cbindgen::{
    Bindings,
    ir::{ItemContainer, Type},
};

use crate::{PREFIX, default_of, in_c, words_of};

pub fn declarations(mut interface: Bindings) -> String {
    let types: String = interface.items.iter().filter_map(|it| describe(it, &interface)).collect();
    // LuaJIT has no preprocessor.
    let config = &mut interface.config;
    (config.header, config.include_guard) = (None, None);
    (config.cpp_compat, config.documentation) = (false, false);
    config.sys_includes.clear();
    format!(
        "-- Generated from crates/rushlight-c. Do not edit.\n\n\
         require(\"ffi\").cdef [[\n{}\n]]\n\nreturn {{\n{types}}}\n",
        in_c(&interface).trim().replace("\n\n", "\n")
    )
}

fn describe(item: &ItemContainer, interface: &Bindings) -> Option<String> {
    let name = item.deref().export_name();
    let list = |key: &str, entries: Vec<String>| {
        let entries: String = entries.iter().map(|it| format!("            {it},\n")).collect();
        format!("        {key} = {{\n{entries}        }},\n")
    };
    let body = match item {
        ItemContainer::Enum(choice) => {
            let values = choice.variants.iter().enumerate();
            list(
                "values",
                values.map(|(code, it)| format!("{} = {code}", words_of(it, choice))).collect(),
            )
        }
        ItemContainer::Struct(range) if name.starts_with(&format!("{PREFIX}Range")) => {
            format!("        item = \"{}\",\n", type_name(&range.fields[0].ty, interface))
        }
        ItemContainer::Struct(record) => {
            let fields = record.fields.iter().filter(|field| field.name != "reserved");
            let fields = fields
                .map(|it| format!("{{ \"{}\", \"{}\" }}", it.name, type_name(&it.ty, interface)));
            let default =
                default_of(interface, name).map(|it| format!("        default = \"{it}\",\n"));
            default.unwrap_or_default() + &list("fields", fields.collect())
        }
        _ => return None,
    };
    Some(format!("    {name} = {{\n{body}    }},\n"))
}

/// For a pointer, that of what it points to.
fn type_name(of: &Type, interface: &Bindings) -> String {
    match of {
        Type::Path(path) => path.export_name().into(),
        Type::Primitive(primitive) => primitive.to_repr_c(&interface.config).into(),
        Type::Ptr { ty, .. } => type_name(ty, interface),
        other => panic!("{other:?} has no name in Lua"),
    }
}
