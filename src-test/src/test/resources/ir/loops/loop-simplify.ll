; PASSES: loop-simplify

declare i32 @__gxx_personality_v0(...)
declare i1 @more()

; CHECK-LABEL: @shapeless(
; CHECK:       loop.preheader:
; CHECK-NEXT:  %i.ph = phi i32 [ 0, %entry ], [ 1, %side ]
; CHECK:       %i = phi i32 [ %i.ph, %loop.preheader ], [ %next, %loop.backedge ]
; CHECK:       br i1 %stay, label %loop.backedge, label %end.loopexit{{$}}
; CHECK:       loop.backedge:
; CHECK-NEXT:  br label %loop, !llvm.loop
; CHECK:       phi i32 [ 9, %side ], [ %next, %end.loopexit ]
define i32 @shapeless(i1 %a, i1 %b) {
entry:
  br i1 %a, label %loop, label %side
side:
  br i1 %b, label %loop, label %end
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %side ], [ %next, %loop ], [ %next, %latch ]
  %next = add i32 %i, 1
  %skip = icmp eq i32 %next, 2
  br i1 %skip, label %loop, label %latch, !llvm.loop !0
latch:
  %stay = icmp ult i32 %next, 5
  br i1 %stay, label %loop, label %end, !llvm.loop !0
end:
  %r = phi i32 [ 9, %side ], [ %next, %latch ]
  ret i32 %r
}

; CHECK-LABEL: @shared_pad(
; CHECK:       pad.loopexit:
; CHECK-NEXT:  [[INSIDE:%[0-9]+]] = landingpad
; CHECK:       pad.split-lp:
; CHECK-NEXT:  [[OUTSIDE:%[0-9]+]] = landingpad
; CHECK:       phi { ptr, i32 } [ [[INSIDE]], %pad.loopexit ], [ [[OUTSIDE]], %pad.split-lp ]
define void @shared_pad(ptr %p) personality ptr @__gxx_personality_v0 {
entry:
  %first = invoke i1 @more() to label %loop unwind label %pad
loop:
  %again = invoke i1 @more() to label %latch unwind label %pad
latch:
  br i1 %again, label %loop, label %end
pad:
  %where = phi i32 [ 0, %entry ], [ 1, %loop ]
  %e = landingpad { ptr, i32 } cleanup
  store i32 %where, ptr %p
  resume { ptr, i32 } %e
end:
  ret void
}

!0 = distinct !{!0}

; -----
; OPTIONS: remarks
define void @f(ptr %target, i1 %c) {
; CHECK: [[@LINE+1]]:3: remark: the loop cannot have a preheader: {{.*}} 'indirectbr' [fixed-edge]
  indirectbr ptr %target, [label %loop, label %other]
loop:
  br i1 %c, label %loop, label %end
other:
  ret void
end:
  ret void
}
; CHECK-NOT: preheader:
