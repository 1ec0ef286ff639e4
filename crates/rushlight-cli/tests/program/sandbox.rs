//! A temporary folder to run the program in.

use std::{
    fs::{self, File},
    io::BufReader,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

pub struct Sandbox(TempDir);

impl Sandbox {
    /// A folder that holds `scene.toml` with this text.
    pub fn with_scene(text: &str) -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("scene.toml", text);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The sorted names in a folder, hidden ones too.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The program with these arguments, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rushlight"));
        command.current_dir(&self.0).args(arguments.split(' '));
        command
    }

    /// Runs under `prlimit` with these options, and is ended if it seems to hang.
    #[cfg(target_os = "linux")]
    pub fn run_capped(&self, caps: &str, arguments: &str) -> Outcome {
        let mut command = Command::new("prlimit");
        command.current_dir(&self.0).args(caps.split(' ')).args(["timeout", "120"]);
        Outcome::of(command.arg(env!("CARGO_BIN_EXE_rushlight")).args(arguments.split(' ')))
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Runs as on a machine with no GPU driver.
    pub fn run_without_gpu(&self, arguments: &str) -> Outcome {
        let nothing = self.path("no-driver.json");
        let mut command = self.command(arguments);
        command.env("VK_ICD_FILENAMES", &nothing).env("VK_DRIVER_FILES", &nothing);
        Outcome::of(command.env("WGPU_BACKEND", "vulkan"))
    }

    pub fn png(&self, name: &str) -> Png {
        Png::read(&self.path(name))
    }
}

#[derive(Debug)]
pub struct Outcome {
    status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self
    }

    /// Checks the status, and that the message has each of these words.
    #[track_caller]
    pub fn fails(self, status: i32, words: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{}", self.stderr);
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in: {}", self.stderr);
        }
        assert!(self.stderr.starts_with("error: "), "{}", self.stderr);
    }
}

pub struct Png {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

impl Png {
    fn read(path: &Path) -> Self {
        let decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(info.color_type, png::ColorType::Rgba);
        Self { size: [info.width, info.height], pixels: bytes.as_chunks().0.to_vec() }
    }

    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.size[0] + x) as usize]
    }
}
