; int smallest(int a, int b, int c) {
;   int values[3] = {a, b, c}, least = a;
;   for (long i = 1; i < 3; i++)
;     least = values[i] < least ? values[i] : least;
;   return least;
; }

define i32 @smallest(i32 %a, i32 %b, i32 %c) {
entry:
  %values = alloca [3 x i32]
  store i32 %a, ptr %values
  %second = getelementptr inbounds i32, ptr %values, i64 1
  store i32 %b, ptr %second
  %third = getelementptr inbounds i32, ptr %values, i64 2
  store i32 %c, ptr %third
  br label %for.body

for.body:
  %i = phi i64 [ 1, %entry ], [ %inc, %for.body ]
  %least = phi i32 [ %a, %entry ], [ %cond, %for.body ]
  %arrayidx = getelementptr inbounds i32, ptr %values, i64 %i
  %value = load i32, ptr %arrayidx
  %less = icmp slt i32 %value, %least
  %cond = select i1 %less, i32 %value, i32 %least
  %inc = add nuw nsw i64 %i, 1
  %cmp = icmp ult i64 %inc, 3
  br i1 %cmp, label %for.body, label %for.end

for.end:
  ret i32 %cond
}
