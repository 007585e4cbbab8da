//! The syntax of a list of numbers, as people type it and as IREE, numpy, PyTorch and JAX print it:
//!
//! ```text
//! 1 2 3 4                   [1 2][3 4]                  [[1, 2], [3, 4]]
//! [ True False]             [1.+2.j  3.-0.5j]           np.float32(1.5)
//! array([1. , 2.5], dtype=float16)                      tensor([1., 2.], grad_fn=<AddBackward0>)
//! ```
//!
//! This module finds the numbers and the shape that the text gives them. `numbers` fits both to a type.

use ulpwise_diag::counted;
use ulpwise_kernel::Fault;
use ulpwise_tensor::Shape;

use super::wanted::{MAX_RANK, Wanted};
use super::{misfit, quote};

/// The names under which libraries print or construct an array, without a module such as `np.`.
const ARRAY_NAMES: [&str; 7] =
    ["array", "Array", "DeviceArray", "asarray", "matrix", "tensor", "Tensor"];

/// Keyword arguments that libraries print with an array, and that do not affect its values.
const IGNORED_KEYWORDS: [&str; 5] = ["device", "grad_fn", "requires_grad", "weak_type", "names"];

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The text of one number.
#[derive(Clone, Copy)]
pub enum Number<'a> {
    Real(&'a str),
    /// `1.5-2j`. The imaginary part is without its `j`, and keeps its sign.
    Complex(&'a str, &'a str),
}

/// How the text shows the shape of a list.
#[derive(Clone, Copy, PartialEq)]
pub enum Structure {
    /// It does not: the numbers are in one flat sequence.
    Flat,
    /// Lines or semicolons divide the numbers into rows.
    Rows,
    /// Brackets are nested. The outermost pair may be missing, as in IREE's `[1 2][3 4]`.
    Nested,
    /// The text is a library's `array(…)` or `tensor(…)`, whose shape must match exactly.
    Array,
}

pub struct Listing<'a> {
    /// In row-major order.
    pub numbers: Vec<Number<'a>>,
    pub shape: Shape,
    pub structure: Structure,
    /// The element types that the text states, without a module such as `torch.`.
    pub dtypes: Vec<&'a str>,
    /// Some numbers are written `(a, b)`, as MLIR writes a complex element.
    pub has_pairs: bool,
}

pub fn parse<'a>(text: &'a str, wanted: &Wanted) -> Result<Listing<'a>, Fault> {
    let text = text.trim();
    let text = text.strip_prefix("Parameter containing:").unwrap_or(text).trim_start();
    let mut parser = Parser {
        rest: text,
        numbers: Vec::new(),
        dtypes: Vec::new(),
        depth: 0,
        has_arrays: false,
        has_rows: false,
        has_pairs: false,
        is_multiline: text.contains(LINE_ENDS),
        is_count_known: wanted.is_static(),
        reads_rows: !wanted.is_static() || wanted.rank() > Some(1),
    };
    let mut shape = parser.items(None)?;
    let mut structure = match shape.len() {
        _ if parser.has_rows => Structure::Rows,
        1 => Structure::Flat,
        _ => Structure::Nested,
    };
    // One item alone is the value itself, not a list that holds it.
    if shape[0] == 1 {
        shape.remove(0);
        if parser.has_arrays {
            structure = Structure::Array;
        }
    }
    let Parser { numbers, dtypes, has_pairs, .. } = parser;
    Ok(Listing { numbers, shape, structure, dtypes, has_pairs })
}

struct Parser<'a> {
    rest: &'a str,
    numbers: Vec<Number<'a>>,
    dtypes: Vec<&'a str>,
    depth: usize,
    /// The text contains a library's array or scalar, such as `array(…)` or `np.float32(…)`.
    has_arrays: bool,
    has_rows: bool,
    has_pairs: bool,
    /// The text has several lines. Outside brackets, a line break then ends a row. In a text of one
    /// line, a semicolon does.
    is_multiline: bool,
    /// The type fixes the number of elements. If the decimal comma in `1,5` were misread as a
    /// separator, the count would then be wrong, so no other check is needed.
    is_count_known: bool,
    /// Whether rows are significant. They are not for a vector of known length, whose numbers may
    /// be wrapped anywhere.
    reads_rows: bool,
}

/// What stands between two items of a list.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    /// A comma with no space after it, which could also be a decimal comma.
    TightComma,
    SpacedComma,
    EndOfRow,
    /// Spaces, or a semicolon within a row.
    Other,
}

/// The lengths of the rows into which lines or semicolons divide a list of numbers.
#[derive(Default)]
struct Rows {
    count: u64,
    length: u64,
    /// How many numbers the unfinished row has.
    open: u64,
}

impl Rows {
    fn end_row(&mut self) -> Result<(), Fault> {
        let length = std::mem::take(&mut self.open);
        if self.count > 0 && length != self.length {
            let (row, found) = (self.count + 1, counted(length, "number"));
            return misfit(format!(
                "is ragged: row {row} has {found}, but row 1 has {}",
                self.length
            ));
        }
        (self.count, self.length) = (self.count + 1, length);
        Ok(())
    }
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || ",;[]()".contains(c)
}

/// `float32` for `np.float32`.
fn without_module(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn describe(shape: &[u64]) -> String {
    match shape {
        [] => "a single number".into(),
        [length] => format!("a list of {length}"),
        _ => format!("a list of shape {shape:?}"),
    }
}

impl<'a> Parser<'a> {
    /// Skips spaces, and comments from `# ` to the end of the line. Tells whether a line ended.
    fn skip_space(&mut self) -> bool {
        let start = self.rest;
        self.rest = self.rest.trim_start();
        while self.rest.starts_with("# ") {
            self.rest = self.rest.trim_start_matches(|c| !LINE_ENDS.contains(&c)).trim_start();
        }
        start[..start.len() - self.rest.len()].contains(LINE_ENDS)
    }

    fn eat(&mut self, c: char) -> bool {
        let rest = self.rest.strip_prefix(c);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn word(&mut self) -> &'a str {
        let word;
        (word, self.rest) =
            self.rest.split_at(self.rest.find(ends_word).unwrap_or(self.rest.len()));
        word
    }

    fn expected<T>(&self, what: &str) -> Result<T, Fault> {
        match self.rest {
            "" => misfit(format!("ends where {what} was expected")),
            rest => misfit(format!("has {} where {what} was expected", quote(rest))),
        }
    }

    /// Reads the items of a list up to the bracket `close`, or up to the end of the text if that is
    /// `None`. Returns the list's shape.
    fn items(&mut self, close: Option<char>) -> Result<Shape, Fault> {
        let (mut count, mut inner, mut rows) = (0, Shape::new(), Rows::default());
        let first_number = self.numbers.len();
        let (mut has_tight_comma, mut has_other_separator) = (false, false);
        self.skip_space();
        while !close.map_or(self.rest.is_empty(), |close| self.eat(close)) {
            if let Some(close) = close
                && self.rest.is_empty()
            {
                return self.expected(&format!("`{close}`"));
            }
            let shape = self.item()?;
            if count > 0 && shape != inner {
                let (first, found) = (describe(&inner), describe(&shape));
                return misfit(format!("is ragged: {first} is followed by {found}"));
            }
            (count, inner) = (count + 1, shape);
            rows.open += 1;
            let separator = self.separator(close.is_none());
            if !inner.is_empty() || self.rest.is_empty() || self.rest.starts_with([']', ')']) {
                continue;
            }
            match separator {
                Separator::EndOfRow => rows.end_row()?,
                Separator::TightComma => has_tight_comma = true,
                Separator::Other => has_other_separator = true,
                Separator::SpacedComma => {}
            }
        }
        if has_tight_comma && has_other_separator && !self.is_count_known {
            return misfit(
                "has commas between only some of its numbers: write a decimal point as `.`, leave \
                 out thousands separators, and use one separator throughout",
            );
        }
        if rows.count > 0 {
            rows.end_row()?;
            if rows.length > 1 {
                self.has_rows = true;
                return Ok(Shape::from_slice(&[rows.count, rows.length]));
            }
        }
        if close == Some(')') && inner.is_empty() {
            match self.numbers[first_number..] {
                // Python prints a complex number in parentheses.
                [Number::Complex(..)] => return Ok(inner),
                [Number::Real(_), Number::Real(_)] => self.has_pairs = true,
                _ => {}
            }
        }
        inner.insert(0, count);
        Ok(inner)
    }

    fn separator(&mut self, is_outermost: bool) -> Separator {
        let mut ends_line = self.skip_space();
        let has_comma = self.eat(',');
        let is_tight = has_comma && !self.rest.starts_with(char::is_whitespace);
        let has_semicolon = !has_comma && self.eat(';');
        ends_line |= self.skip_space();
        let ends_row = if is_outermost && self.is_multiline { ends_line } else { has_semicolon };
        match (ends_row && self.reads_rows, is_tight) {
            (true, _) => Separator::EndOfRow,
            (false, true) => Separator::TightComma,
            (false, false) if has_comma => Separator::SpacedComma,
            (false, false) => Separator::Other,
        }
    }

    /// Reads a number, a list or an array, and gives its shape.
    fn item(&mut self) -> Result<Shape, Fault> {
        // An array takes one level for its name, besides one for each axis.
        if self.depth > 2 * MAX_RANK {
            return Err(Fault::Limit(format!("has more axes than the limit of {MAX_RANK}")));
        }
        self.depth += 1;
        let shape = if self.eat('[') {
            self.items(Some(']'))?
        } else if self.eat('(') {
            self.items(Some(')'))?
        } else {
            let word = self.word();
            if word.is_empty() {
                return self.expected("a number");
            }
            if word.starts_with(char::is_alphabetic) && self.eat('(') {
                self.call(word)?
            } else {
                self.number(word)?;
                Shape::new()
            }
        };
        self.depth -= 1;
        Ok(shape)
    }

    fn number(&mut self, word: &'a str) -> Result<(), Fault> {
        if word.contains("...") || word.contains('…') {
            return misfit(
                "is abridged: `...` stands for values that were not printed. Save the array with \
                 `numpy.save`, or print it after `set_printoptions(threshold=sys.maxsize)`",
            );
        }
        self.has_arrays |= word.starts_with("np.");
        let number = match word {
            "np.True_" => Number::Real("True"),
            "np.False_" => Number::Real("False"),
            _ if word.ends_with('j') => split_complex(&word[..word.len() - 1]),
            _ => match self.detached_imaginary_part() {
                Some(imaginary) => Number::Complex(word, imaginary),
                None => Number::Real(word),
            },
        };
        self.numbers.push(number);
        Ok(())
    }

    /// numpy aligns complex numbers with spaces after their real parts, as in `1.  +2.j`.
    fn detached_imaginary_part(&mut self) -> Option<&'a str> {
        let start = self.rest.trim_start_matches(' ');
        let unsigned = start.strip_prefix(['+', '-'])?.trim_start_matches(' ');
        let (word, rest) = unsigned.split_at(unsigned.find(ends_word).unwrap_or(unsigned.len()));
        if imaginary_start(word.strip_suffix('j')?).is_some() {
            return None;
        }
        self.rest = rest;
        Some(&start[..start.len() - rest.len() - 1])
    }

    /// Reads what follows `array(` or `np.float32(`.
    fn call(&mut self, callee: &'a str) -> Result<Shape, Fault> {
        let name = without_module(callee);
        self.has_arrays = true;
        if super::dtype::is_known(name) {
            self.dtypes.push(name);
        } else if !ARRAY_NAMES.contains(&name) {
            return misfit(format!(
                "has {}, which is neither a plain array nor a generator: the generators are zeros, \
                 ones, iota, normal, uniform and edge",
                quote(&format!("{callee}("))
            ));
        }
        self.skip_space();
        let mut shape = self.item()?;
        loop {
            self.skip_space();
            if self.eat(')') {
                return Ok(shape);
            }
            if !self.eat(',') {
                return self.expected("`)`");
            }
            self.skip_space();
            if !self.rest.starts_with(')') {
                self.keyword(&mut shape)?;
            }
        }
    }

    /// Reads `dtype=float16` or the like, after the values of an array of this shape.
    fn keyword(&mut self, shape: &mut Shape) -> Result<(), Fault> {
        let Some((name, rest)) = self.rest.split_once('=') else {
            return self.expected("`dtype=`");
        };
        let mut depth = 0;
        let end = rest.find(|c| {
            depth += i64::from("([<".contains(c)) - i64::from(")]>".contains(c));
            (depth < 0 && c == ')') || (depth <= 0 && c == ',')
        });
        let value;
        (value, self.rest) = rest.split_at(end.unwrap_or(rest.len()));
        match name.trim() {
            "dtype" => self.dtypes.push(without_module(value.trim().trim_matches(['\'', '"']))),
            "shape" | "size" => {
                let sizes = value.split(ends_word).filter(|size| !size.is_empty());
                let stated: Option<Shape> = sizes.map(|size| size.parse().ok()).collect();
                // Whatever its shape, an array with no elements is printed as `[]`.
                let agrees =
                    |stated: &Shape| stated == shape || (shape[..] == [0] && stated.contains(&0));
                let Some(stated) = stated.filter(agrees) else {
                    let found = describe(shape);
                    return misfit(format!("states the shape {}, but is {found}", quote(value)));
                };
                *shape = stated;
            }
            name if IGNORED_KEYWORDS.contains(&name) => {}
            name => {
                let keyword = quote(&format!("{name}="));
                return misfit(format!("has {keyword}, but only a plain, dense array can be read"));
            }
        }
        Ok(())
    }
}

/// The position of the sign between the two parts of `1e-3-2`.
fn imaginary_start(word: &str) -> Option<usize> {
    let mut signs = word.rmatch_indices(['+', '-']).map(|(at, _)| at);
    signs.find(|&at| at > 0 && !word[..at].ends_with(['e', 'E']))
}

/// `word` is a complex number without its `j`.
fn split_complex(word: &str) -> Number<'_> {
    match imaginary_start(word) {
        Some(at) => Number::Complex(&word[..at], &word[at..]),
        None => Number::Complex("0", word),
    }
}
