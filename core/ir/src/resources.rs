//! A module's resources: the blobs that `dense_resource<name>` refers to.
//!
//! A blob holds bytes, which may be borrowed from a mapped file (see [`Buffer::borrowed`]). A
//! constant that names the blob is a view of the same bytes:
//!
//! ```
//! use ulpwise_ir::{Blob, Dim, Resources, Type};
//! use ulpwise_tensor::Buffer;
//!
//! let mut resources = Resources::default();
//! resources.add_blob("bias", Blob::new(Buffer::from_bytes(&[1, 0, 2, 0]), 2));
//! let bias = resources.constant("bias", Type::tensor(&[Dim::new(2)], Type::int(16))).unwrap();
//! assert_eq!(bias.to_string(), "dense_resource<bias> : tensor<2xi16>");
//! assert_eq!(bias.as_ints(), Some(vec![1, 2]));
//! ```

use std::sync::Arc;

use rustc_hash::FxHashMap;
use ulpwise_num::Elem;
use ulpwise_tensor::{Buffer, Layout, Tensor, element_count};

use super::{Attr, Dense, Name, Type, Writer};

/// Little-endian bytes. Cloning a blob copies none of them.
#[derive(Clone, Debug)]
pub struct Blob {
    pub data: Arc<Buffer>,
    /// The alignment in bytes that MLIR gives the data. It is only kept to be printed.
    pub alignment: u32,
}

impl Blob {
    pub fn new(data: Buffer, alignment: u32) -> Self {
        Self { data: Arc::new(data), alignment }
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        self.alignment == other.alignment && self.data.bytes() == other.data.bytes()
    }
}

/// An entry of the `{-# … #-}` section: `section: { group: { key: value } }`.
#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    /// `dialect_resources` or `external_resources`.
    pub section: Name,
    /// A dialect, or a tool such as `mlir_reproducer`.
    pub group: Name,
    pub key: Name,
    pub value: ResourceValue,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ResourceValue {
    Blob(Blob),
    /// A string or a boolean, such as the pipeline of a crash reproducer.
    Attr(Attr),
}

impl Resource {
    const SECTION: &str = "dialect_resources";
    const GROUP: &str = "builtin";

    /// Whether it is in the group in which `dense_resource` looks for its name.
    pub fn is_builtin(&self) -> bool {
        (&*self.section, &*self.group) == (Self::SECTION, Self::GROUP)
    }
}

/// The resources of a module, in the order in which they were added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resources {
    entries: Vec<Resource>,
    /// The position in `entries` of each builtin resource.
    builtin: FxHashMap<Name, usize>,
}

impl Resources {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Adds an entry. A builtin one replaces an earlier one of the same name.
    pub fn add(&mut self, resource: Resource) {
        let next = self.entries.len();
        if resource.is_builtin() {
            let position = *self.builtin.entry(resource.key.clone()).or_insert(next);
            if position < next {
                self.entries[position] = resource;
                return;
            }
        }
        self.entries.push(resource);
    }

    /// Adds a blob for constants to name.
    pub fn add_blob(&mut self, name: &str, blob: Blob) {
        let (section, group) = (Resource::SECTION.into(), Resource::GROUP.into());
        self.add(Resource { section, group, key: name.into(), value: ResourceValue::Blob(blob) });
    }

    pub fn blob(&self, name: &str) -> Option<&Blob> {
        match &self.entries[*self.builtin.get(name)?].value {
            ResourceValue::Blob(blob) => Some(blob),
            ResourceValue::Attr(_) => None,
        }
    }

    /// Every blob that a constant can name.
    pub fn blobs(&self) -> impl Iterator<Item = (&str, &Blob)> {
        self.builtin.keys().filter_map(|name| Some((&**name, self.blob(name)?)))
    }

    /// `dense_resource<name> : ty`. If there is no such blob, the constant counts as elided.
    pub fn constant(&self, name: &str, ty: Type) -> Result<Attr, String> {
        let shape = ty.shaped().and_then(|_| ty.shape()).filter(|shape| Attr::can_be_dense(shape));
        // A block-scaled constant also needs scales, which a blob does not hold.
        let elem = ty.elem().filter(|elem| !matches!(elem, Elem::Scaled(_)));
        let (Some(shape), Some(elem)) = (shape, elem) else {
            return Err(format!(
                "a blob needs a type of static shape that holds numbers, not '{ty}'"
            ));
        };
        let elements = self.blob(name).map(|blob| Dense::elements_in(&blob.data, elem, &shape));
        let spelling = Some(Self::spelling(name));
        Ok(Attr::Dense(Arc::new(Dense { ty, elements: elements.transpose()?, spelling })))
    }

    /// `dense_resource<name>`.
    pub fn spelling(name: &str) -> Name {
        let mut spelling = Writer::default();
        spelling.text("dense_resource<");
        spelling.name(name);
        spelling.text(">");
        spelling.out.into()
    }
}

impl Dense {
    /// The elements that `data` holds in MLIR's raw form: all of them, or one that all are equal to.
    ///
    /// The tensor shares `data`, unless its elements have padding bits or are packed.
    pub fn elements_in(data: &Arc<Buffer>, elem: Elem, shape: &[u64]) -> Result<Tensor, String> {
        let (bytes, count) = (data.bytes(), element_count(shape));
        let width = elem.bits().div_ceil(8) as usize;
        let mask = u128::MAX >> (128 - elem.bits());
        let load =
            |bytes: &[u8]| bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte)) & mask;
        let holds = |width: usize| count.checked_mul(width as u64) == Some(bytes.len() as u64);
        if holds(elem.width()) && elem.fills_its_bytes() {
            Ok(Tensor::strided(elem, Layout::dense(shape), data.clone()))
        } else if let Some(width) = [width, elem.width()].into_iter().find(|&width| holds(width)) {
            Ok(Tensor::from_bits(elem, shape, bytes.chunks(width).map(load)))
        } else if elem.bits() == 1 && bytes.len() as u64 == count.div_ceil(8) {
            // Up to LLVM 22, booleans are packed eight to a byte.
            let bits = (0..count as usize).map(|at| (bytes[at / 8] >> (at % 8) & 1).into());
            Ok(Tensor::from_bits(elem, shape, bits))
        } else if bytes.len() == width {
            Ok(Tensor::splat(elem, shape, load(bytes)))
        } else {
            Err(format!(
                "the hex data has {} bytes, but the type has {count} elements of {width} bytes",
                bytes.len()
            ))
        }
    }
}

impl Writer {
    /// The `{-# … #-}` section, laid out as `mlir-opt` lays it out. Nothing, if there are no entries.
    pub fn resources(&mut self, resources: &Resources) {
        if resources.is_empty() {
            return;
        }
        self.text("{-#");
        let sections = resources.entries.chunk_by(|a, b| a.section == b.section);
        for (comma, section) in super::separated(",", sections) {
            self.resource_key(comma, "  ", &section[0].section);
            self.text("{");
            for (comma, group) in super::separated(",", section.chunk_by(|a, b| a.group == b.group))
            {
                self.resource_key(comma, "    ", &group[0].group);
                self.text("{");
                for (comma, entry) in super::separated(",", group) {
                    self.resource_key(comma, "      ", &entry.key);
                    self.resource_value(&entry.value);
                }
                self.text("\n    }");
            }
            self.text("\n  }");
        }
        self.text("\n#-}");
    }

    fn resource_key(&mut self, comma: &str, indent: &str, key: &str) {
        self.out.extend([comma, "\n", indent]);
        self.name(key);
        self.text(": ");
    }

    fn resource_value(&mut self, value: &ResourceValue) {
        match value {
            ResourceValue::Attr(attr) => self.attr(attr),
            ResourceValue::Blob(blob) => {
                self.text("\"0x");
                self.hex(&blob.alignment.to_le_bytes());
                self.hex(blob.data.bytes());
                self.text("\"");
            }
        }
    }
}
