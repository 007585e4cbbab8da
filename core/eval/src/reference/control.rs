//! Loops and branches, each as a coroutine that asks for its regions to be run.

use ulpwise_kernel::{Fault, LoopRange, eager};
use ulpwise_op::{Combiner, RegionCaller, Running, Value, require_defined};
use ulpwise_tensor::{Shape, Tensor};

use crate::trips::{UNDEFINED_BOUND, trip_count};

pub fn one_region(run: RegionCaller, region: usize, args: Vec<Value>) -> Running {
    Box::pin(async move { Ok(run.run(region, args).await) })
}

pub fn while_loop(run: RegionCaller, forwards: bool, mut carried: Vec<Value>) -> Running {
    Box::pin(async move {
        loop {
            let args = if forwards { std::mem::take(&mut carried) } else { carried.clone() };
            let mut yielded = run.run(0, args).await;
            let condition = first_element(&yielded.remove(0))?;
            require_defined(&condition, "branches on")?;
            if forwards {
                carried = yielded;
            }
            if condition.get(&[]) == 0 {
                return Ok(carried);
            }
            carried = run.run(1, carried).await;
        }
    })
}

pub fn for_loop(
    run: RegionCaller,
    bounds: Vec<Tensor>,
    is_parallel: bool,
    mut carried: Vec<Value>,
) -> Running {
    Box::pin(async move {
        let mut iterations = Iterations::start(&run, &bounds, is_parallel)?;
        while let Some(mut args) = iterations.next()? {
            args.append(&mut carried);
            carried = run.run(0, args).await;
        }
        Ok(carried)
    })
}

/// A parallel loop with reductions. Each value that the body yields is combined into its total by
/// its combiner or, if it has none, by the matching region of the terminator.
pub fn reducing_loop(
    run: RegionCaller,
    bounds: Vec<Tensor>,
    combiners: Vec<Combiner>,
    mut totals: Vec<Value>,
) -> Running {
    Box::pin(async move {
        let identity =
            |combiner: &Combiner| Tensor::splat(combiner.elem, &[], combiner.identity()).into();
        totals.extend(combiners.iter().map(identity));
        let mut iterations = Iterations::start(&run, &bounds, true)?;
        while let Some(counters) = iterations.next()? {
            let yielded = run.run(0, counters).await;
            run.with(|host| host.cx.parallel.join());
            for (number, (total, value)) in totals.iter_mut().zip(yielded).enumerate() {
                let pair = vec![std::mem::take(total), value];
                *total = match combiners.get(number) {
                    Some(combiner) => {
                        let (program, pair) = (combiner.program(), Value::tensors(&pair)?);
                        run.with(|host| eager::map(&mut host.cx, &program, &pair, &[]))?
                            .remove(0)
                            .into()
                    }
                    None => run.run(1 + number, pair).await.remove(0),
                };
            }
        }
        Ok(totals)
    })
}

/// A scalar, or the first element of a tensor, as a condition or a bound may be.
pub fn first_element(value: &Value) -> Result<Tensor, Fault> {
    let tensor = value.tensor()?;
    eager::pick(tensor, &vec![0; tensor.rank()])
}

/// Counts through nested loops, the last one fastest.
struct Iterations<'a> {
    run: &'a RegionCaller,
    /// The lower bound, the upper bound and the step of each loop.
    bounds: &'a [[Tensor; 3]],
    ranges: Vec<LoopRange>,
    is_parallel: bool,
    /// How many iterations each loop has finished, or `None` once all have ended.
    done: Option<Shape>,
}

impl<'a> Iterations<'a> {
    fn start(
        run: &'a RegionCaller,
        bounds: &'a [Tensor],
        is_parallel: bool,
    ) -> Result<Self, Fault> {
        let (bounds, mut ranges) = (bounds.as_chunks::<3>().0, Vec::new());
        for own in bounds {
            own.iter().try_for_each(|bound| require_defined(bound, UNDEFINED_BOUND))?;
            let bits = own.each_ref().map(|bound| bound.get(&[]) as u64);
            let trips = trip_count(bits, own[0].elem())?;
            ranges.push(LoopRange { lower: bits[0] as i64, step: bits[2] as i64, trips });
        }
        if is_parallel {
            run.with(|host| host.cx.parallel.open(host.cx.origin, &ranges));
        }
        let is_empty = ranges.iter().any(|range| range.trips == 0);
        let done = (!is_empty).then(|| Shape::from_elem(0, ranges.len()));
        Ok(Self { run, bounds, ranges, is_parallel, done })
    }

    /// The counters of the next iteration, if there is one.
    fn next(&mut self) -> Result<Option<Vec<Value>>, Fault> {
        let Some(mut done) = self.done.take() else {
            if self.is_parallel {
                self.run.with(|host| host.cx.parallel.close());
            }
            return Ok(None);
        };
        let (mut counters, mut shown) = (Vec::new(), Shape::new());
        for ((range, &done), [lower, ..]) in self.ranges.iter().zip(&done).zip(self.bounds) {
            let elem = lower.elem();
            let bits = elem.wrap(range.lower.wrapping_add(range.step.wrapping_mul(done as i64)));
            counters.push(Tensor::scalar(elem, bits).into());
            shown.push(elem.to_i64(bits) as u64);
        }
        self.run.set_index(&shown);
        if self.is_parallel {
            self.run.with(|host| host.cx.parallel.begin_iteration())?;
        }
        if let Some(axis) = (0..done.len()).rfind(|&axis| done[axis] + 1 < self.ranges[axis].trips)
        {
            done[axis] += 1;
            done[axis + 1..].fill(0);
            self.done = Some(done);
        }
        Ok(Some(counters))
    }
}
