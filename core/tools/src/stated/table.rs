//! Reads outputs from a table, in Markdown or in aligned columns.
//!
//! ```text
//! | pipeline      | output |        | x  | expected | actual |
//! |---------------|--------|        |----|----------|--------|
//! | without -sccp | -4     |        | 7  | 3        | 3      |
//! | with -sccp    | -3     |        | -7 | -4       | -3     |
//! ```
//!
//! On the left each row is a run. On the right each column is one, and since there are inputs, only the
//! first row whose outputs differ is taken.

use ulpwise_diag::Span;

use super::array;
use super::cue::{self, Cue};
use super::passage::{Kind, Line};
use super::prose::{has, words};

/// A larger table holds data, and no comparison.
const MAX_COLUMNS: usize = 16;
const MAX_ROWS: usize = 64;

/// What a heading calls the program's output.
const RESULTS: &str = "result* output* return* print* value* answer";

/// An input, or the values of one run.
pub struct Entry {
    pub cue: Cue,
    pub label: String,
    pub span: Span,
    pub values: Vec<String>,
    /// Whether it is for inputs that are single numbers, so that every element is alike.
    pub is_uniform: bool,
}

/// The entries of the table that starts at the first of `lines`, and how many lines it has.
pub fn read(lines: &[Line]) -> Option<(Vec<Entry>, usize)> {
    let header = cells(&lines[0])?;
    let is_rule = |line: &Line| line.text.chars().all(|c| "|-:= ".contains(c));
    let is_markdown = lines[0].text.contains('|');
    if !is_rule(lines.get(1)?) && is_markdown {
        return None;
    }
    let cues = Vec::from_iter(header.iter().map(|cell| of_heading(cell.text)));
    let compares = cues.contains(&Cue::Expected) && cues.contains(&Cue::Observed);
    if !is_markdown && (!compares || lines[0].text.contains(|c: char| c.is_ascii_digit())) {
        return None;
    }
    let start = 1 + usize::from(is_rule(&lines[1]));
    let rows = lines[start..].iter().map_while(cells).take_while(|row| row.len() == header.len());
    let rows = Vec::from_iter(rows.take(MAX_ROWS));
    let entries = by_column(&header, &cues, &rows).or_else(|| by_row(&header, &rows))?;
    Some((entries, start + rows.len()))
}

fn cells<'a>(line: &Line<'a>) -> Option<Vec<Line<'a>>> {
    let (text, separator) = match line.text.strip_prefix('|') {
        Some(rest) => (rest.trim_end_matches('|'), "|"),
        None if line.kind == Kind::Code => (line.text, "  "),
        None => return None,
    };
    let mut start = line.start + usize::from(separator == "|");
    let cells = text.split(separator).map(|text| {
        let cell = Line { text, start, ..*line };
        start += text.len() + separator.len();
        cell
    });
    let cells = cells.filter(|cell| separator == "|" || !cell.text.is_empty());
    Some(Vec::from_iter(cells.take(MAX_COLUMNS + 1)))
        .filter(|it| (2..=MAX_COLUMNS).contains(&it.len()))
}

fn of_heading(text: &str) -> Cue {
    let is_variable = |name: &str| name.starts_with('%') || ["x", "y", "a", "b"].contains(&name);
    match cue::above(text, "", false) {
        Cue::None if is_variable(text.trim_matches([' ', '`'])) => Cue::Input,
        cue => cue,
    }
}

fn is_of_an_output(cue: Cue) -> bool {
    matches!(cue, Cue::Expected | Cue::Reference | Cue::Observed | Cue::Baseline | Cue::Hinted)
}

/// The values in a cell that holds nothing else.
fn values(cell: &Line) -> Option<Vec<String>> {
    let (mut values, mut from) = (Vec::new(), 0);
    let is_blank = |text: &str| text.chars().all(|c| " `*,".contains(c));
    while let Some(found) = array::find(std::slice::from_ref(cell), from) {
        is_blank(&cell.text[from..found.start]).then_some(())?;
        values.push(found.text);
        from = found.end;
    }
    (!values.is_empty() && is_blank(&cell.text[from..])).then_some(values)
}

fn entry(label: &Line, cue: Cue, cells: &[&Line], is_uniform: bool) -> Option<Entry> {
    let (first, last) = (cells.first()?, cells.last()?);
    let values: Vec<_> = cells.iter().map(|cell| values(cell)).collect::<Option<_>>()?;
    let span = Span::new(first.start, last.start + last.text.len());
    Some(Entry { cue, label: label.text.into(), span, values: values.concat(), is_uniform })
}

fn by_column(header: &[Line], cues: &[Cue], mut rows: &[Vec<Line>]) -> Option<Vec<Entry>> {
    let first = rows.first()?;
    let has_values = |at: &usize| values(&first[*at]).is_some();
    let columns = Vec::from_iter((0..header.len()).filter(has_values));
    let outputs = Vec::from_iter(columns.iter().copied().filter(|&at| is_of_an_output(cues[at])));
    // "Before" and "after" may head the times of a benchmark too.
    let is_about_results =
        outputs.iter().any(|&at| cues[at] == Cue::Expected) || has(&words(first[0].text), RESULTS);
    if outputs.len() < 2 || !is_about_results {
        return None;
    }
    let has_inputs = columns.iter().any(|&at| cues[at] == Cue::Input);
    if has_inputs {
        let differs = |row: &Vec<Line>| {
            outputs.windows(2).any(|pair| values(&row[pair[0]]) != values(&row[pair[1]]))
        };
        rows = std::slice::from_ref(rows.iter().find(|row| differs(row))?);
    }
    let taken = columns.into_iter().filter(|at| cues[*at] == Cue::Input || outputs.contains(at));
    let column = |at: usize| Vec::from_iter(rows.iter().map(|row| &row[at]));
    taken.map(|at| entry(&header[at], cues[at], &column(at), has_inputs)).collect()
}

fn by_row(header: &[Line], rows: &[Vec<Line>]) -> Option<Vec<Entry>> {
    let at = (1..header.len()).find(|&at| has(&words(header[at].text), RESULTS))?;
    let entries = rows.iter().filter_map(|row| {
        let cue = Some(of_heading(row[0].text)).filter(|&cue| is_of_an_output(cue))?;
        entry(&row[0], cue, &[&row[at]], false)
    });
    Some(Vec::from_iter(entries)).filter(|entries| entries.len() > 1)
}
