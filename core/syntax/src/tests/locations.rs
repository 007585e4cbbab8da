//! Locations as trees.

use ulpwise_ir::{Attr, Location, LocationKind};

use super::ops::{errors, read};
use crate::parse_attr;

fn location(inside: &str) -> Location {
    match parse_attr(&format!("loc({inside})")).unwrap() {
        Attr::Location(location) => location,
        other => panic!("{other} is no location"),
    }
}

#[test]
fn each_kind_is_printed_as_mlir_prints_it() {
    for (text, innermost) in [
        ("unknown", None),
        (r#""name""#, None),
        (r#""f.py":1"#, Some("f.py:1")),
        (r#""f.py":1:2 to :9"#, Some("f.py:1:2")),
        (r#""f.py":1:2 to 3:4"#, Some("f.py:1:2")),
        (r#""a\22:1"("f.py":5:6)"#, Some("f.py:5:6")),
        (r#"callsite("g"(unknown) at callsite("f.py":7:8 at "h.py":9:1))"#, Some("f.py:7:8")),
        (r#"fused<"pass">["x", fused["f.py":3:4]]"#, Some("f.py:3:4")),
    ] {
        let location = location(text);
        assert!(!matches!(location.kind(), LocationKind::Verbatim(_)), "{text}");
        assert_eq!(location.to_string(), text);
        assert_eq!(location.innermost().map(ToString::to_string).as_deref(), innermost);
    }
    assert_eq!(location(r#""f.py":1:2"#), Location::file("f.py", 1, 2));
}

#[test]
fn a_location_in_an_unknown_syntax_stays_text() {
    for text in ["#a.place<1>", r#"callsite("f" at ...)"#] {
        assert_eq!(*location(text).kind(), LocationKind::Verbatim(text.into()));
    }
    let undefined = errors(r#""a.b"() : () -> () loc("f"(#nowhere))"#);
    assert!(undefined[0].2.contains("'#nowhere' is not defined"));
}

#[test]
fn aliases_cannot_make_a_location_deep_or_huge() {
    for form in [r#""n"(@)"#, "fused[@, @]"] {
        let alias = |n| format!("#l{} = loc({})\n", n + 1, form.replace('@', &format!("#l{n}")));
        let aliases: String = (0..20_000).map(alias).collect();
        let parsed =
            read(&format!("#l0 = loc(unknown)\n{aliases}\"a.b\"() : () -> () loc(#l20000)"));
        assert_eq!(parsed.diagnostics, []);
        let op = parsed.module.all_ops().nth(1).unwrap();
        assert!(parsed.module[op].location.as_ref().unwrap().to_string().len() < 10_000);
    }
}
