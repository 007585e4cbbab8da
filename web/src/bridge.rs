//! What the TypeScript in `web/ts` offers. `bridge.ts` exports the same names.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Window};

pub type OnText = Closure<dyn Fn(String)>;
pub type OnEdit = Closure<dyn Fn(String, bool)>;
pub type OnImport = Closure<dyn Fn(String, Option<usize>)>;
pub type OnModel = Closure<dyn Fn(Option<String>, JsValue, bool)>;
pub type OnPaste = Closure<dyn Fn(String, bool) -> bool>;

#[wasm_bindgen(raw_module = "ulpwise-bridge")]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(host: &Element, label: &str, text: &str) -> Editor;
    #[wasm_bindgen(method, js_name = makeEditable)]
    pub fn make_editable(
        this: &Editor,
        on_edit: JsValue,
        on_paste: JsValue,
        on_pick: JsValue,
        lookup: JsValue,
    );
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, text: &str, original: Option<&str>);
    #[wasm_bindgen(method, js_name = setNotes)]
    pub fn set_notes(this: &Editor, text: &str, json: &str);
    #[wasm_bindgen(method, js_name = setText)]
    pub fn set_text(this: &Editor, text: &str);
    #[wasm_bindgen(method, js_name = setMarks)]
    pub fn set_marks(this: &Editor, text: &str, json: &str);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, position: usize);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    #[derive(Clone, PartialEq)]
    pub type Engine;
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine;
    #[wasm_bindgen(method, catch)]
    pub async fn ask(this: &Engine, request: Uint8Array) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    pub fn abandon(this: &Engine);
    #[wasm_bindgen(method)]
    pub fn close(this: &Engine);

    #[wasm_bindgen(js_name = watchImports)]
    pub fn watch_imports(
        on_text: JsValue,
        on_model: JsValue,
        unpack: JsValue,
        detach: JsValue,
        on_refusal: JsValue,
    );
    #[wasm_bindgen(js_name = watchKeys)]
    pub fn watch_keys(run: JsValue, share: JsValue, undo: JsValue, redo: JsValue);
    #[wasm_bindgen(js_name = requestPersistence)]
    pub fn request_persistence();
    #[wasm_bindgen(js_name = tooManyLines)]
    pub fn too_many_lines(name: &str, text: &str) -> Option<String>;
    #[wasm_bindgen(js_name = openFiles)]
    pub fn open_files();
    #[wasm_bindgen(catch, js_name = putLarge)]
    pub async fn put_large(key: String, body: Array) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = getLarge)]
    pub async fn get_large(key: String) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = deleteLarge)]
    pub fn delete_large(key: &str);
    #[wasm_bindgen(js_name = setOps)]
    pub fn set_ops(json: &str);
    /// Gives an array of pairs, each a name and its bytes.
    #[wasm_bindgen(catch, js_name = pickFiles)]
    pub async fn pick_files() -> Result<JsValue, JsValue>;
    /// Gives the text of a chosen file, or nothing if the user cancels.
    #[wasm_bindgen(catch, js_name = pickText)]
    pub async fn pick_text(accept: &str) -> Result<JsValue, JsValue>;
    /// Gives the bytes of one of the site's own files.
    #[wasm_bindgen(catch, js_name = readAsset)]
    pub async fn read_asset(name: &str) -> Result<JsValue, JsValue>;
    pub fn download(name: &str, bytes: &[u8]);
    pub fn paint(canvas: &Element, width: u32, levels: &[u8]);
    #[wasm_bindgen(js_name = toggleTheme)]
    pub fn toggle_theme();
}

#[wasm_bindgen]
extern "C" {
    /// Fails on a page that is not served securely, as well as when permission is refused.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    pub async fn copy(text: String) -> Result<(), JsValue>;
}

pub fn window() -> Window {
    web_sys::window().expect_throw("the page runs in a window")
}
