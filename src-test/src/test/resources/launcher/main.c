#include "sum.h"

#include <stdio.h>

double a[N][N], b[N][N];

int main(void) {
  b[7][9] = 6;
  sum(a, b);
  printf("%g\n", a[7][9]);
}
