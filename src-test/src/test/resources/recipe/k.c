// Adds one matrix to another column by column, with sizes in a struct and an assertion.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

struct matrix {
  int rows, columns;
  double *cells;
};

__attribute__((noinline)) void kernel(struct matrix *sum, const struct matrix *term) {
  for (int j = 0; j < sum->columns; j++)
    for (int i = 0; i < sum->rows; i++) {
      assert(i < term->rows);
      sum->cells[i * sum->columns + j] += term->cells[i * term->columns + j] / 3;
    }
}

int main(int argc, char **argv) {
  int rows = 69 + argc, columns = 89 + argc;
  struct matrix sum = {rows, columns, calloc(rows * columns, sizeof(double))};
  struct matrix term = {rows, columns, calloc(rows * columns, sizeof(double))};
  for (int i = 0; i < rows * columns; i++)
    term.cells[i] = i % 23;
  kernel(&sum, &term);
  for (int i = 0; i < rows * columns; i++)
    printf("%a\n", sum.cells[i]);
}
