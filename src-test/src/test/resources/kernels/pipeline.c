// Three passes over long vectors.
#include "harness.h"

KERNEL void kernel(int n, double *a, double *b, double *c, double *d) {
  FOR(i, 0, n) b[i] = 2 * a[i] + 1;
  FOR(i, 1, n - 1) c[i] = b[i - 1] + b[i + 1];
  FOR(i, 0, n) d[i] += c[i] * a[i];
}

static void run(void) {
  int n = size(4000000);
  void *a = doubles(n), *b = doubles(n), *c = doubles(n), *d = doubles(n);
  FOR(call, 0, times(12)) kernel(n, a, b, c, d);
}
