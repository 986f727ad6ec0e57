//! The part of DEFLATE (RFC 1951) that filtered pixels need: literals, and runs of zeros.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Bytes, the end of a block, and lengths.
pub const SYMBOLS: usize = 286;
pub const END_OF_BLOCK: usize = 256;
const LONGEST_CODE: u8 = 15;
const LONGEST_MATCH: usize = 258;

/// Bits from the lowest up, in a buffer that has been made large enough.
pub struct Bits<'a> {
    pub bytes: &'a mut [u8],
    pub end: usize,
    pub pending: u64,
    pub count: u32,
}

impl Bits<'_> {
    /// At most 56 bits. It always stores a whole word, which is quicker than asking whether it must.
    #[inline(always)]
    pub fn put(&mut self, bits: u64, count: u32) {
        self.pending |= bits << self.count;
        self.count += count;
        self.bytes[self.end..self.end + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.end += (self.count / 8) as usize;
        self.pending >>= self.count & !7;
        self.count &= 7;
    }

    /// An empty stored block, which ends on a whole byte.
    pub fn align(&mut self) {
        self.put(0, 3);
        self.put(0, (8 - self.count) % 8);
        self.put(0xffff_0000, 32);
    }
}

pub struct Code {
    bits: [u64; SYMBOLS],
    lengths: [u8; SYMBOLS],
}

impl Code {
    /// Every symbol gets a code, so `counts` may come from a sample.
    pub fn new(counts: &[u32; SYMBOLS]) -> Self {
        let mut floor = 1 + (counts.iter().sum::<u32>() >> 14);
        let mut lengths = code_lengths(counts, floor);
        while lengths.iter().any(|length| *length > LONGEST_CODE) {
            floor *= 2;
            lengths = code_lengths(counts, floor);
        }
        let (mut bits, mut next) = ([0; SYMBOLS], 0u64);
        for length in 1..=LONGEST_CODE {
            for symbol in (0..SYMBOLS).filter(|symbol| lengths[*symbol] == length) {
                bits[symbol] = next.reverse_bits() >> (64 - length);
                next += 1;
            }
            next *= 2;
        }
        Self { bits, lengths }
    }

    /// Each length is written plainly in four bits; packing them would save a hundred bytes.
    pub fn start_block(&self, out: &mut Bits) {
        const NOT_LAST_AND_DYNAMIC: u64 = 0b100;
        out.put(NOT_LAST_AND_DYNAMIC, 3);
        // The counts of symbols, of distances (one) and of codes for lengths (all 19), each over its least.
        out.put((SYMBOLS as u64 - 257) | 15 << 10, 14);
        // The three repeat codes come first, and are not used.
        (0..19).for_each(|index| out.put(if index < 3 { 0 } else { 4 }, 3));
        self.lengths.iter().chain(&[1]).for_each(|length| out.put((length.reverse_bits() >> 4).into(), 4));
    }

    #[inline(always)]
    pub fn put(&self, out: &mut Bits, symbol: usize) {
        out.put(self.bits[symbol], self.lengths[symbol].into());
    }

    /// Without their alpha.
    #[inline(always)]
    pub fn put_two_pixels(&self, out: &mut Bits, &[a, b, c, _, d, e, f, _]: &[u8; 8]) {
        let ((first, count), (second, more)) = (self.of_three(a, b, c), self.of_three(d, e, f));
        if count + more <= 56 {
            out.put(first | second << count, count + more);
        } else {
            out.put(first, count);
            out.put(second, more);
        }
    }

    #[inline(always)]
    fn of_three(&self, first: u8, second: u8, third: u8) -> (u64, u32) {
        let (first, second, third) = (first as usize, second as usize, third as usize);
        let (a, b, c) = (self.lengths[first] as u32, self.lengths[second] as u32, self.lengths[third] as u32);
        (self.bits[first] | (self.bits[second] | self.bits[third] << b) << a, a + b + c)
    }

    /// One zero, and then copies of the byte before.
    #[inline(always)]
    pub fn put_zeros(&self, out: &mut Bits, count: usize) {
        for_each_symbol_of_zeros(count, |symbol, extra, extra_count| {
            self.put(out, symbol);
            // The only distance has the one-bit code 0.
            out.put(extra, if symbol == 0 { 0 } else { extra_count + 1 });
        });
    }
}

/// `emit` gets each symbol, its extra bits and their number.
#[inline(always)]
pub fn for_each_symbol_of_zeros(count: usize, mut emit: impl FnMut(usize, u64, u32)) {
    let mut left = count;
    while left > 0 {
        let length = if left == count || left < 3 { 1 } else { left.min(LONGEST_MATCH) };
        let over = length.saturating_sub(3);
        let extra_count = (over | 4).ilog2() - 2;
        match length {
            1 => emit(0, 0, 0),
            LONGEST_MATCH => emit(SYMBOLS - 1, 0, 0),
            _ => emit(
                257 + 4 * extra_count as usize + (over >> extra_count),
                over as u64 % (1 << extra_count),
                extra_count,
            ),
        }
        left -= length;
    }
}

fn code_lengths(counts: &[u32; SYMBOLS], floor: u32) -> [u8; SYMBOLS] {
    let weighed =
        counts.iter().zip(0..).map(|(count, node): (_, u64)| Reverse(u64::from(*count.max(&floor)) << 16 | node));
    let mut heap: BinaryHeap<_> = weighed.collect();
    let (mut parents, mut depths) = ([0; 2 * SYMBOLS - 1], [0; 2 * SYMBOLS - 1]);
    let mut parent = SYMBOLS;
    while let (Some(Reverse(first)), Some(Reverse(second))) = (heap.pop(), heap.pop()) {
        (parents[first as u16 as usize], parents[second as u16 as usize]) = (parent, parent);
        heap.push(Reverse(((first >> 16) + (second >> 16)) << 16 | parent as u64));
        parent += 1;
    }
    for node in (0..2 * SYMBOLS - 2).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    std::array::from_fn(|symbol| depths[symbol])
}
