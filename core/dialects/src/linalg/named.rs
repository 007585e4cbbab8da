//! The named contractions, convolutions and poolings, each as a row of data.
//!
//! A row spells the op's loops, outermost first, and then the indices of each shaped operand, with
//! a letter for each loop. `D`, `H` and `W` are sliding windows: `H` is `h * stride + y * dilation`,
//! and the taps of `D` and `W` are `z` and `x`.

use ulpwise_diag::Result;
use ulpwise_ir::{AffineExpr, AffineMap, Attr, ValueId};
use ulpwise_op::{Family, Meaning, OpView, ensure, family};
use ulpwise_syntax::{AttrKind, Directive, Upgrade};

use super::body::{self, Body, Built, TYPE_FN};
use super::structured::{self, declared_maps, maps_attr, row};
use super::syntax::{INDEXING_MAPS, parse_maps, print_maps};

/// The ops whose `indexing_maps` may transpose or broadcast their inputs.
const MATMULS: &[(&str, &str)] = &[
    ("linalg.matmul", "mnk: mk kn mn"),
    ("linalg.batch_matmul", "bmnk: bmk bkn bmn"),
    ("linalg.batch_reduce_matmul", "bmnk: bmk bkn mn"),
];

/// Ops that are now spelled as a matmul with maps.
const FORMER_MATMULS: &[(&str, &str)] = &[
    ("linalg.matmul_unsigned", "mnk: mk kn mn"),
    ("linalg.matmul_transpose_a", "mnk: km kn mn"),
    ("linalg.matmul_transpose_b", "mnk: mk nk mn"),
    ("linalg.batch_matmul_transpose_a", "bmnk: bkm bkn bmn"),
    ("linalg.batch_matmul_transpose_b", "bmnk: bmk bnk bmn"),
];

/// Each table under the summary of its ops. A `-` is a zero point. The name of a pooling says how it
/// combines, and the rest multiply and add.
const FIXED: [(&str, &[(&str, &str)]); 4] = [
    ("Sums products along the contracted axes.", PRODUCTS),
    ("Sums the products of a kernel and each sliding window.", CONVOLUTIONS),
    ("A convolution that keeps the channels apart.", DEPTHWISE),
    ("Takes the sum or the extreme of each sliding window.", POOLINGS),
];

const PRODUCTS: &[(&str, &str)] = &[
    ("linalg.dot", "k: k k ."),
    ("linalg.matvec", "mk: mk k m"),
    ("linalg.vecmat", "nk: k kn n"),
    ("linalg.batch_matvec", "bmk: bmk bk bm"),
    ("linalg.batch_vecmat", "bnk: bk bkn bn"),
    ("linalg.mmt4d", "mnkpqr: mkpr nkqr mnpq"),
    ("linalg.batch_mmt4d", "bmnkpqr: bmkpr bnkqr bmnpq"),
    ("linalg.quantized_matmul", "mnk: mk kn - - mn"),
    ("linalg.quantized_batch_matmul", "bmnk: bmk bkn - - bmn"),
];

const CONVOLUTIONS: &[(&str, &str)] = &[
    ("linalg.conv_1d", "wx: W x w"),
    ("linalg.conv_2d", "hwyx: HW yx hw"),
    ("linalg.conv_3d", "dhwzyx: DHW zyx dhw"),
    ("linalg.conv_1d_nwc_wcf", "nwfxc: nWc xcf nwf"),
    ("linalg.conv_1d_ncw_fcw", "nfwcx: ncW fcx nfw"),
    ("linalg.conv_2d_nhwc_hwcf", "nhwfyxc: nHWc yxcf nhwf"),
    ("linalg.conv_2d_nhwc_hwcf_q", "nhwfyxc: nHWc yxcf - - nhwf"),
    ("linalg.conv_2d_nhwc_fhwc", "nhwfyxc: nHWc fyxc nhwf"),
    ("linalg.conv_2d_nhwc_fhwc_q", "nhwfyxc: nHWc fyxc - - nhwf"),
    ("linalg.conv_2d_nchw_fchw", "nfhwcyx: ncHW fcyx nfhw"),
    ("linalg.conv_2d_nchw_fchw_q", "nfhwcyx: ncHW fcyx - - nfhw"),
    ("linalg.conv_2d_ngchw_fgchw", "ngfhwcyx: ngcHW fgcyx ngfhw"),
    ("linalg.conv_2d_ngchw_gfchw", "ngfhwcyx: ngcHW gfcyx ngfhw"),
    ("linalg.conv_2d_ngchw_gfchw_q", "ngfhwcyx: ngcHW gfcyx - - ngfhw"),
    ("linalg.conv_2d_nhwgc_gfhwc", "nhwgfyxc: nHWgc gfyxc nhwgf"),
    ("linalg.conv_2d_nhwgc_gfhwc_q", "nhwgfyxc: nHWgc gfyxc - - nhwgf"),
    ("linalg.conv_3d_ndhwc_dhwcf", "ndhwfzyxc: nDHWc zyxcf ndhwf"),
    ("linalg.conv_3d_ndhwc_dhwcf_q", "ndhwfzyxc: nDHWc zyxcf - - ndhwf"),
    ("linalg.conv_3d_ncdhw_fcdhw", "nfdhwczyx: ncDHW fczyx nfdhw"),
];

const DEPTHWISE: &[(&str, &str)] = &[
    ("linalg.depthwise_conv_1d_nwc_wc", "nwcx: nWc xc nwc"),
    ("linalg.depthwise_conv_1d_ncw_cw", "nwcx: ncW cx ncw"),
    ("linalg.depthwise_conv_1d_nwc_wcm", "nwcmx: nWc xcm nwcm"),
    ("linalg.depthwise_conv_2d_nhwc_hwc", "nhwcyx: nHWc yxc nhwc"),
    ("linalg.depthwise_conv_2d_nhwc_hwc_q", "nhwcyx: nHWc yxc - - nhwc"),
    ("linalg.depthwise_conv_2d_nchw_chw", "nhwcyx: ncHW cyx nchw"),
    ("linalg.depthwise_conv_2d_nhwc_hwcm", "nhwcmyx: nHWc yxcm nhwcm"),
    ("linalg.depthwise_conv_2d_nhwc_hwcm_q", "nhwcmyx: nHWc yxcm - - nhwcm"),
    ("linalg.depthwise_conv_3d_ndhwc_dhwc", "ndhwzyxc: nDHWc zyxc ndhwc"),
    ("linalg.depthwise_conv_3d_ncdhw_cdhw", "ndhwzyxc: ncDHW czyx ncdhw"),
    ("linalg.depthwise_conv_3d_ndhwc_dhwcm", "ndhwmzyxc: nDHWc zyxcm ndhwcm"),
];

const POOLINGS: &[(&str, &str)] = &[
    ("linalg.pooling_nwc_sum", NWC),
    ("linalg.pooling_nwc_max", NWC),
    ("linalg.pooling_nwc_min", NWC),
    ("linalg.pooling_nwc_max_unsigned", NWC),
    ("linalg.pooling_nwc_min_unsigned", NWC),
    ("linalg.pooling_ncw_sum", NCW),
    ("linalg.pooling_ncw_max", NCW),
    ("linalg.pooling_nhwc_sum", NHWC),
    ("linalg.pooling_nhwc_max", NHWC),
    ("linalg.pooling_nhwc_min", NHWC),
    ("linalg.pooling_nhwc_max_unsigned", NHWC),
    ("linalg.pooling_nhwc_min_unsigned", NHWC),
    ("linalg.pooling_nchw_sum", NCHW),
    ("linalg.pooling_nchw_max", NCHW),
    ("linalg.pooling_ndhwc_sum", NDHWC),
    ("linalg.pooling_ndhwc_max", NDHWC),
    ("linalg.pooling_ndhwc_min", NDHWC),
];

const NWC: &str = "nwcx: nWc x nwc";
const NCW: &str = "ncwx: ncW x ncw";
const NHWC: &str = "nhwcyx: nHWc yx nhwc";
const NCHW: &str = "nchwyx: ncHW yx nchw";
const NDHWC: &str = "ndhwczyx: nDHWc zyx ndhwc";

/// `indexing_maps = […]`, which is printed unless it is the default.
const MAPS: Directive = Directive {
    name: "Maps",
    parse: parse_maps,
    print: |p| print_maps(p, indexing_in(MATMULS, &p.op.name).map(plain_maps)),
};

pub fn ops() -> Family {
    let with_maps = |name| {
        row(name)
            .optional_attr("cast", AttrKind::Enum(&TYPE_FN))
            .attr(INDEXING_MAPS, AttrKind::Array)
            .directive(MAPS)
            .format("custom<Maps>() custom<Named>()")
            .upgrade(supply_matmul)
    };
    let matmul = |(name, indexing): (&'static str, &'static str)| {
        let former = FORMER_MATMULS.iter().filter(|former| former.0.starts_with(name));
        former
            .fold(with_maps(name), |def, former| def.formerly(former.0))
            .rule(move |op| matmul(op, indexing))
    };
    let mut ops = family![
        /// A matrix product.
        matmul(MATMULS[0]),
        /// A matrix product for each index of a batch.
        matmul(MATMULS[1]),
        /// The sum of a batch of matrix products.
        matmul(MATMULS[2]),
        /// Sums products along the axes that its maps contract.
        with_maps("linalg.contract").rule(contract),
    ];
    for (summary, table) in FIXED {
        for &(name, indexing) in table {
            let mut def = row(name).upgrade(supply_fixed).rule(move |op| fixed(op, indexing));
            if window_count(indexing) > 0 && name.matches('_').count() > 1 {
                def = def.optional_attr("strides", AttrKind::Dense);
                def = def.optional_attr("dilations", AttrKind::Dense);
            }
            ops.push(summary, def);
        }
    }
    ops
}

fn indexing_in(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|row| row.0 == name).map(|row| row.1)
}

fn window_count(indexing: &str) -> usize {
    indexing.matches(char::is_uppercase).count()
}

/// The maps that `indexing` spells, given the stride and the dilation of each window.
fn maps(indexing: &str, mut windows: impl Iterator<Item = (i64, i64)>) -> Vec<AffineMap> {
    let (loops, operands) = indexing.split_once(": ").unwrap_or_default();
    let counter = |letter: char| loops.find(letter).map(AffineExpr::Dim);
    let mut index = |letter: char| {
        let Some(axis) = "DHW".find(letter) else { return counter(letter) };
        let ((stride, dilation), tap) = (windows.next()?, counter(['z', 'y', 'x'][axis])?);
        Some(counter(letter.to_ascii_lowercase())? * stride + tap * dilation)
    };
    let map = |letters: &str| AffineMap {
        dims: loops.len(),
        symbols: 0,
        results: letters.chars().filter_map(&mut index).collect(),
    };
    operands.split(' ').map(map).collect()
}

fn plain_maps(indexing: &str) -> Attr {
    maps_attr(maps(indexing, std::iter::empty()))
}

/// `sum + (a - zero point) * (b - zero point)`. The zero points, if any, follow both factors.
fn multiply_add(body: &mut Body, args: &[ValueId]) -> Built {
    let (inputs, sum) = (&args[..args.len() - 1], args[args.len() - 1]);
    let mut factors = [inputs[0], inputs[1]];
    for (side, factor) in factors.iter_mut().enumerate() {
        *factor = body.cast(*factor)?;
        if let Some(&zero_point) = inputs.get(2 + side) {
            let zero_point = body.cast(zero_point)?;
            *factor = body.apply("sub", &[*factor, zero_point])?;
        }
    }
    let product = body.apply("mul", &factors)?;
    body.apply("add", &[sum, product])
}

fn supply_matmul(up: &mut Upgrade) -> Result<()> {
    let name = up.written_name;
    let indexing = indexing_in(MATMULS, name).or(indexing_in(FORMER_MATMULS, name));
    if let (None, Some(indexing)) = (up.op.attrs.get(INDEXING_MAPS), indexing) {
        up.op.attrs.set(INDEXING_MAPS, plain_maps(indexing));
    }
    if let Some(cast) = name.ends_with("_unsigned").then(|| TYPE_FN.attr("cast_unsigned")).flatten()
    {
        up.op.attrs.set("cast", cast);
    }
    body::supply(up, 2, multiply_add)
}

fn supply_fixed(up: &mut Upgrade) -> Result<()> {
    let name = up.written_name;
    let Some(pooling) = name.strip_prefix("linalg.pooling_") else {
        let indexing = FIXED.iter().find_map(|(_, table)| indexing_in(table, name));
        let is_quantized = indexing.is_some_and(|indexing| indexing.contains('-'));
        return body::supply(up, if is_quantized { 4 } else { 2 }, multiply_add);
    };
    body::supply(up, 2, |body, args| {
        body.unsigned = pooling.ends_with("_unsigned");
        let function = match pooling.split_once('_').unwrap_or_default().1 {
            "sum" => "add",
            "max" => "max_signed",
            "min" => "min_signed",
            unsigned => unsigned,
        };
        let element = body.cast(args[0])?;
        body.apply(function, &[args[2], element])
    })
}

fn fixed(op: &OpView, indexing: &str) -> Result<Meaning> {
    let count = window_count(indexing);
    let [strides, dilations] = ["strides", "dilations"].map(|name| {
        let Some(attr) = op.def.syntax.attr(name).and(op.attr(name)) else {
            return Ok(vec![1; count]);
        };
        let is_i64 = attr.ty().is_some_and(|ty| ty.element().is_i(64));
        attr.as_ints().filter(|values| is_i64 && values.len() == count).ok_or_else(|| {
            op.error(format!("needs a tensor<{count}xi64> for '{name}', but got {attr}"))
        })
    });
    let maps = maps(indexing, strides?.into_iter().zip(dilations?));
    structured::meaning(op, maps[0].dims, maps)
}

/// The loops that each of the three operands moves along.
fn projections(op: &OpView, maps: &[AffineMap]) -> Result<[Vec<usize>; 3]> {
    let project = |(number, map): (usize, &AffineMap)| {
        map.as_projected_permutation().ok_or_else(|| {
            op.error(format!("needs distinct dims as the results of map #{number}, but got {map}"))
        })
    };
    let loops = maps.iter().enumerate().map(project).collect::<Result<Vec<_>>>()?;
    loops.try_into().map_err(|_| op.error(format!("needs 3 indexing maps, but has {}", maps.len())))
}

fn matmul(op: &OpView, indexing: &str) -> Result<Meaning> {
    let (declared, usual) = (declared_maps(op)?, maps(indexing, std::iter::empty()));
    let (loops, given) = (usual[0].dims, projections(op, &declared)?);
    for (number, (given, usual)) in given.iter().zip(projections(op, &usual)?).enumerate() {
        let map = &declared[number];
        ensure!(
            op,
            given.iter().all(|dim| usual.contains(dim)),
            "may only transpose or broadcast the dims {usual:?} in map #{number}, but got {map}"
        );
        ensure!(
            op,
            if number < 2 { given.contains(&(loops - 1)) } else { given.len() == usual.len() },
            "leaves out a dim in map #{number}, {map}, that cannot be broadcast"
        );
    }
    structured::meaning(op, loops, declared)
}

fn contract(op: &OpView) -> Result<Meaning> {
    let maps = declared_maps(op)?;
    let ([left, right, output], loops) = (projections(op, &maps)?, maps[0].dims);
    ensure!(op, output.len() < loops, "needs a dim to sum over, which the output does not have");
    for dim in (0..loops).filter(|dim| !output.contains(dim)) {
        let is_shared = left.contains(&dim) && right.contains(&dim);
        ensure!(op, is_shared, "needs d{dim} in both inputs, since it is not in the output");
    }
    structured::meaning(op, loops, maps)
}
