; void report(int *);
;
; int collatz(int n) {
;   int steps = 0, peak = n;
;   while (n > 1 && steps < 100) {
;     n = n % 2 ? 3 * n + 1 : n / 2;
;     steps++;
;   }
;   report(&peak);
;   return steps;
; }

define i32 @collatz(i32 %n) {
entry:
  %n.addr = alloca i32
  %steps = alloca i32
  %peak = alloca i32
  store i32 %n, ptr %n.addr
  store i32 0, ptr %steps
  %0 = load i32, ptr %n.addr
  store i32 %0, ptr %peak
  br label %while.cond

while.cond:
  %1 = load i32, ptr %n.addr
  %cmp = icmp sgt i32 %1, 1
  br i1 %cmp, label %land.rhs, label %land.end

land.rhs:
  %2 = load i32, ptr %steps
  %cmp1 = icmp slt i32 %2, 100
  br label %land.end

land.end:
  %3 = phi i1 [ false, %while.cond ], [ %cmp1, %land.rhs ]
  br i1 %3, label %while.body, label %while.end

while.body:
  %4 = load i32, ptr %n.addr
  %rem = srem i32 %4, 2
  %tobool = icmp ne i32 %rem, 0
  br i1 %tobool, label %cond.true, label %cond.false

cond.true:
  %5 = load i32, ptr %n.addr
  %mul = mul nsw i32 3, %5
  %add = add nsw i32 %mul, 1
  br label %cond.end

cond.false:
  %6 = load i32, ptr %n.addr
  %div = sdiv i32 %6, 2
  br label %cond.end

cond.end:
  %cond = phi i32 [ %add, %cond.true ], [ %div, %cond.false ]
  store i32 %cond, ptr %n.addr
  %7 = load i32, ptr %steps
  %inc = add nsw i32 %7, 1
  store i32 %inc, ptr %steps
  br label %while.cond

while.end:
  call void @report(ptr %peak)
  %8 = load i32, ptr %steps
  ret i32 %8
}

declare void @report(ptr)
