//! Tells source code in another language from MLIR with mistakes in it.
//!
//! Python, C++ and LLVM IR have none of the prose that marks a report, and would otherwise reach the
//! parser whole. Only what MLIR never has counts here, so that a typo still gets the parser's error.

use super::line::{Look, lines};

const PYTHON: [&str; 7] = ["import ", "from ", "def ", "async def ", "class ", "print(", "#!/"];
const CPP: [&str; 12] = [
    "#include",
    "#define ",
    "#pragma ",
    "#if",
    "/*",
    "namespace ",
    "template ",
    "template<",
    "struct ",
    "static ",
    "void ",
    "int ",
];
const LLVM_IR: [&str; 6] =
    ["; ", "define ", "declare ", "source_filename ", "target datalayout ", "target triple "];
const LLVM_TYPES: [&str; 9] = ["i1", "i8", "i16", "i32", "i64", "ptr", "half", "float", "double"];

/// Whether a line of another language comes before the first line of MLIR, if there is any.
pub(super) fn starts_in_another_language(text: &str) -> bool {
    let code = lines(text).filter(|line| line.look() != Look::Comment);
    code.take_while(|line| !line.look().starts_ir()).any(|line| is_foreign(line.text.trim_ascii()))
}

fn is_foreign(line: &str) -> bool {
    if line.starts_with('%') {
        return is_llvm_instruction(line);
    }
    PYTHON.iter().chain(&CPP).chain(&LLVM_IR).any(|start| line.starts_with(start))
        || line.ends_with(';')
        || line.contains("R\"")
        || line.contains("'''")
        || is_assigned_call(line)
}

/// `%1 = add i32 %0, 1`. An op of MLIR has a colon before its types.
fn is_llvm_instruction(line: &str) -> bool {
    !line.contains(':') && line.split([' ', ',']).any(|word| LLVM_TYPES.contains(&word))
}

/// `x = np.ones(4)`.
fn is_assigned_call(line: &str) -> bool {
    let is_name = |text: &str| {
        !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_., ".contains(c))
    };
    line.split_once('=').is_some_and(|(target, value)| {
        is_name(target) && value.split_once('(').is_some_and(|(callee, _)| is_name(callee))
    })
}
