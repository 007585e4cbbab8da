//! Turns what is written after `--input=` into a tensor: `[TYPE=]VALUE`.

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Kind, Result, counted};
use ulpwise_ir::{Dim, Type, TypeKind};
use ulpwise_kernel::{Context, Fault};
use ulpwise_num::Random;
use ulpwise_syntax::parse_attr;
use ulpwise_tensor::Tensor;

use super::generate::Generator;
use super::wanted::{Wanted, is_spelling};
use super::{Bytes, blame, misfit, npy, numbers, quote, raw};

/// The value of one argument, or of one expected result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// As written after `--input=`: `2xf16=1 2`, `normal`, `@a.npy`, `2xf16=@a.bin`.
    pub spec: String,
    /// The contents of the file that `spec` names.
    pub file: Option<Data>,
}

/// The contents of a `.npy` or `.bin` file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Data {
    pub bytes: Bytes,
    /// For a block-scaled tensor, the contents of the `_scale` file beside it.
    pub scales: Option<Bytes>,
}

/// The name of the file whose contents `spec` needs, if it needs one.
pub fn file_name(spec: &str) -> Option<&str> {
    split(spec).1.strip_prefix('@')
}

/// The spelled type, if there is one, and the value.
fn split(spec: &str) -> (Option<&str>, &str) {
    // IREE marks a buffer that it may write to with `&`.
    let spec = spec.trim().trim_start_matches('&');
    match spec.split_once('=') {
        Some((spelling, value)) if !spec.starts_with('@') && !spec.starts_with("dense<") => {
            (Some(spelling.trim()), value.trim())
        }
        None if is_spelling(spec) => (Some(spec), "zeros"),
        _ => (None, spec),
    }
}

/// One tensor for each of `types`. A blank input, or all if none is given, is generated from `seed`.
///
/// A scalar comes as a tensor of rank 0, and a memref or a `!tosa.shape` as its elements.
pub fn arguments(
    inputs: &[Input],
    types: &[Type],
    seed: u64,
    context: &mut Context,
) -> Result<Vec<Tensor>> {
    if !inputs.is_empty() && inputs.len() != types.len() {
        let (wanted, found) = (counted(types.len(), "argument"), counted(inputs.len(), "input"));
        let message = format!("the entry takes {wanted}, but got {found}: give one for each");
        return Err(Diagnostic::usage(message));
    }
    let argument = |(index, ty): (usize, &Type)| {
        let generated = Input { spec: default_spec(ty).into(), file: None };
        let input = inputs.get(index).filter(|it| !it.spec.trim().is_empty()).unwrap_or(&generated);
        Wanted::of(ty)
            .and_then(|wanted| read(input, &wanted, Random::new(seed, index), context))
            .map_err(|fault| blame(&format!("input {index} ({})", quote(&input.spec)), fault))
    };
    types.iter().enumerate().map(argument).collect()
}

/// Sizes, bounds and steps that are drawn at random would make most programs undefined.
fn default_spec(ty: &Type) -> &'static str {
    match ty.element().kind() {
        TypeKind::Index | TypeKind::TosaShape(_) => "ones",
        _ => "normal",
    }
}

pub(super) fn read(
    input: &Input,
    wanted: &Wanted,
    random: Random,
    context: &mut Context,
) -> Result<Tensor, Fault> {
    let (spelling, value) = split(&input.spec);
    let wanted = &spelling.map_or_else(|| Ok(wanted.clone()), |text| wanted.spelled(text))?;
    if let Some(name) = value.strip_prefix('@') {
        let Some(data) = &input.file else {
            return misfit("names a file whose contents were not given");
        };
        let is_npy =
            name.ends_with(".npy") || !name.ends_with(".bin") && data.bytes.starts_with(npy::MAGIC);
        if name.ends_with(".npz") {
            return misfit("is an archive of arrays: unzip it, and name one of its .npy files");
        }
        return raw::read(data, wanted, if is_npy { npy::read } else { raw::read_bin }, context);
    }
    if let Some(generator) = Generator::parse(value)? {
        return generator.run(wanted, random, context);
    }
    if let Some(rest) = value.strip_prefix("dense<") {
        return literal(value, rest, wanted);
    }
    match value.split_once(':') {
        Some((number, spelling)) => {
            numbers::read(number, &wanted.spelled(spelling.trim())?, context)
        }
        None => numbers::read(value, wanted, context),
    }
}

/// Reads `dense<…>`, whose type may be left out. `rest` is what follows its `<`.
fn literal(text: &str, rest: &str, wanted: &Wanted) -> Result<Tensor, Fault> {
    let attr = match rest.split_once('>') {
        Some((elements, "")) => {
            let dims = Dim::from_shape(&numbers::shape(elements, wanted)?);
            parse_attr(&format!("{text} : {}", Type::tensor(&dims, wanted.elem.into())))
        }
        _ => parse_attr(text),
    };
    let attr = attr.map_err(|error| match error.kind {
        Kind::Limit => Fault::Limit(format!("is too large: {}", error.message)),
        _ => Fault::Invalid(format!("is not a valid literal: {}", error.message)),
    })?;
    let Some(tensor) = attr.to_tensor() else { return misfit("has no elements that can be used") };
    wanted.spelled(&Wanted::exactly(tensor.elem(), tensor.shape()).to_string())?;
    match tensor.elem().width() == wanted.elem.width() {
        true => Ok(tensor.reinterpret(wanted.elem)),
        false => misfit(format!("has no scales, but `{wanted}` was expected")),
    }
}
