; void product(long n, double C[][n], double A[][n], double B[][n]) {
;   for (long i = 0; i < n; i++)
;     for (long j = 0; j < n; j++) {
;       C[i][j] = 0;
;       for (long k = 0; k < n; k++)
;         C[i][j] += A[i][k] * B[k][j];
;     }
; }

define void @product(i64 %n, ptr %C, ptr %A, ptr %B) {
entry:
  br label %for.cond

for.cond:
  %i.0 = phi i64 [ 0, %entry ], [ %inc18, %for.inc17 ]
  %cmp = icmp slt i64 %i.0, %n
  br i1 %cmp, label %for.body, label %for.end19

for.body:
  br label %for.cond1

for.cond1:
  %j.0 = phi i64 [ 0, %for.body ], [ %inc15, %for.inc14 ]
  %cmp2 = icmp slt i64 %j.0, %n
  br i1 %cmp2, label %for.body3, label %for.end16

for.body3:
  %0 = mul nsw i64 %i.0, %n
  %arrayidx = getelementptr inbounds double, ptr %C, i64 %0
  %arrayidx4 = getelementptr inbounds double, ptr %arrayidx, i64 %j.0
  store double 0.000000e+00, ptr %arrayidx4
  br label %for.cond5

for.cond5:
  %k.0 = phi i64 [ 0, %for.body3 ], [ %inc, %for.inc ]
  %cmp6 = icmp slt i64 %k.0, %n
  br i1 %cmp6, label %for.body7, label %for.end

for.body7:
  %1 = mul nsw i64 %i.0, %n
  %arrayidx8 = getelementptr inbounds double, ptr %A, i64 %1
  %arrayidx9 = getelementptr inbounds double, ptr %arrayidx8, i64 %k.0
  %2 = load double, ptr %arrayidx9
  %3 = mul nsw i64 %k.0, %n
  %arrayidx10 = getelementptr inbounds double, ptr %B, i64 %3
  %arrayidx11 = getelementptr inbounds double, ptr %arrayidx10, i64 %j.0
  %4 = load double, ptr %arrayidx11
  %mul = fmul double %2, %4
  %5 = mul nsw i64 %i.0, %n
  %arrayidx12 = getelementptr inbounds double, ptr %C, i64 %5
  %arrayidx13 = getelementptr inbounds double, ptr %arrayidx12, i64 %j.0
  %6 = load double, ptr %arrayidx13
  %add = fadd double %6, %mul
  store double %add, ptr %arrayidx13
  br label %for.inc

for.inc:
  %inc = add nsw i64 %k.0, 1
  br label %for.cond5

for.end:
  br label %for.inc14

for.inc14:
  %inc15 = add nsw i64 %j.0, 1
  br label %for.cond1

for.end16:
  br label %for.inc17

for.inc17:
  %inc18 = add nsw i64 %i.0, 1
  br label %for.cond

for.end19:
  ret void
}
