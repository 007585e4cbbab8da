//! Moves the weights out of a model's text, so that an editor can hold the rest.
//!
//! ```text
//! dense<"0x0000803F…"> : tensor<512xf32>      becomes  dense_resource<detached0> : tensor<512xf32>
//! {-# … builtin: { fc: "0x0400…" } … #-}      loses its entry `fc`
//! ```
//!
//! The arrays go to a `.safetensors` file, with which `--weights` gives the same program again. All
//! other text stays as it is written.

use std::collections::BTreeMap;

use memchr::memmem;
use ulpwise_ir::{Attr, Module};
use ulpwise_syntax::parse_attr;
use ulpwise_tensor::Tensor;
use ulpwise_values::{Bytes, fits_safetensors, write_safetensors};

use crate::job::{Compiled, Options, Settings};

/// Smaller constants stay in the text, where the verifier and the folder may need them.
const MIN_ELEMENTS: u64 = 256;
const LITERAL: &str = "dense<\"0x";
const RESOURCE: &str = "dense_resource<";
/// A literal is named by this and a number.
const NAME_PREFIX: &str = "detached";

type Arrays = BTreeMap<String, Tensor>;

/// The text without its large constants, and the `.safetensors` file that holds them. `None` if it
/// has none, is not one sound module, or uses one where `--weights` could not put it back.
pub fn detach_weights(text: &str) -> Option<(String, Bytes)> {
    if text.contains(&format!("{RESOURCE}{NAME_PREFIX}")) {
        return None;
    }
    memmem::find(text.as_bytes(), b"\"0x")?;
    let (text, mut arrays) = name_literals(text);
    let parsed = Compiled::parse_to_run(&text, &Options::default());
    if !parsed.is_sound() {
        return None;
    }
    for (name, attr) in resources(&parsed.module) {
        arrays.extend(large_array(attr).map(|array| (name.to_owned(), array)));
    }
    let text = without_blobs(&text, &arrays)?;
    if arrays.is_empty() || !can_bind(&text, &parsed.module, &arrays) {
        return None;
    }
    let file = write_safetensors(&arrays, &mut Settings::default().context()).ok()?;
    Some((text, file))
}

fn large_array(attr: &Attr) -> Option<Tensor> {
    let Attr::Dense(dense) = attr else { return None };
    dense.elements.clone().filter(|it| it.count() >= MIN_ELEMENTS && fits_safetensors(it.elem()))
}

/// Replaces each large hex literal by the name of a resource.
fn name_literals(text: &str) -> (String, Arrays) {
    let (mut shortened, mut arrays, mut copied) = (String::new(), Arrays::new(), 0);
    for start in memmem::find_iter(text.as_bytes(), LITERAL) {
        // The first `>` ends the literal, and the second its type.
        let mut ends =
            memchr::memchr_iter(b'>', &text.as_bytes()[start..]).map(|at| start + at + 1);
        let Some((literal_end, end)) = ends.next().zip(ends.next()) else { break };
        let attr = parse_attr(&text[start..end]).ok();
        let Some(array) = attr.as_ref().and_then(large_array) else { continue };
        let name = format!("{NAME_PREFIX}{}", arrays.len());
        shortened.extend([&text[copied..start], RESOURCE, &name, ">"]);
        arrays.insert(name, array);
        copied = literal_end;
    }
    (shortened + &text[copied..], arrays)
}

/// Each attribute of an op that names a resource, with that name.
fn resources(module: &Module) -> impl Iterator<Item = (&str, &Attr)> {
    module.all_ops().flat_map(|op| module[op].attrs.iter()).filter_map(|(_, attr)| {
        let Attr::Dense(dense) = attr else { return None };
        Some((dense.spelling.as_deref()?.strip_prefix(RESOURCE)?.strip_suffix('>')?, attr))
    })
}

/// Removes the entries of `arrays` from the text's table of resources, if it has one.
fn without_blobs(text: &str, arrays: &Arrays) -> Option<String> {
    let Some((program, section)) = text.split_once("{-#") else { return Some(text.into()) };
    let (opening, rest) = section.split_once("builtin: {")?;
    let (entries, closing) = rest.split_once('}')?;
    let indent = &entries[entries.trim_end().len()..];
    let is_kept = |entry: &&str| {
        entry.split_once(':').is_some_and(|(key, _)| !arrays.contains_key(key.trim()))
    };
    let kept = Vec::from_iter(entries.trim_end().split(',').filter(is_kept)).join(",");
    Some(format!("{program}{{-#{opening}builtin: {{{kept}{indent}}}{closing}"))
}

/// Whether every mention of an array in `text` is an op's own attribute, of the array's type.
fn can_bind(text: &str, module: &Module, arrays: &Arrays) -> bool {
    let names =
        text.split(RESOURCE).skip(1).filter_map(|rest| Some(rest.split_once('>')?.0.trim()));
    let mentions = names.filter(|name| arrays.contains_key(*name)).count();
    let fits = |(name, attr): (&str, &Attr)| {
        let (array, ty) = (arrays.get(name)?, attr.ty()?);
        Some(ty.elem() == Some(array.elem()) && ty.shape().as_deref() == Some(array.shape()))
    };
    let uses = Vec::from_iter(resources(module).filter_map(fits));
    uses.len() == mentions && !uses.contains(&false)
}

#[cfg(test)]
mod tests {
    use ulpwise_values::{Data, Input, bind_weights};

    use super::*;

    /// 0, 1, 2, … as i16s.
    fn hex(count: u16) -> String {
        (0..count).map(|value| format!("{:04X}", value.swap_bytes())).collect()
    }

    fn model() -> String {
        let (large, small) = (hex(300), hex(2));
        format!(
            r#"// A comment.
func.func @main() {{
  %a = arith.constant dense<"0x{large}"> : tensor<3x100xi16>
  %b = arith.constant dense_resource<small> : tensor<2xi16>
  %c = arith.constant dense_resource<fc.weight> : tensor<300xi16>
  %d = arith.constant dense<"0x{small}"> : tensor<2xi16>
  return
}}
{{-#
  dialect_resources: {{
    builtin: {{
      small: "0x02000000{small}",
      fc.weight: "0x02000000{large}"
    }}
  }}
#-}}
"#
        )
    }

    #[test]
    fn large_constants_leave_the_text_and_come_back_as_weights() {
        let (text, bytes) = detach_weights(&model()).unwrap();
        let wanted = model()
            .replace(&format!("dense<\"0x{}\">", hex(300)), "dense_resource<detached0>")
            .replace(&format!(",\n      fc.weight: \"0x02000000{}\"", hex(300)), "");
        assert_eq!(text, wanted);

        let mut module = Compiled::parse(&text, &Options::default(), false).module;
        let file =
            Input { spec: "@w.safetensors".into(), file: Some(Data { bytes, scales: None }) };
        bind_weights(&mut module, &[file], &mut Settings::default().context()).unwrap();
        let constants =
            module.all_ops().filter_map(|op| module[op].attrs.get("value")?.to_tensor());
        let found = Vec::from_iter(constants.map(|it| Vec::from_iter(it.ints())));
        assert_eq!(found, [300, 2, 300, 2].map(|count| Vec::from_iter(0..count)));
    }

    #[test]
    fn a_text_stays_whole_unless_its_weights_can_be_put_back() {
        let attribute = "attributes {a = [dense_resource<fc.weight> : tensor<300xi16>]} {";
        let other_shape = "%e = arith.constant dense_resource<fc.weight> : tensor<2x150xi16>\n";
        for (from, to) in [
            ("@main() {", &*format!("@main() {attribute}")),
            ("return", &format!("{other_shape}return")),
            ("return", "return %missing : i32"),
        ] {
            assert!(detach_weights(&model().replace(from, to)).is_none(), "{to}");
        }
        assert!(detach_weights("func.func @main() { return }").is_none());
    }
}
