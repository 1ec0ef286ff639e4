//! Generates the C header and the declarations for C# and LuaJIT, and fails if a committed one is
//! stale. `RUSHLIGHT_REGENERATE=1 cargo test --test declarations` writes them.

mod csharp;
mod lua;

use std::{env, fs};

use cbindgen::{
    Bindings, Builder, Config, DocumentationStyle, Language, RenameRule, Style,
    ir::{Enum, EnumVariant, Type},
};

const PREFIX: &str = "Rushlight";

fn interface() -> Bindings {
    let indent = |line| format!("    {line}\n");
    let example: String = include_str!("../../examples/shadow.c").lines().map(indent).collect();
    let tutorial = include_str!("tutorial.txt").replace("{example}", example.trim_end());
    let tutorial: Vec<&str> = tutorial.lines().map(str::trim_end).collect();

    let mut config = Config {
        header: Some(format!("/*\n{}\n*/", tutorial.join("\n"))),
        language: Language::C,
        style: Style::Type,
        documentation_style: DocumentationStyle::C99,
        include_guard: Some("RUSHLIGHT_H".into()),
        no_includes: true,
        sys_includes: ["stdbool.h", "stddef.h", "stdint.h"].map(String::from).into(),
        cpp_compat: true,
        usize_is_size_t: true,
        tab_width: 4,
        ..Config::default()
    };
    config.export.prefix = Some(PREFIX.into());
    config.export.mangle.remove_underscores = true;
    config.export.mangle.rename_types = RenameRule::PascalCase;
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;
    Builder::new().with_config(config).with_src("src/lib.rs").generate().unwrap()
}

fn in_c(interface: &Bindings) -> String {
    let mut text = Vec::new();
    interface.write(&mut text);
    String::from_utf8(text).unwrap()
}

/// The function without arguments that gives this struct's default, if there is one.
fn default_of<'a>(interface: &'a Bindings, name: &str) -> Option<&'a str> {
    let mut defaults = interface
        .functions
        .iter()
        .filter(|function| function.args.is_empty() && function.path.name().ends_with("_default"));
    let found = defaults
        .find(|function| matches!(&function.ret, Type::Path(path) if path.export_name() == name));
    found.map(|function| function.path.name())
}

/// A variant's own words, such as `screen_door` for `RUSHLIGHT_BLEND_SCREEN_DOOR`.
fn words_of(variant: &EnumVariant, choice: &Enum) -> String {
    let words = variant.export_name.split('_');
    let own = words.skip(choice.export_name.matches(char::is_uppercase).count());
    own.collect::<Vec<_>>().join("_").to_lowercase()
}

fn keep_current(path: &str, generated: &str) {
    if env::var_os("RUSHLIGHT_REGENERATE").is_some() {
        fs::write(path, generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(generated.lines()),
        "{path} is stale; run this test with RUSHLIGHT_REGENERATE=1"
    );
}

#[test]
fn the_header_is_current() {
    keep_current("include/rushlight.h", &in_c(&interface()));
}

#[test]
fn the_declarations_for_csharp_are_current() {
    keep_current(
        "../../bindings/csharp/Rushlight/Native.g.cs",
        &csharp::declarations(&interface()),
    );
}

#[test]
fn the_declarations_for_luajit_are_current() {
    keep_current("../../bindings/love/rushlight/declarations.lua", &lua::declarations(interface()));
}
