; PASSES:

; FAILS:
; CHECK: [[@LINE+2]]:16: error: use of undefined value '%y' [undefined-name]
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = add i32 %y, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:12: error: use of undefined block '%nowhere'
define void @f(i32 %x, ptr %p, i1 %c) {
  br label %nowhere
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:13: error: use of undefined global '@g'; {{.*}} -print-module-scope
define void @f(i32 %x, ptr %p, i1 %c) {
  call void @g()
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:22: error: use of undefined type '%struct.S'; {{.*}} -print-module-scope
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = getelementptr %struct.S, ptr %p, i64 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:15: error: type '%struct.S' must be defined before this use; {{.*}} -print-module-scope
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = alloca %struct.S
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:28: error: use of undefined metadata '!3'; {{.*}} -print-module-scope
define void @f(i32 %x, ptr %p, i1 %c) {
  store i8 0, ptr %p, !foo !3
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+1]]:19: error: use of undefined comdat '$g'
@g = global i8 0, comdat

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: redefinition of '%x' [redefinition]
define void @f(i32 %x, ptr %p, i1 %c) {
  %x = add i32 1, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+5]]:1: error: redefinition of '%a'
define void @f(i32 %x, ptr %p, i1 %c) {
  br label %a
a:
  br label %a
a:
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: this must be numbered '%1' or higher
define void @f(i32 %x, ptr %p, i1 %c) {
  %0 = add i32 1, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:14: error: redefinition of global '@g'
@g = global i8 0
declare void @g()

; -----
; FAILS:
; CHECK: [[@LINE+2]]:1: error: redefinition of type '%t'
%t = type {}
%t = type {}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:1: error: redefinition of metadata '!0'
!0 = !{}
!0 = !{}

; -----
; FAILS:
; CHECK: [[@LINE+1]]:34: error: that function has no block '%b'
@g = global ptr blockaddress(@f, %b)
define void @f(i32 %x, ptr %p, i1 %c) {
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: this 'store' has no result to name
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = store i8 0, ptr %p
  ret void
}
