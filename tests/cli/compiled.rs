//! Loops that run for long enough to be compiled, by the hosts that `runner` really uses. The
//! portable engine interprets every loop, so it is what the others are held to.

use crate::{Folder, engines, has_wasm};

const ITERATIONS: u32 = 400_000;

/// Hashes `%x` into a histogram, and keeps a moving average. `last` comes at the end of the body.
fn program(size: u32, last: &str) -> Folder {
    let folder = Folder::new();
    let text = format!(
        "func.func @main(%x: memref<{size}xf32>) -> (i32, f32, memref<16xi32>) {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %c15 = arith.constant 15 : index
           %count = arith.constant {ITERATIONS} : index
           %one = arith.constant 1 : i32
           %prime = arith.constant 16777619 : i32
           %half = arith.constant 0.5 : f32
           %bins = memref.alloc() : memref<16xi32>
           %unwritten = memref.alloc() : memref<1xi32>
           linalg.fill ins(%one : i32) outs(%bins : memref<16xi32>)
           %r:2 = scf.for %i = %c0 to %count step %c1 iter_args(%h = %one, %s = %half) -> (i32, f32) {{
             %v = memref.load %x[%i] : memref<{size}xf32>
             %bits = arith.bitcast %v : f32 to i32
             %mixed = arith.xori %h, %bits : i32
             %hash = arith.muli %mixed, %prime : i32
             %wide = arith.index_castui %hash : i32 to index
             %bin = arith.andi %wide, %c15 : index
             %old = memref.load %bins[%bin] : memref<16xi32>
             %new = arith.addi %old, %one : i32
             memref.store %new, %bins[%bin] : memref<16xi32>
             %mean = math.fma %s, %half, %v : f32
             {last}
             scf.yield %hash, %mean : i32, f32
           }}
           return %r#0, %r#1, %bins : i32, f32, memref<16xi32>
         }}"
    );
    folder.write("loop.mlir", text);
    folder
}

/// What every engine prints, which must be the same, and come from machine code if there is a host.
fn agreed(folder: &Folder, flags: &str, status: i32) -> String {
    let run = |engine: &str, more: &str| {
        folder
            .run(&format!("run loop.mlir --input=normal --engine={engine} {flags} {more}"), status)
    };
    let expected = run("portable", "");
    for engine in engines().iter().filter(|&&engine| engine != "portable") {
        let found = run(engine, "");
        assert_eq!((&found.out, &found.err), (&expected.out, &expected.err), "on {engine}");
        let notes = run(engine, "--print-code").err;
        assert!(!has_wasm() || notes.contains("ran as machine code"), "on {engine}: {notes}");
    }
    expected.out + &expected.err
}

#[test]
fn a_compiled_loop_gives_the_bits_of_the_interpreter() {
    assert!(agreed(&program(ITERATIONS, ""), "", 0).contains("16xi32"));
}

#[test]
fn a_compiled_loop_that_leaves_its_buffer_names_the_iteration() {
    let error = agreed(&program(ITERATIONS - 7, ""), "", 1);
    assert!(error.contains("out of bounds") && error.contains("399993"), "{error}");
}

#[test]
fn a_compiled_loop_blames_the_allocation_that_it_never_wrote() {
    let late_read = "%late = arith.constant 399990 : index
        %is_late = arith.cmpi eq, %i, %late : index
        scf.if %is_late {
          %junk = memref.load %unwritten[%c0] : memref<1xi32>
          memref.store %junk, %bins[%c0] : memref<16xi32>
        }";
    let error = agreed(&program(ITERATIONS, late_read), "", 1);
    assert!(error.contains("memref.alloc"), "{error}");
}

#[test]
fn a_compiled_loop_stops_at_the_step_limit() {
    let error = agreed(&program(ITERATIONS, ""), "--max-steps=3000003", 4);
    assert!(error.contains("steps"), "{error}");
}
