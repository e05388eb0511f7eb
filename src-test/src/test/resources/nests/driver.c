/* Runs the cases of generated kernels, and prints a checksum of all memory after each. */
#include <stdio.h>
#include <unistd.h>

enum { GAP = 1 << 19, WORDS = GAP + 4096, CASES = 15, MOST_SECONDS = 60 };

/* A case has the byte offsets of four arrays, and then the other arguments. */
struct kernel {
  int seed;
  unsigned long long (*call)(char **, const int *);
  const int (*cases)[10];
};

extern const struct kernel kernels[];
extern unsigned notes;
static _Alignas(64) unsigned arena[WORDS];

/* Sums the arena without the signs of NaNs, and fills it with words that are small as floats. */
static unsigned sweep(void) {
  unsigned sum = notes;
  notes = 0;
  for (unsigned i = 0; i < WORDS; i++) {
    unsigned word = arena[i], mixed = i * 2654435761u;
    arena[i] = ((mixed ^ mixed >> 13) & 0x80ffffff) | 0x3f000000;
    word &= word == 0xffc00000 || word == 0xfff80000 ? 0x7fffffff : ~0u;
    sum += (word ^ word >> 15) * (2 * i + 1);
  }
  return sum;
}

int main(void) {
  /* A kernel that does not end must not hang the tests. */
  alarm(MOST_SECONDS);
  sweep();
  for (const struct kernel *kernel = kernels; kernel->call; kernel++)
    for (int number = 0; number < CASES; number++) {
      const int *row = kernel->cases[number];
      char *arrays[4];
      for (int i = 0; i < 4; i++) arrays[i] = (char *)arena + GAP / 2 + 8192 + row[i];
      unsigned long long result = kernel->call(arrays, row);
      printf("kernel%d %d %x %llx\n", kernel->seed, number, sweep(), result);
    }
}
