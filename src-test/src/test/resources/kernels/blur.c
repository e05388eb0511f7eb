// A convolution with a window of five by five.
#include "harness.h"

KERNEL void kernel(int h, int w, float out[][w], float in[][w], float weight[][5]) {
  FOR(y, 0, h - 4) FOR(x, 0, w - 4) {
    float sum = 0;
    FOR(dy, 0, 5) FOR(dx, 0, 5) sum += weight[dy][dx] * in[y + dy][x + dx];
    out[y][x] = sum;
  }
}

static void run(void) {
  int h = size(1200), w = size(1500);
  void *out = floats(h * w), *in = floats(h * w), *weight = floats(25);
  FOR(call, 0, times(15)) kernel(h, w, out, in, weight);
}
