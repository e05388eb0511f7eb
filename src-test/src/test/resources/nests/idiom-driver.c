// Runs each generated idiom on friendly and hostile inputs, and prints all that it leaves behind.
#include "idioms.h"
#include <errno.h>
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum trouble { NONE, SHORT, RAGGED, SHARED_ROW, OVERLAPPING_ROW, FOREIGN_ROW, SHUFFLED, SAME_MATRIX,
               SHIFTED, SIZES_IN_DATA, NO_TRIPS, LIMIT_ZERO, LIMIT_LOW, ODD_STRIDE, SPECIAL_VALUES,
               MANY_ROWS, MANY_ROWS_SHARED, TROUBLES };
enum { PAGE = 1 << 16, BYTES = 32 * PAGE };
extern const struct kernel kernels[];
struct sizes global;
static jmp_buf failure;
static long result;
static unsigned long state;
static char *memory[3];
static void *rows[3][TALL + 8];
static struct vec vecs[3][TALL + 8];
static struct span spans[3][TALL + 8];

void fail(long code) { result = code; longjmp(failure, 1); }
static long below(long limit) { return ((state = state * 6364136223846793005 + 1442695040888963407) >> 33) % limit; }

static void fill(char *data, long bytes, enum element element, int special) {
  static const double odd[] = {NAN, INFINITY, -INFINITY, 0, -3, 1e308};
  for (long i = 0; i < bytes / 8; i++)
    if (element == WORDS) ((long *)data)[i] = below(16);
    else ((double *)data)[i] = special && !below(20) ? odd[below(6)] : (1 + below(63)) / 64.0;
}

// The payload and sign of a NaN are not defined.
static unsigned long checksum(long bytes, enum element element) {
  unsigned long sum = 0, word;
  for (int x = 0; x < 3; x++)
    for (long i = 0; i < bytes; i += 8) {
      memcpy(&word, memory[x] + i, 8);
      sum = (sum ^ sum >> 29) * 1000003 + (element != WORDS && word << 1 > 0x7ffUL << 53 ? 1 : word);
    }
  return sum;
}

static void disturb_rows(enum trouble trouble, int x, long count, long n, long size) {
  if (trouble == SHUFFLED || trouble >= MANY_ROWS || !below(3))
    for (long i = 1; i < count; i++) {
      long other = below(i + 1);
      void *row = rows[x][i];
      rows[x][i] = rows[x][other], rows[x][other] = row;
    }
  long one = below(2) ? n - 1 : below(n), other = below(2) ? 0 : below(n);
  if (trouble == SHARED_ROW || trouble == MANY_ROWS_SHARED) rows[x][one] = rows[x][other];
  if (trouble == OVERLAPPING_ROW) rows[x][one] = (char *)rows[x][other] + size * below(n);
  if (trouble == FOREIGN_ROW) rows[x][one] = rows[below(3)][other];
}

static void run(const struct kernel *kernel, enum trouble trouble, int round) {
  state = kernel->seed * 1000 + trouble * 10 + round;
  int tall = trouble >= MANY_ROWS, victim = below(2) ? 0 : below(3);
  long size = kernel->element == COMPLEXES ? 16 : 8, count = tall ? TALL + 8 : WIDTH;
  long bytes = (count + 2) * WIDTH * size, limit = TALL, most = round ? 37 : 6;
  struct sizes own = {tall ? TALL : 3 + below(most), 3 + below(most), 3 + below(most), WIDTH}, *s = &own;
  struct matrix matrices[3], *m[3];
  if (trouble == ODD_STRIDE) own.stride = below(2) ? below(3) : own.m - 1 + below(4);
  for (int x = 0; x < 3; x++) {
    fill(memory[x], bytes, kernel->element, trouble == SPECIAL_VALUES);
    for (long i = 0; i < count; i++) rows[x][i] = memory[x] + i * WIDTH * size;
    *(m[x] = matrices + x) = (struct matrix){memory[x], count * WIDTH, rows[x], vecs[x], spans[x]};
  }
  disturb_rows(trouble, victim, count, own.n, size);
  long ragged = below(own.n), narrow = own.m - 1 + below(3);
  for (int x = 0; x < 3; x++)
    for (long i = 0; i < count; i++) {
      long length = x != victim ? WIDTH : trouble == SHORT ? narrow : trouble == RAGGED && i == ragged ? below(own.m + 2) : WIDTH;
      vecs[x][i] = (struct vec){rows[x][i], length};
      spans[x][i] = (struct span){rows[x][i], (char *)rows[x][i] + length * size};
    }
  if (trouble == SHORT) m[victim]->length = (own.n - 1) * WIDTH + narrow;
  if (trouble == SAME_MATRIX) m[1 + below(2)] = m[0];
  if (trouble == SHIFTED) m[1 + below(2)]->data = memory[0] + size * below(2 * WIDTH);
  if (trouble == LIMIT_LOW) limit = own.n - below(3);
  if (trouble == LIMIT_ZERO && kernel->has_limit) limit = 0;
  if (trouble == NO_TRIPS) own.n = 0;
  if (!own.n || !limit)
    for (int x = 0; x < 3; x++) {
      void *invalid = below(2) ? NULL : memory[x] - PAGE;
      if (round == 1) m[x] = invalid;
      else *m[x] = (struct matrix){invalid, WIDTH * WIDTH, invalid, invalid, invalid};
    }
  // Kernels of words store only values below 16, so sizes that they overwrite stay in range.
  if (trouble == SIZES_IN_DATA && kernel->element == WORDS)
    *(s = (struct sizes *)(memory[0] + 8 * (below(3) * WIDTH + below(4)))) = own;
  global = own;
  errno = 0;
  if (!setjmp(failure)) result = kernel->call(m[0], m[1], m[2], s, own.n, own.m, own.k, own.stride, limit);
  int error = errno;
  printf("seed %d trouble %d round %d: %ld %d %lx\n", kernel->seed, trouble, round, result, error, checksum(bytes, kernel->element));
}

int main(void) {
  for (int x = 0; x < 3; x++) {
    memory[x] = (char *)mmap(NULL, BYTES + 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PAGE;
    if (mprotect(memory[x], BYTES, PROT_READ | PROT_WRITE)) return 1;
  }
  for (const struct kernel *kernel = kernels; kernel->call; kernel++)
    for (int trouble = 0; trouble < (kernel->may_be_tall ? TROUBLES : MANY_ROWS); trouble++)
      for (int round = 0; round < (trouble < MANY_ROWS ? 4 : 1); round++) run(kernel, trouble, round);
}
