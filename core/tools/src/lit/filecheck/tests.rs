use super::*;

/// Flags, checks, input, and whether LLVM 22's FileCheck accepts them.
const CASES: &[(&str, &str, &str, bool)] = &[
    ("", "CHECK: a  b\nCHECK: c", "a \t b\nx\nc", true),
    ("", "CHECK: c\nCHECK: a", "a\nc", false),
    ("", "CHECK: a\nCHECK-NEXT: c", "a\nb\nc", false),
    ("", "CHECK: a\nCHECK-NEXT: c", "a c", false),
    ("", "CHECK: a\nCHECK-SAME: b\nCHECK-NEXT: c", "a b\nc", true),
    ("", "CHECK: a\nCHECK-SAME: b", "a\nb", false),
    ("", "CHECK-NEXT: a", "a", false),
    ("", "CHECK: a\nCHECK-EMPTY:\nCHECK-NEXT: c", "a\n\nc", true),
    ("", "CHECK: a\nCHECK-EMPTY:", "a\nc\n\n", false),
    ("", "CHECK: a\nCHECK-NOT: b\nCHECK: c", "b a c b", true),
    ("", "CHECK: a\nCHECK-NOT: b", "a c b", false),
    ("", "CHECK-DAG: b\nCHECK-DAG: a\nCHECK: c", "a b c", true),
    ("", "CHECK-DAG: a\nCHECK-DAG: a", "a b", false),
    ("", "CHECK-DAG: b\nCHECK-NOT: x\nCHECK-DAG: a", "a b", false),
    ("", "CHECK-COUNT-2: a\nCHECK-NOT: a", "a\na\n", true),
    ("", "CHECK-COUNT-3: a", "a\na\n", false),
    ("", "CHECK-LABEL: f\nCHECK: x\nCHECK-LABEL: g", "f\ng\nx", false),
    ("", "CHECK{LITERAL}: [[1, 2]] {{", "[[1, 2]] {{", true),
    ("", "CHECK: [[1, 2]]", "[[1, 2]]", false),
    ("", "CHECK: {{\\[\\[}}1{{[][]+}} {{{.*}}} {{a|b}}c", "[[1]] {x} bc", true),
    ("", "CHECK: a{{[^x]*}}b", "a\nb", false),
    ("", "CHECK: a{{[[:space:]]+}}b", "a\nb", true),
    ("", "CHECK: %[[V:[0-9]+]] =\nCHECK: load [%[[V]]]", "%12 =\nload [%12]", true),
    ("", "CHECK: [[V:%.*]] =\nCHECK: use [[[V]]]", "%1 =\nuse [%2]", false),
    ("", "CHECK: add [[V:%[0-9]]], [[V]]", "add %1, %2\nadd %3, %3", true),
    ("", "CHECK: add [[V:%[0-9]]], [[V]]", "add %1, %2", false),
    ("", "CHECK-NOT: [[V]]", "a", false),
    ("", "CHECK: r[[#N:]]\nCHECK: r[[#N+1]] [[#%x,N - 1]] [[@LINE+1]]", "r16\nr17 f 3", true),
    ("", "CHECK: r[[#N:]]\nCHECK: r[[#N+1]]", "r1\nr3", false),
    ("", "COM: CHECK: x\nRUN: CHECK: x\nXCHECK: x\nCHECK: a", "a", true),
    ("", "nothing", "a", false),
    ("", "CHECK-NOT: a", "", false),
    ("--allow-empty", "CHECK-NOT: a", "", true),
    ("--check-prefixes=A,A-B", "A: a\nA-B-NEXT: b\nCHECK: c", "a\nb", true),
    ("--check-prefix A --check-prefix=B", "A: a", "a", false),
    ("--implicit-check-not=x", "CHECK: a\nCHECK: x", "a x b", true),
    ("--implicit-check-not=x", "CHECK: a\nCHECK: x", "a x x", false),
    ("--match-full-lines", "CHECK: a", "a b", false),
    ("--strict-whitespace", "CHECK: a b", "a  b", false),
    ("-DT=f32 --ignore-case", "CHECK: X[[T]]", "xf32", true),
    ("--enable-var-scope", "CHECK: [[V:a]]\nCHECK-LABEL: f\nCHECK: [[V]]", "a f a", false),
    ("", "CHECK: a\nCHECK_POINT: x\nCHECK-LABEL-NOT: x\nCHECK{FOO}: x\nCHECK : x", "a", true),
    ("", "CHECK{ LITERAL, LITERAL }: [[", "[[", true),
    ("", "CHECK: a\nCOM{LITERAL}: CHECK: x", "a", false),
    ("", "CHECK-LABEL: a [[#N:]]", "a 1", true),
    ("", "CHECK: [[#%#x,N:]]\nCHECK: [[#N+1]]", "0xf\n0x10", true),
    ("", "CHECK: [[#%.3d,N:]]\nCHECK: [[#N-1]]", "-009\n-010", true),
    ("", "CHECK: x[[#mul(010, (1 - -2))]]", "x24", true),
    ("", "CHECK: {{()[]a-][[:alpha:]]{1,255}$}}", "-b", true),
    ("-D#N=1 -D#M=N+1", "CHECK: a [[#M]]", "a 2", true),
    ("--check-prefixes=A,A-B", "A-B: a", "a", false),
    ("--comment-prefixes=SKIP", "SKIP: CHECK: x\nCOM: CHECK: a", "a", true),
    ("--implicit-check-not=x", "nothing", "a", true),
    ("--match-full-lines", "CHECK{LITERAL}: a", "a b", true),
];

fn faults(flags: &str, checks: &str, input: &str) -> Vec<Diagnostic> {
    let words: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
    check(checks, input, &Options::parse(&words).unwrap())
}

#[test]
fn agrees_with_llvm() {
    for &(flags, checks, input, accepted) in CASES {
        let faults = faults(flags, checks, input);
        assert_eq!(faults.is_empty(), accepted, "{checks:?} on {input:?}: {faults:?}");
    }
}

/// LLVM 22's FileCheck rejects each of these lines, although none would fail to match.
#[test]
fn a_malformed_directive_is_an_error() {
    let late_group = format!("CHECK-NOT: {}[[V:z]][[V]]", "{{(z)}}".repeat(9));
    for (line, words) in [
        ("CHECK_NEXT: b", "misspelled"),
        ("CHECK_COUNT-1{LITERAL}: b", "misspelled"),
        ("CHECK-NOT-SAME: z", "cannot be combined"),
        ("CHECK-EMPTY-NOT:", "cannot be combined"),
        ("CHECK-COUNT-1 b", "expected a count"),
        ("CHECK-COUNT-+1: b", "expected a count"),
        ("CHECK: b{{}}", "is empty"),
        ("CHECK: {{b|}}", "empty alternative"),
        ("CHECK: {{b.*?}}", "nothing to repeat"),
        ("CHECK: [[V:b{1,256}]]", "at most 255"),
        ("CHECK: {{[a-c-e]}}", "makes no range"),
        ("CHECK: {{[[:word:]]}}", "unknown class"),
        ("CHECK-NOT: {{z\\1}}", "back reference"),
        ("CHECK-NOT: z[[@LINE + 1]]", "`@LINE+N`"),
        ("CHECK-NOT: z[[#N+]]", "a number or a variable"),
        ("CHECK-NOT: z[[#N 1]]", "`+` or `-`"),
        ("CHECK-NOT: z[[#N-2]]", "has a sign"),
        ("CHECK-NOT: z[[#N+H]]", "different formats"),
        ("CHECK-NOT: z[[#%x,N:]]", "another format"),
        ("CHECK-NOT: z[[#M:]] [[#M]]", "that defines it"),
        ("CHECK-NOT: z[[#S:]]", "string variable already"),
        ("CHECK-NOT: z[[N:.]]", "numeric variable already"),
        (&late_group, "later directive"),
    ] {
        let checks = format!("CHECK: [[S:a]] [[#N:]] [[#%x,H:]]\n{line}");
        let faults = faults("", &checks, "a 1 1\nb\n");
        assert!(faults.len() == 1 && faults[0].message.contains(words), "{line}: {faults:?}");
    }
}

/// LLVM 22's FileCheck rejects each of these too.
#[test]
fn a_malformed_flag_is_an_error() {
    for flags in [
        "--check-prefixes=A,",
        "--check-prefixes=A,A",
        "--check-prefix=A:",
        "--check-prefix=RUN",
        "--comment-prefixes=CHECK",
        "--dump-input=sometimes",
        "-D1X=a",
        "-D#N=M",
        "-DN=1 -D#N=1",
    ] {
        let words: Vec<_> = flags.split(' ').map(str::to_owned).collect();
        assert!(Options::parse(&words).is_err(), "{flags}");
    }
}

#[test]
fn a_failure_points_at_the_pattern_and_shows_the_nearest_line() {
    let checks = "// CHECK: [[V:%.]] =\n// CHECK: return [[V]] : i32\n";
    let [fault] = &faults("", checks, "%0 = a\n%1 = b\nreturn %1 : i32\n")[..] else { panic!() };
    assert_eq!(&checks[fault.span.unwrap().range()], "return [[V]] : i32");
    assert_eq!(fault.notes[1].message, "`V` is `%0`");
    assert_eq!(fault.notes[2].message, "the nearest miss is on output line 3: return %1 : i32");
}

#[test]
fn no_pattern_panics() {
    let atoms = [
        "{{",
        "}}",
        "[[",
        "]]",
        "[",
        "]",
        "#",
        "V",
        ":",
        "\\",
        "(",
        ")",
        "*",
        "é",
        "-",
        "^",
        "\nCHECK-DAG: ",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let pattern: String =
            (0..random.usize(..9)).map(|_| atoms[random.usize(..atoms.len())]).collect();
        let checks = format!("CHECK: {pattern}");
        for fault in faults("", &checks, "é V [[é]] -\n") {
            assert!(checks.get(fault.span.unwrap().range()).is_some());
        }
    }
}

/// Were each searched for from the start, these would take two hundred million searches.
#[test]
fn like_patterns_in_any_order_take_one_pass() {
    let checks = String::from_iter((0..20_000).map(|n| format!("CHECK-DAG: [[V{n}:a]]\n")));
    let faults = |lines| check(&checks, &"a\n".repeat(lines), &Options::default()).len();
    assert_eq!((faults(20_000), faults(19_999)), (0, 1));
}
