//! The types of the `torch` dialect.

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Container, Dims, Shaped, Type, TypeKind};

use super::{MAX_RANK, OpParser};

impl OpParser<'_> {
    /// The rest of a type that starts with `!torch.` and then `name`.
    pub(super) fn torch_type(&mut self, name: &str) -> Result<Type> {
        match name {
            "vtensor" | "tensor" => self.torch_tensor(name == "tensor"),
            "list" | "optional" | "tuple" | "union" | "dict" if self.at_body() => {
                let members = self.list("<", ">", |p| p.nested(Self::torch_member))?;
                Ok(Type::torch_container(name, members))
            }
            _ => {
                let name = format!("torch.{name}").into();
                Ok(TypeKind::Dialect { name, body: self.optional_body()? }.into())
            }
        }
    }

    /// Inside another torch type, the prefix may be left out.
    fn torch_member(&mut self) -> Result<Type> {
        if self.at("!") {
            return self.ty();
        }
        let name = self.word()?;
        self.torch_type(name)
    }

    fn torch_tensor(&mut self, is_mutable: bool) -> Result<Type> {
        let (mut dims, mut element, mut encoding) = (None, TypeKind::None.into(), None);
        if self.at_body() {
            self.expect("<")?;
            if !self.eat("*") {
                dims = Some(self.torch_sizes()?);
            }
            self.expect(",")?;
            if !self.eat("unk") {
                element = self.type_where("an element type or 'unk'", |ty| {
                    ty.shaped().is_none() && ty.can_be_element_of("tensor")
                })?;
            }
            encoding = self.eat(",").then(|| self.attr()).transpose()?;
            self.expect(">")?;
        }
        Ok(Shaped { container: Container::Torch { is_mutable, encoding }, dims, element }.into())
    }

    fn torch_sizes(&mut self) -> Result<Dims> {
        let start = self.mark();
        let sizes = self.list("[", "]", |p| p.size())?;
        if sizes.len() > MAX_RANK {
            let message = format!("the rank is past the limit of {MAX_RANK}");
            return Err(Diagnostic::new(Kind::Limit, self.span_since(start), message));
        }
        Ok(sizes.into())
    }
}
