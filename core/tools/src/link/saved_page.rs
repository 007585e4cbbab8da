//! A link and the whole playground in one HTML file, which opens from disk with no server.
//!
//! Each file of the site becomes a `data:` URL in an element whose id is the file's name, and the
//! page's script looks there before it asks a server. The link is in a `<meta>` element:
//!
//! ```text
//! <meta name="ulpwise-link" content="https://example.org/#v1.eNq…">
//! <link id="engine.wasm.xz" href="data:application/octet-stream;base64,/Td6…">
//! ```

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::report::destination;

/// The files in the site's `assets-…` folder.
pub const FILES: [&str; 7] = [
    "icon.svg",
    "style.css",
    "loader.js",
    "worker.js",
    "page.wasm.xz",
    "engine.wasm.xz",
    "main.js",
];

/// The link comes first, so that it is found without a search.
const START: &str = "<!doctype html><meta charset=\"utf-8\"><meta name=\"ulpwise-link\" content=\"";

/// The policy allows no request to any server.
const HEAD: &str = r#"">
<html lang="en">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src data: 'wasm-unsafe-eval'; worker-src blob:; connect-src data:; style-src data:; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Ulpwise: a saved program</title>
"#;

const BODY: &str = "<p id=\"loading\">Loading Ulpwise. It needs JavaScript and WebAssembly.</p>\n";

/// The HTML file that opens `link`. `files` has the contents of [`FILES`], in that order.
pub fn write(link: &str, files: &[Vec<u8>]) -> String {
    let link = destination(link).replace('&', "&amp;").replace('"', "%22");
    let mut html = [START, &link, HEAD].concat();
    for (name, bytes) in FILES.into_iter().zip(files) {
        let url = |media_type| format!("data:{media_type};base64,{}", STANDARD.encode(bytes));
        let (start, url, end) = match name {
            "icon.svg" => ("link rel=\"icon\" href", url("image/svg+xml"), ""),
            "style.css" => ("link rel=\"stylesheet\" href", url("text/css"), ""),
            "main.js" => ("script type=\"module\" src", url("text/javascript"), "</script>"),
            "loader.js" | "worker.js" => ("link href", url("text/javascript"), ""),
            _ => ("link href", url("application/octet-stream"), ""),
        };
        html += &format!("<{start}=\"{url}\" id=\"{name}\">{end}\n");
    }
    html + BODY
}

/// The link in `text`, if that is a file that [`write()`] made.
pub(super) fn link_in(text: &str) -> Option<&str> {
    text.strip_prefix(START)?.split('"').next()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Shared, decode, encode, is_link};

    #[test]
    fn a_saved_page_is_read_as_its_link() {
        let shared = Shared { text: "// </script>\n".into(), seed: 3, ..Shared::default() };
        let link = format!("https://example.org/a \"b\"/#{}", encode(&shared).unwrap());
        let html = write(&link, &FILES.map(|name| name.as_bytes().to_vec()));
        assert!(html.contains("content=\"https://example.org/a%20%22b%22/#v1."), "{html}");
        assert!(html.contains("src=\"data:text/javascript;base64,bWFpbi5qcw==\""), "{html}");
        assert!(is_link(&html));
        assert_eq!(decode(&html), Ok(shared));
    }
}
