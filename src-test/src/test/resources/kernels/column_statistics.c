// Each column is centred, and its outliers are clipped and counted under a branch.
#include "harness.h"

KERNEL void kernel(int h, int w, float X[][w], long *outliers) {
  long count = 0;
  FOR(x, 0, w) {
    float mean = 0;
    FOR(y, 0, h) mean += X[y][x];
    mean /= h;
    FOR(y, 0, h) {
      X[y][x] -= mean;
      if (X[y][x] > 0.49f) {
        X[y][x] = 0.49f;
        count++;
      }
    }
  }
  *outliers += count;
}

static void run(void) {
  int h = size(1800), w = size(2000);
  void *X = floats(h * w), *outliers = ints(2);
  FOR(call, 0, times(8)) kernel(h, w, X, outliers);
}
