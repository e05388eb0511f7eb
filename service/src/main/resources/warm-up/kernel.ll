; ModuleID = '../kernels/normal_equations.c'
source_filename = "../kernels/normal_equations.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.anon = type { ptr, i64 }
%struct.timespec = type { i64, i64 }

@small = internal global i32 0, align 4
@started = internal global double 0.000000e+00, align 8
@arrays = internal global i32 0, align 4
@all = internal global [16 x %struct.anon] zeroinitializer, align 16
@.str = private unnamed_addr constant [9 x i8] c"%016llx\0A\00", align 1
@stderr = external global ptr, align 8
@.str.1 = private unnamed_addr constant [12 x i8] c"seconds=%f\0A\00", align 1
@state = internal global i64 1, align 8

; Function Attrs: nounwind uwtable
define dso_local i32 @main(i32 noundef %count, ptr noundef %arguments) #0 {
entry:
  %retval = alloca i32, align 4
  %count.addr = alloca i32, align 4
  %arguments.addr = alloca ptr, align 8
  %seconds = alloca double, align 8
  %sum = alloca i64, align 8
  %i = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  %at = alloca i64, align 8
  store i32 0, ptr %retval, align 4
  store i32 %count, ptr %count.addr, align 4, !tbaa !4
  store ptr %arguments, ptr %arguments.addr, align 8, !tbaa !8
  %0 = load i32, ptr %count.addr, align 4, !tbaa !4
  %cmp = icmp sgt i32 %0, 1
  %conv = zext i1 %cmp to i32
  store i32 %conv, ptr @small, align 4, !tbaa !4
  call void @run()
  call void @llvm.lifetime.start.p0(ptr %seconds) #7
  %call = call double @now()
  %1 = load double, ptr @started, align 8, !tbaa !12
  %sub = fsub double %call, %1
  store double %sub, ptr %seconds, align 8, !tbaa !12
  call void @llvm.lifetime.start.p0(ptr %sum) #7
  store i64 0, ptr %sum, align 8, !tbaa !14
  call void @llvm.lifetime.start.p0(ptr %i) #7
  store i32 0, ptr %i, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc12, %entry
  %2 = load i32, ptr %i, align 4, !tbaa !4
  %3 = load i32, ptr @arrays, align 4, !tbaa !4
  %cmp1 = icmp slt i32 %2, %3
  br i1 %cmp1, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %i) #7
  br label %for.end14

for.body:                                         ; preds = %for.cond
  call void @llvm.lifetime.start.p0(ptr %at) #7
  store i64 0, ptr %at, align 8, !tbaa !14
  br label %for.cond3

for.cond3:                                        ; preds = %for.inc, %for.body
  %4 = load i64, ptr %at, align 8, !tbaa !14
  %5 = load i32, ptr %i, align 4, !tbaa !4
  %idxprom = sext i32 %5 to i64
  %arrayidx = getelementptr inbounds [16 x %struct.anon], ptr @all, i64 0, i64 %idxprom
  %bytes = getelementptr inbounds nuw %struct.anon, ptr %arrayidx, i32 0, i32 1
  %6 = load i64, ptr %bytes, align 8, !tbaa !16
  %cmp4 = icmp ult i64 %4, %6
  br i1 %cmp4, label %for.body7, label %for.cond.cleanup6

for.cond.cleanup6:                                ; preds = %for.cond3
  store i32 5, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %at) #7
  br label %for.end

for.body7:                                        ; preds = %for.cond3
  %7 = load i64, ptr %sum, align 8, !tbaa !14
  %mul = mul i64 %7, 31
  %8 = load i32, ptr %i, align 4, !tbaa !4
  %idxprom8 = sext i32 %8 to i64
  %arrayidx9 = getelementptr inbounds [16 x %struct.anon], ptr @all, i64 0, i64 %idxprom8
  %start = getelementptr inbounds nuw %struct.anon, ptr %arrayidx9, i32 0, i32 0
  %9 = load ptr, ptr %start, align 16, !tbaa !19
  %10 = load i64, ptr %at, align 8, !tbaa !14
  %arrayidx10 = getelementptr inbounds nuw i8, ptr %9, i64 %10
  %11 = load i8, ptr %arrayidx10, align 1, !tbaa !20
  %conv11 = zext i8 %11 to i64
  %add = add i64 %mul, %conv11
  store i64 %add, ptr %sum, align 8, !tbaa !14
  br label %for.inc

for.inc:                                          ; preds = %for.body7
  %12 = load i64, ptr %at, align 8, !tbaa !14
  %inc = add i64 %12, 1
  store i64 %inc, ptr %at, align 8, !tbaa !14
  br label %for.cond3, !llvm.loop !21

for.end:                                          ; preds = %for.cond.cleanup6
  br label %for.inc12

for.inc12:                                        ; preds = %for.end
  %13 = load i32, ptr %i, align 4, !tbaa !4
  %inc13 = add nsw i32 %13, 1
  store i32 %inc13, ptr %i, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !23

for.end14:                                        ; preds = %for.cond.cleanup
  %14 = load i64, ptr %sum, align 8, !tbaa !14
  %call15 = call i32 (ptr, ...) @printf(ptr noundef @.str, i64 noundef %14)
  %15 = load ptr, ptr @stderr, align 8, !tbaa !24
  %16 = load double, ptr %seconds, align 8, !tbaa !12
  %call16 = call i32 (ptr, ptr, ...) @fprintf(ptr noundef %15, ptr noundef @.str.1, double noundef %16) #7
  call void @llvm.lifetime.end.p0(ptr %sum) #7
  call void @llvm.lifetime.end.p0(ptr %seconds) #7
  %17 = load i32, ptr %retval, align 4
  ret i32 %17
}

; Function Attrs: nounwind uwtable
define internal void @run() #0 {
entry:
  %n = alloca i32, align 4
  %m = alloca i32, align 4
  %A = alloca ptr, align 8
  %x = alloca ptr, align 8
  %y = alloca ptr, align 8
  %t = alloca ptr, align 8
  %call9 = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %n) #7
  %call = call i32 @size(i32 noundef 2100)
  store i32 %call, ptr %n, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %m) #7
  %call1 = call i32 @size(i32 noundef 2200)
  store i32 %call1, ptr %m, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %A) #7
  %0 = load i32, ptr %n, align 4, !tbaa !4
  %1 = load i32, ptr %m, align 4, !tbaa !4
  %mul = mul nsw i32 %0, %1
  %conv = sext i32 %mul to i64
  %call2 = call ptr @doubles(i64 noundef %conv)
  store ptr %call2, ptr %A, align 8, !tbaa !26
  call void @llvm.lifetime.start.p0(ptr %x) #7
  %2 = load i32, ptr %m, align 4, !tbaa !4
  %conv3 = sext i32 %2 to i64
  %call4 = call ptr @doubles(i64 noundef %conv3)
  store ptr %call4, ptr %x, align 8, !tbaa !26
  call void @llvm.lifetime.start.p0(ptr %y) #7
  %3 = load i32, ptr %m, align 4, !tbaa !4
  %conv5 = sext i32 %3 to i64
  %call6 = call ptr @doubles(i64 noundef %conv5)
  store ptr %call6, ptr %y, align 8, !tbaa !26
  call void @llvm.lifetime.start.p0(ptr %t) #7
  %4 = load i32, ptr %n, align 4, !tbaa !4
  %conv7 = sext i32 %4 to i64
  %call8 = call ptr @doubles(i64 noundef %conv7)
  store ptr %call8, ptr %t, align 8, !tbaa !26
  call void @llvm.lifetime.start.p0(ptr %call9) #7
  store i32 0, ptr %call9, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %5 = load i32, ptr %call9, align 4, !tbaa !4
  %call10 = call i32 @times(i32 noundef 20)
  %cmp = icmp slt i32 %5, %call10
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %call9) #7
  br label %for.end

for.body:                                         ; preds = %for.cond
  %6 = load i32, ptr %n, align 4, !tbaa !4
  %7 = load i32, ptr %m, align 4, !tbaa !4
  %8 = load ptr, ptr %A, align 8, !tbaa !26
  %9 = load ptr, ptr %x, align 8, !tbaa !26
  %10 = load ptr, ptr %y, align 8, !tbaa !26
  %11 = load ptr, ptr %t, align 8, !tbaa !26
  call void @kernel(i32 noundef %6, i32 noundef %7, ptr noundef %8, ptr noundef %9, ptr noundef %10, ptr noundef %11)
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %12 = load i32, ptr %call9, align 4, !tbaa !4
  %inc = add nsw i32 %12, 1
  store i32 %inc, ptr %call9, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !27

for.end:                                          ; preds = %for.cond.cleanup
  call void @llvm.lifetime.end.p0(ptr %t) #7
  call void @llvm.lifetime.end.p0(ptr %y) #7
  call void @llvm.lifetime.end.p0(ptr %x) #7
  call void @llvm.lifetime.end.p0(ptr %A) #7
  call void @llvm.lifetime.end.p0(ptr %m) #7
  call void @llvm.lifetime.end.p0(ptr %n) #7
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define internal double @now() #0 {
entry:
  %time = alloca %struct.timespec, align 8
  call void @llvm.lifetime.start.p0(ptr %time) #7
  %call = call i32 @clock_gettime(i32 noundef 1, ptr noundef %time) #7
  %tv_sec = getelementptr inbounds nuw %struct.timespec, ptr %time, i32 0, i32 0
  %0 = load i64, ptr %tv_sec, align 8, !tbaa !28
  %conv = sitofp i64 %0 to double
  %tv_nsec = getelementptr inbounds nuw %struct.timespec, ptr %time, i32 0, i32 1
  %1 = load i64, ptr %tv_nsec, align 8, !tbaa !30
  %conv1 = sitofp i64 %1 to double
  %2 = call double @llvm.fmuladd.f64(double 1.000000e-09, double %conv1, double %conv)
  call void @llvm.lifetime.end.p0(ptr %time) #7
  ret double %2
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

declare i32 @printf(ptr noundef, ...) #2

; Function Attrs: nounwind
declare i32 @fprintf(ptr noundef, ptr noundef, ...) #3

; Function Attrs: noinline nounwind uwtable
define dso_local void @kernel(i32 noundef %n, i32 noundef %m, ptr noundef %A, ptr noundef %x, ptr noundef %y, ptr noundef %t) #4 {
entry:
  %n.addr = alloca i32, align 4
  %m.addr = alloca i32, align 4
  %A.addr = alloca ptr, align 8
  %x.addr = alloca ptr, align 8
  %y.addr = alloca ptr, align 8
  %t.addr = alloca ptr, align 8
  %i = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  %j = alloca i32, align 4
  %j13 = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !4
  store i32 %m, ptr %m.addr, align 4, !tbaa !4
  store ptr %A, ptr %A.addr, align 8, !tbaa !31
  store ptr %x, ptr %x.addr, align 8, !tbaa !31
  store ptr %y, ptr %y.addr, align 8, !tbaa !31
  store ptr %t, ptr %t.addr, align 8, !tbaa !31
  %0 = load i32, ptr %m.addr, align 4, !tbaa !4
  %1 = zext i32 %0 to i64
  call void @llvm.lifetime.start.p0(ptr %i) #7
  store i32 0, ptr %i, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc29, %entry
  %2 = load i32, ptr %i, align 4, !tbaa !4
  %3 = load i32, ptr %n.addr, align 4, !tbaa !4
  %cmp = icmp slt i32 %2, %3
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %i) #7
  br label %for.end31

for.body:                                         ; preds = %for.cond
  %4 = load ptr, ptr %t.addr, align 8, !tbaa !31
  %5 = load i32, ptr %i, align 4, !tbaa !4
  %idxprom = sext i32 %5 to i64
  %arrayidx = getelementptr inbounds double, ptr %4, i64 %idxprom
  store double 0.000000e+00, ptr %arrayidx, align 8, !tbaa !12
  call void @llvm.lifetime.start.p0(ptr %j) #7
  store i32 0, ptr %j, align 4, !tbaa !4
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %6 = load i32, ptr %j, align 4, !tbaa !4
  %7 = load i32, ptr %m.addr, align 4, !tbaa !4
  %cmp2 = icmp slt i32 %6, %7
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %j) #7
  br label %for.end

for.body4:                                        ; preds = %for.cond1
  %8 = load ptr, ptr %A.addr, align 8, !tbaa !31
  %9 = load i32, ptr %i, align 4, !tbaa !4
  %idxprom5 = sext i32 %9 to i64
  %10 = mul nsw i64 %idxprom5, %1
  %arrayidx6 = getelementptr inbounds double, ptr %8, i64 %10
  %11 = load i32, ptr %j, align 4, !tbaa !4
  %idxprom7 = sext i32 %11 to i64
  %arrayidx8 = getelementptr inbounds double, ptr %arrayidx6, i64 %idxprom7
  %12 = load double, ptr %arrayidx8, align 8, !tbaa !12
  %13 = load ptr, ptr %x.addr, align 8, !tbaa !31
  %14 = load i32, ptr %j, align 4, !tbaa !4
  %idxprom9 = sext i32 %14 to i64
  %arrayidx10 = getelementptr inbounds double, ptr %13, i64 %idxprom9
  %15 = load double, ptr %arrayidx10, align 8, !tbaa !12
  %16 = load ptr, ptr %t.addr, align 8, !tbaa !31
  %17 = load i32, ptr %i, align 4, !tbaa !4
  %idxprom11 = sext i32 %17 to i64
  %arrayidx12 = getelementptr inbounds double, ptr %16, i64 %idxprom11
  %18 = load double, ptr %arrayidx12, align 8, !tbaa !12
  %19 = call double @llvm.fmuladd.f64(double %12, double %15, double %18)
  store double %19, ptr %arrayidx12, align 8, !tbaa !12
  br label %for.inc

for.inc:                                          ; preds = %for.body4
  %20 = load i32, ptr %j, align 4, !tbaa !4
  %inc = add nsw i32 %20, 1
  store i32 %inc, ptr %j, align 4, !tbaa !4
  br label %for.cond1, !llvm.loop !33

for.end:                                          ; preds = %for.cond.cleanup3
  call void @llvm.lifetime.start.p0(ptr %j13) #7
  store i32 0, ptr %j13, align 4, !tbaa !4
  br label %for.cond14

for.cond14:                                       ; preds = %for.inc26, %for.end
  %21 = load i32, ptr %j13, align 4, !tbaa !4
  %22 = load i32, ptr %m.addr, align 4, !tbaa !4
  %cmp15 = icmp slt i32 %21, %22
  br i1 %cmp15, label %for.body17, label %for.cond.cleanup16

for.cond.cleanup16:                               ; preds = %for.cond14
  store i32 8, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %j13) #7
  br label %for.end28

for.body17:                                       ; preds = %for.cond14
  %23 = load ptr, ptr %A.addr, align 8, !tbaa !31
  %24 = load i32, ptr %i, align 4, !tbaa !4
  %idxprom18 = sext i32 %24 to i64
  %25 = mul nsw i64 %idxprom18, %1
  %arrayidx19 = getelementptr inbounds double, ptr %23, i64 %25
  %26 = load i32, ptr %j13, align 4, !tbaa !4
  %idxprom20 = sext i32 %26 to i64
  %arrayidx21 = getelementptr inbounds double, ptr %arrayidx19, i64 %idxprom20
  %27 = load double, ptr %arrayidx21, align 8, !tbaa !12
  %28 = load ptr, ptr %t.addr, align 8, !tbaa !31
  %29 = load i32, ptr %i, align 4, !tbaa !4
  %idxprom22 = sext i32 %29 to i64
  %arrayidx23 = getelementptr inbounds double, ptr %28, i64 %idxprom22
  %30 = load double, ptr %arrayidx23, align 8, !tbaa !12
  %31 = load ptr, ptr %y.addr, align 8, !tbaa !31
  %32 = load i32, ptr %j13, align 4, !tbaa !4
  %idxprom24 = sext i32 %32 to i64
  %arrayidx25 = getelementptr inbounds double, ptr %31, i64 %idxprom24
  %33 = load double, ptr %arrayidx25, align 8, !tbaa !12
  %34 = call double @llvm.fmuladd.f64(double %27, double %30, double %33)
  store double %34, ptr %arrayidx25, align 8, !tbaa !12
  br label %for.inc26

for.inc26:                                        ; preds = %for.body17
  %35 = load i32, ptr %j13, align 4, !tbaa !4
  %inc27 = add nsw i32 %35, 1
  store i32 %inc27, ptr %j13, align 4, !tbaa !4
  br label %for.cond14, !llvm.loop !34

for.end28:                                        ; preds = %for.cond.cleanup16
  br label %for.inc29

for.inc29:                                        ; preds = %for.end28
  %36 = load i32, ptr %i, align 4, !tbaa !4
  %inc30 = add nsw i32 %36, 1
  store i32 %inc30, ptr %i, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !35

for.end31:                                        ; preds = %for.cond.cleanup
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #5

; Function Attrs: nounwind
declare i32 @clock_gettime(i32 noundef, ptr noundef) #3

; Function Attrs: nounwind uwtable
define internal i32 @size(i32 noundef %large) #0 {
entry:
  %large.addr = alloca i32, align 4
  store i32 %large, ptr %large.addr, align 4, !tbaa !4
  %0 = load i32, ptr @small, align 4, !tbaa !4
  %tobool = icmp ne i32 %0, 0
  br i1 %tobool, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  %1 = load i32, ptr %large.addr, align 4, !tbaa !4
  %rem = srem i32 %1, 31
  %add = add nsw i32 37, %rem
  br label %cond.end

cond.false:                                       ; preds = %entry
  %2 = load i32, ptr %large.addr, align 4, !tbaa !4
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %add, %cond.true ], [ %2, %cond.false ]
  ret i32 %cond
}

; Function Attrs: nounwind uwtable
define internal ptr @doubles(i64 noundef %count) #0 {
entry:
  %count.addr = alloca i64, align 8
  %values = alloca ptr, align 8
  %i = alloca i64, align 8
  store i64 %count, ptr %count.addr, align 8, !tbaa !14
  call void @llvm.lifetime.start.p0(ptr %values) #7
  %0 = load i64, ptr %count.addr, align 8, !tbaa !14
  %mul = mul i64 %0, 8
  %call = call ptr @array(i64 noundef %mul)
  store ptr %call, ptr %values, align 8, !tbaa !31
  call void @llvm.lifetime.start.p0(ptr %i) #7
  store i64 0, ptr %i, align 8, !tbaa !14
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i64, ptr %i, align 8, !tbaa !14
  %2 = load i64, ptr %count.addr, align 8, !tbaa !14
  %cmp = icmp ult i64 %1, %2
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #7
  br label %for.end

for.body:                                         ; preds = %for.cond
  %call1 = call i32 @next()
  %conv = uitofp i32 %call1 to double
  %div = fdiv double %conv, 0x4130000000000000
  %sub = fsub double %div, 5.000000e-01
  %3 = load ptr, ptr %values, align 8, !tbaa !31
  %4 = load i64, ptr %i, align 8, !tbaa !14
  %arrayidx = getelementptr inbounds nuw double, ptr %3, i64 %4
  store double %sub, ptr %arrayidx, align 8, !tbaa !12
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %5 = load i64, ptr %i, align 8, !tbaa !14
  %inc = add i64 %5, 1
  store i64 %inc, ptr %i, align 8, !tbaa !14
  br label %for.cond, !llvm.loop !36

for.end:                                          ; preds = %for.cond.cleanup
  %call2 = call double @now()
  store double %call2, ptr @started, align 8, !tbaa !12
  %6 = load ptr, ptr %values, align 8, !tbaa !31
  call void @llvm.lifetime.end.p0(ptr %values) #7
  ret ptr %6
}

; Function Attrs: nounwind uwtable
define internal i32 @times(i32 noundef %many) #0 {
entry:
  %many.addr = alloca i32, align 4
  store i32 %many, ptr %many.addr, align 4, !tbaa !4
  %0 = load i32, ptr @small, align 4, !tbaa !4
  %tobool = icmp ne i32 %0, 0
  br i1 %tobool, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  %1 = load i32, ptr %many.addr, align 4, !tbaa !4
  %rem = srem i32 %1, 19
  %add = add nsw i32 1, %rem
  br label %cond.end

cond.false:                                       ; preds = %entry
  %2 = load i32, ptr %many.addr, align 4, !tbaa !4
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %add, %cond.true ], [ %2, %cond.false ]
  ret i32 %cond
}

; Function Attrs: nounwind uwtable
define internal ptr @array(i64 noundef %bytes) #0 {
entry:
  %bytes.addr = alloca i64, align 8
  store i64 %bytes, ptr %bytes.addr, align 8, !tbaa !14
  %0 = load i64, ptr %bytes.addr, align 8, !tbaa !14
  %1 = load i32, ptr @arrays, align 4, !tbaa !4
  %idxprom = sext i32 %1 to i64
  %arrayidx = getelementptr inbounds [16 x %struct.anon], ptr @all, i64 0, i64 %idxprom
  %bytes1 = getelementptr inbounds nuw %struct.anon, ptr %arrayidx, i32 0, i32 1
  store i64 %0, ptr %bytes1, align 8, !tbaa !16
  %2 = load i64, ptr %bytes.addr, align 8, !tbaa !14
  %call = call noalias ptr @malloc(i64 noundef %2) #8
  %3 = load i32, ptr @arrays, align 4, !tbaa !4
  %inc = add nsw i32 %3, 1
  store i32 %inc, ptr @arrays, align 4, !tbaa !4
  %idxprom2 = sext i32 %3 to i64
  %arrayidx3 = getelementptr inbounds [16 x %struct.anon], ptr @all, i64 0, i64 %idxprom2
  %start = getelementptr inbounds nuw %struct.anon, ptr %arrayidx3, i32 0, i32 0
  store ptr %call, ptr %start, align 16, !tbaa !19
  ret ptr %call
}

; Function Attrs: nounwind uwtable
define internal i32 @next() #0 {
entry:
  %0 = load i64, ptr @state, align 8, !tbaa !14
  %mul = mul i64 %0, 6364136223846793005
  %add = add i64 %mul, 1
  store i64 %add, ptr @state, align 8, !tbaa !14
  %shr = lshr i64 %add, 44
  %conv = trunc i64 %shr to i32
  ret i32 %conv
}

; Function Attrs: nounwind allocsize(0)
declare noalias ptr @malloc(i64 noundef) #6

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { nounwind allocsize(0) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { nounwind }
attributes #8 = { nounwind allocsize(0) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"p2 omnipotent char", !10, i64 0}
!10 = !{!"any p2 pointer", !11, i64 0}
!11 = !{!"any pointer", !6, i64 0}
!12 = !{!13, !13, i64 0}
!13 = !{!"double", !6, i64 0}
!14 = !{!15, !15, i64 0}
!15 = !{!"long", !6, i64 0}
!16 = !{!17, !15, i64 8}
!17 = !{!"", !18, i64 0, !15, i64 8}
!18 = !{!"p1 omnipotent char", !11, i64 0}
!19 = !{!17, !18, i64 0}
!20 = !{!6, !6, i64 0}
!21 = distinct !{!21, !22}
!22 = !{!"llvm.loop.mustprogress"}
!23 = distinct !{!23, !22}
!24 = !{!25, !25, i64 0}
!25 = !{!"p1 _ZTS8_IO_FILE", !11, i64 0}
!26 = !{!11, !11, i64 0}
!27 = distinct !{!27, !22}
!28 = !{!29, !15, i64 0}
!29 = !{!"timespec", !15, i64 0, !15, i64 8}
!30 = !{!29, !15, i64 8}
!31 = !{!32, !32, i64 0}
!32 = !{!"p1 double", !11, i64 0}
!33 = distinct !{!33, !22}
!34 = distinct !{!34, !22}
!35 = distinct !{!35, !22}
!36 = distinct !{!36, !22}
