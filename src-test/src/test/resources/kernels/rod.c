// Diffusion in one dimension, on data that fits the cache.
#include "harness.h"

KERNEL void kernel(int steps, int n, double *u, double *v) {
  FOR(t, 0, steps) {
    FOR(i, 1, n - 1) v[i] = 0.33333 * (u[i - 1] + u[i] + u[i + 1]);
    FOR(i, 1, n - 1) u[i] = 0.33333 * (v[i - 1] + v[i] + v[i + 1]);
  }
}

static void run(void) {
  int n = size(9000);
  kernel(times(20000), n, doubles(n), doubles(n));
}
