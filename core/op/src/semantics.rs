//! What an op's rule returns: the types of its results, and how to compute them.

use std::rc::Rc;

use smallvec::SmallVec;
use ulpwise_ir::{Name, OpId, Type, ValueId};
use ulpwise_kernel::{Fault, Graph, GraphBuilder, Kernel, Program, Recipe, Var};
use ulpwise_num::Elem;
use ulpwise_tensor::{IndexMap, Tensor};

use super::{Aligned, Combiner, Host, RegionCaller, Running, Value};

pub type Effect = dyn Fn(&mut Host, Vec<Value>) -> Result<Vec<Value>, Fault>;
type Coroutine = dyn Fn(RegionCaller, Vec<Value>) -> Running;

#[derive(Clone)]
pub struct Semantics {
    /// The result types that the operands imply. The declared ones must agree with them. Empty if
    /// the rule infers none.
    pub types: SmallVec<[Type; 2]>,
    pub action: Action,
    /// The values that the action is given, if they are not just the op's operands.
    pub inputs: Option<Vec<ValueId>>,
    /// The action works for inputs of any shape. See [`Self::for_any_shape`].
    pub any_shape: bool,
    pub slice_access: Option<Rc<SliceAccess>>,
    pub aligned: Option<Box<Aligned>>,
}

/// Describes an action that only reads or overwrites one slice of a tensor or a memref, such as
/// `vector.load`. It applies when the indices are in bounds and the elements are defined, and lets
/// a loop be compiled. A read whose result is a memref gives a view of the slice, and no copy.
/// Values are identified by their position among the inputs.
pub struct SliceAccess {
    pub base: usize,
    /// The input that is written, or `None` for a read. If the base is a tensor, the op's result is
    /// the updated tensor.
    pub written: Option<usize>,
    pub map: IndexMap,
    /// These take the place of the first entries of the map's start.
    pub starts: Vec<Start>,
    /// Each axis of the slice whose size is not the map's, with the input that holds it.
    pub sizes: Vec<(usize, usize)>,
    /// Set if the base is a pointer. The map then counts elements from the one at that address.
    pub pointer: Option<PointerAccess>,
    /// An input of booleans. The description applies only if all of them are true.
    pub mask: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct PointerAccess {
    pub elem: Elem,
    /// The address must be a multiple of this power of 2.
    pub alignment: u64,
}

#[derive(Clone, Copy)]
pub enum Start {
    At(i64),
    Input(usize),
}

impl SliceAccess {
    /// The slice that a graph reads or overwrites, if that is all that it does.
    pub fn of(graph: &Graph) -> Option<Self> {
        let node = graph.single_node()?;
        let mut operands = node.operands.iter().map(|used| used.value);
        let base = operands.next()?;
        let (subview, written) = match &node.kernel {
            Kernel::View(subview) => (subview, None),
            Kernel::Insert(subview) => (subview, operands.next()),
            _ => return None,
        };
        let mut starts = Vec::from_iter(subview.map.start.iter().map(|&start| Start::At(start)));
        for (&axis, input) in subview.dynamic_axes.iter().zip(operands) {
            starts[axis] = Start::Input(input);
        }
        Some(Self { written, starts, ..Self::at(base, 0..0, subview.map.clone()) })
    }

    /// A read from input `base`, at the offsets that the inputs `indices` hold.
    pub fn at(base: usize, indices: std::ops::Range<usize>, map: IndexMap) -> Self {
        Self {
            base,
            written: None,
            map,
            starts: indices.map(Start::Input).collect(),
            sizes: Vec::new(),
            pointer: None,
            mask: None,
        }
    }

    pub fn overwritten_by(self, input: usize) -> Self {
        Self { written: Some(input), ..self }
    }
}

#[derive(Clone)]
pub enum Action {
    /// The op does nothing when it runs: a declaration, a hint.
    Nothing,
    /// The rule needs shapes or values that are known only when the op runs, and is asked again then.
    Pending,
    Constant(Tensor),
    /// A constant whose data is not in the text. It is filled from the seed.
    Elided,
    /// One result for each output of the program. The inputs are scalars, or tensors that
    /// broadcast along their axes of size 1. Neighbouring maps are fused.
    Map(Program),
    /// A graph of kernels on tensors, with no effect. On constants, this is also how the op is folded.
    Graph(Rc<Recipe>),
    /// Anything that touches memory, prints, or handles tuples and tokens.
    Effect(Rc<Effect>),
    Coroutine(Rc<Coroutine>),
    /// Reads one element of a tensor, a vector or a memref.
    Load {
        source: ValueId,
        indices: Code,
    },
    /// Writes one element of a memref.
    Store {
        value: ValueId,
        target: ValueId,
        indices: Code,
    },
    /// The index along this axis of the op whose region is being run.
    LoopIndex(usize),
    Control(Control),
}

/// Control flow that is compiled to jumps, so that loops run on unboxed registers.
#[derive(Clone, Debug)]
pub enum Control {
    /// Ends a region or a function, and hands the inputs to the op around it.
    Yield,
    /// Calls the function that this op defines.
    Call(OpId),
    /// Nested counted loops over region 0. `bounds` outputs the lower bound, the upper bound and
    /// the step of each loop, outermost first. Their element types say whether they are signed. The
    /// block takes the counters and then the loop-carried values, which start as the inputs. The
    /// iterations of parallel loops are checked for races.
    For { bounds: Code, is_parallel: bool },
    /// A parallel loop with reductions, such as `scf.parallel`. The block takes only the counters,
    /// and each value that it yields is folded into one result. If `combiners` is empty, each
    /// result starts from an input and is combined by the matching region of the terminator.
    /// Otherwise the results are scalars, and each is combined by its entry of `combiners`.
    Reduce { bounds: Code, combiners: Vec<Combiner> },
    /// Region 0 takes the loop-carried values and yields a condition. While the condition holds,
    /// region 1 runs and yields the next carried values. If `forwards` is set, as for `scf.while`,
    /// region 1 and the results get the values that region 0 yields after the condition. Otherwise
    /// they get the carried values.
    While { forwards: bool },
    /// Runs one region, which may be empty. Its arguments, if it has any, are the inputs.
    Choose(Cases),
    /// Jumps to one successor, each of which has its own arguments.
    Branch(Cases, Vec<Vec<ValueId>>),
}

/// Picks one region or successor by number.
#[derive(Clone, Debug, Default)]
pub struct Cases {
    /// Computes the value to switch on. If it has no outputs, the default is always picked.
    pub selector: Code,
    /// Pairs of a selector value, as bits, and the region or successor that it picks.
    pub cases: Vec<(u64, usize)>,
    pub default: usize,
}

impl Cases {
    /// Number 0 if the condition holds, and otherwise number 1.
    pub fn either(condition: Code) -> Self {
        Self { selector: condition, cases: vec![(0, 1)], default: 0 }
    }
}

/// A scalar program, with the values of the IR that are its inputs.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub program: Program,
    pub inputs: Vec<ValueId>,
}

impl Code {
    /// A program that outputs `values` unchanged. Each must be a single element of type `elem`.
    pub fn values(values: &[ValueId], elem: Elem) -> Self {
        let mut program = Program::default();
        let outputs: Vec<_> = (0..values.len()).map(|number| program.input(number, elem)).collect();
        Self { program: program.returning(&outputs), inputs: values.into() }
    }
}

impl From<Action> for Semantics {
    #[inline(never)]
    fn from(action: Action) -> Self {
        Self {
            types: SmallVec::new(),
            action,
            inputs: None,
            any_shape: false,
            slice_access: None,
            aligned: None,
        }
    }
}

impl From<Control> for Semantics {
    fn from(control: Control) -> Self {
        Action::Control(control).into()
    }
}

impl Semantics {
    pub fn pending() -> Self {
        Action::Pending.into()
    }

    pub fn map(program: Program) -> Self {
        Action::Map(program).into()
    }

    /// One result, from the kernels that `draw` adds to a graph.
    pub fn graph(draw: impl Fn(&mut GraphBuilder, &[Var]) -> Result<Var, Fault> + 'static) -> Self {
        Self::graph_all(move |graph, inputs| Ok(vec![draw(graph, inputs)?]))
    }

    /// Like [`Self::graph`], with any number of results.
    pub fn graph_all(
        draw: impl Fn(&mut GraphBuilder, &[Var]) -> Result<Vec<Var>, Fault> + 'static,
    ) -> Self {
        Action::Graph(Rc::new(Recipe::new(draw))).into()
    }

    pub fn effect(
        work: impl Fn(&mut Host, Vec<Value>) -> Result<Vec<Value>, Fault> + 'static,
    ) -> Self {
        Action::Effect(Rc::new(work)).into()
    }

    /// The results are the inputs, whatever they are.
    pub fn forward() -> Self {
        Self::effect(|_, inputs| Ok(inputs))
    }

    /// The first input becomes the value of a global or a variable.
    pub fn store_global(name: Name) -> Self {
        Self::effect(move |host, mut inputs| {
            host.globals.insert(name.clone(), inputs.swap_remove(0));
            Ok(Vec::new())
        })
    }

    pub fn coroutine(
        work: impl AsyncFn(RegionCaller, Vec<Value>) -> Result<Vec<Value>, Fault> + 'static,
    ) -> Self {
        let work = Rc::new(work);
        let start = move |caller, inputs| -> Running {
            let work = work.clone();
            Box::pin(async move { work(caller, inputs).await })
        };
        Action::Coroutine(Rc::new(start)).into()
    }

    /// Adds the inferred type of the next result.
    pub fn typed(mut self, ty: Type) -> Self {
        self.types.push(ty);
        self
    }

    pub fn typed_all(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.types.extend(types);
        self
    }

    /// The action reads and checks its inputs' shapes itself, so the rule is not asked again each
    /// time that the op runs on operands of dynamic shape.
    pub fn for_any_shape(self) -> Self {
        Self { any_shape: true, ..self }
    }

    /// Declares that the action amounts to this slice access, so that a loop around it can be compiled.
    pub fn with_slice_access(self, slice_access: Option<SliceAccess>) -> Self {
        Self { slice_access: slice_access.map(Rc::new), ..self }
    }

    /// Sets the values that the action receives, in place of the op's operands. They may be a
    /// subset of the operands, or include values that the op's regions capture.
    pub fn on(self, inputs: impl IntoIterator<Item = ValueId>) -> Self {
        Self { inputs: Some(inputs.into_iter().collect()), ..self }
    }
}
