// Recurrences along the columns, back up them, and along the rows.
#include "harness.h"

KERNEL void kernel(int n, double U[][n], double P[][n]) {
  FOR(x, 0, n) {
    FOR(y, 1, n) U[y][x] -= U[y - 1][x] * P[y][x];
    for (int y = n - 2; y >= 0; y--) U[y][x] -= U[y + 1][x] * P[y][x];
  }
  FOR(y, 0, n) FOR(x, 1, n) U[y][x] -= U[y][x - 1] * P[y][x];
}

static void run(void) {
  int n = size(1500);
  void *U = doubles(n * n), *P = doubles(n * n);
  FOR(call, 0, times(8)) kernel(n, U, P);
}
