//! AVX2 and AVX-512. Each vector carries pulp's zero-sized proof that its instructions exist,
//! which is what makes them safe to call.

use std::arch::x86_64::{__m256i, __m512i, _MM_HINT_T0};
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{bytes_of, cast_slice, pod_read_unaligned};
use pulp::x86::{V3, V4};

use super::{Bits, MAX_LANES, Simd, Vectorised};

pub struct Call<S, W>(pub S, pub W);

impl<S: Simd, W: Vectorised> pulp::NullaryFnOnce for Call<S, W> {
    type Output = W::Output;

    #[inline(always)]
    fn call(self) -> W::Output {
        self.1.run(self.0)
    }
}

#[inline(always)]
pub fn prefetch<T>(value: &T) {
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        sse._mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
}

macro_rules! instruction_set {
    (
        $proof:ident . $set:ident: $vector:ident($register:ident), $lanes:literal lanes;
        $($operator:ident $method:ident $intrinsic:ident),*;
        $($unary:ident: |$unit:ident, $value:ident| $result:expr;)*
        $({ $extra:item })?
    ) => {
        #[derive(Clone, Copy)]
        pub struct $vector($register, $proof);

        $(impl $operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.1.$set.$intrinsic(self.0, other.0), self.1)
            }
        })*

        impl Simd for $proof {
            type Vector = $vector;
            const LANES: usize = $lanes;

            #[inline(always)]
            fn splat(self, word: u64) -> $vector {
                $vector(bytemuck::cast([word; $lanes]), self)
            }

            #[inline(always)]
            fn load(self, words: &[u64]) -> $vector {
                $vector(pod_read_unaligned(cast_slice(&words[..$lanes])), self)
            }

            #[inline(always)]
            fn store(self, vector: $vector, words: &mut [u64]) {
                bytemuck::cast_slice_mut(&mut words[..$lanes]).copy_from_slice(bytes_of(&vector.0));
            }

            $(#[inline(always)]
            fn $unary(self, $vector($value, _): $vector) -> $vector {
                let $unit = self.$set;
                $vector($result, self)
            })*

            #[inline(always)]
            fn bits_of(self, bytes: &[u8; 64]) -> u64 {
                let [low, high]: [__m256i; 2] = bytemuck::cast(*bytes);
                let low = self.avx2._mm256_movemask_epi8(low);
                let high = self.avx2._mm256_movemask_epi8(high);
                bytemuck::cast([low, high])
            }

            $($extra)?
        }
    };
}

instruction_set! {
    V3.avx2: Ymm(__m256i), 4 lanes;
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256;
    shift_up: |unit, v| unit._mm256_slli_epi64::<1>(v);
    shift_down: |unit, v| unit._mm256_srli_epi64::<1>(v);
    top_bit: |unit, v| unit._mm256_srli_epi64::<63>(v);
    bottom_bit: |unit, v| unit._mm256_slli_epi64::<63>(v);
    rotate_up: |unit, v| unit._mm256_permute4x64_epi64::<0b10_01_00_11>(v);
    rotate_down: |unit, v| unit._mm256_permute4x64_epi64::<0b00_11_10_01>(v);
    {
        #[inline(always)]
        fn transpose(self, vectors: &mut [Ymm; MAX_LANES]) {
            let unit = self.avx2;
            let [a, b, c, d, ..] = *vectors;
            let evens = (unit._mm256_unpacklo_epi64(a.0, b.0), unit._mm256_unpacklo_epi64(c.0, d.0));
            let odds = (unit._mm256_unpackhi_epi64(a.0, b.0), unit._mm256_unpackhi_epi64(c.0, d.0));
            for (lane, (upper, lower)) in [evens, odds].into_iter().enumerate() {
                vectors[lane].0 = unit._mm256_permute2x128_si256::<0x20>(upper, lower);
                vectors[lane + 2].0 = unit._mm256_permute2x128_si256::<0x31>(upper, lower);
            }
        }
    }
}

impl Bits for Ymm {
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(self.1.avx2._mm256_andnot_si256(other.0, self.0), self.1)
    }
}

instruction_set! {
    V4.avx512f: Zmm(__m512i), 8 lanes;
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512;
    shift_up: |unit, v| unit._mm512_slli_epi64::<1>(v);
    shift_down: |unit, v| unit._mm512_srli_epi64::<1>(v);
    top_bit: |unit, v| unit._mm512_srli_epi64::<63>(v);
    bottom_bit: |unit, v| unit._mm512_slli_epi64::<63>(v);
    rotate_up: |unit, v| unit._mm512_alignr_epi64::<7>(v, v);
    rotate_down: |unit, v| unit._mm512_alignr_epi64::<1>(v, v);
}

impl Bits for Zmm {
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(self.1.avx512f._mm512_andnot_si512(other.0, self.0), self.1)
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(a.1.avx512f._mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0), a.1)
    }
}
