// Many small products, through one scratch row.
#include "harness.h"

KERNEL void kernel(int n, int m, double T[][n][m], double W[][m], double *row) {
  FOR(a, 0, n) FOR(b, 0, n) {
    FOR(p, 0, m) {
      row[p] = 0;
      FOR(s, 0, m) row[p] += T[a][b][s] * W[s][p];
    }
    FOR(p, 0, m) T[a][b][p] = row[p];
  }
}

static void run(void) {
  int n = size(93), m = size(170);
  kernel(n, m, doubles(n * n * m), doubles(m * m), doubles(m));
}
