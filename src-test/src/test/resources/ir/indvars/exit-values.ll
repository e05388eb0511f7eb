; PASSES: indvars
; OPTIONS: remarks

; CHECK: remark: after the loop, '%sum.next' is 3 * %n [replaced]
; CHECK:      end:
; CHECK-NEXT: [[TOTAL:%[0-9]+]] = mul i8 %n, 3
; CHECK-NEXT: ret i8 [[TOTAL]]
define i8 @linear(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi i8 [ 0, %entry ], [ %sum.next, %loop ]
  %sum.next = add i8 %sum, 3
  %i.next = add i8 %i, 1
  %more = icmp ne i8 %i.next, %n
  br i1 %more, label %loop, label %end
end:
  %result = phi i8 [ %sum.next, %loop ]
  ret i8 %result
}

; -----
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

; CHECK: @printf(ptr @format, i32 4950)
define i32 @main() {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %outer ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %outer ]
  %sum.next = add i32 %sum, %i
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, 100
  br i1 %more, label %outer, label %end
end:
  %printed = call i32 (ptr, ...) @printf(ptr @format, i32 %sum.next)
  ret i32 0
}

; -----
; The loop may end before it reads %x, and then its poison must not show.
; CHECK:      end:
; CHECK-NEXT: freeze i8 %x
define i8 @unread_step(i8 %n, i8 %x) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi i8 [ 0, %entry ], [ %sum.next, %loop ]
  %sum.next = add i8 %sum, %x
  %i.next = add i8 %i, 1
  %more = icmp ult i8 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %sum
}

; -----
; With %n at 0 nothing divides, so %d may be 0 or poison.
; CHECK:      entry:
; CHECK:      [[FROZEN:%[0-9]+]] = freeze i8 %d
; CHECK:      [[SAFE:%[0-9]+]] = select i1 {{%[0-9]+}}, i8 [[FROZEN]], i8 1
; CHECK-NEXT: udiv i8 100, [[SAFE]]
define i8 @late_division(i8 %n, i8 %d) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %first = icmp ult i8 %i, %n
  br i1 %first, label %body, label %end
body:
  %limit = udiv i8 100, %d
  %next = add i8 %i, 1
  %second = icmp ult i8 %i, %limit
  br i1 %second, label %loop, label %end
end:
  ret i8 %i
}

; -----
; %flagged computes the same number, but may be poison.
; CHECK:      end:
; CHECK-NEXT: [[SUM:%[0-9]+]] = add i8 %n, 1
; CHECK-NEXT: ret i8 [[SUM]]
define i8 @no_reuse(i8 %n) {
entry:
  %flagged = add nuw nsw i8 %n, 1
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ne i8 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %next
}

; -----
; CHECK:      latch:
; CHECK-NEXT: store i8 %row, ptr %p
define void @triangle(ptr %p) {
entry:
  br label %outer
outer:
  %row = phi i8 [ 0, %entry ], [ %row.next, %latch ]
  br label %inner
inner:
  %i = phi i8 [ 0, %outer ], [ %next, %inner ]
  %next = add i8 %i, 1
  %more = icmp ne i8 %i, %row
  br i1 %more, label %inner, label %latch
latch:
  store i8 %i, ptr %p
  %row.next = add i8 %row, 1
  %again = icmp ult i8 %row.next, 5
  br i1 %again, label %outer, label %end
end:
  ret void
}

; -----
; CHECK: remark: '%i' stays, as the loop has no exact count: {{.*}} [no-count]
; CHECK: remark: '%loaded' stays: {{.*}} [no-closed-form]
; CHECK: ret i8 %i
; CHECK: ret i8 %loaded
define i8 @searches(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %at = getelementptr i8, ptr %p, i8 %i
  %more = load i1, ptr %at
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

define i8 @reads(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %loaded = load volatile i8, ptr %p
  %more = icmp ult i8 %i, 3
  br i1 %more, label %loop, label %end
end:
  ret i8 %loaded
}

; -----
; CHECK: remark: '%eighth' stays: its closed form has {{[0-9]+}} nodes [too-costly]
define i8 @costly(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %square = mul i8 %i, %i
  %fourth = mul i8 %square, %square
  %sixth = mul i8 %fourth, %square
  %eighth = mul i8 %sixth, %square
  %more = icmp ult i8 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %eighth
}
