//! Holds compiled loops to the reference tier, on seeded random programs.

use fastrand::Rng;
use ulpwise_codegen::Interpreter;
use ulpwise_kernel::{Context, Limits, Tier};

use crate::optimized::tests::{finish, machine};

pub struct Outcome {
    pub ends_well: bool,
    /// Whether a loop ran as compiled code.
    pub is_compiled: bool,
}

/// Requires the results or the error of the reference tier, with and without each host.
pub fn check(text: &str) -> Outcome {
    let mut plain = Context::default();
    plain.tier = Tier::Reference;
    let expected = finish(&mut machine(text, plain));
    assert_eq!(finish(&mut machine(text, Context::default())), expected, "{text}");
    let mut is_compiled = true;
    for host in Interpreter::ALL {
        let mut machine = machine(text, Context::default());
        machine.compile_eagerly(host);
        assert_eq!(finish(&mut machine), expected, "for {:?}:\n{text}", host.0);
        // The second run has the code from its first iteration on.
        machine.restart(Vec::new(), Context::default()).unwrap();
        assert_eq!(finish(&mut machine), expected, "again for {:?}:\n{text}", host.0);
        is_compiled &=
            machine.describe_code().iter().any(|it| it.message.ends_with("machine code"));
    }
    Outcome { ends_well: expected.is_ok(), is_compiled }
}

/// Statements that take `%i`, `%x` and `%f` to `%y` and `%g`.
const STATEMENTS: [&str; 10] = [
    "%y = arith.muli %x, %x overflow<nsw> : i32
     %g = arith.mulf %f, %f : f32",
    "%y = arith.divsi %seven, %x : i32
     %g = arith.divf %f, %f : f32",
    "%y = memref.load %ints[%i] : memref<8xi32>
     %g = arith.sitofp %y : i32 to f32",
    "%y = arith.addi %x, %seven : i32
     memref.store %y, %ints[%i] : memref<8xi32>
     %g = arith.negf %f : f32",
    "%a = arith.subf %f, %f : f32
     %y = arith.bitcast %a : f32 to i32
     %g = math.tanh %f : f32",
    "%y = memref.load %odd[%i] : memref<?xi32, strided<[-1], offset: 7>>
     %g = arith.bitcast %y : i32 to f32",
    "%y = arith.shli %seven, %x : i32
     %g = math.fma %f, %f, %f : f32",
    "%a = arith.truncf %f : f32 to f16
     %b = arith.mulf %a, %a : f16
     %g = arith.extf %b : f16 to f32
     %y = arith.subi %x, %seven : i32",
    "%y, %g = scf.for %k = %c1 to %i step %c1 iter_args(%p = %x, %q = %f) -> (i32, f32) {
       %v = memref.load %ints[%k] : memref<8xi32>
       %s = arith.xori %p, %v : i32
       %t = arith.addf %q, %f : f32
       scf.yield %s, %t : i32, f32
     }",
    "%a = arith.cmpi eq, %i, %c1 : index
     scf.if %a { vector.print %x : i32 }
     %y = arith.select %a, %seven, %x : i32
     %g = arith.maxnumf %f, %f : f32",
];

/// Blocks that branch to one another at random, so that their loops may nest or be irreducible.
fn branching_program(rng: &mut Rng) -> String {
    let count = rng.usize(2..7);
    let mut text = format!(
        "func.func @main() -> (i32, f32, memref<8xi32>) {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %c8 = arith.constant 8 : index
           %filled = arith.constant {} : index
           %bound = arith.constant {} : index
           %last = arith.constant 60 : index
           %seven = arith.constant 7 : i32
           %first = arith.constant {} : f32
           %ints = memref.alloc() : memref<8xi32>
           %odd = memref.reinterpret_cast %ints to offset: [7], sizes: [%c8], strides: [-1]
             : memref<8xi32> to memref<?xi32, strided<[-1], offset: 7>>
           scf.for %at = %c0 to %filled step %c1 {{
             memref.store %seven, %ints[%at] : memref<8xi32>
           }}
           cf.br ^b0(%c0, %seven, %first : index, i32, f32)
         ^end(%int: i32, %float: f32):
           return %int, %float, %ints : i32, f32, memref<8xi32>\n",
        [8, 8, 8, 6][rng.usize(..4)],
        [8, 8, 8, 9][rng.usize(..4)],
        ["1.5", "0xFFC00123", "0x7F800000", "0.0"][rng.usize(..4)],
    );
    for block in 0..count {
        let body = format!(
            "^bBLOCK(%n: index, %x: i32, %f: f32):
               %i = arith.remui %n, %bound : index
               {}
               %m = arith.addi %n, %c1 : index
               %c = arith.cmpi ult, %n, %last : index
               cf.cond_br %c, ^dBLOCK, ^end(%y, %g : i32, f32)
             ^dBLOCK:
               %e = arith.constant {} : index
               %h = arith.cmpi ult, %i, %e : index
               cf.cond_br %h, ^b{}(%m, %y, %g : index, i32, f32), ^b{}(%m, %x, %g : index, i32, f32)\n",
            STATEMENTS[rng.usize(..STATEMENTS.len())],
            rng.u32(1..8),
            rng.usize(..count),
            (block + 1) % count,
        );
        // Each block needs names of its own. They are those of one letter.
        let rename = |part: &str| match part.as_bytes() {
            [_, next, ..] if !next.is_ascii_alphanumeric() => format!("%v{block}{part}"),
            _ => format!("%{part}"),
        };
        let body = body.replace("BLOCK", &block.to_string());
        let mut parts = body.split('%');
        text.extend(parts.next().map(String::from).into_iter().chain(parts.map(rename)));
    }
    text + "}"
}

#[test]
fn branches_give_the_results_and_the_errors_of_the_reference() {
    let mut rng = Rng::with_seed(1);
    let outcomes = Vec::from_iter((0..120).map(|_| check(&branching_program(&mut rng))));
    for ends_well in [true, false] {
        let compiled =
            outcomes.iter().filter(|it| it.ends_well == ends_well && it.is_compiled).count();
        assert!(compiled >= 10, "only {compiled} programs were compiled");
    }
}

/// Statements that take the carried `%v` and a row `%x` to `%w`.
const STEPS: [&str; 6] = [
    "%a = stablehlo.dot_general %v, %matrix, contracting_dims = [0] x [0] : (ROW, MATRIX) -> ROW
     %b = stablehlo.add %a, %x : ROW
     %w = stablehlo.tanh %b : ROW",
    "%a = stablehlo.reduce(%v init: %zero) applies stablehlo.add across dimensions = [0] : (ROW, ONE) -> ONE
     %b = stablehlo.broadcast_in_dim %a, dims = [] : (ONE) -> ROW
     %w = stablehlo.divide %x, %b : ROW",
    "%a = stablehlo.compare LT, %v, %x : (ROW, ROW) -> tensor<Nxi1>
     %b = stablehlo.reverse %v, dims = [0] : ROW
     %c = stablehlo.iota dim = 0 : ROW
     %d = stablehlo.subtract %x, %c : ROW
     %w = stablehlo.select %a, %d, %b : tensor<Nxi1>, ROW",
    "%a = stablehlo.concatenate %v, %x, dim = 0 : (ROW, ROW) -> tensor<TWICExT>
     %w = stablehlo.dynamic_slice %a, %i, sizes = [N] : (tensor<TWICExT>, tensor<i32>) -> ROW",
    "%a = stablehlo.broadcast_in_dim %v, dims = [1] : (ROW) -> MATRIX
     %b = stablehlo.transpose %matrix, dims = [1, 0] : (MATRIX) -> MATRIX
     %c = stablehlo.multiply %a, %b : MATRIX
     %w = stablehlo.reduce(%c init: %zero) applies stablehlo.maximum across dimensions = [1] : (MATRIX, ONE) -> ROW",
    "%a = stablehlo.convert %v : (ROW) -> tensor<Nxf64>
     %b = stablehlo.sqrt %a : tensor<Nxf64>
     %c = stablehlo.convert %b : (tensor<Nxf64>) -> ROW
     %w = stablehlo.subtract %x, %c : ROW",
];

/// A scan over the rows of a matrix, as JAX writes it. Its last indices are clamped.
fn scan(rng: &mut Rng, step: &str, elem: &str, size: usize) -> String {
    let mut rows = |count| {
        let mut row = |_| Vec::from_iter((0..size).map(|_| f64::from(rng.i32(-9..30)) / 8.0));
        format!("{:?}", Vec::from_iter((0..count).map(&mut row)))
    };
    let text = format!(
        "func.func @main() -> (ROW, ROWS) {{
           %rows = stablehlo.constant dense<{}> : ROWS
           %matrix = stablehlo.constant dense<{}> : MATRIX
           %zero = stablehlo.constant dense<0.0> : ONE
           %first = stablehlo.constant dense<0.75> : ROW
           %empty = {} : ROWS
           %c0 = stablehlo.constant dense<0> : tensor<i32>
           %c1 = stablehlo.constant dense<1> : tensor<i32>
           %count = stablehlo.constant dense<14> : tensor<i32>
           %r:3 = stablehlo.while(%i = %c0, %v = %first, %out = %empty) : tensor<i32>, ROW, ROWS
           cond {{
             %more = stablehlo.compare LT, %i, %count : (tensor<i32>, tensor<i32>) -> tensor<i1>
             stablehlo.return %more : tensor<i1>
           }} do {{
             %row = stablehlo.dynamic_slice %rows, %i, %c0, sizes = [1, N] : (ROWS, tensor<i32>, tensor<i32>) -> tensor<1xNxT>
             %x = stablehlo.reshape %row : (tensor<1xNxT>) -> ROW
             {step}
             %new = stablehlo.reshape %w : (ROW) -> tensor<1xNxT>
             %more = stablehlo.dynamic_update_slice %out, %new, %i, %c0 : (ROWS, tensor<1xNxT>, tensor<i32>, tensor<i32>) -> ROWS
             %next = stablehlo.add %i, %c1 : tensor<i32>
             stablehlo.return %next, %w, %more : tensor<i32>, ROW, ROWS
           }}
           return %r#1, %r#2 : ROW, ROWS
         }}",
        rows(12),
        rows(size),
        if size > 4 { "tensor.empty()" } else { "stablehlo.constant dense<0.0>" },
    );
    let names = [
        ("ROWS", "tensor<12xNxT>"),
        ("ROW", "tensor<NxT>"),
        ("MATRIX", "tensor<NxNxT>"),
        ("ONE", "tensor<T>"),
        ("TWICE", &(2 * size).to_string()),
        ("T>", &format!("{elem}>")),
        ("N", &size.to_string()),
    ];
    names.into_iter().fold(text, |text, (name, meaning)| text.replace(name, meaning))
}

#[test]
fn scans_over_small_tensors_are_compiled_and_give_the_bits_of_the_reference() {
    let mut rng = Rng::with_seed(2);
    for step in STEPS {
        for elem in ["f32", "f32", "f64", "f16", "bf16", "f8E5M2"] {
            // Only a product can be compiled with a matrix that is too large to be local.
            let is_large = step.contains("dot_general") && rng.bool();
            let size = if is_large { rng.usize(33..40) } else { rng.usize(1..8) };
            let text = scan(&mut rng, step, elem, size);
            let Outcome { ends_well, is_compiled } = check(&text);
            assert!(ends_well && is_compiled, "{text}");
        }
    }
}

/// A nest of loops that update floats in place, at indices that may leave their bounds.
fn stencil(rng: &mut Rng) -> String {
    let mut access = |name: &str| {
        let (scale, shift) = ([0, 1, 1, 1, -1][rng.usize(..5)], rng.i32(-1..2));
        let shift = shift + if scale > 0 { 0 } else { 7 };
        let map = format!("affine_map<(i, j) -> (j * {scale} + {shift} + i floordiv 4)>");
        format!("%{name} = affine.apply {map}(%i, %j)")
    };
    let indices = ["p", "q", "r"].map(&mut access).join("\n");
    format!(
        "func.func @main() -> (f32, memref<10xf32>) {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %c5 = arith.constant 5 : index
           %step = arith.constant {} : index
           %extra = arith.constant {} : index
           %bound = arith.addi %c5, %extra : index
           %first = arith.constant {} : f32
           %m = memref.alloc() : memref<10xf32>
           %alias = memref.cast %m : memref<10xf32> to memref<?xf32>
           affine.for %k = {} to 10 {{
             %int = arith.index_cast %k : index to i32
             %float = arith.sitofp %int : i32 to f32
             affine.store %float, %m[%k] : memref<10xf32>
           }}
           %total = scf.for %i = %c0 to %c5 step %c1 iter_args(%outer = %first) -> f32 {{
             %sum = scf.for %j = {} to %bound step %step iter_args(%inner = %outer) -> f32 {{
               {indices}
               %a = memref.load %m[%p] : memref<10xf32>
               %b = memref.load %alias[%q] : memref<?xf32>
               %c = arith.{} %a, %b : f32
               memref.store {}, %alias[%r] : memref<?xf32>
               {}
               %d = arith.addf %c, %inner : f32
               %is_less = arith.cmpf olt, %a, %b : f32
               %e = arith.select %is_less, %d, {} : f32
               scf.yield %e : f32
             }}
             scf.yield %sum : f32
           }}
           return %total, %m : f32, memref<10xf32>
         }}",
        rng.u32(1..4),
        rng.u32(..6),
        ["1.5", "0xFFC00123", "0x7F800000"][rng.usize(..3)],
        [0, 0, 0, 1][rng.usize(..4)],
        ["%c0", "%c1", "%c1", "%i"][rng.usize(..4)],
        ["addf", "divf", "mulf"][rng.usize(..3)],
        ["%c", "%inner"][rng.usize(..2)],
        [
            "",
            "%v = vector.broadcast %a : f32 to vector<2xf32>
              vector.store %v, %m[%q] : memref<10xf32>, vector<2xf32>"
        ][rng.usize(..2)],
        ["%inner", "%c", "%a"][rng.usize(..3)],
    )
}

#[test]
fn stencils_give_the_results_and_the_errors_of_the_reference() {
    let mut rng = Rng::with_seed(4);
    let outcomes = Vec::from_iter((0..150).map(|_| check(&stencil(&mut rng))));
    for ends_well in [true, false] {
        let compiled = outcomes.iter().filter(|it| it.ends_well == ends_well && it.is_compiled);
        assert!(compiled.count() >= 20);
    }
}

#[test]
fn the_step_limit_falls_on_the_same_instruction_as_in_the_interpreter() {
    let text = branching_program(&mut Rng::with_seed(3));
    for steps in (40..700).step_by(13) {
        let start = || machine(&text, Context::new(Limits { steps, ..Limits::default() }));
        let (mut interpreted, mut compiled) = (start(), start());
        compiled.compile_eagerly(&Interpreter::ALL[0]);
        assert_eq!(finish(&mut compiled), finish(&mut interpreted));
        assert_eq!(compiled.steps(), interpreted.steps());
    }
}

#[test]
fn a_slice_can_end_in_an_inner_loop_and_the_next_goes_on_there() {
    let text = "func.func @main() -> index {
      %c0 = arith.constant 0 : index
      %c3 = arith.constant 3 : index
      %r = affine.for %i = 0 to 5 iter_args(%a = %c0) -> index {
        %s = affine.for %j = 0 to 6 iter_args(%b = %a) -> index {
          %t = affine.for %k = 0 to 7 iter_args(%c = %b) -> index {
            %p = arith.muli %c, %c3 : index
            %q = affine.apply affine_map<(i, j, k) -> (100 * i + 10 * j + k)>(%i, %j, %k)
            %d = arith.xori %p, %q : index
            affine.yield %d : index
          }
          affine.yield %t : index
        }
        affine.yield %s : index
      }
      return %r : index
    }";
    let terms = (0..210u64).map(|at| at / 42 * 100 + at / 7 % 6 * 10 + at % 7);
    let expected = terms.fold(0u64, |hash, term| hash.wrapping_mul(3) ^ term);
    let mut machine = machine(text, Context::default());
    machine.compile_eagerly(&Interpreter::ALL[1]);
    let mut slices = std::iter::repeat_with(|| machine.run_for(50).unwrap());
    let results = slices.by_ref().skip(20).find_map(|results| results).unwrap();
    assert_eq!(results[0].get(&[]), expected.into());
    assert!(machine.describe_code().iter().any(|it| it.message.ends_with("machine code")));
}

/// Statements that read through `%p` and write through `%q`, at `%i`. They take `%x` to `%y`.
const ACCESSES: [&str; 7] = [
    "%lanes = llvm.intr.get.active.lane.mask %i, %c4 : i64, i64 to vector<2xi1>
     %rest = llvm.mlir.zero : vector<2xf32>
     %v = llvm.intr.masked.load %from, %lanes, %rest {alignment = ALIGNMENT : i32}
       : (!llvm.ptr, vector<2xi1>, vector<2xf32>) -> vector<2xf32>
     %w = llvm.fadd %v, %v : vector<2xf32>
     llvm.intr.masked.store %w, %to, %lanes {alignment = 4 : i32}
       : vector<2xf32>, vector<2xi1> into !llvm.ptr
     %y = \"llvm.intr.vector.reduce.fadd\"(%x, %w) : (f32, vector<2xf32>) -> f32",
    "%v = llvm.load %from : !llvm.ptr -> f32
     %y = llvm.fadd %v, %x : f32
     llvm.store %y, %to : f32, !llvm.ptr",
    "%v = llvm.load %from {alignment = ALIGNMENT : i64} : !llvm.ptr -> vector<2xf32>
     %first = llvm.insertelement %x, %poison[%c0 : i64] : vector<2xf32>
     %splat = llvm.shufflevector %first, %poison [LANE, LANE] : vector<2xf32>
     %w = llvm.fmul %v, %splat : vector<2xf32>
     llvm.store %w, %to {alignment = 4 : i64} : vector<2xf32>, !llvm.ptr
     %y = llvm.extractelement %w[%c1 : i64] : vector<2xf32>",
    "%half = llvm.insertvalue %p, %blank[0] : !llvm.struct<(ptr, i64)>
     %whole = llvm.insertvalue %i, %half[1] : !llvm.struct<(ptr, i64)>
     llvm.store %x, %to : f32, !llvm.ptr
     %base = llvm.extractvalue %whole[0] : !llvm.struct<(ptr, i64)>
     %offset = llvm.extractvalue %whole[1] : !llvm.struct<(ptr, i64)>
     %at = llvm.getelementptr %base[%offset] : (!llvm.ptr, i64) -> !llvm.ptr, f32
     %y = llvm.load %at : !llvm.ptr -> f32",
    "%first = llvm.insertelement %x, %poison[%c0 : i64] : vector<2xf32>
     llvm.store %x, %to : f32, !llvm.ptr
     %y = llvm.extractelement %first[%lane : i64] : vector<2xf32>",
    "%is_odd = llvm.trunc %i : i64 to i1
     %either = llvm.select %is_odd, %from, %to : i1, !llvm.ptr
     %v = llvm.load %either : !llvm.ptr -> f32
     %y = llvm.fsub %v, %x : f32
     llvm.store %y, %either : f32, !llvm.ptr",
    "%odd = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i16
     %v = llvm.load %odd {alignment = 2 : i64} : !llvm.ptr -> f32
     %bits = llvm.load %from : !llvm.ptr -> i32
     %y = llvm.sitofp %bits : i32 to f32
     llvm.store %v, %to : f32, !llvm.ptr",
];

/// Sweeps from one buffer to another and back. They may be short, partly undefined, the same, or freed.
fn sweeps(rng: &mut Rng, access: &str) -> String {
    let mut choose = |options: &[&'static str]| options[rng.usize(..options.len())];
    let access = (access.replace("ALIGNMENT", choose(&["4", "4", "4", "8"])))
        .replace("LANE", choose(&["0", "0", "0", "1"]));
    format!(
        "llvm.func @main() -> (vector<8xf32>) {{
           %c0 = llvm.mlir.constant(0 : i64) : i64
           %c1 = llvm.mlir.constant(1 : i64) : i64
           %c4 = llvm.mlir.constant(4 : i64) : i64
           %c32 = llvm.mlir.constant(32 : i64) : i64
           %lane = llvm.mlir.constant({} : i64) : i64
           %count = llvm.mlir.constant({} : i64) : i64
           %start = llvm.mlir.constant(1.5 : f32) : f32
           %poison = llvm.mlir.poison : vector<2xf32>
           %blank = llvm.mlir.poison : !llvm.struct<(ptr, i64)>
           %values = llvm.mlir.constant(dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]> : vector<8xf32>) : vector<8xf32>
           %a = llvm.call @malloc(%c32) : (i64) -> !llvm.ptr
           %b = llvm.call @malloc(%c32) : (i64) -> !llvm.ptr
           llvm.store %values, %a : vector<8xf32>, !llvm.ptr
           {}
           llvm.br ^sweep(%c0, %start, %a, {} : i64, f32, !llvm.ptr, !llvm.ptr)
         ^sweep(%n: i64, %carried: f32, %p: !llvm.ptr, %q: !llvm.ptr):
           llvm.br ^step(%c0, %carried : i64, f32)
         ^step(%i: i64, %x: f32):
           %from = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
           %to = llvm.getelementptr %q[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
           {access}
           %j = llvm.add %i, %c1 : i64
           %end = llvm.add %count, %n : i64
           %more = llvm.icmp \"slt\" %j, %end : i64
           llvm.cond_br %more, ^step(%j, %y : i64, f32), ^turn
         ^turn:
           %m = llvm.add %n, %c1 : i64
           %again = llvm.icmp \"slt\" %m, %c4 : i64
           {}
           llvm.cond_br %again, ^sweep(%m, %y, %q, %p : i64, f32, !llvm.ptr, !llvm.ptr), ^done
         ^done:
           llvm.store %y, %a : f32, !llvm.ptr
           %result = llvm.load %a : !llvm.ptr -> vector<8xf32>
           llvm.return %result : vector<8xf32>
         }}
         llvm.func @malloc(i64) -> !llvm.ptr
         llvm.func @free(!llvm.ptr)",
        choose(&["0", "0", "1"]),
        choose(&["4", "4", "4", "6"]),
        choose(&[FILL, FILL, FILL, ""]),
        choose(&["%b", "%b", "%a"]),
        choose(&["", "", "", "", "llvm.call @free(%p) : (!llvm.ptr) -> ()"]),
    )
}

const FILL: &str = "llvm.store %values, %b : vector<8xf32>, !llvm.ptr";

#[test]
fn pointers_give_the_results_and_the_errors_of_the_reference() {
    let (mut rng, mut errors) = (Rng::with_seed(5), 0);
    for (number, access) in ACCESSES.into_iter().enumerate() {
        let outcomes = Vec::from_iter((0..16).map(|_| check(&sweeps(&mut rng, access))));
        assert!(outcomes.iter().any(|it| it.ends_well), "{access}");
        // The others keep a partly undefined value past a store, or read memory as another type.
        if [0, 1, 2, 3, 5].contains(&number) {
            assert!(outcomes.iter().any(|it| it.ends_well && it.is_compiled), "{access}");
        }
        errors += outcomes.iter().filter(|it| !it.ends_well && it.is_compiled).count();
    }
    assert!(errors >= 8, "{errors} errors");
}
