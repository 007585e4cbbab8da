//! Writes the instructions, and the loops around them.
//!
//! The function's one argument, in `rdi`, is a table of pairs of words. The first pair is the number
//! of rows, and that of the lanes which follow the first block of a row. Then each stream has the
//! address of its next row and the bytes between rows. The function returns whether no guard failed.
//! The exit for a guard comes before the entry, so that every jump goes to an address that is already known.

use iced_x86::Code::{self, *};
use iced_x86::Register::{self, EAX, ECX, RAX, RBP, RCX, RDI, RSP, XMM0, YMM0};
use iced_x86::{IcedError, Instruction, MemoryOperand};

use crate::builder::{Binary, Changes, Op, Stream, Unary};
use crate::registers::{Address, Allocator, Move, Operand, SLOTS};
use crate::unroll::{Action, Inst, Sections};
use crate::{BLOCK, VECTOR};

/// The registers that can point into a stream. `rax` is scratch, and `rcx` counts the lanes left.
const POINTERS: [Register; 11] = {
    use Register::*;
    [RDX, RSI, RBX, R8, R9, R10, R11, R12, R13, R14, R15]
};
/// The registers that the caller expects to find unchanged.
const SAVED: [Register; 6] = {
    use Register::*;
    [RBP, RBX, R12, R13, R14, R15]
};
/// The offset of the exit for a guard that fails.
const FAILED: u64 = 0;

/// A pack works within each half of its vectors. This permutation puts the quarters in order.
const IN_ORDER: u32 = 0b11_01_10_00;

/// Machine code, and the offset at which to call it.
pub struct Function {
    pub bytes: Vec<u8>,
    pub entry: usize,
}

struct Writer<'a> {
    encoder: iced_x86::Encoder,
    /// The offset of the next instruction.
    here: u64,
    allocator: Allocator,
    streams: &'a [Stream],
    /// The register of each stream that changes from lane to lane.
    pointers: Vec<Option<Register>>,
    lane: usize,
}

/// Writes one instruction with its operands.
macro_rules! put {
    ($writer:expr, $code:expr) => {
        $writer.put(Ok(Instruction::with($code)))
    };
    ($writer:expr, $code:expr, $a:expr) => {
        $writer.put(Instruction::with1($code, $a))
    };
    ($writer:expr, $code:expr, $a:expr, $b:expr) => {
        $writer.put(Instruction::with2($code, $a, $b))
    };
    ($writer:expr, $code:expr, $a:expr, $b:expr, $c:expr) => {
        $writer.put(Instruction::with3($code, $a, $b, $c))
    };
    ($writer:expr, $code:expr, $a:expr, $b:expr, $c:expr, $d:expr) => {
        $writer.put(Instruction::with4($code, $a, $b, $c, $d))
    };
}

fn memory(Address { base, offset }: Address) -> MemoryOperand {
    MemoryOperand::with_base_displ(base, offset as i64)
}

/// A word of the table. A stream's pair is the one after its number.
fn table(pair: usize, word: usize) -> MemoryOperand {
    memory(Address { base: RDI, offset: 16 * pair + 8 * word })
}

fn ymm(number: u8) -> Register {
    YMM0 + u32::from(number)
}

fn xmm(number: u8) -> Register {
    XMM0 + u32::from(number)
}

/// `None` if there are too few registers for the streams, or too few slots for the values.
pub fn function(sections: &Sections, streams: &[Stream], lane: usize) -> Option<Function> {
    let (mut free, mut pointers) = (POINTERS.into_iter(), Vec::new());
    for stream in streams {
        let varies = stream.changes == Changes::EachLane;
        pointers.push(if varies { Some(free.next()?) } else { None });
    }
    let (encoder, allocator) = (iced_x86::Encoder::new(64), Allocator::new(sections));
    let mut writer = Writer { encoder, here: 0, allocator, streams, pointers, lane };
    let [once, each_row, each_block] = &sections.insts;
    writer.leave(false);
    let entry = writer.here as usize;
    writer.enter();
    writer.section(once)?;
    let row = writer.here;
    writer.section(each_row)?;
    writer.begin_row();
    let block = writer.here;
    writer.section(each_block)?;
    writer.next_block(block);
    put!(writer, Dec_rm64, table(0, 0));
    writer.jump(Jne_rel32_64, row);
    writer.leave(true);
    Some(Function { bytes: writer.encoder.take_buffer(), entry })
}

impl Writer<'_> {
    fn put(&mut self, instruction: Result<Instruction, IcedError>) {
        let len = instruction.and_then(|instruction| self.encoder.encode(&instruction, self.here));
        self.here += len.expect("the operands suit the instruction") as u64;
    }

    fn jump(&mut self, code: Code, target: u64) {
        self.put(Instruction::with_branch(code, target));
    }

    fn enter(&mut self) {
        SAVED.into_iter().for_each(|register| put!(self, Push_r64, register));
        put!(self, Mov_r64_rm64, RBP, RSP);
        put!(self, Sub_rm64_imm32, RSP, (SLOTS * VECTOR) as i32);
        put!(self, And_rm64_imm32, RSP, -(VECTOR as i32));
    }

    fn leave(&mut self, result: bool) {
        put!(self, Mov_r32_imm32, EAX, u32::from(result));
        put!(self, Mov_r64_rm64, RSP, RBP);
        SAVED.into_iter().rev().for_each(|register| put!(self, Pop_r64, register));
        put!(self, VEX_Vzeroupper);
        put!(self, Retnq);
    }

    fn begin_row(&mut self) {
        for (number, stream) in self.streams.iter().enumerate() {
            if let Some(pointer) = self.pointers[number] {
                put!(self, Mov_r64_rm64, pointer, table(1 + number, 0));
            }
            if stream.changes != Changes::Never {
                put!(self, Mov_r64_rm64, RAX, table(1 + number, 1));
                put!(self, Add_rm64_r64, table(1 + number, 0), RAX);
            }
        }
        put!(self, Mov_r64_rm64, RCX, table(0, 1));
    }

    /// Jumps to `block` until the row is done. Its last block overlaps the one before, whose lanes it
    /// then computes again.
    fn next_block(&mut self, block: u64) {
        let (lanes, moving) = ((BLOCK / self.lane) as i32, self.pointers.iter().zip(self.streams));
        let moving = Vec::from_iter(moving.filter_map(|(&at, it)| Some((at?, it.width as u32))));
        for &(pointer, width) in &moving {
            put!(self, Add_rm64_imm32, pointer, lanes * width as i32);
        }
        put!(self, Sub_rm64_imm32, RCX, lanes);
        self.jump(Jge_rel32_64, block);
        // `rcx` is now minus the lanes by which the next block would pass the end.
        for &(pointer, width) in &moving {
            put!(
                self,
                Lea_r64_m,
                pointer,
                MemoryOperand::with_base_index_scale(pointer, RCX, width)
            );
        }
        put!(self, Cmp_rm64_imm32, RCX, -lanes);
        put!(self, Mov_r32_imm32, ECX, 0);
        self.jump(Jne_rel32_64, block);
    }

    fn section(&mut self, insts: &[Inst]) -> Option<()> {
        insts.iter().try_for_each(|inst| self.inst(inst))?;
        self.allocator.spill_all()?;
        self.flush_moves();
        Some(())
    }

    fn flush_moves(&mut self) {
        for step in std::mem::take(&mut self.allocator.moves) {
            match step {
                Move::Load(to, from) => put!(self, VEX_Vmovups_ymm_ymmm256, ymm(to), memory(from)),
                Move::Spill(to, from) => put!(self, VEX_Vmovups_ymmm256_ymm, memory(to), ymm(from)),
            }
        }
    }

    fn inst(&mut self, &Inst { action, ref args, result }: &Inst) -> Option<()> {
        if let Action::Plain(Op::Load(stream), offset) = action
            && let Some(base) = self.pointers[stream]
            && self.streams[stream].width == self.lane
        {
            self.allocator.set_home(result, Address { base, offset });
            return Some(());
        }
        // Only the second argument of an instruction may be in memory.
        let mut register =
            |at: usize| args.get(at).map_or(Some(0), |&it| self.allocator.register(it));
        let (a, c) = (register(0)?, register(2)?);
        let b = args.get(1).map_or(Some(Operand::Register(0)), |&it| self.allocator.operand(it))?;
        let to = self.allocator.finish(args, result)?;
        self.flush_moves();

        macro_rules! with_b {
            ($code:expr $(, $last:expr)?) => {
                match b {
                    Operand::Register(b) => put!(self, $code, ymm(to), ymm(a), ymm(b) $(, $last)?),
                    Operand::Memory(b) => put!(self, $code, ymm(to), ymm(a), memory(b) $(, $last)?),
                }
            };
        }
        match action {
            Action::Pack(lane) => {
                let words = VEX_Vpackusdw_ymm_ymm_ymmm256;
                with_b!(if lane == 4 { words } else { VEX_Vpackuswb_ymm_ymm_ymmm256 });
                put!(self, VEX_Vpermq_ymm_ymmm256_imm8, ymm(to), ymm(to), IN_ORDER);
            }
            Action::Plain(Op::Constant(bits), _) => {
                put!(self, Mov_r32_imm32, EAX, bits);
                self.splat_eax(to);
            }
            Action::Plain(Op::Load(stream), offset) => self.load(to, stream, offset),
            Action::Plain(Op::Store(stream) | Op::StoreF16(stream), offset) => {
                let address = Address { base: self.pointers[stream]?, offset };
                put!(self, VEX_Vmovups_ymmm256_ymm, memory(address), ymm(a));
            }
            Action::Plain(Op::LoadF16(stream), offset) => {
                let address = Address { base: self.pointers[stream]?, offset };
                put!(self, VEX_Vcvtph2ps_ymm_xmmm128, ymm(to), memory(address));
            }
            Action::Halve => put!(self, VEX_Vcvtps2ph_xmmm128_ymm_imm8, xmm(to), ymm(a), 0),
            Action::Join => {
                let code = VEX_Vinsertf128_ymm_ymm_xmmm128_imm8;
                match b {
                    Operand::Register(b) => put!(self, code, ymm(to), ymm(a), xmm(b), 1),
                    Operand::Memory(b) => put!(self, code, ymm(to), ymm(a), memory(b), 1),
                }
            }
            Action::Plain(Op::RoundToF16, _) => {
                put!(self, VEX_Vcvtps2ph_xmmm128_ymm_imm8, xmm(to), ymm(a), 0);
                put!(self, VEX_Vcvtph2ps_ymm_xmmm128, ymm(to), xmm(to));
            }
            Action::Plain(Op::Guard, _) => {
                put!(self, VEX_Vptest_ymm_ymmm256, ymm(a), ymm(a));
                self.jump(Jne_rel32_64, FAILED);
            }
            Action::Plain(Op::Unary(op), _) => self.unary(op, to, a),
            Action::Plain(Op::Blend32, _) => with_b!(VEX_Vblendvps_ymm_ymm_ymmm256_ymm, ymm(c)),
            Action::Plain(Op::Blend8, _) => with_b!(VEX_Vpblendvb_ymm_ymm_ymmm256_ymm, ymm(c)),
            Action::Plain(Op::Binary(op), _) => match binary(op) {
                (code, Some(immediate)) => with_b!(code, immediate),
                (code, _) => with_b!(code),
            },
        }
        Some(())
    }

    fn unary(&mut self, op: Unary, to: u8, a: u8) {
        let (code, immediate) = match op {
            Unary::SqrtF => return put!(self, VEX_Vsqrtps_ymm_ymmm256, ymm(to), ymm(a)),
            Unary::ToFloat => return put!(self, VEX_Vcvtdq2ps_ymm_ymmm256, ymm(to), ymm(a)),
            Unary::ToInt => return put!(self, VEX_Vcvttps2dq_ymm_ymmm256, ymm(to), ymm(a)),
            Unary::ToF16 => {
                put!(self, VEX_Vcvtps2ph_xmmm128_ymm_imm8, xmm(to), ymm(a), 0);
                return put!(self, VEX_Vpmovzxwd_ymm_xmmm128, ymm(to), xmm(to));
            }
            Unary::FromF16 => {
                put!(self, VEX_Vpackusdw_ymm_ymm_ymmm256, ymm(to), ymm(a), ymm(a));
                put!(self, VEX_Vpermq_ymm_ymmm256_imm8, ymm(to), ymm(to), IN_ORDER);
                return put!(self, VEX_Vcvtph2ps_ymm_xmmm128, ymm(to), xmm(to));
            }
            Unary::RoundF(rounding) => (VEX_Vroundps_ymm_ymmm256_imm8, rounding as u8),
            Unary::ShiftLeft32(by) => (VEX_Vpslld_ymm_ymm_imm8, by),
            Unary::ShiftRightU32(by) => (VEX_Vpsrld_ymm_ymm_imm8, by),
            Unary::ShiftRight32(by) => (VEX_Vpsrad_ymm_ymm_imm8, by),
            Unary::ShiftRightU16(by) => (VEX_Vpsrlw_ymm_ymm_imm8, by),
        };
        put!(self, code, ymm(to), ymm(a), u32::from(immediate));
    }

    /// Loads narrow elements, or one element into every lane.
    fn load(&mut self, to: u8, stream: usize, offset: usize) {
        let width = self.streams[stream].width;
        if let Some(base) = self.pointers[stream] {
            let code =
                if width == 1 { VEX_Vpmovzxbd_ymm_xmmm64 } else { VEX_Vpmovzxwd_ymm_xmmm128 };
            return put!(self, code, ymm(to), memory(Address { base, offset }));
        }
        put!(self, Mov_r64_rm64, RAX, table(1 + stream, 0));
        let element = MemoryOperand::with_base(RAX);
        match (width, self.lane) {
            (4, _) => return put!(self, VEX_Vpbroadcastd_ymm_xmmm32, ymm(to), element),
            (2, 2) => return put!(self, VEX_Vpbroadcastw_ymm_xmmm16, ymm(to), element),
            (2, _) => put!(self, Movzx_r32_rm16, EAX, element),
            _ => put!(self, Movzx_r32_rm8, EAX, element),
        }
        self.splat_eax(to);
    }

    fn splat_eax(&mut self, to: u8) {
        put!(self, VEX_Vmovd_xmm_rm32, xmm(to), EAX);
        put!(self, VEX_Vpbroadcastd_ymm_xmmm32, ymm(to), xmm(to));
    }
}

/// The instruction, and its immediate if it has one.
fn binary(op: Binary) -> (Code, Option<u32>) {
    let code = match op {
        Binary::CompareF(test) => return (VEX_Vcmpps_ymm_ymm_ymmm256_imm8, Some(test as u32)),
        Binary::LowAndHigh16 => return (VEX_Vpblendw_ymm_ymm_ymmm256_imm8, Some(0b1010_1010)),
        Binary::AddF => VEX_Vaddps_ymm_ymm_ymmm256,
        Binary::SubF => VEX_Vsubps_ymm_ymm_ymmm256,
        Binary::MulF => VEX_Vmulps_ymm_ymm_ymmm256,
        Binary::DivF => VEX_Vdivps_ymm_ymm_ymmm256,
        Binary::MinF => VEX_Vminps_ymm_ymm_ymmm256,
        Binary::MaxF => VEX_Vmaxps_ymm_ymm_ymmm256,
        Binary::And => VEX_Vpand_ymm_ymm_ymmm256,
        Binary::AndNot => VEX_Vpandn_ymm_ymm_ymmm256,
        Binary::Or => VEX_Vpor_ymm_ymm_ymmm256,
        Binary::Xor => VEX_Vpxor_ymm_ymm_ymmm256,
        Binary::Add32 => VEX_Vpaddd_ymm_ymm_ymmm256,
        Binary::Sub32 => VEX_Vpsubd_ymm_ymm_ymmm256,
        Binary::Mul32 => VEX_Vpmulld_ymm_ymm_ymmm256,
        Binary::Min32 => VEX_Vpminsd_ymm_ymm_ymmm256,
        Binary::Max32 => VEX_Vpmaxsd_ymm_ymm_ymmm256,
        Binary::MinU32 => VEX_Vpminud_ymm_ymm_ymmm256,
        Binary::MaxU32 => VEX_Vpmaxud_ymm_ymm_ymmm256,
        Binary::Greater32 => VEX_Vpcmpgtd_ymm_ymm_ymmm256,
        Binary::Equal32 => VEX_Vpcmpeqd_ymm_ymm_ymmm256,
        Binary::Add16 => VEX_Vpaddw_ymm_ymm_ymmm256,
        Binary::SaturatingSubU16 => VEX_Vpsubusw_ymm_ymm_ymmm256,
        Binary::Min16 => VEX_Vpminsw_ymm_ymm_ymmm256,
        Binary::Max16 => VEX_Vpmaxsw_ymm_ymm_ymmm256,
        Binary::Greater16 => VEX_Vpcmpgtw_ymm_ymm_ymmm256,
    };
    (code, None)
}
