; PASSES: simplifycfg

declare i32 @__gxx_personality_v0(...)
declare i32 @quiet() nounwind
declare i32 @throws()
declare void @exit(i32) noreturn

; CHECK-LABEL: @cannot_throw(
; CHECK-NEXT:  %r = call i32 @quiet()
; CHECK-NEXT:  ret i32 %r
; CHECK-NEXT:  }
define i32 @cannot_throw() personality ptr @__gxx_personality_v0 {
  %r = invoke i32 @quiet() to label %ok unwind label %pad
ok:
  ret i32 %r
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  ret i32 0
}

; CHECK-LABEL: @cleanups(
; CHECK-NEXT:  %a = call i32 @throws()
; CHECK-NEXT:  %b = invoke i32 @throws()
; CHECK:       busy:
; CHECK-NEXT:  landingpad
define i32 @cleanups(ptr %p) personality ptr @__gxx_personality_v0 {
  %a = invoke i32 @throws() to label %next unwind label %idle
next:
  %b = invoke i32 @throws() to label %ok unwind label %busy
ok:
  ret i32 %a
idle:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
busy:
  %f = landingpad { ptr, i32 } cleanup
  store i32 1, ptr %p
  resume { ptr, i32 } %f
}

; The call may end the program, so the edge to it stays.
; CHECK-LABEL: @ends(
; CHECK:       br i1 %c
; CHECK:       call void @exit(i32 1)
; CHECK-NEXT:  unreachable
; CHECK:       ret i32 2
define i32 @ends(i1 %c) {
entry:
  br i1 %c, label %fail, label %end
fail:
  call void @exit(i32 1)
  br label %end
end:
  %r = phi i32 [ 1, %fail ], [ 2, %entry ]
  ret i32 %r
}

; -----
; Structured exception handling also catches the faults of a function that never throws.
; CHECK: invoke void @quiet()
declare i32 @__C_specific_handler(...)
declare void @quiet() nounwind

define void @f() personality ptr @__C_specific_handler {
  invoke void @quiet() to label %ok unwind label %pad
pad:
  %token = cleanuppad within none []
  cleanupret from %token unwind to caller
ok:
  ret void
}
