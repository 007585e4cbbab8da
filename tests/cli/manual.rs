//! Runs every command of the manual, in a folder that holds a copy of `examples/`.
//!
//! | The page has | The test |
//! |---|---|
//! | An `sh` or `console` block | Runs its commands in a shell. Each must exit with 0, or with the N of its comment `# exit status N`, and print what the page shows, where a line of `…` stands for any lines |
//! | `needs=PROGRAM` after such a block's language | Skips the block unless that program is on the PATH |
//! | `file=NAME` after a block's language | Saves the block under that name, for the page's later commands |
//! | Any other `mlir` block | Passes it to `runner test` |
//! | Any other `text` block | Refuses a `runner` command in it, which nothing would run |
//! | `runner …` in a sentence or a table | Runs it with examples for its placeholders. It must not be a wrong call |
//! | `runner bench` | Runs it for a moment only |
//! | `cargo …` | Checks that the packages, tests and variables that it names exist, since a test cannot run the tests. The xtask's own tests parse its commands |

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;
use walkdir::WalkDir;

use crate::{Folder, finish, has_wasm, repository, runner};

const EXAMPLE: &str = "examples/f16-sum.mlir";

/// Each page's path and text.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.chain(["README.md", "ARCHITECTURE.md"].map(|name| repository().join(name)));
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// A fenced block.
struct Block<'a> {
    language: &'a str,
    /// The words after the language.
    marks: &'a str,
    text: &'a str,
}

impl Block<'_> {
    /// What follows `prefix` in one of the marks.
    fn mark(&self, prefix: &str) -> Option<&str> {
        self.marks.split(' ').find_map(|mark| mark.strip_prefix(prefix))
    }
}

fn blocks(page: &str) -> impl Iterator<Item = Block<'_>> {
    page.split("```").skip(1).step_by(2).map(|block| {
        let (fence, text) = block.split_once('\n').unwrap();
        let (language, marks) = fence.split_once(' ').unwrap_or((fence, ""));
        Block { language, marks, text }
    })
}

/// Each piece of code outside the fenced blocks.
fn spans(page: &str) -> impl Iterator<Item = String> {
    let spans = page.split("```").step_by(2).flat_map(|prose| prose.split('`').skip(1).step_by(2));
    spans.map(|span| span.replace('\n', " "))
}

/// The commands of a block, each with the lines that are shown after it.
fn commands(&Block { language, text, .. }: &Block) -> Vec<(String, Vec<String>)> {
    let mut commands: Vec<(String, Vec<String>)> = Vec::new();
    for line in text.replace("\\\n", "").lines() {
        match (language, line.strip_prefix("$ ")) {
            ("sh", _) => commands.push((line.into(), Vec::new())),
            ("console", Some(command)) => commands.push((command.into(), Vec::new())),
            ("console", None) => commands.last_mut().unwrap().1.push(line.into()),
            ("text", _) => assert!(!line.starts_with("runner "), "no test runs `{line}`"),
            _ => assert!(!language.is_empty(), "this block names no language:\n{text}"),
        }
    }
    commands
}

fn is_for_cargo(command: &str) -> bool {
    command.starts_with("export ") || command.split(' ').any(|word| word == "cargo")
}

fn is_installed(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

fn matches(shown: &[String], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((gap, rest)) if gap == "…" => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed.first() == Some(&&**line) && matches(rest, &printed[1..]),
    }
}

impl Folder {
    fn with_examples() -> Self {
        let folder = Self::new();
        fs::create_dir(folder.path("examples")).unwrap();
        for entry in fs::read_dir(repository().join("examples")).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.path("examples").join(entry.file_name())).unwrap();
        }
        folder
    }

    /// A shell that finds `runner` on its PATH, and merges the messages into the output.
    fn shell(&self, line: &str) -> Command {
        let (runner, path) = (runner(), env::var_os("PATH").unwrap_or_default());
        let folders = runner.parent().map(Path::to_owned).into_iter();
        let line = line.replace("runner bench", "runner bench --seconds=0.001");
        let mut shell = self.start("sh".into());
        shell.args(["-c", &format!("exec 2>&1\n{line}")]);
        shell.env("PATH", env::join_paths(folders.chain(env::split_paths(&path))).unwrap());
        shell
    }
}

#[test]
fn each_block_does_what_its_page_shows() {
    let mut count = 0;
    for (_, page) in pages() {
        let folder = Folder::with_examples();
        for block in blocks(&page).filter(|block| block.language != "python") {
            if let Some(program) = block.mark("needs=").filter(|it| !is_installed(it)) {
                eprintln!("skipped a block that needs {program}");
                continue;
            }
            if let Some(name) = block.mark("file=") {
                folder.write(name, block.text);
            } else if block.language == "mlir" {
                folder.write("block.mlir", block.text);
                folder.run("test block.mlir", 0);
            }
            for (line, shown) in commands(&block) {
                if is_for_cargo(&line) {
                    continue;
                }
                let status = line.split_once("# exit status ").map_or("0", |(_, status)| status);
                let out = finish(&mut folder.shell(&line), status.parse().unwrap()).out;
                let is_as_shown = matches(&shown, &Vec::from_iter(out.lines()));
                assert!(block.language == "sh" || is_as_shown, "{line} printed:\n{out}");
                count += 1;
            }
        }
    }
    assert!(count > 15, "only {count} commands were found");
}

#[test]
fn each_command_in_a_sentence_is_a_right_call() {
    let folder = Folder::with_examples();
    folder.write("both.mlir", "func.func @a() { return }\nfunc.func @b() { return }");
    // The pass gives `compare` a second program.
    let link = folder.run(&format!("share {EXAMPLE} --cse"), 0).out;
    let example = |word: &str| match word.trim_matches(['[', ']', '…']) {
        "FILE" | "PATH" | "A" | "B" | "bug.mlir" | "lowering.mlir" | "report.md" => EXAMPLE.into(),
        "BOTH" => "both.mlir".into(),
        "--tool=mlir-opt" | "--tool=torch-mlir-opt" => "--tool=./absent".into(),
        "DUMP" => "examples/guilty-pass.mlir".into(),
        "LINK" => format!("'{}'", link.trim()),
        "COMMAND" => "run".into(),
        "SHELL" => "bash".into(),
        "flags" | "PASSES" => "--canonicalize".into(),
        _ => word.to_owned(),
    };
    let mut calls: Vec<String> = pages().iter().flat_map(|(_, page)| spans(page)).collect();
    calls.retain(|call| call.starts_with("runner ") && (has_wasm() || !call.contains("engine")));
    calls.sort();
    calls.dedup();
    assert!(calls.len() > 20, "only {calls:?} were found");
    let mut wrong = String::new();
    for call in calls {
        let mut words: Vec<String> = call.split(' ').map(example).collect();
        match &*words[1] {
            // The page only names the command.
            _ if words.len() == 2 => words.push("--help".into()),
            "reduce" if !call.contains("--tool") => words.extend(["--test=true".into()]),
            "engine" => words[3] = "engine.wasm".into(),
            _ => {}
        }
        let done = folder.shell(&format!("{} < {EXAMPLE}", words.join(" "))).output().unwrap();
        let out = String::from_utf8_lossy(&done.stdout);
        // Status 1 is also a finding, such as a guilty pass.
        // A call that gets as far as starting the user's compiler is right too.
        if !matches!(done.status.code(), Some(0 | 1)) && !out.contains("cannot run `./absent`") {
            wrong += &format!("{call} printed:\n{out}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn each_cargo_command_names_what_exists() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]);
    let metadata = finish(cargo.current_dir(repository()), 0).json();
    let packages = metadata["packages"].as_array().unwrap();
    let targets = packages.iter().flat_map(|package| package["targets"].as_array().unwrap());
    let named = |item: &Value, name: &str| item["name"] == name;
    let files =
        ["core", "fuzz", "tests", "xtask"].map(|name| WalkDir::new(repository().join(name)));
    let read = |entry: walkdir::DirEntry| fs::read_to_string(entry.path()).ok();
    let source: String = files.into_iter().flatten().flatten().filter_map(read).collect();
    for (_, page) in pages() {
        let in_blocks = blocks(&page).flat_map(|block| commands(&block));
        let lines = in_blocks.map(|(line, _)| line).chain(spans(&page));
        for line in lines.filter(|line| is_for_cargo(line)) {
            let words = shlex::split(&line).unwrap();
            let mut words = words.iter().map(String::as_str);
            while let Some(word) = words.next() {
                let mut value = || words.next().unwrap();
                let exists = match word {
                    "xtask" | "--" => break,
                    "export" | "cargo" | "run" | "test" | "install" | "doc" | "package" => true,
                    "--git" => {
                        let (_url, name) = (value(), value());
                        packages.iter().any(|p| named(p, name))
                    }
                    "--release" | "--lib" | "--locked" | "--open" | "--no-default-features" => true,
                    "-p" => Some(value()).is_some_and(|it| packages.iter().any(|p| named(p, it))),
                    "--test" | "--example" => {
                        Some(value()).is_some_and(|it| targets.clone().any(|t| named(t, it)))
                    }
                    "--path" => repository().join(value()).join("Cargo.toml").exists(),
                    "--config" => repository().join(value()).exists(),
                    "--features" => Some(value())
                        .is_some_and(|it| packages.iter().any(|p| p["features"][it].is_array())),
                    _ if word.starts_with("CARGO_") => true,
                    _ => source.contains(&match (word.split_once('='), word.strip_suffix("::")) {
                        (Some((variable, _)), _) => variable.into(),
                        (_, Some(module)) => format!("mod {module};"),
                        _ => format!("fn {word}("),
                    }),
                };
                assert!(exists, "`{word}` in `{line}` names nothing");
            }
        }
    }
}

#[test]
fn each_link_leads_somewhere() {
    for (path, page) in pages() {
        let prose = page.split('`').step_by(2);
        let links = prose.flat_map(|text| text.split("](").skip(1));
        let links = links.map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = |text: String| {
                let mut headings = text.lines().filter_map(|line| line.split_once("# "));
                headings.any(|(_, heading)| {
                    heading.to_lowercase().replace(' ', "-").replace('`', "") == anchor
                })
            };
            let is_there = anchor.is_empty() || fs::read_to_string(&target).is_ok_and(has_anchor);
            assert!(target.exists() && is_there, "{} links to {link}", path.display());
        }
    }
}
