//! The types of torch-mlir's `torch` dialect.
//!
//! | Type | In the IR | At run time |
//! |---|---|---|
//! | `!torch.vtensor<[2,?],f32>`, `!torch.tensor` | Shaped. An `unk` element is `none`. | A tensor |
//! | A tensor of `!torch.qint8` or the like | Shaped | A tensor of the stored integers |
//! | `!torch.int`, `!torch.float`, `!torch.bool` | A dialect type | A scalar of i64, f64 or i1 |
//! | `!torch.number` | A dialect type | A scalar of any of those |
//! | `!torch.list<int>`, and of floats or booleans | A dialect type with one member | A tensor of rank 1 |
//! | Any other `!torch.list`, `!torch.tuple` | A dialect type with members | A list, a tuple |
//! | `!torch.str`, `!torch.Device` | A dialect type | Text |
//! | `!torch.none` | A dialect type | A token |
//! | `!torch.optional`, `!torch.union` | A dialect type with members | Whatever it holds |

use ulpwise_num::Elem;

use super::{Body, Container, Dim, Param, Shaped, Type, TypeKind, Writer};

impl Type {
    /// `!torch.name`, such as `!torch.int`.
    pub fn torch(name: &str) -> Self {
        Self::bare(&format!("torch.{name}"))
    }

    /// `!torch.name<members>`, such as `!torch.list<int>`.
    pub fn torch_container(name: &str, members: Vec<Self>) -> Self {
        let mut writer = Writer::default();
        writer.list(&members, |writer, member| {
            let text = member.to_string();
            writer.text(text.strip_prefix("!torch.").unwrap_or(&text));
        });
        let body = Body::spelled(writer.out, Vec::from_iter(members.into_iter().map(Param::Type)));
        TypeKind::Dialect { name: format!("torch.{name}").into(), body: Some(body) }.into()
    }

    /// The word after `!torch.`, unless this is a tensor or a type of another dialect.
    pub fn torch_name(&self) -> Option<&str> {
        match self.kind() {
            TypeKind::Dialect { name, .. } => name.strip_prefix("torch."),
            _ => None,
        }
    }

    /// The types between the brackets of `!torch.name<…>`.
    pub fn torch_members(&self, name: &str) -> Option<Vec<Self>> {
        match self.kind() {
            TypeKind::Dialect { body: Some(body), .. } if self.torch_name() == Some(name) => {
                body.params().iter().map(|member| member.as_type().cloned()).collect()
            }
            _ => None,
        }
    }

    /// Whether this is a `!torch.vtensor` or a `!torch.tensor`.
    pub fn is_torch_tensor(&self) -> bool {
        matches!(self.shaped(), Some(Shaped { container: Container::Torch { .. }, .. }))
    }

    /// Whether a value of this type may have any rank, although the type says 0. torch-mlir's ONNX
    /// importer writes `!torch.vtensor<[],f32>` for a tensor whose rank it could not infer.
    pub fn may_hide_rank(&self) -> bool {
        self.is_torch_tensor() && self.rank() == Some(0)
    }

    /// Whether this is a tensor of `!torch.qint8` or the like.
    pub fn is_torch_quantized(&self) -> bool {
        self.torch_storage().is_some()
    }

    fn torch_storage(&self) -> Option<Elem> {
        match self.element().torch_name()? {
            "qint8" => Some(Elem::I8),
            "quint8" => Some(Elem::UInt(8)),
            "qint16" => Some(Elem::I16),
            "qint32" => Some(Elem::I32),
            _ => None,
        }
    }

    /// The element type of a torch scalar, of a list of them, or of a quantized tensor.
    pub(super) fn torch_elem(&self) -> Option<Elem> {
        let scalar = |ty: &Self| match ty.torch_name()? {
            "int" => Some(Elem::I64),
            "float" => Some(Elem::F64),
            "bool" => Some(Elem::BOOL),
            _ => None,
        };
        self.torch_storage()
            .or(scalar(self))
            .or_else(|| scalar(self.params_of("torch.list")?.first()?.as_type()?))
    }

    /// The builtin type that has the same values, as which a torch value enters or leaves a
    /// program. `!torch.vtensor<[2],si64>` is `tensor<2xi64>`. Any other type is unchanged.
    pub fn builtin(&self) -> Self {
        match (self.shaped(), self.elem()) {
            (Some(shaped), Some(elem)) if self.is_torch_tensor() => {
                let container = Container::Tensor { encoding: None };
                Shaped { container, dims: shaped.dims.clone(), element: elem.into() }.into()
            }
            (None, Some(elem)) => match self.torch_name() {
                Some("list") => Self::tensor(&[Dim::DYNAMIC], elem.into()),
                Some(_) => elem.into(),
                None => self.clone(),
            },
            _ => self.clone(),
        }
    }
}

impl Writer {
    pub(super) fn torch_tensor(&mut self, shaped: &Shaped) {
        let Container::Torch { is_mutable, encoding } = &shaped.container else { return };
        self.text(if *is_mutable { "!torch.tensor" } else { "!torch.vtensor" });
        let is_unknown = *shaped.element.kind() == TypeKind::None;
        match &shaped.dims {
            None if is_unknown => return,
            None => self.text("<*,"),
            Some(dims) => {
                let sizes = Vec::from_iter(dims.iter().map(Dim::to_string));
                self.show(format_args!("<[{}],", sizes.join(",")));
            }
        }
        if is_unknown {
            self.text("unk");
        } else {
            self.ty(&shaped.element);
        }
        if let Some(encoding) = encoding {
            self.text(",");
            self.attr(encoding);
        }
        self.text(">");
    }
}
