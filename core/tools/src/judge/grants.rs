//! Reads from the IR what a compiler may do to each op.

use rustc_hash::FxHashMap;
use ulpwise_ir::{Attr, Module, Op, OpId, ValueId};
use ulpwise_shadow::{Freedoms, Leeway};
use ulpwise_tensor::Origin;

use crate::explain::{Choices, Order};

/// The fast-math flags, with the freedom that each grants. `contract` is not among them, since
/// keeping a product wide is always taken to be legal.
const FLAGS: [(&str, Freedoms); 6] = [
    ("nnan", Freedoms::NNAN),
    ("ninf", Freedoms::NINF),
    ("nsz", Freedoms::NSZ),
    ("reassoc", Freedoms::REASSOC),
    ("arcp", Freedoms::ARCP),
    ("afn", Freedoms::AFN),
];

/// The dialects whose basic operations are those of IEEE 754, unless a flag says otherwise.
const STRICT_DIALECTS: [&str; 5] = ["arith.", "llvm.", "math.", "vector.", "linalg."];

const PRODUCTS: [&str; 4] = ["arith.mulf", "llvm.fmul", "stablehlo.multiply", "tosa.mul"];

pub struct Grants(pub FxHashMap<Origin, Freedoms>);

impl Grants {
    pub fn of(module: &Module) -> Self {
        let reordered = Choices { order: Order::Pairwise, ..Choices::default() }.policy(module);
        let loops = reordered.ok().flatten().unwrap_or_default().loops;
        let grants = module.all_ops().map(|op| {
            let mut granted = flags(&module[op]);
            granted.set(Freedoms::SUM, loops.get(&op.origin()).is_some_and(Option::is_some));
            let is_strict = STRICT_DIALECTS.iter().any(|name| module[op].name.starts_with(name));
            // Triton lowers these two to approximate instructions, and has ops for the exact ones.
            let is_approximate =
                matches!(&*module[op].name, "arith.divf" | "math.sqrt") && module.is_in_kernel(op);
            granted.set(Freedoms::LOOSE, !is_strict || is_approximate);
            (op.origin(), granted)
        });
        Self(grants.filter(|(_, granted)| !granted.is_empty()).collect())
    }

    /// What noise must allow for, given the relative error of each contraction.
    pub fn leeway(&self, module: &Module, contractions: &FxHashMap<Origin, f64>) -> Leeway {
        let ops_with = |freedoms| {
            self.0.iter().filter(|it| it.1.intersects(freedoms)).map(|it| *it.0).collect()
        };
        // A bias is added by the contraction's own op, or by one that takes its result, perhaps
        // after a reshape or a cast.
        let contraction = |&operand: &ValueId| {
            let source = |op: &OpId| match module[*op].operands[..] {
                [only] => module.defining_op(only),
                _ => None,
            };
            let sources = std::iter::successors(module.defining_op(operand), source);
            sources.take(3).find_map(|op| contractions.get(&op.origin()))
        };
        let mut joined = FxHashMap::default();
        for op in module.all_ops() {
            if let Some(&error) = module[op].operands.iter().find_map(contraction) {
                // The addition may be in the op's body.
                joined.extend(module.walk(op).map(|op| (op.origin(), error)));
            }
        }
        joined.extend(contractions);
        let regrouped = ops_with(Freedoms::SUM | Freedoms::REASSOC);
        Leeway { regrouped, approximated: ops_with(Freedoms::AFN), joined, fused: fused(module) }
    }

    /// The freedoms that some op has.
    pub fn any(&self) -> Freedoms {
        self.0.values().copied().collect()
    }
}

/// For each op that takes a product with several uses, the position of that operand.
fn fused(module: &Module) -> FxHashMap<Origin, usize> {
    let is_product = |&value: &ValueId| {
        module.defining_op(value).is_some_and(|op| PRODUCTS.contains(&&*module[op].name))
    };
    let mut uses = FxHashMap::<ValueId, usize>::default();
    for product in module.all_ops().flat_map(|op| &module[op].operands).copied().filter(is_product)
    {
        *uses.entry(product).or_default() += 1;
    }
    let is_shared = |value: &ValueId| uses.get(value).is_some_and(|&count| count > 1);
    let position = |op: OpId| Some((op.origin(), module[op].operands.iter().position(is_shared)?));
    module.all_ops().filter(|&op| module[op].regions.is_empty()).filter_map(position).collect()
}

fn flags(op: &Op) -> Freedoms {
    if op.attrs.get("symbol").and_then(Attr::as_str).is_some_and(|it| it.starts_with("__nv_fast_"))
    {
        return Freedoms::AFN;
    }
    let Some(attr) = op.attrs.get("fastmath").or(op.attrs.get("fastmathFlags")) else {
        return Freedoms::empty();
    };
    let text = attr.to_string();
    let is_set = |flag| text.split(|c: char| !c.is_alphabetic()).any(|word| word == flag);
    FLAGS.iter().filter(|(flag, _)| is_set(*flag) || is_set("fast")).map(|it| it.1).collect()
}

/// Why a value is allowed by these freedoms.
pub fn allowance(freedoms: Freedoms) -> String {
    format!("the fast-math flag `{}` allows it", flag_name(freedoms).unwrap_or("fast"))
}

/// The name of the first fast-math flag among `freedoms`.
pub fn flag_name(freedoms: Freedoms) -> Option<&'static str> {
    let past_zero = freedoms.contains(Freedoms::PAST_NSZ).then_some("nsz");
    FLAGS.iter().find(|(_, freedom)| freedoms.contains(*freedom)).map(|it| it.0).or(past_zero)
}
