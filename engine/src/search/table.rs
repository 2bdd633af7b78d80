//! The transposition table: what earlier searches found out about a position.
//!
//! Threads share it without a lock. A slot keeps its key XORed with its data, so one that two
//! threads wrote at once matches no position.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Depth;
use super::score::Score;
use crate::board::{CELLS, Cell};

const WAYS: usize = 4;
/// How much depth an entry is worth less for each search since it was written.
const AGEING: Depth = 4 * super::PLY;

/// How a stored score bears on the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    /// Fives are counted from this position.
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    pub(crate) depth: Depth,
    /// The network's own opinion.
    pub(crate) estimate: Score,
    pub(crate) best: Option<Cell>,
}

/// The bits of a slot's data, from the lowest: two scores, and then these.
const DEPTH_BITS: u32 = 12;
const CELL_BITS: u32 = CELLS.ilog2() + 1;
const BOUND_BITS: u32 = 2;
const SEARCH_BITS: u32 = 7;
const DEPTH_SHIFT: u32 = 2 * i16::BITS;
const CELL_SHIFT: u32 = DEPTH_SHIFT + DEPTH_BITS;
const BOUND_SHIFT: u32 = CELL_SHIFT + CELL_BITS;
const SEARCH_SHIFT: u32 = BOUND_SHIFT + BOUND_BITS;

impl Entry {
    fn pack(self, search: u8) -> u64 {
        let depth = self.depth.clamp(0, (1 << DEPTH_BITS) - 1);
        u64::from(self.score as u16)
            | u64::from(self.estimate as u16) << i16::BITS
            | (depth as u64) << DEPTH_SHIFT
            | (self.best.map_or(CELLS, Cell::index) as u64) << CELL_SHIFT
            | (self.bound as u64) << BOUND_SHIFT
            | u64::from(search) << SEARCH_SHIFT
    }

    fn unpack(data: u64) -> Self {
        let cell = field(data, CELL_SHIFT, CELL_BITS);
        Self {
            score: (data as i16).into(),
            estimate: ((data >> i16::BITS) as i16).into(),
            depth: field(data, DEPTH_SHIFT, DEPTH_BITS) as Depth,
            best: (cell < CELLS).then(|| Cell::from_index(cell)),
            bound: match field(data, BOUND_SHIFT, BOUND_BITS) {
                0 => Bound::AtMost,
                1 => Bound::AtLeast,
                _ => Bound::Exact,
            },
        }
    }
}

fn field(data: u64, shift: u32, bits: u32) -> usize {
    (data >> shift & ((1 << bits) - 1)) as usize
}

/// All zero if it was never used.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The key and the data.
    fn read(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }

    fn write(&self, key: u64, data: u64) {
        self.check.store(key ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; WAYS]);

/// A cache of [`Entry`] by position, which prefers the deep and the recent. Clones share it.
#[derive(Clone)]
pub(crate) struct Table {
    buckets: Arc<[Bucket]>,
    search: u8,
    salt: u64,
}

impl Table {
    pub(crate) fn new(bytes: usize) -> Self {
        let buckets = (bytes / size_of::<Bucket>()).clamp(1, u32::MAX as usize);
        Self {
            buckets: (0..buckets).map(|_| Bucket::default()).collect(),
            search: 0,
            salt: 0,
        }
    }

    pub(crate) fn clear(&self) {
        for slot in self.buckets.iter().flat_map(|bucket| &bucket.0) {
            slot.write(0, 0);
        }
    }

    /// Starts a search that sees only entries written under the same `salt`.
    pub(crate) fn begin(&mut self, salt: u64) {
        self.search = self.search.wrapping_add(1);
        self.salt = salt;
    }

    /// Starts to fetch a position's entries from memory, which takes as long as playing a move.
    pub(crate) fn prefetch(&self, hash: u64) {
        let (bucket, _) = self.locate(hash);
        #[cfg(target_arch = "x86_64")]
        #[expect(
            unsafe_code,
            reason = "without it the search waits for memory a sixth of its time"
        )]
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(bucket).cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(bucket.0[0].check.load(Relaxed));
    }

    pub(crate) fn get(&self, hash: u64) -> Option<Entry> {
        let (bucket, key) = self.locate(hash);
        let mut slots = bucket.0.iter().map(Slot::read);
        let (_, data) = slots.find(|&(found, _)| found == key)?;
        Some(Entry::unpack(data))
    }

    pub(crate) fn put(&self, hash: u64, entry: Entry) {
        let (bucket, key) = self.locate(hash);
        let worth = |slot: &&Slot| match slot.read() {
            (same, _) if same == key => Depth::MIN,
            (0, _) => Depth::MIN + 1,
            (_, data) => {
                let written = field(data, SEARCH_SHIFT, SEARCH_BITS) as u8;
                let age = self.search.wrapping_sub(written) % (1 << SEARCH_BITS);
                Entry::unpack(data).depth - AGEING * Depth::from(age)
            }
        };
        if let Some(slot) = bucket.0.iter().min_by_key(worth) {
            slot.write(key, entry.pack(self.search));
        }
    }

    fn locate(&self, hash: u64) -> (&Bucket, u64) {
        let key = hash ^ self.salt;
        let bucket = ((key >> 32) * self.buckets.len() as u64) >> 32;
        (&self.buckets[bucket as usize], key | 1)
    }
}

#[cfg(test)]
mod tests {
    use super::super::score::win_at;
    use super::*;

    #[test]
    fn an_entry_comes_back_as_it_was_put() {
        let mut table = Table::new(1 << 10);
        let bests = [
            None,
            Some(Cell::from_index(0)),
            Some(Cell::from_index(CELLS - 1)),
        ];
        let bounds = [Bound::AtMost, Bound::AtLeast, Bound::Exact];
        for search in 0..300 {
            let entry = Entry {
                score: -win_at(search),
                bound: bounds[search % 3],
                depth: search as Depth * 5,
                estimate: 150 - search as Score,
                best: bests[search / 3 % 3],
            };
            table.begin(7);
            table.put(42, entry);
            assert_eq!(table.get(42), Some(entry));
        }
        table.clear();
        assert_eq!(table.get(42), None);
    }
}
