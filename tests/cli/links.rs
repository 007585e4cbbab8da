//! `runner share`, and links as FILE.

use std::fs;

use ulpwise_core::api::{Input, Shared};
use ulpwise_tools::link::{decode, encode};

use crate::{ADD, Folder, finish};

#[test]
fn a_link_restores_the_program_and_its_input_files() {
    let folder = Folder::new();
    folder.write("a.bin", [0x00, 0x3C, 0x00, 0x40]);
    let file = folder.path("a.bin");
    let link =
        folder.run(&format!("share add.mlir --input='@{}' --input=0.5", file.display()), 0).out;
    fs::remove_file(file).unwrap();
    assert!(link.starts_with("http://127.0.0.1:8080/#v1."), "{link}");
    assert_eq!(decode(&link).unwrap().inputs[0].spec, "@a.bin");
    folder.write("link.txt", &link);
    for file in [&format!("'{}'", link.trim()), "link.txt"] {
        folder.run(&format!("run {file}"), 0).prints("dense<[1.5, 2.5]>");
        folder.run(&format!("diff {file}"), 0).prints("and the link give the same bits");
    }
    folder.run("run link.txt --input=1 --input='2 3'", 0).prints("dense<[3.0, 4.0]>");
    folder.run(&format!("run '{}'", &link[..link.len() / 2]), 2).complains("cut off");
}

#[test]
fn a_markdown_report_runs_on_its_own_inputs() {
    let folder = Folder::new();
    let report = folder.run("share add.mlir --input='1 2' --input=0.5 --markdown", 0).out;
    folder.write("report.md", format!("Is this right?\n\n{report}\nThanks!\n"));
    folder.run("run report.md", 0).prints("dense<[1.5, 2.5]>");

    folder.write("edited.md", report.replace("arith.addf", "arith.mulf"));
    let done = folder.run("run edited.md --input=3 --input=5", 0);
    done.prints("15.0").complains("is not the one in its link");
}

#[test]
fn diff_notices_a_link_that_records_other_bits() {
    let shared = Shared { text: ADD.into(), digest: Some("0".repeat(16)), ..Shared::default() };
    let done = Folder::new().run(&format!("diff '#{}'", encode(&shared).unwrap()), 1);
    done.prints("differ").complains("records the digest 0000000000000000");
}

#[test]
fn a_link_cannot_name_a_local_file() {
    let folder = Folder::new();
    folder.write("a.bin", [0; 4]);
    let inputs = vec![Input { spec: "@a.bin".into(), file: None }; 2];
    let link = encode(&Shared { text: ADD.into(), inputs, ..Shared::default() }).unwrap();
    folder.run(&format!("run '#{link}'"), 2).complains("contents were not given");
}

#[test]
fn a_bug_report_reproduces_itself() {
    let folder = Folder::new();
    let flags = "--input='1 2' --input=ones --cse --markdown --base-url=https://example.org/u/";
    let report = folder.run(&format!("share add.mlir {flags}"), 0);
    report.prints(ADD).prints("dense<[2.0, 3.0]>").prints("(<https://example.org/u/#v1.");
    folder.write("program.mlir", &report.out);
    let command = report.out.lines().find_map(|line| line.strip_prefix("runner ")).unwrap();
    folder.run(command, 0).prints("dense<[2.0, 3.0]>");
}

#[test]
fn a_bug_report_gives_the_finding() {
    let folder = Folder::new();
    // In f16, 2048 + 1 is a tie that rounds back to 2048.
    let lost = "%a = arith.constant 2048.0 : f16\n%b = arith.constant 1.0 : f16\n\
        %c = arith.addf %a, %b : f16\n%d = arith.subf %c, %a : f16\n";
    folder.write("lost.mlir", lost);
    let report = folder.run("share lost.mlir --markdown", 0);
    report.prints("### Finding").prints("0, but 1 in high precision").prints(": arith.");
    assert!(
        !folder
            .run("share add.mlir --input=ones --input=ones --markdown", 0)
            .out
            .contains("Finding")
    );
}

#[test]
fn a_link_gives_a_search_its_second_program_tolerance_and_goal() {
    let folder = Folder::new();
    // These are neighbours in f16.
    let [text, other] = ["2048.0", "2050.0"].map(|it| format!("%a = arith.constant {it} : f16"));
    let view = Some("compare".into());
    let pair = Shared { text, other: Some(other), view, ..Shared::default() };
    let run = |command: &str, shared: Shared, status| {
        folder.run(&format!("{command} '#{}'", encode(&shared).unwrap()), status)
    };
    run("compare", pair.clone(), 1).prints("2050");
    run("compare", Shared { ulps: Some("1".into()), ..pair.clone() }, 0);
    run("compare", Shared { rtol: Some("1e-2".into()), ..pair.clone() }, 0);
    run("compare --ulps=0", Shared { ulps: Some("1".into()), ..pair.clone() }, 1);
    run("reduce", Shared { goal: Some("nan".into()), ..pair }, 2).complains("gives no NaN");
}

#[test]
fn a_faulty_program_is_shared_but_a_faulty_call_is_not() {
    let folder = Folder::new();
    folder.run("share broken.mlir --markdown", 0).prints("error: ").prints("#v1.");
    assert_eq!(folder.run("share add.mlir --input=1", 2).out, "");
}

#[test]
fn a_report_shows_the_view_that_was_asked_for() {
    let report = Folder::new().run("share add.mlir --view=canonicalize --markdown", 0);
    report.prints("runner opt program.mlir -- --canonicalize").prints("arith.addf %arg0, %arg1");
    assert_eq!(decode(&report.out).unwrap().view.as_deref(), Some("canonicalize"));
}

#[test]
fn the_address_of_links_comes_from_the_flag_or_else_the_environment() {
    let folder = Folder::new();
    let share = |line: &str| {
        finish(folder.command(line).env("ULPWISE_BASE_URL", "https://example.org/env/"), 0)
    };
    share("share add.mlir").prints("https://example.org/env/#v1.");
    share("share add.mlir --base-url=https://example.org/flag/").prints("/flag/#v1.");
}

#[test]
fn a_saved_page_holds_the_site_and_opens_as_its_link() {
    let folder = Folder::new();
    let share = "share add.mlir --input='1 2' --input=ones --html=bug.html --dist=site";
    folder.run(share, 2).complains("cargo xtask dist");
    fs::create_dir_all(folder.path("site/assets-1")).unwrap();
    for name in ulpwise_core::api::saved_page::FILES {
        folder.write(&format!("site/assets-1/{name}"), "abc");
    }
    folder.run(share, 0);
    assert!(String::from_utf8(folder.read("bug.html")).unwrap().contains("base64,YWJj"));
    folder.run("run bug.html", 0).prints("dense<[2.0, 3.0]>");
}
