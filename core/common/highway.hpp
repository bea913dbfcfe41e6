// Chooses Highway's targets. Include it before any header of Highway.
#pragma once

#include "common/instruction_set.hpp"

// Highway 1.0 compiles the AVX-512 target that has byte popcount only on request.
#define HWY_WANT_AVX3_DL 1

// Weaker targets stay available to PERFLAB_SIMD, even under -march=native.
#define HWY_COMPILE_ALL_ATTAINABLE 1

// Highway 1.0 has only one NEON target.
#include <hwy/base.h>
#if defined(HWY_MAJOR) && HWY_MAJOR * 100 + HWY_MINOR >= 101
#define PERFLAB_NEON_TARGETS (HWY_NEON | HWY_NEON_WITHOUT_AES)
#else
#define PERFLAB_NEON_TARGETS HWY_NEON
#endif

// Kernels keep vectors in arrays, which rules out the scalable targets (SVE and RVV). They are
// built-in arrays, since std::array's constructor is compiled for no target and fails on NEON.
#ifndef PERFLAB_VECTOR_TARGETS
#define PERFLAB_VECTOR_TARGETS (HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | PERFLAB_NEON_TARGETS)
#endif
#define HWY_DISABLED_TARGETS (~(PERFLAB_VECTOR_TARGETS | HWY_SCALAR | HWY_EMU128))

// Calls a kernel's version for the instruction set in use. Each kernel has a twin in the
// namespace `plain`, since Highway's own one-lane target lacks table lookups.
#define PERFLAB_DISPATCH(kernel, ...)                                \
  (::perflab::instruction_set() == ::perflab::InstructionSet::scalar \
       ? plain::kernel(__VA_ARGS__)                                  \
       : HWY_DYNAMIC_DISPATCH(kernel)(__VA_ARGS__))
