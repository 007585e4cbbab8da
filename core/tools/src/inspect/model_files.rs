//! Decides what the files that come with a program are for, when the user drops them all at once.

use ulpwise_values::{Input, file_name};

/// Whether `text` names weights that it does not hold, which `--weights` would give.
pub fn names_weights(text: &str) -> bool {
    let mut resources = text.split("dense_resource<").skip(1);
    text.contains(".parameter.named<")
        || !text.contains("dialect_resources") && resources.any(|it| !it.starts_with("__elided__"))
}

/// Whether `input` is a `.npz` file, whose arrays stand for several arguments.
pub fn has_many_arrays(input: &Input) -> bool {
    has_extension(input, ".npz")
}

fn has_extension(input: &Input, extension: &str) -> bool {
    file_name(&input.spec).is_some_and(|name| name.to_ascii_lowercase().ends_with(extension))
}

/// The arguments after `files` are given. If `arguments` name them all, as `2xf32=@data/x.bin` names
/// `x.bin`, each goes to its place. Otherwise they are the arguments, in order.
pub fn with_files(mut arguments: Vec<Input>, files: Vec<Input>) -> Vec<Input> {
    let names = |argument: &Input, file: &Input| {
        let name = file_name(&argument.spec).and_then(|path| path.rsplit(['/', '\\']).next());
        name == file_name(&file.spec)
    };
    if !files.iter().all(|file| arguments.iter().any(|argument| names(argument, file))) {
        return files;
    }
    for argument in &mut arguments {
        if let Some(given) = files.iter().find(|file| names(argument, file)) {
            argument.file.clone_from(&given.file);
        }
    }
    arguments
}

/// Splits files of values into the arguments and the weights of `text`.
///
/// A `.safetensors` file holds weights. So does the largest `.npz` file, if the program names
/// weights and has no others yet.
pub fn arguments_and_weights(
    text: &str,
    has_weights: bool,
    files: Vec<Input>,
) -> (Vec<Input>, Vec<Input>) {
    let (mut arguments, mut weights): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| !has_extension(file, ".safetensors"));
    let size = |&at: &usize| arguments[at].file.as_ref().map(|file| file.bytes.len());
    if !has_weights
        && weights.is_empty()
        && names_weights(text)
        && let Some(largest) =
            (0..arguments.len()).filter(|&at| has_many_arrays(&arguments[at])).max_by_key(size)
    {
        weights.push(arguments.remove(largest));
    }
    (arguments, weights)
}

#[cfg(test)]
mod tests {
    use ulpwise_values::Data;

    use super::*;

    /// The names of the files of weights among `files`, which are given with their sizes.
    fn weights(text: &str, files: &[(&str, usize)]) -> Vec<String> {
        let input = |&(name, size): &(&str, usize)| Input {
            spec: format!("@{name}"),
            file: Some(Data { bytes: vec![0; size].into(), scales: None }),
        };
        let (_, weights) = arguments_and_weights(text, false, files.iter().map(input).collect());
        weights.into_iter().map(|it| it.spec).collect()
    }

    #[test]
    fn a_npz_file_holds_weights_only_if_the_program_lacks_some() {
        let (named, files) = ("dense_resource<fc>", [("x.npz", 1), ("w.npz", 9)]);
        assert_eq!(weights(named, &files), ["@w.npz"]);
        assert_eq!(weights(named, &[("x.npz", 9), ("w.safetensors", 1)]), ["@w.safetensors"]);
        for whole in ["", "dense_resource<__elided__>", "dense_resource<fc> {-# dialect_resources"]
        {
            assert!(weights(whole, &files).is_empty(), "{whole}");
        }
    }
}
