; void solve(long n, double L[n][n], double *x) {
;   for (long i = 0; i < n; i++) {
;     for (long j = 0; j < i; j++)
;       x[i] -= L[i][j] * x[j];
;     x[i] /= L[i][i];
;   }
; }
;
; void scatter(long n, long *where, double *x) {
;   for (long i = 0; i < n; i++)
;     x[where[i]] = 0;
; }

define void @solve(i64 %n, ptr %L, ptr %x) {
entry:
  br label %for.cond

for.cond:
  %i.0 = phi i64 [ 0, %entry ], [ %inc11, %for.end ]
  %cmp = icmp slt i64 %i.0, %n
  br i1 %cmp, label %for.cond1, label %for.end12

for.cond1:
  %j.0 = phi i64 [ %inc, %for.body3 ], [ 0, %for.cond ]
  %cmp2 = icmp slt i64 %j.0, %i.0
  br i1 %cmp2, label %for.body3, label %for.end

for.body3:
  %0 = mul nsw i64 %i.0, %n
  %arrayidx = getelementptr inbounds double, ptr %L, i64 %0
  %arrayidx4 = getelementptr inbounds double, ptr %arrayidx, i64 %j.0
  %1 = load double, ptr %arrayidx4
  %arrayidx5 = getelementptr inbounds double, ptr %x, i64 %j.0
  %2 = load double, ptr %arrayidx5
  %mul = fmul double %1, %2
  %arrayidx6 = getelementptr inbounds double, ptr %x, i64 %i.0
  %3 = load double, ptr %arrayidx6
  %sub = fsub double %3, %mul
  store double %sub, ptr %arrayidx6
  %inc = add nsw i64 %j.0, 1
  br label %for.cond1

for.end:
  %4 = mul nsw i64 %i.0, %n
  %arrayidx7 = getelementptr inbounds double, ptr %L, i64 %4
  %arrayidx8 = getelementptr inbounds double, ptr %arrayidx7, i64 %i.0
  %5 = load double, ptr %arrayidx8
  %arrayidx9 = getelementptr inbounds double, ptr %x, i64 %i.0
  %6 = load double, ptr %arrayidx9
  %div = fdiv double %6, %5
  store double %div, ptr %arrayidx9
  %inc11 = add nsw i64 %i.0, 1
  br label %for.cond

for.end12:
  ret void
}

define void @scatter(i64 %n, ptr %where, ptr %x) {
entry:
  br label %for.cond

for.cond:
  %i.0 = phi i64 [ 0, %entry ], [ %inc, %for.body ]
  %cmp = icmp slt i64 %i.0, %n
  br i1 %cmp, label %for.body, label %for.end

for.body:
  %arrayidx = getelementptr inbounds i64, ptr %where, i64 %i.0
  %0 = load i64, ptr %arrayidx
  %arrayidx1 = getelementptr inbounds double, ptr %x, i64 %0
  store double 0.000000e+00, ptr %arrayidx1
  %inc = add nsw i64 %i.0, 1
  br label %for.cond

for.end:
  ret void
}
