//! CodeMirror as a component: the editor, or with no [`Editing`] a viewer of IR.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use crate::bridge::{self, OnPaste, OnText};
use crate::job::Outcome;
use crate::marks;

/// A way to change the editor that is on the page. Its text does not follow the properties, which
/// may be a keystroke behind.
#[derive(Clone, Default, PartialEq)]
pub struct EditorHandle(Rc<RefCell<Option<bridge::Editor>>>);

impl EditorHandle {
    pub fn set_text(&self, text: &str) {
        self.0.borrow().iter().for_each(|editor| editor.set_text(text));
    }

    pub fn reveal(&self, text: &str, offset: u32) {
        self.0.borrow().iter().for_each(|editor| editor.reveal(marks::position(text, offset)));
    }
}

#[derive(Clone, PartialEq)]
pub struct Editing {
    pub handle: EditorHandle,
    pub on_edit: Callback<String>,
    /// Gets a pasted text and whether it replaces everything, and says whether it took it.
    pub on_paste: Callback<(String, bool), bool>,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: &'static str,
    pub text: Rc<str>,
    /// Its diagnostics are marked, provided that they are about this very text.
    #[prop_or_default]
    pub outcome: Option<Rc<Outcome>>,
    #[prop_or_default]
    pub editing: Option<Editing>,
}

#[component]
pub fn Editor(props: &Props) -> Html {
    let host = use_node_ref();
    let editor = use_mut_ref(|| None::<bridge::Editor>);
    // CodeMirror is given its callbacks once, so they look up the latest properties.
    let editing = use_mut_ref(|| None);
    *editing.borrow_mut() = props.editing.clone();

    let (mounted, label, text) = (editor.clone(), props.label, props.text.clone());
    use_effect_with(host.clone(), move |host| {
        let latest = move || editing.borrow().clone();
        let handle = latest().map(|editing: Editing| editing.handle);
        let on_edit = handle.as_ref().map(|_| {
            let latest = latest.clone();
            OnText::new(move |text| latest().unwrap_throw().on_edit.emit(text)).into_js_value()
        });
        let on_paste = handle.as_ref().map(|_| {
            OnPaste::new(move |text, all| latest().unwrap_throw().on_paste.emit((text, all)))
                .into_js_value()
        });
        let view =
            bridge::Editor::new(&host.cast().unwrap_throw(), label, &text, on_edit, on_paste);
        if let Some(handle) = handle {
            *handle.0.borrow_mut() = Some(view.clone());
        }
        *mounted.borrow_mut() = Some(view.clone());
        move || view.destroy()
    });

    let is_viewer = props.editing.is_none();
    let current = props.outcome.clone().filter(|outcome| outcome.document.text == props.text);
    let marks = current.map(|outcome| marks::to_json(&props.text, outcome.all_diagnostics()));
    use_effect_with((props.text.clone(), marks), move |(text, marks)| {
        if let Some(editor) = &*editor.borrow() {
            if is_viewer {
                editor.set_text(text);
            }
            marks.iter().for_each(|marks| editor.set_marks(text, marks));
        }
    });
    html! { <div class="code" ref={host} /> }
}
