; PASSES: instsimplify,early-cse
; Another library may replace a definition that is not dso_local.
@open = constant i32 1
@once = linkonce_odr constant i32 2
@local = dso_local constant i32 10
@hidden = hidden constant i32 20
@own = internal constant i32 30

; CHECK-LABEL: @f(
; CHECK-NEXT:  %a = load i32, ptr @open
; CHECK-NEXT:  %b = load i32, ptr @once
; CHECK-NEXT:  %ab = add i32 %a, %b
; CHECK-NEXT:  %r = add i32 %ab, 60
define i32 @f() {
  %a = load i32, ptr @open
  %b = load i32, ptr @once
  %c = load i32, ptr @local
  %d = load i32, ptr @hidden
  %e = load i32, ptr @own
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %cde = add i32 %cd, %e
  %r = add i32 %ab, %cde
  ret i32 %r
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}

; -----
@open = constant i32 1

; CHECK: ret i32 1
define i32 @f() {
  %a = load i32, ptr @open
  ret i32 %a
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 0}
