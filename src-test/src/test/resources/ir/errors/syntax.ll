; PASSES:

; FAILS:
; CHECK: [[@LINE+2]]:8: error: expected an instruction, found 'lod'; did you mean 'load'? [syntax]
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = lod i32, ptr %p
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:17: error: expected ',', found 'ptr' [syntax]
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = load i32 ptr %p
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:13: error: expected a type, found 'doubel'; did you mean 'double'?
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = load doubel, ptr %p
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:13: error: expected a condition (eq, ne,
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = icmp olt i32 %x, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:12: error: expected a type, found 'exact'
define void @f(i32 %x, ptr %p, i1 %c) {
  %v = add exact i32 %x, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:31: error: an alignment must be a power of two
define void @f(i32 %x, ptr %p, i1 %c) {
  store i32 %x, ptr %p, align 3
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:8: error: unexpected character U+00A0 (NO-BREAK SPACE)
define void @f(i32 %x, ptr %p, i1 %c) {
  %v =  add i32 %x, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+2]]:4: error: unexpected character U+00E9
define void @f(i32 %x, ptr %p, i1 %c) {
  %é = add i32 %x, 1
  ret void
}

; -----
; FAILS:
; CHECK: [[@LINE+1]]:23: error: this string is never closed
@g = global [1 x i8] c"a

; -----
; FAILS:
; CHECK: [[@LINE+1]]:13: error: an integer type has 1 to 8388608 bits
@g = global i0 0

; -----
; FAILS:
; CHECK: [[@LINE+1]]:17: error: there is no pointer to 'void'; write 'ptr'
@g = global void* null

; -----
; FAILS:
; CHECK: [[@LINE+1]]:16: error: there is no pointer to 'ptr'
@g = global ptr* null

; -----
; FAILS:
; CHECK: [[@LINE+1]]:17: error: expected a value, found 'mul', which LLVM 22 has only as an instruction
@g = global i64 mul (i64 1, i64 2)

; -----
; FAILS:
; CHECK: [[@LINE+1]]:21: error: malformed rule 'i32:7' in the data layout
target datalayout = "e-i32:7"

; -----
; FAILS:
; CHECK: [[@LINE+2]]:1: error: 'target' must come before everything else
@g = global i8 0
target triple = "x86_64"

; -----
; FAILS:
; CHECK: [[@LINE+1]]:1: error: expected a function, global, type or metadata definition, found 'defin'; did you mean 'define'?
defin void @f()

; -----
; FAILS:
; CHECK: [[@LINE+1]]:19: error: expected an attribute, found 'nounwid'; did you mean 'nounwind'?
attributes #0 = { nounwid }

; -----
; FAILS:
; CHECK: [[@LINE+1]]:18: error: expected a field of '!DILocation', found 'lien:'; did you mean 'line:'?
!0 = !DILocation(lien: 1, scope: !0)

; -----
; FAILS:
; CHECK: [[@LINE+1]]:6: error: '!DILocation' needs the field 'scope'
!0 = !DILocation(line: 1)

; -----
; FAILS:
; CHECK: [[@LINE+1]]:24: error: expected an integer, found '!0'
!0 = !DILocation(line: !0, scope: !0)

; -----
; FAILS:
; CHECK: [[@LINE+1]]:29: error: the field 'scope' is given twice
!0 = !DILocation(scope: !0, scope: !0)
