; PASSES:

; Nodes keep their numbers. Those written in place are numbered after the last.
; CHECK:      load i8, ptr @0, align 1, !range !41, !noundef !42, !my\20kind !10
; CHECK-NEXT: call void @llvm.experimental.noalias.scope.decl(metadata !30)
; CHECK:      !list = !{!10, !20, !21, !22, !40}
; CHECK:      !10 = distinct !{!10, null, !"\C3\A9\22", ptr @0, double 1.000000e+00, !43}
; CHECK-NEXT: !20 = !DITemplateValueParameter(name: "\C3\A9", type: null, value: ptr @0)
; CHECK-NEXT: !21 = !DIDerivedType(tag: DW_TAG_member, baseType: !44, flags: DIFlagPublic | DIFlagBitField, extraData: i64 0)
; CHECK-NEXT: !22 = !GenericDINode(tag: 3, header: "h", operands: {!10, null})
; CHECK:      !40 = !DIExpression(DW_OP_deref)
; CHECK-NEXT: !41 = !{i8 0, i8 2}
; CHECK-NEXT: !42 = !{}
; CHECK-NEXT: !43 = !{!10}
; CHECK-NEXT: !44 = !DIBasicType(name: "int")
@7 = global i8 0

define void @f() {
  load i8, ptr @7, !my\20kind !10, !noundef !{}, !range !{i8 0, i8 2}
  call void @llvm.experimental.noalias.scope.decl(metadata !30)
  ret void
}

!list = !{!10, !20}
!list = !{!21, !22, !40}
!20 = !DITemplateValueParameter(name: "é", type: null, value: i8* @7)
!10 = distinct !{!10, null, !"é\22", ptr @7, double 1.0, !{!10}}
!21 = !DIDerivedType(tag: DW_TAG_member, ; a comment
                     baseType: !DIBasicType(name: "int"), flags: DIFlagPublic|DIFlagBitField, extraData: i64 0)
!22 = !GenericDINode(tag: 3, header: "h", operands: {!10, null})
!30 = !{!31}
!31 = !{!31, !32}
!32 = !{!32}
!40 = !DIExpression(DW_OP_deref)
