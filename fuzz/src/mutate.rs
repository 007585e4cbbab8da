//! Small random changes to a text or a binary file, of the kinds that get past a parser.

use fastrand::Rng;

const NUMBERS: &str = "0 0 1 1 -1 -1 2 3 7 31 32 33 64 65 128 255 65536 1000000 2147483647 -2147483648 \
    4294967296 4611686018427387904 9223372036854775807 -9223372036854775808 18446744073709551615 ?";
const FLOATS: &str = "0.0 -0.0 1.0 -1.5 1.0e38 1.0e-45 1.0e308 65504.0 0x7F800000 0x7E01 1";
const ELEMENTS: &str = "i0 i1 i2 i4 i8 i16 i32 i48 i64 i65 i128 ui8 ui32 ui64 si8 index f16 bf16 f32 \
    f64 f80 tf32 f8E4M3FN f8E5M2 f8E8M0FNU f6E2M3FN f4E2M1FN complex<f32> complex<f64> complex<i8> \
    none vector<2xf32> memref<f32> tuple<> !tosa.mxint8 !stablehlo.token !quant.uniform<i8:f32,0.5:3> \
    !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>";
const CONTAINERS: &str = "tensor memref vector";
const MARKS: &str =
    "( ) [ ] { } < > , : = -> \" \\ * ? - + % ^ # @ ! é \0 \r \n [[ ]] {{ }} // true";

/// Names, numbers and single characters. A shape such as `2x?xf32` falls into its sizes.
pub fn tokens(text: &str) -> Vec<&str> {
    let mut tokens: Vec<&str> = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let follows_size = tokens.last().is_some_and(|&last| is_size(last) || last == "*");
        let continues: fn(char) -> bool = match first {
            'x' if follows_size => |_| false,
            '0'..='9' => |c| c.is_ascii_digit() || c == '.',
            'a'..='z' | 'A'..='Z' | '%' | '^' | '@' | '#' | '!' => {
                |c| c.is_ascii_alphanumeric() || c == '_' || c == '.'
            }
            ' ' => |c| c == ' ',
            _ => |_| false,
        };
        let end = rest.char_indices().skip(1).find(|&(_, c)| !continues(c));
        let (token, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
        tokens.push(token);
        rest = after;
    }
    tokens
}

fn is_size(token: &str) -> bool {
    token == "?" || token.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn with_open_sizes(types: &str) -> String {
    tokens(types).into_iter().map(|token| if is_size(token) { "?" } else { token }).collect()
}

fn is_among(list: &str, token: &str) -> bool {
    list.split(' ').any(|word| word == token)
}

fn one_of(list: &'static str, rng: &mut Rng) -> String {
    rng.choice(Vec::from_iter(list.split(' '))).unwrap().to_owned()
}

/// `text` after one change. `words` are other tokens that could stand in it, sorted.
pub fn mutate(text: &str, words: &[&str], rng: &mut Rng) -> String {
    let tokens = tokens(text);
    let change = (0..20).find_map(|_| change(&tokens, words, rng));
    let Some((range, new)) = change else { return one_of(MARKS, rng) };
    let old = &tokens[range.clone()];
    // A change that is made everywhere keeps the types in agreement, and so reaches the evaluator.
    let everywhere = !old[0].starts_with('%') && old.concat().len() > 1 && rng.bool()
        || is_size(old[0]) && rng.bool();
    let (mut out, mut at) = (String::new(), 0);
    while at < tokens.len() {
        let is_hit = at == range.start || everywhere && tokens[at..].starts_with(old);
        out += if is_hit { &new } else { tokens[at] };
        at += if is_hit { old.len() } else { 1 };
    }
    out
}

/// Some tokens and what to put in their place.
fn change(
    tokens: &[&str],
    words: &[&str],
    rng: &mut Rng,
) -> Option<(std::ops::Range<usize>, String)> {
    let kind = rng.u8(..16);
    let mut pick = |wanted: &dyn Fn(&str) -> bool| {
        rng.choice(Vec::from_iter((0..tokens.len()).filter(|&at| wanted(tokens[at]))))
    };
    let until = |from: usize, ends: &str| {
        let mut depth = 0;
        let is_end = |&at: &usize| {
            let ends_here = depth <= 0 && ends.contains(tokens[at]);
            depth +=
                i32::from("([{<".contains(tokens[at])) - i32::from(")]}>".contains(tokens[at]));
            ends_here
        };
        (from..tokens.len()).find(is_end)
    };
    Some(match kind {
        0..=3 => {
            let at = pick(&|token| token.starts_with(|c: char| c.is_ascii_digit()))?;
            (at..at + 1, one_of(if is_size(tokens[at]) { NUMBERS } else { FLOATS }, rng))
        }
        4 | 5 => {
            let at = pick(&|token| is_among(ELEMENTS, token))?;
            (at..at + 1, one_of(ELEMENTS, rng))
        }
        6..=8 => {
            let at = pick(&|token| is_among(CONTAINERS, token))?;
            let end = until(at + 2, ">")?;
            (at..end + 1, reshaped(&tokens[at..=end], rng))
        }
        9 => {
            let is_value = |token: &str| token.starts_with('%');
            let (at, other) = (pick(&is_value)?, pick(&is_value)?);
            (at..at + 1, tokens[other].to_owned())
        }
        // An operand, an attribute or a number is dropped from its list, or repeated.
        10 | 11 => {
            let at = pick(&|token| ",([{".contains(token))?;
            let end = until(at + 1, ",)]}>\n")?;
            let item = tokens[at + 1..end].concat();
            match rng.u8(..3) {
                0 => (at..end, format!("{}{item}, {item}", tokens[at])),
                _ if tokens[at] == "," => (at..end, String::new()),
                _ => (at..end + usize::from(tokens[end] == ","), tokens[at].to_owned()),
            }
        }
        12 => {
            let at = pick(&|token| token == "\n")?;
            let end = until(at + 1, "\n")?;
            (at..end, tokens[at..end].concat().repeat(2 * rng.usize(..2)))
        }
        // An op becomes another of its dialect, and any other word one that starts alike.
        13 | 14 => {
            let at = pick(&|token| token.len() > 2 && token.as_bytes()[0].is_ascii_alphabetic())?;
            let start = &tokens[at][..tokens[at].find('.').unwrap_or(1)];
            let kin = &words[words.partition_point(|&word| word < start)..];
            let kin = &kin[..kin.partition_point(|word| word.starts_with(start))];
            (at..at + 1, rng.choice(kin)?.to_string())
        }
        _ => {
            let at = pick(&|_| true)?;
            (at..tokens.len().min(at + rng.usize(1..4)), one_of(MARKS, rng).repeat(rng.usize(..2)))
        }
    })
}

/// A shaped type with another container, rank or size.
fn reshaped(ty: &[&str], rng: &mut Rng) -> String {
    let mut container = ty[0].to_owned();
    let sizes = ty[2..].chunks(2).take_while(|pair| pair.get(1) == Some(&"x"));
    let mut sizes = Vec::from_iter(sizes.map(|pair| pair[0].to_owned()));
    let rest = ty[2 + 2 * sizes.len()..].concat();
    let at = rng.usize(..=sizes.len());
    match rng.u8(..8) {
        0 => container = one_of(CONTAINERS, rng),
        1 => sizes = vec!["*".into()],
        2 => sizes.fill("?".into()),
        3 => sizes.truncate(at),
        4 => sizes.insert(at, one_of("0 1 2 ?", rng)),
        5 => sizes.iter_mut().skip(at).take(1).for_each(|size| *size = one_of("0 1 ?", rng)),
        _ => sizes.iter_mut().skip(at).for_each(|size| *size = one_of(NUMBERS, rng)),
    }
    format!("{container}<{}{rest}", String::from_iter(sizes.iter().map(|size| format!("{size}x"))))
}

/// `file` after one change. Most keep its length, since sections and tables point past each other.
pub fn mutate_bytes(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    /// The largest number of bytecode, and some edges of 32 and 64 bits.
    const NUMBERS: [&[u8]; 5] = [
        b"\0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF",
        b"\xFF\xFF\xFF\xFF",
        b"\xFF\xFF\xFF\x7F",
        b"\0\0\0\0",
        b"\0\0\0\0\0\0\0\x80",
    ];
    let mut file = file.to_vec();
    let Some(at) = rng.choice(0..file.len()) else { return vec![0] };
    match rng.u8(..10) {
        0 => _ = file.remove(at),
        1 => file[at..].iter_mut().zip(rng.choice(NUMBERS).unwrap()).for_each(|(to, it)| *to = *it),
        2 | 3 => file[at] = rng.u8(..),
        // A small number of bytecode is stored doubled.
        4 | 5 => file[at] = file[at].wrapping_add_signed(2 * rng.i8(-4..5)),
        6 => file[at] = rng.u8(..32) * 2 + 1,
        _ => file[at] ^= 1 << rng.u8(..8),
    }
    file
}
