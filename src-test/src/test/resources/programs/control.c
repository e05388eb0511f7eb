// Control flow, aggregates and arithmetic of every kind. It prints a checksum of what it computes.
int printf(const char *, ...);

struct point { int x, y; };
struct flags { unsigned low : 3, high : 9; signed char tail; } __attribute__((packed));
union bits { float real; unsigned whole; };
typedef int lanes __attribute__((vector_size(16)));

static const char *const names[] = {"zero", "one", "größe\t\"two\"\\"};
static struct point corners[3] = {{1, 2}, [2] = {5, 6}};
static int *const last_y = &corners[2].y;

static int collatz(long n) {
  int steps = 0;
  while (n != 1) {
    n = n % 2 ? 3 * n + 1 : n / 2;
    steps++;
  }
  return steps;
}

static int classify(int n) {
  int weight;
  switch (n & 7) {
  case 0: weight = 1; break;
  case 1:
  case 2: weight = 10; __attribute__((fallthrough));
  case 3: weight = n * 3; break;
  default: return -n;
  }
  return weight;
}

static int irreducible(int n) {
  int sum = 0;
  if (n & 1) goto odd;
even:
  sum += n--;
odd:
  sum ^= n--;
  if (n > 0) goto even;
  return sum;
}

static int threaded(const unsigned char *code) {
  static const void *const table[] = {&&stop, &&increment, &&twice};
  int value = 0;
  goto *table[*code++];
increment:
  value++;
  goto *table[*code++];
twice:
  value *= 2;
  goto *table[*code++];
stop:
  return value;
}

static int through_pointers(int n) {
  int cell = n, other = 7;
  int *pointer = &cell, **indirect = &pointer;
  for (int i = 0; i < n; i++) **indirect += i;
  int *either = n > 4 ? &other : &n;
  return cell + *either;
}

static long variable_length(int n) {
  long rows[n][n + 1], total = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= n; j++) rows[i][j] = i * j;
  do total += rows[n - 1][n];
  while (--n > 1);
  return total;
}

static double sum(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  double total = 0;
  while (count--) total += __builtin_va_arg(list, double);
  __builtin_va_end(list);
  return total;
}

static int numbers(int n) {
  volatile int kept = n;
  union bits pun = {.real = 0.1f * n};
  struct flags packed = {n, n * 5, -n};
  lanes a = {n, 1, 2, 3}, b = __builtin_shufflevector(a, a, 3, 2, 1, 0) * a;
  long double wide = 1.25L * n + 1e-300;
  _Complex double turned = (1.0 + 2.0i) * n;
  _BitInt(37) odd = (_BitInt(37))n << 20;
  int overflowed, product;
  overflowed = __builtin_mul_overflow(n, 1 << 29, &product);
  (void)(n * 3 + kept);
  return kept + (pun.whole & 255) + packed.high + b[0] + (int)wide + (int)__imag__ turned +
         (int)(odd >> 18) + overflowed + __builtin_popcount(n);
}

int main(void) {
  unsigned checksum = *last_y + names[2][1];
  for (int n = 2; n < 12; n++)
    checksum = checksum * 31 + collatz(n) + classify(n) + irreducible(n) + through_pointers(n) +
               variable_length(n) + numbers(n);
  printf("%u %d %g\n", checksum, threaded((const unsigned char[]){1, 2, 1, 2, 0}), sum(2, 0.5, 1e10));
  return 0;
}
