//! Answers requests, and keeps the program and the evaluation that they refer to.

use super::{Answer, Diagnostic, Kind, Request, Response};
use crate::diag::Result;
use crate::paste;

#[derive(Default)]
pub struct Engine {}

impl Engine {
    pub fn answer(&mut self, request: Request) -> Response {
        let mut diagnostics = Vec::new();
        let answer = self.dispatch(request, &mut diagnostics).unwrap_or_else(|error| {
            diagnostics.push(error);
            Answer::None
        });
        Response { answer, diagnostics }
    }

    fn dispatch(&mut self, request: Request, diagnostics: &mut Vec<Diagnostic>) -> Result<Answer> {
        match request {
            Request::Extract { text } => {
                let found = paste::find(&text)?;
                let joined = found.joined();
                diagnostics.extend(found.notes);
                Ok(Answer::Text(joined))
            }
            _ => Err(Diagnostic::new(Kind::Unsupported, None, "this request is not supported")),
        }
    }
}
