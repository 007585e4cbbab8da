//! Tells from a report's English what a value is.
//!
//! Only the clause just before it counts: in "I expected 1, and got 0", the clauses are "I expected"
//! and "got". The lists of words below are those of `prose`.

use super::prose::{has, has_flag, is_in, last_clause, last_sentence, words};

/// What the words before a value say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// "expected", "should be", or the name of a framework such as numpy.
    Expected,
    /// "the correct output", which is observed if a command has just been run.
    Reference,
    /// "I got", "prints", "actual output".
    Observed,
    /// "without the pass".
    Baseline,
    /// "returns", "gives" or "CUDA:", which may be about another value than the program's output.
    Hinted,
    /// "if I change the constant", "it would print": no run of this program is said to give it.
    Variant,
    /// "instead of", "not": it is the opposite of the value before it.
    Contrast,
    Input,
    /// Nothing says what it is.
    None,
    /// It is a number in a sentence about something else.
    Ignored,
}

const EXPECTED: &str = "expect* should* want* desired supposed must ought hoping hoped";
/// What marks a value as imagined, and not as seen.
const SUPPOSED: &str =
    "would could might assum* thought according suppose never legal allowed someone";
const CONTRAST: &str = "instead than not";
const FRAMEWORKS: &str = "numpy np torch* pytorch eager onnx* ort tensorflow tf tflite python golden spec* \
     equivalent clang gcc";
const REFERENCE: &str = "correct correctly right reference ref good valid";
const BASELINE: &str = "without before original* source baseline unoptimized disabl* remov* fix*";
const OBSERVED: &str = "got get gets getting actual* observ* print* output* stdout wrong* \
                        incorrect* buggy obtain* receiv*";
const HINTED: &str = "result* return* give* gave produce* yield* show* see comput* evaluat* answer \
                      after with iree cpu gpu cuda rocm hip vulkan metal vmvx tpu xla jit jax target \
                      optimi* transformed";
const INPUTS: &str = "input* arg args argument* operand* lhs rhs";
pub(super) const VARIANTS: &str = "chang* replac* modif* swap* switch* workaround comment* another similar* \
                        rewrit* rewrote wrote edit* add adding";
/// What tells one run of a program from another run of that same program.
const SETTINGS: &str = "pass passes pipeline* flag* option* optimi* canonicaliz* lower* compil* \
                        transform* fus* tiling vectoriz* bufferiz* enabl* after wrong* incorrect* \
                        buggy bad actual* unexpected* cpu gpu cuda rocm hip vulkan metal vmvx tpu \
                        xla jit iree llvm* mlir backend* device* target* trunk release nightly \
                        commit again sometimes version* x86* aarch* arm* riscv* gfx* amd* nvidia \
                        mac* linux windows";
/// What stands beside a value that is no output, though the other words may suggest one.
const OTHER_THINGS: &str = "shape* size* dim* stride* index indices rank axis line version \
                            diff difference* tolerance atol rtol exit status signal mismatch* error* \
                            %* element";
/// Where a program may run.
const PLACES: &str = "cpu gpu cuda rocm hip vulkan metal vmvx tpu x86* aarch* arm* risc* gfx* amd* \
                      nvidia mac macos linux windows";
/// What a clause calls the program, or all that it gives.
const THE_PROGRAM: &str =
    "it this program function main test code module kernel result* output* answer";
/// The words that may stand between a cue and its number, as in "expected it to be 5".
const FILLERS: &str = "is are was were be been to of the a an it value values it's as just only \
                       always all still now out have has";
/// The words that may follow a number that is a value, and not a count as in "prints 10 lines".
const FOLLOWERS: &str = "instead but and while whereas when with without on in as for after before \
                         rather which because since here not if so";

/// Whether a label says how the program was compiled or where it ran.
pub fn names_a_setting(label: &str) -> bool {
    let sentence = last_sentence(label);
    let is_release =
        |word: &String| word.strip_prefix('v').is_some_and(|it| it.parse::<u32>().is_ok());
    let words = words(sentence);
    has_flag(sentence) || has(&words, SETTINGS) || words.iter().any(is_release)
}

/// Whether the words before a value make it the program's, and not that of one op in it.
pub fn speaks_of_the_program(label: &str) -> bool {
    has(&last_clause(label), THE_PROGRAM) || names_a_setting(label)
}

/// A part of the name of every op that does the arithmetic which the words before a value speak of.
pub fn operation(label: &str) -> Option<&'static str> {
    const OPERATIONS: [(&str, &str); 7] = [
        ("multiplication multiply", "mul"),
        ("addition", "add"),
        ("subtraction", "sub"),
        ("division quotient", "div"),
        ("shift", "sh"),
        ("load", "load"),
        ("store", "store"),
    ];
    let clause = last_clause(label);
    OPERATIONS.iter().find(|it| has(&clause, it.0)).map(|it| it.1)
}

/// Whether a sentence says that the reporter changed the program, and not how it is compiled.
pub fn tells_of_an_edit(text: &str) -> bool {
    let text = last_sentence(text);
    let sentence = words(text);
    let is_edit = |pair: &[String]| {
        is_in(&pair[0], "i we you after by when if")
            && is_in(
                &pair[1],
                "chang* replac* modif* swap* edit* rewr* add added adding insert* set setting remov* delet*",
            )
    };
    let is_of_the_ir = has(&sentence, "%* op ops constant* print* line type shape operand* value");
    let is_retyped =
        sentence.windows(3).any(|it| is_a_type(&it[0]) && it[1..] == ["instead", "of"]);
    let starts_with_an_edit = sentence
        .first()
        .is_some_and(|it| is_in(it, "changing replacing setting adding inserting swapping"));
    let is_of_a_run = has_flag(text) || has(&sentence, "pass passes flag* option* pipeline*");
    !is_of_a_run
        && (is_retyped || is_of_the_ir && (starts_with_an_edit || sentence.windows(2).any(is_edit)))
}

/// Whether a word is an element type such as `i8` or `bf16`.
fn is_a_type(word: &str) -> bool {
    let kind = word.trim_end_matches(|c: char| c.is_ascii_digit());
    kind.len() < word.len() && is_in(kind, "i ui si f bf")
}

/// Whether the words after a value take it back, as in "I get 3 if I change the divisor".
pub fn is_qualified(after: &str) -> bool {
    let ends = [". ", ",", ";", " but ", " and ", " instead of the "];
    let rest = ends.iter().fold(after, |rest, end| rest.split(end).next().unwrap_or(rest));
    let clause = words(rest);
    let is_a_condition = clause.first().is_some_and(|it| is_in(it, "if when after by with for as"));
    is_a_condition
        && !has_flag(rest)
        && (is_of_a_variant(rest, &clause) || has(&clause, "viewed reinterpreted bits"))
}

/// Whether a sentence is about a changed program, about other inputs, or about a value on the way.
fn is_of_a_variant(text: &str, sentence: &[String]) -> bool {
    let is_conditional = has(sentence, "if when after by") && !has(sentence, "pass flag option");
    let is_of_something_else = sentence.windows(2).any(|pair| {
        is_in(&pair[0], "full whole real unreduced") && is_in(&pair[1], "model network")
            || is_in(&pair[0], "first second third last") && pair[1] == "iteration"
            || is_in(&pair[0], "intermediate temporary partial")
                && is_in(&pair[1], "value* result* output* tensor* buffer* sum*")
    }) || sentence.windows(3).any(|it| {
        it[..2] == ["same", "with"]
            && !is_in(&it[2], SETTINGS)
            && !is_in(&it[2], "the a")
            && !has_flag(text)
    });
    let has_other_data = sentence.windows(2).any(|pair| {
        is_in(&pair[0], "other another different larger smaller")
            && is_in(&pair[1], "input* shape* size* type* constant* argument* kernel* function* program* model* test*")
    });
    let lower = last_sentence(text).to_lowercase();
    let names_code = lower.contains("using `") || lower.contains("with `");
    is_conditional && has(sentence, VARIANTS)
        || has_other_data
        || is_of_something_else
        || tells_of_an_edit(text)
        || names_code && !names_a_setting(text)
}

/// Whether a clause ends as "it changes the result from" does.
fn starts_a_change(clause: &[String]) -> bool {
    matches!(clause, [.., what, from] if from == "from" && is_in(what, "result* output* answer"))
        && has(clause, "chang*")
}

/// Whether a clause ends as "the function is folded to the constant" does.
fn ends_a_fold(clause: &[String]) -> bool {
    let last = clause.iter().rfind(|word| !is_in(word, FILLERS) && *word != "constant");
    last.is_some_and(|word| is_in(word, "fold*")) && has(clause, "function program this result*")
}

/// Whether a clause supposes a value or asks for it, as "how can I get" does.
fn is_imagined(clause: &[String]) -> bool {
    has(clause, SUPPOSED)
        || clause
            .windows(2)
            .any(|pair| is_in(&pair[0], "how don't can't") && is_in(&pair[1], "can do to i we"))
}

pub(super) fn of_clause(text: &str) -> Cue {
    let (sentence, clause) = (words(last_sentence(text)), last_clause(text));
    let is_negated = has(&clause, "not isn't doesn't unexpected*") && clause.len() > 1;
    match () {
        _ if starts_a_change(&clause) && !has(&sentence, "i we you changing") => Cue::Baseline,
        _ if is_of_a_variant(text, &sentence) => Cue::Variant,
        _ if clause.len() <= 2 && has(&clause, CONTRAST) => Cue::Contrast,
        _ if is_negated => Cue::None,
        _ if clause.windows(2).any(|pair| pair == ["as", "expected"]) => Cue::Baseline,
        _ if has(&clause, EXPECTED) => Cue::Expected,
        // torch-mlir and onnx-mlir are compilers, and not the frameworks that they are named after.
        _ if clause.windows(2).any(|pair| is_in(&pair[0], FRAMEWORKS) && pair[1] == "mlir") => {
            Cue::Hinted
        }
        _ if has(&clause, "iree mlir compil* jit") && has(&clause, FRAMEWORKS) => Cue::None,
        // "Running the Python script gives" tells how the compiler was called.
        _ if has(&clause, FRAMEWORKS) && !has(&clause, "script* running api bindings") => {
            Cue::Expected
        }
        _ if has(&clause, REFERENCE) => Cue::Reference,
        _ if is_imagined(&clause) => Cue::Variant,
        _ if matches!(&clause[..], [now, what] if now == "current" && is_in(what, "behavio*")) => {
            Cue::Observed
        }
        _ if clause.last().is_some_and(|word| is_in(word, INPUTS)) => Cue::Input,
        _ if has(&sentence, BASELINE) => Cue::Baseline,
        // As in "the input is printed as".
        _ if has(&clause, INPUTS) && !has(&clause, "output* result* with for given on i we") => {
            Cue::Input
        }
        _ if has(&clause, OBSERVED) => Cue::Observed,
        _ if has(&clause, INPUTS) => Cue::Input,
        _ if has(&clause, HINTED) || ends_a_fold(&clause) => Cue::Hinted,
        // A label may be just a flag, such as "-O3:".
        _ if sentence.is_empty() && has_flag(text) => Cue::Hinted,
        _ => Cue::None,
    }
}

/// Whether the words after a number leave it a value.
fn ends_well(after: &str) -> bool {
    let after = after.trim_start();
    match after.starts_with(char::is_alphanumeric) {
        true => words(&after[..after.floor_char_boundary(40)])
            .first()
            .is_some_and(|word| is_in(word, FOLLOWERS) || super::printed_numbers(word).len() == 1),
        false => {
            !after.starts_with(['+', '*', '/', '=', '^', '×', '%'])
                || after.starts_with("**")
                || after.starts_with("//")
        }
    }
}

/// Whether the words between two values make them a list, as in "it prints 1, 2 and 3".
pub fn goes_on_with_a_list(between: &str, after: &str) -> bool {
    let is_punctuation = |c: char| ", `*".contains(c);
    ["", "and"].contains(&between.trim_matches(is_punctuation)) && ends_well(after)
}

/// The same for inputs, which may have names, as in "x = 1, y = 2".
pub fn goes_on_with_inputs(between: &str, after: &str) -> bool {
    let named = between.trim_end().strip_suffix('=').map(str::trim_end);
    let named = named.filter(|name| !has(&words(name), "got actual expect* result* out*"));
    let is_in_name = |c: char| c.is_alphanumeric() || "_%".contains(c);
    let joint = named.map_or(between, |name| name.trim_end_matches(is_in_name));
    let ends_well_here = ends_well(after) || after.starts_with(' ') && named.is_some();
    !joint.is_empty() && goes_on_with_a_list(joint, "") && ends_well_here
}

/// The cue of a value that is set against the one before it on its line, whose cue was `last`. The
/// sentences are such as "from 3 to 6", "3 with the pass and 4 without" and "…; with it, 3".
pub fn in_answer_to(last: Cue, before: &str, after: &str) -> Option<Cue> {
    let (before, after) = (words(before), words(&after[..after.floor_char_boundary(40)]));
    let is_joined = matches!(last, Cue::Observed | Cue::Hinted)
        && before.last().is_some_and(|it| is_in(it, "and but"));
    match after.first().map(String::as_str) {
        _ if last == Cue::Baseline && (before == ["to"] || before == ["with", "it"]) => {
            Some(Cue::Hinted)
        }
        Some("without" | "before") if is_joined => Some(Cue::Baseline),
        Some("with" | "after") if is_joined && has(&before, "without before") => Some(Cue::Hinted),
        _ => None,
    }
}

/// Whose the two values of an assertion are, if just one of them is named like a reference.
pub fn of_sides(arguments: [&str; 2]) -> Option<[Cue; 2]> {
    let is_reference = |text: &str| {
        let words = words(text);
        has(&words, "expect* want* desired golden ref reference np numpy torch eager")
            && !has(&words, "iree mlir actual got compiled module mod main host")
    };
    match arguments.map(is_reference) {
        [false, true] => Some([Cue::Observed, Cue::Expected]),
        [true, false] => Some([Cue::Expected, Cue::Observed]),
        _ => None,
    }
}

/// Whether a label is `side`, perhaps after the `E` that pytest puts before each line of a failure.
pub fn is_side(label: &str, side: &str) -> bool {
    label.strip_prefix("E ").unwrap_or(label).trim() == side
}

/// The cue of a value that a script builds, or that a sentence gives a name, as in "for x = 5".
fn of_variable(
    before: &str,
    clause: &[String],
    is_bare_number: bool,
    is_prose: bool,
) -> Option<Cue> {
    let is_built = ["np.", "numpy.", "torch."].iter().any(|module| before.ends_with(module));
    let name = before.trim_end().strip_suffix('=');
    if !is_built && (name.is_none() || has(clause, "got actual result* output*")) {
        return None;
    }
    let is_input = match name {
        _ if is_built => true,
        Some(name) if is_prose => {
            (!is_bare_number || has(clause, "for with when given %* input*"))
                && !name.ends_with('=')
        }
        Some(name) => !is_bare_number && !name.contains(['(', '{', '%']),
        None => false,
    };
    Some(match () {
        _ if has(clause, "expect* golden") => Cue::Expected,
        _ if is_input && !has(clause, "shape* size* dim* stride* axis atol rtol") => Cue::Input,
        _ => Cue::Ignored,
    })
}

/// The cue of a value that has words before it on its own line.
pub fn in_line(before: &str, after: &str, is_bare_number: bool, is_prose: bool) -> Cue {
    let clause = last_clause(before);
    let cue = of_clause(before);
    if let Some(cue) = of_variable(before, &clause, is_bare_number, is_prose) {
        return cue;
    }
    let nearest = clause.iter().rev().find(|word| !is_in(word, FILLERS));
    if is_prose && nearest.is_some_and(|word| is_in(word, "initiali*")) {
        let is_input = has(&clause, "tensors input* arg args argument*");
        return if is_input { Cue::Input } else { Cue::Ignored };
    }
    let lists = [EXPECTED, CONTRAST, FRAMEWORKS, REFERENCE, BASELINE, OBSERVED, HINTED, INPUTS];
    let is_adjacent = nearest.is_some_and(|word| lists.iter().any(|list| is_in(word, list)))
        || starts_a_change(&clause)
        || ends_a_fold(&clause);
    let is_label = before.trim_end_matches(['*', '`', ' ']).ends_with(':');
    // In a script, `return 0` and `print([1, 2])` are code.
    let is_remark = before.trim_start().starts_with(['#', '/'])
        || before.starts_with("  ")
        || before.starts_with(" (");
    let is_script = !is_prose && !is_label && !is_remark && clause.len() < 3;
    let sentence = words(last_sentence(before));
    let is_a_count =
        has(&sentence, "counting") || sentence.windows(2).any(|it| it == ["number", "of"]);
    let is_about_another = has(&clause, OTHER_THINGS)
        || is_a_count && is_bare_number
        || last_sentence(before).contains("$?")
        || is_bare_number && !ends_well(after);
    match cue {
        _ if is_script || is_about_another || !(is_adjacent || is_label) => Cue::Ignored,
        Cue::None if is_bare_number => Cue::Ignored,
        Cue::Hinted if !is_label && nearest.is_some_and(|it| is_in(it, "with after")) => {
            Cue::Ignored
        }
        cue => cue,
    }
}

/// The cue of a value that starts its line. `label` is the line above.
pub fn above(label: &str, after: &str, is_prose: bool) -> Cue {
    if is_prose && after.contains(char::is_alphabetic) || !ends_well(after) {
        return Cue::Ignored;
    }
    let utility = label.strip_prefix("$ ").and_then(|command| command.split(' ').next());
    if has(&last_clause(label), "shape* version* diff difference* exit")
        || label.contains("$?")
        || utility.is_some_and(|name| is_in(name, "echo wc ls grep git nproc"))
    {
        return Cue::Ignored;
    }
    // A statement of a script, such as `>>> print(f(x))`, may show any value.
    if label.starts_with(">>>") || label.starts_with("print(") || label.starts_with("In [") {
        return if has(&words(label), FRAMEWORKS) { Cue::None } else { Cue::Hinted };
    }
    of_clause(label)
}

/// What becomes of the cue that `label` gives, in a section such as "Expected behavior".
pub fn under(heading: &str, label: &str, cue: Cue) -> Cue {
    const CONTRARY: &str = "got get actual* observ* but however currently now instead vs";
    let is_contradicted = has(&words(heading), CONTRARY) || has(&words(label), CONTRARY);
    match (cue, of_clause(heading)) {
        (Cue::None | Cue::Hinted | Cue::Observed, Cue::Expected) if !is_contradicted => {
            Cue::Expected
        }
        (Cue::None | Cue::Hinted, Cue::Observed) if has(&words(heading), "actual* observed") => {
            Cue::Observed
        }
        (cue, _) => cue,
    }
}

/// Whether the words before a number say that it is every element, as in "the output is all 7".
pub fn is_of_every_element(before: &str) -> bool {
    last_clause(before).last().is_some_and(|word| word == "all")
}

/// Whether a line tells of a run that went otherwise than another, or that gave no output at all.
pub fn tells_of_another_run(line: &str) -> bool {
    const SIGNS: &str = "inconsisten* nondetermin* crash* segfault* segmentation sigsegv sigfpe \
                         exception abort* hangs garbage";
    has(&words(line), SIGNS)
}

/// Whether words that follow an output complain of a run with some flag, or on some back end.
pub fn faults_another_run(text: &str) -> bool {
    const FAULTS: &str = "differ* wrong* incorrect* off mismatch* bad broken fail* nothing";
    text.split(". ").any(|sentence| {
        let words = words(sentence);
        has(&words, FAULTS) && (has_flag(sentence) || has(&words, PLACES))
    })
}

/// Whether a line says that some of the IR was left out.
pub fn tells_of_an_omission(line: &str) -> bool {
    line.trim() == "..." || has(&words(line), "omit* elided snip snipped abridged excerpt")
}

/// Where a line says that a run of the program ended in an arithmetic trap.
pub fn trap(line: &str, follows_a_run: bool) -> Option<usize> {
    let line = line.to_ascii_lowercase().replace("floating-", "floating ");
    let at = line.find("floating point exception").or_else(|| line.find("sigfpe"))?;
    let sentence = words(last_sentence(&line[..at]));
    let is_outcome = match &sentence[..] {
        [] => follows_a_run,
        _ => {
            has(&sentence, "result* output*")
                && !has(&sentence, "if not no")
                && !has(&sentence, VARIANTS)
        }
    };
    is_outcome.then_some(at)
}

/// Whether what follows a value in an output is the reporter's remark, as in `0  # should be 1`.
pub fn is_annotation(after: &str) -> bool {
    let after = after.trim_start();
    after.starts_with("<-")
        || after.starts_with(['#', '/']) && after.contains(|c: char| c.is_ascii_digit())
}
