//! Shardy's meshes and shardings. Their parts are entries of their own, and print with no `#sdy`.

use ulpwise_diag::Result;

use super::cursor::Cursor;
use super::entries::Decoder;

const MANUAL_AXES: u64 = 0;
const MESH_AXIS: u64 = 1;
const MESH: u64 = 2;
const SUB_AXIS: u64 = 3;
const AXIS: u64 = 4;
const DIMENSION: u64 = 5;
const SHARDING: u64 = 6;
const SHARDINGS: u64 = 7;
const UNREDUCED_SHARDING: u64 = 15;
const UNREDUCED_SHARDINGS: u64 = 16;

impl Decoder<'_> {
    pub fn shardy_attr(&mut self, code: u64, data: &mut Cursor) -> Result<Option<String>> {
        Ok(Some(match code {
            MANUAL_AXES => self.spell("A", "#sdy<manual_axes{$0}>", data)?,
            MESH_AXIS => self.spell("si", "$0=$1", data)?,
            MESH => {
                let axes = self.field(b'A', data)?;
                let devices = self.spell("I", ", device_ids=[$0]", data)?;
                format!("#sdy.mesh<[{axes}]{}>", unless_empty(&devices))
            }
            SUB_AXIS => self.spell("ii", ":($0)$1", data)?,
            AXIS => match (self.field(b's', data)?, data.flagged()?) {
                (name, (part, true)) => name + &self.attr_at(data, part)?,
                (name, _) => name,
            },
            DIMENSION => {
                let axes = self.field(b'A', data)?;
                let open = match data.byte()? {
                    0 if axes.is_empty() => "?",
                    0 => ", ?",
                    _ => "",
                };
                match data.flagged()? {
                    (priority, true) => format!("{{{axes}{open}}}p{priority}"),
                    _ => format!("{{{axes}{open}}}"),
                }
            }
            SHARDING | UNREDUCED_SHARDING => {
                let mut text = self.spell("aA", "$0, [$1]", data)?;
                text += unless_empty(&self.spell("A", ", replicated={$0}", data)?);
                if code == UNREDUCED_SHARDING {
                    text += unless_empty(&self.spell("A", ", unreduced={$0}", data)?);
                }
                format!("#sdy.sharding<{}>", text.trim_start_matches("#sdy."))
            }
            SHARDINGS | UNREDUCED_SHARDINGS => {
                let items = self.list(data.unsigned()?, |this| {
                    Ok(this.attr(data)?.trim_start_matches("#sdy.sharding").into())
                })?;
                format!("#sdy.sharding_per_value<[{items}]>")
            }
            _ => return Ok(None),
        }))
    }
}

/// A clause is left out if its list is empty.
fn unless_empty(clause: &str) -> &str {
    if clause.ends_with("=[]") || clause.ends_with("={}") { "" } else { clause }
}
