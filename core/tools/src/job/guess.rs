//! Chooses flags for a test that came without its RUN line, as the tests in a diff hunk do.

use ulpwise_passes::Pass;

use super::{Compiled, Expectations, Options, Strictness};

const INT_EXTENSIONS: &str = "int16,int4,doubleround,inexactround";
const FLOAT_EXTENSIONS: &str = "bf16,fp8e4m3,fp8e5m2,fft";
const DRAFT_EXTENSIONS: &str = "int64,shape,mxfp,mxfp_conv,mx_common,mx_fp4e2m1,mx_fp6e2m3,mx_fp6e3m2,mx_fp8e4m3,mx_fp8e5m2,mx_int8";

/// The pass that a test file's name suggests, such as `--canonicalize` for
/// `Tosa/canonicalize.mlir`.
pub fn passes_named_by(file: Option<&str>) -> Vec<String> {
    let name = file.and_then(|path| path.rsplit('/').next()).unwrap_or_default();
    let stem = name.trim_end_matches(".mlir").replace('_', "-");
    if Pass::parse(&stem, "").is_ok() {
        vec![format!("--{stem}")]
    } else if stem.contains("canonical") || stem.contains("fold") {
        vec!["--canonicalize".to_owned()]
    } else {
        Vec::new()
    }
}

/// The TOSA targets against which tests are commonly written.
fn targets() -> [String; 6] {
    let (first, draft) = ("specification_version=1.0", "specification_version=1.1.draft");
    let both = "profiles=pro_int,pro_fp";
    let common = "extensions=variable,controlflow";
    let all = format!("{common},{INT_EXTENSIONS},{FLOAT_EXTENSIONS}");
    [
        format!("{first} {both} {all}"),
        format!("{draft} {both}"),
        format!("{draft} {both} {all},{DRAFT_EXTENSIONS}"),
        format!("{first} {both}"),
        format!("{first} profiles=pro_int {common},{INT_EXTENSIONS}"),
        format!("{first} profiles=pro_fp {common},{FLOAT_EXTENSIONS}"),
    ]
}

/// Tries the pass that the file's name suggests, and then the usual TOSA targets. Returns the first
/// flags that meet the part's expectations, or else those with the fewest failures.
pub fn guess_flags(part: &str, file: Option<&str>, wrap: bool) -> Vec<String> {
    let named = passes_named_by(file);
    let Ok(expectations) = Expectations::read(part) else { return named };
    let validations = targets().into_iter().filter(|_| part.contains("tosa.")).map(|target| {
        vec![
            format!("--tosa-attach-target={target}"),
            "--tosa-validate=strict-op-spec-alignment".to_owned(),
        ]
    });
    let mut best = ([usize::MAX; 2], Vec::new());
    for flags in std::iter::once(named).chain(validations) {
        let Ok(options) = Options::parse(&flags) else { continue };
        let found = Compiled::parse(part, &options, wrap).transform(&options).diagnostics;
        let faults = [Strictness::Lines, Strictness::Words].map(|strictness| {
            let faults = expectations.judge(found.clone(), strictness);
            faults.iter().filter(|fault| fault.kind.is_error()).count()
        });
        if faults < best.0 {
            best = (faults, flags);
        }
        if faults == [0; 2] {
            break;
        }
    }
    best.1
}

/// Flags as they would be typed.
pub fn spell(flags: &[String]) -> String {
    let words: Vec<_> = flags
        .iter()
        .map(|flag| match flag.split_once('=') {
            Some((name, value)) if value.contains(' ') => format!("{name}=\"{value}\""),
            _ => flag.clone(),
        })
        .collect();
    words.join(" ")
}
