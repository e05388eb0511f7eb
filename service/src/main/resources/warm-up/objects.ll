; ModuleID = 'objects.cpp'
source_filename = "objects.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%class.anon = type <{ ptr, i32, [4 x i8] }>
%struct.Guard = type { i8 }

$_ZN6SquareILi3EJicEEC1Ev = comdat any

$_Z5callsv = comdat any

$_ZN5NamedC2Ev = comdat any

$_ZN5ShapeC2Ev = comdat any

$_ZN6SquareILi3EJicEED1Ev = comdat any

$_ZN6SquareILi3EJicEED0Ev = comdat any

$_ZNK6SquareILi3EJicEE4areaEv = comdat any

$_ZNK5Named4nameEv = comdat any

$_ZN5ShapeD2Ev = comdat any

$_ZN5ShapeD0Ev = comdat any

$_ZN6SquareILi3EJicEED2Ev = comdat any

$_ZN5GuardD2Ev = comdat any

$_ZTI5Shape = comdat any

$_ZTS5Shape = comdat any

$_ZTI5Named = comdat any

$_ZTS5Named = comdat any

$_ZTV6SquareILi3EJicEE = comdat any

$_ZTT6SquareILi3EJicEE = comdat any

$_ZTI6SquareILi3EJicEE = comdat any

$_ZTS6SquareILi3EJicEE = comdat any

$_ZTV5Named = comdat any

$_ZTV5Shape = comdat any

$_ZTI7Failure = comdat any

$_ZTS7Failure = comdat any

$_ZZ5callsvE5count = comdat any

$_ZGVZ5callsvE5count = comdat any

@.str = private unnamed_addr constant [10 x i8] c"%d %d %d\0A\00", align 1
@.str.1 = private unnamed_addr constant [4 x i8] c"%s\0A\00", align 1
@_ZTI5Shape = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Shape }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1
@_ZTI5Named = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Named }, comdat, align 8
@_ZTS5Named = linkonce_odr dso_local constant [7 x i8] c"5Named\00", comdat, align 1
@_ZTV6SquareILi3EJicEE = linkonce_odr dso_local unnamed_addr constant { [6 x ptr], [4 x ptr] } { [6 x ptr] [ptr inttoptr (i64 8 to ptr), ptr null, ptr @_ZTI6SquareILi3EJicEE, ptr @_ZN6SquareILi3EJicEED1Ev, ptr @_ZN6SquareILi3EJicEED0Ev, ptr @_ZNK6SquareILi3EJicEE4areaEv], [4 x ptr] [ptr null, ptr inttoptr (i64 -8 to ptr), ptr @_ZTI6SquareILi3EJicEE, ptr @_ZNK5Named4nameEv] }, comdat, align 8
@_ZTT6SquareILi3EJicEE = linkonce_odr dso_local unnamed_addr constant [2 x ptr] [ptr getelementptr inbounds inrange(-24, 24) ({ [6 x ptr], [4 x ptr] }, ptr @_ZTV6SquareILi3EJicEE, i32 0, i32 0, i32 3), ptr getelementptr inbounds inrange(-24, 8) ({ [6 x ptr], [4 x ptr] }, ptr @_ZTV6SquareILi3EJicEE, i32 0, i32 1, i32 3)], comdat, align 8
@_ZTI6SquareILi3EJicEE = linkonce_odr dso_local constant { ptr, ptr, i32, i32, ptr, i64, ptr, i64 } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv121__vmi_class_type_infoE, i64 2), ptr @_ZTS6SquareILi3EJicEE, i32 0, i32 2, ptr @_ZTI5Shape, i64 2, ptr @_ZTI5Named, i64 -6141 }, comdat, align 8
@_ZTVN10__cxxabiv121__vmi_class_type_infoE = external global [0 x ptr]
@_ZTS6SquareILi3EJicEE = linkonce_odr dso_local constant [18 x i8] c"6SquareILi3EJicEE\00", comdat, align 1
@_ZTV5Named = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr @_ZTI5Named, ptr @_ZNK5Named4nameEv] }, comdat, align 8
@_ZTV5Shape = linkonce_odr dso_local unnamed_addr constant { [5 x ptr] } { [5 x ptr] [ptr null, ptr @_ZTI5Shape, ptr @_ZN5ShapeD2Ev, ptr @_ZN5ShapeD0Ev, ptr @__cxa_pure_virtual] }, comdat, align 8
@.str.2 = private unnamed_addr constant [6 x i8] c"shape\00", align 1
@_ZTI7Failure = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv116__enum_type_infoE, i64 2), ptr @_ZTS7Failure }, comdat, align 8
@_ZTVN10__cxxabiv116__enum_type_infoE = external global [0 x ptr]
@_ZTS7Failure = linkonce_odr dso_local constant [9 x i8] c"7Failure\00", comdat, align 1
@_ZTIi = external constant ptr
@_ZL9destroyed = internal global i32 0, align 4
@_ZZ5callsvE5count = linkonce_odr dso_local global i32 0, comdat, align 4
@_ZGVZ5callsvE5count = linkonce_odr dso_local global i64 0, comdat, align 8

; Function Attrs: mustprogress noinline norecurse uwtable
define dso_local noundef i32 @main() #0 {
  %1 = alloca i32, align 4
  %2 = alloca ptr, align 8
  %3 = alloca { i64, i64 }, align 8
  %4 = alloca i32, align 4
  %5 = alloca %class.anon, align 8
  %6 = alloca i32, align 4
  store i32 0, ptr %1, align 4
  %7 = call noalias noundef nonnull ptr @_Znwm(i64 noundef 16) #10
  call void @_ZN6SquareILi3EJicEEC1Ev(ptr noundef nonnull align 8 dereferenceable(16) %7) #9
  store ptr %7, ptr %2, align 8
  store { i64, i64 } { i64 17, i64 0 }, ptr %3, align 8
  %8 = load ptr, ptr %2, align 8
  %9 = load { i64, i64 }, ptr %3, align 8
  %10 = extractvalue { i64, i64 } %9, 1
  %11 = getelementptr inbounds i8, ptr %8, i64 %10
  %12 = extractvalue { i64, i64 } %9, 0
  %13 = and i64 %12, 1
  %14 = icmp ne i64 %13, 0
  br i1 %14, label %15, label %20

15:                                               ; preds = %0
  %16 = load ptr, ptr %11, align 8
  %17 = sub i64 %12, 1
  %18 = getelementptr i8, ptr %16, i64 %17, !nosanitize !5
  %19 = load ptr, ptr %18, align 8, !nosanitize !5
  br label %22

20:                                               ; preds = %0
  %21 = inttoptr i64 %12 to ptr
  br label %22

22:                                               ; preds = %20, %15
  %23 = phi ptr [ %19, %15 ], [ %21, %20 ]
  %24 = call noundef i32 %23(ptr noundef nonnull align 8 dereferenceable(8) %11)
  store i32 %24, ptr %4, align 4
  %25 = getelementptr inbounds nuw %class.anon, ptr %5, i32 0, i32 0
  store ptr %4, ptr %25, align 8
  %26 = getelementptr inbounds nuw %class.anon, ptr %5, i32 0, i32 1
  store i32 3, ptr %26, align 8
  store i32 1, ptr %6, align 4
  br label %27

27:                                               ; preds = %33, %22
  %28 = load i32, ptr %6, align 4
  %29 = icmp slt i32 %28, 10
  br i1 %29, label %30, label %36

30:                                               ; preds = %27
  %31 = load i32, ptr %6, align 4
  %32 = call noundef i32 @_ZL7attempti(i32 noundef %31)
  call void @"_ZZ4mainENK3$_0clIiEEDaT_"(ptr noundef nonnull align 8 dereferenceable(12) %5, i32 noundef %32) #9
  br label %33

33:                                               ; preds = %30
  %34 = load i32, ptr %6, align 4
  %35 = add nsw i32 %34, 1
  store i32 %35, ptr %6, align 4
  br label %27, !llvm.loop !6

36:                                               ; preds = %27
  %37 = load i32, ptr %4, align 4
  %38 = call noundef i32 @_Z4readIXcvPKiadL_ZL9destroyedEEEiv()
  %39 = call noundef nonnull align 4 dereferenceable(4) ptr @_Z5callsv()
  %40 = load i32, ptr %39, align 4
  %41 = call i32 (ptr, ...) @printf(ptr noundef @.str, i32 noundef %37, i32 noundef %38, i32 noundef %40)
  %42 = load ptr, ptr %2, align 8
  %43 = icmp eq ptr %42, null
  br i1 %43, label %46, label %44

44:                                               ; preds = %36
  %45 = call ptr @__dynamic_cast(ptr %42, ptr @_ZTI5Shape, ptr @_ZTI5Named, i64 -2) #9
  br label %47

46:                                               ; preds = %36
  br label %47

47:                                               ; preds = %46, %44
  %48 = phi ptr [ %45, %44 ], [ null, %46 ]
  %49 = load ptr, ptr %48, align 8
  %50 = getelementptr inbounds ptr, ptr %49, i64 0
  %51 = load ptr, ptr %50, align 8
  %52 = call noundef ptr %51(ptr noundef nonnull align 8 dereferenceable(8) %48)
  %53 = call i32 (ptr, ...) @printf(ptr noundef @.str.1, ptr noundef %52)
  %54 = load ptr, ptr %2, align 8
  %55 = icmp eq ptr %54, null
  br i1 %55, label %60, label %56

56:                                               ; preds = %47
  %57 = load ptr, ptr %54, align 8
  %58 = getelementptr inbounds ptr, ptr %57, i64 1
  %59 = load ptr, ptr %58, align 8
  call void %59(ptr noundef nonnull align 8 dereferenceable(8) %54) #9
  br label %60

60:                                               ; preds = %56, %47
  %61 = load i32, ptr %1, align 4
  ret i32 %61
}

; Function Attrs: nobuiltin allocsize(0)
declare noundef nonnull ptr @_Znwm(i64 noundef) #1

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local void @_ZN6SquareILi3EJicEEC1Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #2 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds i8, ptr %3, i64 8
  call void @_ZN5NamedC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %4) #9
  call void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #9
  store ptr getelementptr inbounds inrange(-24, 24) ({ [6 x ptr], [4 x ptr] }, ptr @_ZTV6SquareILi3EJicEE, i32 0, i32 0, i32 3), ptr %3, align 8
  %5 = getelementptr inbounds i8, ptr %3, i64 8
  store ptr getelementptr inbounds inrange(-24, 8) ({ [6 x ptr], [4 x ptr] }, ptr @_ZTV6SquareILi3EJicEE, i32 0, i32 1, i32 3), ptr %5, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind uwtable
define internal void @"_ZZ4mainENK3$_0clIiEEDaT_"(ptr noundef nonnull align 8 dereferenceable(12) %0, i32 noundef %1) #2 align 2 {
  %3 = alloca ptr, align 8
  %4 = alloca i32, align 4
  store ptr %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  %5 = load ptr, ptr %3, align 8
  %6 = getelementptr inbounds nuw %class.anon, ptr %5, i32 0, i32 1
  %7 = load i32, ptr %6, align 8
  %8 = load i32, ptr %4, align 4
  %9 = mul nsw i32 %7, %8
  %10 = getelementptr inbounds nuw %class.anon, ptr %5, i32 0, i32 0
  %11 = load ptr, ptr %10, align 8, !nonnull !5, !align !8
  %12 = load i32, ptr %11, align 4
  %13 = add nsw i32 %12, %9
  store i32 %13, ptr %11, align 4
  ret void
}

; Function Attrs: mustprogress noinline uwtable
define internal noundef i32 @_ZL7attempti(i32 noundef %0) #3 personality ptr @__gxx_personality_v0 {
  %2 = alloca i32, align 4
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca %struct.Guard, align 1
  %6 = alloca ptr, align 8
  %7 = alloca i32, align 4
  %8 = alloca i8, align 1
  store i32 %0, ptr %2, align 4
  store i32 -1, ptr %3, align 4
  store i32 0, ptr %4, align 4
  store i32 1, ptr %4, align 4
  %9 = load i32, ptr %2, align 4
  %10 = invoke noundef i32 @_ZL7checkedi(i32 noundef %9)
          to label %11 unwind label %18

11:                                               ; preds = %1
  store i32 %10, ptr %3, align 4
  store i32 2, ptr %4, align 4
  %12 = load i32, ptr %2, align 4
  %13 = add nsw i32 %12, 1
  %14 = invoke noundef i32 @_ZL7checkedi(i32 noundef %13)
          to label %15 unwind label %18

15:                                               ; preds = %11
  %16 = load i32, ptr %3, align 4
  %17 = add nsw i32 %16, %14
  store i32 %17, ptr %3, align 4
  call void @_ZN5GuardD2Ev(ptr noundef nonnull align 1 dereferenceable(1) %5) #9
  br label %36

18:                                               ; preds = %11, %1
  %19 = landingpad { ptr, i32 }
          catch ptr @_ZTI7Failure
          catch ptr null
  %20 = extractvalue { ptr, i32 } %19, 0
  store ptr %20, ptr %6, align 8
  %21 = extractvalue { ptr, i32 } %19, 1
  store i32 %21, ptr %7, align 4
  call void @_ZN5GuardD2Ev(ptr noundef nonnull align 1 dereferenceable(1) %5) #9
  br label %22

22:                                               ; preds = %18
  %23 = load i32, ptr %7, align 4
  %24 = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTI7Failure) #9
  %25 = icmp eq i32 %23, %24
  br i1 %25, label %26, label %38

26:                                               ; preds = %22
  %27 = load ptr, ptr %6, align 8
  %28 = call ptr @__cxa_begin_catch(ptr %27) #9
  %29 = load i8, ptr %28, align 1
  store i8 %29, ptr %8, align 1
  %30 = load i8, ptr %8, align 1
  %31 = sext i8 %30 to i32
  %32 = load i32, ptr %4, align 4
  %33 = add nsw i32 %31, %32
  %34 = load i32, ptr %3, align 4
  %35 = add nsw i32 %34, %33
  store i32 %35, ptr %3, align 4
  call void @__cxa_end_catch() #9
  br label %36

36:                                               ; preds = %26, %38, %15
  %37 = load i32, ptr %3, align 4
  ret i32 %37

38:                                               ; preds = %22
  %39 = load ptr, ptr %6, align 8
  %40 = call ptr @__cxa_begin_catch(ptr %39) #9
  %41 = load i32, ptr %4, align 4
  %42 = load i32, ptr %3, align 4
  %43 = sub nsw i32 %42, %41
  store i32 %43, ptr %3, align 4
  call void @__cxa_end_catch()
  br label %36
}

declare i32 @printf(ptr noundef, ...) #4

; Function Attrs: mustprogress noinline nounwind uwtable
define internal noundef i32 @_Z4readIXcvPKiadL_ZL9destroyedEEEiv() #2 {
  %1 = load i32, ptr @_ZL9destroyed, align 4
  ret i32 %1
}

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local noundef nonnull align 4 dereferenceable(4) ptr @_Z5callsv() #2 comdat {
  %1 = load atomic i8, ptr @_ZGVZ5callsvE5count acquire, align 8
  %2 = icmp eq i8 %1, 0
  br i1 %2, label %3, label %9, !prof !9

3:                                                ; preds = %0
  %4 = call i32 @__cxa_guard_acquire(ptr @_ZGVZ5callsvE5count) #9
  %5 = icmp ne i32 %4, 0
  br i1 %5, label %6, label %9

6:                                                ; preds = %3
  %7 = load i32, ptr @_ZL9destroyed, align 4
  %8 = add nsw i32 %7, 1
  store i32 %8, ptr @_ZZ5callsvE5count, align 4
  call void @__cxa_guard_release(ptr @_ZGVZ5callsvE5count) #9
  br label %9

9:                                                ; preds = %6, %3, %0
  ret ptr @_ZZ5callsvE5count
}

; Function Attrs: nounwind willreturn memory(read)
declare ptr @__dynamic_cast(ptr, ptr, ptr, i64) #5

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local void @_ZN5NamedC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  store ptr getelementptr inbounds inrange(-16, 8) ({ [3 x ptr] }, ptr @_ZTV5Named, i32 0, i32 0, i32 2), ptr %3, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  store ptr getelementptr inbounds inrange(-16, 24) ({ [5 x ptr] }, ptr @_ZTV5Shape, i32 0, i32 0, i32 2), ptr %3, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local void @_ZN6SquareILi3EJicEED1Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #2 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  call void @_ZN6SquareILi3EJicEED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %3, ptr noundef @_ZTT6SquareILi3EJicEE) #9
  ret void
}

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local void @_ZN6SquareILi3EJicEED0Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #2 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  call void @_ZN6SquareILi3EJicEED1Ev(ptr noundef nonnull align 8 dereferenceable(16) %3) #9
  call void @_ZdlPvm(ptr noundef %3, i64 noundef 16) #11
  ret void
}

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local noundef i32 @_ZNK6SquareILi3EJicEE4areaEv(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #2 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  ret i32 11
}

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local noundef ptr @_ZNK5Named4nameEv(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  ret ptr @.str.2
}

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local void @_ZN5ShapeD0Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  call void @llvm.trap() #12
  unreachable
}

declare void @__cxa_pure_virtual() unnamed_addr

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #6

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local void @_ZN6SquareILi3EJicEED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %0, ptr noundef %1) unnamed_addr #2 comdat align 2 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  %5 = load ptr, ptr %3, align 8
  %6 = load ptr, ptr %4, align 8
  call void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %5) #9
  ret void
}

; Function Attrs: nobuiltin nounwind
declare void @_ZdlPvm(ptr noundef, i64 noundef) #7

; Function Attrs: mustprogress noinline uwtable
define internal noundef i32 @_ZL7checkedi(i32 noundef %0) #3 personality ptr @__gxx_personality_v0 {
  %2 = alloca i32, align 4
  %3 = alloca %struct.Guard, align 1
  %4 = alloca ptr, align 8
  %5 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
  %6 = invoke noundef nonnull align 4 dereferenceable(4) ptr @_Z5callsv()
          to label %7 unwind label %15

7:                                                ; preds = %1
  %8 = load i32, ptr %6, align 4
  %9 = add nsw i32 %8, 1
  store i32 %9, ptr %6, align 4
  %10 = load i32, ptr %2, align 4
  %11 = srem i32 %10, 3
  %12 = icmp eq i32 %11, 0
  br i1 %12, label %13, label %19

13:                                               ; preds = %7
  %14 = call ptr @__cxa_allocate_exception(i64 1) #9
  store i8 1, ptr %14, align 16
  invoke void @__cxa_throw(ptr %14, ptr @_ZTI7Failure, ptr null) #13
          to label %34 unwind label %15

15:                                               ; preds = %23, %13, %1
  %16 = landingpad { ptr, i32 }
          cleanup
  %17 = extractvalue { ptr, i32 } %16, 0
  store ptr %17, ptr %4, align 8
  %18 = extractvalue { ptr, i32 } %16, 1
  store i32 %18, ptr %5, align 4
  call void @_ZN5GuardD2Ev(ptr noundef nonnull align 1 dereferenceable(1) %3) #9
  br label %29

19:                                               ; preds = %7
  %20 = load i32, ptr %2, align 4
  %21 = srem i32 %20, 4
  %22 = icmp eq i32 %21, 0
  br i1 %22, label %23, label %26

23:                                               ; preds = %19
  %24 = call ptr @__cxa_allocate_exception(i64 4) #9
  %25 = load i32, ptr %2, align 4
  store i32 %25, ptr %24, align 16
  invoke void @__cxa_throw(ptr %24, ptr @_ZTIi, ptr null) #13
          to label %34 unwind label %15

26:                                               ; preds = %19
  %27 = load i32, ptr %2, align 4
  %28 = mul nsw i32 %27, 2
  call void @_ZN5GuardD2Ev(ptr noundef nonnull align 1 dereferenceable(1) %3) #9
  ret i32 %28

29:                                               ; preds = %15
  %30 = load ptr, ptr %4, align 8
  %31 = load i32, ptr %5, align 4
  %32 = insertvalue { ptr, i32 } poison, ptr %30, 0
  %33 = insertvalue { ptr, i32 } %32, i32 %31, 1
  resume { ptr, i32 } %33

34:                                               ; preds = %23, %13
  unreachable
}

declare i32 @__gxx_personality_v0(...)

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local void @_ZN5GuardD2Ev(ptr noundef nonnull align 1 dereferenceable(1) %0) unnamed_addr #2 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = load i32, ptr @_ZL9destroyed, align 4
  %5 = add nsw i32 %4, 1
  store i32 %5, ptr @_ZL9destroyed, align 4
  ret void
}

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #8

declare ptr @__cxa_begin_catch(ptr)

declare void @__cxa_end_catch()

declare ptr @__cxa_allocate_exception(i64)

declare void @__cxa_throw(ptr, ptr, ptr)

; Function Attrs: nounwind
declare i32 @__cxa_guard_acquire(ptr) #9

; Function Attrs: nounwind
declare void @__cxa_guard_release(ptr) #9

attributes #0 = { mustprogress noinline norecurse uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nobuiltin allocsize(0) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress noinline nounwind uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress noinline uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind willreturn memory(read) }
attributes #6 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #7 = { nobuiltin nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind memory(none) }
attributes #9 = { nounwind }
attributes #10 = { builtin allocsize(0) }
attributes #11 = { builtin nounwind }
attributes #12 = { noreturn nounwind }
attributes #13 = { noreturn }

!llvm.module.flags = !{!0, !1, !2, !3, !4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
!8 = !{i64 4}
!9 = !{!"branch_weights", i32 1, i32 1048575}
