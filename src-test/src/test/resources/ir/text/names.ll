; PASSES:

; Unnamed values and globals are renumbered; names stay, in quotes where they need them.
; CHECK:      %"a type" = type { %0 }
; CHECK:      @0 = global ptr @1
; CHECK-NEXT: @"gr\C3\B6\C3\9Fe" = global %"a type" zeroinitializer
; CHECK:      define i32 @1(i32 %0, i32 %plain, i32 %1) {
; CHECK-NEXT:   %3 = add i32 %0, %1
; CHECK-NEXT:   %4 = add i32 %3, %plain
; CHECK-NEXT:   %"1st$" = add i32 %4, 1
; CHECK-NEXT:   br label %"a b"
; CHECK:      "a b":  ; preds = %2
; CHECK-NEXT:   br label %5
; CHECK:      5:  ; preds = %"a b"
; CHECK-NEXT:   ret i32 %"1st$"
; CHECK:      -x.y:  ; No predecessors!
%"a type" = type { %0 }
%0 = type { i8 }
@3 = global ptr @1000000000
@"größe" = global %"a type" zeroinitializer

define i32 @1000000000(i32, i32 %"plain", i32 %4) {
  %10 = add i32 %0, %4 /* numbers may skip */
  add i32 %10, %plain
  %"1st$" = add i32 %11, 1
  br label %"a\20b"
"a b":
  br label %12
  ret i32 %"1st$"
-x.y:
  unreachable
}
