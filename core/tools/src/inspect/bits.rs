//! Splits one element into its bit fields, for the bit inspector.

use serde::{Deserialize, Serialize};
use ulpwise_num::{Elem, Float};
use ulpwise_tensor::{Tensor, unravel};

use super::window::{element, error, show};

/// One element, with its bit fields and its exact value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bits {
    pub index: Vec<u64>,
    pub value: String,
    /// One number, the two parts of a complex one, or an MX value and its scale. It is empty if the
    /// element is undefined.
    pub numbers: Vec<Number>,
    /// The same element in a high-precision run, and the distance to it in ULPs.
    pub shadow: Option<String>,
    pub ulps: Option<f64>,
}

/// One number of an element.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Number {
    /// Its type, and which part of the element it is.
    pub title: String,
    pub hex: String,
    pub fields: Vec<Field>,
    /// Every decimal digit.
    pub exact: String,
    /// The next float below and the next above, where there is one.
    pub neighbours: [Option<String>; 2],
}

/// A run of the bits of a [`Number`], such as its exponent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub digits: String,
    pub meaning: String,
}

/// The element at a row-major position, if the tensor has one there.
pub fn bits(tensor: &Tensor, position: u64) -> Option<Bits> {
    (position < tensor.count()).then(|| Bits {
        index: unravel(position, tensor.shape()).into_vec(),
        value: show(tensor, position),
        numbers: element(tensor, position).map_or_else(Vec::new, |bits| parts(tensor.elem(), bits)),
        shadow: tensor.shadow_value().map(|shadow_value| show(shadow_value, position)),
        ulps: error(tensor, position),
    })
}

fn parts(elem: Elem, bits: u128) -> Vec<Number> {
    match elem {
        Elem::Complex(format) => (["Real part, ", "Imaginary part, "].into_iter())
            .zip(format.split_complex(bits))
            .map(|(part, bits)| number(part, Elem::Float(format), bits))
            .collect(),
        Elem::Scaled(value_type) => vec![
            number("Stored value, ", value_type.elem(), bits as u64 & 0xFF),
            number("Block's scale, ", Elem::Float(Float::F8E8M0FNU), bits as u64 >> 8),
        ],
        _ if elem.is_wide_int() => vec![whole_number("", elem, bits, elem.show(bits))],
        _ => vec![number("", elem, bits as u64)],
    }
}

/// A number whose bits are one field.
fn whole_number(part: &str, elem: Elem, bits: u128, exact: String) -> Number {
    Number {
        title: format!("{part}{elem}"),
        hex: format!("0x{bits:00$X}", elem.bits().div_ceil(4) as usize),
        fields: vec![field("bits", bits, elem.bits(), format!("{bits} unsigned"))],
        exact,
        neighbours: [None, None],
    }
}

fn number(part: &str, elem: Elem, bits: u64) -> Number {
    let whole = whole_number(part, elem, bits.into(), exact(elem, bits));
    let Some(format) = elem.float() else { return whole };
    let neighbours = [format.next_down(bits), format.next_up(bits)]
        .map(|next| (next != bits).then(|| exact(elem, next)));
    Number { fields: float_fields(format, bits), neighbours, ..whole }
}

fn field(name: &str, bits: impl std::fmt::Binary, width: u32, meaning: String) -> Field {
    Field { name: name.into(), digits: format!("{bits:00$b}", width as usize), meaning }
}

fn float_fields(format: Float, bits: u64) -> Vec<Field> {
    let spec = format.spec();
    let mantissa = bits & ((1 << spec.mantissa) - 1);
    let exponent = bits >> spec.mantissa & ((1 << spec.exponent) - 1);
    let is_subnormal = exponent == 0 && format.has_zero();
    let power = exponent as i32 + i32::from(is_subnormal) - spec.bias;
    let fraction = libm::scalbn(mantissa as f64, -(spec.mantissa as i32));
    let [scale, significand] = match format.is_finite(bits) {
        true => [format!("2^{power}"), (fraction + f64::from(u8::from(!is_subnormal))).to_string()],
        false => ["special".into(), if format.is_nan(bits) { "NaN" } else { "infinity" }.into()],
    };
    let sign = bits >> (spec.mantissa + spec.exponent);
    let fields = [
        spec.signed.then(|| field("sign", sign, 1, if sign == 0 { "+" } else { "−" }.into())),
        Some(field("exponent", exponent, spec.exponent, scale)),
        (spec.mantissa > 0).then(|| field("mantissa", mantissa, spec.mantissa, significand)),
    ];
    fields.into_iter().flatten().collect()
}

fn exact(elem: Elem, bits: u64) -> String {
    let value = elem.to_f64(bits);
    if elem.is_int() || !value.is_finite() {
        return elem.show(bits.into());
    }
    // No f64 has more than 767 significant digits.
    let is_modest = value == 0.0 || (1e-6..1e21).contains(&value.abs());
    let text = if is_modest { format!("{value:.80}") } else { format!("{value:.767e}") };
    let (digits, power) = text.split_at(text.find('e').unwrap_or(text.len()));
    format!("{}{power}", digits.trim_end_matches('0').trim_end_matches('.'))
}
