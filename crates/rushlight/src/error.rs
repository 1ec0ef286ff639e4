use glam::UVec2;
use rushlight_core::InputError;

/// Why a frame could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The frame or camera holds a value that cannot be drawn.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The WGSL of a [`CustomPass`](crate::CustomPass) has a mistake.
    #[error("custom pass {name}:{line}:{column}: {cause}")]
    CustomPass {
        /// The pass's name.
        name: String,
        /// The line in the pass's own text, from 1.
        line: usize,
        /// The character in that line, from 1.
        column: usize,
        /// What is wrong.
        cause: String,
    },
    /// Something is larger than the device or the renderer can hold.
    #[error("{what} is {amount}, but the limit is {limit}")]
    TooLarge {
        /// What is measured.
        what: &'static str,
        /// How large it is.
        amount: u64,
        /// The most that is allowed.
        limit: u64,
    },
    /// A picture is drawn in [pieces](crate::Piece), but an effect needs all of it at once.
    #[error(
        "a picture of {}×{} is drawn in pieces, but {effect} needs the whole frame at once; \
         leave that out, or make the picture smaller",
        size.x,
        size.y
    )]
    NeedsWholeFrame {
        /// The effect.
        effect: &'static str,
        /// The size of the whole picture.
        size: UVec2,
    },
    /// The device cannot draw one of the frame's effects.
    #[error(
        "{effect} cannot be drawn on {device}; leave it out, or use Vulkan, Metal, DirectX 12 or WebGPU"
    )]
    Unsupported {
        /// The effect.
        effect: &'static str,
        /// What kind of device it is.
        device: &'static str,
    },
    /// The driver ended a shader's loops early, as Mesa 22's software driver does after 65,535
    /// turns, so the last frame's light was wrong.
    #[error(
        "one light has too many glass or low edges before it for this software driver, which ends \
         a shader's loops after 65,535 turns; use a GPU or a newer Mesa, or a smaller light"
    )]
    LoopLimit,
    /// The view does not suit the texture that it is to be drawn into.
    #[error("the view cannot be drawn: {0}")]
    Target(String),
    /// No graphics driver was found.
    #[error(
        "no graphics adapter was found ({0})\n\
         Install your GPU's Vulkan driver or, without a GPU, Mesa's software driver:\n  \
         Debian, Ubuntu: sudo apt-get install mesa-vulkan-drivers libvulkan1\n  \
         Fedora:         sudo dnf install mesa-vulkan-drivers\n  \
         Arch:           sudo pacman -S vulkan-swrast"
    )]
    NoAdapter(String),
    /// The device refused or failed.
    #[error("the graphics device failed: {0}")]
    Device(String),
}

impl Error {
    /// Whether what was asked for is at fault, rather than the machine.
    pub fn is_bad_input(&self) -> bool {
        matches!(
            self,
            Self::Input(_)
                | Self::CustomPass { .. }
                | Self::TooLarge { .. }
                | Self::NeedsWholeFrame { .. }
                | Self::LoopLimit
                | Self::Target(_)
        )
    }

    pub(crate) fn no_compute_for(effect: &'static str) -> Self {
        Self::Unsupported { effect, device: "a device with no compute shaders" }
    }

    pub(crate) fn check_size(what: &'static str, amount: u64, limit: u64) -> Result<(), Self> {
        if amount <= limit { Ok(()) } else { Err(Self::TooLarge { what, amount, limit }) }
    }
}
