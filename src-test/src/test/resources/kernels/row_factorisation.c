// A factorisation row by row, in which each dot product needs the one before.
#include "harness.h"

KERNEL void kernel(int n, double A[][n]) {
  FOR(i, 0, n) {
    FOR(j, 0, i) {
      FOR(k, 0, j) A[i][j] -= A[i][k] * A[j][k];
      A[i][j] /= A[j][j];
    }
    FOR(k, 0, i) A[i][i] -= A[i][k] * A[i][k];
  }
}

static void run(void) {
  int n = size(1000);
  kernel(n, dominant(n));
}
