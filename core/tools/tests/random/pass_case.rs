//! Holds a pass to its promises on one random program.

use std::sync::Arc;

use fastrand::Rng;
use ulpwise_dialects::registry;
use ulpwise_eval::Machine;
use ulpwise_ir::Module;
use ulpwise_num::Elem;
use ulpwise_passes::{self as passes, Log, Pass};
use ulpwise_syntax::{self as syntax, PrintOptions};
use ulpwise_tensor::{Shape, Tensor};
use ulpwise_tools::job::{Compiled, Function, Options, Settings};

use super::builder::{Builder, special};

/// How many sets of inputs each program is run on.
pub const RUNS: u64 = 3;

pub const PASSES: [Pass; 3] = [Pass::Canonicalize, Pass::Cse, Pass::Inline];

pub struct Case {
    text: String,
    module: Arc<Module>,
    /// The seed of each set of inputs for which the program is defined, and its results.
    pub runs: Vec<(u64, Vec<Tensor>)>,
}

impl Case {
    pub fn new(seed: u64) -> Result<Self, String> {
        let text = Builder::program(seed);
        let module = Arc::new(load(&text)?);
        let seeds = seed * RUNS..(seed + 1) * RUNS;
        let runs = seeds.filter_map(|seed| Some((seed, run(&module, seed).ok()?))).collect();
        Ok(Self { text, module, runs })
    }

    /// The pass prints valid IR, which it leaves alone, and which gives the same bits.
    pub fn check(&self, mut pass: impl FnMut(&mut Module)) -> Result<(), String> {
        let mut apply = |module: &Module| {
            let mut module = module.clone();
            pass(&mut module);
            syntax::print(&module, registry(), &PrintOptions::default())
        };
        let after = apply(&self.module);
        let fail = |what: String| format!("{what}\n{}\nbecame\n{after}", self.text);
        let module = Arc::new(load(&after).map_err(fail)?);
        let again = apply(&module);
        if again != after {
            return Err(fail(format!("a second run of the pass gives\n{again}")));
        }
        for (seed, expected) in &self.runs {
            let found = run(&module, *seed).map_err(fail)?;
            if found.len() != expected.len() {
                return Err(fail(format!(
                    "there are {} results, not {}",
                    found.len(),
                    expected.len()
                )));
            }
            if let Some(at) = (0..found.len()).find(|&at| !found[at].same_bits(&expected[at])) {
                let [found, expected] =
                    [&found, expected].map(|all| Vec::from_iter(all[at].bits()));
                return Err(fail(format!("result #{at} is {found:x?}, not {expected:x?}")));
            }
        }
        Ok(())
    }

    pub fn check_passes(&self, log: &mut Log) -> Result<(), String> {
        PASSES
            .chunks(1)
            .try_for_each(|pass| self.check(|module| drop(passes::run(module, pass, log))))
    }
}

pub fn load(text: &str) -> Result<Module, String> {
    let options = Options::default();
    let compiled = Compiled::parse(text, &options, false).transform(&options);
    match compiled.diagnostics.first() {
        Some(error) => Err(format!("invalid IR: {}\n{text}", error.message)),
        None => Ok(compiled.module),
    }
}

pub fn main_of(module: &Module) -> Function<'_> {
    Function::all_in(module).find(|function| function.name == "main").expect("there is a @main")
}

/// A value for each argument of `@main`, whose elements `element` draws.
pub fn inputs(module: &Module, seed: u64, element: fn(&mut Rng, Elem) -> u64) -> Vec<Tensor> {
    let mut rng = Rng::with_seed(seed);
    let input = |(elem, shape): (Elem, Shape)| {
        let bits = (0..shape.iter().product::<u64>()).map(|_| element(&mut rng, elem).into());
        Tensor::from_bits(elem, &shape, bits)
    };
    main_of(module).arguments.iter().filter_map(|ty| ty.elem().zip(ty.shape())).map(input).collect()
}

fn run(module: &Arc<Module>, seed: u64) -> Result<Vec<Tensor>, String> {
    let (main, inputs) = (main_of(module).op, inputs(module, seed, special));
    let machine = Machine::new(module.clone(), main, inputs, Settings::default().context(), 0);
    let mut machine = machine.map_err(|error| error.message)?;
    loop {
        if let Some(results) = machine.resume().map_err(|error| error.message)? {
            return Ok(results);
        }
    }
}
