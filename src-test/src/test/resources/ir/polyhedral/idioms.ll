; PASSES: polly-codegen
; The check proves that the side exit is not taken.
; CHECK-LABEL: define void @affine_exit(
; CHECK: polly.split_new_and_old
define void @affine_exit(ptr %A, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %ok = icmp slt i64 %i, %length
  br i1 %ok, label %body, label %bad
body:
  %at = getelementptr inbounds i64, ptr %A, i64 %i
  store i64 %i, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 20
  br i1 %more, label %loop, label %end
end:
  ret void
bad:
  store i64 -1, ptr %A
  ret void
}

; -----
; No check can foresee an exit that depends on the elements.
; CHECK-LABEL: define void @exit_on_data(
; CHECK-NOT: polly.split_new_and_old
define void @exit_on_data(ptr %A, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr inbounds i64, ptr %A, i64 %i
  %x = load i64, ptr %from
  %ok = icmp slt i64 %x, %length
  br i1 %ok, label %body, label %bad
body:
  %at = getelementptr inbounds i64, ptr %A, i64 %i
  store i64 %i, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 20
  br i1 %more, label %loop, label %end
end:
  ret void
bad:
  store i64 -1, ptr %A
  ret void
}

; -----
; A size in memory becomes a parameter.
; CHECK-LABEL: define void @loaded_size(
; CHECK: polly.split_new_and_old
define void @loaded_size(ptr %A, ptr %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %n = load i64, ptr %size
  %at = getelementptr inbounds i64, ptr %A, i64 %i
  store i64 %i, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; A size that the loop changes does not.
; CHECK-LABEL: define void @written_size(
; CHECK-NOT: polly.split_new_and_old
define void @written_size(ptr %A, ptr %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %n = load i64, ptr %size
  store i64 7, ptr %size
  %at = getelementptr inbounds i64, ptr %A, i64 %i
  store i64 %i, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; Row pointers are inspected before the loop.
; CHECK-LABEL: define void @rows(
; CHECK: polly.split_new_and_old
define void @rows(ptr %table) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %slot = getelementptr inbounds ptr, ptr %table, i64 %i
  %row = load ptr, ptr %slot
  %at = getelementptr inbounds i64, ptr %row, i64 %i
  store i64 %i, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; An inspection says nothing of a table that the loop changes.
; CHECK-LABEL: define void @written_table(
; CHECK-NOT: polly.split_new_and_old
define void @written_table(ptr %table) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %slot = getelementptr inbounds ptr, ptr %table, i64 %i
  %row = load ptr, ptr %slot
  store ptr null, ptr %slot
  %at = getelementptr inbounds i64, ptr %row, i64 %i
  store i64 %i, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; Two buffers take turns.
; CHECK-LABEL: define void @swapped(
; CHECK: polly.split_new_and_old
define void @swapped(ptr %A, ptr %B) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = phi ptr [ %A, %entry ], [ %q, %latch ]
  %q = phi ptr [ %B, %entry ], [ %p, %latch ]
  %at = getelementptr inbounds i64, ptr %p, i64 %i
  store i64 %i, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 20
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; Three buffers are not modelled.
; CHECK-LABEL: define void @rotated(
; CHECK-NOT: polly.split_new_and_old
define void @rotated(ptr %A, ptr %B, ptr %C) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = phi ptr [ %A, %entry ], [ %q, %latch ]
  %q = phi ptr [ %B, %entry ], [ %r, %latch ]
  %r = phi ptr [ %C, %entry ], [ %p, %latch ]
  %at = getelementptr inbounds i64, ptr %p, i64 %i
  store i64 %i, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 20
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; A running index with a fixed step has a closed form.
; CHECK-LABEL: define void @running_index(
; CHECK: polly.split_new_and_old
define void @running_index(ptr %A) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %k = phi i64 [ 0, %entry ], [ %k.next, %latch ]
  %k.next = add nsw i64 %k, 2
  %at = getelementptr inbounds i64, ptr %A, i64 %k
  store i64 %i, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 20
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; One whose step grows is not affine.
; CHECK-LABEL: define void @growing_step(
; CHECK-NOT: polly.split_new_and_old
define void @growing_step(ptr %A) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %k = phi i64 [ 0, %entry ], [ %k.next, %latch ]
  %k.next = add nsw i64 %k, %i
  %at = getelementptr inbounds i64, ptr %A, i64 %k
  store i64 %i, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 6
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; A call may set errno.
; CHECK-LABEL: define void @sets_errno(
; CHECK: polly.split_new_and_old
define void @sets_errno(ptr %A) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr inbounds double, ptr %A, i64 %i
  %x = load double, ptr %at
  %y = call double @sqrt(double %x)
  store double %y, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 20
  br i1 %more, label %loop, label %end
end:
  ret void
}
declare double @sqrt(double) nounwind willreturn memory(errnomem: write)

; -----
; Before LLVM has inferred attributes, the name of the function is enough.
; CHECK-LABEL: define void @by_name(
; CHECK: polly.split_new_and_old
define void @by_name(ptr %A) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr inbounds double, ptr %A, i64 %i
  %x = load double, ptr %at
  %y = call double @sqrt(double %x)
  store double %y, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 20
  br i1 %more, label %loop, label %end
end:
  ret void
}
declare double @sqrt(double) nounwind

; -----
; With -fno-builtin it may be any function.
; CHECK-LABEL: define void @not_builtin(
; CHECK-NOT: polly.split_new_and_old
define void @not_builtin(ptr %A) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr inbounds double, ptr %A, i64 %i
  %x = load double, ptr %at
  %y = call double @sqrt(double %x) nobuiltin
  store double %y, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 20
  br i1 %more, label %loop, label %end
end:
  ret void
}
declare double @sqrt(double) nounwind

; -----
; It may not write other memory.
; CHECK-LABEL: define void @writes_anything(
; CHECK-NOT: polly.split_new_and_old
define void @writes_anything(ptr %A) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr inbounds double, ptr %A, i64 %i
  %x = load double, ptr %at
  %y = call double @sqrt(double %x)
  store double %y, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 20
  br i1 %more, label %loop, label %end
end:
  ret void
}
declare double @sqrt(double) nounwind willreturn memory(write)
