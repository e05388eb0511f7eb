; PASSES:

; FAILS:
; CHECK: [[@LINE+2]]:16: error: '%x' has type 'i32', but 'i64' is expected here [type-mismatch]
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = add i64 %x, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+5]]:3: error: '%later' is defined here with type 'i32', but is used earlier as 'i8'
define void @f(i32 %x, ptr %p, i1 %c) {
  ret void
b:
  %v = add i8 %later, 1
  %later = add i32 1, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: 'fadd' needs floating-point operands, not 'i32'
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = fadd i32 %x, %x
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+1]]:20: error: '1' cannot start a constant of type 'double'; write a decimal point
@g = global double 1

; -----
; FAILS:
; CHECK: [[@LINE+1]]:19: error: '0.1' is not a constant of type 'float'
@g = global float 0.1

; -----
; FAILS:
; CHECK: [[@LINE+1]]:22: error: '[2 x i8]' has 2 elements, but 1 are given
@g = global [2 x i8] [i8 1]

; -----
; FAILS:
; CHECK: [[@LINE+1]]:19: error: this element has type 'i16', but 'i8' is expected here
@g = global {i8} {i16 1}

; -----
; FAILS:
; CHECK: [[@LINE+1]]:17: error: 'bitcast' cannot turn 'ptr' into 'i64'
@g = global i64 bitcast (ptr @g to i64)

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: 'zext' cannot turn 'i32' into 'i8': it converts each integer to one wider integer
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = zext i32 %x to i8
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: 'select' needs one type for both operands, not 'i32' and 'ptr'
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = select i1 %c, i32 %x, ptr %p
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: fast-math flags need a floating-point type
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = select fast i1 %c, i32 %x, i32 %x
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: 'load' needs a pointer, not 'i32'
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = load i8, i32 %x
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+3]]:3: error: 'load' needs a sized type, not '%t'
%t = type opaque
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = load %t, ptr %p
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: '{ i8 }' has no member 1
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = getelementptr {i8}, ptr %p, i32 0, i32 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: an index into the struct '{ i8 }' must be an i32 constant
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = getelementptr {i8}, ptr %p, i32 0, i32 %x
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: too many indices: 'i8' has no parts
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = getelementptr i8, ptr %p, i32 0, i32 0
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:33: error: '{ i8 }' has no member 1
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = extractvalue {i8} undef, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: the mask must hold constants from 0 to 1
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = shufflevector <1 x i8> undef, <1 x i8> undef, <1 x i32> <i32 2>
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: the function returns 'void', but this returns 'i32'
define void @f(i32 %x, ptr %p, i1 %c) {
  ret i32 %x
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: 'br' needs a condition of type i1, not 'i32'
define void @f(i32 %x, ptr %p, i1 %c) {
  br i32 %x, label %a, label %a
a:
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: argument 1 has type 'i32', but the function takes 'i8'
define void @f(i32 %x, ptr %p, i1 %c) {
  call void (i8) %p(i32 %x)
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: the intrinsic '@llvm.smax.i32' cannot be called as 'i32 (i32)'
define void @f(i32 %x, ptr %p, i1 %c) {
  call i32 @llvm.smax.i32(i32 %x)
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: the constraints ask for 0 results, 1 arguments and 0 labels
define void @f(i32 %x, ptr %p, i1 %c) {
  call void asm "", "r"()
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+1]]:1: error: type '%a' contains itself
%a = type { [1 x %b] }
%b = type { %a }

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: the function returns 'void', {{.*}} at a.c:7:5
define void @f() {
  ret i8 0, !dbg !DILocation(line: 7, column: 5, scope: !0)
}
!0 = distinct !DISubprogram(file: !DIFile(filename: "a.c", directory: ""))
