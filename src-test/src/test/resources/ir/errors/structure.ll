; PASSES:

; FAILS:
; CHECK: [[@LINE+3]]:1: error: the block before 'next:' does not end in a terminator such as 'br' or 'ret' [invalid-terminator]
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = add i32 %x, 1
next:
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+3]]:3: error: nothing may branch to the entry block '%entry'
define void @f(i32 %x, ptr %p, i1 %c) {
entry:
  br label %entry
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: '%7' is used before its definition, which does not dominate this use [dominance]
define void @f(i32 %x, ptr %p, i1 %c) {
  %5 = add i32 %7, 1
  %7 = add i32 %x, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: '%v' is used in its own definition
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = add i32 %v, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+7]]:3: error: the definition of '%v' does not dominate this use
define void @f(i32 %x, ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %v = add i32 %x, 1
  br label %b
b:
  store i32 %v, ptr %p
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+7]]:3: error: the definition of '%v' does not dominate the edge from '%0'
define void @f(i32 %x, ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %v = add i32 %x, 1
  br label %b
b:
  phi i32 [%v, %a], [%v, %0]
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+7]]:3: error: the definition of '%r' does not dominate this use
define i32 @f(ptr %p) personality ptr null {
  %r = invoke i32 %p() to label %done unwind label %pad
pad:
  landingpad i8 cleanup
  br label %done
done:
  ret i32 %r
}

; -----
; FAILS:
; CHECK: [[@LINE+4]]:3: error: phi lacks a value for an edge from '%0' [invalid-phi]
define void @f(i32 %x, ptr %p, i1 %c) {
  br i1 %c, label %a, label %a
a:
  phi i32 [1, %0]
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+4]]:3: error: phi has two different values for the edges from '%0'
define void @f(i32 %x, ptr %p, i1 %c) {
  br i1 %c, label %a, label %a
a:
  phi i32 [1, %0], [2, %0]
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+4]]:3: error: phi has more values for '%0' than there are edges from it
define void @f(i32 %x, ptr %p, i1 %c) {
  br label %a
a:
  phi i32 [1, %0], [1, %0]
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+4]]:3: error: phi names '%a', which is not a predecessor of '%a'
define void @f(i32 %x, ptr %p, i1 %c) {
  br label %a
a:
  phi i32 [1, %a]
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+5]]:3: error: phis must come first in their block, but this one follows 'add'
define void @f(i32 %x, ptr %p, i1 %c) {
  br label %a
a:
  add i8 1, 1
  phi i32 [1, %0]
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: case '1' is listed twice [invalid-operation]
define void @f(i32 %x, ptr %p, i1 %c) {
  switch i32 %x, label %a [i32 1, label %a i32 1, label %a]
a:
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: '%pad' must start with a landing pad
define i32 @f(ptr %p) personality ptr null {
  invoke void %p() to label %pad unwind label %pad
pad:
  ret i32 0
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: only an invoke's unwind edge may lead to the landing pad in '%pad'
define i32 @f(ptr %p) personality ptr null {
  br label %pad
pad:
  landingpad i8 cleanup
  ret i32 0
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: 'resume' needs a function that has a 'personality'
define void @f(i32 %x, ptr %p, i1 %c) {
  resume i32 %x
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: a 'musttail' call must be followed by a 'ret' of its result
define void @f(i32 %x, ptr %p, i1 %c) {
  musttail call void @f(i32 %x, ptr %p, i1 %c)
  unreachable
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: 'load' cannot have the ordering 'release' here
define void @f(i32 %x, ptr %p, i1 %c) {
  load atomic i32, ptr %p release, align 4
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: argument 2 of '@llvm.abs.i32' must be a literal number
define void @f(i32 %x, ptr %p, i1 %c) {
  call i32 @llvm.abs.i32(i32 %x, i1 %c)
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: a lifetime marker needs an alloca, which '%p' is not
define void @f(i32 %x, ptr %p, i1 %c) {
  call void @llvm.lifetime.start.p0(ptr %p)
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: '!nonnull' belongs on a load of a pointer [invalid-attribute]
define void @f(i32 %x, ptr %p, i1 %c) {
  load i8, ptr %p, !nonnull !{}
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:3: error: '!range' belongs on a load or call of the integer type
define void @f(i32 %x, ptr %p, i1 %c) {
  load i8, ptr %p, !range !{i16 0, i16 1}
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+1]]:1: error: attribute 'nonnull' does not apply to type 'i8'
declare void @f(i8 nonnull)

; -----
; FAILS:
; CHECK: [[@LINE+1]]:20: error: the attributes 'signext' and 'zeroext' exclude each other
declare void @f(i8 zeroext signext)

; -----
; FAILS:
; CHECK: [[@LINE+1]]:20: error: attribute 'cold' does not apply to a parameter
declare void @f(i8 cold)

; -----
; FAILS:
; CHECK: [[@LINE+1]]:1: error: 'optnone' requires 'noinline'
define void @f() optnone { ret void }

; -----
; FAILS:
; CHECK: [[@LINE+1]]:1: error: a declaration cannot have 'internal' linkage
declare internal void @f()

; -----
; FAILS:
; CHECK: [[@LINE+1]]:1: error: aliases cannot form a cycle
@a = alias i8, ptr @b
@b = alias i8, ptr @a

; -----
; FAILS:
; CHECK: [[@LINE+1]]:24: error: a module flag must be a behaviour number, a name and a value
!llvm.module.flags = !{!0}
!0 = !{}
