//! Turns what is written after `--input=` into a tensor: `[TYPE=]VALUE`.

use std::fmt;

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, ErrorCode, Kind, Result, counted};
use ulpwise_ir::{Dim, Type, TypeKind};
use ulpwise_kernel::{Context, Fault};
use ulpwise_num::Random;
use ulpwise_syntax::parse_attr;
use ulpwise_tensor::Tensor;

use super::archive::{self, Member};
use super::file::{self, Contents};
use super::generate::Generator;
use super::wanted::{Wanted, is_spelling};
use super::{Bytes, blame, misfit, numbers, quote};

/// The value of one argument, or of one expected result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// As written after `--input=`: `2xf16=1 2`, `normal`, `@a.npy`, `2xf16=@a.bin`.
    pub spec: String,
    /// The contents of the file that `spec` names.
    pub file: Option<Data>,
}

/// The contents of a file: a `.npy` array, raw elements or text.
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

/// Splits `TYPE=VALUE` into the type, if there is one, and the value. A type alone means zeros.
pub(super) fn split(spec: &str) -> (Option<&str>, &str) {
    // IREE marks a buffer that it may write to with `&`.
    let spec = spec.trim().trim_start_matches('&');
    // An `=` may also be part of the value, as in `@lr=1.npy` or `array([1], dtype=int8)`.
    let is_type = |text: &str| !text.starts_with("dense<") && !text.contains(['@', '(', '[', '#']);
    match spec.split_once('=') {
        Some((spelling, value)) if is_type(spelling) => (Some(spelling.trim()), value.trim()),
        None if is_spelling(spec) => (Some(spec), "zeros"),
        _ => (None, spec),
    }
}

/// Builds one tensor for each of `types`. An input that is blank is generated from `seed`, and so
/// are all of them if `inputs` is empty. A `.npz` file stands for all its arrays, in order.
///
/// A scalar is returned as a tensor of rank 0, and a memref or a `!tosa.shape` as a tensor of its
/// elements.
pub fn arguments(
    inputs: &[Input],
    types: &[Type],
    seed: u64,
    context: &mut Context,
) -> Result<Vec<Tensor>> {
    let given = unpack(inputs)?;
    if !inputs.is_empty() {
        check_count(given.len(), types)?;
    }
    let argument = |(index, ty): (usize, &Type)| {
        let generated = Input { spec: default_spec(ty).into(), file: None };
        let generated = Given::Whole(&generated);
        let given = given.get(index).filter(|it| !it.is_blank()).unwrap_or(&generated);
        Wanted::of(ty)
            .and_then(|wanted| given.read(&wanted, Random::new(seed, index), context))
            .map_err(|fault| blame(&format!("input {index} ({given})"), fault))
    };
    types.iter().enumerate().map(argument).collect()
}

/// What was given for one value.
enum Given<'a> {
    Whole(&'a Input),
    /// One array of the archive that the input names.
    Member(&'a Input, Member),
}

/// Puts the arrays of each `.npz` file in its place. A `.safetensors` file keeps no order of its
/// author's, so it cannot stand for several arguments.
fn unpack(inputs: &[Input]) -> Result<Vec<Given<'_>>> {
    let mut given = Vec::new();
    for input in inputs {
        let name =
            input.spec.trim().strip_prefix('@').filter(|name| file::extension(name) == "npz");
        let Some((name, data)) = name.zip(input.file.as_ref()) else {
            given.push(Given::Whole(input));
            continue;
        };
        let members = archive::members(&data.bytes, name).map_err(|fault| {
            blame(&format!("input {} ({})", given.len(), quote(&input.spec)), fault)
        })?;
        given.extend(members.into_iter().map(|member| Given::Member(input, member)));
    }
    Ok(given)
}

impl Given<'_> {
    fn is_blank(&self) -> bool {
        matches!(self, Self::Whole(input) if input.spec.trim().is_empty())
    }

    fn read(&self, wanted: &Wanted, random: Random, cx: &mut Context) -> Result<Tensor, Fault> {
        match self {
            Self::Whole(input) => read(input, wanted, random, cx),
            Self::Member(_, member) => member.tensor(wanted, cx),
        }
    }
}

impl fmt::Display for Given<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(input) => f.write_str(&quote(&input.spec)),
            Self::Member(input, member) => {
                write!(f, "{} in {}", quote(&member.name), quote(&input.spec))
            }
        }
    }
}

pub(super) fn check_count(inputs: usize, types: &[Type]) -> Result<()> {
    if inputs == types.len() {
        return Ok(());
    }
    let (wanted, found) = (counted(types.len(), "argument"), counted(inputs, "input"));
    let message = format!("the entry takes {wanted}, but got {found}: give one for each");
    Err(Diagnostic::usage(message).classify(ErrorCode::Input))
}

/// The generator for an argument that has no input. Indices get ones, because random sizes, loop
/// bounds and steps would make most programs undefined.
pub fn default_spec(ty: &Type) -> &'static str {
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
    let wanted = &wanted.narrowed(spelling)?;
    if let Some(name) = value.strip_prefix('@') {
        let Some(data) = &input.file else {
            return misfit("names a file whose contents were not given");
        };
        return match file::read(name, data, wanted, spelling.is_some(), context)? {
            Contents::Tensor(tensor) => Ok(tensor),
            Contents::Text(text) => {
                let (spelling, value) = split(&text);
                read_text(value, &wanted.narrowed(spelling)?, context)
            }
        };
    }
    match Generator::parse(value)? {
        Some(generator) => generator.run(wanted, random, context),
        None => read_text(value, wanted, context),
    }
}

/// Reads a value whose elements are written out.
fn read_text(text: &str, wanted: &Wanted, context: &mut Context) -> Result<Tensor, Fault> {
    if let Some(rest) = text.strip_prefix("dense<") {
        return literal(text, rest, wanted);
    }
    match split_typed_literal(text) {
        Some((numbers, spelling)) => {
            numbers::read(numbers, &wanted.spelled(spelling.trim())?, context)
        }
        None => numbers::read(text, wanted, context),
    }
}

/// Splits `42 : i32` at its colon. The colon in `device='cuda:0'` does not introduce a type.
pub(super) fn split_typed_literal(text: &str) -> Option<(&str, &str)> {
    text.split_once(':')
        .filter(|(numbers, _)| !numbers.contains(['=', '#']) && !numbers.starts_with("Parameter"))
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
    fit(tensor, wanted)
}

/// Checks that `tensor` has the wanted type, ignoring the signedness of integers, and gives it that
/// type.
pub(super) fn fit(tensor: Tensor, wanted: &Wanted) -> Result<Tensor, Fault> {
    wanted.spelled(&Wanted::exactly(tensor.elem(), tensor.shape()).to_string())?;
    match tensor.elem().width() == wanted.elem.width() {
        true => Ok(tensor.reinterpret(wanted.elem)),
        false => misfit(format!("has no scales, but `{wanted}` was expected")),
    }
}
