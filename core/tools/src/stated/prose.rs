//! Cuts English into sentences, clauses and words, and looks words up in lists.
//!
//! A list is a string of patterns in lower case. In a pattern, `#` is any digit and a final `*` is any
//! ending, so `"expect* sm_##"` holds "expected" and "sm_90".

pub fn words(text: &str) -> Vec<String> {
    let is_break = |c: char| !c.is_alphanumeric() && c != '\'' && c != '%';
    // A flag such as `--remove-dead-values` is a name, whatever its words say.
    let prose = text.split([' ', '`']).filter(|word| !word.starts_with('-'));
    let words = prose.flat_map(|word| word.split(is_break)).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Whether `word` matches a pattern of `list`.
pub fn is_in(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|pattern| match pattern.strip_suffix('*') {
        Some(stem) => after(stem, word).is_some(),
        None => after(pattern, word) == Some(""),
    })
}

/// What follows `stem` at the start of `word`.
pub fn after<'a>(stem: &str, word: &'a str) -> Option<&'a str> {
    let (start, rest) = word.split_at_checked(stem.len())?;
    let fits = |(want, is): (u8, u8)| if want == b'#' { is.is_ascii_digit() } else { want == is };
    stem.bytes().zip(start.bytes()).all(fits).then_some(rest)
}

pub fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_in(word, list))
}

pub fn last_sentence(text: &str) -> &str {
    let text = text.trim_end_matches(['.', ':', '*', ' ']);
    [". ", "? ", "! "].iter().fold(text, |text, stop| text.rsplit(stop).next().unwrap_or(text))
}

pub fn last_clause(text: &str) -> Vec<String> {
    let pieces = last_sentence(text).rsplit([',', ';']).map(words);
    let clause = pieces.into_iter().find(|words| !words.is_empty()).unwrap_or_default();
    let is_joint = |word: &String| is_in(word, "but however while whereas yet and");
    clause.rsplit(is_joint).next().unwrap_or_default().to_vec()
}

pub fn has_flag(text: &str) -> bool {
    let is_flag = |word: &str| {
        let name = word.trim_start_matches('-');
        name.len() < word.len()
            && name.starts_with(char::is_alphabetic)
            && name.parse::<f64>().is_err()
    };
    text.split([' ', '`', '*', '(']).any(is_flag)
}
