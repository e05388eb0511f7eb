/* Nests that a careless order or careless bounds would make asymptotically slower. */
static int A[1 << 18];

/* With m = 2 nothing runs, and the bound of the inner loop has wrapped. */
__attribute__((noinline)) static void narrow(int *a, unsigned char n, unsigned char m) {
  for (int i = n - 4; i >= 2; i--)
    for (int j = m - 3; j >= 2; j--) a[j * 140 + i] += 1;
}

long zeroTrip(long n, long m) {
  narrow(A, n, m);
  return A[282];
}

long borders(long n, long m) {
  for (long i = 0; i < n; i++)
    if (i == 0 || i == n - 1)
      for (long j = 0; j < m; j++) A[j * n + i] += 1;
  return A[0];
}

long noRows(long n, long m) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) A[j * n + i] += 1;
  return A[0];
}

long parity(long n, long m) {
  if (n % 2 == 0)
    for (long i = 0; i < n; i++)
      for (long j = 0; j < m; j++) A[j * n + i] += 1;
  return A[0];
}

long half(long n, long m) {
  for (long i = 0; i < n; i++)
    if (2 * i == n)
      for (long j = 0; j < m; j++) A[j * n + i] += 1;
  return A[n / 2];
}

long strided(long n, long m) {
  for (long i = 0; i < n; i++)
    if (i % 100 == 7)
      for (long j = 0; j < m; j++) A[j * n + i] += 1;
  return A[7];
}
