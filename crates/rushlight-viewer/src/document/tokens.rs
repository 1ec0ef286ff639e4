//! TOML as a run of tokens, for the work that needs to know where comments and commas are.

use toml_parser::{Source, lexer::TokenKind};

pub(super) struct Token<'a> {
    pub kind: TokenKind,
    pub start: usize,
    pub text: &'a str,
    /// How many brackets and braces are open around it. A bracket is outside its own pair.
    pub depth: usize,
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut open = 0_usize;
    Source::new(text).lex().map(move |token| {
        let (kind, span, before) = (token.kind(), token.span(), open);
        match kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => open += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                open = open.saturating_sub(1);
            }
            _ => {}
        }
        let (start, depth) = (span.start(), open.min(before));
        Token { kind, start, text: &text[start..span.end()], depth }
    })
}
