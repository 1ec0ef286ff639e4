//! Keeps the comments that speak of more than the key or table below them.

/// Puts back into `new` the comment that heads the file, and of what stood above each removed
/// thing, the part that a blank line sets apart from it.
pub(super) fn restore(old: &str, mut new: String, orphans: &[String]) -> String {
    for orphan in orphans {
        let Some(blank) = orphan.rfind("\n\n") else { continue };
        let apart = &orphan[..=blank];
        // Nothing above the removed thing has changed, so its place is still where it was.
        let same = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
        let places = old.match_indices(orphan.as_str()).map(|(place, _)| place);
        if let Some(place) = places.take_while(|&place| place <= same).last()
            && apart.contains('#')
        {
            new.insert_str(place, apart);
        }
    }
    let lines = old.split_inclusive('\n').take_while(|line| line.starts_with('#'));
    let heading = &old[..lines.map(str::len).sum()];
    if !new.starts_with(heading) {
        let line_end = if heading.ends_with('\n') { "" } else { "\n" };
        new = format!("{heading}{line_end}{}", new.replacen(heading, "", 1));
    }
    new
}
