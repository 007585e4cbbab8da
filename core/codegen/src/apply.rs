//! Chooses how to compute an operation, on numbers and on vectors alike.

use ulpwise_num::{Compare, Elem, Rounding, Scalar};

use crate::{Assembler, Value, interval};

pub(crate) const U32: Elem = Elem::UInt(32);
pub(crate) const U64: Elem = Elem::UInt(64);

impl Assembler {
    /// [`Scalar::apply`] in each lane. `args` has as many values as the operation reads.
    pub fn apply(&mut self, op: Scalar, input: Elem, output: Elem, args: &[&Value]) -> Value {
        if !(input.is_int() && output.is_int()) {
            return self.compute(op, input, output, args);
        }
        let interval = interval::of_result(op, input, output, args);
        let [a, b] = [args[0], args[args.len() - 1]].map(|arg| arg.interval(input));
        let result = match op {
            _ if let Some((low, high)) = interval
                && low == high =>
            {
                return Value::Constant(output.wrap(low as i64));
            }
            Scalar::Min(_) if a.1 <= b.0 => return args[0].clone(),
            Scalar::Max(_) if a.0 >= b.1 => return args[0].clone(),
            // Without a sign, there is nothing to correct after a division.
            Scalar::Div | Scalar::FloorDiv | Scalar::Rem if a.0 >= 0 && b.0 > 0 => {
                let op = if op == Scalar::Rem { op } else { Scalar::Div };
                self.compute(op, input.unsigned(), output.unsigned(), args)
            }
            _ => self.compute(op, input, output, args),
        };
        interval.into_iter().fold(result, |result, interval| result.within(output, interval))
    }

    fn compute(&mut self, op: Scalar, input: Elem, output: Elem, args: &[&Value]) -> Value {
        use Scalar::{Add, Div, Mul, Or, Sub, Xor};
        let constant = |at: usize| match args.get(at) {
            Some(Value::Constant(bits)) => Some(*bits),
            Some(_) => None,
            None => Some(0),
        };
        match (op, [0, 1, 2].map(constant)) {
            (_, [Some(a), Some(b), Some(c)]) => {
                return Value::Constant(op.apply(input, output, [a, b, c]));
            }
            (Scalar::Select, [Some(condition), ..]) => return args[2 - condition as usize].clone(),
            (Add | Sub | Or | Xor, [_, Some(0), _]) | (Mul | Div, [_, Some(1), _])
                if input.is_int() =>
            {
                return args[0].clone();
            }
            (Add | Or | Xor, [Some(0), ..]) if input.is_int() => return args[1].clone(),
            (Scalar::Select, _)
                if matches!(input, Elem::F32 | Elem::F64)
                    && args[1..].iter().all(|arg| arg.can_be_loose(input)) =>
            {
                let args = [args[0].clone(), args[1].marked(false), args[2].marked(false)];
                return self.instructions(op, input, output, &args).marked(true);
            }
            (Scalar::Bitcast, _) => return self.exact(args[0]),
            (Scalar::Convert(_), _) if input.is_int() && input.signed() == output.signed() => {
                return args[0].clone();
            }
            _ => {}
        }
        // These can see which NaN an operand is.
        let sees_bits = matches!(op, Scalar::Select | Scalar::Neg | Scalar::Abs | Scalar::CopySign);
        let args = args.iter().map(|&arg| if sees_bits { self.exact(arg) } else { arg.clone() });
        let args = Vec::from_iter(args);
        self.instructions(op, input, output, &args)
    }

    fn instructions(&mut self, op: Scalar, input: Elem, output: Elem, args: &[Value]) -> Value {
        let count = args.iter().map(Value::count).max().unwrap_or(1);
        let direct = match count {
            1 => self.scalar_instructions(op, input, output, args),
            _ => self.vector_instructions(op, input, output, args, count),
        };
        (direct.or_else(|| self.expand(op, input, output, args)))
            .or_else(|| self.lane_by_lane(op, input, output, args, count))
            .unwrap_or_else(|| self.call_helper(op, input, output, args, count))
    }

    fn lane_by_lane(
        &mut self,
        op: Scalar,
        input: Elem,
        output: Elem,
        args: &[Value],
        count: usize,
    ) -> Option<Value> {
        let mut lanes = Vec::new();
        for lane in 0..count {
            let args = Vec::from_iter(args.iter().map(|arg| self.pick(arg, input, &[lane])));
            lanes.push(self.scalar_instructions(op, input, output, &args)?);
        }
        Some(self.pack(&lanes, output))
    }

    pub fn unary(&mut self, op: Scalar, elem: Elem, a: &Value) -> Value {
        self.apply(op, elem, elem, &[a])
    }

    pub fn binary(&mut self, op: Scalar, elem: Elem, a: &Value, b: &Value) -> Value {
        self.apply(op, elem, elem, &[a, b])
    }

    /// `op` on an integer and a constant.
    pub fn with_int(&mut self, op: Scalar, elem: Elem, a: &Value, b: i64) -> Value {
        self.binary(op, elem, a, &Value::Constant(elem.wrap(b)))
    }

    pub fn compare(&mut self, test: Compare, elem: Elem, a: &Value, b: &Value) -> Value {
        self.apply(Scalar::Compare(test), elem, Elem::BOOL, &[a, b])
    }

    pub fn compare_int(&mut self, test: Compare, elem: Elem, a: &Value, b: i64) -> Value {
        self.compare(test, elem, a, &Value::Constant(elem.wrap(b)))
    }

    pub fn select(&mut self, condition: &Value, elem: Elem, a: &Value, b: &Value) -> Value {
        self.apply(Scalar::Select, elem, elem, &[condition, a, b])
    }

    /// Converts to nearest even. Between equal types it changes no bit.
    pub fn convert(&mut self, from: Elem, to: Elem, value: &Value) -> Value {
        if from == to {
            return value.clone();
        }
        self.apply(Scalar::Convert(Rounding::NearestEven), from, to, &[value])
    }
}
