//! The text after a link's `#`: `v1.`, then the state's JSON as a zlib stream in URL-safe base64.
//!
//! A zlib stream marks its own end and carries a checksum. So whatever follows a link in a message
//! can be ignored, and damage inside it is always noticed.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{GeneralPurpose, general_purpose::NO_PAD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::percent_decode_str;
use ulpwise_diag::{Diagnostic, Kind, Result};

use super::{Shared, defaults, saved_page};

const VERSION: &str = "1";

/// The most bytes that a link's state may take once it is inflated.
const MAX_INFLATED: usize = 64 << 20;

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// The fragment that restores `shared`, without the `#`.
pub fn encode(shared: &Shared) -> Result<String> {
    check_files(shared)?;
    let json = defaults::to_stored(shared.clone()).to_json();
    if json.len() > MAX_INFLATED {
        return Err(too_large().with_note(None, "use seeded generators in place of input files"));
    }
    Ok(pack(&json))
}

/// Refuses files that are too large for a link, without reading or copying them.
pub fn check_files(shared: &Shared) -> Result<()> {
    let Shared { inputs, weights, observed, expected, .. } = shared;
    let values = [inputs, weights, observed, expected].into_iter().flatten();
    let size: u64 = values.filter_map(|it| Some(it.file.as_ref()?.bytes.len() as u64)).sum();
    // Base64 takes four bytes for three.
    if size / 3 * 4 > MAX_INFLATED as u64 {
        let hint = "send the program and its files, or use seeded generators in their place";
        return Err(too_large().with_note(None, hint));
    }
    Ok(())
}

fn pack(json: &[u8]) -> String {
    let mut stream = compress_to_vec_zlib(json, 9);
    // This makes the last character an `A`. Chat programs leave a final `-` or `_` out of a link.
    stream.push(0);
    format!("v{VERSION}.{}", BASE64.encode(stream))
}

/// Opens a link, a bare fragment or a saved page, also after mail or chat has escaped, wrapped or quoted it.
pub fn decode(link: &str) -> Result<Shared> {
    let link = unescape(saved_page::link_in(link).unwrap_or(link));
    let (version, payload) = split(&link).ok_or_else(|| {
        Diagnostic::usage("this is not an Ulpwise link: expected `#v1.` and then the shared state")
    })?;
    if version != VERSION {
        let message = format!(
            "this link is in format {version}, and this release reads only format {VERSION}: \
             open it with a newer Ulpwise"
        );
        return Err(Diagnostic::new(Kind::Unsupported, None, message));
    }
    let mut digits: Vec<u8> =
        payload.bytes().filter(|&b| b.is_ascii_alphanumeric() || b == b'-' || b == b'_').collect();
    // One digit alone holds no whole byte.
    digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
    let stream = BASE64.decode(digits).map_err(|_| damaged())?;
    let json =
        decompress_to_vec_zlib_with_limit(&stream, MAX_INFLATED).map_err(|error| {
            match error.status {
                TINFLStatus::HasMoreOutput => too_large(),
                TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => {
                    Diagnostic::usage(
                        "this link is cut off: copy it again, up to its last character",
                    )
                }
                _ => damaged(),
            }
        })?;
    Shared::from_json(&json).map(defaults::from_stored).ok_or_else(damaged)
}

/// Whether `text` is a link and nothing else, though it may be wrapped, quoted or in a saved page.
pub fn is_link(text: &str) -> bool {
    let text = saved_page::link_in(text).unwrap_or(text);
    let mut lines = text.lines().map(|line| line.trim_start_matches(['>', ' ']).trim_end());
    lines.all(|line| !line.contains([' ', '{'])) && split(&unescape(text)).is_some()
}

/// Undoes percent-escapes and line wraps. It decodes twice, because a redirecting service may
/// escape a link that was already escaped.
fn unescape(link: &str) -> String {
    let once = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let joined: String = link.chars().filter(|&c| !c.is_whitespace() && c != '>').collect();
    once(&once(&joined))
}

/// The format version and what follows it.
fn split(link: &str) -> Option<(&str, &str)> {
    let mut fragments = link.match_indices('#').map(|(at, _)| &link[at + 1..]).chain([link]);
    fragments.find_map(|fragment| {
        let rest = fragment.strip_prefix('v')?;
        let (version, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        (1..=4).contains(&version.len()).then_some((version, rest.strip_prefix('.')?))
    })
}

fn damaged() -> Diagnostic {
    Diagnostic::usage("this link is damaged: some of its characters were changed or lost")
}

fn too_large() -> Diagnostic {
    let message = format!("the link's contents are past the limit of {} MiB", MAX_INFLATED >> 20);
    Diagnostic::new(Kind::Limit, None, message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ulpwise_values::{Data, Input};

    /// Made with Python's `json`, `zlib` and `base64`. It has a field that this release lacks.
    const VERSION_1: &str = "v1.eNpFj81qwzAQhF9F7KmFxJYa_8SFQHLLO9Q5KPY6CNR10E_S1Pjdq9Wll13mW2aGXSDgT4BPAVOkoeAhjtPbu1h6EsJhiI5EWYoe-igldmnTChsBSMG9so-VoXsMPsmvBfwdBz7Q7L61hXUj_tlRF1dD7JiMRSan07lk7Qdt0efA5-EA64UZ4piI2ldV01aVbHet7OpaNarmBKtvuRK220HTTCZFmF8Etj4MPjnMxdz2QOfNTExkoQrJbDQ39Pl1qT52Vd20-05fhxHzR1YHdOm4gOYOdVnXPyA4VRsA";

    fn pinned() -> Shared {
        let file = Data { bytes: vec![0, 1, 255].into(), scales: Some(vec![127].into()) };
        Shared {
            text: "func.func @f() {\n  return // \"é\"\n}".into(),
            entry: Some("f".into()),
            inputs: vec![
                Input { spec: "normal".into(), file: None },
                Input { spec: "@a.bin".into(), file: Some(file) },
            ],
            seed: u64::MAX,
            flags: vec!["--canonicalize".into()],
            view: Some("run".into()),
            version: "0.1.0".into(),
            digest: Some("0123456789abcdef".into()),
            ..Shared::default()
        }
    }

    #[test]
    fn a_version_1_link_opens() {
        assert_eq!(decode(VERSION_1), Ok(pinned()));
    }

    #[test]
    fn any_state_comes_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..100 {
            let text = (0..length).map(|_| rng.char(..)).collect();
            let [ulps, rtol, goal] = ["2", "1e-3", "error=é"].map(|it| Some(it.into()));
            let observed = pinned().inputs[..rng.usize(..=2)].to_vec();
            let [weights, expected] = [(); 2].map(|()| pinned().inputs[rng.usize(..=2)..].to_vec());
            let budget = rng.bool().then(|| "1e-2".into());
            let files = Shared { weights, expected, budget, ..pinned() };
            let shared = Shared { text, seed: rng.u64(..), observed, ulps, rtol, goal, ..files };
            let fragment = encode(&shared).unwrap();
            assert!(fragment.ends_with('A'));
            assert_eq!(decode(&fragment), Ok(shared));
        }
    }

    #[test]
    fn one_observed_output_keeps_the_field_that_every_release_reads() {
        let json = br#"{"text":"","observed":"1 2"}"#;
        let shared = decode(&pack(json)).unwrap();
        assert_eq!(shared.observed, [Input { spec: "1 2".into(), file: None }]);
        assert_eq!(shared.to_json(), json);
    }

    #[test]
    fn links_survive_chat_and_mail() {
        let link = format!("https://example.org/v2.1/#{VERSION_1}");
        let wrapped = |width, glue: &str| {
            let lines = link.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
            lines.collect::<Vec<_>>().join(glue)
        };
        let escaped = link.replace('#', "%23").replace('_', "%5F").replace('-', "%2d");
        for mangled in [
            format!("<{link}>."),
            format!("[here]({link}),"),
            format!("https://example.org/redirect?url={}&id=7", escaped.replace('%', "%25")),
            link.replace('_', "\\_"),
            escaped,
            wrapped(27, "\r\n> "),
            wrapped(72, "=\n"),
            wrapped(60, "%0A"),
        ] {
            assert!(is_link(&mangled), "{mangled}");
            assert_eq!(decode(&mangled), Ok(pinned()), "{mangled}");
        }
        let sentence = format!("See {link} for more.");
        assert!(!is_link(&sentence));
        assert_eq!(decode(&sentence), Ok(pinned()));
    }

    #[test]
    fn a_broken_link_says_what_is_wrong() {
        for end in 3..VERSION_1.len() - 3 {
            assert!(decode(&VERSION_1[..end]).unwrap_err().message.contains("cut off"), "{end}");
        }
        for at in 3..VERSION_1.len() - 3 {
            let changed = decode(&format!("{}{}", &VERSION_1[..at], &VERSION_1[at + 1..]));
            assert_eq!(changed.unwrap_err().kind, Kind::Usage);
        }
        assert!(decode(&pack(b"[]")).unwrap_err().message.contains("damaged"));
        assert!(decode("https://example.org/#top").unwrap_err().message.contains("not an Ulpwise"));
        assert_eq!(decode("#v2.AAAA").unwrap_err().kind, Kind::Unsupported);
    }

    #[test]
    fn a_link_may_not_inflate_without_bound() {
        let stream = compress_to_vec_zlib(&vec![b' '; MAX_INFLATED + 1], 1);
        assert_eq!(decode(&format!("v1.{}", BASE64.encode(stream))).unwrap_err().kind, Kind::Limit);
    }
}
