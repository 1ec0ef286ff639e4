//! Which file a name finds, and which files need to be there.

use std::fs;

use crate::support::{Project, assert_refused, frame_at, layer, map, tile_layers, tmx};

#[test]
fn composed_and_decomposed_names_find_each_other() {
    let (composed, decomposed) = ("for\u{ea}t_\u{30ac}", "fore\u{302}t_\u{30ab}\u{3099}");
    for (on_disk, written) in
        [(composed, decomposed), (decomposed, composed), (decomposed, &*composed.to_uppercase())]
    {
        let project = Project::new();
        let image = format!("{on_disk}/{on_disk}.png");
        project.write(&image, fs::read(project.path("sheet.png")).unwrap());
        project.write(
            &format!("{composed}.toml"),
            format!("[[sprite]]\nimage = '{written}/{written}.png'"),
        );
        let scene = project.load(&format!("{decomposed}.toml"), &[]).unwrap();
        assert_eq!(scene.files().len(), 2);
        assert_eq!(
            fs::canonicalize(&scene.files()[1]).unwrap(),
            fs::canonicalize(project.path(&image)).unwrap()
        );
    }
}

#[test]
fn a_tiled_tileset_or_tile_need_only_exist_if_it_is_used() {
    let tilesets = "<tileset firstgid='10' source='gone.tsx'/>
        <tileset firstgid='20' tilewidth='16' tileheight='16'><image source='lost.png'/></tileset>
        <tileset firstgid='30'><tile id='0'><image source='sheet.png'/></tile>
          <tile id='1'><image source='shet.png'/></tile></tileset>";
    let using = |gid: u32| {
        let cells = layer("a", &format!("{gid},0,0,0, 0,0,0,0, 0,0,0,0"));
        map(&tmx("", &format!("{tilesets}{cells}")), &["map.0.occluders=[{ ids = [0] }]"])
    };
    assert_eq!(tile_layers(&frame_at(&using(30).unwrap(), 0.0)).len(), 1);
    for (gid, cause) in [(10, "gone.tsx"), (20, "lost.png"), (31, "did you mean `sheet.png`")] {
        assert_refused(using(gid), &["map.tmx:", cause]);
    }
}
