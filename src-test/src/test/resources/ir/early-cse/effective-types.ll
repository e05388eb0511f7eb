; PASSES: early-cse
; A store gives allocated memory a new type, so accesses with different tags may be to one cell.
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
declare noalias ptr @malloc(i64)

; CHECK-LABEL: @restores(
; CHECK:       store float
; CHECK-NEXT:  store i32 5, ptr %p
define void @restores(ptr %p, ptr %q) {
  store i32 5, ptr %p, !tbaa !4
  store float 1.0, ptr %q, !tbaa !5
  store i32 5, ptr %p, !tbaa !4
  ret void
}

; CHECK-LABEL: @saves_and_restores(
; CHECK:       store float
; CHECK-NEXT:  store i32 %old, ptr %p
define void @saves_and_restores(ptr %p, ptr %q) {
  %old = load i32, ptr %p, !tbaa !4
  store float 1.0, ptr %q, !tbaa !5
  store i32 %old, ptr %p, !tbaa !4
  ret void
}

; CHECK-LABEL: @writes_back_as_integer(
; CHECK:       ret i32 %v
define i32 @writes_back_as_integer(ptr %p, ptr %q, ptr %r) {
  store i32 6, ptr %p, !tbaa !4
  store i32 7, ptr %q, !tbaa !5
  %bits = load i32, ptr %r, !tbaa !5
  store i32 %bits, ptr %r, !tbaa !4
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

; CHECK-LABEL: @writes_back_as_bytes(
; CHECK:       ret i32 %v
define i32 @writes_back_as_bytes(ptr %p, ptr %q, ptr %r) {
  store i32 6, ptr %p, !tbaa !4
  store i32 8, ptr %q, !tbaa !5
  %bits = load i32, ptr %r, !tbaa !6
  store i32 %bits, ptr %r, !tbaa !6
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

; CHECK-LABEL: @stores_the_same_bits(
; CHECK:       ret i32 %v
define i32 @stores_the_same_bits(ptr %p, ptr %q) {
  store i32 6, ptr %p, !tbaa !4
  store i32 9, ptr %q, !tbaa !5
  store i32 9, ptr %q, !tbaa !4
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

; CHECK-LABEL: @keeps_the_type(
; CHECK-NOT:   store i32
; CHECK:       ret float 1.0
define float @keeps_the_type(ptr %p, ptr %q) {
  store float 1.0, ptr %q, !tbaa !5
  %v = load i32, ptr %p, !tbaa !4
  store i32 %v, ptr %p, !tbaa !4
  %w = load float, ptr %q, !tbaa !5
  ret float %w
}

define i32 @main() {
  %m = call ptr @malloc(i64 4)
  call void @restores(ptr %m, ptr %m)
  call void @saves_and_restores(ptr %m, ptr %m)
  %a = load i32, ptr %m
  call i32 (ptr, ...) @printf(ptr @format, i32 %a)
  %b = call i32 @writes_back_as_integer(ptr %m, ptr %m, ptr %m)
  call i32 (ptr, ...) @printf(ptr @format, i32 %b)
  %c = call i32 @writes_back_as_bytes(ptr %m, ptr %m, ptr %m)
  call i32 (ptr, ...) @printf(ptr @format, i32 %c)
  %d = call i32 @stores_the_same_bits(ptr %m, ptr %m)
  call i32 (ptr, ...) @printf(ptr @format, i32 %d)
  ret i32 0
}

!0 = !{!"types"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
