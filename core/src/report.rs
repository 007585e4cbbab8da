//! What can be asked of a whole bug report: its verdict, and the call that its commands make.

use ulpwise_tools::stated::{Call, Stated};
use ulpwise_tools::triage::{self, Triage, Triaged};

use crate::{Job, Result, SourceText};

impl SourceText {
    /// Reads the text as a bug report, and says whether it shows a miscompile. To correct how it is
    /// read, see [`Job::triage`].
    ///
    /// ```
    /// use ulpwise_core::SourceText;
    /// use ulpwise_core::triage::Ruling;
    ///
    /// let report = SourceText::new(
    ///     "func.func @main() -> i32 {
    ///        %a = arith.constant -7 : i32
    ///        %b = arith.constant 2 : i32
    ///        %q = arith.floordivsi %a, %b : i32
    ///        return %q : i32
    ///      }\n\
    ///      I expected -4, but got -3.",
    /// );
    /// assert_eq!(report.triage()?.verdict, Ruling::Miscompile);
    /// # Ok::<(), ulpwise_core::Error>(())
    /// ```
    pub fn triage(&self) -> Result<Triaged> {
        Job::triage(Triage { text: self.as_str().into(), ..Triage::default() }).finish()
    }

    /// The entry and the inputs of the first command in the text that runs a program, such as
    /// `iree-run-module` or `mlir-runner`. A file that an input names is not read.
    pub fn stated_call(&self) -> Option<Call> {
        Stated::call_in(self.as_str())
    }

    /// Whether the text has values outside its commands that [`Self::triage`] may take for the inputs.
    pub fn may_show_inputs(&self) -> bool {
        Stated::may_show_inputs(self.as_str())
    }
}

impl Job<Triaged> {
    /// Like [`SourceText::triage`], a slice at a time. It fails only if a correction does not fit.
    pub fn triage(request: Triage) -> Self {
        Self::new(async move |pace| {
            let triaged = triage::triage(&request, &pace).await;
            triaged.map_err(|error| SourceText::new(request.text).error(error))
        })
    }
}
