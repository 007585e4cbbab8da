//! Affine maps and integer sets, over named dims or over SSA values.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use ulpwise_diag::Result;
use ulpwise_ir::{AffineExpr, AffineMap, AffineOp, Attr, IntegerSet};

use super::{MAX_NESTING, OpParser, Operand, too_deep};

/// The SSA values that affine expressions have used so far.
#[derive(Default)]
pub struct AffineOperands<'a> {
    pub dims: Vec<Operand>,
    pub symbols: Vec<Operand>,
    known: FxHashMap<(&'a str, u32), AffineExpr>,
    /// The names are those that a map declared, and no SSA value may appear.
    declared: bool,
}

impl AffineOperands<'_> {
    /// The map with these results, and its operands: the dims, then the symbols.
    pub fn into_map(self, results: Vec<AffineExpr>) -> (AffineMap, Vec<Operand>) {
        let map = AffineMap { dims: self.dims.len(), symbols: self.symbols.len(), results };
        (map, [self.dims, self.symbols].concat())
    }
}

/// An expression, and how deep it was as written.
type Measured = (AffineExpr, usize);

impl<'a> OpParser<'a> {
    /// `[%i + 1, symbol(%n)]`: the map, and its operands.
    pub fn affine_map_of_values(
        &mut self,
        open: &str,
        close: &str,
    ) -> Result<(AffineMap, Vec<Operand>)> {
        let mut operands = AffineOperands::default();
        let results = self.list(open, close, |p| p.affine_expr(&mut operands))?;
        Ok(operands.into_map(results))
    }

    /// One expression. Values that it is the first to use are added to `operands`.
    pub fn affine_expr(&mut self, operands: &mut AffineOperands<'a>) -> Result<AffineExpr> {
        self.affine_sum(operands).map(|(expr, _)| expr)
    }

    pub(super) fn affine_attr(&mut self) -> Result<Attr> {
        let is_map = self.word()? == "affine_map";
        self.expect("<")?;
        let mut names = AffineOperands { declared: true, ..Default::default() };
        let dims = self.declare("(", ")", AffineExpr::Dim, &mut names)?;
        let symbols =
            if self.at("[") { self.declare("[", "]", AffineExpr::Symbol, &mut names)? } else { 0 };
        self.expect(if is_map { "->" } else { ":" })?;
        let attr = if is_map {
            let results = self.list("(", ")", |p| p.affine_expr(&mut names))?;
            Attr::AffineMap(Arc::new(AffineMap { dims, symbols, results }))
        } else {
            let mut constraints = self.list("(", ")", |p| p.constraint(&mut names))?;
            if constraints.is_empty() {
                constraints.push((0.into(), true));
            }
            Attr::IntegerSet(Arc::new(IntegerSet { dims, symbols, constraints }))
        };
        self.expect(">").map(|()| attr)
    }

    fn declare(
        &mut self,
        open: &str,
        close: &str,
        leaf: fn(usize) -> AffineExpr,
        names: &mut AffineOperands<'a>,
    ) -> Result<usize> {
        let mut count = 0;
        self.list(open, close, |p| {
            let start = p.mark();
            count += 1;
            match names.known.insert((p.word()?, 0), leaf(count - 1)) {
                Some(_) => Err(start.expected("a name that this map has not declared yet")),
                None => Ok(()),
            }
        })?;
        Ok(count)
    }

    fn constraint(&mut self, names: &mut AffineOperands<'a>) -> Result<(AffineExpr, bool)> {
        let left = self.affine_expr(names)?;
        let relation = self.one_of(&[">=", "<=", "=="])?;
        let right = self.affine_expr(names)?;
        Ok((if relation == 1 { right - left } else { left - right }, relation == 2))
    }

    fn combine(&self, op: AffineOp, left: Measured, right: Measured) -> Result<Measured> {
        let depth = left.1.max(right.1) + 1;
        if depth > MAX_NESTING {
            return Err(too_deep(self.span(), "affine expressions"));
        }
        Ok((AffineExpr::binary(op, left.0, right.0), depth))
    }

    fn affine_sum(&mut self, names: &mut AffineOperands<'a>) -> Result<Measured> {
        let mut sum = self.affine_product(names)?;
        while self.at("+") || self.at("-") {
            let subtract = self.one_of(&["+", "-"])? == 1;
            let (term, depth) = self.affine_product(names)?;
            sum = self.combine(AffineOp::Add, sum, (if subtract { -term } else { term }, depth))?;
        }
        Ok(sum)
    }

    fn affine_product(&mut self, names: &mut AffineOperands<'a>) -> Result<Measured> {
        use AffineOp::{CeilDiv, FloorDiv, Mod, Mul};
        let start = self.mark();
        let mut product = self.affine_factor(names)?;
        while let Some(op) =
            [Mul, FloorDiv, CeilDiv, Mod].into_iter().find(|op| self.eat(op.spelling()))
        {
            let factor = self.affine_factor(names)?;
            if !(factor.0.is_symbolic() || op == Mul && product.0.is_symbolic()) {
                let side = if op == Mul { "one side" } else { "the right side" };
                let message =
                    format!("not affine: {side} of '{}' must be free of dims", op.spelling());
                return Err(self.error_since(start, message));
            }
            product = self.combine(op, product, factor)?;
        }
        Ok(product)
    }

    fn affine_factor(&mut self, names: &mut AffineOperands<'a>) -> Result<Measured> {
        // Read a negative number together with its sign, since `i64::MIN` cannot be made by
        // negation.
        if self.at("-") && self.mark().int().is_err() && self.eat("-") {
            let factor = self.nested(|p| p.affine_factor(names))?;
            self.combine(AffineOp::Mul, factor, ((-1).into(), 0))
        } else if self.at("(") {
            self.nested(|p| p.between("(", ")", |p| p.affine_sum(names)))
        } else {
            self.affine_leaf(names).map(|leaf| (leaf, 0))
        }
    }

    fn affine_leaf(&mut self, names: &mut AffineOperands<'a>) -> Result<AffineExpr> {
        if self.at_number() {
            return self.int().map(AffineExpr::Constant);
        } else if names.declared {
            let leaf = names.known.get(&(self.peek_word(), 0)).cloned();
            let leaf =
                leaf.ok_or_else(|| self.expected("a number, or a name that this map declares"))?;
            return self.word().map(|_| leaf);
        }
        let is_symbol = self.eat("symbol");
        let operand =
            if is_symbol { self.between("(", ")", |p| p.operand())? } else { self.operand()? };
        let leaf =
            names.known.entry((self.name_of(operand), operand.result)).or_insert_with(|| {
                let list = if is_symbol { &mut names.symbols } else { &mut names.dims };
                list.push(operand);
                if is_symbol {
                    AffineExpr::Symbol(list.len() - 1)
                } else {
                    AffineExpr::Dim(list.len() - 1)
                }
            });
        Ok(leaf.clone())
    }
}
