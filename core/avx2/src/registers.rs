//! Assigns the vector registers along straight-line code. When none is free, it takes that of the
//! value whose next use is furthest away.

use iced_x86::Register;

use crate::VECTOR;
use crate::unroll::{Sections, Temp};

/// The vectors that fit in the stack frame. That is under a page, so it cannot skip the stack's guard.
pub const SLOTS: usize = 120;

#[derive(Clone, Copy, PartialEq)]
pub struct Address {
    pub base: Register,
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub enum Operand {
    Register(u8),
    Memory(Address),
}

/// An instruction that the allocator needs, before the one that it is working on.
pub enum Move {
    Load(u8, Address),
    Spill(Address, u8),
}

pub struct Allocator {
    /// For each temp, the positions of the instructions that have yet to read it, the next one last.
    uses: Vec<Vec<usize>>,
    homes: Vec<Option<Address>>,
    held: [Option<Temp>; 16],
    /// A bit for each register that the present instruction reads.
    pinned: u16,
    free_slots: Vec<Address>,
    /// Whether a temp's slot may be used again after its last use. A value from outside the loop is
    /// read in the next iteration too.
    is_local: Vec<bool>,
    pub moves: Vec<Move>,
}

impl Allocator {
    pub fn new(sections: &Sections) -> Self {
        let mut uses = vec![Vec::new(); sections.temps];
        for (at, inst) in sections.insts.iter().flatten().enumerate() {
            inst.args.iter().for_each(|&arg| uses[arg].push(at));
        }
        uses.iter_mut().for_each(|uses| uses.reverse());
        let mut is_local = vec![false; sections.temps];
        sections.insts[2].iter().for_each(|inst| is_local[inst.result] = true);
        let slot = |number| Address { base: Register::RSP, offset: number * VECTOR };
        Self {
            uses,
            homes: vec![None; sections.temps],
            held: [None; 16],
            pinned: 0,
            free_slots: (0..SLOTS).rev().map(slot).collect(),
            is_local,
            moves: Vec::new(),
        }
    }

    /// Notes that `temp` can be read from memory, so that it is loaded only when it is needed.
    pub fn set_home(&mut self, temp: Temp, address: Address) {
        (self.homes[temp], self.is_local[temp]) = (Some(address), false);
    }

    /// The register of an argument. Like the other methods, it gives `None` if the frame is full.
    pub fn register(&mut self, temp: Temp) -> Option<u8> {
        let register = match self.find(Some(temp)) {
            Some(register) => register,
            None => {
                let register = self.vacate()?;
                self.moves.push(Move::Load(register, self.homes[temp]?));
                self.held[usize::from(register)] = Some(temp);
                register
            }
        };
        self.pinned |= 1 << register;
        Some(register)
    }

    /// An argument that may stay in memory. It does unless a free register will serve again.
    pub fn operand(&mut self, temp: Temp) -> Option<Operand> {
        let is_worth_loading = self.uses[temp].len() > 1 && self.find(None).is_some();
        match self.homes[temp] {
            Some(home) if self.find(Some(temp)).is_none() && !is_worth_loading => {
                Some(Operand::Memory(home))
            }
            _ => self.register(temp).map(Operand::Register),
        }
    }

    /// Ends an instruction. It gives the register of its result, which is 0 if nothing reads that.
    pub fn finish(&mut self, args: &[Temp], result: Temp) -> Option<u8> {
        let mut released = Vec::new();
        for &arg in args {
            self.uses[arg].pop();
            if self.uses[arg].is_empty() {
                self.held.iter_mut().for_each(|held| _ = held.take_if(|temp| *temp == arg));
                released.extend(self.homes[arg].filter(|_| self.is_local[arg]));
            }
        }
        // An instruction reads its registers before it writes, so the result may take any of them.
        self.pinned = 0;
        let mut register = 0;
        if !self.uses[result].is_empty() {
            register = self.vacate()?;
            self.held[usize::from(register)] = Some(result);
        }
        // A spill comes before the instruction, and so must not take a slot that it still reads.
        self.free_slots.extend(released);
        Some(register)
    }

    /// Leaves every value in memory, as at the top of a loop.
    pub fn spill_all(&mut self) -> Option<()> {
        (0..16).try_for_each(|register| self.spill(register))
    }

    fn find(&self, content: Option<Temp>) -> Option<u8> {
        self.held.iter().position(|&held| held == content).map(|register| register as u8)
    }

    fn vacate(&mut self) -> Option<u8> {
        let next_use = |&register: &u8| match self.held[usize::from(register)] {
            Some(temp) => self.uses[temp].last().copied(),
            None => Some(usize::MAX),
        };
        let register = (0..16).filter(|at| self.pinned >> at & 1 == 0).max_by_key(next_use)?;
        self.spill(register).map(|()| register)
    }

    fn spill(&mut self, register: u8) -> Option<()> {
        if let Some(temp) = self.held[usize::from(register)].take()
            && self.homes[temp].is_none()
        {
            let slot = self.free_slots.pop()?;
            self.homes[temp] = Some(slot);
            self.moves.push(Move::Spill(slot, register));
        }
        Some(())
    }
}
