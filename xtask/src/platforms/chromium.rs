//! A headless Chromium on software drivers, and a server on this machine for it to load pages from.

use std::{
    fs::File,
    net::TcpListener,
    path::{Component, Path, PathBuf},
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

use crate::setup;

const FLAGS: [&str; 13] = [
    "--headless",
    "--window-size=1400,900",
    "--force-color-profile=srgb",
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-webgpu-adapter=swiftshader",
    "--use-angle=swiftshader",
    // A software driver may compile for longer than the watchdog waits.
    "--disable-gpu-watchdog",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
];
const PATIENCE: Duration = Duration::from_secs(300);

/// Serves the files of the first of these folders that has them, and returns its address.
pub fn serve(folders: Vec<PathBuf>) -> Result<String> {
    let server = Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?;
    let address = format!("http://{}", server.server_addr());
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let path =
                Path::new(request.url().split('?').next().unwrap_or("").trim_start_matches('/'));
            let is_inside = path.components().all(|step| matches!(step, Component::Normal(_)));
            let file = folders.iter().find_map(|folder| File::open(folder.join(path)).ok());
            let kind = match path.extension().and_then(|it| it.to_str()) {
                Some("html") => "text/html",
                Some("js") => "text/javascript",
                Some("wasm") => "application/wasm",
                _ => "application/octet-stream",
            };
            _ = match (file.filter(|_| is_inside), Header::from_bytes("Content-Type", kind)) {
                (Some(file), Ok(kind)) => {
                    request.respond(Response::from_file(file).with_header(kind))
                }
                _ => request.respond(Response::empty(404)),
            };
        }
    });
    Ok(address)
}

/// One window, driven by WebDriver.
pub struct Chromium {
    driver: Child,
    address: String,
}

impl Chromium {
    pub fn start() -> Result<Self> {
        setup::ensure_program("chromedriver", &["chromium", "chromium-driver"])?;
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let mut driver = Command::new("chromedriver");
        let driver = driver.arg(format!("--port={port}")).arg("--silent").spawn()?;
        let mut chromium = Self { driver, address: format!("http://127.0.0.1:{port}") };
        wait_for("ChromeDriver", || Ok(chromium.ask("status", None).ok()))?;
        // Chromium refuses to start as root with its sandbox.
        let flags: Vec<_> =
            FLAGS.into_iter().chain(setup::is_root()?.then_some("--no-sandbox")).collect();
        let wishes = json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "ALL" } });
        let session =
            chromium.ask("session", Some(json!({ "capabilities": { "alwaysMatch": wishes } })))?;
        chromium.address += &format!("/session/{}", text(&session["sessionId"]));
        Ok(chromium)
    }

    fn ask(&self, command: &str, body: Option<Value>) -> Result<Value> {
        let address = format!("{}/{command}", self.address);
        let request = match body {
            Some(body) => minreq::post(address).with_body(body.to_string()),
            None => minreq::get(address),
        };
        let response = request.with_timeout(PATIENCE.as_secs()).send()?;
        let value = serde_json::from_slice::<Value>(response.as_bytes())?["value"].take();
        ensure!(
            response.status_code == 200,
            "WebDriver's `{command}` failed: {}",
            value["message"]
        );
        Ok(value)
    }

    pub fn open(&self, address: &str) -> Result<()> {
        self.messages()?;
        self.ask("url", Some(json!({ "url": address }))).map(drop)
    }

    pub fn title(&self) -> Result<String> {
        self.ask("title", None).map(|title| text(&title).to_owned())
    }

    /// What the console has shown since the last call.
    pub fn messages(&self) -> Result<Vec<String>> {
        let log = self.ask("se/log", Some(json!({ "type": "browser" })))?;
        Ok(log.as_array().into_iter().flatten().map(|it| text(&it["message"]).to_owned()).collect())
    }

    /// Asks for something of the first element with this tag.
    fn of_element(&self, tag: &str, what: &str) -> Result<String> {
        let found = self.ask("element", Some(json!({ "using": "tag name", "value": tag })))?;
        let id = found.as_object().and_then(|it| it.values().next()).context("no such element")?;
        Ok(text(&self.ask(&format!("element/{}/{what}", text(id)), None)?).to_owned())
    }

    pub fn text_of(&self, tag: &str) -> Result<String> {
        self.of_element(tag, "text")
    }

    /// The canvas as the screen shows it.
    pub fn canvas_png(&self) -> Result<Vec<u8>> {
        Ok(BASE64_STANDARD.decode(self.of_element("canvas", "screenshot")?)?)
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        _ = minreq::delete(&self.address).with_timeout(30).send();
        _ = self.driver.kill();
        _ = self.driver.wait();
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(found) = look()? {
            return Ok(found);
        }
        thread::sleep(Duration::from_millis(250));
    }
    bail!("{what} did not come in {} s", PATIENCE.as_secs())
}
