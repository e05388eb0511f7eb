// All squared distances between points of three coordinates, summed for each point.
#include "harness.h"

KERNEL void kernel(int n, double point[][3], double *energy) {
  FOR(i, 0, n) FOR(j, 0, n) {
    double square = 1;
    FOR(axis, 0, 3) square += (point[i][axis] - point[j][axis]) * (point[i][axis] - point[j][axis]);
    energy[i] += 1 / square;
  }
}

static void run(void) {
  int n = size(9000);
  kernel(n, doubles(3 * n), doubles(n));
}
