//! Finds WGSL that is so deep that naga, which recurses, would run out of stack.

/// The most operators and brackets that may lie one within the other.
pub(super) const MOST_DEPTH: usize = 256;

/// The byte at which the text first gets too deep. Each operator is taken to nest in the last.
pub(super) fn too_deep_at(wgsl: &str) -> Option<usize> {
    let (mut outer, mut depth, mut comments) = (Vec::new(), 0, 0);
    let (bytes, mut at) = (wgsl.as_bytes(), 0);
    while at < bytes.len() {
        match &bytes[at..] {
            [b'/', b'*', ..] => (comments, at) = (comments + 1, at + 1),
            [b'*', b'/', ..] if comments > 0 => (comments, at) = (comments - 1, at + 1),
            _ if comments > 0 => {}
            rest @ [b'/', b'/', ..] => {
                at += rest.iter().take_while(|byte| !b"\n\r".contains(byte)).count();
            }
            [b'(' | b'[' | b'{', ..] => {
                depth += 1;
                outer.push(depth);
            }
            [b')' | b']', ..] => depth = outer.pop().unwrap_or(0),
            [b'}', rest @ ..] => {
                let own = outer.pop().unwrap_or(0);
                let goes_on = rest.trim_ascii_start().starts_with(b"else");
                depth = if goes_on { own } else { outer.last().copied().unwrap_or(0) };
            }
            [b',' | b';', ..] => depth = outer.last().copied().unwrap_or(0),
            [b'.', b'a'..=b'z' | b'A'..=b'Z', ..] => depth += 1,
            [operator, ..] if b"+-*/%&|^!~<>".contains(operator) => depth += 1,
            _ => {}
        }
        if depth > MOST_DEPTH {
            return Some(at);
        }
        at += 1;
    }
    None
}

#[test]
fn comments_lists_and_statements_in_a_row_are_not_deep() {
    let parts =
        ["// ---\n", "/* - /* - */ - */", "-1.0, ", "a.x = f(b[0] * 2);", "if a {} else {}"];
    for part in parts {
        assert_eq!(too_deep_at(&format!("fn f() {{ {} }}", part.repeat(999))), None, "{part}");
    }
    assert_eq!(too_deep_at(&"!".repeat(999)), Some(MOST_DEPTH));
}
