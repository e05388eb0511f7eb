; void transpose(int *restrict flat, int table[restrict 32][20]) {
;   for (long i = 0; i < 20; i++)
;     for (long j = 0; j < 32; j++)
;       flat[i * 32 + j] = table[j][i];
; }

define void @transpose(ptr noalias %flat, ptr noalias %table) {
entry:
  br label %for.cond

for.cond:
  %i.0 = phi i64 [ 0, %entry ], [ %inc7, %for.inc6 ]
  %cmp = icmp slt i64 %i.0, 20
  br i1 %cmp, label %for.cond1, label %for.end8

for.cond1:
  %j.0 = phi i64 [ %inc, %for.body3 ], [ 0, %for.cond ]
  %cmp2 = icmp slt i64 %j.0, 32
  br i1 %cmp2, label %for.body3, label %for.inc6

for.body3:
  %arrayidx = getelementptr inbounds [20 x i32], ptr %table, i64 %j.0
  %arrayidx4 = getelementptr inbounds [20 x i32], ptr %arrayidx, i64 0, i64 %i.0
  %0 = load i32, ptr %arrayidx4
  %mul = mul nsw i64 %i.0, 32
  %add = add nsw i64 %mul, %j.0
  %arrayidx5 = getelementptr inbounds i32, ptr %flat, i64 %add
  store i32 %0, ptr %arrayidx5
  %inc = add nsw i64 %j.0, 1
  br label %for.cond1

for.inc6:
  %inc7 = add nsw i64 %i.0, 1
  br label %for.cond

for.end8:
  ret void
}
