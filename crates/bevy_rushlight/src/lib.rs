//! Lights a Bevy game's own sprites, 2D meshes and tile maps.
