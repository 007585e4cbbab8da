//! The parameters of dialect types and attributes.

use ulpwise_ir::{Attr, Brackets, Fields, Param, Type};
use ulpwise_num::{Elem, Float};

use super::ops::read;
use crate::{parse_attr, parse_type};

fn params(body: &str) -> Vec<Param> {
    let text = format!("#a.b<{body}>");
    let attr = parse_attr(&text).unwrap();
    assert_eq!(attr.to_string(), text);
    attr.params_of("a.b").unwrap().to_vec()
}

#[test]
fn parts_and_text_make_the_same_attribute() {
    let parts = [
        Param::Sequence([Param::keyword("mode"), Param::keyword("dense")].into()),
        Param::field("sizes", Param::ints(&[1, -2])),
        Param::field("ty", Param::Type(parse_type("tensor<2xf32>").unwrap())),
        Param::List(
            Brackets::Curly,
            [Param::Attr(Attr::string("x, y")), Param::keyword("?")].into(),
        ),
        Param::Attr(Attr::dialect("a.c", [Param::Attr(Attr::i64(3))])),
    ];
    let text = r#"mode dense, sizes = [1, -2], ty = tensor<2xf32>, {"x, y", ?}, #a.c<3 : i64>"#;
    assert_eq!(params(text), parts);
    assert_eq!(Attr::dialect("a.b", parts).to_string(), format!("#a.b<{text}>"));
    assert_eq!(parse_type("!a.b<i8>").unwrap(), Type::dialect("a.b", [Param::Type(Type::int(8))]));
}

#[test]
fn a_struct_is_read_by_name() {
    let params = params("a=[1,-2],b = f<x, y>, c = 3, d = [p, q], e = 1e-5,");
    let fields = Fields::new(&params).unwrap();
    assert_eq!((fields.ints("a"), fields.int("c")), (Some(vec![1, -2]), Some(3)));
    assert_eq!((fields.ints("absent"), fields.ints("d")), (Some(vec![]), None));
    assert_eq!(fields.get("e").unwrap().as_f64(), Some(1e-5));
    assert!(Fields::new(&self::params("a = 1, a = 2")).is_none());
}

#[test]
fn a_leading_type_is_that_of_the_floats() {
    let part = |value: f32| Attr::Float(value.to_bits().into(), Elem::Float(Float::F32).into());
    assert_eq!(params(":f32 1e-1, -2.0"), [part(0.1), part(-2.0)].map(Param::Attr));
}

#[test]
fn a_word_may_start_with_a_digit() {
    let words = [Param::keyword("8k"), Param::keyword("1.1.draft"), Param::Int(-16)];
    assert_eq!(params("8k, 1.1.draft, -0x10"), words);
}

#[test]
fn an_item_in_an_unknown_syntax_stays_text() {
    let verbatim = Param::field("a", Param::Verbatim("tensor<what, 2>".into()));
    assert_eq!(params("a = tensor<what, 2>, 1"), [verbatim, Param::Int(1)]);
}

#[test]
fn any_balanced_body_is_printed_as_it_was_written() {
    const TERMS: [&str; 20] = [
        "a", "1", "-", "1.5", "1e", "=", ",", ":", " ", "->", "é", "\"s\"", "#x", "#x.y", "!x.y",
        "@", "f32", "tensor", "sparse", "loc",
    ];
    fn body(random: &mut fastrand::Rng, depth: u32) -> String {
        let term = |_| match random.usize(..TERMS.len() + 4).checked_sub(TERMS.len()) {
            Some(kind) if depth < 4 => {
                let [open, close] = Brackets::ALL[kind].tokens();
                format!("{open}a{} {close}", body(random, depth + 1))
            }
            _ => TERMS[random.usize(..TERMS.len())].to_string(),
        };
        (0..6).map(term).collect()
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        params(&format!("a{} ", body(&mut random, 0)));
    }
}

#[test]
fn deep_bodies_do_not_overflow_the_stack() {
    params(&format!("{}{}", "#a.b<[".repeat(3000), "]>".repeat(3000)));
    let aliases: String = (0..1000).map(|n| format!("#a{} = #a.b<#a{n}>\n", n + 1)).collect();
    assert_eq!(read(&format!("#a0 = 1\n{aliases}")).diagnostics, []);
}
