//! Where an op came from, in the source that the module was compiled from: MLIR's `loc(…)`.
//!
//! ```
//! use ulpwise_ir::{Location, LocationKind};
//!
//! let (callee, caller) = (Location::file("layer.py", 7, 3), Location::file("model.py", 40, 1));
//! let call = Location::from(LocationKind::CallSite { callee, caller });
//! assert_eq!(call.to_string(), r#"callsite("layer.py":7:3 at "model.py":40:1)"#);
//! assert_eq!(call.innermost().unwrap().to_string(), "layer.py:7:3");
//! ```

use std::fmt;
use std::sync::Arc;

use super::{Attr, Name, Writer};

/// A shared, immutable tree. All uses of one alias such as `#loc3` are one allocation.
///
/// It is displayed without the `loc(…)` around it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location(Arc<LocationKind>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LocationKind {
    Unknown,
    /// `"f.py":1:2`, or a range: `"f.py":1:2 to 3:4`, and within one line `"f.py":1:2 to :4`.
    File {
        start: FilePosition,
        /// The line and the column at which a range ends.
        end: Option<(u32, u32)>,
    },
    /// `"name"` or `"name"(child)`.
    Named {
        name: Name,
        child: Option<Location>,
    },
    /// `callsite(callee at caller)`.
    CallSite {
        callee: Location,
        caller: Location,
    },
    /// `fused<metadata>[a, b]`.
    Fused {
        metadata: Option<Box<Attr>>,
        parts: Box<[Location]>,
    },
    /// Text in a syntax that we do not know, such as a dialect's own kind of location.
    Verbatim(Name),
}

/// A place in a source file. It is displayed as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FilePosition {
    pub file: Name,
    pub line: u32,
    pub column: Option<u32>,
}

impl From<LocationKind> for Location {
    fn from(kind: LocationKind) -> Self {
        Self(Arc::new(kind))
    }
}

impl Location {
    pub fn file(file: &str, line: u32, column: u32) -> Self {
        let start = FilePosition { file: file.into(), line, column: Some(column) };
        LocationKind::File { start, end: None }.into()
    }

    pub fn kind(&self) -> &LocationKind {
        &self.0
    }

    /// The first place in a file that it names. In a call stack, that is the innermost frame.
    pub fn innermost(&self) -> Option<&FilePosition> {
        match self.kind() {
            LocationKind::Unknown | LocationKind::Verbatim(_) => None,
            LocationKind::File { start, .. } => Some(start),
            LocationKind::Named { child, .. } => child.as_ref()?.innermost(),
            LocationKind::CallSite { callee, caller } => {
                callee.innermost().or_else(|| caller.innermost())
            }
            LocationKind::Fused { parts, .. } => parts.iter().find_map(Self::innermost),
        }
    }
}

impl Writer {
    /// A location, without the `loc(…)` around it.
    pub fn location(&mut self, location: &Location) {
        match location.kind() {
            LocationKind::Unknown => self.text("unknown"),
            LocationKind::File { start, end } => {
                self.string(&start.file);
                self.show(format_args!(":{}", start.line));
                if let Some(column) = start.column {
                    self.show(format_args!(":{column}"));
                }
                match *end {
                    Some((line, column)) if line == start.line => {
                        self.show(format_args!(" to :{column}"));
                    }
                    Some((line, column)) => self.show(format_args!(" to {line}:{column}")),
                    None => {}
                }
            }
            LocationKind::Named { name, child } => {
                self.string(name);
                if let Some(child) = child {
                    self.text("(");
                    self.location(child);
                    self.text(")");
                }
            }
            LocationKind::CallSite { callee, caller } => {
                self.text("callsite(");
                self.location(callee);
                self.text(" at ");
                self.location(caller);
                self.text(")");
            }
            LocationKind::Fused { metadata, parts } => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.show(format_args!("<{metadata}>"));
                }
                self.text("[");
                self.list(parts, Self::location);
                self.text("]");
            }
            LocationKind::Verbatim(text) => self.text(text),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = Writer::default();
        writer.location(self);
        f.pad(&writer.out)
    }
}

impl fmt::Display for FilePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A message stays on one line, whatever the file is called.
        write!(f, "{}:{}", self.file.replace(char::is_control, "\u{FFFD}"), self.line)?;
        self.column.map_or(Ok(()), |column| write!(f, ":{column}"))
    }
}
