// C += alpha * A * B, as loops or, with -DBLAS, by the library.
#include "../kernels/harness.h"

void cblas_dgemm(int order, int transposeA, int transposeB, int n, int m, int depth, double alpha, const double *A,
                 int lda, const double *B, int ldb, double beta, double *C, int ldc);
enum { ROW_MAJOR = 101, NO_TRANSPOSE = 111 };

KERNEL void kernel(int n, int m, int depth, double alpha, double *C, double *A, double *B) {
#ifdef BLAS
  cblas_dgemm(ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, n, m, depth, alpha, A, depth, B, m, 1, C, m);
#else
  FOR(i, 0, n) FOR(j, 0, m) FOR(k, 0, depth) C[i * m + j] += alpha * A[i * depth + k] * B[k * m + j];
#endif
}

static void run(void) {
  int n = size(1300), m = size(1250), depth = size(1150);
  kernel(n, m, depth, 1.25, doubles(n * m), doubles(n * depth), doubles(depth * m));
}
