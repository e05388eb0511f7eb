; void total(int *restrict sum, int *a, int *scale, int n) {
;   for (int i = 0; i < n; i++)
;     *sum += a[i] * *scale;
; }
;
; void total_aliased(int *sum, int *a, int *scale, int n) {
;   for (int i = 0; i < n; i++)
;     *sum += a[i] * *scale;
; }

define void @total(ptr noalias %sum, ptr %a, ptr %scale, i32 %n) {
entry:
  %cmp1 = icmp slt i32 0, %n
  br i1 %cmp1, label %for.body, label %for.end

for.body:
  %i.02 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  %idxprom = sext i32 %i.02 to i64
  %arrayidx = getelementptr inbounds i32, ptr %a, i64 %idxprom
  %0 = load i32, ptr %arrayidx
  %1 = load i32, ptr %scale
  %mul = mul nsw i32 %0, %1
  %2 = load i32, ptr %sum
  %add = add nsw i32 %2, %mul
  store i32 %add, ptr %sum
  %inc = add nsw i32 %i.02, 1
  %cmp = icmp slt i32 %inc, %n
  br i1 %cmp, label %for.body, label %for.end

for.end:
  ret void
}

define void @total_aliased(ptr %sum, ptr %a, ptr %scale, i32 %n) {
entry:
  %cmp1 = icmp slt i32 0, %n
  br i1 %cmp1, label %for.body, label %for.end

for.body:
  %i.02 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  %idxprom = sext i32 %i.02 to i64
  %arrayidx = getelementptr inbounds i32, ptr %a, i64 %idxprom
  %0 = load i32, ptr %arrayidx
  %1 = load i32, ptr %scale
  %mul = mul nsw i32 %0, %1
  %2 = load i32, ptr %sum
  %add = add nsw i32 %2, %mul
  store i32 %add, ptr %sum
  %inc = add nsw i32 %i.02, 1
  %cmp = icmp slt i32 %inc, %n
  br i1 %cmp, label %for.body, label %for.end

for.end:
  ret void
}
