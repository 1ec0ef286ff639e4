//! Reads Tiled's XML into a [`Node`].

use std::{fmt::Display, sync::Arc};

use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::node::{Node, SAVE_AGAIN};
use crate::{
    Error,
    error::{Place, Result, Source},
};

pub(super) fn parse(source: &Arc<Source>) -> Result<Node> {
    let mut reader = Reader::from_str(&source.text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Node> = Vec::new();
    let mut items = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            let at = reader.error_position() as usize;
            broken(&source.place(at..at + 1), error)
        })?;
        let raw = || source.text.get(start..reader.buffer_position() as usize).unwrap_or_default();
        match (event, open.last_mut()) {
            (Event::Start(tag), parent) => {
                let node = element(source, &tag, items)?;
                if !parent.is_some_and(|parent| is_cell(parent, &node)) {
                    items += 1 + node.attributes.len();
                }
                Node::check_items(items, &node.place)?;
                Node::check_depth(open.len(), &node.place)?;
                open.push(node);
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(node), Some(parent)) => adopt(parent, node),
                (Some(root), None) => return Ok(root),
                (None, _) => {}
            },
            (Event::Text(_) | Event::GeneralRef(_), Some(parent)) => {
                let text = unescape(raw());
                parent.content += &text.map_err(|error| broken(&parent.place, error))?;
            }
            (Event::CData(text), Some(parent)) => parent.content += &String::from_utf8_lossy(&text),
            (Event::Eof, parent) => {
                let cause = match parent {
                    Some(parent) => format!("it ends before `<{}>` is closed", parent.tag),
                    None => "it holds no element".to_owned(),
                };
                let end = source.text.trim_end().len();
                return Err(broken(&source.place(end..end), cause));
            }
            _ => {}
        }
    }
}

fn element(source: &Arc<Source>, tag: &BytesStart, items: usize) -> Result<Node> {
    let name = tag.name().into_inner();
    let mut node = Node::new(String::from_utf8_lossy(name), source.place_of(name));
    // The check for repeated attributes takes quadratic time, and the first one wins anyway.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| broken(&node.place, error))?;
        let place = source.place_of(&attribute.value);
        Node::check_items(items + node.attributes.len(), &place)?;
        let value = attribute.unescape_value().map_err(|error| broken(&place, error))?;
        node.set(&String::from_utf8_lossy(attribute.key.into_inner()), value, place);
    }
    Ok(node)
}

/// The oldest encoding has an element for each cell. As a list of numbers it takes far less room.
fn adopt(parent: &mut Node, child: Node) {
    if is_cell(parent, &child) {
        parent.content += child.attribute("gid").map_or("0", |gid| &gid.value);
        parent.content.push(',');
    } else {
        parent.children.push(child);
    }
}

fn is_cell(parent: &Node, child: &Node) -> bool {
    child.tag == "tile" && matches!(parent.tag.as_str(), "data" | "chunk")
}

fn broken(place: &Place, cause: impl Display) -> Error {
    place.error(format!("this is not valid XML: {cause}")).help(SAVE_AGAIN)
}
