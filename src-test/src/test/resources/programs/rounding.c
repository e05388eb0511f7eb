// Computes in each rounding mode, which clang expresses with constrained intrinsics.
#include <fenv.h>
#include <math.h>
#include <stdio.h>

#pragma STDC FENV_ACCESS ON

static const int modes[] = {FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
static const double reals[] = {0.0, -0.0, 1, -2.5, 0.1, 0x1p-900, 5e-324, -1.7e308, INFINITY};

static void show(long double x) {
  unsigned long words[2] = {0};
  __builtin_memcpy(words, &x, 10);
  x != x ? printf(" nan") : printf(" %lx.%lx", words[1], words[0]);
}

#define ALL(T, S, a, b)                                                                      \
  do {                                                                                       \
    volatile T x = a, y = b;                                                                 \
    show(x + y), show(x - y), show(x * y), show(x / y), show(sqrt##S(x)), show(rint##S(x));  \
    show(fma##S(x, y, x)), show(x < y), show(ldexp##S(x, -60));                              \
  } while (0)

int main(void) {
  for (int m = 0; m < 4; m++) {
    fesetround(modes[m]);
    printf("%d %d\n", fegetround() == modes[m], __builtin_flt_rounds());
    for (int i = 0; i < 9; i++)
      for (int j = 0; j < 9; j++) {
        ALL(float, f, reals[i], reals[j]);
        ALL(double, , reals[i], reals[j]);
        if ((i + j) % 3 == 0) ALL(long double, l, reals[i], reals[j]);
        putchar('\n');
      }
    volatile long large = -0x7FFFFFFFFFFFFF01;
    volatile double half = -2.5;
    show((float)large), show((double)(unsigned long)large), show(lrint(half)), show((int)half);
  }
  fesetround(FE_TONEAREST);
}
