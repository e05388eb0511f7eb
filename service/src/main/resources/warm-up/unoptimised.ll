; ModuleID = 'control.c'
source_filename = "control.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.point = type { i32, i32 }
%union.bits = type { float }
%struct.flags = type <{ i16, i8 }>
%struct.__va_list_tag = type { i32, i32, ptr, ptr }

@corners = internal global [3 x %struct.point] [%struct.point { i32 1, i32 2 }, %struct.point zeroinitializer, %struct.point { i32 5, i32 6 }], align 16
@names = internal constant [3 x ptr] [ptr @.str.1, ptr @.str.2, ptr @.str.3], align 16
@.str = private unnamed_addr constant [10 x i8] c"%u %d %g\0A\00", align 1
@.str.1 = private unnamed_addr constant [5 x i8] c"zero\00", align 1
@.str.2 = private unnamed_addr constant [4 x i8] c"one\00", align 1
@.str.3 = private unnamed_addr constant [15 x i8] c"gr\C3\B6\C3\9Fe\09\22two\22\\\00", align 1
@threaded.table = internal constant [3 x ptr] [ptr blockaddress(@threaded, %stop), ptr blockaddress(@threaded, %increment), ptr blockaddress(@threaded, %twice)], align 16

; Function Attrs: nounwind uwtable
define dso_local i32 @main() #0 {
entry:
  %retval = alloca i32, align 4
  %checksum = alloca i32, align 4
  %n = alloca i32, align 4
  %.compoundliteral = alloca [5 x i8], align 1
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(ptr %checksum) #5
  %0 = load i32, ptr getelementptr (i8, ptr @corners, i64 20), align 4, !tbaa !4
  %1 = load ptr, ptr getelementptr inbounds ([3 x ptr], ptr @names, i64 0, i64 2), align 16, !tbaa !8
  %arrayidx = getelementptr inbounds i8, ptr %1, i64 1
  %2 = load i8, ptr %arrayidx, align 1, !tbaa !11
  %conv = sext i8 %2 to i32
  %add = add nsw i32 %0, %conv
  store i32 %add, ptr %checksum, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %n) #5
  store i32 2, ptr %n, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %3 = load i32, ptr %n, align 4, !tbaa !4
  %cmp = icmp slt i32 %3, 12
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %n) #5
  br label %for.end

for.body:                                         ; preds = %for.cond
  %4 = load i32, ptr %checksum, align 4, !tbaa !4
  %mul = mul i32 %4, 31
  %5 = load i32, ptr %n, align 4, !tbaa !4
  %conv2 = sext i32 %5 to i64
  %call = call i32 @collatz(i64 noundef %conv2)
  %add3 = add i32 %mul, %call
  %6 = load i32, ptr %n, align 4, !tbaa !4
  %call4 = call i32 @classify(i32 noundef %6)
  %add5 = add i32 %add3, %call4
  %7 = load i32, ptr %n, align 4, !tbaa !4
  %call6 = call i32 @irreducible(i32 noundef %7)
  %add7 = add i32 %add5, %call6
  %8 = load i32, ptr %n, align 4, !tbaa !4
  %call8 = call i32 @through_pointers(i32 noundef %8)
  %add9 = add i32 %add7, %call8
  %conv10 = zext i32 %add9 to i64
  %9 = load i32, ptr %n, align 4, !tbaa !4
  %call11 = call i64 @variable_length(i32 noundef %9)
  %add12 = add nsw i64 %conv10, %call11
  %10 = load i32, ptr %n, align 4, !tbaa !4
  %call13 = call i32 @numbers(i32 noundef %10)
  %conv14 = sext i32 %call13 to i64
  %add15 = add nsw i64 %add12, %conv14
  %conv16 = trunc i64 %add15 to i32
  store i32 %conv16, ptr %checksum, align 4, !tbaa !4
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %11 = load i32, ptr %n, align 4, !tbaa !4
  %inc = add nsw i32 %11, 1
  store i32 %inc, ptr %n, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !12

for.end:                                          ; preds = %for.cond.cleanup
  %12 = load i32, ptr %checksum, align 4, !tbaa !4
  store i8 1, ptr %.compoundliteral, align 1, !tbaa !11
  %arrayinit.element = getelementptr inbounds i8, ptr %.compoundliteral, i64 1
  store i8 2, ptr %arrayinit.element, align 1, !tbaa !11
  %arrayinit.element17 = getelementptr inbounds i8, ptr %.compoundliteral, i64 2
  store i8 1, ptr %arrayinit.element17, align 1, !tbaa !11
  %arrayinit.element18 = getelementptr inbounds i8, ptr %.compoundliteral, i64 3
  store i8 2, ptr %arrayinit.element18, align 1, !tbaa !11
  %arrayinit.element19 = getelementptr inbounds i8, ptr %.compoundliteral, i64 4
  store i8 0, ptr %arrayinit.element19, align 1, !tbaa !11
  %arraydecay = getelementptr inbounds [5 x i8], ptr %.compoundliteral, i64 0, i64 0
  %call20 = call i32 @threaded(ptr noundef %arraydecay)
  %call21 = call double (i32, ...) @sum(i32 noundef 2, double noundef 5.000000e-01, double noundef 1.000000e+10)
  %call22 = call i32 (ptr, ...) @printf(ptr noundef @.str, i32 noundef %12, i32 noundef %call20, double noundef %call21)
  call void @llvm.lifetime.end.p0(ptr %checksum) #5
  ret i32 0
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define internal i32 @collatz(i64 noundef %n) #0 {
entry:
  %n.addr = alloca i64, align 8
  %steps = alloca i32, align 4
  store i64 %n, ptr %n.addr, align 8, !tbaa !14
  call void @llvm.lifetime.start.p0(ptr %steps) #5
  store i32 0, ptr %steps, align 4, !tbaa !4
  br label %while.cond

while.cond:                                       ; preds = %cond.end, %entry
  %0 = load i64, ptr %n.addr, align 8, !tbaa !14
  %cmp = icmp ne i64 %0, 1
  br i1 %cmp, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %1 = load i64, ptr %n.addr, align 8, !tbaa !14
  %rem = srem i64 %1, 2
  %tobool = icmp ne i64 %rem, 0
  br i1 %tobool, label %cond.true, label %cond.false

cond.true:                                        ; preds = %while.body
  %2 = load i64, ptr %n.addr, align 8, !tbaa !14
  %mul = mul nsw i64 3, %2
  %add = add nsw i64 %mul, 1
  br label %cond.end

cond.false:                                       ; preds = %while.body
  %3 = load i64, ptr %n.addr, align 8, !tbaa !14
  %div = sdiv i64 %3, 2
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i64 [ %add, %cond.true ], [ %div, %cond.false ]
  store i64 %cond, ptr %n.addr, align 8, !tbaa !14
  %4 = load i32, ptr %steps, align 4, !tbaa !4
  %inc = add nsw i32 %4, 1
  store i32 %inc, ptr %steps, align 4, !tbaa !4
  br label %while.cond, !llvm.loop !16

while.end:                                        ; preds = %while.cond
  %5 = load i32, ptr %steps, align 4, !tbaa !4
  call void @llvm.lifetime.end.p0(ptr %steps) #5
  ret i32 %5
}

; Function Attrs: nounwind uwtable
define internal i32 @classify(i32 noundef %n) #0 {
entry:
  %retval = alloca i32, align 4
  %n.addr = alloca i32, align 4
  %weight = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %weight) #5
  %0 = load i32, ptr %n.addr, align 4, !tbaa !4
  %and = and i32 %0, 7
  switch i32 %and, label %sw.default [
    i32 0, label %sw.bb
    i32 1, label %sw.bb1
    i32 2, label %sw.bb1
    i32 3, label %sw.bb2
  ]

sw.bb:                                            ; preds = %entry
  store i32 1, ptr %weight, align 4, !tbaa !4
  br label %sw.epilog

sw.bb1:                                           ; preds = %entry, %entry
  store i32 10, ptr %weight, align 4, !tbaa !4
  br label %sw.bb2

sw.bb2:                                           ; preds = %entry, %sw.bb1
  %1 = load i32, ptr %n.addr, align 4, !tbaa !4
  %mul = mul nsw i32 %1, 3
  store i32 %mul, ptr %weight, align 4, !tbaa !4
  br label %sw.epilog

sw.default:                                       ; preds = %entry
  %2 = load i32, ptr %n.addr, align 4, !tbaa !4
  %sub = sub nsw i32 0, %2
  store i32 %sub, ptr %retval, align 4
  store i32 1, ptr %cleanup.dest.slot, align 4
  br label %cleanup

sw.epilog:                                        ; preds = %sw.bb2, %sw.bb
  %3 = load i32, ptr %weight, align 4, !tbaa !4
  store i32 %3, ptr %retval, align 4
  store i32 1, ptr %cleanup.dest.slot, align 4
  br label %cleanup

cleanup:                                          ; preds = %sw.epilog, %sw.default
  call void @llvm.lifetime.end.p0(ptr %weight) #5
  %4 = load i32, ptr %retval, align 4
  ret i32 %4
}

; Function Attrs: nounwind uwtable
define internal i32 @irreducible(i32 noundef %n) #0 {
entry:
  %n.addr = alloca i32, align 4
  %sum = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %sum) #5
  store i32 0, ptr %sum, align 4, !tbaa !4
  %0 = load i32, ptr %n.addr, align 4, !tbaa !4
  %and = and i32 %0, 1
  %tobool = icmp ne i32 %and, 0
  br i1 %tobool, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  br label %odd

if.end:                                           ; preds = %entry
  br label %even

even:                                             ; preds = %if.then2, %if.end
  %1 = load i32, ptr %n.addr, align 4, !tbaa !4
  %dec = add nsw i32 %1, -1
  store i32 %dec, ptr %n.addr, align 4, !tbaa !4
  %2 = load i32, ptr %sum, align 4, !tbaa !4
  %add = add nsw i32 %2, %1
  store i32 %add, ptr %sum, align 4, !tbaa !4
  br label %odd

odd:                                              ; preds = %even, %if.then
  %3 = load i32, ptr %n.addr, align 4, !tbaa !4
  %dec1 = add nsw i32 %3, -1
  store i32 %dec1, ptr %n.addr, align 4, !tbaa !4
  %4 = load i32, ptr %sum, align 4, !tbaa !4
  %xor = xor i32 %4, %3
  store i32 %xor, ptr %sum, align 4, !tbaa !4
  %5 = load i32, ptr %n.addr, align 4, !tbaa !4
  %cmp = icmp sgt i32 %5, 0
  br i1 %cmp, label %if.then2, label %if.end3

if.then2:                                         ; preds = %odd
  br label %even

if.end3:                                          ; preds = %odd
  %6 = load i32, ptr %sum, align 4, !tbaa !4
  call void @llvm.lifetime.end.p0(ptr %sum) #5
  ret i32 %6
}

; Function Attrs: nounwind uwtable
define internal i32 @through_pointers(i32 noundef %n) #0 {
entry:
  %n.addr = alloca i32, align 4
  %cell = alloca i32, align 4
  %other = alloca i32, align 4
  %pointer = alloca ptr, align 8
  %indirect = alloca ptr, align 8
  %i = alloca i32, align 4
  %either = alloca ptr, align 8
  store i32 %n, ptr %n.addr, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %cell) #5
  %0 = load i32, ptr %n.addr, align 4, !tbaa !4
  store i32 %0, ptr %cell, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %other) #5
  store i32 7, ptr %other, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %pointer) #5
  store ptr %cell, ptr %pointer, align 8, !tbaa !17
  call void @llvm.lifetime.start.p0(ptr %indirect) #5
  store ptr %pointer, ptr %indirect, align 8, !tbaa !19
  call void @llvm.lifetime.start.p0(ptr %i) #5
  store i32 0, ptr %i, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i32, ptr %i, align 4, !tbaa !4
  %2 = load i32, ptr %n.addr, align 4, !tbaa !4
  %cmp = icmp slt i32 %1, %2
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #5
  br label %for.end

for.body:                                         ; preds = %for.cond
  %3 = load i32, ptr %i, align 4, !tbaa !4
  %4 = load ptr, ptr %indirect, align 8, !tbaa !19
  %5 = load ptr, ptr %4, align 8, !tbaa !17
  %6 = load i32, ptr %5, align 4, !tbaa !4
  %add = add nsw i32 %6, %3
  store i32 %add, ptr %5, align 4, !tbaa !4
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %7 = load i32, ptr %i, align 4, !tbaa !4
  %inc = add nsw i32 %7, 1
  store i32 %inc, ptr %i, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !22

for.end:                                          ; preds = %for.cond.cleanup
  call void @llvm.lifetime.start.p0(ptr %either) #5
  %8 = load i32, ptr %n.addr, align 4, !tbaa !4
  %cmp1 = icmp sgt i32 %8, 4
  br i1 %cmp1, label %cond.true, label %cond.false

cond.true:                                        ; preds = %for.end
  br label %cond.end

cond.false:                                       ; preds = %for.end
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi ptr [ %other, %cond.true ], [ %n.addr, %cond.false ]
  store ptr %cond, ptr %either, align 8, !tbaa !17
  %9 = load i32, ptr %cell, align 4, !tbaa !4
  %10 = load ptr, ptr %either, align 8, !tbaa !17
  %11 = load i32, ptr %10, align 4, !tbaa !4
  %add2 = add nsw i32 %9, %11
  call void @llvm.lifetime.end.p0(ptr %either) #5
  call void @llvm.lifetime.end.p0(ptr %indirect) #5
  call void @llvm.lifetime.end.p0(ptr %pointer) #5
  call void @llvm.lifetime.end.p0(ptr %other) #5
  call void @llvm.lifetime.end.p0(ptr %cell) #5
  ret i32 %add2
}

; Function Attrs: nounwind uwtable
define internal i64 @variable_length(i32 noundef %n) #0 {
entry:
  %n.addr = alloca i32, align 4
  %saved_stack = alloca ptr, align 8
  %__vla_expr0 = alloca i64, align 8
  %__vla_expr1 = alloca i64, align 8
  %total = alloca i64, align 8
  %i = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  %j = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !4
  %0 = load i32, ptr %n.addr, align 4, !tbaa !4
  %1 = zext i32 %0 to i64
  %2 = load i32, ptr %n.addr, align 4, !tbaa !4
  %add = add nsw i32 %2, 1
  %3 = zext i32 %add to i64
  %4 = call ptr @llvm.stacksave.p0()
  store ptr %4, ptr %saved_stack, align 8
  %5 = mul nuw i64 %1, %3
  %vla = alloca i64, i64 %5, align 16
  store i64 %1, ptr %__vla_expr0, align 8
  store i64 %3, ptr %__vla_expr1, align 8
  call void @llvm.lifetime.start.p0(ptr %total) #5
  store i64 0, ptr %total, align 8, !tbaa !14
  call void @llvm.lifetime.start.p0(ptr %i) #5
  store i32 0, ptr %i, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc7, %entry
  %6 = load i32, ptr %i, align 4, !tbaa !4
  %7 = load i32, ptr %n.addr, align 4, !tbaa !4
  %cmp = icmp slt i32 %6, %7
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %i) #5
  br label %for.end9

for.body:                                         ; preds = %for.cond
  call void @llvm.lifetime.start.p0(ptr %j) #5
  store i32 0, ptr %j, align 4, !tbaa !4
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %8 = load i32, ptr %j, align 4, !tbaa !4
  %9 = load i32, ptr %n.addr, align 4, !tbaa !4
  %cmp2 = icmp sle i32 %8, %9
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %j) #5
  br label %for.end

for.body4:                                        ; preds = %for.cond1
  %10 = load i32, ptr %i, align 4, !tbaa !4
  %11 = load i32, ptr %j, align 4, !tbaa !4
  %mul = mul nsw i32 %10, %11
  %conv = sext i32 %mul to i64
  %12 = load i32, ptr %i, align 4, !tbaa !4
  %idxprom = sext i32 %12 to i64
  %13 = mul nsw i64 %idxprom, %3
  %arrayidx = getelementptr inbounds i64, ptr %vla, i64 %13
  %14 = load i32, ptr %j, align 4, !tbaa !4
  %idxprom5 = sext i32 %14 to i64
  %arrayidx6 = getelementptr inbounds i64, ptr %arrayidx, i64 %idxprom5
  store i64 %conv, ptr %arrayidx6, align 8, !tbaa !14
  br label %for.inc

for.inc:                                          ; preds = %for.body4
  %15 = load i32, ptr %j, align 4, !tbaa !4
  %inc = add nsw i32 %15, 1
  store i32 %inc, ptr %j, align 4, !tbaa !4
  br label %for.cond1, !llvm.loop !23

for.end:                                          ; preds = %for.cond.cleanup3
  br label %for.inc7

for.inc7:                                         ; preds = %for.end
  %16 = load i32, ptr %i, align 4, !tbaa !4
  %inc8 = add nsw i32 %16, 1
  store i32 %inc8, ptr %i, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !24

for.end9:                                         ; preds = %for.cond.cleanup
  br label %do.body

do.body:                                          ; preds = %do.cond, %for.end9
  %17 = load i32, ptr %n.addr, align 4, !tbaa !4
  %sub = sub nsw i32 %17, 1
  %idxprom10 = sext i32 %sub to i64
  %18 = mul nsw i64 %idxprom10, %3
  %arrayidx11 = getelementptr inbounds i64, ptr %vla, i64 %18
  %19 = load i32, ptr %n.addr, align 4, !tbaa !4
  %idxprom12 = sext i32 %19 to i64
  %arrayidx13 = getelementptr inbounds i64, ptr %arrayidx11, i64 %idxprom12
  %20 = load i64, ptr %arrayidx13, align 8, !tbaa !14
  %21 = load i64, ptr %total, align 8, !tbaa !14
  %add14 = add nsw i64 %21, %20
  store i64 %add14, ptr %total, align 8, !tbaa !14
  br label %do.cond

do.cond:                                          ; preds = %do.body
  %22 = load i32, ptr %n.addr, align 4, !tbaa !4
  %dec = add nsw i32 %22, -1
  store i32 %dec, ptr %n.addr, align 4, !tbaa !4
  %cmp15 = icmp sgt i32 %dec, 1
  br i1 %cmp15, label %do.body, label %do.end, !llvm.loop !25

do.end:                                           ; preds = %do.cond
  %23 = load i64, ptr %total, align 8, !tbaa !14
  store i32 1, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %total) #5
  %24 = load ptr, ptr %saved_stack, align 8
  call void @llvm.stackrestore.p0(ptr %24)
  ret i64 %23
}

; Function Attrs: nounwind uwtable
define internal i32 @numbers(i32 noundef %n) #0 {
entry:
  %n.addr = alloca i32, align 4
  %kept = alloca i32, align 4
  %pun = alloca %union.bits, align 4
  %packed = alloca %struct.flags, align 1
  %a = alloca <4 x i32>, align 16
  %b = alloca <4 x i32>, align 16
  %wide = alloca x86_fp80, align 16
  %turned = alloca { double, double }, align 8
  %odd = alloca i64, align 8
  %overflowed = alloca i32, align 4
  %product = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %kept) #5
  %0 = load i32, ptr %n.addr, align 4, !tbaa !4
  store volatile i32 %0, ptr %kept, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %pun) #5
  %1 = load i32, ptr %n.addr, align 4, !tbaa !4
  %conv = sitofp i32 %1 to float
  %mul = fmul float 0x3FB99999A0000000, %conv
  store float %mul, ptr %pun, align 4, !tbaa !11
  call void @llvm.lifetime.start.p0(ptr %packed) #5
  store i16 0, ptr %packed, align 1
  %2 = load i32, ptr %n.addr, align 4, !tbaa !4
  %3 = trunc i32 %2 to i16
  %bf.load = load i16, ptr %packed, align 1
  %bf.value = and i16 %3, 7
  %bf.clear = and i16 %bf.load, -8
  %bf.set = or i16 %bf.clear, %bf.value
  store i16 %bf.set, ptr %packed, align 1
  %4 = load i32, ptr %n.addr, align 4, !tbaa !4
  %mul1 = mul nsw i32 %4, 5
  %5 = trunc i32 %mul1 to i16
  %bf.load2 = load i16, ptr %packed, align 1
  %bf.value3 = and i16 %5, 511
  %bf.shl = shl i16 %bf.value3, 3
  %bf.clear4 = and i16 %bf.load2, -4089
  %bf.set5 = or i16 %bf.clear4, %bf.shl
  store i16 %bf.set5, ptr %packed, align 1
  %tail = getelementptr inbounds nuw %struct.flags, ptr %packed, i32 0, i32 1
  %6 = load i32, ptr %n.addr, align 4, !tbaa !4
  %sub = sub nsw i32 0, %6
  %conv6 = trunc i32 %sub to i8
  store i8 %conv6, ptr %tail, align 1, !tbaa !26
  call void @llvm.lifetime.start.p0(ptr %a) #5
  %7 = load i32, ptr %n.addr, align 4, !tbaa !4
  %vecinit = insertelement <4 x i32> poison, i32 %7, i32 0
  %vecinit7 = insertelement <4 x i32> %vecinit, i32 1, i32 1
  %vecinit8 = insertelement <4 x i32> %vecinit7, i32 2, i32 2
  %vecinit9 = insertelement <4 x i32> %vecinit8, i32 3, i32 3
  store <4 x i32> %vecinit9, ptr %a, align 16, !tbaa !11
  call void @llvm.lifetime.start.p0(ptr %b) #5
  %8 = load <4 x i32>, ptr %a, align 16, !tbaa !11
  %9 = load <4 x i32>, ptr %a, align 16, !tbaa !11
  %shuffle = shufflevector <4 x i32> %8, <4 x i32> %9, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %10 = load <4 x i32>, ptr %a, align 16, !tbaa !11
  %mul10 = mul <4 x i32> %shuffle, %10
  store <4 x i32> %mul10, ptr %b, align 16, !tbaa !11
  call void @llvm.lifetime.start.p0(ptr %wide) #5
  %11 = load i32, ptr %n.addr, align 4, !tbaa !4
  %conv11 = sitofp i32 %11 to x86_fp80
  %12 = call x86_fp80 @llvm.fmuladd.f80(x86_fp80 0xK3FFFA000000000000000, x86_fp80 %conv11, x86_fp80 0xK3C1AAB70FE17C79AC800)
  store x86_fp80 %12, ptr %wide, align 16, !tbaa !28
  call void @llvm.lifetime.start.p0(ptr %turned) #5
  %13 = load i32, ptr %n.addr, align 4, !tbaa !4
  %conv13 = sitofp i32 %13 to double
  %mul.rl = fmul double 1.000000e+00, %conv13
  %mul.il = fmul double 2.000000e+00, %conv13
  %turned.realp = getelementptr inbounds nuw { double, double }, ptr %turned, i32 0, i32 0
  %turned.imagp = getelementptr inbounds nuw { double, double }, ptr %turned, i32 0, i32 1
  store double %mul.rl, ptr %turned.realp, align 8
  store double %mul.il, ptr %turned.imagp, align 8
  call void @llvm.lifetime.start.p0(ptr %odd) #5
  %14 = load i32, ptr %n.addr, align 4, !tbaa !4
  %conv14 = sext i32 %14 to i37
  %shl = shl i37 %conv14, 20
  %storedv = sext i37 %shl to i64
  store i64 %storedv, ptr %odd, align 8, !tbaa !30
  call void @llvm.lifetime.start.p0(ptr %overflowed) #5
  call void @llvm.lifetime.start.p0(ptr %product) #5
  %15 = load i32, ptr %n.addr, align 4, !tbaa !4
  %16 = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %15, i32 536870912)
  %17 = extractvalue { i32, i1 } %16, 1
  %18 = extractvalue { i32, i1 } %16, 0
  store i32 %18, ptr %product, align 4
  %conv15 = zext i1 %17 to i32
  store i32 %conv15, ptr %overflowed, align 4, !tbaa !4
  %19 = load i32, ptr %n.addr, align 4, !tbaa !4
  %mul16 = mul nsw i32 %19, 3
  %20 = load volatile i32, ptr %kept, align 4, !tbaa !4
  %add = add nsw i32 %mul16, %20
  %21 = load volatile i32, ptr %kept, align 4, !tbaa !4
  %22 = load i32, ptr %pun, align 4, !tbaa !11
  %and = and i32 %22, 255
  %add17 = add i32 %21, %and
  %bf.load18 = load i16, ptr %packed, align 1
  %bf.lshr = lshr i16 %bf.load18, 3
  %bf.clear19 = and i16 %bf.lshr, 511
  %bf.cast = zext i16 %bf.clear19 to i32
  %add20 = add i32 %add17, %bf.cast
  %23 = load <4 x i32>, ptr %b, align 16, !tbaa !11
  %vecext = extractelement <4 x i32> %23, i32 0
  %add21 = add i32 %add20, %vecext
  %24 = load x86_fp80, ptr %wide, align 16, !tbaa !28
  %conv22 = fptosi x86_fp80 %24 to i32
  %add23 = add i32 %add21, %conv22
  %turned.imagp24 = getelementptr inbounds nuw { double, double }, ptr %turned, i32 0, i32 1
  %25 = load double, ptr %turned.imagp24, align 8, !tbaa !32
  %conv25 = fptosi double %25 to i32
  %add26 = add i32 %add23, %conv25
  %26 = load i64, ptr %odd, align 8, !tbaa !30
  %loadedv = trunc i64 %26 to i37
  %shr = ashr i37 %loadedv, 18
  %conv27 = trunc i37 %shr to i32
  %add28 = add i32 %add26, %conv27
  %27 = load i32, ptr %overflowed, align 4, !tbaa !4
  %add29 = add i32 %add28, %27
  %28 = load i32, ptr %n.addr, align 4, !tbaa !4
  %29 = call i32 @llvm.ctpop.i32(i32 %28)
  %add30 = add i32 %add29, %29
  call void @llvm.lifetime.end.p0(ptr %product) #5
  call void @llvm.lifetime.end.p0(ptr %overflowed) #5
  call void @llvm.lifetime.end.p0(ptr %odd) #5
  call void @llvm.lifetime.end.p0(ptr %turned) #5
  call void @llvm.lifetime.end.p0(ptr %wide) #5
  call void @llvm.lifetime.end.p0(ptr %b) #5
  call void @llvm.lifetime.end.p0(ptr %a) #5
  call void @llvm.lifetime.end.p0(ptr %packed) #5
  call void @llvm.lifetime.end.p0(ptr %pun) #5
  call void @llvm.lifetime.end.p0(ptr %kept) #5
  ret i32 %add30
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

declare i32 @printf(ptr noundef, ...) #2

; Function Attrs: nounwind uwtable
define internal i32 @threaded(ptr noundef %code) #0 {
entry:
  %code.addr = alloca ptr, align 8
  %value = alloca i32, align 4
  store ptr %code, ptr %code.addr, align 8, !tbaa !8
  store i32 0, ptr %value, align 4, !tbaa !4
  %0 = load ptr, ptr %code.addr, align 8, !tbaa !8
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %0, i32 1
  store ptr %incdec.ptr, ptr %code.addr, align 8, !tbaa !8
  %1 = load i8, ptr %0, align 1, !tbaa !11
  %idxprom = zext i8 %1 to i64
  %arrayidx = getelementptr inbounds nuw [3 x ptr], ptr @threaded.table, i64 0, i64 %idxprom
  %2 = load ptr, ptr %arrayidx, align 8, !tbaa !34
  br label %indirectgoto

increment:                                        ; preds = %indirectgoto
  %3 = load i32, ptr %value, align 4, !tbaa !4
  %inc = add nsw i32 %3, 1
  store i32 %inc, ptr %value, align 4, !tbaa !4
  %4 = load ptr, ptr %code.addr, align 8, !tbaa !8
  %incdec.ptr1 = getelementptr inbounds nuw i8, ptr %4, i32 1
  store ptr %incdec.ptr1, ptr %code.addr, align 8, !tbaa !8
  %5 = load i8, ptr %4, align 1, !tbaa !11
  %idxprom2 = zext i8 %5 to i64
  %arrayidx3 = getelementptr inbounds nuw [3 x ptr], ptr @threaded.table, i64 0, i64 %idxprom2
  %6 = load ptr, ptr %arrayidx3, align 8, !tbaa !34
  br label %indirectgoto

twice:                                            ; preds = %indirectgoto
  %7 = load i32, ptr %value, align 4, !tbaa !4
  %mul = mul nsw i32 %7, 2
  store i32 %mul, ptr %value, align 4, !tbaa !4
  %8 = load ptr, ptr %code.addr, align 8, !tbaa !8
  %incdec.ptr4 = getelementptr inbounds nuw i8, ptr %8, i32 1
  store ptr %incdec.ptr4, ptr %code.addr, align 8, !tbaa !8
  %9 = load i8, ptr %8, align 1, !tbaa !11
  %idxprom5 = zext i8 %9 to i64
  %arrayidx6 = getelementptr inbounds nuw [3 x ptr], ptr @threaded.table, i64 0, i64 %idxprom5
  %10 = load ptr, ptr %arrayidx6, align 8, !tbaa !34
  br label %indirectgoto

stop:                                             ; preds = %indirectgoto
  %11 = load i32, ptr %value, align 4, !tbaa !4
  ret i32 %11

indirectgoto:                                     ; preds = %twice, %increment, %entry
  %indirect.goto.dest = phi ptr [ %2, %entry ], [ %6, %increment ], [ %10, %twice ]
  indirectbr ptr %indirect.goto.dest, [label %stop, label %increment, label %twice]
}

; Function Attrs: nounwind uwtable
define internal double @sum(i32 noundef %count, ...) #0 {
entry:
  %count.addr = alloca i32, align 4
  %list = alloca [1 x %struct.__va_list_tag], align 16
  %total = alloca double, align 8
  store i32 %count, ptr %count.addr, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %list) #5
  %arraydecay = getelementptr inbounds [1 x %struct.__va_list_tag], ptr %list, i64 0, i64 0
  call void @llvm.va_start.p0(ptr %arraydecay)
  call void @llvm.lifetime.start.p0(ptr %total) #5
  store double 0.000000e+00, ptr %total, align 8, !tbaa !32
  br label %while.cond

while.cond:                                       ; preds = %vaarg.end, %entry
  %0 = load i32, ptr %count.addr, align 4, !tbaa !4
  %dec = add nsw i32 %0, -1
  store i32 %dec, ptr %count.addr, align 4, !tbaa !4
  %tobool = icmp ne i32 %0, 0
  br i1 %tobool, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %arraydecay1 = getelementptr inbounds [1 x %struct.__va_list_tag], ptr %list, i64 0, i64 0
  %fp_offset_p = getelementptr inbounds nuw %struct.__va_list_tag, ptr %arraydecay1, i32 0, i32 1
  %fp_offset = load i32, ptr %fp_offset_p, align 4
  %fits_in_fp = icmp ule i32 %fp_offset, 160
  br i1 %fits_in_fp, label %vaarg.in_reg, label %vaarg.in_mem

vaarg.in_reg:                                     ; preds = %while.body
  %1 = getelementptr inbounds nuw %struct.__va_list_tag, ptr %arraydecay1, i32 0, i32 3
  %reg_save_area = load ptr, ptr %1, align 16
  %2 = getelementptr i8, ptr %reg_save_area, i32 %fp_offset
  %3 = add i32 %fp_offset, 16
  store i32 %3, ptr %fp_offset_p, align 4
  br label %vaarg.end

vaarg.in_mem:                                     ; preds = %while.body
  %overflow_arg_area_p = getelementptr inbounds nuw %struct.__va_list_tag, ptr %arraydecay1, i32 0, i32 2
  %overflow_arg_area = load ptr, ptr %overflow_arg_area_p, align 8
  %overflow_arg_area.next = getelementptr i8, ptr %overflow_arg_area, i32 8
  store ptr %overflow_arg_area.next, ptr %overflow_arg_area_p, align 8
  br label %vaarg.end

vaarg.end:                                        ; preds = %vaarg.in_mem, %vaarg.in_reg
  %vaarg.addr = phi ptr [ %2, %vaarg.in_reg ], [ %overflow_arg_area, %vaarg.in_mem ]
  %4 = load double, ptr %vaarg.addr, align 8, !tbaa !32
  %5 = load double, ptr %total, align 8, !tbaa !32
  %add = fadd double %5, %4
  store double %add, ptr %total, align 8, !tbaa !32
  br label %while.cond, !llvm.loop !35

while.end:                                        ; preds = %while.cond
  %arraydecay2 = getelementptr inbounds [1 x %struct.__va_list_tag], ptr %list, i64 0, i64 0
  call void @llvm.va_end.p0(ptr %arraydecay2)
  %6 = load double, ptr %total, align 8, !tbaa !32
  call void @llvm.lifetime.end.p0(ptr %total) #5
  call void @llvm.lifetime.end.p0(ptr %list) #5
  ret double %6
}

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare ptr @llvm.stacksave.p0() #3

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.stackrestore.p0(ptr) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare x86_fp80 @llvm.fmuladd.f80(x86_fp80, x86_fp80, x86_fp80) #4

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i32, i1 } @llvm.smul.with.overflow.i32(i32, i32) #4

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_end.p0(ptr) #3

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nocallback nofree nosync nounwind willreturn }
attributes #4 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nounwind }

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
!9 = !{!"p1 omnipotent char", !10, i64 0}
!10 = !{!"any pointer", !6, i64 0}
!11 = !{!6, !6, i64 0}
!12 = distinct !{!12, !13}
!13 = !{!"llvm.loop.mustprogress"}
!14 = !{!15, !15, i64 0}
!15 = !{!"long", !6, i64 0}
!16 = distinct !{!16, !13}
!17 = !{!18, !18, i64 0}
!18 = !{!"p1 int", !10, i64 0}
!19 = !{!20, !20, i64 0}
!20 = !{!"p2 int", !21, i64 0}
!21 = !{!"any p2 pointer", !10, i64 0}
!22 = distinct !{!22, !13}
!23 = distinct !{!23, !13}
!24 = distinct !{!24, !13}
!25 = distinct !{!25, !13}
!26 = !{!27, !6, i64 2}
!27 = !{!"flags", !5, i64 0, !5, i64 0, !6, i64 2}
!28 = !{!29, !29, i64 0}
!29 = !{!"long double", !6, i64 0}
!30 = !{!31, !31, i64 0}
!31 = !{!"_BitInt(37)", !6, i64 0}
!32 = !{!33, !33, i64 0}
!33 = !{!"double", !6, i64 0}
!34 = !{!10, !10, i64 0}
!35 = distinct !{!35, !13}
