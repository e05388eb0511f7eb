// Floats, wide integers, vectors, the C library and setjmp, with no headers. It prints what it computes.
typedef unsigned long size_t;
int printf(const char *, ...), snprintf(char *, size_t, const char *, ...), puts(const char *);
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t), *memset(void *, int, size_t);
size_t strlen(const char *);
int strcmp(const char *, const char *), _setjmp(void *);
_Noreturn void longjmp(void *, int);
double sqrt(double), floor(double), fmod(double, double), fma(double, double, double), sin(double), exp(double);

typedef int Lanes __attribute__((vector_size(16)));
typedef struct { char tag; double weight; short parts[3]; } Item;

static volatile int seed = 7;
static long landing[64];

static Item heavier(Item item) {
  item.weight *= 1.1;
  item.parts[item.tag % 3] += seed;
  return item;
}

static double total(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  double sum = 0;
  for (int i = 0; i < count; i++) sum += i % 2 ? __builtin_va_arg(list, double) : __builtin_va_arg(list, int);
  __builtin_va_end(list);
  return sum;
}

static void floats(void) {
  float narrow = 0.1f;
  double wide = 0.1;
  for (int i = 1; i < 40; i++) narrow = narrow * 1.7f + 1.0f / (i + seed), wide = wide * 1.7 - 1.0 / (i + seed);
  printf("%a %a %.17g %e %10.3f|%-8g|\n", narrow, wide, sqrt(seed), wide, narrow, 1.0 / (seed - 7));
  printf("%a %a %a %.9f %.9f\n", floor(-wide), fmod(wide, 3), fma(wide, 0.3, narrow), sin(seed), exp(seed));
  printf("%d %lu %g\n", (int)-narrow, (unsigned long)(narrow * 1e10), (double)((long double)seed / 3));
}

static void integers(void) {
  unsigned __int128 big = seed;
  for (int i = 0; i < 50; i++) big = big * 0x9E3779B97F4A7C15 + (big >> 67);
  int sum, overflowed = __builtin_add_overflow(2147483641, seed, &sum);
  printf("%016lx %lu %d %d %#o %+5d %c\n", (unsigned long)(big >> 64), (unsigned long)(big % 1000003), overflowed, sum, seed * 9, seed, 'a' + seed);
  Lanes lanes = {1, -2, 3, seed};
  lanes = __builtin_shufflevector(lanes * lanes, lanes >> 1, 3, 5, 0, 7) + (lanes > 0);
  printf("%d %d %d\n", lanes[seed % 4], __builtin_reduce_add(lanes), __builtin_popcount(lanes[1]));
}

static void memory(void) {
  int *cells = calloc(seed, sizeof *cells), sum = 0;
  cells = realloc(cells, 100 * sizeof *cells);
  for (int i = seed; i < 100; i++) cells[i] = i * i;
  memmove(cells + 1, cells, 90 * sizeof *cells);
  for (int i = 0; i < 100; i++) sum += cells[i] ^ i;
  free(cells);
  char text[seed + 5];
  int length = snprintf(text, sizeof text, "%s-%d", "truncated", sum);
  Item item = heavier((Item){4, 2.5, {1, 2, 3}});
  printf("%s %d %zu %d %g %d %g\n", text, length, strlen(text), strcmp(text, "u") < 0, item.weight, item.parts[1], total(3, 1, 2.5, seed));
}

int main(void) {
  volatile int rounds = 0;
  if (_setjmp(landing) < 3) longjmp(landing, ++rounds);
  printf("%d\n", rounds);
  floats();
  integers();
  memory();
  puts("größer");
  return 0;
}
