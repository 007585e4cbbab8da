//! Short tasks that a button starts. Each gives what the page then does, or why it failed.

use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use ulpwise_core::api::triage::StatedCall;
use ulpwise_core::api::{Answer, Data, Input, Output, Query, Reply, Request, saved_page};
use wasm_bindgen::JsValue;

use crate::app::{Action, Pasted};
use crate::document::{Document, Edit, Slot};
use crate::drafts::{Draft, archive};
use crate::engine::Engine;
use crate::view::View;
use crate::views::TARGET_PASSES;
use crate::{bridge, flags};

pub type TaskResult = Result<Option<Action>, String>;

pub async fn load_vocabulary(query_engine: Engine) -> TaskResult {
    // If the engine does not load, the job says so.
    let Ok(Reply::Vocabulary(vocabulary)) = query_engine.inspect(Query::Vocabulary).await else {
        return Ok(None);
    };
    bridge::set_ops(&serde_json::to_string(&vocabulary.ops).unwrap_or_default());
    Ok(Some(Action::Learned(vocabulary)))
}

/// If the engine fails, the text is taken for a program, whose job then says so.
pub async fn recognize(query_engine: Engine, text: Rc<str>) -> Action {
    let reply = query_engine.inspect(Query::IsBugReport { text: text.to_string() }).await;
    if reply == Ok(Reply::IsBugReport(true)) {
        return Action::Recognized(text, Pasted::BugReport);
    }
    let call = stated_call(query_engine, text.clone()).await;
    Action::Recognized(text, Pasted::Program(call))
}

/// The function and the inputs of the first command in `text` that runs it.
pub async fn stated_call(query_engine: Engine, text: Rc<str>) -> Option<StatedCall> {
    let call = |answer| if let Answer::StatedCall(call) = answer { call } else { None };
    query_engine.get(Request::StatedCall { text: text.to_string() }, call).await.ok()
}

/// The flags that a draft of release 0.2.0 lacks to run as it did then.
pub async fn released_flags(query_engine: Engine, document: Document) -> Vec<String> {
    let Ok(shared) = (Document { view: View::Run, ..document }).to_shared(None) else {
        return Vec::new();
    };
    let known = shared.flags.len();
    match query_engine.inspect(Query::ReleasedFlags(Box::new(shared))).await {
        Ok(Reply::ReleasedFlags(flags)) => flags.into_iter().skip(known).collect(),
        _ => Vec::new(),
    }
}

/// Adds `definition` after the part of the program that holds the byte `at`.
pub async fn define(
    query_engine: Engine,
    document: Document,
    at: u32,
    definition: Rc<str>,
) -> TaskResult {
    let query = Query::EndOfPart { text: document.text.to_string(), at };
    let Reply::EndOfPart(Some(end)) = query_engine.inspect(query).await? else {
        return Err("The op is no longer in the program.".into());
    };
    let (before, after) = document.text.split_at(document.text.floor_char_boundary(end as usize));
    let text = format!("{before}\n\n{definition}{after}");
    Ok(Some(Action::Rewrite(text.into(), document.inputs.clone())))
}

pub async fn find_target(query_engine: Engine, document: Document) -> TaskResult {
    let others = flags::replace(
        &document.flags,
        &[TARGET_PASSES, crate::document::WHAT_IFS].concat(),
        Vec::new(),
    );
    let flags = flags::split(&others).unwrap_or_default();
    let request = Request::Target { text: document.text.to_string(), flags };
    let for_all_parts = |answer| match answer {
        Answer::Targets { flags, .. } if !flags.is_empty() => Some(flags),
        _ => None,
    };
    let flags = query_engine.get(request, for_all_parts).await?;
    Ok(Some(Action::Edit(Edit::Replace(TARGET_PASSES, flags))))
}

/// The text of a model's file and the bytes of its weights as a pair, or `undefined` if the text
/// must stay whole. It takes several times the file's size, so it has a worker of its own.
pub async fn detach_weights(file: Vec<u8>) -> Result<JsValue, JsValue> {
    let engine = Engine::new();
    let reply = engine.inspect(Query::DetachWeights(file.into())).await;
    engine.close();
    let Reply::DetachWeights(Some((text, weights))) = reply? else { return Ok(JsValue::UNDEFINED) };
    Ok(Array::of2(&text.into(), &Uint8Array::from(&weights[..])).into())
}

/// The files in an array of pairs from TypeScript, each a name and its bytes.
pub fn inputs_of(files: &JsValue) -> Vec<Input> {
    let input = |pair: Array| Input {
        spec: format!("@{}", pair.get(0).as_string().unwrap_or_default()),
        file: Some(Data { bytes: Uint8Array::from(pair.get(1)).to_vec().into(), scales: None }),
    };
    Array::from(files).iter().map(|pair| input(Array::from(&pair))).collect()
}

/// A block-scaled tensor comes as two files, of which the second has `_scale` in its name. Several
/// files of weights are the shards of one model.
pub async fn pick_input(slot: Slot) -> TaskResult {
    let mut files = inputs_of(&bridge::pick_files().await.map_err(unread)?);
    if matches!(slot, Slot::Weights(_)) && files.len() > 1 {
        return Ok(Some(Action::Edit(Edit::Attach(files))));
    }
    let scales = files.iter().position(|file| files.len() > 1 && file.spec.contains("_scale"));
    let scales = scales.and_then(|at| files.remove(at).file).map(|file| file.bytes);
    Ok(files.pop().map(|Input { spec, file }| {
        let file = file.map(|file| Data { scales, ..file });
        Action::Edit(Edit::File(slot, Input { spec, file }))
    }))
}

fn unread(reason: JsValue) -> String {
    reason.as_string().unwrap_or("The file could not be read.".into())
}

pub async fn pick_drafts() -> TaskResult {
    let text = bridge::pick_text(".json").await.map_err(unread)?;
    Ok(text.as_string().map(Action::ImportDrafts))
}

/// A draft that storage has lost does not keep the others from being saved.
pub async fn export_drafts(listed: Vec<Draft>) -> TaskResult {
    let (count, mut drafts) = (listed.len(), Vec::new());
    for draft in listed {
        drafts.extend(draft.whole().await);
    }
    let missing = count - drafts.len();
    bridge::download("ulpwise-drafts.json", &archive::write(drafts));
    if missing > 0 {
        return Err(format!("This browser's storage did not give back {missing} of {count}."));
    }
    Ok(None)
}

pub async fn save_value(evaluator: Engine, value: usize) -> TaskResult {
    if let Reply::Npy(Output::File(file)) = evaluator.inspect(Query::Npy { value }).await? {
        download_data("value.npy", &file);
    }
    Ok(None)
}

/// Saves a tensor's file, and for a block-scaled one the file of its scales too.
pub fn download_data(name: &str, file: &Data) {
    bridge::download(name, &file.bytes);
    if let Some((scales, (stem, extension))) = file.scales.as_ref().zip(name.rsplit_once('.')) {
        bridge::download(&format!("{stem}_scale.{extension}"), scales);
    }
}

/// Saves the link, with the whole playground, as one HTML file.
pub async fn save_page(link: &str) -> Result<(), String> {
    let mut files = Vec::new();
    for name in saved_page::FILES {
        files.push(Uint8Array::from(bridge::read_asset(name).await.map_err(unread)?).to_vec());
    }
    bridge::download("ulpwise.html", saved_page::write(link, &files).as_bytes());
    Ok(())
}
