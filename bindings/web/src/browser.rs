//! What the player needs of the browser.

use std::fmt::Display;

use js_sys::{Promise, Uint8Array, encode_uri_component};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Document, Element, HtmlCanvasElement, Response, UrlSearchParams, console, window};
use wgpu::rwh::{DisplayHandle, HandleError, HasDisplayHandle};

/// The page that loaded us.
#[derive(Debug)]
pub struct Page;

/// wgpu's WebGL2 backend asks for one.
impl HasDisplayHandle for Page {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::web())
    }
}

impl Page {
    fn document(&self) -> Option<Document> {
        window()?.document()
    }

    fn element(&self, tag: &str) -> Option<Element> {
        self.document()?.query_selector(tag).ok()?
    }

    pub fn canvas(&self) -> Result<HtmlCanvasElement, &'static str> {
        self.element("canvas").and_then(|it| it.dyn_into().ok()).ok_or("the page has no canvas")
    }

    pub fn parameters(&self, name: &str) -> Vec<String> {
        let query = window().and_then(|window| window.location().search().ok());
        let query = query.and_then(|query| UrlSearchParams::new_with_str(&query).ok());
        query.iter().flat_map(|query| query.get_all(name)).flat_map(|it| it.as_string()).collect()
    }

    pub fn parameter(&self, name: &str) -> Option<String> {
        self.parameters(name).pop()
    }

    pub fn set_title(&self, title: &str) {
        self.document().inspect(|document| document.set_title(title));
    }

    pub fn warn(&self, warning: &str) {
        console::warn_1(&warning.into());
    }

    pub fn show_error(&self, error: impl Display) {
        let text = error.to_string();
        console::error_1(&text.as_str().into());
        self.element("pre").inspect(|pre| pre.set_text_content(Some(&text)));
        self.set_title("rushlight failed");
    }
}

/// The bytes of a file on the page's own server.
pub async fn fetch(path: String) -> Result<Vec<u8>, String> {
    // A `#`, `?` or `:` in a file's name is no part of the address's syntax.
    let steps: Vec<String> =
        path.split('/').map(|step| encode_uri_component(step).into()).collect();
    let failed = |error: JsValue| format!("{error:?}");
    let request = window().ok_or("there is no window")?.fetch_with_str(&steps.join("/"));
    let response: Response = JsFuture::from(request).await.map_err(failed)?.unchecked_into();
    if !response.ok() {
        return Err(format!("the server answered {}", response.status()));
    }
    let buffer = JsFuture::from(response.array_buffer().map_err(failed)?).await.map_err(failed)?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

/// Waits until the browser wants a frame, and gives the time in seconds.
pub async fn next_frame() -> f64 {
    let frame =
        Promise::new(&mut |resolve, _| _ = window().map(|it| it.request_animation_frame(&resolve)));
    JsFuture::from(frame).await.ok().and_then(|time| time.as_f64()).unwrap_or(0.0) / 1000.0
}
