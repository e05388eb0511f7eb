; PASSES: early-cse

@other = global i32 0
declare void @unknown()
declare void @take(ptr)

; CHECK-LABEL: @weaker_flags(
; CHECK-NEXT:  %a = add i32 %x, %y
; CHECK-NEXT:  %r = select i1 %c, i32 %a, i32 0
; CHECK-NEXT:  store i32 %a
define i32 @weaker_flags(i32 %x, i32 %y, i1 %c) {
  %a = add nsw i32 %x, %y
  %r = select i1 %c, i32 %a, i32 0
  %b = add i32 %y, %x
  store i32 %b, ptr @other
  ret i32 %r
}

; CHECK-LABEL: @decided(
; CHECK:       then:
; CHECK-NEXT:  ret i1 true
; CHECK:       else:
; CHECK-NEXT:  icmp slt i32 %x, 30
define i1 @decided(i32 %x) {
  %c = icmp slt i32 %x, 9
  br i1 %c, label %then, label %else
then:
  %same = icmp slt i32 %x, 9
  ret i1 %same
else:
  %y = icmp slt i32 %x, 30
  ret i1 %y
}

; CHECK-LABEL: @elsewhere(
; CHECK-NOT:   load
; CHECK:       ret i32 %v
define i32 @elsewhere(i32 %v, ptr noalias %p, ptr %q) {
  %own = alloca i32
  store i32 %v, ptr %own
  call void @unknown()
  %a = load i32, ptr %own
  store i32 %a, ptr %p
  %next = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %next
  store i32 2, ptr %q
  store i32 3, ptr @other
  %b = load i32, ptr %p
  ret i32 %b
}

; CHECK-LABEL: @other_type(
; CHECK:       ret i32 1
define i32 @other_type(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !4
  store float 2.0, ptr %q, !tbaa !5
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

; CHECK-LABEL: @any_type(
; CHECK:       ret i32 %v
define i32 @any_type(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !4
  store i8 2, ptr %q, !tbaa !6
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

; CHECK-LABEL: @escaped(
; CHECK:       ret i32 %v
define i32 @escaped() {
  %own = alloca i32
  call void @take(ptr %own)
  store i32 1, ptr %own
  call void @unknown()
  %v = load i32, ptr %own
  ret i32 %v
}

; CHECK-LABEL: @ordered(
; CHECK-NEXT:  load volatile
; CHECK-NEXT:  load volatile
; CHECK-NEXT:  %c = load i32, ptr %q
; CHECK-NEXT:  load atomic
; CHECK-NEXT:  %e = load i32, ptr %q
define i32 @ordered(ptr %p, ptr %q) {
  %a = load volatile i32, ptr %p
  %b = load volatile i32, ptr %p
  %c = load i32, ptr %q
  %d = load atomic i32, ptr @other acquire, align 4
  %e = load i32, ptr %q
  %r = sub i32 %c, %e
  ret i32 %r
}

; CHECK-LABEL: @overwritten(
; CHECK-NEXT:  store i32 2
; CHECK-NEXT:  call void @unknown()
; CHECK-NEXT:  store i32 3
; CHECK-NEXT:  ret void
define void @overwritten(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  call void @unknown() memory(none)
  store i32 3, ptr %p
  store i32 3, ptr %p
  ret void
}

; CHECK-LABEL: @written_in_an_arm(
; CHECK:       ret i32 %v
define i32 @written_in_an_arm(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %then, label %end
then:
  store i32 2, ptr %p
  br label %end
end:
  %v = load i32, ptr %p
  ret i32 %v
}

!0 = !{!"types"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}

; -----
; The variable is written between the two returns of setjmp.
; CHECK:      again:
; CHECK-NEXT: %v = load i32, ptr %own
@state = global [64 x i64] zeroinitializer
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn

define i32 @main() {
  %own = alloca i32
  %spare = add i32 1, 2
  store i32 1, ptr %own
  %jumped = call i32 @_setjmp(ptr @state)
  %first = icmp eq i32 %jumped, 0
  br i1 %first, label %once, label %again
once:
  store volatile i32 %spare, ptr %own
  call void @longjmp(ptr @state, i32 1)
  unreachable
again:
  %v = load i32, ptr %own
  call i32 (ptr, ...) @printf(ptr @format, i32 %v)
  ret i32 0
}

; -----
; OPTIONS: remarks
define i32 @f(ptr %p, ptr %q) {
  %a = load i32, ptr %p
; CHECK: [[@LINE+1]]:3: remark: '%b' has to be read again, because this 'store' may write there [write-between]
  store i32 0, ptr %q
  %b = load i32, ptr %p
  %r = add i32 %a, %b
  ret i32 %r
}
