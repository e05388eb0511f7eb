; PASSES: mem2reg

; CHECK-LABEL: define i32 @diamond(
; CHECK-NOT:   alloca
; CHECK:       %x.0 = phi i32 [ 0, %entry ], [ 1, %then ]
; CHECK-NEXT:  ret i32 %x.0
define i32 @diamond(i1 %c) {
entry:
  %x = alloca i32
  %dead = alloca i32
  store i32 0, ptr %x
  store i32 0, ptr %dead
  br i1 %c, label %then, label %end
then:
  store i32 1, ptr %x
  store i32 1, ptr %dead
  br label %end
end:
  %v = load i32, ptr %x
  ret i32 %v
}

; Two variables that swap need both old values; the one that never changes needs no phi.
; CHECK-LABEL: define i32 @swap(
; CHECK:       loop:
; CHECK-NEXT:  %b.0 = phi i32 [ 1, %entry ], [ %sum, %loop ]
; CHECK-NEXT:  %a.0 = phi i32 [ 0, %entry ], [ %b.0, %loop ]
; CHECK-NEXT:  %sum = add i32 %a.0, %b.0
; CHECK-NEXT:  %more = icmp ult i32 %sum, %n
; CHECK:       ret i32 %b.0
define i32 @swap(i32 %n) {
entry:
  %a = alloca i32
  %b = alloca i32
  %limit = alloca i32
  store i32 0, ptr %a
  store i32 1, ptr %b
  store i32 %n, ptr %limit
  br label %loop
loop:
  %oldA = load i32, ptr %a
  %oldB = load i32, ptr %b
  %sum = add i32 %oldA, %oldB
  store i32 %oldB, ptr %a
  store i32 %sum, ptr %b
  %same = load i32, ptr %limit
  store i32 %same, ptr %limit
  %more = icmp ult i32 %sum, %same
  br i1 %more, label %loop, label %exit
exit:
  %r = load i32, ptr %a
  ret i32 %r
}

; CHECK-LABEL: define i32 @indirect(
; CHECK-NEXT:  ret i32 %n
define i32 @indirect(i32 %n) {
  %cell = alloca i32
  %pointer = alloca ptr
  store ptr %cell, ptr %pointer
  %p = load ptr, ptr %pointer
  store i32 %n, ptr %p
  %v = load i32, ptr %cell
  ret i32 %v
}

@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
  call i32 @diamond(i1 true)
  call i32 @swap(i32 100)
  call i32 @indirect(i32 %2)
  add i32 %1, %3
  call i32 (ptr, ...) @printf(ptr @format, i32 %4)
  ret i32 0
}

; -----
; A value that may be poison cannot stand in for undef, but one that is never poison can.
; CHECK-LABEL: @uninitialised(
; CHECK:       end:
; CHECK-NEXT:  %x.0 = phi i32 [ undef, %entry ], [ %any, %then ]
; CHECK-NEXT:  call void @use(i32 %x.0, i32 %defined, i32 undef)
define void @uninitialised(i1 %c, i32 %any, i32 noundef %defined) {
entry:
  %x = alloca i32
  %y = alloca i32
  %z = alloca i32
  br i1 %c, label %then, label %end
then:
  store i32 %any, ptr %x
  store i32 %defined, ptr %y
  br label %end
end:
  %a = load i32, ptr %x
  %b = load i32, ptr %y
  %d = load i32, ptr %z
  call void @use(i32 %a, i32 %b, i32 %d)
  ret void
}

; A load before the only store of a loop sees the previous iteration's value.
; CHECK-LABEL: @carried(
; CHECK:       %x.0 = phi i32 [ undef, %entry ], [ %next, %loop ]
; CHECK-NEXT:  %next = call i32 @use(i32 %x.0)
define void @carried() {
entry:
  %x = alloca i32
  br label %loop
loop:
  %old = load i32, ptr %x
  %next = call i32 @use(i32 %old)
  store i32 %next, ptr %x
  br label %loop
}

; Each edge gets an entry, those from dead code too. New names make way for old ones.
; CHECK-LABEL: @edges(
; CHECK:       store i32 poison, ptr null
; CHECK:       %x.01 = phi i32 [ 0, %entry ], [ 0, %entry ], [ 1, %other ], [ poison, %dead ]
; CHECK-NEXT:  %x.0 = add i32 %x.01, 1
define i32 @edges(i8 %k) {
entry:
  %x = alloca i32
  store i32 0, ptr %x
  switch i8 %k, label %end [ i8 0, label %end i8 1, label %other ]
other:
  store i32 1, ptr %x
  br label %end
dead:
  %lost = load i32, ptr %x
  store i32 %lost, ptr %x
  store i32 %lost, ptr null
  br label %end
end:
  %v = load i32, ptr %x
  %x.0 = add i32 %v, 1
  ret i32 %x.0
}

; CHECK-LABEL: @hints(
; CHECK-NEXT:  call void @llvm.assume(i1 true) [ "ignore"(ptr poison), "nonnull"(ptr %p) ]
; CHECK-NEXT:  ret i32 7
define i32 @hints(ptr %p) {
  %x = alloca i32
  call void @llvm.lifetime.start.p0(ptr %x)
  %cast = bitcast ptr %x to ptr
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %cast), "nonnull"(ptr %p) ]
  store atomic i32 7, ptr %x seq_cst, align 4
  %v = load i32, ptr %x
  call void @llvm.lifetime.end.p0(ptr %x)
  ret i32 %v
}

; CHECK-LABEL: @unwinding(
; CHECK:       pad:
; CHECK-NEXT:  %x.0 = phi i32 [ 1, %entry ], [ %r, %next ]
; CHECK-NEXT:  landingpad
define i32 @unwinding() personality ptr null {
entry:
  %x = alloca i32
  store i32 1, ptr %x
  %r = invoke i32 @use() to label %next unwind label %pad
next:
  store i32 %r, ptr %x
  invoke void @use() to label %done unwind label %pad
done:
  ret i32 0
pad:
  landingpad { ptr, i32 } cleanup
  %v = load i32, ptr %x
  ret i32 %v
}

declare void @use(...)
