//! `vhlo`: the versioned copy of StableHLO and `func` that portable artifacts hold.
//!
//! The parser has already read its types and attributes as those that they stand for. What is left
//! is that a VHLO op has no optional attribute and no structured one:
//!
//! ```text
//! "vhlo.sort_v1"(%x) <{dimension = -1, is_stable = false}>     "stablehlo.sort"(%x)
//! "vhlo.all_reduce_v2"(%x) <{channel_id = 1, …}>               channel_handle = #stablehlo.channel_handle<…>
//! ```

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Attrs, Fields, Param, Type, TypeKind};
use ulpwise_syntax::{OpParser, Upgrade, Versioned};

use super::numbers::list_field;

pub const DIALECT: Versioned = Versioned { prefix: "vhlo.", rename, parse, upgrade };

/// The ops that have a second version. Each only added to the first. A version that is not known
/// here may mean anything, and so is an unknown op.
const HAVE_V2: &str = "all_gather all_reduce all_to_all cbrt collective_broadcast composite cosine \
    custom_call dot_general dynamic_conv dynamic_gather exponential exponential_minus_one gather log \
    log_plus_one logistic recv rsqrt scatter send sine sqrt tan tanh";

fn rename(name: &str) -> Option<String> {
    let (op, version) = name.rsplit_once("_v")?;
    let is_known = version == "1" || version == "2" && HAVE_V2.split(' ').any(|own| own == op);
    let dialect = if matches!(op, "func" | "call") { "func" } else { "stablehlo" };
    is_known.then(|| format!("{dialect}.{op}"))
}

/// Only a function has a custom form: `@name(arguments) -> (types) { … } {attributes}`.
fn parse(p: &mut OpParser) -> Result<()> {
    if p.syntax().name != "func.func" {
        return Err(p.error("expected the generic form, with the op's name in quotes"));
    }
    let name = p.symbol_name()?;
    let arguments = p.list("(", ")", OpParser::argument)?;
    let inputs = arguments.iter().map(|argument| argument.ty.clone()).collect();
    let ty = Type::function(inputs, p.arrow_types()?);
    p.set_attr("sym_name", Attr::Str(name));
    p.set_attr("function_type", Attr::Type(ty));
    let body = p.region(&arguments)?;
    p.add_region("body", body);
    p.attr_dict()
}

/// The attributes that StableHLO gathers into one: the ops that have it, its name, its kind, and
/// its fields.
const STRUCTS: [(&[&str], &str, &str, &str); 5] = [
    (
        &["convolution", "dynamic_conv"],
        "dimension_numbers",
        "stablehlo.conv",
        "input_batch_dimension input_feature_dimension input_spatial_dimensions \
         kernel_input_feature_dimension kernel_output_feature_dimension kernel_spatial_dimensions \
         output_batch_dimension output_feature_dimension output_spatial_dimensions",
    ),
    (
        &["dot_general"],
        "dot_dimension_numbers",
        "stablehlo.dot",
        "lhs_batching_dimensions rhs_batching_dimensions lhs_contracting_dimensions \
         rhs_contracting_dimensions",
    ),
    (
        &["dot_general"],
        "algorithm",
        "stablehlo.dot_algorithm",
        "lhs_precision_type rhs_precision_type accumulation_type lhs_component_count \
         rhs_component_count num_primitive_operations allow_imprecise_accumulation",
    ),
    (
        &["gather", "dynamic_gather"],
        "dimension_numbers",
        "stablehlo.gather",
        "offset_dims collapsed_slice_dims operand_batching_dims start_indices_batching_dims \
         start_index_map index_vector_dim",
    ),
    (
        &["scatter"],
        "scatter_dimension_numbers",
        "stablehlo.scatter",
        "update_window_dims inserted_window_dims input_batching_dims scatter_indices_batching_dims \
         scatter_dims_to_operand_dims index_vector_dim",
    ),
];

fn upgrade(up: &mut Upgrade) -> Result<()> {
    let name = up.op.name.clone();
    let op = name.split_once('.').map_or("", |(_, op)| op);
    if op == "func" {
        restore_function(up);
    }
    let attrs = &mut up.op.attrs;
    for (_, name, kind, keys) in STRUCTS.into_iter().filter(|row| row.0.contains(&op)) {
        gather(attrs, name, kind, keys);
    }
    gather_channel(attrs, matches!(op, "send" | "recv"));
    if op == "dynamic_conv" {
        // The first version had this beside the operand, and ignored it.
        attrs.remove("padding");
    }
    let has_layouts = ["operand_layouts", "result_layouts"]
        .iter()
        .any(|name| attrs.get(name).is_some_and(|layouts| !is_empty(layouts)));
    let restored = attrs.iter().filter_map(|(name, value)| {
        let value = match &**name {
            "operand_layouts" | "result_layouts" if !has_layouts => return None,
            _ if is_default(op, name, value) => return None,
            "use_global_device_ids" | "has_dynamic_root" => Attr::Unit,
            "callee" | "decomposition" => symbol(value),
            "called_computations" => Attr::Array(value.as_array()?.iter().map(symbol).collect()),
            _ => value.clone(),
        };
        Some((name.clone(), value))
    });
    *attrs = restored.collect();
    Ok(())
}

/// One op returns from functions and from other regions, and a declaration has an empty block.
fn restore_function(up: &mut Upgrade) {
    let (module, table) = (&mut *up.builder.module, up.builder.table);
    for &region in &up.op.regions {
        for block in module[region].blocks.clone() {
            match module[block].ops.last() {
                Some(&last) if &*module[last].name == "stablehlo.return" => {
                    (module[last].name, module[last].kind) =
                        ("func.return".into(), table.find("func.return"));
                }
                None if module[region].blocks.len() == 1 => module[region].blocks.clear(),
                _ => {}
            }
        }
    }
}

/// Replaces the attributes `keys` by one that has them as fields. It is left out if they are `none`.
fn gather(attrs: &mut Attrs, name: &str, kind: &str, keys: &str) {
    let (mut fields, mut is_absent) = (Vec::new(), true);
    for key in keys.split(' ') {
        let Some(value) = attrs.remove(key) else { continue };
        let field = match (&value, value.as_int(), value.as_ints()) {
            (Attr::Type(ty), ..) if *ty.kind() == TypeKind::None => continue,
            (Attr::Type(ty), ..) => Some(Param::field(key, Param::Type(ty.clone()))),
            (Attr::Int(flag, ty), ..) if ty.is_i(1) => {
                Some(Param::field(key, Param::keyword(if *flag == 0 { "false" } else { "true" })))
            }
            (_, Some(number), _) => Some(Param::field(key, Param::Int(number))),
            (.., Some(list)) => list_field(key, &list),
            _ => Some(Param::field(key, Param::Attr(value))),
        };
        fields.extend(field);
        is_absent = false;
    }
    if let ("stablehlo.conv", Some(first)) = (kind, fields.first_mut()) {
        *first = Param::Sequence([Param::keyword("raw"), first.clone()].into());
    }
    if !is_absent {
        attrs.set(name, Attr::dialect(kind, fields));
    }
}

/// A collective that has no channel has the id 0.
fn gather_channel(attrs: &mut Attrs, is_required: bool) {
    let Some(handle) = attrs.get("channel_id").and_then(Attr::as_int) else { return };
    attrs.remove("channel_id");
    let kind = attrs.remove("channel_type").and_then(|kind| kind.as_int()).unwrap_or(0);
    if handle != 0 || is_required {
        let fields =
            [("handle", handle), ("type", kind)].map(|(key, it)| Param::field(key, Param::Int(it)));
        attrs.set("channel_handle", Attr::dialect("stablehlo.channel_handle", fields));
    }
}

fn symbol(name: &Attr) -> Attr {
    match name {
        Attr::Str(name) => Attr::Symbol([name.clone()].into()),
        _ => name.clone(),
    }
}

fn is_empty(value: &Attr) -> bool {
    match value {
        Attr::Str(text) => text.is_empty(),
        Attr::Array(items) => items.is_empty(),
        Attr::Dict(entries) => entries.is_empty(),
        _ => value.as_ints().is_some_and(|list| list.is_empty()),
    }
}

/// Whether StableHLO would leave the attribute out.
fn is_default(op: &str, name: &str, value: &Attr) -> bool {
    let all_are = |wanted| value.as_ints().is_some_and(|list| list.iter().all(|&it| it == wanted));
    let is_case =
        |attr: &Attr, case| attr.body().is_some_and(|body| body.spelling().ends_with(case));
    match name {
        "sym_visibility"
        | "arg_attrs"
        | "res_attrs"
        | "composite_attributes"
        | "backend_config"
        | "called_computations"
        | "output_operand_aliases"
        | "result_tilings"
        | "infeed_config"
        | "outfeed_config"
        | "layout"
        | "known_expanding_dimensions"
        | "known_nonexpanding_dimensions" => is_empty(value),
        "source_target_pairs" => op != "collective_permute" && is_empty(value),
        "use_global_device_ids"
        | "has_dynamic_root"
        | "has_side_effect"
        | "indices_are_sorted"
        | "unique_indices"
        | "is_host_transfer"
        | "is_stable"
        | "version" => value.as_int() == Some(0),
        "api_version" => value.as_int() == Some(1),
        "window_strides" | "lhs_dilation" | "rhs_dilation" | "base_dilations"
        | "window_dilations" => all_are(1),
        "padding" | "window_reversal" => all_are(0),
        "compare_type" => is_case(value, " NOTYPE"),
        "precision_config" => {
            value.as_array().is_some_and(|all| all.iter().all(|it| is_case(it, " DEFAULT")))
        }
        "result_accuracy" => Fields::of(value, "stablehlo.result_accuracy").is_some_and(|fields| {
            fields.iter().all(|(_, field)| match field.as_attr() {
                Some(mode @ Attr::Dialect { .. }) => is_case(mode, "DEFAULT"),
                _ => field.as_f64() == Some(0.0),
            })
        }),
        _ => false,
    }
}
