// Adds one matrix to another, column by column.
#include "sum.h"

__attribute__((noinline)) void sum(double a[N][N], double b[N][N]) {
#ifdef UNUSED
  int unused;
#endif
  for (int j = 0; j < N; j++)
    for (int i = 0; i < N; i++)
      a[i][j] += SCALE * b[i][j];
}
