//! Classifies one line of pasted text by its appearance: IR, prose, a diff marker and so on.
//!
//! It does not consult the op definitions. When in doubt it says IR, because a line with a typo
//! must reach the parser, which reports it.

use memchr::{memchr_iter, memchr2};

/// A line without its line break, or what is left of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn skip(self, bytes: usize) -> Self {
        Self { start: self.start + bytes, text: &self.text[bytes..] }
    }

    pub fn look(self) -> Look {
        look(self.text)
    }

    /// Whether this can only be the rest of an op that was wrapped, such as its attributes or types.
    pub fn is_continuation(self) -> bool {
        let text = self.text.trim_ascii_start();
        ["{", ": ", "-> ", "<{", "(%", "(tensor<", "loc("]
            .iter()
            .any(|start| text.starts_with(start))
            && !self.look().is_foreign()
    }

    /// Whether this is the `^~~` under a line that a message repeats.
    pub fn is_caret(self) -> bool {
        self.text.trim_ascii_start().starts_with('^') && self.look() == Look::Message
    }

    /// Whether this is IR that stops in the middle of an op.
    pub fn is_unfinished(self) -> bool {
        let text = self.text.trim_ascii_end();
        (text.ends_with([',', ':', '=', '<']) || text.ends_with("->")) && self.look().is_code()
    }
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let last = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    let mut next = 0;
    memchr_iter(b'\n', text.as_bytes()).chain(last).map(move |end| {
        let start = std::mem::replace(&mut next, end + 1);
        Line { start, text: &text[start..end] }
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Blank,
    Comment,
    /// `#map = …`, `!type = …` or the start of the resources.
    Alias,
    /// The start of a function or a module.
    Definition,
    /// The start of any other op.
    Op,
    /// The rest of an op, or an op with a typo.
    Code,
    /// Nothing in the line shows what it is.
    Unknown,
    Prose,
    /// A shell's prompt and a command.
    Prompt,
    /// A compiler's message, or the caret under the line that it echoes.
    Message,
    Fence,
    /// A diff's header for a file.
    DiffFile,
    Hunk,
    /// A line of IR that a diff adds or removes.
    Change,
    /// A line that a reply quotes.
    Quote,
}

impl Look {
    /// Whether a file of plain MLIR would not have this line.
    pub fn is_foreign(self) -> bool {
        !self.is_code() && !matches!(self, Self::Blank | Self::Comment | Self::Unknown)
    }

    pub fn is_code(self) -> bool {
        self.starts_ir() || self == Self::Code
    }

    pub fn starts_ir(self) -> bool {
        matches!(self, Self::Alias | Self::Definition | Self::Op)
    }
}

/// Only this many bytes of a line are read, so that a huge constant costs nothing.
const MAX_HEAD_BYTES: usize = 240;

/// The prompts of REPLs and debuggers. Python's `>>>` is read as a quote.
const PROMPTS: [&str; 8] = ["julia>", "In [", "Out[", "(Pdb)", "ipdb>", "(gdb)", "(lldb)", "PS "];

/// Where IR starts in a line that starts with something else, such as the prefix of a log.
pub(super) fn ir_start(line: &str) -> Option<usize> {
    let code = line.trim_ascii_start();
    if code.starts_with(['%', '}', '^', '/']) || look(code).starts_ir() {
        return None;
    }
    let head = &line[..line.floor_char_boundary(MAX_HEAD_BYTES)];
    let starts =
        ["%", "func.func ", "util.func ", "module ", "\"builtin.module\"", "\"func.func\""];
    let starts = starts.iter().filter_map(|start| head.find(start));
    starts.filter(|&at| look(&line[at..]).starts_ir()).min()
}

pub(super) fn look(line: &str) -> Look {
    let line = line.trim_ascii();
    let marked = line.trim_start_matches(['>', ' ']);
    let changed = marked.strip_prefix(['+', '-']).map(|rest| unmarked_look(rest.trim_ascii()));
    let inner = match changed {
        Some(look) if look.starts_ir() || look == Look::Comment => Look::Change,
        _ => unmarked_look(marked),
    };
    // A lone `>` may also close an attribute that takes several lines.
    if marked.len() == line.len() {
        inner
    } else if inner.starts_ir() || inner.is_foreign() || line.starts_with(">>> ") {
        Look::Quote
    } else {
        Look::Code
    }
}

fn unmarked_look(line: &str) -> Look {
    let head = &line[..line.floor_char_boundary(MAX_HEAD_BYTES)];
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| head.starts_with(prefix));
    match head.as_bytes() {
        [] => Look::Blank,
        [b'/', b'/', ..] => Look::Comment,
        [b'%', b' ', b'a'..=b'z' | b'.' | b'/', ..] | [b'$', b' ', ..] | [b'$'] => Look::Prompt,
        [b'%', ..] if defines_results(head) => Look::Op,
        [b'^', ..] if head.bytes().all(|byte| b"^~".contains(&byte)) => Look::Message,
        [b'%' | b'^' | b'}' | b')', ..] => Look::Code,
        [b'{', b'-', b'#', ..] => Look::Alias,
        [b'#' | b'!', ..] if is_alias(&head[1..]) => Look::Alias,
        [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] if !head.contains('^') => Look::Fence,
        [b'@', b'@', b' ', b'-', ..] => Look::Hunk,
        _ if starts(&["diff -", "+++ ", "--- a/", "Index: "]) => Look::DiffFile,
        _ if starts(&["*** IR Dump "]) => Look::Message,
        _ if starts(&["http://", "https://", "# ", "## ", "###", "====", "----"]) => Look::Prose,
        _ => worded_look(head.split(" //").next().unwrap_or(head).trim_ascii_end(), line),
    }
}

/// Classifies a line whose first characters do not settle what it is. `head` is the start of
/// `line`, without any comment.
fn worded_look(head: &str, line: &str) -> Look {
    let first = head.split_ascii_whitespace().next().unwrap_or(head);
    if is_message(head) {
        return Look::Message;
    }
    if PROMPTS.iter().any(|prompt| head.starts_with(prompt))
        || first.ends_with(['$', '❯', '➜'])
        || (first.ends_with([':', '#']) && is_login(first))
    {
        return Look::Prompt;
    }
    let opens = head.ends_with('{') || line.ends_with('{');
    let has_signs = opens || has_value(head) || (head.contains('@') && head.contains('('));
    let words = longest_phrase(head);
    match op_look(head) {
        Some(look) if opens || words < 5 => return look,
        _ => {}
    }
    let is_capitalized = first.starts_with(char::is_uppercase)
        && is_word(first)
        && (first == "I" || first.contains(char::is_lowercase))
        && !head[first.len()..].starts_with(" =");
    let is_remark = is_capitalized || (words > 0 && head.ends_with([':', '.', '?', '!']));
    if head.contains("\"\"\"")
        || head.contains('`')
        || words >= 4
        || (!has_signs && (words >= 3 || is_remark))
    {
        Look::Prose
    } else if has_signs
        || matches!(first, "return" | "attributes" | "->")
        || head.starts_with([':', '{'])
    {
        Look::Code
    } else {
        Look::Unknown
    }
}

/// Splits off the identifier that `text` starts with.
fn name(text: &str) -> (&str, &str) {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$".contains(byte);
    text.split_at(text.bytes().take_while(is_part).count())
}

fn is_op_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase()) && name.trim_end_matches('.').contains('.')
}

/// `%0 = dialect.op`. LLVM IR also has `%0 =`, but no dot in the name that follows.
fn defines_results(head: &str) -> bool {
    head.split_once('=').is_some_and(|(results, op)| {
        results.split(',').all(|result| !result.trim_ascii().contains(' '))
            && is_op_name(name(op.trim_start_matches([' ', '\t', '"'])).0)
    })
}

fn is_alias(rest: &str) -> bool {
    let (name, rest) = name(rest);
    name.starts_with(|c: char| !c.is_ascii_digit()) && rest.trim_ascii_start().starts_with('=')
}

/// The look of an op without results, if `head` starts with one.
fn op_look(head: &str) -> Option<Look> {
    let (name, rest) = name(head.strip_prefix('"').unwrap_or(head));
    let rest = rest.trim_ascii_start();
    let follows = |starts: &[&str]| starts.iter().any(|start| rest.starts_with(start));
    let generic = head.starts_with('"') && rest.starts_with("\"(");
    let symbol = follows(&["@", "private @", "public @", "nested @"]);
    let typed = rest.contains(" @") && rest.contains(" : ");
    match name.rsplit('.').next() {
        Some("func") if generic || symbol => Some(Look::Definition),
        Some("module") if generic || symbol || follows(&["{", "attributes"]) => {
            Some(Look::Definition)
        }
        _ => (generic
            || is_op_name(name) && (symbol || typed || follows(&["%", "(%", "\"", "{", "ins("])))
        .then_some(Look::Op),
    }
}

fn has_value(head: &str) -> bool {
    head.split('%').skip(1).any(|rest| !name(rest).0.is_empty())
}

/// `user@host:` or `root@host:/#`.
fn is_login(word: &str) -> bool {
    word.find('@').is_some_and(|at| at > 0 && !word.contains(['(', '"', '=']))
}

/// `file.mlir:3:7: error: …`, or a message with no place.
fn is_message(head: &str) -> bool {
    ["error: ", "warning: ", "note: ", "remark: "].iter().any(|severity| {
        head.split_once(severity).is_some_and(|(place, _)| {
            place.is_empty() || (place.ends_with(": ") && op_look(place).is_none())
        })
    })
}

fn is_word(word: &str) -> bool {
    let word = word.trim_end_matches([',', '.', ':', ';', '?', '!']);
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|c| c.is_alphabetic() || "'’-，。：？！".contains(c))
}

/// The length of the longest sequence of ordinary words outside quotes. A long one suggests prose.
fn longest_phrase(head: &str) -> usize {
    let longest = |text: &str| {
        let runs = text.split_ascii_whitespace().scan(0, |run, word| {
            // Some scripts put no spaces between words.
            let words = 1 + word.chars().filter(|&c| c > '\u{2e80}').count() / 2;
            let len = if is_word(word) { *run + words } else { 0 };
            // A list such as `index, index` is no phrase.
            *run = if word.ends_with(',') { 0 } else { len };
            Some(len)
        });
        runs.max()
    };
    head.split('"').step_by(2).filter_map(longest).max().unwrap_or(0)
}

/// The brackets of a line outside its strings and its comment: each one's place, and whether it opens.
pub(super) fn brackets(line: &str) -> impl Iterator<Item = (usize, bool)> {
    let bytes = line.as_bytes();
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let at = next;
            next += 1;
            match bytes.get(at)? {
                b'{' | b'(' | b'[' => return Some((at, true)),
                b'}' | b')' | b']' => return Some((at, false)),
                b'/' if bytes.get(next) == Some(&b'/') => return None,
                b'"' => loop {
                    next += memchr2(b'"', b'\\', bytes.get(next..)?)? + 1;
                    if bytes[next - 1] == b'"' {
                        break;
                    }
                    next += 1;
                },
                _ => {}
            }
        }
    })
}

/// How many brackets are open after a line, if `depth` were open before it.
pub(super) fn depth_after(depth: usize, line: &str) -> usize {
    brackets(line)
        .fold(depth, |depth, (_, opens)| if opens { depth + 1 } else { depth.saturating_sub(1) })
}

/// Whether a text is plain MLIR and not a report. A line that looks like prose is allowed inside
/// brackets or an unfinished op, where it is more likely a mistake in the IR.
pub(super) fn is_plain(text: &str) -> bool {
    // Counting brackets reads every byte, so a cheap first pass tries to avoid it. That pass tracks
    // regions only by a `{` at the end of a line and a `}` at the start, and trusts indented lines
    // inside them.
    let mut regions = 0usize;
    let is_suspect = |line: Line| {
        let text = line.text.trim_ascii();
        let is_body = regions > 0 && line.text.starts_with([' ', '\t']) && !name(text).0.is_empty();
        let look = if is_body { Look::Code } else { line.look() };
        regions = regions.saturating_sub(text.starts_with('}').into());
        regions += usize::from(text.ends_with('{') && look.is_code());
        look.is_foreign()
    };
    if !lines(text).any(is_suspect) {
        return true;
    }
    let (mut depth, mut unfinished) = (0, false);
    lines(text).all(|line| {
        let inside = depth > 0 || unfinished;
        (depth, unfinished) = (depth_after(depth, line.text), line.is_unfinished());
        match line.look() {
            Look::Prose | Look::Message | Look::Prompt => inside,
            look => !look.is_foreign(),
        }
    })
}

/// Whether this line is `// -----`.
pub(super) fn is_divider(line: &str) -> bool {
    line.trim_ascii() == super::DIVIDER
}

/// What a header of `--mlir-print-ir-after-all` says, as in `After CSE (cse)`.
pub(super) fn dump_title(line: &str) -> Option<&str> {
    let decoration = ['/', '-', '*', ' ', '\t'];
    Some(line.trim_start_matches(decoration).strip_prefix("IR Dump ")?.trim_end_matches(decoration))
}
