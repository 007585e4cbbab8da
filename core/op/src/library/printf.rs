//! C's `printf`. Floats are rounded to their decimal digits exactly, as glibc does.

use std::iter::Peekable;
use std::str::Chars;

use ulpwise_kernel::Fault;
use ulpwise_num::Elem;
use ulpwise_tensor::Tensor;

use crate::{Host, Value, require_defined};

/// The greatest width and precision.
const MAX_FIELD: u64 = 4096;

/// One conversion, such as `%-8.3lf`.
#[derive(Default)]
struct Conversion {
    flags: String,
    width: usize,
    precision: Option<usize>,
    /// The bits of an integer argument that are read.
    bits: u32,
    letter: char,
}

type Arguments<'a> = std::slice::Iter<'a, Value>;

/// Prints, and returns the number of bytes.
pub fn printf(host: &mut Host, format: &str, args: &[Value]) -> Result<u64, Fault> {
    let (mut chars, mut args) = (format.chars().peekable(), args.iter());
    let (mut text, mut numbers) = (String::new(), Vec::new());
    while let Some(next) = chars.next() {
        if next != '%' || chars.next_if_eq(&'%').is_some() {
            text.push(next);
            continue;
        }
        let conversion = Conversion::parse(&mut chars, &mut args)?;
        let value = argument(&mut args)?;
        if !"csp".contains(conversion.letter) {
            numbers.push(value.clone().into());
        }
        text += &conversion.apply(host, value)?;
    }
    host.shown = Some(numbers);
    host.print(&text).map(|()| text.len() as u64)
}

fn argument<'a>(args: &mut Arguments<'a>) -> Result<&'a Tensor, Fault> {
    let missing = || Fault::Invalid("has fewer arguments than its format needs".into());
    let value = args.next().ok_or_else(missing)?.tensor()?;
    if value.rank() > 0 || !value.elem().fits_register() {
        return Err(Fault::Unsupported("prints a vector or a wide number with printf".into()));
    }
    require_defined(value, "prints").map(|()| value)
}

/// A width or a precision: digits, or a `*` that takes an argument.
fn field(chars: &mut Peekable<Chars>, args: &mut Arguments) -> Result<i64, Fault> {
    let mut number = 0i64;
    if chars.next_if_eq(&'*').is_some() {
        number = Value::from(argument(args)?.clone()).int()?;
    }
    while let Some(digit) = chars.next_if(char::is_ascii_digit) {
        number = number.saturating_mul(10).saturating_add(digit as i64 - '0' as i64);
    }
    if number.unsigned_abs() > MAX_FIELD {
        return Err(Fault::Limit(format!("has a width or a precision of over {MAX_FIELD}")));
    }
    Ok(number)
}

impl Conversion {
    /// Reads what follows a `%`.
    fn parse(chars: &mut Peekable<Chars>, args: &mut Arguments) -> Result<Self, Fault> {
        let mut flags =
            String::from_iter(std::iter::from_fn(|| chars.next_if(|&c| "-+ #0".contains(c))));
        let width = field(chars, args)?;
        flags.extend((width < 0).then_some('-'));
        let precision = chars.next_if_eq(&'.').map(|_| field(chars, args)).transpose()?;
        let precision = precision.and_then(|digits| digits.try_into().ok());
        let length = std::iter::from_fn(|| chars.next_if(|&c| "hljzt".contains(c)));
        let bits = match &*String::from_iter(length) {
            "" => 32,
            "h" => 16,
            "hh" => 8,
            _ => 64,
        };
        let letter = chars.next().ok_or(Fault::Invalid("has a format that ends in '%'".into()))?;
        Ok(Self { flags, width: width.unsigned_abs() as usize, precision, bits, letter })
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn apply(&self, host: &mut Host, value: &Tensor) -> Result<String, Fault> {
        let (elem, bits, letter) = (value.elem(), value.get(&[]) as u64, self.letter);
        let text = match (letter, elem.is_int()) {
            ('d' | 'i' | 'u' | 'x' | 'X' | 'o', true) => self.integer(elem.to_i64(bits)),
            ('f' | 'F' | 'e' | 'E' | 'g' | 'G', false) => self.float(elem.to_f64(bits)),
            ('c', true) => self.padded("", &char::from(bits as u8).to_string(), false),
            // Addresses differ from run to run in C, so all are shown alike.
            ('p', true) if bits == 0 => self.padded("", "(nil)", false),
            ('p', true) => self.padded("", &format!("{:#x}", Host::BASE_ADDRESS), false),
            ('s', true) => {
                let most = self.precision.map_or(u64::MAX, |most| most as u64);
                self.padded("", &host.c_string(bits, most)?, false)
            }
            _ if "diuxXofFeEgGcps".contains(letter) => {
                return Err(Fault::Invalid(format!("prints an {elem} with '%{letter}'")));
            }
            _ => return Err(Fault::Unsupported(format!("has '%{letter}' in its format"))),
        };
        Ok(if letter.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text })
    }

    /// Fills the width. Zeros, where they may be used, go between the prefix and the digits.
    fn padded(&self, prefix: &str, digits: &str, takes_zeros: bool) -> String {
        let gap = self.width.saturating_sub(prefix.len() + digits.len());
        match (self.has('-'), takes_zeros && self.has('0')) {
            (true, _) => [prefix, digits, &" ".repeat(gap)].concat(),
            (_, true) => [prefix, &"0".repeat(gap), digits].concat(),
            _ => [&" ".repeat(gap), prefix, digits].concat(),
        }
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match (is_negative, self.has('+'), self.has(' ')) {
            (true, ..) => "-",
            (_, true, _) => "+",
            (.., true) => " ",
            _ => "",
        }
    }

    fn integer(&self, value: i64) -> String {
        let elem = Elem::Int(self.bits as u8);
        let (unsigned, signed) = (elem.wrap(value), elem.to_i64(elem.wrap(value)));
        let is_marked = self.has('#') && unsigned != 0;
        let (prefix, mut digits) = match self.letter {
            'd' | 'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            'u' => ("", unsigned.to_string()),
            'o' => ("", format!("{}{unsigned:o}", if is_marked { "0" } else { "" })),
            _ => (if is_marked { "0x" } else { "" }, format!("{unsigned:x}")),
        };
        if (unsigned, self.precision) == (0, Some(0)) {
            digits.clear();
        }
        let digits = format!("{digits:0>0$}", self.precision.unwrap_or(0));
        self.padded(prefix, &digits, self.precision.is_none())
    }

    fn float(&self, value: f64) -> String {
        let (sign, magnitude) = (self.sign(value.is_sign_negative()), value.abs());
        if !value.is_finite() {
            return self.padded(sign, if value.is_nan() { "nan" } else { "inf" }, false);
        }
        let fixed = |decimals: usize| (format!("{magnitude:.decimals$}"), None);
        let scientific = |decimals: usize| {
            let text = format!("{magnitude:.decimals$e}");
            let (digits, exponent) = text.split_once('e').unwrap_or_default();
            (digits.to_owned(), exponent.parse::<i64>().ok())
        };
        let (precision, style) = (self.precision.unwrap_or(6), self.letter.to_ascii_lowercase());
        let (mut digits, exponent) = match style {
            'f' => fixed(precision),
            'e' => scientific(precision),
            _ => {
                let decimals = precision.max(1) - 1;
                match scientific(decimals) {
                    (_, Some(exponent)) if (-4..=decimals as i64).contains(&exponent) => {
                        fixed((decimals as i64 - exponent) as usize)
                    }
                    other => other,
                }
            }
        };
        match (digits.contains('.'), self.has('#')) {
            (false, true) => digits.push('.'),
            (true, false) if style == 'g' => {
                digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
            }
            _ => {}
        }
        digits.extend(exponent.map(|exponent| format!("e{exponent:+03}")));
        self.padded(sign, &digits, true)
    }
}
