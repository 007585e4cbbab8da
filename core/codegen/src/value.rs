//! Values in locals, and how they pass to and from the wasm stack.
//!
//! Arithmetic must give the canonical NaN, but a processor may give any. Correcting each result
//! would double the work. So a float result is marked as *loose*, which means that any NaN in it
//! stands for the canonical one, and is corrected only when something can see its bits.

use std::rc::Rc;

use ulpwise_num::{Elem, Float};
use wasm_encoder::{Ieee32, Ieee64, ValType};

use crate::Assembler;
use crate::scalar::opcodes;

pub(crate) const CHUNK_BYTES: usize = 16;

/// A number, or the elements of a small tensor in row-major order. It does not know its type.
/// Where several lanes are expected, a number stands for all of them.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Constant(u64),
    Word(Word),
    Vector(Vector),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Word {
    local: u32,
    ty: ValType,
    is_loose: bool,
    /// The least and the greatest that its bits can be.
    pub(crate) bounds: (u64, u64),
}

/// Two or more lanes, packed into v128 locals. The bytes after the last lane are arbitrary.
#[derive(Clone, Debug, PartialEq)]
pub struct Vector {
    pub(crate) chunks: Rc<[u32]>,
    pub(crate) count: usize,
    /// The bytes in a lane.
    pub(crate) width: usize,
    pub(crate) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// The lanes are as they are in memory.
    Plain,
    Loose,
    /// Booleans of any width, with every bit set for true, as a comparison gives them.
    Mask,
}

/// The wasm type that holds an element. All but f32 and f64 are zero-extended integers.
pub(crate) fn wasm_type(elem: Elem) -> ValType {
    match elem {
        Elem::F32 => ValType::F32,
        Elem::F64 => ValType::F64,
        _ if elem.bits() > 32 => ValType::I64,
        _ => ValType::I32,
    }
}

/// Whether a float is a NaN other than the canonical one.
pub fn has_payload(elem: Elem, bits: u64) -> bool {
    elem.to_f64(bits).is_nan() && bits != elem.from_f64(f64::NAN)
}

impl Value {
    /// The same bits, marked as loose or not. To take the mark off is right only for a use that
    /// treats every NaN alike.
    pub(crate) fn marked(&self, is_loose: bool) -> Self {
        let form = if is_loose { Form::Loose } else { Form::Plain };
        match self {
            Self::Constant(_) => self.clone(),
            Self::Word(word) => Self::Word(Word { is_loose, ..*word }),
            Self::Vector(vector) => Self::Vector(Vector { form, ..vector.clone() }),
        }
    }

    /// Whether it stays the same if it is marked as loose.
    pub fn can_be_loose(&self, elem: Elem) -> bool {
        match self {
            &Self::Constant(bits) => !has_payload(elem, bits),
            Self::Word(word) => word.is_loose && word.ty == wasm_type(elem),
            Self::Vector(vector) => vector.form == Form::Loose,
        }
    }

    /// How many lanes it has of its own.
    pub(crate) fn count(&self) -> usize {
        if let Self::Vector(vector) = self { vector.count } else { 1 }
    }
}

impl Assembler {
    /// New locals for `count` elements, which can be [assigned](Self::assign) again and again.
    pub fn variable(&mut self, elem: Elem, count: usize) -> Value {
        if count == 1 {
            return Value::Word(self.word(elem));
        }
        let chunks = (count * elem.width()).div_ceil(CHUNK_BYTES);
        let chunks = (0..chunks).map(|_| self.local(ValType::V128)).collect();
        Value::Vector(Vector { chunks, count, width: elem.width(), form: Form::Plain })
    }

    fn word(&mut self, elem: Elem) -> Word {
        let ty = wasm_type(elem);
        Word { local: self.local(ty), ty, is_loose: false, bounds: (0, elem.wrap(-1)) }
    }

    /// A variable of f32 or f64 that is only ever assigned values that [can be
    /// loose](Value::can_be_loose). Assigning to it is quicker.
    pub fn loose_variable(&mut self, elem: Elem, count: usize) -> Value {
        self.variable(elem, count).marked(true)
    }

    pub fn assign(&mut self, variable: &Value, elem: Elem, value: &Value) {
        self.assign_all(&[(variable, elem, value)]);
    }

    /// Assigns to all the variables at once, so that a value may be one of them.
    pub fn assign_all(&mut self, assignments: &[(&Value, Elem, &Value)]) {
        let mut targets = Vec::new();
        for &(variable, elem, value) in assignments {
            let is_loose = variable.can_be_loose(elem);
            let value = if is_loose { value.marked(false) } else { self.exact(value) };
            match variable {
                Value::Constant(_) => unreachable!("a constant is not a variable"),
                Value::Word(word) => {
                    self.push_as(&value, word.ty);
                    targets.push(word.local);
                }
                Value::Vector(vector) => {
                    for &chunk in &*self.plain(&value, elem, vector.count).chunks {
                        self.ins().local_get(chunk);
                    }
                    targets.extend_from_slice(&vector.chunks);
                }
            }
        }
        for local in targets.into_iter().rev() {
            self.ins().local_set(local);
        }
    }

    /// Puts a number on the stack, as the wasm type of `elem`.
    pub(crate) fn push(&mut self, value: &Value, elem: Elem) {
        self.push_as(value, wasm_type(elem));
    }

    fn push_as(&mut self, value: &Value, ty: ValType) {
        use ValType::{F32, F64, I32, I64};
        let word = match *value {
            Value::Word(word) if word.is_loose && word.ty != ty => {
                let exact = self.exact(value);
                return self.push_as(&exact, ty);
            }
            Value::Word(word) => word,
            Value::Vector(_) => unreachable!("only a number goes on the stack"),
            Value::Constant(bits) => {
                match ty {
                    F32 => self.ins().f32_const(Ieee32::new(bits as u32)),
                    F64 => self.ins().f64_const(Ieee64::new(bits)),
                    I64 => self.ins().i64_const(bits as i64),
                    _ => self.ins().i32_const(bits as i32),
                };
                return;
            }
        };
        let mut ins = self.ins();
        ins.local_get(word.local);
        if word.ty == ty {
            return;
        }
        match word.ty {
            F32 => ins.i32_reinterpret_f32(),
            F64 => ins.i64_reinterpret_f64(),
            _ => &mut ins,
        };
        match (word.ty, ty) {
            (I32 | F32, I64 | F64) => ins.i64_extend_i32_u(),
            (I64 | F64, I32 | F32) => ins.i32_wrap_i64(),
            _ => &mut ins,
        };
        match ty {
            F32 => ins.f32_reinterpret_i32(),
            F64 => ins.f64_reinterpret_i64(),
            _ => &mut ins,
        };
    }

    /// Takes an element from the stack.
    pub(crate) fn pop(&mut self, elem: Elem) -> Value {
        let word = self.word(elem);
        self.ins().local_set(word.local);
        Value::Word(word)
    }

    /// Takes a v128 from the stack, and gives its local.
    pub(crate) fn pop_chunk(&mut self) -> u32 {
        let local = self.local(ValType::V128);
        self.ins().local_set(local);
        local
    }

    /// The value with the right bits in every NaN. They are corrected behind a branch, so that
    /// the next operation does not wait for the test.
    pub(crate) fn exact(&mut self, value: &Value) -> Value {
        match value {
            Value::Word(word) if word.is_loose => {
                let format = if word.ty == ValType::F32 { Float::F32 } else { Float::F64 };
                let local = self.local(word.ty);
                self.ins().local_get(word.local).local_tee(local).local_get(local);
                opcodes![f32_ne, f64_ne][usize::from(format == Float::F64)](&mut self.ins());
                self.begin_unlikely();
                self.push_as(&Value::Constant(format.nan()), word.ty);
                self.ins().local_set(local);
                self.end_if();
                Value::Word(Word { local, is_loose: false, ..*word })
            }
            Value::Vector(vector) if vector.form == Form::Loose => {
                Value::Vector(self.exact_vector(vector))
            }
            _ => value.clone(),
        }
    }

    fn exact_vector(&mut self, vector: &Vector) -> Vector {
        let format = if vector.width == 4 { Float::F32 } else { Float::F64 };
        let push_nans = |asm: &mut Self, chunk: u32| {
            asm.ins().local_get(chunk).local_get(chunk);
            opcodes![f32x4_ne, f64x2_ne][usize::from(format == Float::F64)](&mut asm.ins());
        };
        let mut chunks = Vec::new();
        for &chunk in &*vector.chunks {
            self.ins().local_get(chunk);
            chunks.push(self.pop_chunk());
            push_nans(self, chunk);
            if chunks.len() > 1 {
                self.ins().v128_or();
            }
        }
        self.ins().v128_any_true();
        self.begin_unlikely();
        let nan = self.splat(&Value::Constant(format.nan()), Elem::Float(format));
        for &chunk in &chunks {
            self.ins().local_get(nan).local_get(chunk);
            push_nans(self, chunk);
            self.ins().v128_bitselect().local_set(chunk);
        }
        self.end_if();
        Vector { chunks: chunks.into(), form: Form::Plain, ..*vector }
    }
}
