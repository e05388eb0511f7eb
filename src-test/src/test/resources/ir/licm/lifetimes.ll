; PASSES: licm
; Outside its lifetime an alloca may share its place with another, so no store to it may be added.

; CHECK-LABEL: @ended(
; CHECK:       then:
; CHECK:       store i32 %x, ptr %own
; CHECK-NOT:   store
define i32 @ended(i1 %c) {
entry:
  %own = alloca i32
  call void @llvm.lifetime.start.p0(ptr %own)
  call void @llvm.lifetime.end.p0(ptr %own)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %x = add i32 %i, 7
  store i32 %x, ptr %own
  br label %latch
latch:
  %v = phi i32 [ 0, %loop ], [ %x, %then ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i32 %v
}

; CHECK-LABEL: @not_started(
; CHECK:       then:
; CHECK:       store i32 %x, ptr %own
; CHECK-NOT:   store
define i32 @not_started(i1 %c) {
entry:
  %own = alloca i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %x = add i32 %i, 7
  store i32 %x, ptr %own
  br label %latch
latch:
  %v = phi i32 [ 0, %loop ], [ %x, %then ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  call void @llvm.lifetime.start.p0(ptr %own)
  ret i32 %v
}

; CHECK-LABEL: @alive(
; CHECK-NOT:   store
; CHECK:       end:
; CHECK:       store i32 %{{.*}}, ptr %own
; CHECK-NEXT:  call void @llvm.lifetime.end
define i32 @alive(i1 %c) {
entry:
  %own = alloca i32
  call void @llvm.lifetime.start.p0(ptr %own)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %x = add i32 %i, 7
  store i32 %x, ptr %own
  br label %latch
latch:
  %v = phi i32 [ 0, %loop ], [ %x, %then ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  call void @llvm.lifetime.end.p0(ptr %own)
  ret i32 %v
}

; CHECK-LABEL: @alive_on_one_path(
; CHECK:       then:
; CHECK-NEXT:  store i32 %i, ptr %own
; CHECK-NOT:   store
define void @alive_on_one_path(i1 %c) {
entry:
  %own = alloca i32
  br i1 %c, label %start, label %loop
start:
  call void @llvm.lifetime.start.p0(ptr %own)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 0, %start ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i32 %i, ptr %own
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; A load outside the lifetime only gives poison.
; CHECK: %x = load i32, ptr %own
; CHECK: loop:
define i32 @f(i1 %c) {
entry:
  %own = alloca i32
  call void @llvm.lifetime.start.p0(ptr %own)
  call void @llvm.lifetime.end.p0(ptr %own)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %x = load i32, ptr %own
  br label %latch
latch:
  %v = phi i32 [ 0, %loop ], [ %x, %then ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i32 %v
}
