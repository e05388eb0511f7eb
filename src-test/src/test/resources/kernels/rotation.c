// A volume is copied with its axes in another order.
#include "harness.h"

KERNEL void kernel(int n, float out[][n][n], float in[][n][n]) {
  FOR(x, 0, n) FOR(y, 0, n) FOR(z, 0, n) out[z][x][y] = in[y][z][x];
}

static void run(void) {
  int n = size(220);
  void *out = floats(n * n * n), *in = floats(n * n * n);
  FOR(call, 0, times(4)) kernel(n, out, in);
}
