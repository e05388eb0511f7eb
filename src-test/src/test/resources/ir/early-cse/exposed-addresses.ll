; PASSES: early-cse,licm
; An address that is built on an integer may be that of any object which ptrtoint has exposed.
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

; CHECK-LABEL: @exposed(
; CHECK:       ret i32 %v
define i32 @exposed() {
  %own = alloca i32
  %n = ptrtoint ptr %own to i64
  %m = sub i64 %n, 16
  %q = getelementptr i8, ptr inttoptr (i64 16 to ptr), i64 %m
  store i32 1, ptr %own
  store i32 2, ptr %q
  %v = load i32, ptr %own
  ret i32 %v
}

; CHECK-LABEL: @from_null(
; CHECK:       loop:
; CHECK:       %old = load i32, ptr %own
define i32 @from_null() {
entry:
  %own = alloca i32
  store i32 0, ptr %own
  %n = ptrtoint ptr %own to i64
  %q = getelementptr i8, ptr null, i64 %n
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %own
  %new = add i32 %old, 5
  store i32 %new, ptr %q
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i32 %old
}

define i32 @main() {
  %a = call i32 @exposed()
  call i32 (ptr, ...) @printf(ptr @format, i32 %a)
  %b = call i32 @from_null()
  call i32 (ptr, ...) @printf(ptr @format, i32 %b)
  ret i32 0
}

; -----
@g = global i32 0

; CHECK-LABEL: @compared(
; CHECK:       ret i32 %v
define i32 @compared(i64 %n) {
entry:
  %own = alloca i32
  store i32 1, ptr %own
  %q = inttoptr i64 %n to ptr
  %same = icmp eq ptr %own, %q
  br i1 %same, label %then, label %end
then:
  store i32 2, ptr %q
  br label %end
end:
  %v = load i32, ptr %own
  ret i32 %v
}

; CHECK-LABEL: @hidden(
; CHECK:       ret i32 1
define i32 @hidden() {
  %own = alloca i32
  %n = ptrtoint ptr @g to i64
  %m = sub i64 %n, 16
  %q = getelementptr i8, ptr inttoptr (i64 16 to ptr), i64 %m
  store i32 1, ptr %own
  store i32 2, ptr %q
  %v = load i32, ptr %own
  ret i32 %v
}
