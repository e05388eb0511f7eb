; PASSES:

; CHECK-LABEL: @arithmetic(
; CHECK-NEXT: add nuw nsw i7 %a, -1
; CHECK-NEXT: ashr exact i7
; CHECK-NEXT: or disjoint i7
; CHECK-NEXT: zext nneg i7 %3 to i32
; CHECK-NEXT: trunc nuw nsw i32
; CHECK-NEXT: icmp samesign ult i7
; CHECK-NEXT: fneg nnan afn double
; CHECK-NEXT: frem fast double
; CHECK-NEXT: fcmp ninf uno double
; CHECK-NEXT: select nsz i1 %9, double
; CHECK-NEXT: fptrunc contract double %10 to half
; CHECK-NEXT: freeze half
define void @arithmetic(i7 %a, double %x) {
  %1 = add nsw nuw i7 %a, 127
  %2 = ashr exact i7 %1, 1
  %3 = or disjoint i7 %2, %a
  %4 = zext nneg i7 %3 to i32
  %5 = trunc nsw nuw i32 %4 to i1
  %6 = icmp samesign ult i7 %a, %3
  %7 = fneg afn nnan double %x
  %8 = frem nnan ninf nsz arcp contract afn reassoc double %7, 2.0
  %9 = fcmp ninf uno double %8, %x
  %10 = select nsz i1 %9, double %x, double %8
  %11 = fptrunc contract double %10 to half
  %12 = freeze half %11
  ret void
}

; CHECK-LABEL: @memory(
; CHECK-NEXT: alloca i64, align 8
; CHECK-NEXT: alloca inalloca i32, i64 %n, align 4, addrspace(3)
; CHECK-NEXT: load volatile i64, ptr %p, align 4
; CHECK-NEXT: store atomic volatile i32 1, ptr %p syncscope("agent") release, align 4
; CHECK-NEXT: fence syncscope("singlethread") acq_rel
; CHECK-NEXT: cmpxchg weak volatile ptr %p, i64 1, i64 2 seq_cst monotonic, align 8
; CHECK-NEXT: atomicrmw fmaximum ptr %p, float 1.000000e+00 acquire, align 4
; CHECK-NEXT: getelementptr nusw nuw [2 x { i8, i8 }], ptr %p, <2 x i64> %v, i8 1, i32 1
; CHECK-NEXT: va_arg ptr %p, double
define void @memory(ptr %p, i64 %n, <2 x i64> %v) {
  alloca i64, i32 1
  alloca inalloca i32, i64 %n, addrspace(3)
  load volatile i64, ptr %p
  store atomic volatile i32 1, ptr %p syncscope("agent") release, align 4
  fence syncscope("singlethread") acq_rel
  cmpxchg weak volatile ptr %p, i64 1, i64 2 seq_cst monotonic
  atomicrmw fmaximum ptr %p, float 1.0 acquire
  getelementptr nuw nusw [2 x {i8, i8}], ptr %p, <2 x i64> %v, i8 1, i32 1
  va_arg ptr %p, double
  ret void
}

; CHECK-LABEL: @parts(
; CHECK-NEXT: shufflevector <2 x i8> %v, <2 x i8> undef, <3 x i32> <i32 3, i32 poison, i32 0>
; CHECK-NEXT: shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> <i32 1, i32 1>
; CHECK-NEXT: insertelement <vscale x 4 x i8> splat (i8 1), i8 2, i64 0
; CHECK-NEXT: extractelement <3 x i8> %1, i1 true
; CHECK-NEXT: insertvalue { i1, [2 x i8] } poison, i8 %4, 1, 1
; CHECK-NEXT: extractvalue { i1, [2 x i8] } %5, 1, !note !0
define void @parts(<2 x i8> %v, target("device.image", void, 1, 0) %image) {
  %1 = shufflevector <2 x i8> %v, <2 x i8> undef, <3 x i32> <i32 3, i32 undef, i32 0>
  %2 = shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> splat (i32 1)
  %3 = insertelement <vscale x 4 x i8> splat (i8 1), i8 2, i64 0
  %4 = extractelement <3 x i8> %1, i1 1
  %5 = insertvalue {i1, [2 x i8]} poison, i8 %4, 1, 1
  %6 = extractvalue {i1, [2 x i8]} %5, 1, !note !{}
  ret void
}

; -----
; CHECK-LABEL: define i32 @calls(
; CHECK-NEXT: notail call nnan coldcc noundef float %p(i8 zeroext 1) #0 [ "deopt"(i32 1, ptr %p), "empty"() ]
; CHECK-NEXT: call i32 (ptr, ...) @calls(ptr null, double 1.000000e+00)
; CHECK-NEXT: callbr i32 asm sideeffect inteldialect "jmp ${1:l}\0A", "=r,!i,~{memory}"()
; CHECK-NEXT:   to label %next [label %jump]
; CHECK:      switch i32 %3, label %jump [
; CHECK-NEXT:   i32 -1, label %last
; CHECK-NEXT: ]
; CHECK:      indirectbr ptr %p, [label %next, label %last]
; CHECK:      musttail call i32 (ptr, ...) @calls(ptr %p, ...)
define i32 @calls(ptr %p, ...) {
  %1 = notail call nnan coldcc noundef float (i8) %p(i8 zeroext 1) nounwind ["deopt"(i32 1, ptr %p), "empty"()]
  %2 = call i32 (ptr, ...) @calls(ptr null, double 1.0)
  %3 = callbr i32 asm sideeffect inteldialect "jmp ${1:l}\0A", "=r,!i,~{memory}"() to label %next [label %jump]
next:
  switch i32 %3, label %jump [ i32 -1, label %last ]
jump:
  indirectbr ptr %p, [label %next, label %last]
last:
  %r = musttail call i32 (ptr, ...) @calls(ptr %p, ...)
  ret i32 %r
}

; -----
declare i32 @personality(...)

; CHECK-LABEL: @itanium(
; CHECK-NEXT: invoke i32 (...) @personality()
; CHECK-NEXT:   to label %done unwind label %pad
; CHECK:      landingpad { ptr, i32 }
; CHECK-NEXT:   cleanup
; CHECK-NEXT:   catch ptr null
; CHECK-NEXT:   filter [0 x ptr] zeroinitializer
; CHECK-NEXT: resume { ptr, i32 } %caught
define i32 @itanium() personality ptr @personality {
  %r = invoke i32 (...) @personality() to label %done unwind label %pad
done:
  ret i32 %r
pad:
  %caught = landingpad {ptr, i32} cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume {ptr, i32} %caught
}

; CHECK-LABEL: @funclets(
; CHECK: %choice = catchswitch within none [label %handler] unwind label %cleanup
; CHECK: %catch = catchpad within %choice [ptr null, i32 64]
; CHECK: catchret from %catch to label %done
; CHECK: %clean = cleanuppad within none []
; CHECK: cleanupret from %clean unwind to caller
define void @funclets() personality ptr @personality {
  invoke void @funclets() to label %done unwind label %dispatch
dispatch:
  %choice = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %choice [ptr null, i32 64]
  catchret from %catch to label %done
cleanup:
  %clean = cleanuppad within none []
  cleanupret from %clean unwind to caller
done:
  ret void
}

; -----
; For a target whose layout is not known here, opt is left to choose alignments.
target triple = "armv7-linux-gnueabihf"

; CHECK: load i64, ptr %p{{$}}
define i64 @f(ptr %p) {
  %v = load i64, ptr %p
  ret i64 %v
}

; -----
target datalayout = "P1"

; CHECK:      define void @f(<2 x ptr> writeonly %lanes, ptr %p) addrspace(1) {
; CHECK-NEXT: call addrspace(0) void asm "nop", ""()
; CHECK-NEXT: call addrspace(1) void @f(
; CHECK:      declare { x86_amx, x86_amx } @llvm.tiles() addrspace(1)
define void @f(<2 x ptr> writeonly %lanes, ptr %p) {
  call void asm "nop", ""()
  call void @f(<2 x ptr> %lanes, ptr %p)
  ret void
}
declare {x86_amx, x86_amx} @llvm.tiles()
