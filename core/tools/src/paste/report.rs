//! Walks the lines of a report, and gathers those that are IR into runs.

use rustc_hash::FxHashSet;

use super::Source;
use super::hunk::Hunk;
use super::line::{Line, Look, brackets, depth_after, dump_title, is_divider, lines, look};

/// How likely a run is to be what the report is about. Only the likeliest runs are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// A line that a compiler's message repeats.
    Echo,
    /// What follows `see current operation:`.
    CurrentOp,
    /// Ops outside a function.
    Loose,
    Whole,
}

/// Lines of IR that belong together.
pub(super) struct IrLines<'a> {
    pub lines: Vec<Line<'a>>,
    pub source: Source,
    pub rank: Rank,
    pub missing_braces: usize,
    /// Whether a hunk cut off the function around these ops.
    pub cut: bool,
}

#[derive(Clone, Copy)]
struct Fence<'a> {
    marks: &'a str,
    language: &'a str,
}

#[derive(Default)]
struct Scanner<'a> {
    runs: Vec<IrLines<'a>>,
    /// The run that is being gathered, and how many of its brackets are open.
    lines: Vec<Line<'a>>,
    depth: usize,
    /// The functions of that run, each with whether it has a body.
    functions: FxHashSet<(&'a str, bool)>,
    fence: Option<Fence<'a>>,
    /// The file that a diff is changing.
    file: Option<&'a str>,
}

pub(super) fn scan(text: &str) -> Vec<IrLines<'_>> {
    let mut lines: Vec<_> = lines(text).collect();
    let mut scanner = Scanner::default();
    for block in lines.chunk_by_mut(|a, b| quote_len(a.text).min(1) == quote_len(b.text).min(1)) {
        let quoted =
            quote_len(block[0].text) > 0 && block.iter().any(|line| line.look() == Look::Quote);
        if quoted {
            scanner.end_run();
            block.iter_mut().for_each(|line| *line = line.skip(quote_len(line.text)));
        }
        let mut at = 0;
        while at < block.len() {
            at += scanner.step(&block[at..]);
        }
        // In Markdown a quote goes on without its marks, so only its first line may have one.
        if quoted && (block.len() > 1 || !block[0].look().starts_ir()) {
            scanner.end_run();
        }
    }
    scanner.end_run();
    scanner.runs
}

/// The length of the `> > ` that a line starts with.
fn quote_len(line: &str) -> usize {
    let marks = line.len() - line.trim_start_matches(['>', ' ']).len();
    line[..marks].rfind('>').map_or(0, |last| marks.min(last + 2))
}

impl<'a> Scanner<'a> {
    /// Takes the first of `lines`, or several that belong together, and says how many.
    fn step(&mut self, lines: &[Line<'a>]) -> usize {
        let line = lines[0];
        let look = line.look();
        let running = !self.lines.is_empty();
        let after_blank = self.lines.last().is_some_and(|last| last.look() == Look::Blank);
        let unfinished = self.lines.last().is_some_and(|last| last.is_unfinished());
        if !running && look.is_code() && lines.get(1).is_some_and(|next| next.is_caret()) {
            self.push(vec![line], Rank::Echo);
            return 2;
        }
        match look {
            Look::Fence => self.fence(line),
            Look::Hunk | Look::Change => return self.hunk(lines),
            Look::Message if dump_title(line.text).is_none() => return self.message(lines),
            Look::DiffFile => {
                self.end_run();
                let names = line.text.split('\t').next().unwrap_or(line.text);
                let name = names.split_ascii_whitespace().next_back();
                self.file = name.map(|name| name.strip_prefix("b/").unwrap_or(name));
            }
            Look::Comment | Look::Message => {
                if is_divider(line.text) || dump_title(line.text).is_some() {
                    self.depth = 0;
                }
                // Each dump repeats the functions, and must stay in one run with its title.
                if dump_title(line.text).is_some() {
                    self.functions.clear();
                }
                self.lines.push(line);
            }
            Look::Definition if self.depth == 0 => {
                self.define(line);
                self.take(line);
            }
            Look::Alias | Look::Definition | Look::Op => self.take(line),
            Look::Code if self.depth == 0 && ends_raw_string(line.text) => self.end_run(),
            Look::Code if !running && let Some(start) = embedded_ir(line.text) => {
                self.end_run();
                self.take(line.skip(start));
            }
            Look::Blank if running => self.lines.push(line),
            Look::Prose if unfinished || (self.depth > 0 && !after_blank) => self.take(line),
            Look::Code if running || is_misspelt_definition(line.text) => self.take(line),
            Look::Unknown if running && !after_blank && line.is_continuation() => self.take(line),
            Look::Code | Look::Unknown if self.depth > 0 || self.in_mlir_fence() || unfinished => {
                self.take(line);
            }
            _ => {
                self.end_run();
                if let Some(start) = embedded_ir(line.text) {
                    self.take(line.skip(start));
                }
            }
        }
        1
    }

    /// Starts another run if `line` repeats a function after a comment, such as `// becomes`.
    fn define(&mut self, line: Line<'a>) {
        let Some((_, rest)) = line.text.split_once('@') else { return };
        let function =
            (rest.split('(').next().unwrap_or(rest), rest.trim_ascii_end().ends_with('{'));
        let is_filled = |line: &&Line| line.look() != Look::Blank;
        let last = self.lines.iter().rfind(is_filled);
        let is_remark =
            |it: &Line| it.look() == Look::Comment && it.text.contains(char::is_alphabetic);
        if self.functions.contains(&function) && last.is_some_and(is_remark) {
            self.end_run();
        }
        self.functions.insert(function);
    }

    fn in_mlir_fence(&self) -> bool {
        self.fence.is_some_and(|fence| fence.language.eq_ignore_ascii_case("mlir"))
    }

    /// Adds a line to the run, without the end of a string that the IR was embedded in.
    fn take(&mut self, mut line: Line<'a>) {
        for (at, opens) in brackets(line.text) {
            self.depth = if opens { self.depth + 1 } else { self.depth.saturating_sub(1) };
            let (code, rest) = line.text.split_at(at + 1);
            let ends = ["'", "`", "\"\"\"", "\" |"];
            if self.depth == 0
                && code.ends_with('}')
                && (ends_raw_string(rest)
                    || ends.iter().any(|end| rest.trim_ascii_start().starts_with(end)))
            {
                line.text = code;
                self.lines.push(line);
                self.end_run();
                self.fence.take_if(|fence| rest.contains(fence.marks));
                return;
            }
        }
        self.lines.push(line);
    }

    fn end_run(&mut self) {
        self.depth = 0;
        self.functions.clear();
        let lines = std::mem::take(&mut self.lines);
        let has = |wanted: Look| lines.iter().any(|line| line.look() == wanted);
        // People put MLIR in fences with any language label. If the label names another language,
        // loose ops are ignored, but a function or a module is still accepted.
        let other_language = self.fence.is_some_and(|fence| {
            ["py", "python", "make", "makefile", "cmake", "tablegen", "yaml", "json"]
                .contains(&fence.language)
        });
        let rank = if has(Look::Definition)
            || (has(Look::Op) && lines.iter().any(|line| is_misspelt_definition(line.text)))
        {
            Rank::Whole
        } else if has(Look::Op) && !other_language {
            Rank::Loose
        } else if self.in_mlir_fence()
            && (has(Look::Code) || has(Look::Unknown) || has(Look::Alias))
        {
            Rank::Echo
        } else {
            return;
        };
        self.push(lines, rank);
    }

    fn push(&mut self, lines: Vec<Line<'a>>, rank: Rank) {
        self.runs.push(IrLines {
            lines,
            source: Source::Report,
            rank,
            missing_braces: 0,
            cut: false,
        });
    }

    fn fence(&mut self, line: Line<'a>) {
        self.end_run();
        self.file = None;
        let text = line.text.trim_ascii_start();
        let (marks, rest) = text.split_at(text.len() - text.trim_start_matches(['`', '~']).len());
        let language = rest.trim_ascii();
        if language.is_empty() && self.fence.take_if(|open| marks.starts_with(open.marks)).is_some()
        {
            return;
        }
        self.fence = Some(Fence { marks, language });
        if look(rest).starts_ir() {
            self.take(line.skip(line.text.len() - rest.len()));
        }
    }

    fn hunk(&mut self, lines: &[Line<'a>]) -> usize {
        let is_mlir = self.file.is_none_or(|name| name.ends_with(".mlir"));
        let mut hunk = Hunk::read(lines, is_mlir);
        if lines[0].look() == Look::Change {
            hunk.prepend(&std::mem::take(&mut self.lines));
        }
        self.end_run();
        for mended in if is_mlir { hunk.mend() } else { Vec::new() } {
            let has = |wanted: &dyn Fn(&Line) -> bool| mended.lines.iter().any(wanted);
            let has_ir = has(&|line| matches!(line.look(), Look::Definition | Look::Op));
            if has_ir || (self.file.is_some() && has(&|line| line.text.contains("// RUN:"))) {
                self.runs.push(IrLines {
                    lines: mended.lines,
                    source: Source::Hunk { file: self.file.map(str::to_owned) },
                    rank: Rank::Whole,
                    missing_braces: mended.missing_braces,
                    cut: mended.loose && has_ir,
                });
            }
        }
        hunk.len
    }

    /// Takes a compiler's message with the IR that it repeats.
    fn message(&mut self, lines: &[Line<'a>]) -> usize {
        const CURRENT: &str = "see current operation:";
        self.end_run();
        let look_at = |at: usize| lines.get(at).map_or(Look::Blank, |line| line.look());
        let Some(at) = lines[0].text.find(CURRENT) else {
            let echoes =
                look_at(1).is_code() && !look_at(2).is_code() && look_at(2) != Look::Comment;
            if echoes && lines[0].text.contains(':') {
                self.push(vec![lines[1]], Rank::Echo);
                return 2;
            }
            return 1;
        };
        let mut op = vec![lines[0].skip(at + CURRENT.len())];
        let mut depth = depth_after(0, op[0].text);
        // An op with regions starts on the next line.
        let own_line = op[0].look() == Look::Blank;
        while let Some(&line) = lines.get(op.len())
            && (depth > 0
                || (own_line && op.len() == 1)
                || line.is_continuation()
                || op[op.len() - 1].is_unfinished())
            && !line.look().is_foreign()
        {
            depth = depth_after(depth, line.text);
            op.push(line);
        }
        let len = op.len();
        self.push(op, Rank::CurrentOp);
        len
    }
}

/// Whether a line starts with the `)"` or `)mlir"` that ends a raw string of C++.
fn ends_raw_string(line: &str) -> bool {
    let rest = line.trim_ascii_start().strip_prefix(')');
    rest.is_some_and(|rest| rest.trim_start_matches(is_delimiter).starts_with('"'))
}

fn is_misspelt_definition(line: &str) -> bool {
    line.trim_ascii_end().ends_with('{') && line.contains(" @") && !line.starts_with("define ")
}

/// Where IR starts within a sentence, a command or a string.
fn embedded_ir(line: &str) -> Option<usize> {
    start_of_long_string(line)
        .filter(|&at| look(&line[at..]).starts_ir())
        .or_else(|| embedded_definition(line))
}

/// Where the body starts of Python's `"""` or of a raw string of C++, such as `R"mlir(`.
fn start_of_long_string(line: &str) -> Option<usize> {
    let python = ["\"\"\"", "'''"].iter().find_map(|quotes| Some(line.split_once(quotes)?.1));
    let cpp = || line.split_once("R\"")?.1.trim_start_matches(is_delimiter).strip_prefix('(');
    python.or_else(cpp).map(|body| line.len() - body.len())
}

/// Whether `c` may be in the delimiter of a raw string.
fn is_delimiter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn embedded_definition(line: &str) -> Option<usize> {
    let starts = ["module {", "module @", "module attributes", "func.func ", "\"builtin.module\"("];
    let start = starts.iter().filter_map(|start| line.find(start)).min()?;
    let (before, rest) = line.split_at(start);
    let has_body =
        rest.trim_ascii_end().ends_with('{') || (rest.contains("return") && rest.contains('}'));
    (has_body
        && before.trim_ascii_end().ends_with([':', '\'', '"', '`', '(', ']', '='])
        && look(rest) == Look::Definition)
        .then_some(start)
}
