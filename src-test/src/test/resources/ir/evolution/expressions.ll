; PASSES: print<scalar-evolution>

; CHECK-LABEL: Classifying expressions for: @folding
; CHECK:      %twice =
; CHECK-NEXT: -->  ((2 * %a) + %b) U: full-set S: full-set
; CHECK:      %back =
; CHECK-NEXT: -->  %a U:
; CHECK:      %common =
; CHECK-NEXT: -->  ((1 + %b) * %a) U:
; CHECK:      %not =
; CHECK-NEXT: -->  (-1 + (-1 * %a)) U:
; CHECK:      %field =
; CHECK-NEXT: -->  (4 * (zext i4 (trunc i32 (%a /u 4) to i4) to i32))<nuw><nsw> U: [0,61) S: [0,61)
; CHECK:      %rest =
; CHECK-NEXT: -->  ((-1 * (%a /u %b) * %b) + %a) U:
; CHECK:      %low =
; CHECK-NEXT: -->  (sext i8 (trunc i32 %a to i8) to i32) U: [-128,128) S: [-128,128)
; CHECK:      %most =
; CHECK-NEXT: -->  (%a smax %b) U:
; CHECK:      %member =
; CHECK-NEXT: -->  (4 + (12 * %w) + %p) U:
; CHECK:      %bytes =
; CHECK-NEXT: -->  (4 + (12 * %w)) U:
; CHECK:      %scalable =
; CHECK-NEXT: -->  ((16 * vscale) + %p) U:
define void @folding(i32 %a, i32 %b, i64 %w, ptr %p) {
  %sum = add i32 %a, %b
  %twice = add i32 %sum, %a
  %back = sub i32 %twice, %sum
  %product = mul i32 %a, %b
  %common = add i32 %product, %a
  %not = xor i32 %a, -1
  %field = and i32 %a, 60
  %rest = urem i32 %a, %b
  %up = shl i32 %a, 24
  %low = ashr i32 %up, 24
  %less = icmp slt i32 %a, %b
  %most = select i1 %less, i32 %b, i32 %a
  %member = getelementptr { i32, [2 x i32] }, ptr %p, i64 %w, i32 1
  %from = ptrtoint ptr %p to i64
  %to = ptrtoint ptr %member to i64
  %bytes = sub i64 %to, %from
  %scalable = getelementptr <vscale x 4 x i32>, ptr %p, i64 1
  ret void
}

; CHECK-LABEL: Classifying expressions for: @widths
; CHECK:      %bit =
; CHECK-NEXT: -->  (true + %c) U:
; CHECK:      %gap =
; CHECK-NEXT: -->  18446744073709551616 U: [18446744073709551616,18446744073709551617)
; CHECK:      %huge =
; CHECK-NEXT: -->  %huge U: full-set S: full-set
define void @widths(i1 %c, i128 %x, i5000 %y) {
  %bit = xor i1 %c, true
  %far = add i128 %x, 18446744073709551616
  %gap = sub i128 %far, %x
  %huge = add i5000 %y, 1
  ret void
}

; CHECK-LABEL: Classifying expressions for: @ranges
; CHECK:      %next =
; CHECK-NEXT: -->  (1 + %a)<nuw><nsw> U: [2,11) S: [2,11)
; CHECK:      %loaded =
; CHECK-NEXT: -->  %loaded U: [-4,4) S: [-4,4)
; CHECK:      %slot =
; CHECK-NEXT: -->  %slot U: [8,-15)
define void @ranges(i32 range(i32 1, 10) %a, ptr %p) {
  %next = add i32 %a, 1
  %loaded = load i8, ptr %p, !range !0
  %slot = alloca i64, align 8
  ret void
}

; The first sum is sure to run and to reach a divisor. The second is not.
; CHECK-LABEL: Classifying expressions for: @flags
; CHECK:      %sure =
; CHECK-NEXT: -->  (1 + %a)<nsw> U:
; CHECK:      %unsure =
; CHECK-NEXT: -->  (1 + %b) U:
define void @flags(i32 %a, i32 %b, i1 %c) {
  %sure = add nsw i32 %a, 1
  %first = udiv i32 1, %sure
  br i1 %c, label %then, label %end
then:
  %unsure = add nsw i32 %b, 1
  %second = udiv i32 1, %unsure
  br label %end
end:
  ret void
}

!0 = !{i8 -4, i8 4}

; -----
; Such a pointer is more than its offset.
target datalayout = "ni:1-p2:128:128:128:64"
; CHECK:      -->  %unstable U:
; CHECK:      -->  %fat U:
define void @f(ptr addrspace(1) %p, ptr addrspace(2) %q) {
  %unstable = ptrtoint ptr addrspace(1) %p to i64
  %fat = ptrtoint ptr addrspace(2) %q to i128
  ret void
}
