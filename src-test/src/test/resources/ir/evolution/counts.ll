; PASSES: print<scalar-evolution>
; OPTIONS: remarks

; CHECK: remark: the loop repeats %n - 1 times after its first iteration [counted]
; CHECK:      %i = phi
; CHECK-NEXT: -->  {0,+,1}<nuw><nsw><%inner> U: [0,2147483647) S: [0,2147483647){{.*}}Exits: (-1 + %n){{.*}}LoopDispositions: { %inner: Computable, %outer: Variant }
; CHECK:      %cell =
; CHECK-NEXT: -->  {{\{\{}}%p,+,400}<nw><%outer>,+,4}<nw><%inner> U:
; CHECK:      %last =
; CHECK-NEXT: -->  {1,+,1}<nuw><nsw><%inner> U: {{.*}}  -->  %n U:
; CHECK:      Loop %inner: backedge-taken count is (-1 + %n)
; CHECK-NEXT: Loop %inner: constant max backedge-taken count is i32 2147483646
; CHECK:      Loop %outer: backedge-taken count is i64 7
; CHECK:      Loop %outer: Trip multiple is 8
define void @nest(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %outer, label %end
outer:
  %row = phi i64 [ 0, %entry ], [ %row.next, %latch ]
  br label %inner
inner:
  %i = phi i32 [ 0, %outer ], [ %i.next, %inner ]
  %cell = getelementptr [100 x i32], ptr %p, i64 %row, i32 %i
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %inner, label %latch
latch:
  %last = phi i32 [ %i.next, %inner ]
  %row.next = add i64 %row, 1
  %again = icmp ne i64 %row.next, 8
  br i1 %again, label %outer, label %end
end:
  ret void
}

; -----
; From -128, the distance to 127 plus 2 does not fit in eight bits.
; CHECK: Loop %loop: backedge-taken count is i8 85
define void @rounding() {
entry:
  br label %loop
loop:
  %i = phi i8 [ -128, %entry ], [ %next, %loop ]
  %next = add nsw i8 %i, 3
  %more = icmp slt i8 %i, 127
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; The product does not overflow, but its step is 128, which is -128 in eight bits.
; CHECK:      %scaled =
; CHECK-NEXT: -->  {-128,+,-128}<nw><%loop> U:
define void @scaling() {
entry:
  br label %loop
loop:
  %i = phi i8 [ -1, %entry ], [ %next, %loop ]
  %small = mul nsw i8 %i, 64
  %scaled = mul nsw i8 %small, 2
  %next = add nsw i8 %i, 1
  %more = icmp ne i8 %scaled, 0
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; The unused counter may become poison. Its extension is a recurrence, but its twin's is not.
; CHECK:      %idle.wide =
; CHECK-NEXT: -->  {0,+,1}<{{.*}}%loop> U:
; CHECK-NEXT: %twin.wide =
; CHECK-NEXT: -->  (sext i8 {0,+,1}<%loop> to i32) U:
define void @idle_flag(ptr %p) {
entry:
  br label %loop
loop:
  %idle = phi i8 [ 0, %entry ], [ %idle.next, %loop ]
  %twin = phi i8 [ 0, %entry ], [ %twin.next, %loop ]
  %idle.wide = sext i8 %idle to i32
  %twin.wide = sext i8 %twin to i32
  %idle.next = add nsw i8 %idle, 1
  %twin.next = add i8 %twin, 1
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; The division runs only past the first exit.
; CHECK:      Loop %loop: <multiple exits> backedge-taken count is (%n umin_seq (100 /u %d))
; CHECK-NEXT:   exit count for loop: %n
; CHECK-NEXT:   exit count for body: (100 /u %d)
define void @two_exits(i32 noundef %n, i32 noundef %d) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %first = icmp ult i32 %i, %n
  br i1 %first, label %body, label %end
body:
  %limit = udiv i32 100, %d
  %next = add i32 %i, 1
  %second = icmp ult i32 %i, %limit
  br i1 %second, label %loop, label %end
end:
  ret void
}

; -----
; One iteration earlier it would read %s, which may be poison while %behind is not.
; CHECK:      %lagging = phi
; CHECK-NEXT: -->  {-1,+,1}
; CHECK-NEXT: %behind = phi
; CHECK-NEXT: -->  %behind U:
; CHECK:      %power = phi
; CHECK-NEXT: -->  %power U: {{.*}}Exits: 243
; CHECK:      Loop %loop: backedge-taken count is i32 5
define void @shifted(i32 %s) {
entry:
  %minus = sub i32 0, %s
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  %lagging = phi i32 [ -1, %entry ], [ %i, %loop ]
  %behind = phi i32 [ %minus, %entry ], [ %j, %loop ]
  %power = phi i32 [ 1, %entry ], [ %power.next, %loop ]
  %i.next = add i32 %i, 1
  %j.next = add i32 %j, %s
  %power.next = mul i32 %power, 3
  %more = icmp ult i32 %power, 100
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; CHECK-LABEL: no exact count: the counter may wrap before it reaches the bound [may-wrap]
; CHECK: [may-miss]
; CHECK: [unknown-direction]
; CHECK: [varying-bound]
; CHECK: [no-counter]
; CHECK: [skipped-exit]
; CHECK: [joint-condition]
; CHECK: [no-exit]
; CHECK: Loop %shifts: constant max backedge-taken count is i8 8
define void @wraps(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ule i8 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @misses(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 2
  %more = icmp ne i8 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @strays(i8 %n, i8 %step) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i8 %i, %step
  %more = icmp slt i8 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @chases(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %n = load i8, ptr %p
  %more = icmp ult i8 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @dwindles(i8 %n) {
entry:
  br label %shifts
shifts:
  %i = phi i8 [ %n, %entry ], [ %next, %shifts ]
  %next = lshr i8 %i, 1
  %more = icmp ne i8 %i, 0
  br i1 %more, label %shifts, label %end
end:
  ret void
}

define void @skips(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  br i1 %c, label %test, label %latch
test:
  br i1 %d, label %latch, label %end
latch:
  br label %loop
end:
  ret void
}

define void @needs_both(i8 %n, i8 %m) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %first = icmp ult i8 %i, %n
  %second = icmp ult i8 %i, %m
  %more = or i1 %first, %second
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @spins() {
entry:
  br label %loop
loop:
  br label %loop
}
