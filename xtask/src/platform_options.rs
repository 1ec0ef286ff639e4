//! The options of `cargo xtask platforms`, whose libraries the other tasks do not wait for.

#[derive(clap::Args)]
pub struct Options {
    /// What to check [default: all]
    #[arg(value_name = "PART")]
    pub parts: Vec<Part>,
    /// The examples to draw [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub examples: Vec<String>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Part {
    /// The libraries compile for Windows and macOS
    Cross,
    /// So does the program, and the libraries compile for iOS
    CrossAll,
    /// Every shader translates to Metal
    Metal,
    /// The examples in Chromium, on WebGPU and on WebGL2
    Browser,
    /// The size of the web player
    Size,
    /// A Bevy example in Chromium, on WebGPU and on WebGL2
    Bevy,
    /// The examples on OpenGL, with compute shaders and without
    Opengl,
    /// The program and the C library under Wine, on Vulkan and on DirectX 12
    Windows,
}
