//! Numeric blocks: `[[#%x,NAME:EXPRESSION]]`, in which every part may be left out.

use super::variables::{Declarations, Value, Variables, is_name, split_name};

/// How deep parentheses and calls may nest.
const MAX_DEPTH: usize = 64;

/// How a number is written, as in `%u` or `%#.8x`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Format {
    /// `u`, `d`, `x` or `X`.
    conversion: char,
    least_digits: u8,
    has_hex_prefix: bool,
}

impl Format {
    const UNSIGNED: Self = Self { conversion: 'u', least_digits: 0, has_hex_prefix: false };

    fn parse(text: &str) -> Option<Self> {
        let text = text.trim_ascii().strip_prefix('%')?;
        let (has_hex_prefix, text) =
            text.strip_prefix('#').map_or((false, text), |rest| (true, rest));
        let (precision, conversion) = text.split_at_checked(text.len().checked_sub(1)?)?;
        let least_digits = match precision {
            "" => 0,
            _ => precision
                .strip_prefix('.')
                .filter(|digits| !digits.starts_with('+'))?
                .parse()
                .ok()?,
        };
        let allowed = if has_hex_prefix { "xX" } else { "udxX" };
        let conversion = conversion.chars().find(|&letter| allowed.contains(letter))?;
        Some(Self { conversion, least_digits, has_hex_prefix })
    }

    fn prefix(self) -> &'static str {
        if self.has_hex_prefix { "0x" } else { "" }
    }

    /// A regex for any number.
    fn regex(self) -> String {
        let (sign, nonzero) = match self.conversion {
            'u' => ("", "1-9"),
            'd' => ("-?", "1-9"),
            'x' => ("", "1-9a-f"),
            _ => ("", "1-9A-F"),
        };
        let (prefix, digit) = (self.prefix(), format!("[0{nonzero}]"));
        match self.least_digits {
            0 => format!("{sign}{prefix}{digit}+"),
            least => format!("{sign}{prefix}(?:[{nonzero}]{digit}*)?{digit}{{{least}}}"),
        }
    }

    fn print(self, number: i128) -> Result<String, String> {
        if number < 0 && self.conversion != 'd' {
            return Err(format!("the value is {number}, but only the format %d has a sign"));
        }
        let (sign, prefix) = (if number < 0 { "-" } else { "" }, self.prefix());
        let (magnitude, width) = (number.unsigned_abs(), usize::from(self.least_digits));
        Ok(match self.conversion {
            'x' => format!("{prefix}{magnitude:0width$x}"),
            'X' => format!("{prefix}{magnitude:0width$X}"),
            _ => format!("{sign}{magnitude:0width$}"),
        })
    }

    pub fn read(self, text: &str) -> Result<i128, String> {
        let radix = if "xX".contains(self.conversion) { 16 } else { 10 };
        i128::from_str_radix(&text[self.prefix().len()..], radix)
            .map_err(|_| format!("{text} is too large"))
    }
}

/// Gives `None` on overflow or division by zero.
type Operation = fn(i128, i128) -> Option<i128>;

/// A step of an expression in postfix order.
#[derive(Clone, Debug)]
enum Postfix {
    Literal(i128),
    Variable(String),
    Apply(Operation),
}

#[derive(Clone, Debug)]
pub(super) struct NumericBlock {
    pub format: Format,
    /// The variable that it defines.
    pub name: Option<String>,
    /// If it is empty, any number matches.
    expression: Vec<Postfix>,
}

impl NumericBlock {
    /// `body` is what follows the `#`.
    pub fn parse(body: &str, line: usize, declarations: &mut Declarations) -> Result<Self, String> {
        let (explicit, rest) =
            match body.split_once(',').filter(|(before, _)| !before.contains('(')) {
                Some((text, rest)) => {
                    let wrong =
                        || format!("expected a format such as %u, %d, %x or %.8X, found `{text}`");
                    (Some(Format::parse(text).ok_or_else(wrong)?), rest)
                }
                None => (None, body),
            };
        let (name, rest) = match rest.split_once(':') {
            Some((name, rest)) => (Some(name.trim_ascii()), rest.trim_ascii()),
            None => (None, rest.trim_ascii()),
        };
        let mut parser =
            ExpressionParser { rest, line, declarations, steps: Vec::new(), formats: Vec::new() };
        if !rest.is_empty() {
            parser.eat("==");
            parser.sum(0)?;
        }
        if !parser.rest.is_empty() {
            return Err(parser.expected("`+` or `-`"));
        }
        let ExpressionParser { steps: expression, formats, .. } = parser;
        let format = explicit.or(formats.first().copied()).unwrap_or(Format::UNSIGNED);
        if explicit.is_none() && formats.iter().any(|&other| other != format) {
            return Err(
                "the variables have different formats: give one, as in `[[#%u,A+B]]`".into()
            );
        }
        if let Some(name) = name {
            if !is_name(name) {
                return Err(format!("`{name}` is not a name for a variable"));
            }
            declarations.define_number(name, format, line)?;
        }
        Ok(Self { format, name: name.map(Into::into), expression })
    }

    /// The older form without a `#`, which is only `@LINE`, `@LINE+2` or `@LINE-2`.
    pub fn parse_line(body: &str, line: usize) -> Result<Self, String> {
        let offset = match body.strip_prefix("@LINE") {
            Some("") => Some(0),
            Some(offset) if offset.starts_with(['+', '-']) => offset.parse::<i64>().ok(),
            _ => None,
        };
        let Some(offset) = offset else {
            return Err(format!("expected `@LINE`, `@LINE+N` or `@LINE-N`, found `{body}`"));
        };
        let expression = vec![Postfix::Literal(line as i128 + i128::from(offset))];
        Ok(Self { format: Format::UNSIGNED, name: None, expression })
    }

    pub fn has_expression(&self) -> bool {
        !self.expression.is_empty()
    }

    /// The value of the expression, if there is one.
    pub fn value(&self, variables: &Variables) -> Result<Option<i128>, String> {
        let mut stack = Vec::new();
        for step in &self.expression {
            let value = match step {
                Postfix::Literal(value) => *value,
                Postfix::Variable(name) => match variables.get(name) {
                    Some(Value::Number(value)) => *value,
                    _ => return Err(format!("the variable `{name}` is not defined")),
                },
                Postfix::Apply(operation) => {
                    let (right, left) = (stack.pop().unwrap_or(0), stack.pop().unwrap_or(0));
                    operation(left, right).ok_or("the expression overflows or divides by zero")?
                }
            };
            stack.push(value);
        }
        Ok(stack.pop())
    }

    pub fn regex(&self, variables: &Variables) -> Result<String, String> {
        match self.value(variables)? {
            Some(value) => self.format.print(value),
            None => Ok(self.format.regex()),
        }
    }
}

struct ExpressionParser<'a> {
    rest: &'a str,
    line: usize,
    declarations: &'a Declarations,
    steps: Vec<Postfix>,
    /// The formats of the variables that were used.
    formats: Vec<Format>,
}

impl ExpressionParser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        let rest = self.rest.trim_ascii_start().strip_prefix(token);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim_ascii_start() {
            "" => format!("expected {what} at the end of the numeric expression"),
            rest => format!("expected {what} in the numeric expression, found `{rest}`"),
        }
    }

    fn sum(&mut self, depth: usize) -> Result<(), String> {
        if depth > MAX_DEPTH {
            return Err(format!("the numeric expression nests more than {MAX_DEPTH} levels deep"));
        }
        self.operand(depth)?;
        loop {
            let operation: Operation = if self.eat("+") {
                i128::checked_add
            } else if self.eat("-") {
                i128::checked_sub
            } else {
                return Ok(());
            };
            self.operand(depth)?;
            self.steps.push(Postfix::Apply(operation));
        }
    }

    fn operand(&mut self, depth: usize) -> Result<(), String> {
        if self.eat("(") {
            self.sum(depth + 1)?;
            return self.expect(")");
        }
        if self.eat("@LINE") {
            self.steps.push(Postfix::Literal(self.line as i128));
            self.formats.push(Format::UNSIGNED);
            return Ok(());
        }
        let name;
        (name, self.rest) = split_name(self.rest.trim_ascii_start());
        if name.is_empty() {
            return self.literal();
        }
        if self.eat("(") {
            return self.call(name, depth);
        }
        self.formats.push(self.declarations.use_number(name, self.line)?);
        self.steps.push(Postfix::Variable(name.into()));
        Ok(())
    }

    fn call(&mut self, name: &str, depth: usize) -> Result<(), String> {
        let operation: Operation = match name {
            "add" => i128::checked_add,
            "sub" => i128::checked_sub,
            "mul" => i128::checked_mul,
            "div" => i128::checked_div,
            "min" => |a, b| Some(a.min(b)),
            "max" => |a, b| Some(a.max(b)),
            _ => return Err(format!("expected add, sub, mul, div, min or max, found `{name}`")),
        };
        for end in [",", ")"] {
            self.sum(depth + 1)?;
            self.expect(end)?;
        }
        self.steps.push(Postfix::Apply(operation));
        Ok(())
    }

    /// As in C, a leading zero makes a number octal.
    fn literal(&mut self) -> Result<(), String> {
        let (sign, unsigned) =
            self.rest.strip_prefix('-').map_or((1, self.rest), |rest| (-1, rest));
        let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let word = &unsigned[..unsigned.len() - rest.len()];
        let (digits, radix) = match word.as_bytes() {
            [b'0', b'x' | b'X', ..] => (&word[2..], 16),
            [b'0', b'b' | b'B', ..] => (&word[2..], 2),
            [b'0', b'o', ..] => (&word[2..], 8),
            [b'0', ..] => (word, 8),
            _ => (word, 10),
        };
        let value = i128::from_str_radix(digits, radix)
            .map_err(|_| self.expected("a number or a variable"))?;
        self.steps.push(Postfix::Literal(sign * value));
        self.rest = rest;
        Ok(())
    }
}
