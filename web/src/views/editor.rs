//! CodeMirror as a component: the editor, or with no [`Editing`] a viewer of IR.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Promise;
use ulpwise_core::api::{Query, Reply};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use yew::prelude::*;

use crate::bridge::{self, OnEdit, OnPaste};
use crate::engine::Engine;
use crate::marks;
use crate::outcome::{Extras, Outcome, Status};
use crate::view::View;

/// A handle for changing a mounted editor. The editor's text is not driven by its properties,
/// because those may be a keystroke behind.
#[derive(Clone, Default, PartialEq)]
pub struct EditorHandle(Rc<RefCell<Option<bridge::Editor>>>);

impl EditorHandle {
    pub fn set_text(&self, text: &str) {
        self.0.borrow().iter().for_each(|editor| editor.set_text(text));
    }

    pub fn clear_marks(&self, text: &str) {
        self.0.borrow().iter().for_each(|editor| editor.set_marks(text, "[]"));
    }

    pub fn reveal(&self, text: &str, offset: u32) {
        self.0.borrow().iter().for_each(|editor| editor.reveal(marks::positions(text)(offset)));
    }
}

#[derive(Clone, PartialEq)]
pub struct Editing {
    /// 0 for the program, and 1 for the one that it is compared with.
    pub side: usize,
    pub handle: EditorHandle,
    pub query_engine: Engine,
    /// Gets the new text, and whether the edit goes on with the typing before it.
    pub on_edit: Callback<(String, bool)>,
    /// Gets a pasted text and whether it replaces everything, and says whether it took it.
    pub on_paste: Callback<(String, bool), bool>,
    /// Called with a value's position in the value list when its preview is clicked.
    pub on_pick: Callback<usize>,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: &'static str,
    pub text: Rc<str>,
    /// A viewer shows how its text differs from this one.
    #[prop_or_default]
    pub before: Option<Rc<str>>,
    /// Its diagnostics and values are marked, provided that they are about this very text.
    #[prop_or_default]
    pub outcome: Option<Rc<Outcome>>,
    #[prop_or_default]
    pub editing: Option<Editing>,
    /// A file that is dropped on it is for its side of the comparison alone.
    #[prop_or_default]
    pub is_compared: bool,
}

/// Where a name is defined, as `assist.ts` takes it.
async fn look_up(query_engine: Engine, text: String, name: String, position: usize) -> String {
    let at = marks::offset(&text, position);
    let found = match query_engine.inspect(Query::Definition { text: text.clone(), name, at }).await
    {
        Ok(Reply::Definition(found)) => found,
        _ => None,
    };
    let found = found.map(|it| (marks::positions(&text)(it.span.start), it.detail));
    serde_json::to_string(&found).unwrap_or_default()
}

/// CodeMirror is given its callbacks once, so they look up the latest properties.
fn make_editable(editor: &bridge::Editor, editing: Rc<RefCell<Option<Editing>>>) {
    let latest = move || editing.borrow().clone().unwrap_throw();
    let Editing { handle, query_engine, .. } = latest();
    *handle.0.borrow_mut() = Some(editor.clone());
    let [edit, paste, pick] = [latest.clone(), latest.clone(), latest];
    let lookup = Closure::<dyn Fn(String, String, usize) -> Promise>::new(move |text, name, at| {
        let found = look_up(query_engine.clone(), text, name, at);
        future_to_promise(async { Ok(found.await.into()) })
    });
    editor.make_editable(
        OnEdit::new(move |text, joins| edit().on_edit.emit((text, joins))).into_js_value(),
        OnPaste::new(move |text, all| paste().on_paste.emit((text, all))).into_js_value(),
        Closure::<dyn Fn(usize)>::new(move |index| pick().on_pick.emit(index)).into_js_value(),
        lookup.into_js_value(),
    );
}

#[component]
pub fn Editor(props: &Props) -> Html {
    let host = use_node_ref();
    let editor = use_mut_ref(|| None::<bridge::Editor>);
    let editing = use_mut_ref(|| None);
    *editing.borrow_mut() = props.editing.clone();

    let (mounted, label, text) = (editor.clone(), props.label, props.text.clone());
    use_effect_with(host.clone(), move |host| {
        let view = bridge::Editor::new(&host.cast().unwrap_throw(), label, &text);
        if editing.borrow().is_some() {
            make_editable(&view, editing);
        }
        *mounted.borrow_mut() = Some(view.clone());
        move || view.destroy()
    });

    let side = props.editing.as_ref().map(|editing| editing.side);
    let current = (props.outcome.as_deref().zip(side))
        .filter(|(outcome, side)| outcome.document.side(*side) == Some(&props.text));
    let marks =
        current.map(|(outcome, side)| marks::to_json(&props.text, outcome.diagnostics_of(side)));
    // While the text does not run, the old values stay where they are.
    let settled = current.filter(|(outcome, side)| {
        let is_over = outcome.status != Status::Working && outcome.extras != Extras::Coming;
        let is_elsewhere = outcome.document.view != View::Run;
        *side == 0 && (is_elsewhere || outcome.has_run && is_over)
    });
    let notes = settled.map(|(outcome, _)| marks::notes_json(outcome));
    let shown = (props.text.clone(), props.before.clone(), marks, notes);
    use_effect_with(shown, move |(text, before, marks, notes)| {
        if let Some(editor) = &*editor.borrow() {
            if side.is_none() {
                editor.show(text, before.as_deref());
            }
            marks.iter().for_each(|marks| editor.set_marks(text, marks));
            notes.iter().for_each(|notes| editor.set_notes(text, notes));
        }
    });
    let side = side.filter(|_| props.is_compared).map(|side| side.to_string());
    html! { <div class="code" ref={host} data-side={side} /> }
}
