//! Syntax that several dialects share. Every format may call these directives.
//!
//! | Directive | Text |
//! |---|---|
//! | `custom<DynamicIndexList>($values, $static_values)` | `[%i, 4]`; a last argument `"()"` picks
//! other brackets |
//! | `custom<Slice>()` | `[%i, 0] [4, %n] [1, 1]`: the offsets, the sizes and the strides |
//! | `custom<ArrowResults>()` | `-> (i32, f32)`, or nothing |
//! | `custom<ArrowTypes>()` | the same, but one type is printed without parentheses |
//! | `custom<Visibility>($sym_visibility)` | `private`, `public`, `nested`, or nothing |
//! | `custom<Function>()` | `private @f(%a: i32 {attr}) -> i32 attributes {…} {body}` |
//!
//! `Function` fills `sym_name`, `sym_visibility`, `function_type`, `arg_attrs`, `res_attrs` and the
//! op's one region. Hand-written directives can use the methods here to read and print the same
//! syntax.

use std::sync::Arc;

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Attrs, Dim, RegionId, Type, ValueId};

use super::{Argument, Directive, OpParser, OpPrinter, Operand};

pub(super) const SHARED: &[Directive] = &[
    Directive {
        name: "DynamicIndexList",
        parse: |p| {
            let (open, close) = brackets(p.arg(2));
            let (values, list) = p.index_list(open, close)?;
            p.add_operands_of_type(p.arg(0), values, &Type::index());
            p.set_attr(p.arg(1), Attr::int_array(64, &list));
            Ok(())
        },
        print: |p| {
            let (open, close) = brackets(p.arg(2));
            let list = p.op.attrs.get(p.arg(1)).and_then(Attr::as_ints).unwrap_or_default();
            p.between(open, close, |p| p.index_list(p.group(p.arg(0)), &list));
        },
    },
    Directive {
        name: "Slice",
        parse: |p| {
            SLICE_LISTS.iter().try_for_each(|(group, attr)| {
                let (values, list) = p.index_list("[", "]")?;
                p.add_operands_of_type(group, values, &Type::index());
                p.set_attr(attr, Attr::int_array(64, &list));
                Ok(())
            })
        },
        print: |p| {
            for (open, (group, attr)) in ["[", " [", " ["].into_iter().zip(SLICE_LISTS) {
                let list = p.take_ints(attr);
                p.between(open, "]", |p| p.index_list(p.group(group), &list));
            }
        },
    },
    Directive {
        name: "ArrowResults",
        parse: |p| p.arrow_types().map(|types| p.add_types("results", types)),
        print: |p| p.arrow_results(),
    },
    Directive {
        name: "ArrowTypes",
        parse: |p| p.arrow_types().map(|types| p.add_types("results", types)),
        print: |p| p.arrow_types_of(p.group("results")),
    },
    Directive {
        name: "Visibility",
        parse: |p| {
            p.visibility();
            Ok(())
        },
        print: |p| {
            let word = p.take_attr("sym_visibility").and_then(Attr::as_str);
            p.text(word.unwrap_or_default());
        },
    },
    Directive { name: "Function", parse: parse_function, print: print_function },
];

/// The operand groups of a slice, each with its attribute.
pub const SLICE_LISTS: [(&str, &str); 3] =
    [("offsets", "static_offsets"), ("sizes", "static_sizes"), ("strides", "static_strides")];

fn brackets(pair: &str) -> (&str, &str) {
    pair.split_at_checked(1).unwrap_or(("[", "]"))
}

/// The attribute that holds one dictionary for each argument, and that for each result.
const ARG_ATTRS: &str = "arg_attrs";
const RES_ATTRS: &str = "res_attrs";

impl OpParser<'_> {
    /// `[%i, 4]`: the values, and the whole list with `i64::MIN` in place of each value.
    pub fn index_list(&mut self, open: &str, close: &str) -> Result<(Vec<Operand>, Vec<i64>)> {
        let mut values = Vec::new();
        let list = self.list(open, close, |p| {
            if p.at_operand() {
                values.push(p.operand()?);
                return Ok(i64::MIN);
            }
            let start = p.mark();
            let known = p.int().ok().and_then(|value| Dim::new(value).known());
            known.ok_or_else(|| start.expected("a value or an integer"))
        })?;
        Ok((values, list))
    }

    /// `(%a = %b, …)`: the names of the new arguments, and the values that they start with.
    pub fn assignments(&mut self) -> Result<(Vec<Operand>, Vec<Operand>)> {
        let pair = |p: &mut Self| Ok((p.operand()?, p.expect("=").and_then(|()| p.operand())?));
        Ok(self.list("(", ")", pair)?.into_iter().unzip())
    }

    /// Reads `keyword(%a = %b, …) -> (types)`, if the keyword is next. Adds the values to the group
    /// `initial`, gives the types to both them and the results, and returns the new block
    /// arguments.
    pub fn carried_values(&mut self, keyword: &str) -> Result<Vec<Argument>> {
        if !self.eat(keyword) {
            return Ok(Vec::new());
        }
        let ((names, initial), types) = (self.assignments()?, self.arrow_types()?);
        let arguments = self.arguments(&names, &types)?;
        self.add_operands("initial", initial);
        self.add_types("initial", types.clone());
        self.add_types("results", types);
        Ok(arguments)
    }

    /// Reads `(%a = %b, …) : (types) -> types { … }`. Adds the values to the group `initial`, and
    /// returns the region, whose arguments are the names.
    pub fn while_head(&mut self, initial: &str) -> Result<RegionId> {
        let (names, values) = if self.at("(") { self.assignments()? } else { Default::default() };
        self.expect(":")?;
        let (inputs, results) = self.function_type()?;
        let arguments = self.arguments(&names, &inputs)?;
        self.add_operands(initial, values);
        self.add_types(initial, inputs);
        self.add_types("results", results);
        self.region(&arguments)
    }

    /// `(%i, %j)`, as arguments of type `index`.
    pub fn counters(&mut self) -> Result<Vec<Argument>> {
        self.list("(", ")", |p| Ok(Argument::new(p.operand()?, Type::index())))
    }

    /// The region `body` with these arguments, and then the op's attributes.
    pub fn loop_body(&mut self, arguments: &[Argument]) -> Result<()> {
        let body = self.region(arguments)?;
        self.add_region("body", body);
        self.attr_dict()
    }

    /// Gives each name its type, for [`Self::region`].
    pub fn arguments(&self, names: &[Operand], types: &[Type]) -> Result<Vec<Argument>> {
        if names.len() != types.len() {
            let message =
                format!("{} argument(s) are named, but {} type(s) given", names.len(), types.len());
            return Err(self.error(message));
        }
        Ok(names.iter().zip(types).map(|(&name, ty)| Argument::new(name, ty.clone())).collect())
    }

    /// Sets `sym_visibility`, if one of its words is next.
    pub fn visibility(&mut self) {
        if let Some(word) = ["public", "private", "nested"].into_iter().find(|word| self.eat(word))
        {
            self.set_attr("sym_visibility", Attr::string(word));
        }
    }

    fn type_with_attrs(&mut self) -> Result<(Type, Attrs)> {
        self.ty().and_then(|ty| self.with_attrs(ty))
    }

    fn with_attrs(&mut self, ty: Type) -> Result<(Type, Attrs)> {
        let item = (ty, if self.at("{") { self.dict()? } else { Attrs::default() });
        self.skip_location().map(|_| item)
    }

    /// The type of a result. IREE writes `%a` or `%a as type` for one that reuses the storage of one
    /// of the `arguments`, which changes no value.
    pub(crate) fn maybe_tied_type(&mut self, arguments: &[(Operand, Type)]) -> Result<Type> {
        if !self.at_operand() {
            return self.ty();
        }
        let (start, tied, text) = (self.mark(), self.operand()?, self.text);
        let name = |it: &Operand| (&text[it.span.start as usize..it.span.end as usize], it.result);
        match arguments.iter().find(|(argument, _)| name(argument) == name(&tied)) {
            None => Err(self.error_since(start, "a result can be tied only to an argument")),
            Some(_) if self.eat("as") => self.ty(),
            Some((_, ty)) => Ok(ty.clone()),
        }
    }

    fn keep_attrs(&mut self, name: &str, items: Vec<(Type, Attrs)>) -> Vec<Type> {
        let (types, attrs): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        if !attrs.iter().all(Attrs::is_empty) {
            self.set_attr(
                name,
                Attr::Array(attrs.into_iter().map(Arc::new).map(Attr::Dict).collect()),
            );
        }
        types
    }

    /// `(%a: i32 {attr}) -> (i32 {attr})`, or the same with no names. Sets `arg_attrs` and
    /// `res_attrs`, and gives the named arguments and the function type.
    pub fn signature(&mut self) -> Result<(Vec<Argument>, Type)> {
        match (self.mark(), self.variadic_signature()?) {
            (_, (arguments, ty, false)) => Ok((arguments, ty)),
            (start, _) => Err(self.error_since(start, "only an LLVM function may take '...'")),
        }
    }

    /// Like [`Self::signature`], and says whether the inputs end with `...`.
    pub fn variadic_signature(&mut self) -> Result<(Vec<Argument>, Type, bool)> {
        let mut ahead = self.mark();
        let (arguments, (inputs, is_variadic)) = if ahead.eat("(") && ahead.at_operand() {
            let (arguments, is_variadic) = self.variadic_list(Self::argument)?;
            let inputs = arguments.iter().map(|it| (it.ty.clone(), it.attrs.clone())).collect();
            (arguments, (inputs, is_variadic))
        } else {
            (Vec::new(), self.variadic_list(Self::type_with_attrs)?)
        };
        let named = Vec::from_iter(arguments.iter().map(|it| (it.name, it.ty.clone())));
        let results = match self.eat("->") {
            true if self.at("(") => self.list("(", ")", |p| {
                let ty = p.maybe_tied_type(&named)?;
                p.with_attrs(ty)
            })?,
            true => vec![(self.maybe_tied_type(&named)?, Attrs::default())],
            false => Vec::new(),
        };
        Ok((
            arguments,
            Type::function(self.keep_attrs(ARG_ATTRS, inputs), self.keep_attrs(RES_ATTRS, results)),
            is_variadic,
        ))
    }
}

impl OpPrinter<'_> {
    /// `%i, 4`, from the values and the list that has `i64::MIN` in their places.
    pub fn index_list(&mut self, values: &[ValueId], list: &[i64]) {
        let mut values = values.iter();
        self.list(list, |p, &item| {
            match Dim::new(item).is_dynamic().then(|| values.next()).flatten() {
                Some(&value) => p.value(value),
                None => p.show(item),
            }
        });
    }

    /// `(%a = %b, …)`.
    pub fn assignments(&mut self, arguments: &[ValueId], values: &[ValueId]) {
        self.text("(");
        self.list(arguments.iter().zip(values), |p, (&argument, &value)| {
            p.value(argument);
            p.text(" = ");
            p.value(value);
        });
        self.text(")");
    }

    /// ` -> (types)`, if the op has results.
    pub fn arrow_results(&mut self) {
        if !self.op.results.is_empty() {
            self.between(" -> (", ")", |p| p.types_of(p.group("results")));
        }
    }

    /// What [`OpParser::carried_values`] reads.
    pub fn carried_values(&mut self, keyword: &str, arguments: &[ValueId]) {
        if !arguments.is_empty() {
            self.out.extend([" ", keyword]);
            self.assignments(arguments, self.group("initial"));
            self.arrow_results();
        }
    }

    /// What [`OpParser::while_head`] reads.
    pub fn while_head(&mut self) {
        let (first, initial) = (self.op.regions[0], self.group("operands"));
        if !initial.is_empty() {
            self.assignments(self.entry_args(first), initial);
        }
        self.between(" : ", " ", |p| p.functional_type(initial, p.group("results")));
        self.region(first, false);
    }

    /// What [`OpParser::loop_body`] reads.
    pub fn loop_body(&mut self) {
        self.text(" ");
        self.region(self.op.regions[0], false);
        self.attr_dict(&[]);
    }

    /// What [`OpParser::signature`] reads. With no `arguments`, the inputs have no names.
    pub fn signature(&mut self, arguments: &[ValueId], inputs: &[Type], results: &[Type]) {
        self.variadic_signature(arguments, inputs, results, false);
    }

    /// What [`OpParser::variadic_signature`] reads.
    pub fn variadic_signature(
        &mut self,
        arguments: &[ValueId],
        inputs: &[Type],
        results: &[Type],
        is_variadic: bool,
    ) {
        let [input_attrs, result_attrs] = [ARG_ATTRS, RES_ATTRS]
            .map(|name| self.take_attr(name).and_then(Attr::as_array).unwrap_or_default());
        let items = |p: &mut Self, names: &[ValueId], types: &[Type], attrs: &[Attr]| {
            p.list(types.iter().enumerate(), |p, (at, ty)| {
                match names.get(at) {
                    Some(&value) => p.argument(value),
                    None => p.ty(ty),
                }
                if let Some(Attr::Dict(attrs)) = attrs.get(at) {
                    p.dict(" {", "}", attrs.iter());
                }
            });
        };
        let close = match (is_variadic, inputs) {
            (false, _) => ")",
            (true, []) => "...)",
            (true, _) => ", ...)",
        };
        self.between("(", close, |p| items(p, arguments, inputs, input_attrs));
        let (open, close) = match (results, result_attrs) {
            ([], _) => return,
            ([only], []) if only.signature().is_none() => (" -> ", ""),
            _ => (" -> (", ")"),
        };
        self.between(open, close, |p| items(p, &[], results, result_attrs));
    }
}

fn parse_function(p: &mut OpParser) -> Result<()> {
    p.visibility();
    let name = p.symbol_name()?;
    p.set_attr("sym_name", Attr::Str(name));
    let (arguments, ty) = p.signature()?;
    p.set_attr("function_type", Attr::Type(ty));
    p.attr_dict_with_keyword()?;
    if p.at("{") {
        let body = p.region(&arguments)?;
        p.add_region(p.syntax().regions.first().map_or("", |slot| slot.name), body);
    }
    Ok(())
}

fn print_function(p: &mut OpPrinter) {
    if let Some(visibility) = p.take_attr("sym_visibility").and_then(Attr::as_str) {
        p.out.extend([visibility, " "]);
    }
    let name = p.take_attr("sym_name").and_then(Attr::as_str);
    p.symbol_name(name.unwrap_or_default());
    let body = p.op.regions.first().copied().filter(|&body| !p.module[body].blocks.is_empty());
    let (inputs, results) =
        (p.take_attr("function_type").and_then(|ty| ty.as_type()?.signature())).unwrap_or_default();
    p.signature(body.map_or(&[], |body| p.entry_args(body)), inputs, results);
    p.attr_dict_with_keyword(&[]);
    if let Some(body) = body {
        p.text(" ");
        p.region(body, false);
    }
}
