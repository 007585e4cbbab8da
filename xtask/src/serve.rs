//! Serves the built site on loopback.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response};

use crate::site::DIST;

pub struct Server(tiny_http::Server);

impl Server {
    /// Port 0 stands for any free port.
    pub fn bind(port: u16) -> Result<Self> {
        tiny_http::Server::http((Ipv4Addr::LOCALHOST, port)).map(Self).map_err(|error| {
            anyhow!("cannot listen on port {port}: {error}; choose another with --port")
        })
    }

    pub fn url(&self, base: &str) -> String {
        format!("http://{}{base}", self.0.server_addr())
    }

    /// Serves the site under the path `base`, for as long as the process lives.
    pub fn run(&self, base: &str) {
        for request in self.0.incoming_requests() {
            let found =
                locate(request.url(), base).filter(|path| path.is_file()).and_then(|path| {
                    let header = Header::from_bytes("Content-Type", media_type(&path)).ok()?;
                    Some(Response::from_file(File::open(path).ok()?).with_header(header).boxed())
                });
            let missing = || Response::from_string("Not found\n").with_status_code(404).boxed();
            // A browser that hangs up early, as on a reload, is not an error of ours.
            request.respond(found.unwrap_or_else(missing)).ok();
        }
    }
}

/// The file that a URL names. It is never outside the site.
fn locate(url: &str, base: &str) -> Option<PathBuf> {
    let path = url.split('?').next()?.strip_prefix(base)?;
    let path = Path::new(if path.is_empty() { "index.html" } else { path });
    let inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    inside.then(|| Path::new(DIST).join(path))
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_name_only_files_of_the_site() {
        assert_eq!(locate("/?from=mail", "/"), Some("dist/index.html".into()));
        assert_eq!(locate("/sub/a/main.js", "/sub/"), Some("dist/a/main.js".into()));
        assert_eq!(locate("/main.js", "/sub/"), None);
        assert_eq!(locate("/../Cargo.toml", "/"), None);
        assert_eq!(locate("//Cargo.toml", "/"), None);
    }
}
