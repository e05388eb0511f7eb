; PASSES: mem2reg

; CHECK:      entry:
; CHECK-NEXT: #dbg_declare(ptr poison, !7, !DIExpression(), !5)
; CHECK-NEXT: #dbg_value(i32 0, !4, !DIExpression(), !5)
; CHECK-NEXT: #dbg_value(i32 poison, !6, !DIExpression(), !5)
; CHECK-NEXT: br i1
; CHECK:      then:
; CHECK-NEXT: #dbg_value(i32 1, !4, !DIExpression(), !5)
; CHECK:      %x.0 = phi i32
; CHECK-NEXT: #dbg_value(i32 %x.0, !4, !DIExpression(), !5)
; CHECK-NEXT: #dbg_value(i32 poison, !6, !DIExpression(), !5)
; CHECK-NEXT: #dbg_value(i32 %x.0, !7, !DIExpression(), !5)
define i32 @f(i1 %c) !dbg !3 {
entry:
  %x = alloca i32
  %unused = alloca i32
    #dbg_declare(ptr %x, !4, !DIExpression(), !5)
    #dbg_declare(ptr %x, !6, !DIExpression(DW_OP_plus_uconst, 2), !5)
    #dbg_declare(ptr %unused, !7, !DIExpression(), !5)
  store i32 0, ptr %x
  br i1 %c, label %then, label %end
then:
  store i32 1, ptr %x
  br label %end
end:
  %v = load i32, ptr %x
    #dbg_value(i32 %v, !7, !DIExpression(), !5)
  ret i32 %v
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "größe.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 7, column: 5, scope: !3)
!6 = !DILocalVariable(name: "upperHalf", scope: !3)
!7 = !DILocalVariable(name: "other", scope: !3)

; -----
; CHECK:      entry:
; CHECK-NEXT: #dbg_value(i32 0, !4, !DIExpression(), !5)
; CHECK:      then:
; CHECK-NEXT: #dbg_value(i32 1, !4, !DIExpression(), !5)
; CHECK:      %x.0 = phi i32
; CHECK-NEXT: #dbg_value(i32 %x.0, !4, !DIExpression(), !5)
; CHECK-NEXT: ret i32 %x.0
define i32 @f(i1 %c) !dbg !3 {
entry:
  %x = alloca i32
  store i32 0, ptr %x, !DIAssignID !6
    #dbg_assign(i32 0, !4, !DIExpression(), !6, ptr %x, !DIExpression(), !5)
  br i1 %c, label %then, label %end
then:
  store i32 1, ptr %x, !DIAssignID !7
    #dbg_assign(i32 1, !4, !DIExpression(), !7, ptr %x, !DIExpression(), !5)
  br label %end
end:
  %v = load i32, ptr %x
  ret i32 %v
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "größe.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 7, column: 5, scope: !3)
!6 = distinct !DIAssignID()
!7 = distinct !DIAssignID()
