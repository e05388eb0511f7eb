; PASSES: simplifycfg

declare void @use(i32)

; CHECK-LABEL: @constant(
; CHECK-NEXT:  entry:
; CHECK-NEXT:  call void @use(i32 1)
; CHECK-NEXT:  ret i32 1
; CHECK-NEXT:  }
define i32 @constant() {
entry:
  br i1 true, label %then, label %spin
then:
  call void @use(i32 1)
  switch i32 4, label %spin [ i32 4, label %end ]
spin:
  %n = phi i32 [ 0, %entry ], [ 0, %then ], [ %m, %again ]
  %more = icmp eq i32 %n, 7
  br i1 %more, label %end, label %again
again:
  %m = add i32 %n, 1
  br label %spin
end:
  %r = phi i32 [ 1, %then ], [ %n, %spin ]
  ret i32 %r
}

; CHECK-LABEL: @cases(
; CHECK:       [[TEST:%[0-9]+]] = icmp eq i32 %x, 2
; CHECK-NEXT:  br i1 [[TEST]], label %two, label %end
define void @cases(i32 %x) {
entry:
  switch i32 %x, label %end [ i32 1, label %empty  i32 2, label %two  i32 3, label %never ]
empty:
  br label %end
two:
  call void @use(i32 2)
  br label %end
never:
  unreachable
end:
  ret void
}

; CHECK-LABEL: @implied(
; CHECK-NOT:   @use(i32 2)
; CHECK:       @use(i32 3)
define void @implied(i32 %x) {
entry:
  %small = icmp ult i32 %x, 4
  br i1 %small, label %then, label %end
then:
  call void @use(i32 1)
  %large = icmp ugt i32 %x, 9
  br i1 %large, label %never, label %next
never:
  call void @use(i32 2)
  br label %next
next:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %perhaps, label %end
perhaps:
  call void @use(i32 3)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @combined(
; CHECK:       %b = icmp sgt i32 %y, 0
; CHECK-NEXT:  %or.cond = select i1 %a, i1 %b, i1 false
; CHECK-NEXT:  br i1 %or.cond, label %yes, label %no
define void @combined(i32 %x) {
entry:
  %a = icmp eq i32 %x, 2147483647
  br i1 %a, label %no, label %next
next:
  %y = add nsw i32 %x, 1
  %b = icmp sgt i32 %y, 0
  br i1 %b, label %yes, label %no
yes:
  call void @use(i32 1)
  br label %no
no:
  ret void
}

; CHECK-LABEL: @threaded(
; CHECK:       br i1 %a, label %next, label %no
; CHECK:       %b = load i1, ptr %p
; CHECK-NEXT:  br i1 %b, label %yes, label %no
define void @threaded(i1 %a, ptr %p) {
entry:
  br i1 %a, label %next, label %both
next:
  %b = load i1, ptr %p
  br label %both
both:
  %c = phi i1 [ false, %entry ], [ %b, %next ]
  br i1 %c, label %yes, label %no
yes:
  call void @use(i32 1)
  br label %no
no:
  ret void
}

; The phi tells the two edges from the switch apart.
; CHECK-LABEL: @needed(
; CHECK:       phi i32 [ 1, %entry ], [ 2, %empty ], [ 3, %third ]
define i32 @needed(i32 %x) {
entry:
  switch i32 %x, label %end [ i32 1, label %empty  i32 2, label %third ]
empty:
  br label %end
third:
  call void @use(i32 3)
  br label %end
end:
  %r = phi i32 [ 1, %entry ], [ 2, %empty ], [ 3, %third ]
  ret i32 %r
}

; CHECK-LABEL: @hints(
; CHECK:       br i1 %more, label %loop, label %end, !llvm.loop
define void @hints() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %latch, label %end
latch:
  br label %loop, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @labelled(
; CHECK:       dead:
; CHECK-NEXT:  unreachable
define i1 @labelled(ptr %p) {
entry:
  store ptr blockaddress(@labelled, %dead), ptr %p
  ret i1 true
dead:
  call void @use(i32 0)
  ret i1 false
}

!0 = distinct !{!0}
