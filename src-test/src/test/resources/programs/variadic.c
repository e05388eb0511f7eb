// Reads variadic arguments with the code that clang inlines. It has no headers, so any target does.
int printf(const char *, ...);

static int sum(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  int total = 0;
  while (count--) total = total * 10 + __builtin_va_arg(list, int);
  total += __builtin_va_arg(list, double);
  __builtin_va_end(list);
  return total;
}

int main(void) { printf("%d\n", sum(3, 1, 2, 3, 4.0)); }
