// A filter with many taps over one long signal.
#include "harness.h"

KERNEL void kernel(int n, int taps, float *out, float *in, float *weight) {
  FOR(i, 0, n - taps) FOR(k, 0, taps) out[i] += weight[k] * in[i + k];
}

static void run(void) {
  int n = size(3000000), taps = times(80);
  kernel(n, taps, floats(n), floats(n), floats(taps));
}
