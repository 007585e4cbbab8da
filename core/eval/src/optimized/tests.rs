//! Holds the quick paths to the plain ones.

use std::rc::Rc;
use std::sync::Arc;

use fastrand::Rng;
use ulpwise_dialects::registry;
use ulpwise_kernel::{Context, Limits};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_syntax::{ParseOptions, parse};
use ulpwise_values::edges;

use super::code::{CompiledFunction, Instr, Operation};
use super::frame::Frame;
use super::hot::tests::check;
use super::storage::Cell;
use crate::Machine;

/// A machine that is about to run the first function.
pub fn machine(text: &str, cx: Context) -> Machine {
    let parsed = parse(text, registry(), &ParseOptions::default());
    let errors = [parsed.diagnostics, ulpwise_verify::verify(&parsed.module)].concat();
    assert!(errors.is_empty(), "{errors:?} in {text}");
    let module = Arc::new(parsed.module);
    let entry = module.children(module.root.unwrap()).next().unwrap();
    Machine::new(module, entry, Vec::new(), cx, 0).unwrap()
}

fn outcome(text: &str, cx: Context) -> Result<Vec<Vec<u128>>, String> {
    finish(&mut machine(text, cx))
}

/// The bits of the results, or the error with its notes.
pub fn finish(machine: &mut Machine) -> Result<Vec<Vec<u128>>, String> {
    loop {
        if let Some(results) = machine.resume().map_err(|error| format!("{error:?}"))? {
            return Ok(results.iter().map(|result| result.bits().collect()).collect());
        }
    }
}

/// Statements that take the carried `%v` and `%t` to `%w` and `%u`, at the indices `%i` and `%j`.
const BODIES: [&str; 17] = [
    "%count = affine.apply affine_map<(j) -> (6 - j)>(%j)
     %lanes = vector.create_mask %count : vector<4xi1>
     %a = vector.maskedload %m[%i, %j], %lanes, %v : MEMREF, vector<4xi1>, VECTOR into VECTOR
     %w = arith.addi %a, %ones : VECTOR
     vector.maskedstore %m[%c0, %j], %lanes, %w : MEMREF, vector<4xi1>, VECTOR
     %u = arith.addi %t, %t : TENSOR",
    "%a = vector.load %m[%i, %j] : MEMREF, VECTOR
     %w = arith.addi %a, %v : VECTOR
     vector.store %w, %m[%j, %i] : MEMREF, VECTOR
     %u = tensor.cast %t : TENSOR to TENSOR",
    "vector.transfer_write %v, %m[%i, %j] {permutation_map = affine_map<(a, b) -> (a)>} : VECTOR, MEMREF
     %w = vector.transfer_read %m[%j, %i], %x : MEMREF, VECTOR
     %u = vector.transfer_write %w, %t[%i, %j] : VECTOR, TENSOR",
    "%w = vector.transfer_read %t[%i, %j], %x {permutation_map = affine_map<(a, b) -> (a)>} : TENSOR, VECTOR
     %u = vector.transfer_write %v, %t[%j, %i] {in_bounds = [true]} : VECTOR, TENSOR",
    "%a = vector.extract %v[%i] : i32 from VECTOR
     %b = arith.muli %a, %x : i32
     %w = vector.insert %b, %v[%j] : i32 into VECTOR
     %u = tensor.insert %b into %t[%i, %j] : TENSOR",
    "%a = tensor.extract_slice %t[%i, %j] [2, 2] [1, 2] : TENSOR to tensor<2x2xi32>
     %b = arith.muli %a, %a : tensor<2x2xi32>
     %u = tensor.insert_slice %b into %t[%j, 1] [2, 2] [2, 1] : tensor<2x2xi32> into TENSOR
     %w = vector.broadcast %x : i32 to VECTOR",
    "%a = tensor.extract_slice %t[%i, 0] [1, 3] [1, 1] : TENSOR to tensor<3xi32>
     %u = tensor.insert_slice %a into %t[%j, %i] [3, 1] [1, 1] : tensor<3xi32> into TENSOR
     %a0 = tensor.extract %t[%j, %i] : TENSOR
     %w = vector.broadcast %a0 : i32 to VECTOR",
    "%s = arith.index_cast %i : index to i32
     %p = tensor.from_elements %s : tensor<i32>
     %q = tensor.from_elements %x : tensor<i32>
     %a = stablehlo.dynamic_slice %t, %p, %q, sizes = [2, 3] : (TENSOR, tensor<i32>, tensor<i32>) -> tensor<2x3xi32>
     %b = stablehlo.add %a, %a : tensor<2x3xi32>
     %u = stablehlo.dynamic_update_slice %t, %b, %q, %p : (TENSOR, tensor<2x3xi32>, tensor<i32>, tensor<i32>) -> TENSOR
     %w = arith.subi %v, %ones : VECTOR",
    "%a = vector.broadcast %x : i32 to VECTOR
     %b = arith.divsi %v, %a : VECTOR
     %w = arith.shli %b, %a : VECTOR
     %u = arith.addi %t, %t overflow<nsw> : TENSOR",
    "%a = tensor.extract_slice %t[0, 0] [%j, 2] [1, 1] : TENSOR to tensor<?x2xi32>
     %b = arith.addi %a, %a : tensor<?x2xi32>
     %u = tensor.insert_slice %b into %t[0, 1] [%j, 2] [1, 1] : tensor<?x2xi32> into TENSOR
     %w = func.call @square(%v) : (VECTOR) -> VECTOR",
    "%a = memref.subview %m[%i, %j] [3, 4] [2, 1] : MEMREF to memref<3x4xi32, strided<[12, 1], offset: ?>>
     %b = memref.subview %a[%j, 0] [1, 4] [1, 1]
       : memref<3x4xi32, strided<[12, 1], offset: ?>> to memref<4xi32, strided<[1], offset: ?>>
     %w = vector.load %b[%c0] : memref<4xi32, strided<[1], offset: ?>>, VECTOR
     vector.store %v, %a[%c0, %c0] : memref<3x4xi32, strided<[12, 1], offset: ?>>, VECTOR
     %u = arith.addi %t, %t : TENSOR",
    "%a = memref.subview %m[%j, 1] [%i, %j] [1, 1] : MEMREF to memref<?x?xi32, strided<[6, 1], offset: ?>>
     scf.for %k = %c0 to %i step %c1 {
       scf.for %l = %c0 to %j step %c1 {
         %b = memref.load %a[%k, %l] : memref<?x?xi32, strided<[6, 1], offset: ?>>
         %c = arith.addi %b, %x : i32
         memref.store %c, %a[%k, %c0] : memref<?x?xi32, strided<[6, 1], offset: ?>>
       }
     }
     %w = arith.addi %v, %ones : VECTOR
     %u = arith.addi %t, %t : TENSOR",
    "scf.parallel (%k) = (%c0) to (%i) step (%c1) {
       scf.for %l = %c0 to %j step %c1 {
         %a = vector.load %m[%k, %l] : MEMREF, VECTOR
         %b = arith.addi %a, %v : VECTOR
         %row = affine.apply affine_map<(k, l) -> (k + l)>(%k, %c0)
         %to = affine.min affine_map<(k) -> (k, 2)>(%row)
         vector.store %b, %m[%to, %c1] : MEMREF, VECTOR
       }
     }
     %w = arith.addi %v, %ones : VECTOR
     %u = arith.addi %t, %t : TENSOR",
    "%k = affine.apply affine_map<(j) -> (j floordiv 3)>(%j)
     %w = vector.load %m[%i, %k] {alignment = 8 : i64} : MEMREF, VECTOR
     %u = arith.addi %t, %t : TENSOR",
    "%s = arith.index_cast %i : index to i32
     %p = tensor.from_elements %s, %x : tensor<2xi32>
     %a = tensor.extract_slice %t[%j, 0] [1, 3] [1, 1] : TENSOR to tensor<3xi32>
     %u = \"stablehlo.scatter\"(%t, %p, %a) ({
       ^bb0(%old: tensor<i32>, %new: tensor<i32>):
         %b = stablehlo.subtract %old, %new : tensor<i32>
         stablehlo.return %b : tensor<i32>
     }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [1],
         scatter_dims_to_operand_dims = [1, 0], index_vector_dim = 0>} : (TENSOR, tensor<2xi32>, tensor<3xi32>) -> TENSOR
     %w = arith.subi %v, %ones : VECTOR",
    "%a = \"stablehlo.sort\"(%t) ({
       ^bb0(%p: tensor<i32>, %q: tensor<i32>):
         %b = stablehlo.compare LT, %p, %q : (tensor<i32>, tensor<i32>) -> tensor<i1>
         stablehlo.return %b : tensor<i1>
     }) {dimension = 0 : i64, is_stable = true} : (TENSOR) -> TENSOR
     %u = vector.transfer_write %v, %a[%i, %j] : VECTOR, TENSOR
     %w = vector.transfer_read %a[%j, %c0], %x : TENSOR, VECTOR",
    "%y = func.call @collatz(%x) : (i32) -> i32
     %a = vector.broadcast %y : i32 to VECTOR
     %w = func.call @choose(%a, %v, %i) : (VECTOR, VECTOR, index) -> VECTOR
     %u = tensor.insert %y into %t[%i, %j] : TENSOR",
];

/// A loop around `body`, whose indices may leave their bounds and whose data may be undefined.
fn program(rng: &mut Rng, body: &str) -> String {
    let (first, bound) = ([0, 0, 0, 1, -1, 3][rng.usize(..6)], [3, 3, 5, 8][rng.usize(..4)]);
    let step = rng.i64(1..5);
    let numbers = |rng: &mut Rng, count| Vec::from_iter((0..count).map(|_| rng.i32(-9..99)));
    let (vector, rows) = (numbers(rng, 4), Vec::from_iter((0..7).map(|_| numbers(rng, 6))));
    let fill = ["", "linalg.copy ins(%constant : MEMREF) outs(%m : MEMREF)"][rng.usize(..4).min(1)];
    let tensor = ["tensor.empty()", "arith.constant dense<ROWS>"][rng.usize(..4).min(1)];
    let text = format!(
        "func.func @main() -> (VECTOR, TENSOR, MEMREF) {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %c9 = arith.constant 9 : index
           %ones = arith.constant dense<1> : VECTOR
           %v0 = arith.constant dense<{vector:?}> : VECTOR
           %t0 = {tensor} : TENSOR
           %constant = memref.get_global @rows : MEMREF
           %m = memref.alloc() : MEMREF
           {fill}
           %r:2 = scf.for %n = %c0 to %c9 step %c1 iter_args(%v = %v0, %t = %t0) -> (VECTOR, TENSOR) {{
             %i = affine.apply affine_map<(n) -> (n * {step} mod {bound})>(%n)
             %j = affine.apply affine_map<(n) -> (n floordiv 3 + {first})>(%n)
             %x = arith.index_cast %j : index to i32
             {body}
             scf.yield %w, %u : VECTOR, TENSOR
           }}
           return %r#0, %r#1, %m : VECTOR, TENSOR, MEMREF
         }}
         memref.global constant @rows : MEMREF = dense<ROWS>
         func.func @square(%v: VECTOR) -> VECTOR {{
           %w = arith.muli %v, %v : VECTOR
           return %w : VECTOR
         }}
         func.func @collatz(%n: i32) -> i32 {{
           %c1 = arith.constant 1 : i32
           %c3 = arith.constant 3 : i32
           %is_odd = arith.trunci %n : i32 to i1
           cf.cond_br %is_odd, ^odd, ^even
         ^odd:
           %triple = arith.muli %n, %c3 : i32
           %next = arith.addi %triple, %c1 : i32
           return %next : i32
         ^even:
           %half = arith.shrsi %n, %c1 : i32
           return %half : i32
         }}
         func.func @choose(%a: VECTOR, %b: VECTOR, %i: index) -> VECTOR {{
           %is_odd = arith.index_cast %i : index to i1
           %w = scf.if %is_odd -> VECTOR {{
             %quotient = arith.divsi %b, %a : VECTOR
             scf.yield %quotient : VECTOR
           }} else {{
             scf.yield %b : VECTOR
           }}
           return %w : VECTOR
         }}"
    );
    let text = text.replace("ROWS", &format!("{rows:?}")).replace("VECTOR", "vector<4xi32>");
    text.replace("TENSOR", "tensor<7x6xi32>").replace("MEMREF", "memref<7x6xi32>")
}

#[test]
fn loops_on_slices_give_the_results_and_the_errors_of_the_reference() {
    let (mut rng, mut errors) = (Rng::with_seed(1), 0);
    for body in BODIES {
        let outcomes = Vec::from_iter((0..24).map(|_| check(&program(&mut rng, body))));
        assert!(outcomes.iter().any(|it| it.ends_well), "{body}");
        let is_dynamic = body.contains("tensor<?");
        assert!(is_dynamic || outcomes.iter().any(|it| it.is_compiled), "{body}");
        errors += outcomes.iter().filter(|it| !it.ends_well).count();
    }
    assert!(errors > 40, "{errors} errors");
}

/// A loop that calls `@outer`, which calls `@inner`. Both start with the op `first`.
fn nested_calls(count: u32, first: &str) -> String {
    format!(
        "func.func @main() -> (vector<2xi32>, i32) {{
           %c0 = arith.constant 0 : i32
           %c1 = arith.constant 1 : i32
           %count = arith.constant {count} : i32
           %ones = arith.constant dense<1> : vector<2xi32>
           %r:2 = scf.for %n = %c0 to %count step %c1 iter_args(%v = %ones, %s = %c1) -> (vector<2xi32>, i32) : i32 {{
             %a:2 = func.call @outer(%v, %v, %n) : (vector<2xi32>, vector<2xi32>, i32) -> (vector<2xi32>, i32)
             %b:2 = func.call @outer(%ones, %a#0, %s) : (vector<2xi32>, vector<2xi32>, i32) -> (vector<2xi32>, i32)
             scf.yield %b#0, %a#1 : vector<2xi32>, i32
           }}
           return %r#0, %r#1 : vector<2xi32>, i32
         }}
         func.func @outer(%a: vector<2xi32>, %b: vector<2xi32>, %n: i32) -> (vector<2xi32>, i32) {{
           {first:40}
           %c = arith.addi %b, %b : vector<2xi32>
           %q = func.call @inner(%n) : (i32) -> i32
           %d = arith.addi %a, %c : vector<2xi32>
           return %d, %q : vector<2xi32>, i32
         }}
         func.func @inner(%n: i32) -> i32 {{
           {first:40}
           %c3 = arith.constant 3 : i32
           %left = arith.subi %c3, %n : i32
           %q = arith.divsi %n, %left : i32
           return %q : i32
         }}"
    )
}

#[test]
fn a_copy_of_a_callee_gives_the_results_and_the_errors_of_a_call() {
    // Memory on the stack keeps a function from being inlined.
    let both = |count| {
        ["", "%m = memref.alloca() : memref<i8>"]
            .map(|first| outcome(&nested_calls(count, first), Context::default()))
    };
    // Each iteration takes v to 6v + 1, and the last leaves 2 / (3 - 2).
    assert!(both(3).iter().all(|results| *results == Ok(vec![vec![259, 259], vec![2]])));
    let [inlined, called] = both(4).map(Result::unwrap_err);
    assert_eq!(inlined, called);
    assert_eq!(inlined.matches("called from here").count(), 2);
    assert!(inlined.contains("called from here, at loop index 3"), "{inlined}");
}

#[test]
fn a_tree_of_calls_in_a_loop_keeps_to_the_step_limit() {
    let calls = |depth: u32| format!("func.call @f{depth}() : () -> ()\n").repeat(60);
    let callers =
        (0..3).map(|depth| format!("func.func @f{depth}() {{ {} return }}\n", calls(depth + 1)));
    // A copy for each path would make thirteen million.
    let text = format!(
        "func.func @main() {{ affine.for %n = 0 to 2 {{ {} }} return }}
         {} func.func @f3() {{ return }}",
        calls(0),
        String::from_iter(callers)
    );
    let error = outcome(&text, Context::new(Limits { steps: 1000, ..Limits::default() }));
    assert!(error.unwrap_err().contains("limit of 1000 steps"));
}

#[test]
fn a_loop_of_small_maps_keeps_to_the_limits() {
    let text = "func.func @main() -> vector<64xf32> {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %count = arith.constant 1000 : index
      %one = arith.constant dense<1.0> : vector<64xf32>
      %first = vector.step : vector<64xindex>
      %ints = arith.index_cast %first : vector<64xindex> to vector<64xi32>
      %floats = arith.sitofp %ints : vector<64xi32> to vector<64xf32>
      %r = scf.for %n = %c0 to %count step %c1 iter_args(%v = %floats) -> vector<64xf32> {
        %w = arith.addf %v, %one : vector<64xf32>
        scf.yield %w : vector<64xf32>
      }
      return %r : vector<64xf32>
    }";
    let within = |steps, memory| outcome(text, Context::new(Limits { steps, memory }));
    let sums = (1000..1064u16).map(|sum| f32::from(sum).to_bits().into());
    assert_eq!(within(100_000, 768), Ok(vec![sums.collect()]));
    assert!(within(4000, 768).unwrap_err().contains("limit of 4000 steps"));
}

#[test]
fn a_loop_does_not_expand_what_only_repeats() {
    let text = "func.func @main() -> tensor<64x64xi32> {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %count = arith.constant 100 : index
      %one = arith.constant dense<1> : tensor<64x64xi32>
      %first = stablehlo.iota dim = 1 : tensor<64x64xi32>
      %r = scf.for %n = %c0 to %count step %c1 iter_args(%v = %first) -> tensor<64x64xi32> {
        %w = arith.addi %v, %one : tensor<64x64xi32>
        scf.yield %w : tensor<64x64xi32>
      }
      return %r : tensor<64x64xi32>
    }";
    // Adding all 4096 elements each time would take 25600 steps.
    let found = outcome(text, Context::new(Limits { steps: 5000, ..Limits::default() }));
    assert_eq!(found, Ok(vec![(0..4096).map(|at| 100 + at % 64).collect()]));
}

#[test]
fn inline_operations_match_their_definition() {
    let ints = [1, 7, 32, 64].into_iter().flat_map(|bits| [Elem::Int(bits), Elem::UInt(bits)]);
    let tests = [Compare::LT, Compare::GE, Compare::NE, Compare::GT].map(Scalar::Compare);
    let module = parse("", registry(), &ParseOptions::default()).module;
    for elem in ints.chain([Elem::F32, Elem::F64]) {
        let mut values = edges(elem);
        // A NaN with a payload.
        values.push(elem.wrap(-3));
        let bitwise = [Scalar::And, Scalar::Or, Scalar::Xor].into_iter().filter(|_| elem.is_int());
        for op in [Scalar::Add, Scalar::Sub, Scalar::Mul].into_iter().chain(tests).chain(bitwise) {
            let output = if matches!(op, Scalar::Compare(_)) { Elem::BOOL } else { elem };
            let instr: Instr =
                Operation { op: op.resolve(elem, output), to: 0, args: [1, 2, 2] }.into();
            let function =
                Rc::new(CompiledFunction { instrs: vec![instr], ..CompiledFunction::default() });
            for (&a, &b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
                let mut frame = Frame::new(module.root.unwrap(), function.clone());
                frame.storage.cells = vec![0.into(), a.into(), Cell { bits: b, origin: 5 }];
                frame.run(&mut Context::default(), &mut 1).unwrap();
                let Cell { bits, origin } = frame.storage.cells[0];
                assert_eq!(
                    (bits, origin),
                    (op.apply(elem, output, [a, b, 0]), 5),
                    "{op:?} {a} {b}"
                );
            }
        }
    }
}
