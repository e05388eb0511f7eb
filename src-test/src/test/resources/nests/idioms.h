// What generated idioms share with their driver. No size exceeds 40, except the rows of a tall case.
#include <stddef.h>
enum { WIDTH = 48, TALL = 2100 };
enum element { WORDS, REALS, COMPLEXES };
struct vec { void *data; long length; };
struct span { char *begin, *end; };
struct matrix { void *data; long length; void **rows; struct vec *vecs; struct span *spans; };
struct sizes { long n, m, k, stride; };
typedef long kernel_function(struct matrix *a, struct matrix *b, struct matrix *c, struct sizes *s,
                             long n, long m, long k, long stride, long limit);
struct kernel { int seed; kernel_function *call; enum element element; int may_be_tall, has_limit; };
extern struct sizes global;
_Noreturn void fail(long code);
double sqrt(double), exp(double), log(double), acos(double);
