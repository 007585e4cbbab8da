//! Builds a module with no text, as a reader of bytecode or of a flatbuffer would.

use std::sync::Arc;

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Blob, Dim, Location, Param, Type, ValueId};
use ulpwise_syntax::{Builder, PrintOptions, build, print};
use ulpwise_tensor::Buffer;
use ulpwise_verify::verify;

/// Stands in for a mapped file: a header of 8 bytes, and then the `i32` values 3 and -4.
#[repr(align(8))]
struct File([u8; 16]);

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

fn tensor(shape: &[u64]) -> Type {
    Type::tensor(&Dim::from_shape(shape), Type::int(32))
}

/// Adds `@main`, which returns the value that `body` computes from its one argument.
fn main_function(
    builder: &mut Builder,
    [argument, result]: [Type; 2],
    body: impl FnOnce(&mut Builder, ValueId) -> Result<ValueId>,
) -> Result<()> {
    let ty = Attr::Type(Type::function(vec![argument.clone()], vec![result]));
    let attrs = [("sym_name", Attr::string("main")), ("function_type", ty)];
    let mut function = builder.draft("func.func", &[], &attrs);
    function.regions.push(builder.try_region(&[argument], |builder, arguments| {
        let result = body(builder, arguments[0])?;
        builder.add(builder.draft("func.return", &[result], &[]), Vec::new()).map(drop)
    })?);
    builder.add(function, Vec::new()).map(drop)
}

fn add(
    builder: &mut Builder,
    name: &str,
    operands: &[ValueId],
    attrs: &[(&str, Attr)],
    shape: &[u64],
) -> Result<ValueId> {
    let op = builder.add(builder.draft(name, operands, attrs), vec![tensor(shape)])?;
    Ok(builder.module[op].results[0])
}

#[test]
fn old_tosa_with_a_borrowed_blob_is_upgraded() {
    let file = Arc::new(File(*b"weights:\x03\0\0\0\xFC\xFF\xFF\xFF"));
    let module = build(registry(), |builder| {
        let blob = Blob::new(Buffer::borrowed(file.clone(), 8..16).unwrap(), 4);
        builder.module.resources.add_blob("w", blob);
        main_function(builder, [tensor(&[2]), tensor(&[1, 2])], |builder, x| {
            let weights = builder.module.resources.constant("w", tensor(&[1, 2]));
            let weights = weights.map_err(|message| Diagnostic::invalid(builder.span, message))?;
            let zeros = add(builder, "tensor.empty", &[], &[], &[1, 2])?;
            // Ranks could differ only in old releases, and it takes the next op to show that this
            // is one: `value` is now `values`.
            let sum = add(builder, "tosa.add", &[x, zeros], &[], &[1, 2])?;
            let weights = add(builder, "tosa.const", &[], &[("value", weights)], &[1, 2])?;
            add(builder, "tosa.div", &[sum, weights], &[], &[1, 2])
        })
    })
    .unwrap();
    assert_eq!(verify(&module), []);

    let values = module.all_ops().find_map(|op| match module[op].attrs.get("values") {
        Some(values) if &*module[op].name == "tosa.const" => values.to_tensor(),
        _ => None,
    });
    let values = values.unwrap();
    assert_eq!(Vec::from_iter(values.ints()), [3, -4]);
    assert!(std::ptr::eq(values.dense_bytes().unwrap(), &file.0[8..]));

    let expected = r#"module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<1x2xi32> {
    %0 = tensor.empty() : tensor<1x2xi32>
    %1 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.reshape %arg0, %1 : (tensor<2xi32>, !tosa.shape<2>) -> tensor<1x2xi32>
    %3 = tosa.add %2, %0 : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
    %4 = "tosa.const"() <{values = dense_resource<w> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
    %5 = tosa.intdiv %3, %4 : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
    return %5 : tensor<1x2xi32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      w: "0x0400000003000000FCFFFFFF"
    }
  }
#-}
"#;
    assert_eq!(print(&module, registry(), &PrintOptions::default()), expected);
}

/// The product of a vector with itself, as `mhlo` spelled it, contracted along `axis`.
fn mhlo_dot(axis: i64) -> ulpwise_ir::Module {
    let fields = ["lhs_contracting_dimensions", "rhs_contracting_dimensions"]
        .map(|key| Param::field(key, Param::ints(&[axis])));
    let attrs = [("dot_dimension_numbers", Attr::dialect("mhlo.dot", fields))];
    let read = |builder: &mut Builder| {
        main_function(builder, [tensor(&[2]), tensor(&[])], |builder, x| {
            let mut dot = builder.draft("mhlo.dot_general", &[x, x], &attrs);
            dot.location = Some(Location::file("model.py", 4, 9));
            let dot = builder.add(dot, vec![tensor(&[])])?;
            Ok(builder.module[dot].results[0])
        })
    };
    build(registry(), read).unwrap()
}

#[test]
fn attributes_and_locations_made_from_parts_reach_the_rules() {
    let module = mhlo_dot(0);
    assert_eq!(verify(&module), []);
    let text = print(&module, registry(), &PrintOptions::default());
    assert!(text.contains("stablehlo.dot_general %arg0, %arg0, contracting_dims = [0] x [0]"));

    let errors = format!("{:?}", verify(&mhlo_dot(1)));
    assert!(errors.contains("it was compiled from model.py:4:9"), "{errors}");
}

#[test]
fn an_unknown_op_is_an_error() {
    let read = |builder: &mut Builder| add(builder, "no.such_op", &[], &[], &[]).map(drop);
    assert_eq!(build(registry(), read).unwrap_err().kind, Kind::Unsupported);
}
