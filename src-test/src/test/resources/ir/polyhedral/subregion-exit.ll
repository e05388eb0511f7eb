; PASSES: polly-codegen<process-unprofitable>

; The subregion is the whole region, so that after versioning none of its blocks dominates its exit.
; CHECK-LABEL: polly.merge_new_and_old:
; CHECK-NEXT: %twice.merge = phi i32 [ %twice.final_reload, %polly.exiting ], [ %twice, %after.region_exiting ]
; CHECK-NEXT: %kept.ph.merge = phi i32 [ %kept.ph.final_reload, %polly.exiting ], [ %kept.ph, %after.region_exiting ]
; CHECK: %sum = add i32 %twice.merge, %kept
; CHECK-LABEL: polly.stmt.test:
; CHECK-NEXT: %old_p_scalar_ = load i32, ptr %cell
; CHECK-NEXT: %p_twice = shl i32 %old_p_scalar_, 1
; CHECK-LABEL: polly.stmt.after.region_exiting:
; CHECK-NEXT: %polly.kept = phi i32 [ %old_p_scalar_, %polly.stmt.test ], [ %p_less, %polly.stmt.shrink ]
; CHECK-LABEL: polly.stmt.polly.merge_new_and_old.exit:
; CHECK-NEXT: store i32 %p_twice, ptr %twice.s2a
; CHECK-NEXT: store i32 %polly.kept, ptr %kept.s2a
; CHECK: "polly-optimized"
define i32 @shrink(ptr %cell) {
entry:
  br label %test
test:
  %old = load i32, ptr %cell
  %twice = shl i32 %old, 1
  %large = icmp sgt i32 %twice, 10
  br i1 %large, label %shrink, label %after
shrink:
  %less = sub i32 %twice, 10
  store i32 %less, ptr %cell
  br label %after
after:
  %kept = phi i32 [ %old, %test ], [ %less, %shrink ]
  %sum = add i32 %twice, %kept
  ret i32 %sum
}

; -----

; The exit has a predecessor outside in the input, and the subregion is the last part of a region.
; CHECK-LABEL: polly.stmt.after.region_exiting.exit:
; CHECK-NEXT: store i32 %p_twice, ptr %twice.s2a
@format = constant [4 x i8] c"%d\0A\00"
@cells = global [4 x i32] [i32 1, i32 20, i32 3, i32 40]
declare i32 @printf(ptr, ...)
define i32 @last(i1 %skip, ptr %cell) {
entry:
  br i1 %skip, label %after, label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  %other = getelementptr inbounds i32, ptr %cell, i64 %i
  store i32 7, ptr %other
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 2
  br i1 %more, label %loop, label %test
test:
  %old = load i32, ptr %cell
  %twice = shl i32 %old, 1
  %large = icmp sgt i32 %twice, 4
  br i1 %large, label %clear, label %after
clear:
  store i32 0, ptr %cell
  br label %after
after:
  %result = phi i32 [ -1, %entry ], [ %twice, %test ], [ %twice, %clear ]
  ret i32 %result
}
define i32 @main() {
  %first = call i32 @last(i1 false, ptr @cells)
  call i32 (ptr, ...) @printf(ptr @format, i32 %first)
  %second = call i32 @last(i1 false, ptr getelementptr (i32, ptr @cells, i64 2))
  call i32 (ptr, ...) @printf(ptr @format, i32 %second)
  ret i32 0
}

; -----

; The call keeps the loop out. The subregion's entry is its header, whose phi comes through a slot.
; CHECK-LABEL: head.region_entering:
; CHECK-NEXT: %carry.ph = phi float
; CHECK-LABEL: polly.start:
; CHECK-NEXT: store float %carry.ph, ptr %carry.phiops
; CHECK-LABEL: polly.stmt.head.entry:
; CHECK-NEXT: %carry.phiops.reload = load float, ptr %carry.phiops
; CHECK: %polly.carry = phi float [ %carry.phiops.reload, %polly.stmt.head.entry ]
; CHECK-LABEL: polly.stmt.polly.merge_new_and_old.exit:
; CHECK-NEXT: store float %polly.carry, ptr %carry.s2a
declare void @report(float)
define void @steps(ptr %cell) {
entry:
  br label %head
head:
  %carry = phi float [ 0.0, %entry ], [ %next, %latch ]
  %old = load float, ptr %cell
  %same = fcmp oeq float %old, %carry
  br i1 %same, label %mark, label %latch
mark:
  store float 2.0, ptr %cell
  br label %latch
latch:
  call void @report(float %carry)
  %next = fadd float %carry, 1.0
  %more = fcmp olt float %next, 3.0
  br i1 %more, label %head, label %done
done:
  ret void
}

; -----

; What one arm computes again is not visible in the other, nor at the exit.
; CHECK-LABEL: polly.stmt.body:
; CHECK-NOT: add nsw i32
; CHECK: br i1
; CHECK: add nsw i32 %{{.*}}, 1
; CHECK: br label
; CHECK: add nsw i32 %{{.*}}, 1
; CHECK: br label
define void @arms(ptr noalias %a, ptr noalias %b) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add nsw i32 %i, 1
  %at = getelementptr inbounds i32, ptr %a, i32 %i
  %old = load i32, ptr %at
  %negative = icmp slt i32 %old, 0
  br i1 %negative, label %left, label %right
left:
  store i32 %next, ptr %at
  br label %latch
right:
  store i32 %next, ptr %b
  br label %latch
latch:
  %more = icmp slt i32 %next, 4
  br i1 %more, label %body, label %done
done:
  ret void
}
