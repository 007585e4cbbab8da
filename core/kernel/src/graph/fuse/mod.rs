//! Joins the graphs and maps of many ops into one graph that writes fewer tensors.
//!
//! A [`Fuser`] follows the ops in order. An elementwise result is not given a tensor: it stays
//! *lazy*, as an instruction of one growing scalar program. A reshape keeps it lazy, and so does a
//! reduction over axes of size 1. `emit` then cuts that program into
//! kernels where tensors are needed. For the logarithm of a softmax over rows:
//!
//! ```text
//! m = reduce(x)           max x
//! s = reduce(x, m)        sum exp(x - m), whose terms are never stored
//! l = map(s)              log s
//! y = map(x, m, l)        x - m - l, where x - m is cheaper to compute again than to store
//! ```
//!
//! Every element goes through the same operations in the same order as before, so no bit changes.
//! Faults could come in another order, so after any fault the caller runs the ops one by one.

mod emit;
#[cfg(test)]
mod tests;

use std::fmt;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use ulpwise_num::Elem;
use ulpwise_tensor::{IndexMap, Layout, Origin, Shape, Tensor, element_count};

use super::{Graph, Kernel};
use crate::{Context, Program, Reduce, Reg, Step};

/// A tensor that a [`Fuser`] knows of.
#[derive(Clone)]
pub struct Traced {
    source: Source,
    elem: Elem,
    shape: Shape,
}

#[derive(Clone)]
enum Source {
    Constant(Tensor),
    /// An input or a result of a [`Call`], by its number.
    Stored(usize),
    /// It has the instruction's elements in their order, perhaps under another shape.
    Lazy(Reg),
}

impl Traced {
    pub fn constant(value: Tensor) -> Self {
        Self { elem: value.elem(), shape: value.shape().into(), source: Source::Constant(value) }
    }

    pub fn shape(&self) -> &[u64] {
        &self.shape
    }
}

/// A kernel other than a map.
struct Call {
    kernel: Kernel,
    operands: SmallVec<[Traced; 3]>,
    results: std::ops::Range<usize>,
    origin: Origin,
    /// How many instructions the scalar program had when the call was made.
    after: usize,
}

#[derive(Default)]
pub struct Fuser {
    /// Its input `n` is the stored value `n`, whose shape is the instruction's domain.
    program: Program,
    /// For each instruction, the number of its *domain*: its shape without the axes of size 1.
    domain_of: Vec<usize>,
    domains: Vec<Shape>,
    calls: Vec<Call>,
    inputs: Vec<usize>,
    /// For each stored value, whether it repeats a smaller tensor.
    is_broadcast: Vec<bool>,
    /// The instruction that reads a stored value for maps of a shape.
    reads: FxHashMap<(usize, Shape), Reg>,
    /// The bytes that the maps would write without fusion.
    written: u64,
}

/// The shape without its axes of size 1.
fn squeezed(shape: &[u64]) -> Shape {
    shape.iter().copied().filter(|&size| size != 1).collect()
}

impl Fuser {
    /// Whether [`Self::graph`] takes this graph. It takes none that would gain nothing and take
    /// long, or that might update an input in place.
    pub fn accepts(graph: &Graph) -> bool {
        let is_accepted = |node: &super::Node| match node.kernel {
            Kernel::Insert(_) => node.operands[0].value >= graph.input_count,
            Kernel::Constant(_)
            | Kernel::Undefined { .. }
            | Kernel::View(_)
            | Kernel::Reshape(_)
            | Kernel::Bitcast { .. }
            | Kernel::Concat { .. }
            | Kernel::Gather { .. }
            | Kernel::Map { .. }
            | Kernel::Reduce { .. } => true,
            _ => false,
        };
        graph.nodes.iter().all(is_accepted)
            && graph.made.iter().all(|(_, shape)| !shape.contains(&0))
    }

    /// How many instructions and calls have been traced.
    pub fn size(&self) -> usize {
        self.program.insts.len() + self.calls.len()
    }

    /// The next input of the fused graph.
    pub fn input(&mut self, elem: Elem, shape: Shape) -> Traced {
        self.inputs.push(self.is_broadcast.len());
        self.stored(elem, shape, false)
    }

    fn stored(&mut self, elem: Elem, shape: Shape, is_broadcast: bool) -> Traced {
        self.is_broadcast.push(is_broadcast);
        Traced { source: Source::Stored(self.is_broadcast.len() - 1), elem, shape }
    }

    /// The same bits as another element type of the same size.
    pub fn reinterpret(&mut self, value: Traced, elem: Elem, origin: Origin) -> Traced {
        if value.elem == elem {
            return value;
        }
        let (shape, kernel) =
            (value.shape.clone(), Kernel::Bitcast { elem, shape: value.shape.clone() });
        self.kernel(&kernel, &[value], &[(elem, shape)], origin).remove(0)
    }

    /// Adds a graph that the op `origin` runs.
    pub fn graph(&mut self, graph: &Graph, mut values: Vec<Traced>, origin: Origin) -> Vec<Traced> {
        for node in &graph.nodes {
            let operands: SmallVec<[Traced; 3]> =
                node.operands.iter().map(|used| values[used.value].clone()).collect();
            let types = &graph.made[values.len() - graph.input_count..][..node.result_count];
            values.extend(self.kernel(&node.kernel, &operands, types, origin));
        }
        graph.outputs.iter().map(|used| values[used.value].clone()).collect()
    }

    /// Adds a map over `shape`, which is not empty. The inputs that it reads must broadcast to
    /// `shape` by NumPy's rules.
    pub fn map(
        &mut self,
        program: &Program,
        inputs: &[Traced],
        shape: &[u64],
        origin: Origin,
    ) -> Vec<Traced> {
        let (first, mut regs) = (self.program.insts.len(), vec![Reg::default(); inputs.len()]);
        let own = self.shared_domain(program, inputs, shape).unwrap_or_else(|| shape.into());
        for number in program.inputs_read() {
            regs[number] = match inputs[number].source {
                Source::Lazy(reg) if *own != *shape => reg,
                _ => self.read(&inputs[number], shape, origin),
            };
        }
        let outputs = self.program.inline(program, &regs, Some(origin));
        for inst in &mut self.program.insts[first..] {
            if let Step::Index(axis) = inst.step {
                inst.step = match shape[axis] {
                    1 => Step::Constant(0),
                    _ => Step::Index(squeezed(&shape[..axis]).len()),
                };
            }
        }
        self.assign_domain(&own);
        let lazy = |reg: Reg| {
            let elem = self.program.elem(reg);
            self.written = self.written.saturating_add(bytes(elem, shape));
            Traced { source: Source::Lazy(reg), elem, shape: shape.into() }
        };
        outputs.into_iter().map(lazy).collect()
    }

    /// The one domain of a map's lazy inputs, if it reads nothing else but uniform constants and none is
    /// repeated. The map can then run in that domain, whatever its own `shape`.
    fn shared_domain(&self, program: &Program, inputs: &[Traced], shape: &[u64]) -> Option<Shape> {
        let mut shared = None;
        for inst in &program.insts {
            let input = match inst.step {
                Step::Input(number) => &inputs[number],
                Step::Index(_) => return None,
                _ => continue,
            };
            match &input.source {
                Source::Constant(tensor) if is_uniform(tensor) => {}
                Source::Lazy(reg) if element_count(&input.shape) == element_count(shape) => {
                    let domain = self.domain(*reg);
                    if shared.replace(domain).is_some_and(|other| other != domain) {
                        return None;
                    }
                }
                _ => return None,
            }
        }
        shared.cloned()
    }

    fn domain(&self, reg: Reg) -> &Shape {
        &self.domains[self.domain_of[reg.index()]]
    }

    /// Gives the instructions that have no domain yet that of `shape`.
    fn assign_domain(&mut self, shape: &[u64]) {
        let domain = squeezed(shape);
        let number = self.domains.iter().position(|known| *known == domain).unwrap_or_else(|| {
            self.domains.push(domain);
            self.domains.len() - 1
        });
        self.domain_of.resize(self.program.insts.len(), number);
    }

    /// The instruction that gives `value` to a map over `shape`.
    fn read(&mut self, value: &Traced, shape: &[u64], origin: Origin) -> Reg {
        let key = match &value.source {
            &Source::Lazy(reg) if *self.domain(reg) == squeezed(shape) => return reg,
            Source::Constant(tensor) if is_uniform(tensor) => {
                let bits = tensor.splat_bits().unwrap_or(0);
                return self.program.push(Step::Constant(bits), &[], value.elem);
            }
            &Source::Stored(number) => Some((number, Shape::from_slice(shape))),
            _ => None,
        };
        if let Some(&reg) = key.as_ref().and_then(|key| self.reads.get(key)) {
            return reg;
        }
        let domain = squeezed(shape);
        let number = match value.source {
            Source::Stored(number) if value.shape == domain => number,
            _ => {
                let skipped = shape.len() - value.shape.len();
                let varying = value.shape.iter().enumerate().filter(|(_, size)| **size != 1);
                let step = |(own, _)| (squeezed(&shape[..skipped + own]).len(), own, 1);
                let map = IndexMap {
                    shape: domain.clone(),
                    start: value.shape.iter().map(|_| 0).collect(),
                    steps: varying.map(step).collect(),
                };
                let (operands, types) = (std::slice::from_ref(value), [(value.elem, domain)]);
                self.call(&Kernel::View(map.into()), operands, &types, origin);
                self.is_broadcast.len() - 1
            }
        };
        let reg = self.program.input(number, value.elem);
        self.reads.extend(key.map(|key| (key, reg)));
        reg
    }

    fn kernel(
        &mut self,
        kernel: &Kernel,
        operands: &[Traced],
        types: &[(Elem, Shape)],
        origin: Origin,
    ) -> Vec<Traced> {
        match (kernel, operands) {
            (Kernel::Constant(value), _) => vec![Traced::constant(value.clone())],
            (Kernel::Map { program, shape }, _) => self.map(program, operands, shape, origin),
            (_, [Traced { source: Source::Constant(value), .. }])
                if let Some(view) = kernel.view_of(value) =>
            {
                vec![Traced::constant(view)]
            }
            (_, [value @ Traced { source: Source::Lazy(reg), .. }])
                if only_renames(kernel, value) =>
            {
                let (elem, shape) = types[0].clone();
                let domain = self.domain(*reg).clone();
                let reg = self.program.reinterpret(*reg, elem);
                self.assign_domain(&domain);
                vec![Traced { source: Source::Lazy(reg), elem, shape }]
            }
            (Kernel::Reduce { reduce, count }, _)
                if let (init, inputs) = operands.split_at(*count)
                    && reduce.axes.iter().all(|&axis| inputs[0].shape[axis] == 1)
                    && init.iter().all(|init| init.shape.is_empty()) =>
            {
                // One step of a reduction is a map.
                let step = step_of(reduce, inputs, init);
                let results = self.map(&step, operands, &inputs[0].shape, origin);
                let typed = |(result, (elem, shape)): (Traced, &(Elem, Shape))| {
                    self.reinterpret(Traced { shape: shape.clone(), ..result }, *elem, origin)
                };
                results.into_iter().zip(types).map(typed).collect()
            }
            _ => self.call(kernel, operands, types, origin),
        }
    }

    fn call(
        &mut self,
        kernel: &Kernel,
        operands: &[Traced],
        types: &[(Elem, Shape)],
        origin: Origin,
    ) -> Vec<Traced> {
        let is_broadcast = matches!(kernel, Kernel::View(_) | Kernel::Reshape(_))
            && (element_count(&types[0].1) > element_count(&operands[0].shape)
                || matches!(operands[0].source, Source::Stored(at) if self.is_broadcast[at]));
        let first = self.is_broadcast.len();
        self.calls.push(Call {
            kernel: kernel.clone(),
            operands: operands.into(),
            results: first..first + types.len(),
            origin,
            after: self.program.insts.len(),
        });
        types.iter().map(|(elem, shape)| self.stored(*elem, shape.clone(), is_broadcast)).collect()
    }

    /// The graph from the inputs to `outputs`, or `None` if it would not write at least
    /// `min_saving` fewer bytes than the ops do by themselves.
    pub fn finish(self, outputs: &[Traced], min_saving: u64) -> Option<Fused> {
        let before = self.written;
        let (fused, written) = emit::emit(self, outputs);
        (before.saturating_sub(written) >= min_saving).then_some(fused)
    }
}

fn bytes(elem: Elem, shape: &[u64]) -> u64 {
    element_count(shape).saturating_mul(elem.width() as u64)
}

fn is_uniform(tensor: &Tensor) -> bool {
    tensor.layout().is_splat() && tensor.poison().is_none()
}

/// Whether `kernel` gives all the elements of `value` in their order and with their bits.
fn only_renames(kernel: &Kernel, value: &Traced) -> bool {
    match kernel {
        Kernel::Reshape(_) => true,
        Kernel::Bitcast { elem, .. } => elem.bits() == value.elem.bits(),
        Kernel::View(subview) if subview.map.overrun(&value.shape).is_none() => {
            let layout = Layout::dense(&value.shape).view(&subview.map);
            layout.count() == element_count(&value.shape) && layout.is_dense() && layout.offset == 0
        }
        _ => false,
    }
}

/// One step of `reduce`, as a program.
fn step_of(reduce: &Reduce, inputs: &[Traced], init: &[Traced]) -> Program {
    let samples = |values: &[Traced]| {
        Vec::from_iter(values.iter().map(|value| Tensor::scalar(value.elem, 0)))
    };
    reduce.combine.program(&samples(inputs), &samples(init))
}

/// The work of many ops as one graph.
pub struct Fused {
    graph: Graph,
    /// The op that each node of the graph came from.
    origins: Vec<Origin>,
}

impl Fused {
    /// The results, or `None` after a fault, whose steps are then not counted.
    pub fn run(&self, cx: &mut Context, inputs: Vec<Tensor>) -> Option<Vec<Tensor>> {
        let steps = cx.steps();
        let results = self.graph.run_as(cx, inputs, &self.origins);
        results.inspect_err(|_| cx.rewind_steps(steps)).ok()
    }
}

impl fmt::Display for Fused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.graph.fmt(f)
    }
}
