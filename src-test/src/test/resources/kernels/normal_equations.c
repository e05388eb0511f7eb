// A matrix times a vector, and its transpose times that.
#include "harness.h"

KERNEL void kernel(int n, int m, double A[][m], double *x, double *y, double *t) {
  FOR(i, 0, n) {
    t[i] = 0;
    FOR(j, 0, m) t[i] += A[i][j] * x[j];
    FOR(j, 0, m) y[j] += A[i][j] * t[i];
  }
}

static void run(void) {
  int n = size(2100), m = size(2200);
  void *A = doubles(n * m), *x = doubles(m), *y = doubles(m), *t = doubles(n);
  FOR(call, 0, times(20)) kernel(n, m, A, x, y, t);
}
