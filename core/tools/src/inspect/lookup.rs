//! Finds where the name at a place in the text is defined.

use serde::{Deserialize, Serialize};
use ulpwise_diag::Span;
use ulpwise_ir::{Attr, OpId};

use crate::job::{Compiled, Options};
use crate::paste::Found;

/// Where a name is defined.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    pub span: Span,
    /// The type of a value or a function, or what an alias stands for.
    pub detail: String,
}

/// Finds the definition of `name`, such as `%x` or `@f`, as it is used at byte `at` of the text.
pub fn lookup(found: &Found, name: &str, at: u32) -> Option<Definition> {
    let covers = |span: Span| span.start <= at && at <= span.end;
    let part =
        found.parts().find(|part| covers(part.origin.place(Span::new(0, part.text.len()))))?;
    let module = Compiled::parse(part.text, &Options::default(), true).module;
    let is_here = |span: Span| covers(part.origin.place(span));
    // An op's span covers only its name, so the op that uses `name` is the last to start before it.
    let earlier = module.all_ops().filter(|&op| part.origin.place(module[op].span).start <= at);
    let user = earlier.max_by_key(|&op| module[op].span.start);
    let defined = |span, detail| Definition { span: part.origin.place(span), detail };
    // An alias or a label is defined at the start of a line, somewhere after `from`.
    let leading = |from: usize| {
        let text = part.text.get(from..)?;
        text.match_indices(name).find_map(|(start, _)| {
            let (before, after) = (&text[..start], &text[start + name.len()..]);
            let rest = after.trim_start_matches(' ').strip_prefix(['=', ':', '('])?;
            let start = from + start;
            let detail = rest.lines().next().filter(|_| !name.starts_with('^')).unwrap_or_default();
            (before.is_empty() || before.trim_end_matches([' ', '\t']).ends_with('\n'))
                .then(|| defined(Span::new(start, start + name.len()), detail.trim().into()))
        })
    };
    match name.split_at_checked(1)? {
        ("%", _) => {
            let mut own = module.all_ops().flat_map(|op| module.defined_by(op));
            let is_named = |value| part.text.get(module.value_span(value).range()) == Some(name);
            let value =
                own.find(|&value| is_named(value) && is_here(module.value_span(value))).or_else(
                    || module[user?].operands.iter().copied().find(|&value| is_named(value)),
                )?;
            Some(defined(module.value_span(value), module.ty(value).to_string()))
        }
        ("@", symbol) => {
            let op = module.all_ops().find(|&op| module[op].symbol_name() == Some(symbol))?;
            let ty = module[op].attrs.get("function_type").and_then(Attr::as_type);
            Some(defined(module[op].span, ty.map(ToString::to_string).unwrap_or_default()))
        }
        ("^", _) => {
            let mut scopes = std::iter::successors(user, |&op| module.parent_op(op));
            let has_labels = |&op: &OpId| {
                module[op].regions.iter().any(|&region| module[region].blocks.len() > 1)
            };
            leading(module[scopes.find(has_labels)?].span.start as usize)
        }
        _ => leading(0),
    }
}
