; int triangle(unsigned char n) {
;   int sum = 0;
;   for (int i = 0; i < n; i++)
;     sum += i;
;   return sum;
; }
;
; long length(char *text) {
;   long i = 0;
;   while (text[i])
;     i++;
;   return i;
; }

define i32 @triangle(i8 zeroext %n) {
entry:
  br label %for.cond

for.cond:
  %sum.0 = phi i32 [ 0, %entry ], [ %add, %for.body ]
  %i.0 = phi i32 [ 0, %entry ], [ %inc, %for.body ]
  %conv = zext i8 %n to i32
  %cmp = icmp slt i32 %i.0, %conv
  br i1 %cmp, label %for.body, label %for.end

for.body:
  %add = add nsw i32 %sum.0, %i.0
  %inc = add nsw i32 %i.0, 1
  br label %for.cond

for.end:
  ret i32 %sum.0
}

define i64 @length(ptr %text) {
entry:
  br label %while.cond

while.cond:
  %i.0 = phi i64 [ 0, %entry ], [ %inc, %while.body ]
  %arrayidx = getelementptr inbounds i8, ptr %text, i64 %i.0
  %0 = load i8, ptr %arrayidx
  %tobool = icmp ne i8 %0, 0
  br i1 %tobool, label %while.body, label %while.end

while.body:
  %inc = add nsw i64 %i.0, 1
  br label %while.cond

while.end:
  ret i64 %i.0
}
