//! Gives a module the weights that it names and does not hold.
//!
//! ```text
//! util.global @w = #stream.parameter.named<"model"::"fc.weight"> : tensor<4x2xf32>
//! %b = arith.constant dense_resource<fc.bias> : tensor<2xf32>
//! ```
//!
//! Given an archive with `fc.weight` and `fc.bias`, both become constants that share its bytes.
//! Another program can stand for the archive, and then its resources are the arrays.

use std::collections::BTreeMap;
use std::sync::Arc;

use memchr::memmem;
use ulpwise_diag::{Diagnostic, ErrorCode, Result, Span};
use ulpwise_ir::{Attr, Blob, Dense, Module, Param, Resources, Type};
use ulpwise_kernel::{Context, Fault};
use ulpwise_syntax::{parse_attr, parse_resources};
use ulpwise_tensor::{Tensor, element_count};

use super::archive::{self, Member};
use super::input::split;
use super::wanted::Wanted;
use super::{Input, blame, misfit, quote};

/// Replaces each parameter and resource of `module` by the array of that name in `files`, which are
/// written as after `--weights=`. The span of an error is that of an op in the module.
///
/// A name that has no array is an error, so that no weight is filled with random numbers unnoticed.
pub fn bind_weights(module: &mut Module, files: &[Input], context: &mut Context) -> Result<()> {
    let weights = Weights::open(files)?;
    // A weight that is named several times is read once.
    let mut known: BTreeMap<(Reference, String), Tensor> = BTreeMap::new();
    for op in Vec::from_iter(module.all_ops()) {
        let attrs = module[op].attrs.clone();
        for (key, attr) in attrs.iter() {
            let (Some(reference), Some(ty)) = (Reference::of(attr), attr.ty()) else { continue };
            if data_of(attr).is_some() && !weights.are_in_files(&reference) {
                continue;
            }
            let use_of = (reference, ty.to_string());
            let tensor = match known.get(&use_of) {
                Some(tensor) => tensor.clone(),
                None => weights.read(&use_of.0, ty, module[op].span, context)?,
            };
            module[op].attrs.set(key.clone(), Attr::constant(ty, &tensor));
            known.insert(use_of, tensor);
        }
    }
    if known.is_empty() { Err(unused()) } else { Ok(()) }
}

fn unused() -> Diagnostic {
    let message = "the program names none of these weights, as a `dense_resource<name>` or a \
        `#stream.parameter.named<\"name\">` would: if it takes them as arguments, give them to \
        --input as a .npz file";
    Diagnostic::usage(message).classify(ErrorCode::Input)
}

/// Whether `module` names a weight that it does not hold.
pub fn lacks_weights(module: &Module) -> bool {
    let mut attrs = module.all_ops().flat_map(|op| module[op].attrs.iter());
    attrs.any(|(_, attr)| data_of(attr).is_none() && Reference::of(attr).is_some())
}

fn data_of(attr: &Attr) -> Option<&Tensor> {
    if let Attr::Dense(dense) = attr { dense.elements.as_ref() } else { None }
}

/// How the IR names a weight.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Reference {
    /// IREE groups parameters in scopes, as in `"model"::"fc.weight"`.
    scope: Option<String>,
    name: String,
}

impl Reference {
    /// A constant that holds `tensor`, and prints as `dense_resource<name>`.
    fn constant(&self, ty: Type, tensor: Tensor) -> Attr {
        if ty.shaped().is_none() {
            return Attr::constant(&ty, &tensor);
        }
        let spelling = Some(Resources::spelling(&self.name));
        Attr::Dense(Arc::new(Dense { ty, elements: Some(tensor), spelling }))
    }

    fn of(attr: &Attr) -> Option<Self> {
        match attr {
            Attr::Dense(dense) => {
                let spelling = dense.spelling.as_deref()?.strip_prefix("dense_resource")?;
                let name = spelling.trim().strip_prefix('<')?.strip_suffix('>')?.trim();
                let name = if name.starts_with('"') { unquoted(name)? } else { name.into() };
                (name != "__elided__").then_some(Self { scope: None, name })
            }
            _ => {
                let params = attr.params_of("stream.parameter.named");
                let params = params.or_else(|| attr.params_of("flow.parameter.named"))?;
                match params.first()? {
                    Param::Attr(name) => Some(Self { scope: None, name: name.as_str()?.into() }),
                    // `"scope"::"name"` is in no general syntax, so it is kept as text.
                    Param::Verbatim(text) => {
                        let (scope, name) = text.split_at(text.find("\"::")? + 1);
                        Some(Self { scope: Some(unquoted(scope)?), name: unquoted(&name[2..])? })
                    }
                    _ => None,
                }
            }
        }
    }
}

fn unquoted(string: &str) -> Option<String> {
    Some(parse_attr(string).ok()?.as_str()?.into())
}

/// An array of a file, which has not been read yet.
enum Array {
    Member(Member),
    /// A resource of a program. Only its constants know its type.
    Blob(Blob),
}

/// The weights in some files, and those of the programs that they have been lent to.
pub struct Weights<'a> {
    /// The arrays of all files by name, each with the scope that its file was given for.
    arrays: BTreeMap<String, Vec<(Option<&'a str>, Array)>>,
    /// The last data that a program had under each name.
    latest: BTreeMap<Reference, Tensor>,
}

impl<'a> Weights<'a> {
    /// `files` are written as after `--weights=`.
    pub fn open(files: &'a [Input]) -> Result<Self> {
        let mut arrays: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for Input { spec, file } in files {
            let (scope, value) = split(spec);
            let mut add = |name, array| arrays.entry(name).or_default().push((scope, array));
            let blame = |fault| blame(&format!("the file of weights ({})", quote(spec)), fault);
            match value.strip_prefix('@').zip(file.as_ref()) {
                Some((name, data)) if archive::is_archive(name) => {
                    for member in archive::members(&data.bytes, name).map_err(blame)? {
                        add(member.name.clone(), Array::Member(member));
                    }
                }
                file => {
                    let bytes = file.map_or(&[][..], |(_, data)| &data.bytes);
                    for (name, blob) in resources_in(bytes).map_err(blame)?.blobs() {
                        add(name.into(), Array::Blob(blob.clone()));
                    }
                }
            }
        }
        Ok(Self { arrays, latest: BTreeMap::new() })
    }

    /// Gives one of several versions of a program the weights that it names: those of the files, or
    /// else, where it has no data, that of the last version that had some. A pass may add names, so a
    /// weight that is found nowhere is left as it is. Constants keep printing by their names.
    pub fn lend(&mut self, module: &mut Module, context: &mut Context) -> Result<()> {
        for op in Vec::from_iter(module.all_ops()) {
            let attrs = module[op].attrs.iter();
            let named = attrs.filter_map(|(key, attr)| {
                Some((key.clone(), Reference::of(attr)?, attr.ty()?.clone(), attr.clone()))
            });
            for (key, reference, ty, attr) in Vec::from_iter(named) {
                let is_in_files = self.are_in_files(&reference);
                if let Some(own) = data_of(&attr).filter(|_| !is_in_files) {
                    self.latest.insert(reference, own.clone());
                    continue;
                }
                if is_in_files && !self.latest.contains_key(&reference) {
                    let tensor = self.read(&reference, &ty, module[op].span, context)?;
                    self.latest.insert(reference.clone(), tensor);
                }
                if let Some(tensor) = self.latest.get(&reference).and_then(|it| seen_as(it, &ty)) {
                    module[op].attrs.set(key, reference.constant(ty, tensor));
                }
            }
        }
        Ok(())
    }

    /// An error if there are files, and nothing in them has been lent.
    pub fn require_use(&self) -> Result<()> {
        let is_used = self.latest.keys().any(|reference| self.are_in_files(reference));
        if is_used || self.arrays.is_empty() { Ok(()) } else { Err(unused()) }
    }

    fn are_in_files(&self, reference: &Reference) -> bool {
        self.candidates(reference).next().is_some()
    }

    fn candidates(&self, reference: &Reference) -> impl Iterator<Item = &Array> {
        let named = self.arrays.get(&reference.name).into_iter().flatten();
        let in_scope =
            named.filter(|(scope, _)| scope.is_none() || *scope == reference.scope.as_deref());
        in_scope.map(|(_, array)| array)
    }

    /// The array for a constant of type `ty`, whose op is at `span`.
    fn read(
        &self,
        reference: &Reference,
        ty: &Type,
        span: Span,
        cx: &mut Context,
    ) -> Result<Tensor> {
        let tensor =
            Wanted::of(ty).and_then(
                |wanted| match Vec::from_iter(self.candidates(reference))[..] {
                    [Array::Member(member)] => member.tensor(&wanted, cx),
                    [Array::Blob(Blob { data, .. })] => {
                        let tensor =
                            ty.shape().map(|shape| Dense::elements_in(data, wanted.elem, &shape));
                        let size = data.bytes().len();
                        let wrong_size =
                            || misfit(format!("has {size} bytes, which do not fit `{wanted}`"));
                        tensor.and_then(Result::ok).map_or_else(wrong_size, Ok)
                    }
                    [] => {
                        let names =
                            Vec::from_iter(self.arrays.keys().take(3).map(|name| quote(name)));
                        let more = if self.arrays.len() > names.len() { ", …" } else { "" };
                        misfit(format!(
                            "is in no file of weights: they hold [{}{more}]",
                            names.join(", ")
                        ))
                    }
                    _ => misfit(
                        "is in several files: give each its scope, as in model=@a.safetensors",
                    ),
                },
            );
        tensor.map_err(|fault| {
            let error = blame(&format!("the weight {}", quote(&reference.name)), fault);
            Diagnostic { span: Some(span), ..error }
        })
    }
}

/// The same data under another type. Passes reshape a resource, or drop its sign, and keep its name.
fn seen_as(tensor: &Tensor, ty: &Type) -> Option<Tensor> {
    let elem = ty.elem().filter(|elem| elem.signed() == tensor.elem().signed())?;
    let shape = ty.shape().filter(|shape| element_count(shape) == tensor.count())?;
    Some(tensor.try_reshape(&shape)?.reinterpret(elem))
}

/// The resources of a program in text or in bytecode. The rest of it need not be readable.
fn resources_in(file: &[u8]) -> Result<Resources, Fault> {
    let unreadable =
        |error: Diagnostic| Fault::Invalid(format!("cannot be read: {}", error.message));
    let decoded = ulpwise_binary::decode(file).map_err(unreadable)?;
    let text = decoded.as_deref().or_else(|| str::from_utf8(file).ok()).unwrap_or_default();
    let start = memmem::rfind(text.as_bytes(), b"{-#");
    let section = start.map(|start| {
        let rest = &text[start..];
        &rest[..memmem::find(rest.as_bytes(), b"#-}").map_or(rest.len(), |end| end + 3)]
    });
    match section.map(parse_resources).transpose().map_err(unreadable)? {
        Some(resources) if resources.blobs().next().is_some() => Ok(resources),
        _ => misfit(
            "should be @FILE.safetensors, @FILE.npz, or a program that holds the data of its \
             `dense_resource` constants",
        ),
    }
}
