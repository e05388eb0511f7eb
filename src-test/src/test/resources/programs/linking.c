// What the linker, the assembler and other threads see. It is compiled for x86-64 and never run.
__asm__(".globl marker\nmarker: .long 7");

_Thread_local int per_thread __attribute__((tls_model("initial-exec")));
__attribute__((weak, visibility("protected"), section(".data.mine"), aligned(64))) int tunable = 3;
__attribute__((used)) static const float table[] = {0.1f, -0.0f, 1e38f, 1e-45f, 123456.0f, __builtin_inff()};
extern int absent __attribute__((weak));
__attribute__((common)) int shared;
int __attribute__((address_space(256))) *segment;
unsigned __int128 huge = (unsigned __int128)0x123456789abcdef0 << 64 | 5;
__float128 quad = 1.5;
_Float16 half = 0.333;
__bf16 brain = 2.5;
long distance = (long)&tunable + 8;
int größe asm("name with spaces");

int real(int x) { return x + *segment + (&absent != 0); }
int other(int) __attribute__((alias("real")));
static void *choose(void) { return real; }
int chosen(int) __attribute__((ifunc("choose")));
__attribute__((constructor(200))) static void start(void) { per_thread = 1; }
__attribute__((preserve_most, cold, noinline)) void rare(void) { __builtin_trap(); }
__attribute__((ms_abi)) int foreign(int x) { return x; }
int forward(int x) { __attribute__((musttail)) return real(x); }

int atomics(_Atomic int *counter, _Atomic float *real) {
  int expected = 1;
  __c11_atomic_store(counter, 2, __ATOMIC_RELEASE);
  __c11_atomic_compare_exchange_weak(counter, &expected, 3, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED);
  __c11_atomic_thread_fence(__ATOMIC_SEQ_CST);
  __c11_atomic_signal_fence(__ATOMIC_ACQUIRE);
  __c11_atomic_fetch_add(real, 1.0f, __ATOMIC_RELAXED);
  return __c11_atomic_fetch_max(counter, 4, __ATOMIC_SEQ_CST) + __c11_atomic_load(counter, __ATOMIC_ACQUIRE);
}

int assembly(int x) {
  int low, high;
  __asm__ volatile("rdtsc" : "=a"(low), "=d"(high));
  __asm__("incl %0" : "+m"(x));
  __asm__ goto("testl %0, %0; jz %l[zero]" : "+r"(low) : : "cc" : zero);
  return low + high + x;
zero:
  return low;
}

void hints(float *restrict out, const float *in, int n) {
  __builtin_assume(n > 0);
  out = __builtin_assume_aligned(out, 32);
  __builtin_prefetch(in);
#pragma clang loop vectorize(assume_safety)
  for (int i = 0; i < n; i++)
    if (__builtin_expect(in[i] > 0, 1)) out[i] = __builtin_sqrtf(in[i]) * in[i] + 1;
}
