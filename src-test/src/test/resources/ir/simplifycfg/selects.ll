; PASSES: simplifycfg

@g = global i32 0

; CHECK-LABEL: @diamond(
; CHECK-NEXT:  entry:
; CHECK-NEXT:  %a = add nsw i32 %x, 1
; CHECK-NEXT:  %b = load i32, ptr @g, align 4{{$}}
; CHECK-NEXT:  %r = select i1 %c, i32 %a, i32 %b, !prof
; CHECK-NEXT:  ret i32 %r
define i32 @diamond(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %else, !prof !0
then:
  %a = add nsw i32 %x, 1
  br label %end
else:
  %b = load i32, ptr @g, !noundef !{}
  br label %end
end:
  %r = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %r
}

!0 = !{!"branch_weights", i32 9, i32 1}

; -----
; PASSES: simplifycfg<no-speculate-blocks>
; CHECK: phi i32
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %r = phi i32 [ 1, %then ], [ 2, %entry ]
  ret i32 %r
}

; -----
; OPTIONS: remarks
@g = global i32 0

define i32 @f(i1 %c, ptr %p, i32 %x) {
entry:
  br i1 %c, label %reads, label %second
reads:
; CHECK: [[@LINE+1]]:3: remark: the branch around this 'load' stays: {{.*}} [not-speculatable]
  %a = load i32, ptr %p
  br label %second
second:
  %b = phi i32 [ %a, %reads ], [ 0, %entry ]
  br i1 %c, label %watches, label %third
watches:
; CHECK: [[@LINE+1]]:3: remark: the branch around this 'load' stays: {{.*}} [not-speculatable]
  %d = load volatile i32, ptr @g
  br label %third
third:
  %e = phi i32 [ %d, %watches ], [ %b, %second ]
; CHECK: [[@LINE+1]]:3: remark: this branch stays: it guards a division, {{.*}} [too-costly]
  br i1 %c, label %divides, label %end
divides:
  %f = udiv i32 %x, 7
  br label %end
end:
  %r = phi i32 [ %f, %divides ], [ %e, %third ]
  ret i32 %r
}

; -----
; The assignment may not have happened, so the variable has no value to show.
; CHECK:      %a = add i32 %x, 1{{$}}
; CHECK-NEXT: #dbg_value(i32 poison, !4
; CHECK-NEXT: select i1 %c, i32 %a, i32 %x, !dbg
define i32 @f(i1 %c, i32 %x) !dbg !3 {
entry:
  br i1 %c, label %then, label %end, !dbg !5
then:
  %a = add i32 %x, 1, !dbg !5
    #dbg_value(i32 %a, !4, !DIExpression(), !5)
  br label %end
end:
  %r = phi i32 [ %a, %then ], [ %x, %entry ]
  ret i32 %r
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "f.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 7, column: 5, scope: !3)
