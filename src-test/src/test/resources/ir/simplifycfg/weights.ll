; PASSES: simplifycfg
; Branch weights follow the edges that stay.
declare void @first()
declare void @second()

; CHECK: br i1 %{{.*}}, label %one, label %rest, !prof [[SWITCH:![0-9]+]]
define void @switch(i32 %x) {
entry:
  switch i32 %x, label %rest [ i32 1, label %one
                               i32 2, label %rest ], !prof !0
one:
  call void @first()
  ret void
rest:
  call void @second()
  ret void
}

; CHECK: br i1 %or.cond, label %yes, label %no, !prof [[BOTH:![0-9]+]]
define void @combined(i1 %a, i1 %b) {
entry:
  br i1 %a, label %next, label %no, !prof !1
next:
  br i1 %b, label %yes, label %no, !prof !2
yes:
  call void @first()
  ret void
no:
  call void @second()
  ret void
}

; CHECK: call void @first() #{{.*}}, !prof [[CALL:![0-9]+]]
define void @invoked() personality ptr @second {
entry:
  invoke void @first() nounwind to label %done unwind label %pad, !prof !2
done:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

; CHECK: [[SWITCH]] = !{!"branch_weights", i32 20, i32 404}
; CHECK: [[BOTH]] = !{!"branch_weights", i32 15, i32 33}
; CHECK: [[CALL]] = !{!"branch_weights", i32 12}
!0 = !{!"branch_weights", i32 4, i32 20, i32 400}
!1 = !{!"branch_weights", i32 3, i32 1}
!2 = !{!"branch_weights", i32 5, i32 7}
