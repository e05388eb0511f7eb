// Three fields that update each other, with a source on one edge.
#include "harness.h"

KERNEL void kernel(int steps, int h, int w, double E[][w], double F[][w], double H[][w], double *source) {
  FOR(t, 0, steps) {
    FOR(x, 0, w) E[0][x] = source[t];
    FOR(y, 1, h) FOR(x, 0, w) E[y][x] -= 0.5 * (H[y][x] - H[y - 1][x]);
    FOR(y, 0, h) FOR(x, 1, w) F[y][x] -= 0.5 * (H[y][x] - H[y][x - 1]);
    FOR(y, 0, h - 1) FOR(x, 0, w - 1) H[y][x] -= 0.7 * (F[y][x + 1] - F[y][x] + E[y + 1][x] - E[y][x]);
  }
}

static void run(void) {
  int steps = times(50), h = size(1400), w = size(1500);
  kernel(steps, h, w, doubles(h * w), doubles(h * w), doubles(h * w), doubles(steps));
}
