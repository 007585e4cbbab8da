//! Exit statuses, error messages, and a system that does not cooperate.

use std::process::Stdio;

use crate::{BROKEN, Folder};

#[test]
fn an_error_shows_its_place_in_the_text_as_given() {
    let folder = Folder::new();
    folder.write("mail.txt", format!("Look at this:\n\n```\n{BROKEN}```\n"));
    for (file, line) in [("broken.mlir", 2), ("mail.txt", 5)] {
        let done = folder.run(&format!("run {file} --json"), 1);
        done.complains(&format!("{file}:{line}:10: error: "));
        done.complains("\n  return %missing : i32\n         ^");
        let diagnostics = done.json()["diagnostics"].as_array().unwrap().clone();
        assert!(diagnostics.iter().any(|one| one["line"] == line && one["kind"] == "invalid"));
        assert!(diagnostics.iter().any(|one| one["code"] == "syntax"));
    }
}

#[test]
fn a_wrong_call_is_status_2() {
    let folder = Folder::new();
    for (line, words) in [
        ("run absent.mlir", "cannot read `absent.mlir`"),
        ("test absent", "cannot read `absent`"),
        ("run add.mlir --inptu=1", "--input"),
        ("run add.mlir --input=1", "takes 2 arguments"),
        ("run add.mlir --input=1 --input=3xf16=1", "`2xf16` was expected"),
        ("run add.mlir --input=1 --input=@absent.npy", "cannot read `absent.npy`"),
        ("run add.mlir --output=@a.txt", ".npy or .bin"),
        ("run add.mlir --output=@a.npy --output=@b.npy", "more outputs"),
        ("run add.mlir --output=@absent/a.npy", "cannot write"),
        ("run add.mlir -e absent", "absent"),
        ("run add.mlir --max-memory=much", "--max-memory"),
    ] {
        folder.run(line, 2).complains(words);
    }
}

#[test]
fn what_is_missing_is_named_with_status_3() {
    Folder::new().run("opt add.mlir --convert-func-to-llvm", 3).complains("convert-func-to-llvm");
}

#[test]
fn a_failure_leaves_the_old_output_alone() {
    let folder = Folder::new();
    folder.write("out.mlir", "precious");
    folder.run("opt broken.mlir -o out.mlir", 1);
    assert_eq!(folder.read("out.mlir"), b"precious");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done =
        crate::finish(Folder::new().command("opt add.mlir").stdout(Stdio::from(writer)), 141);
    assert_eq!(done.err, "");
}

/// A limit of zero on the size of files stands in for the full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_spoils_no_file() {
    let folder = Folder::new();
    folder.write("out.mlir", "precious");
    for target in ["-o out.mlir", "> printed.mlir"] {
        let mut command = folder.capped(&["-f 0"], &format!("opt add.mlir {target}"));
        crate::finish(&mut command, 2).complains("cannot write");
    }
    assert_eq!(folder.read("out.mlir"), b"precious");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 4, "no scrap is left");
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_a_whole_file_and_no_scrap() {
    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new();
    folder.write("big.mlir", "%0 = arith.constant dense<1> : tensor<100000000xi8>");
    folder.write("out.bin", "precious");
    let files = || std::fs::read_dir(folder.path("")).unwrap().count();
    let before = files();
    let mut child = folder.command("run big.mlir --output=@out.bin").spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        if files() > before {
            kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
            child.wait().unwrap();
        }
    }
    assert_eq!((files(), folder.path("out.bin").metadata().unwrap().len()), (before, 100_000_000));
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    folder.write("real.mlir", "old");
    fs::set_permissions(folder.path("real.mlir"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.mlir", folder.path("link.mlir")).unwrap();
    folder.run("opt add.mlir -o link.mlir", 0);
    assert!(folder.read("real.mlir").starts_with(b"module"));
    assert_eq!(fs::metadata(folder.path("real.mlir")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_scalable_vector_is_refused_whichever_op_makes_it() {
    let folder = Folder::new();
    for op in ["vector.step", "arith.constant dense<1>"] {
        folder.write("scalable.mlir", format!("%0 = {op} : vector<[4]xindex>"));
        folder.run("run scalable.mlir", 3).complains("the scalable 'vector<[4]xindex>'");
    }
}

#[test]
fn blocks_that_no_format_describes_are_refused() {
    let folder = Folder::new();
    let blocks = |value| format!("!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:{value}>");
    let ty = format!("tensor<32x{}>", blocks("f8E8M0FNU"));
    folder.write("a.mlir", format!("%0 = tosa.cast %x : ({ty}) -> tensor<32xf32>"));
    folder.run("run a.mlir", 3).complains("f8E8M0FNU:f8E8M0FNU");
    let (element, swap) = (blocks("f8E5M2"), "(i, j) -> (j, i)");
    let types = format!("memref<2x32x{element}> to memref<32x2x{element}, strided<[1, 32]>>");
    folder.write("a.mlir", format!("%0 = memref.transpose %x {swap} : {types}"));
    folder.run("run a.mlir --output=@a.npy", 3).complains("not whole blocks");
}
