//! The types of the LLVM dialect.
//!
//! Each is a dialect type whose body has one spelling, so that `!llvm.array<2 x !llvm.ptr>` equals
//! `!llvm.array<2 x ptr>`. Make them with the constructors here, and read them with [`Type::llvm`].

use super::{Attr, Body, Param, Type, TypeKind};

/// What an LLVM type is made of.
#[derive(Clone, Copy, Debug)]
pub enum Llvm<'a> {
    Pointer,
    Void,
    Array(u64, &'a Type),
    Struct {
        members: &'a [Type],
        is_packed: bool,
    },
    /// A function that returns `void` has no results.
    Function {
        inputs: &'a [Type],
        results: &'a [Type],
        is_variadic: bool,
    },
}

/// A type as it is written inside an LLVM type, where `!llvm.` is left out.
fn inner(ty: &Type) -> String {
    let text = ty.to_string();
    text.strip_prefix("!llvm.").map(str::to_owned).unwrap_or(text)
}

/// The parameters of a type that holds a list of types and may have one flag.
fn flagged(list: Type, flag: Option<&str>) -> Vec<Param> {
    [Param::Type(list)].into_iter().chain(flag.map(Param::keyword)).collect()
}

impl Type {
    fn spelled(name: &str, spelling: String, params: Vec<Param>) -> Self {
        TypeKind::Dialect { name: name.into(), body: Some(Body::spelled(spelling, params)) }.into()
    }

    pub fn llvm_pointer(address_space: i64) -> Self {
        let body = (address_space != 0).then(|| Body::new([Param::Int(address_space)]));
        TypeKind::Dialect { name: "llvm.ptr".into(), body }.into()
    }

    pub fn llvm_array(count: i64, element: Self) -> Self {
        let spelling = format!("{count} x {}", inner(&element));
        Self::spelled("llvm.array", spelling, vec![Param::Int(count), Param::Type(element)])
    }

    pub fn llvm_struct(name: Option<&str>, members: Vec<Self>, is_packed: bool) -> Self {
        let name = name.map(|name| format!("{}, ", Attr::string(name))).unwrap_or_default();
        let list = Vec::from_iter(members.iter().map(inner)).join(", ");
        let spelling = format!("{name}{}({list})", if is_packed { "packed " } else { "" });
        let params = flagged(TypeKind::Tuple(members).into(), is_packed.then_some("packed"));
        Self::spelled("llvm.struct", spelling, params)
    }

    pub fn llvm_function(inputs: Vec<Self>, result: Option<Self>, is_variadic: bool) -> Self {
        let dots = is_variadic.then_some("...");
        let list = Vec::from_iter(inputs.iter().map(inner).chain(dots.map(Into::into))).join(", ");
        let spelling = format!("{} ({list})", result.as_ref().map_or("void".into(), inner));
        let signature = Self::function(inputs, Vec::from_iter(result));
        Self::spelled("llvm.func", spelling, flagged(signature, dots))
    }

    /// `None` for any other type, and for an LLVM type that is not evaluated, such as an opaque
    /// struct or the typed pointer of LLVM 16.
    pub fn llvm(&self) -> Option<Llvm<'_>> {
        let TypeKind::Dialect { name, body } = self.kind() else { return None };
        let params = body.as_ref().map_or(&[][..], Body::params);
        Some(match (name.strip_prefix("llvm.")?, params) {
            ("ptr", [] | [Param::Int(_)]) => Llvm::Pointer,
            ("void", []) => Llvm::Void,
            ("array", [Param::Int(count), Param::Type(element)]) => {
                Llvm::Array((*count).try_into().ok()?, element)
            }
            ("struct", [Param::Type(list), flag @ ..]) => {
                let TypeKind::Tuple(members) = list.kind() else { return None };
                Llvm::Struct { members, is_packed: !flag.is_empty() }
            }
            ("func", [Param::Type(signature), flag @ ..]) => {
                let (inputs, results) = signature.signature()?;
                Llvm::Function { inputs, results, is_variadic: !flag.is_empty() }
            }
            _ => return None,
        })
    }

    /// Whether this is `!llvm.ptr`, whose values are 64-bit addresses.
    pub fn is_pointer(&self) -> bool {
        matches!(self.llvm(), Some(Llvm::Pointer))
    }

    /// Whether this is an LLVM struct or array.
    pub fn is_aggregate(&self) -> bool {
        matches!(self.llvm(), Some(Llvm::Array(..) | Llvm::Struct { .. }))
    }

    /// The type of an aggregate's member. `path` has one index for each level of nesting.
    pub fn member(&self, path: &[i64]) -> Option<&Self> {
        path.iter().try_fold(self, |ty, &index| match ty.llvm()? {
            Llvm::Array(count, element) => (u64::try_from(index).ok()? < count).then_some(element),
            Llvm::Struct { members, .. } => members.get(usize::try_from(index).ok()?),
            _ => None,
        })
    }
}
