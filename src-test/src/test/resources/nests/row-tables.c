// Tables of rows whose inspection before the nest does not tell the whole truth.
#include <stdio.h>
struct span { long *begin, *end; };
double *rows[8], cells[8][64];
long words[64], out[8 * 64];

// Only the lengths of the rows are used, and each iteration changes the next one.
__attribute__((noinline)) void changes_lengths(long n, struct span *v, long *restrict to) {
  for (long i = 0; i < n; i++) {
    long length = v[i].end - v[i].begin;
    for (long j = 0; j < length; j++) to[i * 64 + j] += 1;
    v[i + 1].end = v[i + 1].begin + 3;
  }
}

// The first load of row 0 does not run, but the second does.
__attribute__((noinline)) void skips_first_load(long n, long m, int flag) {
  for (long j = 0; j < m; j++) {
    if (flag) rows[0][j] = 1;
    for (long i = 1; i < n; i++) rows[i][j] += rows[0][j + 1] + i;
  }
}

int main(int count, char **arguments) {
  struct span spans[9];
  for (int i = 0; i < 9; i++) spans[i] = (struct span){words, words + 20};
  changes_lengths(8 * count, spans, out);
  for (int i = 0; i < 8; i++) rows[i] = cells[i ? i : 3];
  skips_first_load(8 * count, 40 * count, count - 1);
  for (int i = 0; i < 8 * 64; i++) printf("%ld %g\n", out[i], cells[i / 64][i % 64]);
}
