use fastrand::Rng;

use super::*;
use crate::movement::tests::{assert_each, at, poisoned};

/// An access as the evaluator makes it: by position if it can.
impl MemRef {
    fn load(&self, index: &[i64]) -> Result<(u64, u32), Fault> {
        let quick = locate(&self.layout, index).ok().and_then(|position| self.load_at(position));
        quick.map_or_else(|| self.load_wide(index).map(|(bits, origin)| (bits as u64, origin)), Ok)
    }

    fn store(&self, cx: &mut Context, index: &[i64], bits: u64, origin: u32) -> Result<(), Fault> {
        let position = locate(&self.layout, index).ok().filter(|_| origin == 0);
        let quick = position.and_then(|position| self.store_at(position, bits));
        quick.map_or_else(|| self.store_wide(cx, index, bits.into(), origin), Ok)
    }
}

#[test]
fn views_act_like_one_array_of_cells() {
    let (mut rng, cx) = (Rng::with_seed(1), &mut Context::default());
    for _ in 0..100 {
        let memref = MemRef::alloc(cx, Elem::F16, &[6], Memory::Heap).unwrap();
        let mut model = [(0, u32::MAX.into()); 6];
        let mut snapshot = (memref.read(cx).unwrap(), model);
        for _ in 0..30 {
            let (len, step) = (rng.u64(1..=6), [1, -1][rng.usize(..2)]);
            let start = rng.i64(0..=6 - len as i64) + if step < 0 { len as i64 - 1 } else { 0 };
            let view = memref.view(&IndexMap::slice(&[start], &[len], &[step])).unwrap();
            let cell = |index: u64| (start + step * index as i64) as usize;
            let (index, bits, origin) = (rng.u64(..len), rng.u16(..), u32::from(rng.u8(..8) == 0));
            match rng.u8(..5) {
                0 => snapshot = (memref.read(cx).unwrap(), model),
                choice @ (1 | 2) => {
                    let own = memref.read(cx).unwrap().view(&IndexMap::slice(&[0], &[len], &[1]));
                    let source =
                        if choice == 1 { own } else { poisoned(&mut rng, Elem::F16, &[len]) };
                    (0..len).for_each(|index| model[cell(index)] = at(&source, &[index]));
                    view.write(cx, source).unwrap();
                }
                _ => {
                    view.store(cx, &[index as i64], bits.into(), origin).unwrap();
                    model[cell(index)] = (bits.into(), origin.into());
                }
            }
            let (bits, origin) = view.load(&[index as i64]).unwrap();
            assert_eq!((bits.into(), origin.into()), model[cell(index)]);
            assert_each(&snapshot.0, &[6], |index| snapshot.1[index[0] as usize]);
        }
        let is_defined = model.iter().all(|cell| cell.1 == 0);
        assert_eq!(memref.read(cx).unwrap().poison().is_none(), is_defined);
    }
}

#[test]
fn misuse_is_a_fault() {
    let cx = &mut Context::default();
    let memref = MemRef::alloc(cx, Elem::I32, &[4], Memory::Heap).unwrap();
    let half = memref.view(&IndexMap::slice(&[0], &[2], &[1])).unwrap();
    assert!(half.load(&[2]).is_err() && half.store(cx, &[-1], 0, 0).is_err());
    assert!(half.with_layout(Layout::dense(&[4])).is_ok());
    assert!(half.with_layout(Layout::dense(&[5])).is_err());
    cx.origin = Origin::MIN;
    memref.free(cx).unwrap();
    for fault in [
        half.load(&[0]).err(),
        half.store(cx, &[0], 0, 0).err(),
        half.read(cx).err(),
        memref.free(cx).err(),
    ] {
        assert!(matches!(fault, Some(Fault::Traced { origin: Origin::MIN, .. })));
    }
    let constant =
        MemRef::from_tensor(cx, &Tensor::scalar(Elem::I32, 7), Memory::ReadOnly).unwrap();
    assert!(constant.store(cx, &[], 1, 0).is_err() && constant.free(cx).is_err());
    assert_eq!(constant.load(&[]), Ok((7, 0)));
}

#[test]
fn bytes_are_read_as_wider_elements_at_any_shift() {
    let cx = &mut Context::default();
    let bytes = MemRef::alloc(cx, Elem::I8, &[7], Memory::Heap).unwrap();
    let words = bytes.reinterpret(Elem::I16, 1, &[3]).unwrap();
    words.store(cx, &[0], 0x0201, 0).unwrap();
    bytes.store(cx, &[3], 3, 0).unwrap();
    assert_eq!((bytes.load(&[2]), words.load(&[1])), (Ok((2, 0)), Ok((3, u32::MAX))));
    assert_eq!(words.read(cx).unwrap().first_undefined(), Some((1, Origin::MAX)));
    words.write(cx, Tensor::from_ints(Elem::I16, &[0x0B0A, 0x0D0C, 0x0F0E])).unwrap();
    assert!(bytes.read(cx).unwrap().ints().skip(1).eq(0x0A..=0x0F));
    assert!(bytes.reinterpret(Elem::I16, 2, &[3]).is_err());
}
