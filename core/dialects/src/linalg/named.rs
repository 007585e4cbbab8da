//! The named contractions, convolutions and poolings, each described by a short string.
//!
//! The string lists the op's loops, one letter each and outermost first, and then the indices of
//! each operand. `"mnk: mk kn mn"` is a matmul: `C[m, n] += A[m, k] * B[k, n]`.
//!
//! `D`, `H` and `W` are sliding windows. `H` stands for `h * stride + y * dilation`, where `y` runs
//! over the filter, and `D` and `W` use `z` and `x` in the same way. A `-` is a scalar zero point,
//! and a `.` is an output of rank 0.

use ulpwise_diag::Result;
use ulpwise_ir::{AffineExpr, AffineMap, AffineOp, Attr, ValueId};
use ulpwise_op::{Family, OpDef, OpView, Semantics, ensure, family};
use ulpwise_syntax::{AttrKind, Directive, Era, Upgrade};

use super::body::{self, Body, Built, TYPE_FN};
use super::structured::{self, declared_maps, maps_attr, structured_op};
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

fn products() -> Family {
    family![
        /// The sum of the products of two vectors' elements.
        fixed_op("linalg.dot", "k: k k ."),
        /// A matrix times a vector.
        fixed_op("linalg.matvec", "mk: mk k m"),
        /// A vector times a matrix.
        fixed_op("linalg.vecmat", "nk: k kn n"),
        /// A matrix times a vector, for each index of a batch.
        fixed_op("linalg.batch_matvec", "bmk: bmk bk bm"),
        /// A vector times a matrix, for each index of a batch.
        fixed_op("linalg.batch_vecmat", "bnk: bk bkn bn"),
        /// A product of tiled matrices, of which the second is transposed.
        fixed_op("linalg.mmt4d", "mnkpqr: mkpr nkqr mnpq"),
        /// A product of tiled matrices, the second transposed, for each index of a batch.
        fixed_op("linalg.batch_mmt4d", "bmnkpqr: bmkpr bnkqr bmnpq"),
        /// A matrix product that first subtracts a zero point from each factor.
        fixed_op("linalg.quantized_matmul", "mnk: mk kn - - mn"),
        /// A matrix product with zero points, for each index of a batch.
        fixed_op("linalg.quantized_batch_matmul", "bmnk: bmk bkn - - bmn"),
    ]
}

fn convolutions() -> Family {
    family![
        /// A 1D convolution with no batch and no channels.
        fixed_op("linalg.conv_1d", "wx: W x w"),
        /// A 2D convolution with no batch and no channels.
        fixed_op("linalg.conv_2d", "hwyx: HW yx hw"),
        /// A 3D convolution with no batch and no channels.
        fixed_op("linalg.conv_3d", "dhwzyx: DHW zyx dhw"),
        /// A 1D convolution of an NWC input and a WCF filter.
        fixed_op("linalg.conv_1d_nwc_wcf", "nwfxc: nWc xcf nwf"),
        /// A 1D convolution of an NCW input and an FCW filter.
        fixed_op("linalg.conv_1d_ncw_fcw", "nfwcx: ncW fcx nfw"),
        /// A 2D convolution of an NHWC input and an HWCF filter.
        fixed_op("linalg.conv_2d_nhwc_hwcf", "nhwfyxc: nHWc yxcf nhwf"),
        /// A 2D convolution of an NHWC input and an HWCF filter, with zero points.
        fixed_op("linalg.conv_2d_nhwc_hwcf_q", "nhwfyxc: nHWc yxcf - - nhwf"),
        /// A 2D convolution of an NHWC input and an FHWC filter.
        fixed_op("linalg.conv_2d_nhwc_fhwc", "nhwfyxc: nHWc fyxc nhwf"),
        /// A 2D convolution of an NHWC input and an FHWC filter, with zero points.
        fixed_op("linalg.conv_2d_nhwc_fhwc_q", "nhwfyxc: nHWc fyxc - - nhwf"),
        /// A 2D convolution of an NCHW input and an FCHW filter.
        fixed_op("linalg.conv_2d_nchw_fchw", "nfhwcyx: ncHW fcyx nfhw"),
        /// A 2D convolution of an NCHW input and an FCHW filter, with zero points.
        fixed_op("linalg.conv_2d_nchw_fchw_q", "nfhwcyx: ncHW fcyx - - nfhw"),
        /// A 2D grouped convolution of an NGCHW input and an FGCHW filter.
        fixed_op("linalg.conv_2d_ngchw_fgchw", "ngfhwcyx: ngcHW fgcyx ngfhw"),
        /// A 2D grouped convolution of an NGCHW input and a GFCHW filter.
        fixed_op("linalg.conv_2d_ngchw_gfchw", "ngfhwcyx: ngcHW gfcyx ngfhw"),
        /// A 2D grouped convolution of an NGCHW input and a GFCHW filter, with zero points.
        fixed_op("linalg.conv_2d_ngchw_gfchw_q", "ngfhwcyx: ngcHW gfcyx - - ngfhw"),
        /// A 2D grouped convolution of an NHWGC input and a GFHWC filter.
        fixed_op("linalg.conv_2d_nhwgc_gfhwc", "nhwgfyxc: nHWgc gfyxc nhwgf"),
        /// A 2D grouped convolution of an NHWGC input and a GFHWC filter, with zero points.
        fixed_op("linalg.conv_2d_nhwgc_gfhwc_q", "nhwgfyxc: nHWgc gfyxc - - nhwgf"),
        /// A 3D convolution of an NDHWC input and a DHWCF filter.
        fixed_op("linalg.conv_3d_ndhwc_dhwcf", "ndhwfzyxc: nDHWc zyxcf ndhwf"),
        /// A 3D convolution of an NDHWC input and a DHWCF filter, with zero points.
        fixed_op("linalg.conv_3d_ndhwc_dhwcf_q", "ndhwfzyxc: nDHWc zyxcf - - ndhwf"),
        /// A 3D convolution of an NCDHW input and an FCDHW filter.
        fixed_op("linalg.conv_3d_ncdhw_fcdhw", "nfdhwczyx: ncDHW fczyx nfdhw"),
    ]
}

fn depthwise_convolutions() -> Family {
    family![
        /// A 1D depthwise convolution of an NWC input and a WC filter.
        fixed_op("linalg.depthwise_conv_1d_nwc_wc", "nwcx: nWc xc nwc"),
        /// A 1D depthwise convolution of an NCW input and a CW filter.
        fixed_op("linalg.depthwise_conv_1d_ncw_cw", "nwcx: ncW cx ncw"),
        /// A 1D depthwise convolution of an NWC input and a WCM filter.
        fixed_op("linalg.depthwise_conv_1d_nwc_wcm", "nwcmx: nWc xcm nwcm"),
        /// A 2D depthwise convolution of an NHWC input and an HWC filter.
        fixed_op("linalg.depthwise_conv_2d_nhwc_hwc", "nhwcyx: nHWc yxc nhwc"),
        /// A 2D depthwise convolution of an NHWC input and an HWC filter, with zero points.
        fixed_op("linalg.depthwise_conv_2d_nhwc_hwc_q", "nhwcyx: nHWc yxc - - nhwc"),
        /// A 2D depthwise convolution of an NCHW input and a CHW filter.
        fixed_op("linalg.depthwise_conv_2d_nchw_chw", "nhwcyx: ncHW cyx nchw"),
        /// A 2D depthwise convolution of an NHWC input and an HWCM filter.
        fixed_op("linalg.depthwise_conv_2d_nhwc_hwcm", "nhwcmyx: nHWc yxcm nhwcm"),
        /// A 2D depthwise convolution of an NHWC input and an HWCM filter, with zero points.
        fixed_op("linalg.depthwise_conv_2d_nhwc_hwcm_q", "nhwcmyx: nHWc yxcm - - nhwcm"),
        /// A 3D depthwise convolution of an NDHWC input and a DHWC filter.
        fixed_op("linalg.depthwise_conv_3d_ndhwc_dhwc", "ndhwzyxc: nDHWc zyxc ndhwc"),
        /// A 3D depthwise convolution of an NCDHW input and a CDHW filter.
        fixed_op("linalg.depthwise_conv_3d_ncdhw_cdhw", "ndhwzyxc: ncDHW czyx ncdhw"),
        /// A 3D depthwise convolution of an NDHWC input and a DHWCM filter.
        fixed_op("linalg.depthwise_conv_3d_ndhwc_dhwcm", "ndhwmzyxc: nDHWc zyxcm ndhwcm"),
    ]
}

fn poolings() -> Family {
    family![
        /// The sum of each window of an NWC input.
        fixed_op("linalg.pooling_nwc_sum", NWC),
        /// The greatest element of each window of an NWC input.
        fixed_op("linalg.pooling_nwc_max", NWC),
        /// The least element of each window of an NWC input.
        fixed_op("linalg.pooling_nwc_min", NWC),
        /// The greatest element of each window of an NWC input, compared as unsigned.
        fixed_op("linalg.pooling_nwc_max_unsigned", NWC),
        /// The least element of each window of an NWC input, compared as unsigned.
        fixed_op("linalg.pooling_nwc_min_unsigned", NWC),
        /// The sum of each window of an NCW input.
        fixed_op("linalg.pooling_ncw_sum", NCW),
        /// The greatest element of each window of an NCW input.
        fixed_op("linalg.pooling_ncw_max", NCW),
        /// The sum of each window of an NHWC input.
        fixed_op("linalg.pooling_nhwc_sum", NHWC),
        /// The greatest element of each window of an NHWC input.
        fixed_op("linalg.pooling_nhwc_max", NHWC),
        /// The least element of each window of an NHWC input.
        fixed_op("linalg.pooling_nhwc_min", NHWC),
        /// The greatest element of each window of an NHWC input, compared as unsigned.
        fixed_op("linalg.pooling_nhwc_max_unsigned", NHWC),
        /// The least element of each window of an NHWC input, compared as unsigned.
        fixed_op("linalg.pooling_nhwc_min_unsigned", NHWC),
        /// The sum of each window of an NCHW input.
        fixed_op("linalg.pooling_nchw_sum", NCHW),
        /// The greatest element of each window of an NCHW input.
        fixed_op("linalg.pooling_nchw_max", NCHW),
        /// The sum of each window of an NDHWC input.
        fixed_op("linalg.pooling_ndhwc_sum", NDHWC),
        /// The greatest element of each window of an NDHWC input.
        fixed_op("linalg.pooling_ndhwc_max", NDHWC),
        /// The least element of each window of an NDHWC input.
        fixed_op("linalg.pooling_ndhwc_min", NDHWC),
    ]
}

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
    Family::join(&[matmuls, products, convolutions, depthwise_convolutions, poolings], |def| def)
}

fn matmuls() -> Family {
    let with_maps = |name| {
        structured_op(name)
            // The cast is built into the region, which is what runs.
            .hint("cast", AttrKind::Enum(&TYPE_FN))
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
    family![
        /// A matrix product.
        matmul(MATMULS[0]),
        /// A matrix product for each index of a batch.
        matmul(MATMULS[1]),
        /// The sum of a batch of matrix products.
        matmul(MATMULS[2]),
        /// Sums products along the axes that its maps contract.
        with_maps("linalg.contract").rule(contract),
        /// A contraction whose factors are each multiplied by a scale first.
        with_maps("linalg.scaled_contract")
            .since(Era::Llvm24)
            .upgrade(|up| body::supply(up, 4, scaled_multiply_add))
            .rule(scaled_contract),
    ]
}

/// An op whose indexing no attribute can change, apart from its strides and dilations.
/// The name of a pooling says how it combines elements, and the other ops multiply and add.
fn fixed_op(name: &'static str, indexing: &'static str) -> OpDef {
    let def = structured_op(name).rule(move |op| fixed(op, indexing));
    let def = if name.starts_with("linalg.pooling_") {
        def.upgrade(supply_pooling)
    } else if indexing.contains('-') {
        def.upgrade(|up| body::supply(up, 4, multiply_add))
    } else {
        def.upgrade(|up| body::supply(up, 2, multiply_add))
    };
    // `conv_1d`, `conv_2d` and `conv_3d` have windows, but no strides or dilations.
    if window_count(indexing) > 0 && name.matches('_').count() > 1 {
        def.optional_attr("strides", AttrKind::Dense).optional_attr("dilations", AttrKind::Dense)
    } else {
        def
    }
}

fn indexing_in(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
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

/// `sum + (a * scale of a) * (b * scale of b)`.
fn scaled_multiply_add(body: &mut Body, args: &[ValueId]) -> Built {
    let factors = [body.scaled(args[0], args[1])?, body.scaled(args[2], args[3])?];
    let product = body.apply("mul", &factors)?;
    body.apply("add", &[args[4], product])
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

fn supply_pooling(up: &mut Upgrade) -> Result<()> {
    let pooling = up.written_name.trim_start_matches("linalg.pooling_");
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

fn fixed(op: &OpView, indexing: &str) -> Result<Semantics> {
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
    structured::semantics(op, maps[0].dims, maps)
}

/// For each of the three operands, the loops that index it.
fn projections(op: &OpView, maps: &[AffineMap]) -> Result<[Vec<usize>; 3]> {
    let project = |(number, map): (usize, &AffineMap)| {
        map.as_projected_permutation().ok_or_else(|| {
            op.error(format!("needs distinct dims as the results of map #{number}, but got {map}"))
        })
    };
    let loops = maps.iter().enumerate().map(project).collect::<Result<Vec<_>>>()?;
    loops.try_into().map_err(|_| op.error(format!("needs 3 indexing maps, but has {}", maps.len())))
}

fn matmul(op: &OpView, indexing: &str) -> Result<Semantics> {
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
    structured::semantics(op, loops, declared)
}

/// Checks the maps of a contraction's two factors and its output.
fn check_contraction(op: &OpView, maps: &[AffineMap]) -> Result<()> {
    let ([left, right, output], loops) = (projections(op, maps)?, maps[0].dims);
    ensure!(op, output.len() < loops, "needs a dim to sum over, which the output does not have");
    for dim in (0..loops).filter(|dim| !output.contains(dim)) {
        let is_shared = left.contains(&dim) && right.contains(&dim);
        ensure!(op, is_shared, "needs d{dim} in both inputs, since it is not in the output");
    }
    Ok(())
}

fn contract(op: &OpView) -> Result<Semantics> {
    let maps = declared_maps(op)?;
    check_contraction(op, &maps)?;
    structured::semantics(op, maps[0].dims, maps)
}

fn scaled_contract(op: &OpView) -> Result<Semantics> {
    let maps = declared_maps(op)?;
    ensure!(op, maps.len() == 5, "needs 5 indexing maps, but has {}", maps.len());
    check_contraction(op, &[0, 2, 4].map(|number| maps[number].clone()))?;
    for number in [1, 3] {
        let is_own_dim = |index: &AffineExpr| maps[number - 1].results.contains(index);
        let follows_factor = |index: &AffineExpr| match index {
            AffineExpr::Binary(AffineOp::FloorDiv, sides) => {
                is_own_dim(&sides[0]) && sides[1].as_constant() > Some(0)
            }
            _ => is_own_dim(index),
        };
        ensure!(
            op,
            maps[number].results.iter().all(follows_factor),
            "needs each result of map #{number} to be a dim of its factor, or such a dim floordiv a constant"
        );
    }
    structured::semantics(op, maps[0].dims, maps)
}
