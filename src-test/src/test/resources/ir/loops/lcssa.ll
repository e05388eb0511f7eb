; PASSES: lcssa

; CHECK-LABEL: @two_levels(
; CHECK:       latch:
; CHECK-NEXT:  [[INNER:%j.next.lcssa[.0-9]*]] = phi i32 [ %j.next, %inner ]
; CHECK:       end:
; CHECK-NEXT:  [[OUTER:%j.next.lcssa[.0-9]*]] = phi i32 [ [[INNER]], %latch ]
; CHECK-NEXT:  ret i32 [[OUTER]]
define i32 @two_levels() {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ %i, %outer ], [ %j.next, %inner ]
  %j.next = add i32 %j, 3
  %more = icmp ult i32 %j.next, 9
  br i1 %more, label %inner, label %latch
latch:
  %i.next = add i32 %i, 1
  %again = icmp ult i32 %i.next, 3
  br i1 %again, label %outer, label %end
end:
  ret i32 %j.next
}

; CHECK-LABEL: @exits_meet(
; CHECK:       early:
; CHECK-NEXT:  [[EARLY:%[a-z.0-9]+]] = phi i8 [ %i, %loop ]
; CHECK:       late:
; CHECK-NEXT:  [[LATE:%[a-z.0-9]+]] = phi i8 [ %i, %latch ]
; CHECK:       phi i8 [ [[EARLY]], %early ], [ [[LATE]], %late ]
define i8 @exits_meet(i8 %x) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %found = icmp eq i8 %i, %x
  br i1 %found, label %early, label %latch
latch:
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 5
  br i1 %more, label %loop, label %late
early:
  br label %end
late:
  br label %end
end:
  ret i8 %i
}

; CHECK-LABEL: @closed(
; CHECK-NOT:   lcssa
define i8 @closed() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 1, %entry ], [ 0, %loop ]
  %more = icmp ne i8 %i, 0
  br i1 %more, label %loop, label %end
end:
  %r = phi i8 [ %i, %loop ]
  ret i8 %r
}
