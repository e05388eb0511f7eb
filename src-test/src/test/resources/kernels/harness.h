// A kernel's file defines run(). The program prints a checksum of all arrays, and on standard error
// the time since the last was filled. With any argument it runs on small, odd sizes.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define KERNEL __attribute__((noinline))
#define FOR(i, first, end) for (int i = (first); i < (end); i++)

static int small, arrays;
static double started;
static struct { unsigned char *start; size_t bytes; } all[16];
static uint64_t state = 1;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}
static int size(int large) { return small ? 37 + large % 31 : large; }
static int times(int many) { return small ? 1 + many % 19 : many; }
static unsigned next(void) { return (state = state * 6364136223846793005u + 1) >> 44; }

static void *array(size_t bytes) {
  all[arrays].bytes = bytes;
  return all[arrays++].start = malloc(bytes);
}

#define FILLED(name, type, value) \
  static void *name(size_t count) { \
    type *values = array(count * sizeof(type)); \
    for (size_t i = 0; i < count; i++) values[i] = value; \
    started = now(); \
    return values; \
  }
FILLED(doubles, double, next() / 1048576.0 - 0.5)
FILLED(floats, float, next() / 1048576.0f - 0.5f)
FILLED(ints, int, next() % 1000)

// A matrix whose diagonal outweighs its rows.
static void *dominant(int n) {
  double *values = doubles((size_t)n * n);
  FOR(i, 0, n) values[i * n + i] += n;
  return values;
}

static void run(void);

int main(int count, char **arguments) {
  small = count > 1;
  run();
  double seconds = now() - started;
  uint64_t sum = 0;
  FOR(i, 0, arrays) for (size_t at = 0; at < all[i].bytes; at++) sum = sum * 31 + all[i].start[at];
  printf("%016llx\n", (unsigned long long)sum);
  fprintf(stderr, "seconds=%f\n", seconds);
}
