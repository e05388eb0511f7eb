; PASSES: print<scalar-evolution>
; OPTIONS: remarks

; CHECK: remark: '%constants' is %obj + (%c ? 40 : 16) [choice]
; CHECK: remark: '%right' is %obj + (%c ? 40 : %x) [choice]
; CHECK: remark: '%left' is %obj + (%c ? %x : 16) [choice]
; CHECK: remark: '%near' is %obj + (%c ? 0 : 8) + %x [choice]
; CHECK: remark: '%apart' has no closed form: neither offset is constant, nor is their difference [variable-offsets]
; CHECK: remark: '%either' has no closed form: the two pointers have different bases [different-bases]
; CHECK:      %constants = select
; CHECK-NEXT: -->  (40 + (-24 umin (-1 + (-1 * (sext i1 %c to i64))<nsw>)<nsw>) + %obj) U:
; CHECK-NEXT: %right = select
; CHECK-NEXT: -->  (40 + ((-1 + (-1 * (sext i1 %c to i64))<nsw>)<nsw> umin_seq (-40 + %x)) + %obj) U:
; CHECK-NEXT: %left = select
; CHECK-NEXT: -->  (16 + ((sext i1 %c to i64) umin_seq (-16 + %x)) + %obj) U:
; CHECK:      -->  %apart U:
; CHECK:      -->  %either U:
; CHECK:      -->  %number U: [16,41)
define void @f(i1 %c, ptr %obj, ptr %other, i64 %x, i64 %y) {
  %forty = getelementptr i8, ptr %obj, i64 40
  %sixteen = getelementptr i32, ptr %obj, i64 4
  %at.x = getelementptr i8, ptr %obj, i64 %x
  %at.y = getelementptr i8, ptr %obj, i64 %y
  %past.x = getelementptr i8, ptr %at.x, i64 8
  %constants = select i1 %c, ptr %forty, ptr %sixteen
  %right = select i1 %c, ptr %forty, ptr %at.x
  %left = select i1 %c, ptr %at.x, ptr %sixteen
  %near = select i1 %c, ptr %at.x, ptr %past.x
  %apart = select i1 %c, ptr %at.x, ptr %at.y
  %either = select i1 %c, ptr %obj, ptr %other
  %number = select i1 %c, i64 40, i64 16
  ret void
}

; -----
; CHECK: remark: '%computed' is %obj + (%c ? 2 * %x : 0) [choice]
; CHECK: remark: '%loaded' has no closed form: {{.*}} [unavailable]
define void @f(i1 %c, ptr %obj, i64 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %near = getelementptr i16, ptr %obj, i64 %x
  %y = load i64, ptr %obj
  %far = getelementptr i8, ptr %obj, i64 %y
  br label %join
join:
  %computed = phi ptr [ %obj, %entry ], [ %near, %then ]
  %loaded = phi ptr [ %far, %then ], [ %obj, %entry ]
  ret void
}

; -----
; The minimum is the same node, so the two cancel.
; CHECK:      %nothing = sub
; CHECK-NEXT: -->  0 U:
define void @f(i1 %c, ptr %obj, i64 %x) {
  %at = getelementptr i8, ptr %obj, i64 %x
  %chosen = select i1 %c, ptr %at, ptr %obj
  %mask = sext i1 %c to i64
  %masked = call i64 @llvm.umin.i64(i64 %x, i64 %mask)
  %same = getelementptr i8, ptr %obj, i64 %masked
  %first = ptrtoint ptr %chosen to i64
  %second = ptrtoint ptr %same to i64
  %nothing = sub i64 %first, %second
  ret void
}
