; void clipped_sums(long n, long m, double A[n][m], double *sum, double limit) {
;   for (long i = 0; i < n; i++)
;     for (long j = 0; j < m; j++) {
;       if (A[i][j] > limit)
;         A[i][j] = limit;
;       sum[j] += A[i][j];
;     }
; }

define void @clipped_sums(i64 %n, i64 %m, ptr %A, ptr %sum, double %limit) {
entry:
  %n.addr = alloca i64
  %m.addr = alloca i64
  %A.addr = alloca ptr
  %sum.addr = alloca ptr
  %limit.addr = alloca double
  %i = alloca i64
  %j = alloca i64
  store i64 %n, ptr %n.addr
  store i64 %m, ptr %m.addr
  store ptr %A, ptr %A.addr
  store ptr %sum, ptr %sum.addr
  store double %limit, ptr %limit.addr
  %0 = load i64, ptr %n.addr
  %1 = load i64, ptr %m.addr
  store i64 0, ptr %i
  br label %for.cond

for.cond:
  %2 = load i64, ptr %i
  %3 = load i64, ptr %n.addr
  %cmp = icmp slt i64 %2, %3
  br i1 %cmp, label %for.body, label %for.end13

for.body:
  store i64 0, ptr %j
  br label %for.cond1

for.cond1:
  %4 = load i64, ptr %j
  %5 = load i64, ptr %m.addr
  %cmp2 = icmp slt i64 %4, %5
  br i1 %cmp2, label %for.body3, label %for.end

for.body3:
  %6 = load ptr, ptr %A.addr
  %7 = load i64, ptr %i
  %8 = mul nsw i64 %7, %1
  %arrayidx = getelementptr inbounds double, ptr %6, i64 %8
  %9 = load i64, ptr %j
  %arrayidx4 = getelementptr inbounds double, ptr %arrayidx, i64 %9
  %10 = load double, ptr %arrayidx4
  %11 = load double, ptr %limit.addr
  %cmp5 = fcmp ogt double %10, %11
  br i1 %cmp5, label %if.then, label %if.end

if.then:
  %12 = load double, ptr %limit.addr
  %13 = load ptr, ptr %A.addr
  %14 = load i64, ptr %i
  %15 = mul nsw i64 %14, %1
  %arrayidx6 = getelementptr inbounds double, ptr %13, i64 %15
  %16 = load i64, ptr %j
  %arrayidx7 = getelementptr inbounds double, ptr %arrayidx6, i64 %16
  store double %12, ptr %arrayidx7
  br label %if.end

if.end:
  %17 = load ptr, ptr %A.addr
  %18 = load i64, ptr %i
  %19 = mul nsw i64 %18, %1
  %arrayidx8 = getelementptr inbounds double, ptr %17, i64 %19
  %20 = load i64, ptr %j
  %arrayidx9 = getelementptr inbounds double, ptr %arrayidx8, i64 %20
  %21 = load double, ptr %arrayidx9
  %22 = load ptr, ptr %sum.addr
  %23 = load i64, ptr %j
  %arrayidx10 = getelementptr inbounds double, ptr %22, i64 %23
  %24 = load double, ptr %arrayidx10
  %add = fadd double %24, %21
  store double %add, ptr %arrayidx10
  br label %for.inc

for.inc:
  %25 = load i64, ptr %j
  %inc = add nsw i64 %25, 1
  store i64 %inc, ptr %j
  br label %for.cond1

for.end:
  br label %for.inc11

for.inc11:
  %26 = load i64, ptr %i
  %inc12 = add nsw i64 %26, 1
  store i64 %inc12, ptr %i
  br label %for.cond

for.end13:
  ret void
}
