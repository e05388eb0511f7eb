; long find(long n, int A[n][8], int wanted) {
;   for (long i = 0; i < n; i++)
;     for (long j = 0; j < 8; j++)
;       if (A[i][j] == wanted)
;         return i;
;   return -1;
; }

define i64 @find(i64 %n, ptr %A, i32 %wanted) {
entry:
  br label %for.cond

for.cond:
  %i.0 = phi i64 [ 0, %entry ], [ %inc7, %for.inc6 ]
  %cmp = icmp slt i64 %i.0, %n
  br i1 %cmp, label %for.cond1, label %return

for.cond1:
  %j.0 = phi i64 [ %inc, %for.inc ], [ 0, %for.cond ]
  %cmp2 = icmp slt i64 %j.0, 8
  br i1 %cmp2, label %for.body3, label %for.inc6

for.body3:
  %arrayidx = getelementptr inbounds [8 x i32], ptr %A, i64 %i.0
  %arrayidx4 = getelementptr inbounds [8 x i32], ptr %arrayidx, i64 0, i64 %j.0
  %0 = load i32, ptr %arrayidx4
  %cmp5 = icmp eq i32 %0, %wanted
  br i1 %cmp5, label %return, label %for.inc

for.inc:
  %inc = add nsw i64 %j.0, 1
  br label %for.cond1

for.inc6:
  %inc7 = add nsw i64 %i.0, 1
  br label %for.cond

return:
  %retval.0 = phi i64 [ %i.0, %for.body3 ], [ -1, %for.cond ]
  ret i64 %retval.0
}
