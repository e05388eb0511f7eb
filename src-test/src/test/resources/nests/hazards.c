/* Each of these functions shows a fault in the model or in the new code by what it prints. */
#include <stdio.h>
#include <string.h>

/* The rows go downwards, so the stride is negative and a row has -s bytes. */
__attribute__((noinline)) void clearRows(char *A, char *B, long n, long m, long s) {
  for (long i = 0; i < n; i++) {
    memset(A + i * s, 0, -s);
    for (long j = 0; j < m; j++)
      for (long k = 0; k < m; k++) B[k * m + j] += 1;
  }
}

__attribute__((noinline)) void moveRows(char *A, char *B, long n, long m, long s) {
  for (long i = 0; i < n; i++) {
    memmove(A + (i + 4) * s, A + i * s, -2 * s);
    for (long j = 0; j < m; j++)
      for (long k = 0; k < m; k++) B[k * m + j] += 1;
  }
}

/* The sums get a cell each. With constant sizes and separate arrays there is nothing to check. */
double X[64][512], Y[64][512], Z[64][512];

#define PRODUCT(rows, columns)                                 \
  for (int i = 0; i < rows; i++)                               \
    for (int j = 0; j < columns; j++) {                        \
      double sum = 0;                                          \
      for (int k = 0; k < rows; k++) sum += X[i][k] * Y[k][j]; \
      Z[i][j] = sum;                                           \
    }

__attribute__((noinline)) void deep(int depth, int n) {
  PRODUCT(n, n)
  if (depth > 0) deep(depth - 1, n);
  X[0][0] += Z[0][0] + 1;
}

__attribute__((noinline)) void deepUnchecked(int depth) {
  PRODUCT(16, 64)
  if (depth > 0) deepUnchecked(depth - 1);
  X[0][0] += Z[0][0] + 1;
}

int main(void) {
  static char image[256];
  clearRows(image + 48, image + 32, 4, 4, -16);
  printf("%d\n", image[32]);
  moveRows(image + 208, image + 192, 4, 4, -16);
  printf("%d %d\n", image[128], image[144]);
  deep(5000, 3);
  deepUnchecked(5000);
  printf("%g\n", X[0][0]);
}
