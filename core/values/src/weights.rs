//! Gives a module the weights that it names and does not hold.
//!
//! ```text
//! util.global @w = #stream.parameter.named<"model"::"fc.weight"> : tensor<4x2xf32>
//! %b = arith.constant dense_resource<fc.bias> : tensor<2xf32>
//! ```
//!
//! Given an archive with `fc.weight` and `fc.bias`, both become constants that share its bytes.

use std::collections::BTreeMap;

use ulpwise_diag::{Diagnostic, ErrorCode, Result};
use ulpwise_ir::{Attr, Module, Param, Type};
use ulpwise_kernel::{Context, Fault};
use ulpwise_syntax::parse_attr;
use ulpwise_tensor::Tensor;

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
            let is_in_text = matches!(attr, Attr::Dense(dense) if dense.elements.is_some());
            if is_in_text && weights.candidates(&reference).next().is_none() {
                continue;
            }
            let use_of = (reference, ty.to_string());
            let tensor = match known.get(&use_of) {
                Some(tensor) => tensor.clone(),
                None => weights.tensor(&use_of.0, ty, context).map_err(|fault| {
                    let error = blame(&format!("the weight {}", quote(&use_of.0.name)), fault);
                    Diagnostic { span: Some(module[op].span), ..error }
                })?,
            };
            module[op].attrs.set(key.clone(), Attr::constant(ty, &tensor));
            known.insert(use_of, tensor);
        }
    }
    if known.is_empty() {
        let message = "the program names none of these weights, as a `dense_resource<name>` or a \
            `#stream.parameter.named<\"name\">` would: if it takes them as arguments, give them to \
            --input as a .npz file";
        return Err(Diagnostic::usage(message).classify(ErrorCode::Input));
    }
    Ok(())
}

/// How the IR names a weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Reference {
    /// IREE groups parameters in scopes, as in `"model"::"fc.weight"`.
    scope: Option<String>,
    name: String,
}

impl Reference {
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

/// The arrays of all files by name, each with the scope that its file was given for.
struct Weights<'a>(BTreeMap<String, Vec<(Option<&'a str>, Member)>>);

impl<'a> Weights<'a> {
    fn open(files: &'a [Input]) -> Result<Self> {
        let mut by_name: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for Input { spec, file } in files {
            let (scope, value) = split(spec);
            let members = match (value.strip_prefix('@'), file) {
                (Some(name), Some(data)) if archive::is_archive(name) => {
                    archive::members(&data.bytes, name)
                }
                _ => misfit("should be written as @FILE.safetensors or @FILE.npz"),
            };
            let subject = format!("the file of weights ({})", quote(spec));
            for member in members.map_err(|fault| blame(&subject, fault))? {
                by_name.entry(member.name.clone()).or_default().push((scope, member));
            }
        }
        Ok(Self(by_name))
    }

    fn candidates(&self, reference: &Reference) -> impl Iterator<Item = &Member> {
        let named = self.0.get(&reference.name).into_iter().flatten();
        let in_scope =
            named.filter(|(scope, _)| scope.is_none() || *scope == reference.scope.as_deref());
        in_scope.map(|(_, member)| member)
    }

    fn tensor(&self, reference: &Reference, ty: &Type, cx: &mut Context) -> Result<Tensor, Fault> {
        match Vec::from_iter(self.candidates(reference))[..] {
            [member] => member.tensor(&Wanted::of(ty)?, cx),
            [] => {
                let names = Vec::from_iter(self.0.keys().take(3).map(|name| quote(name)));
                let more = if self.0.len() > names.len() { ", …" } else { "" };
                misfit(format!("is in no file of weights: they hold [{}{more}]", names.join(", ")))
            }
            _ => misfit("is in several files: give each its scope, as in model=@a.safetensors"),
        }
    }
}
