// A triangular matrix times another, in place.
#include "harness.h"

KERNEL void kernel(int n, int m, double L[][n], double B[][m]) {
  FOR(i, 0, n) FOR(j, 0, m) {
    FOR(k, i + 1, n) B[i][j] += L[k][i] * B[k][j];
    B[i][j] *= 0.5;
  }
}

static void run(void) {
  int n = size(700), m = size(800);
  kernel(n, m, doubles(n * n), doubles(n * m));
}
