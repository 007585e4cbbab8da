use ulpwise_num::{Elem, Float, MxValue};
use ulpwise_tensor::Tensor;

use super::*;
use crate::job::{Options, Program, Settings, Sliced};

const PROGRAM: &str = "!number = f16
func.func private @other(%one: i8) -> i8 { return %one : i8 }
func.func @main() -> !number {
  %zero = arith.constant 0 : index
  %step = arith.constant 1 : index
  %three = arith.constant 3 : index
  %one = arith.constant 1.0 : f16
  %start = arith.constant 2047.0 : f16
  %sum = scf.for %i = %zero to %three step %step iter_args(%total = %start) -> f16 {
    %next = arith.addf %total, %one : f16
    scf.yield %next : f16
  }
  return %sum : f16
}";

#[test]
fn a_float_is_taken_apart() {
    // 0.1 in f16 is 1638 * 2^-14.
    let number = &bits(&Tensor::scalar(Elem::F16, 0x2E66), 0).unwrap().numbers[0];
    let fields: Vec<_> = number.fields.iter().map(|it| (&*it.digits, &*it.meaning)).collect();
    assert_eq!(fields, [("0", "+"), ("01011", "2^-4"), ("1001100110", "1.599609375")]);
    assert_eq!(number.exact, "0.0999755859375");
    let neighbours = number.neighbours.clone().map(Option::unwrap);
    assert_eq!(neighbours, ["0.09991455078125", "0.10003662109375"]);
    let least = &bits(&Tensor::scalar(Elem::F16, 1), 0).unwrap().numbers[0];
    assert_eq!((&*least.exact, &*least.fields[1].meaning), ("5.9604644775390625e-8", "2^-14"));
}

#[test]
fn an_mx_element_shows_its_scale() {
    let elem = Elem::Scaled(MxValue::Float(Float::from_name("f4E2M1FN").unwrap()));
    let found = bits(&Tensor::scalar(elem, 129 << 8 | 0b0011), 0).unwrap();
    assert_eq!(
        [&found.value, &found.numbers[0].exact, &found.numbers[1].exact],
        ["6.0", "1.5", "4"]
    );
}

#[test]
fn a_window_ends_with_its_tensor() {
    let tensor = Tensor::from_ints(Elem::I8, &[0, 1, 2, 3, 4, 5, 6]);
    let window = Window { start: 3, stride: 3, rows: 2, columns: 2 };
    assert_eq!(window.cells(&tensor), [vec!["3", "4"], vec!["6"]]);
    assert_eq!(
        window.heat_map(&tensor, false, [512; 2]).levels[..],
        [0, 84, HeatMap::TOP, HeatMap::EMPTY]
    );
    assert_eq!(bits(&tensor, 7), None);
}

#[test]
fn a_shrunken_map_keeps_one_nan() {
    let bits = (0..2048).map(|at| if at == 1001 { 0x7E00 } else { 0x3C00 });
    let tensor = Tensor::from_bits(Elem::F16, &[2048], bits);
    let map = Window { start: 0, stride: 2048, rows: 1, columns: 2048 }
        .heat_map(&tensor, false, [512; 2]);
    assert_eq!(map.levels.iter().position(|&level| level == HeatMap::SPECIAL), Some(250));
}

#[test]
fn every_element_can_be_the_one_that_a_pixel_shows() {
    let (mut random, shape) = (fastrand::Rng::with_seed(3), [70, 90]);
    let window = Window { start: 0, stride: 90, rows: 70, columns: 90 };
    for _ in 0..20 {
        let (outlier, size) = (random.u64(..70 * 90), [random.u64(1..9), random.u64(1..9)]);
        let tensor =
            Tensor::from_bits(Elem::I8, &shape, (0..70 * 90).map(|at| (at == outlier).into()));
        let map = window.heat_map(&tensor, false, size);
        let pixel = map.levels.iter().position(|&level| level == HeatMap::TOP).unwrap() as u64;
        let block = window.under_pixel(&map, [pixel / size[1], pixel % size[1]]);
        assert_eq!(block.extreme(&tensor, false), Some(outlier));
    }
}

#[test]
fn one_large_error_does_not_flatten_the_others() {
    // Beside 1.0, f16 values are 2^-10 apart, so these are off by 0, 3 and 255 ULPs.
    let values = Tensor::from_bits(Elem::F16, &[3], [0x3C00, 0x3C03, 0x3CFF]);
    let tensor =
        values.with_shadow_value(Some(Tensor::splat(Elem::F64, &[3], 1f64.to_bits().into())));
    let map = Window { start: 0, stride: 3, rows: 1, columns: 3 }.heat_map(&tensor, true, [9; 2]);
    // The logarithm of 4 is a quarter of that of 256.
    assert_eq!(map.levels[..], [0, HeatMap::TOP / 4, HeatMap::TOP]);
}

#[test]
fn a_count_says_so_if_watching_stopped_first() {
    let text = "func.func @main() {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 100000 {
      %sum = arith.addi %i, %j : index
    }
    %twice = arith.addi %i, %i : index
  }
  return
}";
    let value_list = value_list_of(text);
    let outer = value_list.iter().find(|held| &text[held.listed.span.range()] == "%i").unwrap();
    assert!(outer.listed.preview.ends_with(", until watching stopped)"), "{:?}", outer.listed);
}

#[test]
fn names_lead_to_their_own_definitions() {
    let found = crate::paste::find(PROGRAM).unwrap();
    for (name, definition, detail) in [
        ("%one", "%one = ", "f16"),
        ("%total", "%total = ", "f16"),
        ("!number", "!number = ", "f16"),
        ("@other", "func.func private", "(i8) -> i8"),
    ] {
        let found = lookup(&found, name, PROGRAM.rfind(name).unwrap() as u32 + 1).unwrap();
        assert_eq!(
            (found.span.range().start, &*found.detail),
            (PROGRAM.find(definition).unwrap(), detail)
        );
    }
}

fn value_list_of(text: &str) -> Vec<Held> {
    let found = crate::paste::find(text).unwrap();
    let parts: Vec<_> = found.parts().collect();
    let program =
        Program::load(&parts, None, &Options::default(), &mut vec![], &mut vec![]).unwrap();
    let mut work = Sliced::new(async move |pace| {
        let (arguments, settings) = (Vec::new(), Settings::default());
        watch(&crate::explain::Runs::new(program, arguments, 0, settings, pace), None).await
    });
    std::iter::repeat_with(|| work.resume()).flatten().next().unwrap()
}

#[test]
fn a_memref_shows_what_it_ends_as() {
    let text = "func.func @main() {
  %seven = arith.constant 7 : i8
  %unused = memref.alloca() : memref<2xi8>
  %whole = memref.alloc() : memref<3xi8>
  %tail = memref.subview %whole[1] [2] [1] : memref<3xi8> to memref<2xi8, strided<[1], offset: 1>>
  linalg.fill ins(%seven : i8) outs(%tail : memref<2xi8, strided<[1], offset: 1>>)
  memref.dealloc %whole : memref<3xi8>
  return
}";
    let value_list = value_list_of(text);
    let previews = value_list.iter().map(|it| (&text[it.listed.span.range()], &*it.listed.preview));
    let expected = [
        ("%seven", "7"),
        ("%unused", "ends as all undefined"),
        ("%whole", "ends as [undefined, 7, 7]"),
        ("%tail", "ends as [7, 7]"),
    ];
    assert_eq!(previews.collect::<Vec<_>>(), expected);
}

#[test]
fn a_value_in_a_loop_is_a_row_with_its_shadow() {
    let value_list = value_list_of(PROGRAM);
    let next =
        value_list.iter().find(|held| &PROGRAM[held.listed.span.range()] == "%next").unwrap();
    assert_eq!(next.listed.preview, "2048.0, 2048.0, 2048.0 (3 times)");
    assert_eq!(bits(&next.tensor, 2).unwrap().shadow.unwrap(), "2050.0");
    assert_eq!(bits(&value_list[0].tensor, 0).unwrap().ulps, Some(1.0));
}

#[test]
fn an_op_has_the_summary_above_its_row() {
    let ops = vocabulary().ops;
    let help = ops.iter().find(|op| op.name == "tosa.reverse").unwrap();
    assert_eq!(help.summary, "Reverses the order along an axis.");
    assert_eq!(help.signature, "(input1) {axis} -> output");
    for op in ops {
        assert!(op.summary.ends_with('.'), "{}: {}", op.name, op.summary);
    }
}
