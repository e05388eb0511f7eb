; int pick(int *restrict p, int *q, int a, int b) {
;   int unused = a * 7;
;   int first = (a + b) * *p;
;   *q = b ^ b;
;   int second = (a + b) * *p + 0;
;   if (first > b)
;     second = a;
;   return second;
; }

define i32 @pick(ptr noalias %p, ptr %q, i32 %a, i32 %b) {
entry:
  %mul = mul nsw i32 %a, 7
  %add = add nsw i32 %a, %b
  %0 = load i32, ptr %p
  %mul1 = mul nsw i32 %add, %0
  %xor = xor i32 %b, %b
  store i32 %xor, ptr %q
  %add2 = add nsw i32 %a, %b
  %1 = load i32, ptr %p
  %mul3 = mul nsw i32 %add2, %1
  %add4 = add nsw i32 %mul3, 0
  %cmp = icmp sgt i32 %mul1, %b
  br i1 %cmp, label %if.then, label %if.end

if.then:
  br label %if.end

if.end:
  %second.0 = phi i32 [ %a, %if.then ], [ %add4, %entry ]
  ret i32 %second.0
}
