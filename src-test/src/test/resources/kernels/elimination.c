// Gaussian elimination, whose loops start at an outer counter.
#include "harness.h"

KERNEL void kernel(int n, double A[][n]) {
  FOR(k, 0, n) FOR(i, k + 1, n) {
    A[i][k] /= A[k][k];
    FOR(j, k + 1, n) A[i][j] -= A[i][k] * A[k][j];
  }
}

static void run(void) {
  int n = size(1100);
  kernel(n, dominant(n));
}
