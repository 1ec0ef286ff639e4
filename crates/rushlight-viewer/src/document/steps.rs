//! Matches the items of a list before and after an edit, so that each keeps its own comments.

use serde_json::Value as Json;

pub(super) enum Step<'a> {
    /// From the first value to the second, which may be the same.
    Change(&'a Json, &'a Json),
    Remove,
    Insert(&'a Json),
}

/// What turns `old` into `new`. Each index counts in the list as the steps before have left it.
pub(super) fn steps<'a>(mut old: &'a [Json], mut new: &'a [Json]) -> Vec<(usize, Step<'a>)> {
    let (length, mut steps) = (new.len(), Vec::new());
    loop {
        let index = length - new.len();
        let step = match (old, new) {
            ([], []) => return steps,
            ([_, ..], []) => Step::Remove,
            ([], [wanted, ..]) => Step::Insert(wanted),
            ([had, ..], [wanted, ..]) => match had == wanted {
                false if old.len() > new.len() && old.contains(wanted) => Step::Remove,
                false if new.len() > old.len() && new.contains(had) => Step::Insert(wanted),
                _ => Step::Change(had, wanted),
            },
        };
        old = &old[usize::from(!matches!(step, Step::Insert(_)))..];
        new = &new[usize::from(!matches!(step, Step::Remove))..];
        steps.push((index, step));
    }
}
