// Calls the C library on awkward arguments, and prints all that the standard specifies.
#define _GNU_SOURCE
#define __NO_CTYPE
#include <arpa/inet.h>
#include <complex.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define COUNT(array) (int)(sizeof array / sizeof *array)
#define SIGN(x) (((x) > 0) - ((x) < 0))

static const char *words[] = {"", "a", "abcabd", "abd", "ABC", "cab\377"};
static const char *numbers[] = {
    "", " -12x", "+0x1F", "0x", "0779", "zz", "-", "9223372036854775808", "-9223372036854775809",
    "-18446744073709551616", "1.5e3,", ".e1", "0x1.8p-1074", "1e999999999999", "-inFinit", "1e+"};
static const double reals[] = {0.0, -0.0, 1, -2.5, 0.1, 7, 5e-324, 1.7e308, -INFINITY};

static long at(const void *found, const void *base) {
  return found ? (const char *)found - (const char *)base : -1;
}

static char buffer[16];

static void show(long result) {
  printf(" %ld:", result);
  for (int i = 0; i < 16; i++) putchar(buffer[i] ? buffer[i] & 127 : '0');
  memcpy(buffer, "xy\0............", 16);
}

static void strings(const char *a, const char *b) {
  size_t n = strlen(b);
  printf("%zu %zu %ld %ld %ld %ld", strspn(a, b), strcspn(a, b), at(strpbrk(a, b), a),
         at(strstr(a, b), a), at(strchr(a, *b), a), at(strrchr(a, *b), a));
  printf(" %ld %d %d %d", at(memrchr(a, *b, strlen(a)), a), SIGN(strcasecmp(a, b)),
         SIGN(strncasecmp(a, b, 2)), SIGN(strncmp(a, b, n)));
  show(0);
  show(at(stpncpy(buffer, a, n), buffer));
  show(at(strncat(buffer, a, n), buffer));
  show(at(memccpy(buffer, a, *b, strlen(a)), buffer));
  show(at(__builtin___stpcpy_chk(buffer, a, 16), buffer));
  show(at(__builtin___strncat_chk(buffer, a, n, 16), buffer));
  show(__builtin___snprintf_chk(buffer, n, 0, 16, "%s!", a));
  show(__builtin___sprintf_chk(buffer, 0, 16, "%s%zu", a, n));
  bcopy(a, buffer + 1, strlen(a));
  bzero(buffer + 3, n);
  show(0);
  char *copy = strndup(a, n);
  printf("%zu", strlen(copy));
  fputs_unlocked(" copied\n", stdout);
  free(copy);
}

static void parse(const char *text) {
  char *end;
  for (int base = 0; base <= 36; base += base < 16 ? 8 : 20) {
    long number = strtol(text, &end, base);
    printf("%ld %ld %llu ", number, at(end, text), strtoull(text, 0, base));
  }
  double real = strtod(text, &end);
  printf("%a %ld %a\n", real, at(end, text), strtof(text, 0));
}

static void real(long double x) { x != x ? printf(" nan") : printf(" %.21Lg", x); }

#define EXACT(T, S, x, y)                                                                        \
  do {                                                                                           \
    int n = 0;                                                                                   \
    T whole;                                                                                     \
    real(frexp##S(x, &n)), real(isfinite((T)x) ? n : 0), real(modf##S(x, &whole)), real(whole);  \
    real(logb##S(x)), real((T)x ? ilogb##S(x) : 0), real(fdim##S(x, y)), real(scalbln##S(x, -3)); \
    real(remainder##S(x, y)), real(nextafter##S(x, y)), real(nexttoward##S(x, y));               \
    n = 0;                                                                                       \
    T rest = remquo##S(x, y, &n);                                                                \
    real(rest), real(rest == rest ? n % 8 : 0);                                                  \
  } while (0)

int main(void) {
  for (int i = 0; i < COUNT(words); i++)
    for (int j = 0; j < COUNT(words); j++) strings(words[i], words[j]);
  for (int i = 0; i < COUNT(numbers); i++) parse(numbers[i]);
  for (int c = -1; c < 256; c++)
    printf("%d%d%d%d%d%d%d%d%d%d%d%d%d %d %d %d\n", !isalnum(c), !isalpha(c), !isascii(c),
           !isblank(c), !iscntrl(c), !isdigit(c), !isgraph(c), !islower(c), !isprint(c),
           !ispunct(c), !isspace(c), !isupper(c), !isxdigit(c), toascii(c), tolower(c), toupper(c));
  for (unsigned long x = 3; x; x <<= 7)
    printf("%d %d %x %x %ld\n", ffs(x), ffsll(x), htonl(x), ntohs(x), labs(-(long)(x >> 1)));
  printf("%d %ld %zu\n", atoi(numbers[1]), atol(numbers[4]), wcslen(L"wide"));
  for (int i = 0; i < COUNT(reals); i++)
    for (int j = 0; j < COUNT(reals); j++) {
      EXACT(float, f, reals[i], reals[j]);
      EXACT(double, , reals[i], reals[j]);
      if ((i + j) % 4 == 0) EXACT(long double, l, reals[i], reals[j]);
      putchar('\n');
    }
  for (double x = -4.25; x < 170; x += x < 4 ? 1.75 : 40.5) {
    double s, c;
    sincos(x, &s, &c);
    printf("%.11g %.11g %.11g %.11g %.17Lg %.17Lg %.17Lg\n", tgamma(x), s, c, cabs(__builtin_complex(x, 2.0)),
           sinl(x), expl(x), powl(1.25, x));
  }
}
