; ModuleID = 'numbers.c'
source_filename = "numbers.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.__va_list_tag = type { i32, i32, ptr, ptr }

@landing = internal global [64 x i64] zeroinitializer, align 16, !dbg !0
@.str = private unnamed_addr constant [4 x i8] c"%d\0A\00", align 1, !dbg !10
@.str.1 = private unnamed_addr constant [9 x i8] c"gr\C3\B6\C3\9Fer\00", align 1, !dbg !16
@seed = internal global i32 7, align 4, !dbg !36
@.str.2 = private unnamed_addr constant [29 x i8] c"%a %a %.17g %e %10.3f|%-8g|\0A\00", align 1, !dbg !21
@.str.3 = private unnamed_addr constant [20 x i8] c"%a %a %a %.9f %.9f\0A\00", align 1, !dbg !26
@.str.4 = private unnamed_addr constant [11 x i8] c"%d %lu %g\0A\00", align 1, !dbg !31
@.str.5 = private unnamed_addr constant [30 x i8] c"%016lx %lu %d %d %#o %+5d %c\0A\00", align 1, !dbg !39
@.str.6 = private unnamed_addr constant [10 x i8] c"%d %d %d\0A\00", align 1, !dbg !44
@.str.7 = private unnamed_addr constant [6 x i8] c"%s-%d\00", align 1, !dbg !49
@.str.8 = private unnamed_addr constant [10 x i8] c"truncated\00", align 1, !dbg !54
@.str.9 = private unnamed_addr constant [23 x i8] c"%s %d %zu %d %g %d %g\0A\00", align 1, !dbg !56
@.str.10 = private unnamed_addr constant [2 x i8] c"u\00", align 1, !dbg !61

; Function Attrs: nounwind uwtable
define dso_local noundef i32 @main() local_unnamed_addr #0 !dbg !81 {
  %1 = alloca i32, align 4, !DIAssignID !86
    #dbg_assign(i1 poison, !85, !DIExpression(), !86, ptr %1, !DIExpression(), !87)
  call void @llvm.lifetime.start.p0(ptr nonnull %1), !dbg !88
  store volatile i32 0, ptr %1, align 4, !dbg !89, !tbaa !77, !DIAssignID !90
    #dbg_assign(i32 0, !85, !DIExpression(), !90, ptr %1, !DIExpression(), !87)
  %2 = call i32 @_setjmp(ptr noundef nonnull @landing) #15, !dbg !91
  %3 = icmp slt i32 %2, 3, !dbg !93
  %4 = load volatile i32, ptr %1, align 4, !dbg !87, !tbaa !77
  br i1 %3, label %5, label %7, !dbg !94

5:                                                ; preds = %0
  %6 = add nsw i32 %4, 1, !dbg !95
  store volatile i32 %6, ptr %1, align 4, !dbg !96, !tbaa !77, !DIAssignID !97
    #dbg_assign(i32 %6, !85, !DIExpression(), !97, ptr %1, !DIExpression(), !87)
  call void @longjmp(ptr noundef nonnull @landing, i32 noundef %6) #16, !dbg !98
  unreachable, !dbg !98

7:                                                ; preds = %0
  %8 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str, i32 noundef %4), !dbg !99
    #dbg_value(float 0x3FB99999A0000000, !100, !DIExpression(), !109)
    #dbg_value(double 1.000000e-01, !105, !DIExpression(), !109)
    #dbg_value(i32 1, !106, !DIExpression(), !111)
  br label %9, !dbg !112

9:                                                ; preds = %9, %7
  %10 = phi i32 [ 1, %7 ], [ %23, %9 ]
  %11 = phi double [ 1.000000e-01, %7 ], [ %22, %9 ]
  %12 = phi float [ 0x3FB99999A0000000, %7 ], [ %17, %9 ]
    #dbg_value(i32 %10, !106, !DIExpression(), !111)
    #dbg_value(double %11, !105, !DIExpression(), !109)
    #dbg_value(float %12, !100, !DIExpression(), !109)
  %13 = load volatile i32, ptr @seed, align 4, !dbg !113, !tbaa !77
  %14 = add nsw i32 %13, %10, !dbg !115
  %15 = sitofp i32 %14 to float, !dbg !116
  %16 = fdiv float 1.000000e+00, %15, !dbg !117
  %17 = call float @llvm.fmuladd.f32(float %12, float 0x3FFB333340000000, float %16), !dbg !118
    #dbg_value(float %17, !100, !DIExpression(), !109)
  %18 = load volatile i32, ptr @seed, align 4, !dbg !119, !tbaa !77
  %19 = add nsw i32 %18, %10, !dbg !120
  %20 = sitofp i32 %19 to double, !dbg !121
  %21 = fdiv double -1.000000e+00, %20, !dbg !122
  %22 = call double @llvm.fmuladd.f64(double %11, double 1.700000e+00, double %21), !dbg !123
    #dbg_value(double %22, !105, !DIExpression(), !109)
  %23 = add nuw nsw i32 %10, 1, !dbg !124
    #dbg_value(i32 %23, !106, !DIExpression(), !111)
  %24 = icmp eq i32 %23, 40, !dbg !125
  br i1 %24, label %25, label %9, !dbg !126, !llvm.loop !127

25:                                               ; preds = %9
  %26 = fpext float %17 to double, !dbg !132
  %27 = load volatile i32, ptr @seed, align 4, !dbg !133, !tbaa !77
  %28 = sitofp i32 %27 to double, !dbg !133
  %29 = call double @sqrt(double noundef %28) #17, !dbg !134, !tbaa !77
  %30 = load volatile i32, ptr @seed, align 4, !dbg !135, !tbaa !77
  %31 = add nsw i32 %30, -7, !dbg !136
  %32 = sitofp i32 %31 to double, !dbg !137
  %33 = fdiv double 1.000000e+00, %32, !dbg !138
  %34 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.2, double noundef %26, double noundef %22, double noundef %29, double noundef %22, double noundef %26, double noundef %33), !dbg !139
  %35 = fneg double %22, !dbg !140
  %36 = call double @llvm.floor.f64(double %35), !dbg !141
  %37 = call double @fmod(double noundef %22, double noundef 3.000000e+00) #17, !dbg !142, !tbaa !77
  %38 = call double @llvm.fma.f64(double %22, double 3.000000e-01, double %26), !dbg !143
  %39 = load volatile i32, ptr @seed, align 4, !dbg !144, !tbaa !77
  %40 = sitofp i32 %39 to double, !dbg !144
  %41 = call double @sin(double noundef %40) #17, !dbg !145, !tbaa !77
  %42 = load volatile i32, ptr @seed, align 4, !dbg !146, !tbaa !77
  %43 = sitofp i32 %42 to double, !dbg !146
  %44 = call double @exp(double noundef %43) #17, !dbg !147, !tbaa !77
  %45 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.3, double noundef %36, double noundef %37, double noundef %38, double noundef %41, double noundef %44), !dbg !148
  %46 = fneg float %17, !dbg !149
  %47 = fptosi float %46 to i32, !dbg !150
  %48 = fmul double %26, 1.000000e+10, !dbg !151
  %49 = fptoui double %48 to i64, !dbg !152
  %50 = load volatile i32, ptr @seed, align 4, !dbg !153, !tbaa !77
  %51 = sitofp i32 %50 to x86_fp80, !dbg !154
  %52 = fdiv x86_fp80 %51, 0xK4000C000000000000000, !dbg !155
  %53 = fptrunc x86_fp80 %52 to double, !dbg !156
  %54 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.4, i32 noundef %47, i64 noundef %49, double noundef %53), !dbg !157
  %55 = load volatile i32, ptr @seed, align 4, !dbg !158, !tbaa !77
  %56 = sext i32 %55 to i128, !dbg !171
    #dbg_value(i128 %56, !161, !DIExpression(), !172)
    #dbg_value(i32 0, !163, !DIExpression(), !173)
  br label %57, !dbg !174

57:                                               ; preds = %57, %25
  %58 = phi i128 [ %56, %25 ], [ %62, %57 ]
  %59 = phi i32 [ 0, %25 ], [ %63, %57 ]
    #dbg_value(i128 %58, !161, !DIExpression(), !172)
    #dbg_value(i32 %59, !163, !DIExpression(), !173)
  %60 = mul i128 %58, 11400714819323198485, !dbg !175
  %61 = lshr i128 %58, 67, !dbg !177
  %62 = add i128 %60, %61, !dbg !178
    #dbg_value(i128 %62, !161, !DIExpression(), !172)
  %63 = add nuw nsw i32 %59, 1, !dbg !179
    #dbg_value(i32 %63, !163, !DIExpression(), !173)
  %64 = icmp eq i32 %63, 50, !dbg !180
  br i1 %64, label %65, label %57, !dbg !181, !llvm.loop !182

65:                                               ; preds = %57
  %66 = load volatile i32, ptr @seed, align 4, !dbg !185, !tbaa !77
  %67 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %66, i32 2147483641), !dbg !186
  %68 = extractvalue { i32, i1 } %67, 1, !dbg !187
  %69 = extractvalue { i32, i1 } %67, 0, !dbg !186
    #dbg_value(i32 %69, !165, !DIExpression(), !172)
  %70 = zext i1 %68 to i32, !dbg !188
    #dbg_value(i32 %70, !166, !DIExpression(), !172)
  %71 = lshr i128 %62, 64, !dbg !189
  %72 = trunc nuw i128 %71 to i64, !dbg !190
  %73 = urem i128 %62, 1000003, !dbg !191
  %74 = trunc nuw nsw i128 %73 to i64, !dbg !192
  %75 = load volatile i32, ptr @seed, align 4, !dbg !193, !tbaa !77
  %76 = mul nsw i32 %75, 9, !dbg !194
  %77 = load volatile i32, ptr @seed, align 4, !dbg !195, !tbaa !77
  %78 = load volatile i32, ptr @seed, align 4, !dbg !196, !tbaa !77
  %79 = add nsw i32 %78, 97, !dbg !197
  %80 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.5, i64 noundef %72, i64 noundef %74, i32 noundef %70, i32 noundef %69, i32 noundef %76, i32 noundef %77, i32 noundef %79), !dbg !198
  %81 = load volatile i32, ptr @seed, align 4, !dbg !199, !tbaa !77
    #dbg_value(<4 x i32> poison, !167, !DIExpression(), !172)
  %82 = mul i32 %81, %81, !dbg !200
  %83 = insertelement <4 x i32> <i32 1, i32 poison, i32 poison, i32 poison>, i32 %82, i64 3, !dbg !200
  %84 = ashr i32 %81, 1, !dbg !201
  %85 = insertelement <4 x i32> <i32 poison, i32 -1, i32 poison, i32 poison>, i32 %84, i64 3, !dbg !201
  %86 = shufflevector <4 x i32> %83, <4 x i32> %85, <4 x i32> <i32 3, i32 5, i32 0, i32 7>, !dbg !202
  %87 = icmp sgt i32 %81, 0, !dbg !203
  %88 = insertelement <4 x i1> <i1 true, i1 false, i1 true, i1 poison>, i1 %87, i64 3, !dbg !203
  %89 = sext <4 x i1> %88 to <4 x i32>, !dbg !203
  %90 = add <4 x i32> %86, %89, !dbg !204
    #dbg_value(<4 x i32> %90, !167, !DIExpression(), !172)
  %91 = load volatile i32, ptr @seed, align 4, !dbg !205, !tbaa !77
  %92 = srem i32 %91, 4, !dbg !206
  %93 = extractelement <4 x i32> %90, i32 %92, !dbg !207
  %94 = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %90), !dbg !208
  %95 = extractelement <4 x i32> %90, i64 1, !dbg !209
  %96 = call range(i32 32, 33) i32 @llvm.ctpop.i32(i32 %95), !dbg !210
  %97 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.6, i32 noundef %93, i32 noundef %94, i32 noundef %96), !dbg !211
  call fastcc void @memory(), !dbg !212
  %98 = call i32 @puts(ptr noundef nonnull dereferenceable(1) @.str.1), !dbg !213
  call void @llvm.lifetime.end.p0(ptr nonnull %1), !dbg !214
  ret i32 0, !dbg !215
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: returns_twice
declare !dbg !216 i32 @_setjmp(ptr noundef) local_unnamed_addr #2

; Function Attrs: noreturn
declare void @longjmp(ptr noundef, i32 noundef) local_unnamed_addr #3

; Function Attrs: nofree nounwind
declare !dbg !220 noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #4

; Function Attrs: nounwind uwtable
define internal fastcc void @memory() unnamed_addr #0 !dbg !225 {
  %1 = load volatile i32, ptr @seed, align 4, !dbg !251, !tbaa !77
  %2 = sext i32 %1 to i64, !dbg !251
  %3 = tail call ptr @calloc(i64 noundef %2, i64 noundef 4) #18, !dbg !252
    #dbg_value(ptr %3, !227, !DIExpression(), !253)
    #dbg_value(i32 0, !229, !DIExpression(), !253)
  %4 = tail call dereferenceable_or_null(400) ptr @realloc(ptr noundef %3, i64 noundef 400) #19, !dbg !254
    #dbg_value(ptr %4, !227, !DIExpression(), !253)
  %5 = load volatile i32, ptr @seed, align 4, !dbg !255, !tbaa !77
    #dbg_value(i32 %5, !230, !DIExpression(), !256)
  %6 = icmp slt i32 %5, 100, !dbg !257
  br i1 %6, label %7, label %9, !dbg !259

7:                                                ; preds = %0
  %8 = sext i32 %5 to i64, !dbg !260
  br label %11, !dbg !260

9:                                                ; preds = %11, %0
  %10 = getelementptr inbounds nuw i8, ptr %4, i64 4, !dbg !261
  tail call void @llvm.memmove.p0.p0.i64(ptr noundef nonnull align 4 dereferenceable(360) %10, ptr noundef nonnull align 4 dereferenceable(360) %4, i64 360, i1 false), !dbg !262
    #dbg_value(i32 0, !232, !DIExpression(), !263)
    #dbg_value(i32 0, !229, !DIExpression(), !253)
  br label %35, !dbg !264

11:                                               ; preds = %7, %11
  %12 = phi i64 [ %8, %7 ], [ %16, %11 ]
    #dbg_value(i64 %12, !230, !DIExpression(), !256)
  %13 = mul nsw i64 %12, %12, !dbg !265
  %14 = getelementptr inbounds i32, ptr %4, i64 %12, !dbg !266
  %15 = trunc nsw i64 %13 to i32, !dbg !267
  store i32 %15, ptr %14, align 4, !dbg !267, !tbaa !77
  %16 = add nsw i64 %12, 1, !dbg !268
    #dbg_value(i64 %16, !230, !DIExpression(), !256)
  %17 = and i64 %16, 4294967295, !dbg !269
  %18 = icmp eq i64 %17, 100, !dbg !269
  br i1 %18, label %9, label %11, !dbg !270, !llvm.loop !271

19:                                               ; preds = %35
  tail call void @free(ptr noundef %4), !dbg !273
  %20 = load volatile i32, ptr @seed, align 4, !dbg !274, !tbaa !77
  %21 = add nsw i32 %20, 5, !dbg !275
  %22 = zext i32 %21 to i64, !dbg !276
  %23 = alloca i8, i64 %22, align 16, !dbg !276
    #dbg_value(i64 %22, !234, !DIExpression(), !253)
    #dbg_declare(ptr %23, !235, !DIExpression(), !277)
  %24 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr noundef nonnull %23, i64 noundef %22, ptr noundef nonnull @.str.7, ptr noundef nonnull @.str.8, i32 noundef %42) #17, !dbg !278
    #dbg_value(i32 %24, !239, !DIExpression(), !253)
    #dbg_value(i8 4, !279, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !284)
    #dbg_value(i16 1, !279, !DIExpression(DW_OP_LLVM_fragment, 128, 16), !284)
    #dbg_value(i16 2, !279, !DIExpression(DW_OP_LLVM_fragment, 144, 16), !284)
    #dbg_value(i16 3, !279, !DIExpression(DW_OP_LLVM_fragment, 160, 16), !284)
    #dbg_value(i16 0, !279, !DIExpression(DW_OP_LLVM_fragment, 176, 16), !284)
    #dbg_value(double 2.750000e+00, !279, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !284)
  %25 = load volatile i32, ptr @seed, align 4, !dbg !286, !tbaa !77, !noalias !287
    #dbg_value(i32 %25, !279, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_LLVM_convert, 16, DW_ATE_unsigned, DW_OP_plus_uconst, 2, DW_OP_stack_value, DW_OP_LLVM_fragment, 144, 16), !284)
    #dbg_value(i64 poison, !240, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !253)
    #dbg_value(double 2.750000e+00, !240, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !253)
    #dbg_value(i16 poison, !240, !DIExpression(DW_OP_LLVM_fragment, 128, 16), !253)
    #dbg_value(i32 %25, !240, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_LLVM_convert, 16, DW_ATE_unsigned, DW_OP_plus_uconst, 2, DW_OP_stack_value, DW_OP_LLVM_fragment, 144, 16), !253)
    #dbg_value(i32 poison, !240, !DIExpression(DW_OP_LLVM_fragment, 160, 32), !253)
  %26 = call i64 @strlen(ptr noundef nonnull dereferenceable(1) %23) #17, !dbg !290
  %27 = call i32 @strcmp(ptr noundef nonnull dereferenceable(1) %23, ptr noundef nonnull dereferenceable(2) @.str.10) #17, !dbg !291
  %28 = lshr i32 %27, 31, !dbg !292
  %29 = shl i32 %25, 16, !dbg !293
  %30 = add i32 %29, 131072, !dbg !293
  %31 = ashr exact i32 %30, 16, !dbg !293
  %32 = load volatile i32, ptr @seed, align 4, !dbg !294, !tbaa !77
  %33 = tail call double (i32, ...) @total(i32 poison, i32 noundef 1, double noundef 2.500000e+00, i32 noundef %32), !dbg !295
  %34 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.9, ptr noundef nonnull %23, i32 noundef %24, i64 noundef %26, i32 noundef %28, double noundef 2.750000e+00, i32 noundef %31, double noundef %33), !dbg !296
  ret void, !dbg !297

35:                                               ; preds = %9, %35
  %36 = phi i64 [ 0, %9 ], [ %43, %35 ]
  %37 = phi i32 [ 0, %9 ], [ %42, %35 ]
    #dbg_value(i32 %37, !229, !DIExpression(), !253)
    #dbg_value(i64 %36, !232, !DIExpression(), !263)
  %38 = getelementptr inbounds nuw i32, ptr %4, i64 %36, !dbg !298
  %39 = load i32, ptr %38, align 4, !dbg !298, !tbaa !77
  %40 = trunc nuw nsw i64 %36 to i32, !dbg !300
  %41 = xor i32 %39, %40, !dbg !300
  %42 = add nsw i32 %41, %37, !dbg !301
    #dbg_value(i32 %42, !229, !DIExpression(), !253)
  %43 = add nuw nsw i64 %36, 1, !dbg !302
    #dbg_value(i64 %43, !232, !DIExpression(), !263)
  %44 = icmp eq i64 %43, 100, !dbg !303
  br i1 %44, label %19, label %35, !dbg !304, !llvm.loop !305
}

; Function Attrs: nofree nounwind
declare !dbg !308 noundef i32 @puts(ptr noundef readonly captures(none)) local_unnamed_addr #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #5

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #5

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(errnomem: write)
declare !dbg !311 double @sqrt(double noundef) local_unnamed_addr #6

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.floor.f64(double) #5

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(errnomem: write)
declare !dbg !314 double @fmod(double noundef, double noundef) local_unnamed_addr #6

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fma.f64(double, double, double) #5

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(errnomem: write)
declare !dbg !317 double @sin(double noundef) local_unnamed_addr #6

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(errnomem: write)
declare !dbg !318 double @exp(double noundef) local_unnamed_addr #6

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>) #7

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #5

; Function Attrs: mustprogress nofree nounwind willreturn allockind("alloc,zeroed") allocsize(0,1) memory(inaccessiblemem: readwrite)
declare !dbg !319 noalias noundef ptr @calloc(i64 noundef, i64 noundef) local_unnamed_addr #8

; Function Attrs: mustprogress nounwind willreturn allockind("realloc") allocsize(1) memory(argmem: readwrite, inaccessiblemem: readwrite)
declare !dbg !323 noalias noundef ptr @realloc(ptr allocptr noundef captures(none), i64 noundef) local_unnamed_addr #9

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg) #10

; Function Attrs: mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite)
declare !dbg !326 void @free(ptr allocptr noundef captures(none)) local_unnamed_addr #11

; Function Attrs: nofree nounwind
declare !dbg !329 noundef i32 @snprintf(ptr noalias noundef writeonly captures(none), i64 noundef, ptr noundef readonly captures(none), ...) local_unnamed_addr #4

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: read)
declare !dbg !333 i64 @strlen(ptr noundef captures(none)) local_unnamed_addr #12

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: read)
declare !dbg !336 i32 @strcmp(ptr noundef captures(none), ptr noundef captures(none)) local_unnamed_addr #12

; Function Attrs: nofree norecurse nosync nounwind uwtable
define internal double @total(i32 %0, ...) unnamed_addr #13 !dbg !339 {
  %2 = alloca [1 x %struct.__va_list_tag], align 16, !DIAssignID !359
    #dbg_assign(i1 poison, !344, !DIExpression(), !359, ptr %2, !DIExpression(), !360)
    #dbg_value(i32 3, !343, !DIExpression(), !360)
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #17, !dbg !361
  call void @llvm.va_start.p0(ptr nonnull %2), !dbg !362
    #dbg_value(double 0.000000e+00, !356, !DIExpression(), !360)
    #dbg_value(i32 0, !357, !DIExpression(), !363)
  %3 = load i32, ptr %2, align 16
    #dbg_value(i32 0, !357, !DIExpression(), !363)
    #dbg_value(double 0.000000e+00, !356, !DIExpression(), !360)
  %4 = getelementptr inbounds nuw i8, ptr %2, i64 4
  %5 = getelementptr inbounds nuw i8, ptr %2, i64 8
  %6 = getelementptr inbounds nuw i8, ptr %2, i64 16
  %7 = load ptr, ptr %6, align 16
  %8 = getelementptr inbounds nuw i8, ptr %2, i64 8
  %9 = load i32, ptr %4, align 4
  %10 = load ptr, ptr %5, align 8
  br label %12, !dbg !364

11:                                               ; preds = %47
  call void @llvm.va_end.p0(ptr %2), !dbg !365
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #17, !dbg !366
  ret double %52, !dbg !367

12:                                               ; preds = %1, %47
  %13 = phi ptr [ %10, %1 ], [ %48, %47 ]
  %14 = phi i32 [ %9, %1 ], [ %49, %47 ]
  %15 = phi i32 [ 0, %1 ], [ %53, %47 ]
  %16 = phi double [ 0.000000e+00, %1 ], [ %52, %47 ]
  %17 = phi i32 [ %3, %1 ], [ %50, %47 ]
    #dbg_value(i32 %15, !357, !DIExpression(), !363)
    #dbg_value(double %16, !356, !DIExpression(), !360)
  %18 = and i32 %15, 1, !dbg !368
  %19 = icmp eq i32 %18, 0, !dbg !370
  br i1 %19, label %33, label %20, !dbg !371

20:                                               ; preds = %12
  %21 = icmp ult i32 %14, 161, !dbg !372
  br i1 %21, label %22, label %26, !dbg !372

22:                                               ; preds = %20
  %23 = zext nneg i32 %14 to i64, !dbg !372
  %24 = getelementptr i8, ptr %7, i64 %23, !dbg !372
  %25 = add nuw nsw i32 %14, 16, !dbg !372
  store i32 %25, ptr %4, align 4, !dbg !372, !DIAssignID !373
    #dbg_assign(i32 %25, !344, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !373, ptr %4, !DIExpression(), !360)
  br label %28, !dbg !372

26:                                               ; preds = %20
  %27 = getelementptr i8, ptr %13, i64 8, !dbg !372
  store ptr %27, ptr %5, align 8, !dbg !372, !DIAssignID !374
    #dbg_assign(ptr %27, !344, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !374, ptr %5, !DIExpression(), !360)
  br label %28, !dbg !372

28:                                               ; preds = %26, %22
  %29 = phi ptr [ %13, %22 ], [ %27, %26 ]
  %30 = phi i32 [ %25, %22 ], [ %14, %26 ]
  %31 = phi ptr [ %24, %22 ], [ %13, %26 ], !dbg !372
  %32 = load double, ptr %31, align 8, !dbg !372, !tbaa !375
  br label %47, !dbg !377

33:                                               ; preds = %12
  %34 = icmp ult i32 %17, 41, !dbg !378
  br i1 %34, label %35, label %39, !dbg !378

35:                                               ; preds = %33
  %36 = zext nneg i32 %17 to i64, !dbg !378
  %37 = getelementptr i8, ptr %7, i64 %36, !dbg !378
  %38 = add nuw nsw i32 %17, 8, !dbg !378
  store i32 %38, ptr %2, align 16, !dbg !378, !DIAssignID !379
    #dbg_assign(i32 %38, !344, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !379, ptr %2, !DIExpression(), !360)
  br label %41, !dbg !378

39:                                               ; preds = %33
  %40 = getelementptr i8, ptr %13, i64 8, !dbg !378
  store ptr %40, ptr %8, align 8, !dbg !378, !DIAssignID !380
    #dbg_assign(ptr %40, !344, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !380, ptr %8, !DIExpression(), !360)
  br label %41, !dbg !378

41:                                               ; preds = %39, %35
  %42 = phi ptr [ %13, %35 ], [ %40, %39 ]
  %43 = phi i32 [ %38, %35 ], [ %17, %39 ]
  %44 = phi ptr [ %37, %35 ], [ %13, %39 ], !dbg !378
  %45 = load i32, ptr %44, align 4, !dbg !378, !tbaa !77
  %46 = sitofp i32 %45 to double, !dbg !378
  br label %47, !dbg !377

47:                                               ; preds = %41, %28
  %48 = phi ptr [ %29, %28 ], [ %42, %41 ]
  %49 = phi i32 [ %30, %28 ], [ %14, %41 ]
  %50 = phi i32 [ %17, %28 ], [ %43, %41 ]
  %51 = phi double [ %32, %28 ], [ %46, %41 ], !dbg !377
  %52 = fadd double %16, %51, !dbg !381
    #dbg_value(double %52, !356, !DIExpression(), !360)
  %53 = add nuw nsw i32 %15, 1, !dbg !382
    #dbg_value(i32 %53, !357, !DIExpression(), !363)
  %54 = icmp eq i32 %53, 3, !dbg !383
  br i1 %54, label %11, label %12, !dbg !384, !llvm.loop !385
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #14

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_end.p0(ptr) #14

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { returns_twice "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { noreturn "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { mustprogress nocallback nofree nounwind willreturn memory(errnomem: write) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #8 = { mustprogress nofree nounwind willreturn allockind("alloc,zeroed") allocsize(0,1) memory(inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #9 = { mustprogress nounwind willreturn allockind("realloc") allocsize(1) memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #10 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #11 = { mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #12 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: read) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #13 = { nofree norecurse nosync nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #14 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #15 = { nounwind returns_twice }
attributes #16 = { noreturn nounwind }
attributes #17 = { nounwind }
attributes #18 = { allocsize(0,1) }
attributes #19 = { allocsize(1) }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!70, !71, !72, !73, !74, !75, !76}
!llvm.errno.tbaa = !{!77}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "landing", scope: !2, file: !3, line: 15, type: !66, isLocal: true, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !9, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "numbers.c", directory: ".", checksumkind: CSK_MD5, checksum: "56814f4be29cb29a8e8953951f8435f9")
!4 = !{!5, !6, !7, !8}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!7 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!8 = !DIBasicType(name: "long double", size: 128, encoding: DW_ATE_float)
!9 = !{!10, !16, !0, !21, !26, !31, !36, !39, !44, !49, !54, !56, !61}
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(scope: null, file: !3, line: 67, type: !12, isLocal: true, isDefinition: true)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 32, elements: !14)
!13 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!14 = !{!15}
!15 = !DISubrange(count: 4)
!16 = !DIGlobalVariableExpression(var: !17, expr: !DIExpression())
!17 = distinct !DIGlobalVariable(scope: null, file: !3, line: 71, type: !18, isLocal: true, isDefinition: true)
!18 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 72, elements: !19)
!19 = !{!20}
!20 = !DISubrange(count: 9)
!21 = !DIGlobalVariableExpression(var: !22, expr: !DIExpression())
!22 = distinct !DIGlobalVariable(scope: null, file: !3, line: 36, type: !23, isLocal: true, isDefinition: true)
!23 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 232, elements: !24)
!24 = !{!25}
!25 = !DISubrange(count: 29)
!26 = !DIGlobalVariableExpression(var: !27, expr: !DIExpression())
!27 = distinct !DIGlobalVariable(scope: null, file: !3, line: 37, type: !28, isLocal: true, isDefinition: true)
!28 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 160, elements: !29)
!29 = !{!30}
!30 = !DISubrange(count: 20)
!31 = !DIGlobalVariableExpression(var: !32, expr: !DIExpression())
!32 = distinct !DIGlobalVariable(scope: null, file: !3, line: 38, type: !33, isLocal: true, isDefinition: true)
!33 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 88, elements: !34)
!34 = !{!35}
!35 = !DISubrange(count: 11)
!36 = !DIGlobalVariableExpression(var: !37, expr: !DIExpression())
!37 = distinct !DIGlobalVariable(name: "seed", scope: !2, file: !3, line: 14, type: !38, isLocal: true, isDefinition: true)
!38 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !5)
!39 = !DIGlobalVariableExpression(var: !40, expr: !DIExpression())
!40 = distinct !DIGlobalVariable(scope: null, file: !3, line: 45, type: !41, isLocal: true, isDefinition: true)
!41 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 240, elements: !42)
!42 = !{!43}
!43 = !DISubrange(count: 30)
!44 = !DIGlobalVariableExpression(var: !45, expr: !DIExpression())
!45 = distinct !DIGlobalVariable(scope: null, file: !3, line: 48, type: !46, isLocal: true, isDefinition: true)
!46 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 80, elements: !47)
!47 = !{!48}
!48 = !DISubrange(count: 10)
!49 = !DIGlobalVariableExpression(var: !50, expr: !DIExpression())
!50 = distinct !DIGlobalVariable(scope: null, file: !3, line: 59, type: !51, isLocal: true, isDefinition: true)
!51 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 48, elements: !52)
!52 = !{!53}
!53 = !DISubrange(count: 6)
!54 = !DIGlobalVariableExpression(var: !55, expr: !DIExpression())
!55 = distinct !DIGlobalVariable(scope: null, file: !3, line: 59, type: !46, isLocal: true, isDefinition: true)
!56 = !DIGlobalVariableExpression(var: !57, expr: !DIExpression())
!57 = distinct !DIGlobalVariable(scope: null, file: !3, line: 61, type: !58, isLocal: true, isDefinition: true)
!58 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 184, elements: !59)
!59 = !{!60}
!60 = !DISubrange(count: 23)
!61 = !DIGlobalVariableExpression(var: !62, expr: !DIExpression())
!62 = distinct !DIGlobalVariable(scope: null, file: !3, line: 61, type: !63, isLocal: true, isDefinition: true)
!63 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 16, elements: !64)
!64 = !{!65}
!65 = !DISubrange(count: 2)
!66 = !DICompositeType(tag: DW_TAG_array_type, baseType: !67, size: 4096, elements: !68)
!67 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!68 = !{!69}
!69 = !DISubrange(count: 64)
!70 = !{i32 7, !"Dwarf Version", i32 5}
!71 = !{i32 2, !"Debug Info Version", i32 3}
!72 = !{i32 1, !"wchar_size", i32 4}
!73 = !{i32 8, !"PIC Level", i32 2}
!74 = !{i32 7, !"PIE Level", i32 2}
!75 = !{i32 7, !"uwtable", i32 2}
!76 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!77 = !{!78, !78, i64 0}
!78 = !{!"int", !79, i64 0}
!79 = !{!"omnipotent char", !80, i64 0}
!80 = !{!"Simple C/C++ TBAA"}
!81 = distinct !DISubprogram(name: "main", scope: !3, file: !3, line: 64, type: !82, scopeLine: 64, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !84, keyInstructions: true)
!82 = !DISubroutineType(types: !83)
!83 = !{!5}
!84 = !{!85}
!85 = !DILocalVariable(name: "rounds", scope: !81, file: !3, line: 65, type: !38)
!86 = distinct !DIAssignID()
!87 = !DILocation(line: 0, scope: !81)
!88 = !DILocation(line: 65, column: 3, scope: !81)
!89 = !DILocation(line: 65, column: 16, scope: !81, atomGroup: 1, atomRank: 1)
!90 = distinct !DIAssignID()
!91 = !DILocation(line: 66, column: 7, scope: !92)
!92 = distinct !DILexicalBlock(scope: !81, file: !3, line: 66, column: 7)
!93 = !DILocation(line: 66, column: 24, scope: !92, atomGroup: 2, atomRank: 2)
!94 = !DILocation(line: 66, column: 24, scope: !92, atomGroup: 2, atomRank: 1)
!95 = !DILocation(line: 66, column: 46, scope: !92, atomGroup: 3, atomRank: 2)
!96 = !DILocation(line: 66, column: 46, scope: !92, atomGroup: 3, atomRank: 1)
!97 = distinct !DIAssignID()
!98 = !DILocation(line: 66, column: 29, scope: !92)
!99 = !DILocation(line: 67, column: 3, scope: !81)
!100 = !DILocalVariable(name: "narrow", scope: !101, file: !3, line: 33, type: !108)
!101 = distinct !DISubprogram(name: "floats", scope: !3, file: !3, line: 32, type: !102, scopeLine: 32, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !104, keyInstructions: true)
!102 = !DISubroutineType(types: !103)
!103 = !{null}
!104 = !{!100, !105, !106}
!105 = !DILocalVariable(name: "wide", scope: !101, file: !3, line: 34, type: !7)
!106 = !DILocalVariable(name: "i", scope: !107, file: !3, line: 35, type: !5)
!107 = distinct !DILexicalBlock(scope: !101, file: !3, line: 35, column: 3)
!108 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!109 = !DILocation(line: 0, scope: !101, inlinedAt: !110)
!110 = distinct !DILocation(line: 68, column: 3, scope: !81)
!111 = !DILocation(line: 0, scope: !107, inlinedAt: !110)
!112 = !DILocation(line: 35, column: 3, scope: !107, inlinedAt: !110, atomGroup: 21, atomRank: 1)
!113 = !DILocation(line: 35, column: 69, scope: !114, inlinedAt: !110)
!114 = distinct !DILexicalBlock(scope: !107, file: !3, line: 35, column: 3)
!115 = !DILocation(line: 35, column: 67, scope: !114, inlinedAt: !110)
!116 = !DILocation(line: 35, column: 64, scope: !114, inlinedAt: !110)
!117 = !DILocation(line: 35, column: 62, scope: !114, inlinedAt: !110)
!118 = !DILocation(line: 35, column: 55, scope: !114, inlinedAt: !110, atomGroup: 6, atomRank: 2)
!119 = !DILocation(line: 35, column: 107, scope: !114, inlinedAt: !110)
!120 = !DILocation(line: 35, column: 105, scope: !114, inlinedAt: !110)
!121 = !DILocation(line: 35, column: 102, scope: !114, inlinedAt: !110)
!122 = !DILocation(line: 35, column: 94, scope: !114, inlinedAt: !110)
!123 = !DILocation(line: 35, column: 94, scope: !114, inlinedAt: !110, atomGroup: 7, atomRank: 2)
!124 = !DILocation(line: 35, column: 28, scope: !114, inlinedAt: !110, atomGroup: 8, atomRank: 2)
!125 = !DILocation(line: 35, column: 21, scope: !114, inlinedAt: !110, atomGroup: 4, atomRank: 1)
!126 = !DILocation(line: 35, column: 3, scope: !107, inlinedAt: !110, atomGroup: 5, atomRank: 1)
!127 = distinct !{!127, !128, !129, !130, !131}
!128 = !DILocation(line: 35, column: 3, scope: !107, inlinedAt: !110)
!129 = !DILocation(line: 35, column: 111, scope: !107, inlinedAt: !110)
!130 = !{!"llvm.loop.mustprogress"}
!131 = !{!"llvm.loop.unroll.disable"}
!132 = !DILocation(line: 36, column: 43, scope: !101, inlinedAt: !110)
!133 = !DILocation(line: 36, column: 62, scope: !101, inlinedAt: !110)
!134 = !DILocation(line: 36, column: 57, scope: !101, inlinedAt: !110)
!135 = !DILocation(line: 36, column: 90, scope: !101, inlinedAt: !110)
!136 = !DILocation(line: 36, column: 95, scope: !101, inlinedAt: !110)
!137 = !DILocation(line: 36, column: 89, scope: !101, inlinedAt: !110)
!138 = !DILocation(line: 36, column: 87, scope: !101, inlinedAt: !110)
!139 = !DILocation(line: 36, column: 3, scope: !101, inlinedAt: !110)
!140 = !DILocation(line: 37, column: 40, scope: !101, inlinedAt: !110)
!141 = !DILocation(line: 37, column: 34, scope: !101, inlinedAt: !110)
!142 = !DILocation(line: 37, column: 48, scope: !101, inlinedAt: !110)
!143 = !DILocation(line: 37, column: 63, scope: !101, inlinedAt: !110)
!144 = !DILocation(line: 37, column: 91, scope: !101, inlinedAt: !110)
!145 = !DILocation(line: 37, column: 87, scope: !101, inlinedAt: !110)
!146 = !DILocation(line: 37, column: 102, scope: !101, inlinedAt: !110)
!147 = !DILocation(line: 37, column: 98, scope: !101, inlinedAt: !110)
!148 = !DILocation(line: 37, column: 3, scope: !101, inlinedAt: !110)
!149 = !DILocation(line: 38, column: 30, scope: !101, inlinedAt: !110)
!150 = !DILocation(line: 38, column: 25, scope: !101, inlinedAt: !110)
!151 = !DILocation(line: 38, column: 62, scope: !101, inlinedAt: !110)
!152 = !DILocation(line: 38, column: 39, scope: !101, inlinedAt: !110)
!153 = !DILocation(line: 38, column: 93, scope: !101, inlinedAt: !110)
!154 = !DILocation(line: 38, column: 80, scope: !101, inlinedAt: !110)
!155 = !DILocation(line: 38, column: 98, scope: !101, inlinedAt: !110)
!156 = !DILocation(line: 38, column: 71, scope: !101, inlinedAt: !110)
!157 = !DILocation(line: 38, column: 3, scope: !101, inlinedAt: !110)
!158 = !DILocation(line: 42, column: 27, scope: !159, inlinedAt: !170, atomGroup: 1, atomRank: 3)
!159 = distinct !DISubprogram(name: "integers", scope: !3, file: !3, line: 41, type: !102, scopeLine: 41, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !160, keyInstructions: true)
!160 = !{!161, !163, !165, !166, !167}
!161 = !DILocalVariable(name: "big", scope: !159, file: !3, line: 42, type: !162)
!162 = !DIBasicType(name: "unsigned __int128", size: 128, encoding: DW_ATE_unsigned)
!163 = !DILocalVariable(name: "i", scope: !164, file: !3, line: 43, type: !5)
!164 = distinct !DILexicalBlock(scope: !159, file: !3, line: 43, column: 3)
!165 = !DILocalVariable(name: "sum", scope: !159, file: !3, line: 44, type: !5)
!166 = !DILocalVariable(name: "overflowed", scope: !159, file: !3, line: 44, type: !5)
!167 = !DILocalVariable(name: "lanes", scope: !159, file: !3, line: 46, type: !168)
!168 = !DIDerivedType(tag: DW_TAG_typedef, name: "Lanes", file: !3, line: 11, baseType: !169)
!169 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 128, flags: DIFlagVector, elements: !14)
!170 = distinct !DILocation(line: 69, column: 3, scope: !81)
!171 = !DILocation(line: 42, column: 27, scope: !159, inlinedAt: !170, atomGroup: 1, atomRank: 2)
!172 = !DILocation(line: 0, scope: !159, inlinedAt: !170)
!173 = !DILocation(line: 0, scope: !164, inlinedAt: !170)
!174 = !DILocation(line: 43, column: 3, scope: !164, inlinedAt: !170, atomGroup: 23, atomRank: 1)
!175 = !DILocation(line: 43, column: 42, scope: !176, inlinedAt: !170)
!176 = distinct !DILexicalBlock(scope: !164, file: !3, line: 43, column: 3)
!177 = !DILocation(line: 43, column: 70, scope: !176, inlinedAt: !170)
!178 = !DILocation(line: 43, column: 63, scope: !176, inlinedAt: !170, atomGroup: 5, atomRank: 2)
!179 = !DILocation(line: 43, column: 28, scope: !176, inlinedAt: !170, atomGroup: 6, atomRank: 2)
!180 = !DILocation(line: 43, column: 21, scope: !176, inlinedAt: !170, atomGroup: 3, atomRank: 1)
!181 = !DILocation(line: 43, column: 3, scope: !164, inlinedAt: !170, atomGroup: 4, atomRank: 1)
!182 = distinct !{!182, !183, !184, !130, !131}
!183 = !DILocation(line: 43, column: 3, scope: !164, inlinedAt: !170)
!184 = !DILocation(line: 43, column: 75, scope: !164, inlinedAt: !170)
!185 = !DILocation(line: 44, column: 60, scope: !159, inlinedAt: !170)
!186 = !DILocation(line: 44, column: 25, scope: !159, inlinedAt: !170)
!187 = !DILocation(line: 44, column: 25, scope: !159, inlinedAt: !170, atomGroup: 8, atomRank: 3)
!188 = !DILocation(line: 44, column: 25, scope: !159, inlinedAt: !170, atomGroup: 8, atomRank: 2)
!189 = !DILocation(line: 45, column: 64, scope: !159, inlinedAt: !170)
!190 = !DILocation(line: 45, column: 44, scope: !159, inlinedAt: !170)
!191 = !DILocation(line: 45, column: 92, scope: !159, inlinedAt: !170)
!192 = !DILocation(line: 45, column: 72, scope: !159, inlinedAt: !170)
!193 = !DILocation(line: 45, column: 121, scope: !159, inlinedAt: !170)
!194 = !DILocation(line: 45, column: 126, scope: !159, inlinedAt: !170)
!195 = !DILocation(line: 45, column: 131, scope: !159, inlinedAt: !170)
!196 = !DILocation(line: 45, column: 143, scope: !159, inlinedAt: !170)
!197 = !DILocation(line: 45, column: 141, scope: !159, inlinedAt: !170)
!198 = !DILocation(line: 45, column: 3, scope: !159, inlinedAt: !170)
!199 = !DILocation(line: 46, column: 28, scope: !159, inlinedAt: !170)
!200 = !DILocation(line: 47, column: 41, scope: !159, inlinedAt: !170)
!201 = !DILocation(line: 47, column: 56, scope: !159, inlinedAt: !170)
!202 = !DILocation(line: 47, column: 11, scope: !159, inlinedAt: !170)
!203 = !DILocation(line: 47, column: 83, scope: !159, inlinedAt: !170)
!204 = !DILocation(line: 47, column: 74, scope: !159, inlinedAt: !170, atomGroup: 10, atomRank: 2)
!205 = !DILocation(line: 48, column: 30, scope: !159, inlinedAt: !170)
!206 = !DILocation(line: 48, column: 35, scope: !159, inlinedAt: !170)
!207 = !DILocation(line: 48, column: 24, scope: !159, inlinedAt: !170)
!208 = !DILocation(line: 48, column: 41, scope: !159, inlinedAt: !170)
!209 = !DILocation(line: 48, column: 89, scope: !159, inlinedAt: !170)
!210 = !DILocation(line: 48, column: 70, scope: !159, inlinedAt: !170)
!211 = !DILocation(line: 48, column: 3, scope: !159, inlinedAt: !170)
!212 = !DILocation(line: 70, column: 3, scope: !81)
!213 = !DILocation(line: 71, column: 3, scope: !81)
!214 = !DILocation(line: 73, column: 1, scope: !81)
!215 = !DILocation(line: 72, column: 3, scope: !81, atomGroup: 5, atomRank: 1)
!216 = !DISubprogram(name: "_setjmp", scope: !3, file: !3, line: 7, type: !217, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!217 = !DISubroutineType(types: !218)
!218 = !{!5, !219}
!219 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!220 = !DISubprogram(name: "printf", scope: !3, file: !3, line: 3, type: !221, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!221 = !DISubroutineType(types: !222)
!222 = !{!5, !223, null}
!223 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !224, size: 64)
!224 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !13)
!225 = distinct !DISubprogram(name: "memory", scope: !3, file: !3, line: 51, type: !102, scopeLine: 51, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !226, keyInstructions: true)
!226 = !{!227, !229, !230, !232, !234, !235, !239, !240}
!227 = !DILocalVariable(name: "cells", scope: !225, file: !3, line: 52, type: !228)
!228 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!229 = !DILocalVariable(name: "sum", scope: !225, file: !3, line: 52, type: !5)
!230 = !DILocalVariable(name: "i", scope: !231, file: !3, line: 54, type: !5)
!231 = distinct !DILexicalBlock(scope: !225, file: !3, line: 54, column: 3)
!232 = !DILocalVariable(name: "i", scope: !233, file: !3, line: 56, type: !5)
!233 = distinct !DILexicalBlock(scope: !225, file: !3, line: 56, column: 3)
!234 = !DILocalVariable(name: "__vla_expr0", scope: !225, type: !6, flags: DIFlagArtificial)
!235 = !DILocalVariable(name: "text", scope: !225, file: !3, line: 58, type: !236)
!236 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, elements: !237)
!237 = !{!238}
!238 = !DISubrange(count: !234)
!239 = !DILocalVariable(name: "length", scope: !225, file: !3, line: 59, type: !5)
!240 = !DILocalVariable(name: "item", scope: !225, file: !3, line: 60, type: !241)
!241 = !DIDerivedType(tag: DW_TAG_typedef, name: "Item", file: !3, line: 12, baseType: !242)
!242 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 12, size: 192, elements: !243)
!243 = !{!244, !245, !246}
!244 = !DIDerivedType(tag: DW_TAG_member, name: "tag", scope: !242, file: !3, line: 12, baseType: !13, size: 8)
!245 = !DIDerivedType(tag: DW_TAG_member, name: "weight", scope: !242, file: !3, line: 12, baseType: !7, size: 64, offset: 64)
!246 = !DIDerivedType(tag: DW_TAG_member, name: "parts", scope: !242, file: !3, line: 12, baseType: !247, size: 48, offset: 128)
!247 = !DICompositeType(tag: DW_TAG_array_type, baseType: !248, size: 48, elements: !249)
!248 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!249 = !{!250}
!250 = !DISubrange(count: 3)
!251 = !DILocation(line: 52, column: 23, scope: !225)
!252 = !DILocation(line: 52, column: 16, scope: !225, atomGroup: 1, atomRank: 2)
!253 = !DILocation(line: 0, scope: !225)
!254 = !DILocation(line: 53, column: 11, scope: !225, atomGroup: 3, atomRank: 2)
!255 = !DILocation(line: 54, column: 16, scope: !231, atomGroup: 4, atomRank: 2)
!256 = !DILocation(line: 0, scope: !231)
!257 = !DILocation(line: 54, column: 24, scope: !258, atomGroup: 26, atomRank: 1)
!258 = distinct !DILexicalBlock(scope: !231, file: !3, line: 54, column: 3)
!259 = !DILocation(line: 54, column: 3, scope: !231, atomGroup: 27, atomRank: 1)
!260 = !DILocation(line: 54, column: 3, scope: !231)
!261 = !DILocation(line: 55, column: 3, scope: !225)
!262 = !DILocation(line: 55, column: 3, scope: !225, atomGroup: 10, atomRank: 1)
!263 = !DILocation(line: 0, scope: !233)
!264 = !DILocation(line: 56, column: 3, scope: !233, atomGroup: 29, atomRank: 1)
!265 = !DILocation(line: 54, column: 49, scope: !258, atomGroup: 7, atomRank: 2)
!266 = !DILocation(line: 54, column: 36, scope: !258)
!267 = !DILocation(line: 54, column: 45, scope: !258, atomGroup: 7, atomRank: 1)
!268 = !DILocation(line: 54, column: 32, scope: !258, atomGroup: 8, atomRank: 2)
!269 = !DILocation(line: 54, column: 24, scope: !258, atomGroup: 5, atomRank: 1)
!270 = !DILocation(line: 54, column: 3, scope: !231, atomGroup: 6, atomRank: 1)
!271 = distinct !{!271, !260, !272, !130, !131}
!272 = !DILocation(line: 54, column: 51, scope: !231)
!273 = !DILocation(line: 57, column: 3, scope: !225)
!274 = !DILocation(line: 58, column: 13, scope: !225)
!275 = !DILocation(line: 58, column: 18, scope: !225)
!276 = !DILocation(line: 58, column: 3, scope: !225)
!277 = !DILocation(line: 58, column: 8, scope: !225)
!278 = !DILocation(line: 59, column: 16, scope: !225, atomGroup: 17, atomRank: 2)
!279 = !DILocalVariable(name: "item", arg: 1, scope: !280, file: !3, line: 17, type: !241)
!280 = distinct !DISubprogram(name: "heavier", scope: !3, file: !3, line: 17, type: !281, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !283, keyInstructions: true)
!281 = !DISubroutineType(types: !282)
!282 = !{!241, !241}
!283 = !{!279}
!284 = !DILocation(line: 0, scope: !280, inlinedAt: !285)
!285 = distinct !DILocation(line: 60, column: 15, scope: !225)
!286 = !DILocation(line: 19, column: 31, scope: !280, inlinedAt: !285)
!287 = !{!288}
!288 = distinct !{!288, !289, !"heavier: argument 0"}
!289 = distinct !{!289, !"heavier"}
!290 = !DILocation(line: 61, column: 51, scope: !225)
!291 = !DILocation(line: 61, column: 65, scope: !225)
!292 = !DILocation(line: 61, column: 83, scope: !225)
!293 = !DILocation(line: 61, column: 101, scope: !225)
!294 = !DILocation(line: 61, column: 133, scope: !225)
!295 = !DILocation(line: 61, column: 116, scope: !225)
!296 = !DILocation(line: 61, column: 3, scope: !225)
!297 = !DILocation(line: 62, column: 1, scope: !225, atomGroup: 19, atomRank: 1)
!298 = !DILocation(line: 56, column: 40, scope: !299)
!299 = distinct !DILexicalBlock(scope: !233, file: !3, line: 56, column: 3)
!300 = !DILocation(line: 56, column: 49, scope: !299)
!301 = !DILocation(line: 56, column: 37, scope: !299, atomGroup: 14, atomRank: 2)
!302 = !DILocation(line: 56, column: 29, scope: !299, atomGroup: 15, atomRank: 2)
!303 = !DILocation(line: 56, column: 21, scope: !299, atomGroup: 12, atomRank: 1)
!304 = !DILocation(line: 56, column: 3, scope: !233, atomGroup: 13, atomRank: 1)
!305 = distinct !{!305, !306, !307, !130, !131}
!306 = !DILocation(line: 56, column: 3, scope: !233)
!307 = !DILocation(line: 56, column: 51, scope: !233)
!308 = !DISubprogram(name: "puts", scope: !3, file: !3, line: 3, type: !309, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!309 = !DISubroutineType(types: !310)
!310 = !{!5, !223}
!311 = !DISubprogram(name: "sqrt", scope: !3, file: !3, line: 9, type: !312, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!312 = !DISubroutineType(types: !313)
!313 = !{!7, !7}
!314 = !DISubprogram(name: "fmod", scope: !3, file: !3, line: 9, type: !315, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!315 = !DISubroutineType(types: !316)
!316 = !{!7, !7, !7}
!317 = !DISubprogram(name: "sin", scope: !3, file: !3, line: 9, type: !312, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!318 = !DISubprogram(name: "exp", scope: !3, file: !3, line: 9, type: !312, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!319 = !DISubprogram(name: "calloc", scope: !3, file: !3, line: 4, type: !320, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!320 = !DISubroutineType(types: !321)
!321 = !{!219, !322, !322}
!322 = !DIDerivedType(tag: DW_TAG_typedef, name: "size_t", file: !3, line: 2, baseType: !6)
!323 = !DISubprogram(name: "realloc", scope: !3, file: !3, line: 4, type: !324, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!324 = !DISubroutineType(types: !325)
!325 = !{!219, !219, !322}
!326 = !DISubprogram(name: "free", scope: !3, file: !3, line: 4, type: !327, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!327 = !DISubroutineType(types: !328)
!328 = !{null, !219}
!329 = !DISubprogram(name: "snprintf", scope: !3, file: !3, line: 3, type: !330, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!330 = !DISubroutineType(types: !331)
!331 = !{!5, !332, !322, !223, null}
!332 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!333 = !DISubprogram(name: "strlen", scope: !3, file: !3, line: 6, type: !334, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!334 = !DISubroutineType(types: !335)
!335 = !{!6, !223}
!336 = !DISubprogram(name: "strcmp", scope: !3, file: !3, line: 7, type: !337, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!337 = !DISubroutineType(types: !338)
!338 = !{!5, !223, !223}
!339 = distinct !DISubprogram(name: "total", scope: !3, file: !3, line: 23, type: !340, scopeLine: 23, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !342, keyInstructions: true)
!340 = !DISubroutineType(types: !341)
!341 = !{!7, !5, null}
!342 = !{!343, !344, !356, !357}
!343 = !DILocalVariable(name: "count", arg: 1, scope: !339, file: !3, line: 23, type: !5)
!344 = !DILocalVariable(name: "list", scope: !339, file: !3, line: 24, type: !345)
!345 = !DIDerivedType(tag: DW_TAG_typedef, name: "__builtin_va_list", file: !3, baseType: !346)
!346 = !DICompositeType(tag: DW_TAG_array_type, baseType: !347, size: 192, elements: !354)
!347 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "__va_list_tag", size: 192, elements: !348)
!348 = !{!349, !351, !352, !353}
!349 = !DIDerivedType(tag: DW_TAG_member, name: "gp_offset", scope: !347, file: !3, line: 24, baseType: !350, size: 32)
!350 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!351 = !DIDerivedType(tag: DW_TAG_member, name: "fp_offset", scope: !347, file: !3, line: 24, baseType: !350, size: 32, offset: 32)
!352 = !DIDerivedType(tag: DW_TAG_member, name: "overflow_arg_area", scope: !347, file: !3, line: 24, baseType: !219, size: 64, offset: 64)
!353 = !DIDerivedType(tag: DW_TAG_member, name: "reg_save_area", scope: !347, file: !3, line: 24, baseType: !219, size: 64, offset: 128)
!354 = !{!355}
!355 = !DISubrange(count: 1)
!356 = !DILocalVariable(name: "sum", scope: !339, file: !3, line: 26, type: !7)
!357 = !DILocalVariable(name: "i", scope: !358, file: !3, line: 27, type: !5)
!358 = distinct !DILexicalBlock(scope: !339, file: !3, line: 27, column: 3)
!359 = distinct !DIAssignID()
!360 = !DILocation(line: 0, scope: !339)
!361 = !DILocation(line: 24, column: 3, scope: !339)
!362 = !DILocation(line: 25, column: 3, scope: !339)
!363 = !DILocation(line: 0, scope: !358)
!364 = !DILocation(line: 27, column: 3, scope: !358, atomGroup: 25, atomRank: 1)
!365 = !DILocation(line: 28, column: 3, scope: !339)
!366 = !DILocation(line: 30, column: 1, scope: !339)
!367 = !DILocation(line: 29, column: 3, scope: !339, atomGroup: 10, atomRank: 1)
!368 = !DILocation(line: 27, column: 44, scope: !369)
!369 = distinct !DILexicalBlock(scope: !358, file: !3, line: 27, column: 3)
!370 = !DILocation(line: 27, column: 44, scope: !369, atomGroup: 6, atomRank: 2)
!371 = !DILocation(line: 27, column: 42, scope: !369, atomGroup: 6, atomRank: 1)
!372 = !DILocation(line: 27, column: 50, scope: !369)
!373 = distinct !DIAssignID()
!374 = distinct !DIAssignID()
!375 = !{!376, !376, i64 0}
!376 = !{!"double", !79, i64 0}
!377 = !DILocation(line: 27, column: 42, scope: !369)
!378 = !DILocation(line: 27, column: 83, scope: !369)
!379 = distinct !DIAssignID()
!380 = distinct !DIAssignID()
!381 = !DILocation(line: 27, column: 39, scope: !369, atomGroup: 5, atomRank: 2)
!382 = !DILocation(line: 27, column: 31, scope: !369, atomGroup: 7, atomRank: 2)
!383 = !DILocation(line: 27, column: 21, scope: !369, atomGroup: 3, atomRank: 1)
!384 = !DILocation(line: 27, column: 3, scope: !358, atomGroup: 4, atomRank: 1)
!385 = distinct !{!385, !386, !387, !130, !131}
!386 = !DILocation(line: 27, column: 3, scope: !358)
!387 = !DILocation(line: 27, column: 109, scope: !358)
