//! Loads scenes and maps from files, as a user would, and looks at the frames that they give.

mod aseprite;
mod aseprite_writer;
mod corpus;
mod damage;
mod effects;
mod errors;
mod fog;
mod formats;
mod ldtk;
mod lights;
mod live;
mod map_lighting;
mod maps;
mod models;
mod motion;
mod mutation;
mod palettes;
mod saving;
mod scenes;
mod sheets;
mod support;
mod surfaces;
mod torment;
mod walls;
mod worlds;
