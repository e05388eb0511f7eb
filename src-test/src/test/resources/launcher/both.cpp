// The same program as C++.
#include "sum.c"
#include "main.c"
