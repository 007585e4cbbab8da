//! The types of the LLVM dialect, inside which `!llvm.` may be left out:
//! `!llvm.struct<(ptr, array<2 x i64>)>`.

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Dim, Llvm, Type, TypeKind};

use super::OpParser;

const NAMES: [&str; 12] = [
    "array",
    "func",
    "label",
    "metadata",
    "ppc_fp128",
    "ptr",
    "struct",
    "target",
    "token",
    "vec",
    "void",
    "x86_amx",
];

impl OpParser<'_> {
    /// The rest of the type `!llvm.name`. One that is not evaluated is kept as it is written.
    pub(super) fn llvm_type(&mut self, name: &str) -> Result<Type> {
        let start = self.mark();
        let known = match name {
            "array" | "func" | "ptr" | "struct" | "vec" if self.eat("<") => self.llvm_body(name)?,
            _ => None,
        };
        if let Some(ty) = known {
            return self.expect(">").map(|()| ty);
        }
        self.reset(start);
        let name = self.intern(&format!("llvm.{name}"));
        Ok(TypeKind::Dialect { name, body: self.optional_body()? }.into())
    }

    fn llvm_body(&mut self, name: &str) -> Result<Option<Type>> {
        Ok(Some(match name {
            "ptr" if self.at_number() => Type::llvm_pointer(self.int()?),
            "ptr" if self.open_ops > 0 && self.syntax().name.starts_with("llvm.") => {
                let message = "the typed pointers of LLVM 17 and earlier are not supported";
                return Err(Diagnostic::new(Kind::Unsupported, self.span(), message));
            }
            // Up to LLVM 20, a vector of pointers was `!llvm.vec<4 x ptr>`.
            "array" | "vec" if self.at_number() => {
                let count = self.size()?.raw();
                self.times()?;
                match (name, self.inner_llvm_type()?) {
                    ("array", element) => Type::llvm_array(count, element),
                    (_, element) if count > 0 && element.can_be_element_of("vector") => {
                        Type::vector(&[Dim::new(count)], element)
                    }
                    _ => return Ok(None),
                }
            }
            "struct" => {
                let name = self.at("\"").then(|| self.string()).transpose()?;
                if name.is_some() && (!self.eat(",") || self.at("opaque")) {
                    return Ok(None);
                }
                let is_packed = self.eat("packed");
                let members = self.list("(", ")", Self::inner_llvm_type)?;
                Type::llvm_struct(name.as_deref(), members, is_packed)
            }
            "func" => {
                let result = self.inner_llvm_type()?;
                let result = Some(result).filter(|ty| !matches!(ty.llvm(), Some(Llvm::Void)));
                let (inputs, is_variadic) = self.variadic_list(Self::inner_llvm_type)?;
                Type::llvm_function(inputs, result, is_variadic)
            }
            _ => return Ok(None),
        }))
    }

    fn inner_llvm_type(&mut self) -> Result<Type> {
        if !NAMES.contains(&self.peek_word()) {
            return self.ty();
        }
        let name = self.word()?;
        self.nested(|p| p.llvm_type(name))
    }

    /// `(a, b)` or `(a, b, ...)`: the items, and whether the dots are there.
    pub fn variadic_list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<(Vec<T>, bool)> {
        let mut is_variadic = false;
        let items = self.list("(", ")", |p| {
            if is_variadic {
                return Err(p.error("'...' must come last"));
            }
            is_variadic = p.eat("...");
            (!is_variadic).then(|| item(p)).transpose()
        })?;
        Ok((items.into_iter().flatten().collect(), is_variadic))
    }
}
