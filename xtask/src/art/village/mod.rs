//! A village, seen from above and from the south.

mod farm;
mod ground;
mod houses;
mod people;
mod props;

use crate::{art::paint::FLAME, canvas::Canvas};

pub fn pictures() -> Vec<(&'static str, Canvas)> {
    let mut pictures = vec![
        ("ground", ground::ground()),
        ("clouds", ground::clouds()),
        ("oak", props::oak()),
        ("fir", props::fir()),
        ("well", props::well()),
        ("fence", props::fence()),
        ("lantern", props::lantern(false)),
        ("lantern_glow", props::lantern(true)),
        ("wheat", farm::wheat()),
        ("haystack", farm::haystack()),
        ("scarecrow", farm::scarecrow()),
        ("cow", farm::cow()),
        ("hen", farm::hen()),
        ("walker_glow", people::WALKER.walk().glow(FLAME)),
    ];
    pictures.extend(people::ALL.map(|(name, person)| (name, person.walk())));
    let names = [
        ["inn", "inn_normals", "inn_glow"],
        ["cottage", "cottage_normals", "cottage_glow"],
        ["house", "house_normals", "house_glow"],
    ];
    for (names, house) in names.into_iter().zip([houses::INN, houses::COTTAGE, houses::HOUSE]) {
        pictures.extend(names.into_iter().zip(house.maps()));
    }
    pictures
}
