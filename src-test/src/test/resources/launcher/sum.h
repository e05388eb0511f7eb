#define N 500
#define SCALE 2
void sum(double a[N][N], double b[N][N]);
