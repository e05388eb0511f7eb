; PASSES: early-cse
; Which objects a pointer may be based on, and who else may know a local object.
@g = global i32 0
declare void @unknown()
declare void @keep(ptr)
declare void @keep_first(ptr, ptr captures(none), ptr captures(none))
declare ptr @find()
declare noalias ptr @malloc(i64)

; CHECK-LABEL: @escapes_as_one_of_three(
; CHECK:       ret i32 %v
define i32 @escapes_as_one_of_three() {
  %p = alloca i32
  call void @keep_first(ptr %p, ptr @g, ptr @g)
  store i32 1, ptr %p
  call void @unknown()
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @lent_as_one_of_three(
; CHECK:       ret i32 1
define i32 @lent_as_one_of_three() {
  %p = alloca i32
  call void @keep_first(ptr @g, ptr %p, ptr @g)
  store i32 1, ptr %p
  call void @unknown()
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @escapes_through_an_offset(
; CHECK:       ret i32 %v
define i32 @escapes_through_an_offset() {
  %p = alloca i32
  %q = getelementptr i8, ptr %p, i64 1
  call void @keep(ptr %q)
  store i32 1, ptr %p
  call void @unknown()
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @escapes_through_a_select(
; CHECK:       ret i32 %v
define i32 @escapes_through_a_select(i1 %c) {
  %p = alloca i32
  %either = select i1 %c, ptr %p, ptr @g
  %q = getelementptr i8, ptr %either, i64 1
  call void @keep(ptr %q)
  store i32 1, ptr %p
  call void @unknown()
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @hidden_behind_a_select(
; CHECK:       ret i32 1
define i32 @hidden_behind_a_select(i1 %c) {
  %p = alloca i32
  %either = select i1 %c, ptr %p, ptr @g
  %q = getelementptr i8, ptr %either, i64 1
  store i8 0, ptr %q
  store i32 1, ptr %p
  call void @unknown()
  %v = load i32, ptr %p
  ret i32 %v
}

; A comparison with an integer exposes the address.
; CHECK-LABEL: @compared_with_a_number(
; CHECK:       ret i32 %v
define i32 @compared_with_a_number() {
  %p = alloca i32
  store i32 1, ptr %p
  %same = icmp eq ptr inttoptr (i64 4096 to ptr), %p
  br i1 %same, label %then, label %end
then:
  store i32 2, ptr inttoptr (i64 4096 to ptr)
  br label %end
end:
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @compared_with_a_global(
; CHECK:       ret i32 1
define i32 @compared_with_a_global() {
  %p = alloca i32
  store i32 1, ptr %p
  %same = icmp eq ptr @g, %p
  br i1 %same, label %then, label %end
then:
  store i32 2, ptr @g
  br label %end
end:
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @allocated(
; CHECK:       ret i32 1
define i32 @allocated() {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  store i32 2, ptr @g
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @returned(
; CHECK:       ret i32 %v
define i32 @returned() {
  %p = call ptr @find()
  store i32 1, ptr %p
  store i32 2, ptr @g
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @beside_a_loaded_pointer(
; CHECK:       ret i32 1
define i32 @beside_a_loaded_pointer(ptr %cell) {
  %p = alloca i32
  store i32 1, ptr %p
  %q = load ptr, ptr %cell
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @one_side_of_a_select(
; CHECK:       ret i32 %v
define i32 @one_side_of_a_select(i1 %c) {
  %p = alloca i32
  store i32 1, ptr %p
  %q = select i1 %c, ptr @g, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @first_input_of_a_phi(
; CHECK:       ret i32 %v
define i32 @first_input_of_a_phi(i1 %c) {
entry:
  %p = alloca i32
  store i32 1, ptr %p
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %q = phi ptr [ %p, %then ], [ @g, %entry ]
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @neither_side_of_a_select(
; CHECK:       ret i32 1
define i32 @neither_side_of_a_select(i1 %c, ptr %a) {
  %p = alloca i32
  store i32 1, ptr %p
  %q = select i1 %c, ptr @g, ptr %a
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @too_far_to_follow(
; CHECK:       ret i32 %v
define i32 @too_far_to_follow(i1 %c, i1 %d) {
  %p = alloca i32
  store i32 1, ptr %p
  %q1 = select i1 %d, ptr %p, ptr @g
  %q2 = select i1 %c, ptr %q1, ptr @g
  %q3 = select i1 %d, ptr %q2, ptr @g
  %q4 = select i1 %c, ptr %q3, ptr @g
  %q5 = select i1 %d, ptr %q4, ptr @g
  %q6 = select i1 %c, ptr %q5, ptr @g
  %q7 = select i1 %d, ptr %q6, ptr @g
  %q8 = select i1 %c, ptr %q7, ptr @g
  %q9 = select i1 %d, ptr %q8, ptr @g
  %q10 = select i1 %c, ptr %q9, ptr @g
  %q11 = select i1 %d, ptr %q10, ptr @g
  %q12 = select i1 %c, ptr %q11, ptr @g
  %q13 = select i1 %d, ptr %q12, ptr @g
  %q14 = select i1 %c, ptr %q13, ptr @g
  %q15 = select i1 %d, ptr %q14, ptr @g
  %q16 = select i1 %c, ptr %q15, ptr @g
  %q17 = select i1 %d, ptr %q16, ptr @g
  %q18 = select i1 %c, ptr %q17, ptr @g
  %q19 = select i1 %d, ptr %q18, ptr @g
  %q20 = select i1 %c, ptr %q19, ptr @g
  %q21 = select i1 %d, ptr %q20, ptr @g
  %q22 = select i1 %c, ptr %q21, ptr @g
  %q23 = select i1 %d, ptr %q22, ptr @g
  %q24 = select i1 %c, ptr %q23, ptr @g
  %q25 = select i1 %d, ptr %q24, ptr @g
  %q26 = select i1 %c, ptr %q25, ptr @g
  %q27 = select i1 %d, ptr %q26, ptr @g
  %q28 = select i1 %c, ptr %q27, ptr @g
  %q29 = select i1 %d, ptr %q28, ptr @g
  %q30 = select i1 %c, ptr %q29, ptr @g
  %q31 = select i1 %d, ptr %q30, ptr @g
  %q = select i1 %c, ptr %q31, ptr @g
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; -----
; Offsets from one base.

; The two meet if %x is 127.
; CHECK-LABEL: @index_wraps(
; CHECK:       ret i32 %v
define i32 @index_wraps(ptr %a, i8 %x) {
  %y = add i8 %x, 1
  %p = getelementptr i32, ptr %a, i8 %y
  %at = getelementptr i32, ptr %a, i8 %x
  %q = getelementptr i32, ptr %at, i64 -255
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @index_cannot_wrap(
; CHECK:       ret i32 1
define i32 @index_cannot_wrap(ptr %a, i8 %x) {
  %y = add nsw i8 %x, 1
  %p = getelementptr i32, ptr %a, i8 %y
  %at = getelementptr i32, ptr %a, i8 %x
  %q = getelementptr i32, ptr %at, i64 -255
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @scalable_step(
; CHECK:       ret i32 %v
define i32 @scalable_step(ptr %a) {
  %p = getelementptr i8, ptr %a, i64 16
  %q = getelementptr <vscale x 4 x i32>, ptr %a, i64 1
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}
