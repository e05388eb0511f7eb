// Compares the inspectors of row tables with plain loops, and prints how often each answer came.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
struct row { long begin, end; } a[4200], b[4200];
bool disjoint(void *, long, long, long, long, void *, long, long, long, long, bool);
long answers[2], wrong;

static void fill(struct row *rows, long count, long first, long step) {
  for (long i = 0; i < count; i++) rows[i].begin = first + i * step;
  for (long i = rand() % 3 ? 1 : count; i < count; i++) {
    long other = rand() % (i + 1), begin = rows[i].begin;
    rows[i].begin = rows[other].begin, rows[other].begin = begin;
  }
  if (count && rand() % 2) rows[rand() % count].begin = first + rand() % (count * step);
}

static void test_disjoint(long n, long m, bool same) {
  long start = rand() % 5 - 2, width = 1 + rand() % 5, step = 4 + rand() % 9;
  long start2 = same ? start : rand() % 5 - 2, width2 = same ? width : 1 + rand() % 5;
  fill(a, n, 1000, step), fill(b, m, rand() % 4 ? 1000 + step / 2 : 1000 + n * step, step);
  struct row *other = same ? a : b;
  bool apart = true;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) {
      long x = a[i].begin + start, y = other[j].begin + start2;
      apart &= (same && i == j) || x + width <= y || y + width2 <= x;
    }
  wrong += apart != disjoint(a, 16, n, start, width, other, 16, m, start2, width2, same);
  answers[apart]++;
}

int main(void) {
  static const long large[] = {2047, 2048, 2049, 4096, 4200};
  for (int round = 0; round < 20000; round++) {
    long n = round < 40 ? large[round % 5] : rand() % 12;
    test_disjoint(n, round % 2 ? n : rand() % (n + 2) % 4200, round % 2);
  }
  printf("%ld %ld %ld", wrong, answers[0], answers[1]);
}
