// Tables of rows whose inspection before the nest does not tell the whole truth.
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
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

// The loop ends at a short row of b, so a need not have all n rows.
struct row { double *data; long length; };
__attribute__((noinline)) int stops_early(long n, long m, struct row *a, struct row *b) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) {
      if (j >= a[i].length) return 1;
      if (j >= b[i].length) return 2;
      a[i].data[j] += b[i].data[j];
    }
  return 0;
}

static struct row *before_a_guard_page(long count) {
  long page = sysconf(_SC_PAGESIZE);
  char *pages = mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + page, page, PROT_NONE);
  return (struct row *)(pages + page) - count;
}

int main(int count, char **arguments) {
  struct span spans[9];
  for (int i = 0; i < 9; i++) spans[i] = (struct span){words, words + 20};
  changes_lengths(8 * count, spans, out);
  for (int i = 0; i < 8; i++) rows[i] = cells[i ? i : 3];
  skips_first_load(8 * count, 40 * count, count - 1);
  struct row *a = before_a_guard_page(3), *b = before_a_guard_page(3);
  for (int i = 0; i < 3; i++) a[i] = (struct row){cells[i], 32}, b[i] = (struct row){cells[4 + i], i < 2 ? 32 : 0};
  printf("%d\n", stops_early(100 * count, 32 * count, a, b));
  for (int i = 0; i < 8 * 64; i++) printf("%ld %g\n", out[i], cells[i / 64][i % 64]);
}
