//! The ops that random programs are made of.

use ulpwise_num::Elem;

use fastrand::Rng;

use super::builder::{
    BOOL, Builder, Dialect, FLOATS, INDEX, INTS, Ty, Value, is_large, list, literal, special, types,
};

/// Adds an op on `x`. Which op it is depends on `kind` alone, so that it can be repeated.
pub fn step(b: &mut Builder, kind: &mut Rng, x: Value) {
    match kind.u8(..20) {
        0..=6 => binary(b, kind, x),
        7..=9 => unary(b, kind, x),
        10 | 11 => select(b, x),
        12 | 13 => cast(b, x),
        14 if b.depth < 2 => call(b, x),
        15 | 16 if b.dialect == Dialect::Core && b.depth < 2 => control(b, kind, x),
        15 | 16
            if let (Dialect::StableHlo, Some(shape)) = (b.dialect, x.ty.shape)
                && is_large(shape) =>
        {
            normalize(b, kind, x, shape)
        }
        _ => match (b.dialect, x.ty.shape) {
            (Dialect::Tosa, Some(shape)) => tosa_movement(b, kind, x, shape),
            (Dialect::StableHlo, Some(shape)) => hlo_movement(b, kind, x, shape),
            (_, Some(shape)) => tensor_movement(b, kind, x, shape),
            (_, None) => b.op("tensor.splat", &[x], "", x.ty.sized([2, 2])),
        },
    };
}

/// One of the names for floats, integers or booleans, in the table's row for the dialect.
fn name(b: &Builder, kind: &mut Rng, x: Value, table: [[&str; 3]; 3]) -> String {
    let class = usize::from(x.ty.elem.is_int()) + usize::from(x.ty.elem == BOOL);
    let names = Vec::from_iter(table[b.dialect as usize][class].split(' '));
    let name = names[kind.usize(..names.len())];
    let prefix = ["tosa.", "stablehlo.", "arith."][b.dialect as usize];
    if name.contains('.') { name.into() } else { format!("{prefix}{name}") }
}

fn nan_mode(b: &mut Builder) -> &'static str {
    b.pick(&["nan_mode = #tosa.nan_mode<IGNORE>", "nan_mode = #tosa.nan_mode<PROPAGATE>"])
}

/// A TOSA operand of one element.
fn tosa_scalar(b: &mut Builder, elem: Elem, bits: u64) -> String {
    let (name, ty) = (format!("%s{}", b.fresh()), format!("tensor<1x{}>", INDEX.of(elem)));
    b.line(format!(
        "{name} = \"tosa.const\"() {{values = dense<{}> : {ty}}} : () -> {ty}",
        literal(elem, bits)
    ));
    name
}

fn tosa_shape(b: &mut Builder, sizes: &[u64]) -> String {
    let (name, rank) = (format!("%s{}", b.fresh()), sizes.len());
    b.line(format!("{name} = tosa.const_shape {{values = dense<{sizes:?}> : tensor<{rank}xindex>}} : () -> !tosa.shape<{rank}>"));
    name
}

fn binary(b: &mut Builder, kind: &mut Rng, x: Value) -> Value {
    const NAMES: [[&str; 3]; 3] = [
        [
            "add sub mul maximum minimum",
            "add sub mul maximum minimum bitwise_and bitwise_or bitwise_xor",
            "logical_and logical_or logical_xor",
        ],
        [
            "add subtract multiply divide maximum minimum power",
            "add subtract add subtract multiply divide remainder power maximum minimum and or xor shift_left shift_right_logical",
            "add multiply maximum minimum and or xor",
        ],
        [
            "addf subf mulf divf maximumf minimumf maxnumf minnumf math.copysign",
            "addi subi addi subi muli divsi divui remsi ceildivsi andi ori xori maxsi minsi maxui minui shrui",
            "addi subi muli andi ori xori maxsi minui",
        ],
    ];
    let mut fresh = b.rng.fork();
    let kind = if b.one_in(4) { &mut fresh } else { kind };
    let name = name(b, kind, x, NAMES);
    let y = if b.dialect == Dialect::Tosa && b.one_in(4) {
        b.constant(x.ty.sized([1, 1]))
    } else {
        b.value(x.ty)
    };
    let [x, y, result] = if b.one_in(4) { [y, x, x] } else { [x, y, x] };
    let attrs = match &*name {
        "tosa.mul" => {
            let shift = tosa_scalar(b, Elem::I8, 0);
            return b.emit(
                result.ty,
                format!(
                    "tosa.mul {x}, {y}, {shift} : ({}, tensor<1xi8>) -> {}",
                    types(&[x, y]),
                    result.ty
                ),
            );
        }
        "tosa.maximum" | "tosa.minimum" => nan_mode(b),
        "arith.addi" | "arith.subi" if b.one_in(6) => "overflowFlags = #arith.overflow<nsw>",
        _ => "",
    };
    b.op(&name, &[x, y], attrs, result.ty)
}

fn unary(b: &mut Builder, kind: &mut Rng, x: Value) -> Value {
    const NAMES: [[&str; 3]; 3] = [
        [
            "abs negate floor ceil tanh erf sigmoid exp clamp clamp",
            "abs negate bitwise_not clamp",
            "logical_not",
        ],
        ["abs negate negate sign floor round_nearest_even tanh sqrt", "abs negate sign not", "not"],
        [
            "negf negf math.absf math.ceil math.trunc math.erf math.exp2",
            "math.absi math.ctpop",
            "math.ctpop",
        ],
    ];
    let (name, Ty { elem, .. }, ty) = (name(b, kind, x, NAMES), x.ty, x.ty);
    match &*name {
        "tosa.negate" => {
            let (zero, scalar) = (tosa_scalar(b, elem, 0), format!("tensor<1x{}>", ty.scalar()));
            b.emit(
                ty,
                format!("tosa.negate {x}, {zero}, {zero} : ({ty}, {scalar}, {scalar}) -> {ty}"),
            )
        }
        "tosa.clamp" => {
            let numbers = std::iter::repeat_with(|| special(&mut b.rng, elem))
                .filter(|&bits| !elem.to_f64(bits).is_nan());
            let mut bounds = Vec::from_iter(numbers.take(2));
            bounds.sort_by(|&low, &high| elem.to_f64(low).total_cmp(&elem.to_f64(high)));
            let [low, high] =
                [0, 1].map(|at| format!("{} : {}", literal(elem, bounds[at]), ty.scalar()));
            let attrs = format!("min_val = {low}, max_val = {high}, {}", nan_mode(b));
            b.op(&name, &[x], &attrs, ty)
        }
        _ => b.op(&name, &[x], "", ty),
    }
}

fn compare(b: &mut Builder, x: Value, y: Value) -> Value {
    let (name, attrs) = match b.dialect {
        Dialect::Tosa if x.ty.elem == BOOL => return x,
        Dialect::Tosa => {
            (b.pick(&["tosa.equal", "tosa.greater", "tosa.greater_equal"]), String::new())
        }
        Dialect::StableHlo => {
            let direction = b.pick(&["EQ", "NE", "LT", "LE", "GT", "GE"]);
            let is_total = !x.ty.elem.is_int() && b.one_in(4);
            let kind = if is_total {
                ", compare_type = #stablehlo<comparison_type TOTALORDER>"
            } else {
                ""
            };
            (
                "stablehlo.compare",
                format!(
                    "comparison_direction = #stablehlo<comparison_direction {direction}>{kind}"
                ),
            )
        }
        Dialect::Core if x.ty.elem.is_int() => {
            ("arith.cmpi", format!("predicate = {}", b.rng.u8(..10)))
        }
        Dialect::Core => ("arith.cmpf", format!("predicate = {}", b.rng.u8(..16))),
    };
    b.op(name, &[x, y], &attrs, x.ty.of(BOOL))
}

fn select(b: &mut Builder, x: Value) -> Value {
    let y = b.value(x.ty);
    let condition = if b.rng.bool() { compare(b, x, y) } else { b.value(x.ty.of(BOOL)) };
    let name = ["tosa.select", "stablehlo.select", "arith.select"][b.dialect as usize];
    let operands = if b.rng.bool() { [condition, x, y] } else { [condition, y, x] };
    b.op(name, &operands, "", x.ty)
}

fn cast(b: &mut Builder, x: Value) -> Value {
    let from = x.ty.elem;
    let kinds = if from.is_int() == b.one_in(8) { FLOATS } else { INTS };
    let to = if b.one_in(8) { BOOL } else { b.pick(&kinds) };
    let name = match (b.dialect, from.is_int(), to.is_int()) {
        (Dialect::Tosa, ..) => "tosa.cast",
        (Dialect::StableHlo, ..) => "stablehlo.convert",
        _ if from.bits() == to.bits() => "arith.bitcast",
        (_, true, true) if from.bits() < to.bits() => b.pick(&["arith.extsi", "arith.extui"]),
        (_, true, true) => "arith.trunci",
        (_, true, false) => b.pick(&["arith.sitofp", "arith.uitofp"]),
        (_, false, true) => return compare(b, x, x),
        _ if from.bits() < to.bits() => "arith.extf",
        _ => "arith.truncf",
    };
    b.op(name, &[x], "", x.ty.of(to))
}

fn call(b: &mut Builder, x: Value) -> Value {
    let (name, args) = (format!("@f{}", b.fresh()), [b.value(x.ty), x]);
    b.depth += 1;
    let results = b.function(&format!("private {name}"), &[x.ty; 2], 3);
    b.depth -= 1;
    let results = Vec::from_iter(results.into_iter().map(|ty| b.define(ty)));
    b.line(format!(
        "{} = func.call {name}({}) : ({}) -> ({})",
        list(&results),
        list(args),
        types(&args),
        types(&results)
    ));
    results[0]
}

fn index(b: &mut Builder, value: u64) -> Value {
    b.constant_of(INDEX, &value.to_string())
}

/// A condition that is mostly not known.
fn condition(b: &mut Builder, x: Value) -> Value {
    let element = if x.ty.shape.is_some() { extract(b, x, [1, 1]) } else { x };
    let other = b.value(element.ty);
    if b.one_in(4) { b.constant(x.ty.scalar().of(BOOL)) } else { compare(b, element, other) }
}

fn control(b: &mut Builder, kind: &mut Rng, x: Value) -> Value {
    let like = [b.pick(&b.scope.clone()), x];
    let (tys, condition) = (types(&like), condition(b, x));
    let results = like.map(|value| b.define(value.ty));
    b.scope.truncate(b.scope.len() - 2);
    let names = list(results);
    match kind.u8(..3) {
        0 if b.at_top => {
            let label = b.fresh();
            b.line(format!("cf.cond_br {condition}, ^yes{label}, ^no{label}"));
            for arm in ["yes", "no"] {
                b.line(format!("^{arm}{label}:"));
                let values = b.block(&like);
                b.line(format!("cf.br ^join{label}({values})"));
            }
            b.line(format!(
                "^join{label}({}):",
                list(results.map(|value| format!("{value}: {}", value.ty)))
            ));
        }
        0 | 1 => {
            b.line(format!("{names} = scf.if {condition} -> ({tys}) {{"));
            for end in ["} else {", "}"] {
                let values = b.block(&like);
                b.line(format!("scf.yield {values}\n{end}"));
            }
        }
        _ => {
            let [lower, upper, step] =
                [b.rng.u64(..2), b.rng.u64(..5), b.rng.u64(1..3)].map(|bound| index(b, bound));
            let counter = b.fresh();
            let carried = list(like.map(|initial| format!("{} = {initial}", b.define(initial.ty))));
            b.line(format!("{names} = scf.for %i{counter} = {lower} to {upper} step {step} iter_args({carried}) -> ({tys}) {{"));
            let values = b.block(&like);
            b.line(format!("scf.yield {values}\n}}"));
            b.scope.truncate(b.scope.len() - 2);
        }
    }
    b.scope.extend(results);
    results[1]
}

/// The start and the sizes of a part of a matrix.
fn part(b: &mut Builder, shape: [u64; 2]) -> [[u64; 2]; 2] {
    let sizes = shape.map(|size| if b.rng.bool() { size } else { b.rng.u64(1..=size) });
    [[0, 1].map(|axis| b.rng.u64(..=shape[axis] - sizes[axis])), sizes]
}

/// One or two matrices, and what they make along `axis`.
fn joined(b: &mut Builder, x: Value, mut shape: [u64; 2], axis: usize) -> (Vec<Value>, Ty) {
    let mut parts = vec![x];
    if shape[axis] < 5 && !b.one_in(5) {
        parts.push(b.value(x.ty));
        shape[axis] *= 2;
    }
    b.rng.shuffle(&mut parts);
    (parts, x.ty.sized(shape))
}

fn transposed(b: &mut Builder, x: Value, shape: [u64; 2]) -> (String, Ty) {
    let order = b.pick(&[[0, 1], [1, 0], [1, 0]]);
    (list(order), x.ty.sized(order.map(|axis| shape[axis])))
}

fn reshaped(b: &mut Builder, [rows, columns]: [u64; 2]) -> [u64; 2] {
    b.pick(&[[rows, columns], [columns, rows], [1, rows * columns], [rows * columns, 1]])
}

fn tosa_movement(b: &mut Builder, kind: &mut Rng, x: Value, shape: [u64; 2]) -> Value {
    let (choice, axis, from) = (kind.u8(..7), kind.usize(..2), x.ty);
    let along = format!("axis = {axis} : i32");
    match choice {
        0 => {
            let (order, ty) = transposed(b, x, shape);
            b.op("tosa.transpose", &[x], &format!("perms = array<i32: {order}>"), ty)
        }
        1 => {
            let sizes = reshaped(b, shape);
            let (ty, sizes) = (from.sized(sizes), tosa_shape(b, &sizes));
            b.emit(ty, format!("tosa.reshape {x}, {sizes} : ({from}, !tosa.shape<2>) -> {ty}"))
        }
        2 | 3 => {
            let part = part(b, shape);
            let (ty, lists) = (from.sized(part[1]), list(part.map(|list| tosa_shape(b, &list))));
            b.emit(
                ty,
                format!(
                    "tosa.slice {x}, {lists} : ({from}, !tosa.shape<2>, !tosa.shape<2>) -> {ty}"
                ),
            )
        }
        4 => {
            let (parts, ty) = joined(b, x, shape, axis);
            b.op("tosa.concat", &parts, &along, ty)
        }
        5 => b.op("tosa.reverse", &[x], &along, from),
        _ => {
            let numbers = "reduce_max reduce_min reduce_sum reduce_product";
            let name = name(b, kind, x, [[numbers, numbers, "reduce_all reduce_any"]; 3]);
            b.op(
                &name,
                &[x],
                &along,
                from.sized([0, 1].map(|at| if at == axis { 1 } else { shape[at] })),
            )
        }
    }
}

fn hlo_movement(b: &mut Builder, kind: &mut Rng, x: Value, shape: [u64; 2]) -> Value {
    let (choice, axis, from) = (kind.u8(..6), kind.usize(..2), x.ty);
    match choice {
        0 => {
            let (order, ty) = transposed(b, x, shape);
            b.emit(ty, format!("stablehlo.transpose {x}, dims = [{order}] : ({from}) -> {ty}"))
        }
        1 => {
            let ty = from.sized(reshaped(b, shape));
            b.op("stablehlo.reshape", &[x], "", ty)
        }
        2 => {
            let ([start, sizes], stride) = (part(b, shape), b.pick(&[1, 1, 2]));
            let ranges =
                list([0, 1].map(|at| format!("{}:{}:{stride}", start[at], start[at] + sizes[at])));
            let ty = from.sized(sizes.map(|size| size.div_ceil(stride)));
            b.emit(ty, format!("stablehlo.slice {x} [{ranges}] : ({from}) -> {ty}"))
        }
        3 => {
            let (parts, ty) = joined(b, x, shape, axis);
            b.op("stablehlo.concatenate", &parts, &format!("dimension = {axis}"), ty)
        }
        4 => b.emit(from, format!("stablehlo.reverse {x}, dims = [{axis}] : {from}")),
        _ => {
            let grown = shape.map(|size| if size == 1 { b.rng.u64(1..3) } else { size });
            let (order, ty) = transposed(b, x, grown);
            b.emit(
                ty,
                format!("stablehlo.broadcast_in_dim {x}, dims = [{order}] : ({from}) -> {ty}"),
            )
        }
    }
}

/// Reduces each row or column of `x`, and combines the results with `x` again.
fn normalize(b: &mut Builder, kind: &mut Rng, x: Value, shape: [u64; 2]) -> Value {
    let (axis, from, element) = (kind.usize(..2), x.ty, x.ty.scalar());
    let (kept, name) = (1 - axis, b.pick(&["add", "add", "maximum"]));
    let (init, reduced) = (format!("%t{}", b.fresh()), format!("%t{}", b.fresh()));
    let (scalar, line) =
        (format!("tensor<{element}>"), format!("tensor<{}x{element}>", shape[kept]));
    b.line(format!("{init} = stablehlo.constant dense<{}> : {scalar}", literal(from.elem, 0)));
    b.line(format!(
        "{reduced} = stablehlo.reduce({x} init: {init}) applies stablehlo.{name} \
         across dimensions = [{axis}] : ({from}, {scalar}) -> {line}"
    ));
    let spread = b.emit(
        from,
        format!("stablehlo.broadcast_in_dim {reduced}, dims = [{kept}] : ({line}) -> {from}"),
    );
    binary(b, kind, spread)
}

fn extract(b: &mut Builder, x: Value, within: [u64; 2]) -> Value {
    let [row, column] = within.map(|size| b.rng.u64(..size)).map(|at| index(b, at));
    b.op("tensor.extract", &[x, row, column], "", x.ty.scalar())
}

fn tensor_movement(b: &mut Builder, kind: &mut Rng, x: Value, shape: [u64; 2]) -> Value {
    let (choice, axis, from) = (kind.u8(..6), kind.usize(..2), x.ty);
    let [start, sizes] = part(b, shape);
    let (slice, piece) = (format!("{start:?} {sizes:?} [1, 1]"), from.sized(sizes));
    let (between, element) = (format!("%t{}", b.fresh()), from.scalar());
    match choice {
        0 => extract(b, x, shape),
        1 => {
            let (scalar, [row, column]) = (b.value(element), start.map(|at| index(b, at)));
            b.op("tensor.insert", &[scalar, x, row, column], "", from)
        }
        2 => {
            let taken =
                b.emit(piece, format!("tensor.extract_slice {x}{slice} : {from} to {piece}"));
            let (source, dest) = (if b.rng.bool() { taken } else { b.value(piece) }, b.value(from));
            let whole = b.emit(
                from,
                format!("tensor.insert_slice {source} into {dest}{slice} : {piece} into {from}"),
            );
            b.emit(piece, format!("tensor.extract_slice {whole}{slice} : {from} to {piece}"))
        }
        3 => {
            let (parts, ty) = joined(b, x, shape, axis);
            b.op("tensor.concat", &parts, &format!("dim = {axis}"), ty)
        }
        4 => {
            let (sizes, flat) =
                (reshaped(b, shape), format!("tensor<{}x{element}>", shape[0] * shape[1]));
            let ty = from.sized(sizes);
            b.line(format!("{between} = tensor.collapse_shape {x} [[0, 1]] : {from} into {flat}"));
            b.emit(ty, format!("tensor.expand_shape {between} [[0, 1]] output_shape {sizes:?} : {flat} into {ty}"))
        }
        _ => {
            let loose = format!("tensor<{}x{element}>", b.pick(&["?x?", "*"]));
            b.line(format!("{between} = tensor.cast {x} : {from} to {loose}"));
            b.emit(from, format!("tensor.cast {between} : {loose} to {from}"))
        }
    }
}
