; PASSES: simplifycfg
; A load leaves its branch only if its bytes are sure to exist and to be aligned.
@pair = global [2 x i32] [i32 1, i32 2], align 4
@packed = global [8 x i8] zeroinitializer, align 1
declare void @free(ptr)
declare void @look(ptr) memory(read)

; CHECK-LABEL: @last_element(
; CHECK:       %r = select
define i32 @last_element(i1 %c) {
entry:
  %p = getelementptr i8, ptr @pair, i64 4
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @past_the_end(
; CHECK:       %r = phi
define i32 @past_the_end(i1 %c) {
entry:
  %p = getelementptr i8, ptr @pair, i64 8
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @before_the_start(
; CHECK:       %r = phi
define i32 @before_the_start(i1 %c) {
entry:
  %p = getelementptr i8, ptr @pair, i64 -4
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @misaligned_offset(
; CHECK:       %r = phi
define i32 @misaligned_offset(i1 %c) {
entry:
  %p = getelementptr i8, ptr @pair, i64 2
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @misaligned_object(
; CHECK:       %r = phi
define i32 @misaligned_object(i1 %c) {
entry:
  %p = getelementptr i8, ptr @packed, i64 4
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; The first step leaves the object, so the address is poison.
; CHECK-LABEL: @out_and_back(
; CHECK:       %r = phi
define i32 @out_and_back(i1 %c) {
entry:
  %far = getelementptr inbounds i8, ptr @pair, i64 12
  %p = getelementptr inbounds i8, ptr %far, i64 -8
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; A negative index with nuw gives poison.
; CHECK-LABEL: @backwards_without_wrap(
; CHECK:       %r = phi
define i32 @backwards_without_wrap(i1 %c) {
entry:
  %p = getelementptr nuw [1 x i32], ptr @pair, i64 2, i64 -1
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; A sanitizer would report an access that the program does not make.
; CHECK-LABEL: @sanitized(
; CHECK:       %r = phi
define i32 @sanitized(i1 %c) sanitize_address {
entry:
  %p = getelementptr i8, ptr @pair, i64 4
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @argument_after_a_read(
; CHECK:       %r = select
define i32 @argument_after_a_read(ptr align 4 dereferenceable(4) %p, i1 %c) {
entry:
  call void @look(ptr %p)
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @copy_after_a_free(
; CHECK:       %r = select
define i32 @copy_after_a_free(ptr byval(i32) align 4 dereferenceable(4) %p, ptr %q, i1 %c) {
entry:
  call void @free(ptr %q)
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @alloca_after_a_free(
; CHECK:       %r = select
define i32 @alloca_after_a_free(ptr %q, i1 %c) {
entry:
  %p = alloca i32
  store i32 1, ptr %p
  call void @free(ptr %q)
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; -----
; PASSES: licm
; INCONCLUSIVE: coro
; The frame of a coroutine holds its allocas and copies, and may be gone after a suspension.
declare i8 @llvm.coro.suspend(token, i1) nounwind willreturn

; CHECK-LABEL: @own(
; CHECK:       then:
; CHECK-NEXT:  load i32, ptr %p
define i32 @own(i1 %c) presplitcoroutine {
entry:
  %p = alloca i32
  store i32 1, ptr %p
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %v, %then ]
  %more = icmp eq i32 %sum, 0
  %go = and i1 %c, %more
  br i1 %go, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %loop
end:
  ret i32 %sum
}

; CHECK-LABEL: @copy(
; CHECK:       then:
; CHECK-NEXT:  load i32, ptr %p
define i32 @copy(ptr byval(i32) align 4 dereferenceable(4) %p, i1 %c) presplitcoroutine {
entry:
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %v, %then ]
  %more = icmp eq i32 %sum, 0
  %go = and i1 %c, %more
  br i1 %go, label %then, label %end
then:
  %v = load i32, ptr %p, align 4
  br label %loop
end:
  ret i32 %sum
}
