; PASSES:

; CHECK:      @wrapped = global i8 44
; CHECK-NEXT: @bit = global i1 true
; CHECK-NEXT: @wide = global i200 -340282366920938463463374607431768211457
; CHECK-NEXT: @top = global i64 -1
; CHECK-NEXT: @unsigned = global i32 255
; CHECK-NEXT: @signed = global i32 -1
@wrapped = global i8 300
@bit = global i1 1
@wide = global i200 -340282366920938463463374607431768211457
@top = global i64 18446744073709551615
@unsigned = global i32 u0xFF
@signed = global i32 s0xFF

; -----
; CHECK:      double 3.000000e-01, double 0x3FE6666666666666, double -0.000000e+00, double 1.500000e+300, double 4.940660e-324, double 0x7FF8000000000001]
; CHECK-NEXT: float 5.000000e-01, float 0x3FB99999A0000000, float 0x7FF0000020000000]
; CHECK-NEXT: { half 0xH3C00, bfloat 0xRC000, x86_fp80 0xK3FFFA000000000000000, fp128 0xL00000000000000013FFF800000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }
@doubles = global [6 x double] [double 0.3, double 0.7, double -0., double +1.5E300, double 0x1, double 0x7FF8000000000001]
@floats = global [3 x float] [float 0x3FE0000000000000, float 0x3FB99999A0000000, float 0x7FF0000020000000]
@others = global {half, bfloat, x86_fp80, fp128, ppc_fp128} {half 1.0, bfloat 0xRC000, x86_fp80 0xK3FFFA000000000000000, fp128 0xL00000000000000013FFF800000000000, ppc_fp128 0xM3FF00000000000000000000000000000}

; -----
; Aggregates take their shortest form.
; CHECK:      @zero = global { i8, ptr, [2 x float] } zeroinitializer
; CHECK-NEXT: @bytes = global [3 x i8] c"A\0A\\"
; CHECK-NEXT: @text = global [6 x i8] c"\C3\A9\22\\q\00"
; CHECK-NEXT: @splat = global <2 x i32> splat (i32 7)
; CHECK-NEXT: @unknown = global <{ i8, i16 }> undef
; CHECK-NEXT: @mixed = global <{ i8, <2 x i1> }> <{ i8 poison, <2 x i1> <i1 true, i1 false> }>
@zero = global {i8, ptr, [2 x float]} {i8 0, ptr null, [2 x float] [float 0.0, float 0.0]}
@bytes = global [3 x i8] [i8 65, i8 10, i8 92]
@text = global [6 x i8] c"é\22\q\00"
@splat = global <2 x i32> <i32 7, i32 7>
@unknown = global <{i8, i16}> <{i8 undef, i16 undef}>
@mixed = global <{i8, <2 x i1>}> <{i8 poison, <2 x i1> <i1 1, i1 0>}>

; -----
; CHECK:      @field = global ptr getelementptr inbounds nuw inrange(-4, 4) ({ i32, i32 }, ptr @pair, i64 0, i32 1)
; CHECK-NEXT: @distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @field to i64), i64 ptrtoaddr (ptr @pair to i64)) to i32)
; CHECK-NEXT: @far = global ptr addrspace(1) addrspacecast (ptr inttoptr (i64 16 to ptr) to ptr addrspace(1))
; CHECK-NEXT: @folded = global i8 1
; CHECK-NEXT: @signed = global ptr ptrauth (ptr @pair, i32 2, i64 7)
; CHECK-NEXT: @code = global [3 x ptr] [ptr blockaddress(@f, %1), ptr no_cfi @f, ptr dso_local_equivalent @f]
@pair = global {i32, i32} zeroinitializer
@field = global ptr getelementptr nuw inbounds inrange(-4, 4) ({i32, i32}, ptr @pair, i64 0, i32 1)
@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @field to i64), i64 ptrtoaddr (ptr @pair to i64)) to i32)
@far = global ptr addrspace(1) addrspacecast (ptr inttoptr (i64 16 to ptr) to ptr addrspace(1))
@folded = global i8 trunc (i32 add (i32 255, i32 2) to i8)
@signed = global ptr ptrauth (ptr @pair, i32 2, i64 7, ptr null)
@code = global [3 x ptr] [ptr blockaddress(@f, %7), ptr no_cfi @f, ptr dso_local_equivalent @f]

define void @f() {
  br label %7
7:
  br label %named
named:
  ret void
}

; CHECK: ret ptr blockaddress(@f, %named)
define ptr @later() {
  ret ptr blockaddress(@f, %named)
}
