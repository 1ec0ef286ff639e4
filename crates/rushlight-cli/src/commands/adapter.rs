use rushlight::{Headless, wgpu::AdapterInfo};

use crate::{failure::Result, terminal};

pub fn run() -> Result {
    let headless = Headless::new()?;
    terminal::print(format_args!("{}; {}", headless.adapter().name, driver(headless.adapter())))
}

/// The graphics API, and the driver's name and version.
pub fn driver(adapter: &AdapterInfo) -> String {
    format!("{:?}, {} {}", adapter.backend, adapter.driver, adapter.driver_info).trim().to_owned()
}
