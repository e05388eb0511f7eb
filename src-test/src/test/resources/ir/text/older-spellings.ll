; PASSES:

; CHECK:      %node = type { ptr, ptr, ptr addrspace(2) }
; CHECK:      @start = global ptr @text
; CHECK:      define i32 @f(ptr readonly captures(none) %n) #0 {
; CHECK-NEXT:   %next = getelementptr %node, ptr %n, i64 0, i32 0
; CHECK-NEXT:   %cast = bitcast ptr %next to ptr
; CHECK-NEXT:   %v = load i32, ptr %cast, align 4
; CHECK:      attributes #0 = { memory(argmem: read) }
%word = type i32
%node = type { %node*, void (i8**, ...)*, i8 addrspace(2)* }
@text = constant [2 x i8] c"a\00"
@start = global i32* bitcast (i8* getelementptr inbounds ([2 x i8], [2 x i8]* @text, i32 0, i32 0) to i32*)

define i32 @f(%node* nocapture readonly %n) argmemonly readonly {
  %next = getelementptr %node, %node* %n, i64 0, i32 0
  %cast = bitcast %node** %next to i32*
  %v = load %word, %word* %cast
  ret i32 %v
}

; -----
declare void @llvm.lifetime.start.p0i8(i64, i8* nocapture)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
declare void @llvm.memset.p0i8.i32(i8*, i8, i32, i1)
declare i32 @llvm.ctlz.i32(i32)

; CHECK:      [[@LINE+15]]:3: warning: {{.*}} [obsolete-intrinsic]
; CHECK:      call void @llvm.lifetime.start.p0(ptr %a)
; CHECK-NEXT: call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 4 %p, ptr align 4 %b, i64 4, i1 false)
; CHECK-NEXT: call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 1, i1 true)
; CHECK-NEXT: call i32 @llvm.ctlz.i32(i32 1, i1 false)
; CHECK-NEXT: call i8 @llvm.umax.i8(i8 1, i8 2)
; CHECK-NEXT: call i32 @llvm.umax.i32(i32 1, i32 2)
; CHECK-NEXT: call i64 @llvm.readcyclecounter()
; CHECK-NOT:  p0i8
; CHECK:      declare i64 @llvm.readcyclecounter()
; CHECK-NOT:  p0i8
define void @f(i8* %p) {
  %a = alloca i32
  %b = bitcast i32* %a to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %b)
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %p)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* nonnull %p, i8* %b, i64 4, i32 4, i1 false)
  call void @llvm.memset.p0i8.i32(i8* %p, i8 0, i32 1, i1 true)
  call i32 @llvm.ctlz.i32(i32 1)
  call i8 @llvm.umax(i8 1, i8 2)
  call i32 @llvm.umax(i32 1, i32 2)
  call i64 @llvm.readcyclecounter()
  ret void
}

; -----
; CHECK:      define void @f(i32 %x, ptr %p) !dbg !3 {
; CHECK-NEXT: #dbg_declare(ptr %p, !4, !DIExpression(), !5)
; CHECK-NEXT: #dbg_value(!DIArgList(i32 %x, i32 1), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !5)
; CHECK-NEXT: #dbg_value(i32 %x, !6, !DIExpression(), !5)
; CHECK-NEXT: #dbg_label(!7, !5)
; CHECK-NOT:  llvm.dbg.value
define void @f(i32 %x, i32* %p) !dbg !3 {
  call void @llvm.dbg.declare(metadata i32* %p, metadata !4, metadata !DIExpression()), !dbg !5
  tail call void @llvm.dbg.value(metadata !DIArgList(i32 %x, i32 1), metadata !6, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)) nounwind, !dbg !5
  call void @llvm.dbg.value(metadata i32 %x, metadata !6, metadata !DIExpression()), !dbg !5
  call void @llvm.dbg.label(metadata !7), !dbg !5
  ret void
}
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, isDefinition: true, unit: !1)
!4 = !DILocalVariable(name: "p", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILocalVariable(name: "x", scope: !3)
!7 = !DILabel(scope: !3, name: "l", file: !2, line: 1)
