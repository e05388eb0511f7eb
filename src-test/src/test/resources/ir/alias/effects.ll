; PASSES: early-cse
; A stored value reaches a later load only if nothing between may write its bytes.
declare void @one(ptr)
declare void @two(ptr, ptr)
declare void @none()

; CHECK-LABEL: @memset_of_the_last_byte(
; CHECK:       ret i32 %v
define i32 @memset_of_the_last_byte(ptr %p) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 3
  call void @llvm.memset.p0.i64(ptr %q, i8 7, i64 1, i1 false)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @memset_beside(
; CHECK:       ret i32 1
define i32 @memset_beside(ptr %p) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 4
  call void @llvm.memset.p0.i64(ptr %q, i8 7, i64 4, i1 false)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @memset_of_any_length(
; CHECK:       ret i32 %v
define i32 @memset_of_any_length(ptr %p, i8 %n) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 -4
  %length = zext i8 %n to i64
  call void @llvm.memset.p0.i64(ptr %q, i8 7, i64 %length, i1 false)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @memmove_onto(
; CHECK:       ret i32 %v
define i32 @memmove_onto(ptr %p) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 4
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @memmove_from(
; CHECK:       ret i32 1
define i32 @memmove_from(ptr %p) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 4
  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %p, i64 4, i1 false)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @memmove_within(
; CHECK:       ret i32 %v
define i32 @memmove_within(ptr %p) {
  store i32 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %p, i64 4, i1 false)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @assumption(
; CHECK:       ret i32 1
define i32 @assumption(ptr %p, i1 %c) {
  store i32 1, ptr %p
  call void @llvm.assume(i1 %c)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @written_through_an_argument(
; CHECK:       ret i32 %v
define i32 @written_through_an_argument() {
  %p = alloca i32
  store i32 1, ptr %p
  call void @one(ptr captures(none) %p)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @read_through_an_argument(
; CHECK:       ret i32 1
define i32 @read_through_an_argument() {
  %p = alloca i32
  store i32 1, ptr %p
  call void @one(ptr readonly captures(none) %p)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @written_through_the_second_argument(
; CHECK:       ret i32 %v
define i32 @written_through_the_second_argument() {
  %p = alloca i32
  store i32 1, ptr %p
  call void @two(ptr readonly captures(none) %p, ptr writeonly captures(none) %p)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @writes_only_its_arguments(
; CHECK:       ret i32 1
define i32 @writes_only_its_arguments(ptr %p) {
  store i32 1, ptr %p
  call void @none() memory(argmem: write)
  %v = load i32, ptr %p
  ret i32 %v
}

; The pointer may be the address of errno.
; CHECK-LABEL: @writes_only_errno(
; CHECK:       ret i32 %v
define i32 @writes_only_errno(ptr %p) {
  store i32 1, ptr %p
  call void @none() memory(errnomem: write)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @writes_all_but_errno(
; CHECK:       ret i32 %v
define i32 @writes_all_but_errno(ptr %p) {
  store i32 1, ptr %p
  call void @none() memory(write, errnomem: none)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @updated_atomically(
; CHECK:       ret i32 %v
define i32 @updated_atomically() {
  %p = alloca i32
  store i32 1, ptr %p
  atomicrmw add ptr %p, i32 1 monotonic
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @updated_through_another_pointer(
; CHECK:       ret i32 %v
define i32 @updated_through_another_pointer(ptr %p, ptr %q) {
  store i32 1, ptr %p
  atomicrmw add ptr %q, i32 1 monotonic
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @hidden_from_atomics(
; CHECK:       ret i32 1
define i32 @hidden_from_atomics(ptr %q) {
  %p = alloca i32
  store i32 1, ptr %p
  atomicrmw add ptr %q, i32 1 monotonic
  %v = load i32, ptr %p
  ret i32 %v
}

; -----
; Two calls that only read give the same result only if nothing between may write what they read.
declare i32 @read(ptr) nounwind willreturn memory(argmem: read)
declare void @write(ptr)

; CHECK-LABEL: @store_between(
; CHECK:       %r = sub i32 %a, %b
define i32 @store_between(ptr %p) {
  %a = call i32 @read(ptr %p)
  store i32 1, ptr %p
  %b = call i32 @read(ptr %p)
  %r = sub i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: @store_elsewhere(
; CHECK-NOT:   %b = call
define i32 @store_elsewhere(ptr %p, ptr noalias %q) {
  %a = call i32 @read(ptr %p)
  store i32 1, ptr %q
  %b = call i32 @read(ptr %p)
  %r = sub i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: @ordered_store_elsewhere(
; CHECK:       %r = sub i32 %a, %b
define i32 @ordered_store_elsewhere(ptr %p, ptr noalias %q) {
  %a = call i32 @read(ptr %p)
  store atomic i32 1, ptr %q seq_cst, align 4
  %b = call i32 @read(ptr %p)
  %r = sub i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: @memset_between(
; CHECK:       %r = sub i32 %a, %b
define i32 @memset_between(ptr %p) {
  %a = call i32 @read(ptr %p)
  call void @llvm.memset.p0.i64(ptr %p, i8 7, i64 4, i1 false)
  %b = call i32 @read(ptr %p)
  %r = sub i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: @call_between(
; CHECK:       %r = sub i32 %a, %b
define i32 @call_between(ptr %p) {
  %a = call i32 @read(ptr %p)
  call void @write(ptr %p)
  %b = call i32 @read(ptr %p)
  %r = sub i32 %a, %b
  ret i32 %r
}

; -----
; PASSES: licm
; A store leaves its loop only if no call there may see or end the memory.

; CHECK-LABEL: @copied_from(
; CHECK:       loop:
; CHECK:       store i32 %i, ptr %p
; CHECK:       end:
define void @copied_from(ptr noalias %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p
  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %p, i64 4, i1 false)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @copied_elsewhere(
; CHECK:       end:
; CHECK:       store i32
define void @copied_elsewhere(ptr noalias %p, ptr %q, ptr %r) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p
  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %r, i64 4, i1 false)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @lifetime_ends(
; CHECK:       loop:
; CHECK:       store i32 %i, ptr %p
; CHECK:       end:
define void @lifetime_ends() {
entry:
  %p = alloca i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.lifetime.start.p0(ptr %p)
  store i32 %i, ptr %p
  call void @llvm.lifetime.end.p0(ptr %p)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @other_lifetime_ends(
; CHECK:       end:
; CHECK:       store i32
define void @other_lifetime_ends(ptr %p) {
entry:
  %own = alloca i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.lifetime.start.p0(ptr %own)
  store i32 %i, ptr %p
  call void @llvm.lifetime.end.p0(ptr %own)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @stack_restored(
; CHECK:       loop:
; CHECK:       store i32 %i, ptr %p
; CHECK:       end:
define void @stack_restored() {
entry:
  %top = call ptr @llvm.stacksave.p0()
  %p = alloca i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p
  call void @llvm.stackrestore.p0(ptr %top)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}
