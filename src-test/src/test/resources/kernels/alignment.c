// The table of an edit distance, in integers.
#include "harness.h"

KERNEL void kernel(int n, int m, int D[][m], int *a, int *b) {
  FOR(i, 1, n) FOR(j, 1, m) {
    int gap = (D[i - 1][j] < D[i][j - 1] ? D[i - 1][j] : D[i][j - 1]) + 1;
    int change = D[i - 1][j - 1] + (a[i] % 4 != b[j] % 4);
    D[i][j] = gap < change ? gap : change;
  }
}

static void run(void) {
  int n = size(2000), m = size(2100);
  void *D = ints(n * m), *a = ints(n), *b = ints(m);
  FOR(call, 0, times(15)) kernel(n, m, D, a, b);
}
