//! Asks the engine, within limits so small that every input is quick.

use ulpwise_core::api::{Answer, Engine, Form, Limits, Load, Output, Request, Response, Settings};
use ulpwise_core::{Diagnostic, Span};

pub fn settings() -> Settings {
    Settings { limits: Limits { steps: 20_000, memory: 1 << 18 }, ..Settings::default() }
}

pub fn ask(request: Request) -> Response {
    Engine::default().answer(request)
}

/// Asks for a tool's work, and resumes it for a few slices.
pub fn ask_tool(request: Request) -> Response {
    let mut engine = Engine::default();
    let mut response = engine.answer(request);
    for _ in 0..200 {
        if matches!(response.answer, Answer::Running { .. }) {
            response = engine.answer(Request::Resume);
        }
    }
    response
}

/// Panics unless a message could show this place of the text.
pub fn require_within(text: &str, span: Span, what: &str) {
    let range = span.start as usize..span.end as usize;
    assert!(text.get(range).is_some(), "{span:?} is no part of the text: {what}");
}

pub fn require_located(text: &str, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let notes = diagnostic.notes.iter().filter_map(|note| note.span);
        for span in notes.chain(diagnostic.span) {
            require_within(text, span, &diagnostic.message);
        }
    }
}

pub fn is_valid(text: &str) -> bool {
    let response = ask(Request::Check { text: text.into() });
    require_located(text, &response.diagnostics);
    response.exit_status() == 0
}

/// What `opt` prints, if it accepts the text, or else its last message.
pub fn opt(text: &str, flags: &[&str]) -> Result<String, String> {
    let flags = flags.iter().map(|&flag| flag.into()).collect();
    let mut response = ask(Request::Opt { text: text.into(), flags });
    match (response.exit_status(), response.answer) {
        (0, Answer::Text(printed)) => Ok(printed),
        _ => Err(response.diagnostics.pop().unwrap().message),
    }
}

pub fn load(text: &str, flags: &[&str]) -> Load {
    let flags = flags.iter().map(|&flag| flag.into()).collect();
    Load { text: text.into(), flags, settings: settings(), ..Load::default() }
}

/// Loads a program, and follows `request` until there is an error or a last answer.
pub fn follow(load: Load, request: &Request, form: Form) -> Answer {
    let mut engine = Engine::default();
    let mut response = engine.answer(Request::Load(Box::new(load)));
    while response.exit_status() == 0 {
        response = engine.answer(match response.answer {
            Answer::Loaded(_) => request.clone(),
            Answer::Running { .. } => Request::Resume,
            Answer::Done { .. } => {
                Request::Results { forms: vec![form], expected: Vec::new(), digest: true }
            }
            last => return last,
        });
    }
    Answer::None
}

/// The results, if the run ends well.
pub fn run(load: Load, form: Form) -> Option<Vec<Output>> {
    match follow(load, &Request::Evaluate, form) {
        Answer::Results(results) => Some(results.values),
        _ => None,
    }
}
