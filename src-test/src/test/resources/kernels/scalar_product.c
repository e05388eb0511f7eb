// A matrix product that sums in a scalar.
#include "harness.h"

KERNEL void kernel(int n, int m, double C[][m], double A[][n], double B[][m]) {
  FOR(i, 0, n) FOR(j, 0, m) {
    double sum = 0;
    FOR(k, 0, n) sum += A[i][k] * B[k][j];
    C[i][j] = sum;
  }
}

static void run(void) {
  int n = size(620), m = size(660);
  kernel(n, m, doubles(n * m), doubles(n * n), doubles(n * m));
}
