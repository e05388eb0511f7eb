; void wavefront(float A[restrict 64][64], float B[restrict 64][64]) {
;   for (long i = 1; i < 64; i++)
;     for (long j = 0; j < 63; j++) {
;       A[i][j] = A[i - 1][j + 1] + B[i - 1][j];
;       B[i][j] = A[i][j] * 2;
;     }
; }

define void @wavefront(ptr noalias %A, ptr noalias %B) {
entry:
  br label %for.cond

for.cond:
  %i.0 = phi i64 [ 1, %entry ], [ %inc16, %for.inc15 ]
  %cmp = icmp slt i64 %i.0, 64
  br i1 %cmp, label %for.cond1, label %for.end17

for.cond1:
  %j.0 = phi i64 [ %inc, %for.body3 ], [ 0, %for.cond ]
  %cmp2 = icmp slt i64 %j.0, 63
  br i1 %cmp2, label %for.body3, label %for.inc15

for.body3:
  %sub = sub nsw i64 %i.0, 1
  %arrayidx = getelementptr inbounds [64 x float], ptr %A, i64 %sub
  %add = add nsw i64 %j.0, 1
  %arrayidx4 = getelementptr inbounds [64 x float], ptr %arrayidx, i64 0, i64 %add
  %0 = load float, ptr %arrayidx4
  %sub5 = sub nsw i64 %i.0, 1
  %arrayidx6 = getelementptr inbounds [64 x float], ptr %B, i64 %sub5
  %arrayidx7 = getelementptr inbounds [64 x float], ptr %arrayidx6, i64 0, i64 %j.0
  %1 = load float, ptr %arrayidx7
  %add8 = fadd float %0, %1
  %arrayidx9 = getelementptr inbounds [64 x float], ptr %A, i64 %i.0
  %arrayidx10 = getelementptr inbounds [64 x float], ptr %arrayidx9, i64 0, i64 %j.0
  store float %add8, ptr %arrayidx10
  %arrayidx11 = getelementptr inbounds [64 x float], ptr %A, i64 %i.0
  %arrayidx12 = getelementptr inbounds [64 x float], ptr %arrayidx11, i64 0, i64 %j.0
  %2 = load float, ptr %arrayidx12
  %mul = fmul float %2, 2.000000e+00
  %arrayidx13 = getelementptr inbounds [64 x float], ptr %B, i64 %i.0
  %arrayidx14 = getelementptr inbounds [64 x float], ptr %arrayidx13, i64 0, i64 %j.0
  store float %mul, ptr %arrayidx14
  %inc = add nsw i64 %j.0, 1
  br label %for.cond1

for.inc15:
  %inc16 = add nsw i64 %i.0, 1
  br label %for.cond

for.end17:
  ret void
}
