#loop_annotation = #llvm.loop_annotation<mustProgress = true>
#tbaa_root = #llvm.tbaa_root<id = "Simple C/C++ TBAA">
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "omnipotent char", members = {<#tbaa_root, 0>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0>
#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_type_desc, 0>}>
#tbaa_type_desc2 = #llvm.tbaa_type_desc<id = "float", members = {<#tbaa_type_desc, 0>}>
#tbaa_type_desc3 = #llvm.tbaa_type_desc<id = "double", members = {<#tbaa_type_desc, 0>}>
#tbaa_type_desc4 = #llvm.tbaa_type_desc<id = "__int128", members = {<#tbaa_type_desc, 0>}>
#tbaa_type_desc5 = #llvm.tbaa_type_desc<id = "any pointer", members = {<#tbaa_type_desc, 0>}>
#tbaa_type_desc6 = #llvm.tbaa_type_desc<id = "short", members = {<#tbaa_type_desc, 0>}>
#tbaa_tag1 = #llvm.tbaa_tag<base_type = #tbaa_type_desc1, access_type = #tbaa_type_desc1, offset = 0>
#tbaa_tag2 = #llvm.tbaa_tag<base_type = #tbaa_type_desc2, access_type = #tbaa_type_desc2, offset = 0>
#tbaa_tag3 = #llvm.tbaa_tag<base_type = #tbaa_type_desc3, access_type = #tbaa_type_desc3, offset = 0>
#tbaa_tag4 = #llvm.tbaa_tag<base_type = #tbaa_type_desc4, access_type = #tbaa_type_desc4, offset = 0>
#tbaa_tag5 = #llvm.tbaa_tag<base_type = #tbaa_type_desc6, access_type = #tbaa_type_desc6, offset = 0>
#tbaa_type_desc7 = #llvm.tbaa_type_desc<id = "p1 int", members = {<#tbaa_type_desc5, 0>}>
#tbaa_type_desc8 = #llvm.tbaa_type_desc<id = "", members = {<#tbaa_type_desc, 0>, <#tbaa_type_desc3, 8>, <#tbaa_type_desc, 16>}>
#tbaa_tag6 = #llvm.tbaa_tag<base_type = #tbaa_type_desc7, access_type = #tbaa_type_desc7, offset = 0>
#tbaa_tag7 = #llvm.tbaa_tag<base_type = #tbaa_type_desc8, access_type = #tbaa_type_desc, offset = 0>
#tbaa_tag8 = #llvm.tbaa_tag<base_type = #tbaa_type_desc8, access_type = #tbaa_type_desc3, offset = 8>
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr<270> = dense<32> : vector<4xi64>, !llvm.ptr<271> = dense<32> : vector<4xi64>, !llvm.ptr<272> = dense<64> : vector<4xi64>, i64 = dense<64> : vector<2xi64>, i128 = dense<128> : vector<2xi64>, f80 = dense<128> : vector<2xi64>, !llvm.ptr = dense<64> : vector<4xi64>, i1 = dense<8> : vector<2xi64>, i8 = dense<8> : vector<2xi64>, i16 = dense<16> : vector<2xi64>, i32 = dense<32> : vector<2xi64>, f16 = dense<16> : vector<2xi64>, f64 = dense<64> : vector<2xi64>, f128 = dense<128> : vector<2xi64>, "dlti.endianness" = "little", "dlti.mangling_mode" = "e", "dlti.legal_int_widths" = array<i32: 8, 16, 32, 64>, "dlti.stack_alignment" = 128 : i64>, llvm.module_asm = [], llvm.target_triple = "x86_64-pc-linux-gnu"} {
  llvm.mlir.global internal @landing(dense<0> : tensor<64xi64>) {addr_space = 0 : i32, alignment = 16 : i64, dso_local} : !llvm.array<64 x i64>
  llvm.mlir.global private unnamed_addr constant @".str"("%d\0A\00") {addr_space = 0 : i32, alignment = 1 : i64, dso_local}
  llvm.mlir.global private unnamed_addr constant @".str.1"("gr\C3\B6\C3\9Fer\00") {addr_space = 0 : i32, alignment = 1 : i64, dso_local}
  llvm.mlir.global internal @seed(7 : i32) {addr_space = 0 : i32, alignment = 4 : i64, dso_local} : i32
  llvm.mlir.global private unnamed_addr constant @".str.2"("%a %a %.17g %e %10.3f|%-8g|\0A\00") {addr_space = 0 : i32, alignment = 1 : i64, dso_local}
  llvm.mlir.global private unnamed_addr constant @".str.3"("%a %a %a %.9f %.9f\0A\00") {addr_space = 0 : i32, alignment = 1 : i64, dso_local}
  llvm.mlir.global private unnamed_addr constant @".str.4"("%d %lu %g\0A\00") {addr_space = 0 : i32, alignment = 1 : i64, dso_local}
  llvm.mlir.global private unnamed_addr constant @".str.5"("%016lx %lu %d %d %#o %+5d %c\0A\00") {addr_space = 0 : i32, alignment = 1 : i64, dso_local}
  llvm.mlir.global private unnamed_addr constant @".str.6"("%d %d %d\0A\00") {addr_space = 0 : i32, alignment = 1 : i64, dso_local}
  llvm.mlir.global private unnamed_addr constant @".str.7"("%s-%d\00") {addr_space = 0 : i32, alignment = 1 : i64, dso_local}
  llvm.mlir.global private unnamed_addr constant @".str.8"("truncated\00") {addr_space = 0 : i32, alignment = 1 : i64, dso_local}
  llvm.mlir.global private unnamed_addr constant @".str.9"("%s %d %zu %d %g %d %g\0A\00") {addr_space = 0 : i32, alignment = 1 : i64, dso_local}
  llvm.mlir.global private unnamed_addr constant @".str.10"("u\00") {addr_space = 0 : i32, alignment = 1 : i64, dso_local}
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>, #llvm.mlir.module_flag<min, "PIC Level", 2 : i32>, #llvm.mlir.module_flag<max, "PIE Level", 2 : i32>, #llvm.mlir.module_flag<max, "uwtable", 2 : i32>]
  llvm.func @main() -> i32 attributes {dso_local, no_unwind, passthrough = [["min-legal-vector-width", "0"], ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic", uwtable_kind = #llvm.uwtableKind<async>} {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(0 : i32) : i32
    %2 = llvm.mlir.addressof @landing : !llvm.ptr
    %3 = llvm.mlir.constant(3 : i32) : i32
    %4 = llvm.mlir.addressof @".str" : !llvm.ptr
    %5 = llvm.mlir.addressof @".str.1" : !llvm.ptr
    %6 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    %7 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    llvm.store %1, %6 {alignment = 4 : i64} : i32, !llvm.ptr
    llvm.intr.lifetime.start %7 : !llvm.ptr
    llvm.store volatile %1, %7 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    %8 = llvm.call @_setjmp(%2) : (!llvm.ptr {llvm.noundef}) -> i32
    %9 = llvm.icmp "slt" %8, %3 : i32
    llvm.cond_br %9, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %10 = llvm.load volatile %7 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %11 = llvm.add %10, %0 overflow<nsw> : i32
    llvm.store volatile %11, %7 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.call @longjmp(%2, %11) : (!llvm.ptr {llvm.noundef}, i32 {llvm.noundef}) -> ()
    llvm.unreachable
  ^bb2:  // pred: ^bb0
    %12 = llvm.load volatile %7 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %13 = llvm.call @printf(%4, %12) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, i32 {llvm.noundef}) -> i32
    llvm.call @floats() : () -> ()
    llvm.call @integers() : () -> ()
    llvm.call @memory() : () -> ()
    %14 = llvm.call @puts(%5) : (!llvm.ptr {llvm.noundef}) -> i32
    llvm.intr.lifetime.end %7 : !llvm.ptr
    llvm.return %1 : i32
  }
  llvm.func @_setjmp(!llvm.ptr {llvm.noundef}) -> i32 attributes {passthrough = ["returns_twice", ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func @longjmp(!llvm.ptr {llvm.noundef}, i32 {llvm.noundef}) attributes {passthrough = ["noreturn", ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func @printf(!llvm.ptr {llvm.noundef}, ...) -> i32 attributes {passthrough = [["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func internal @floats() attributes {dso_local, no_unwind, passthrough = [["min-legal-vector-width", "0"], ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic", uwtable_kind = #llvm.uwtableKind<async>} {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(1.000000e-01 : f32) : f32
    %2 = llvm.mlir.constant(1.000000e-01 : f64) : f64
    %3 = llvm.mlir.constant(40 : i32) : i32
    %4 = llvm.mlir.addressof @seed : !llvm.ptr
    %5 = llvm.mlir.constant(7 : i32) : i32
    %6 = llvm.mlir.constant(1.000000e+00 : f64) : f64
    %7 = llvm.mlir.addressof @".str.2" : !llvm.ptr
    %8 = llvm.mlir.constant(3.000000e+00 : f64) : f64
    %9 = llvm.mlir.constant(3.000000e-01 : f64) : f64
    %10 = llvm.mlir.addressof @".str.3" : !llvm.ptr
    %11 = llvm.mlir.constant(1.000000e+10 : f64) : f64
    %12 = llvm.mlir.constant(3.000000e+00 : f80) : f80
    %13 = llvm.mlir.addressof @".str.4" : !llvm.ptr
    %14 = llvm.mlir.constant(1.000000e+00 : f32) : f32
    %15 = llvm.mlir.constant(1.700000e+00 : f32) : f32
    %16 = llvm.mlir.constant(1.700000e+00 : f64) : f64
    %17 = llvm.alloca %0 x f32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    %18 = llvm.alloca %0 x f64 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %19 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    llvm.intr.lifetime.start %17 : !llvm.ptr
    llvm.store %1, %17 {alignment = 4 : i64, tbaa = [#tbaa_tag2]} : f32, !llvm.ptr
    llvm.intr.lifetime.start %18 : !llvm.ptr
    llvm.store %2, %18 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : f64, !llvm.ptr
    llvm.intr.lifetime.start %19 : !llvm.ptr
    llvm.store %0, %19 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb4
    %20 = llvm.load %19 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %21 = llvm.icmp "slt" %20, %3 : i32
    llvm.cond_br %21, ^bb3, ^bb2
  ^bb2:  // pred: ^bb1
    llvm.intr.lifetime.end %19 : !llvm.ptr
    llvm.br ^bb5
  ^bb3:  // pred: ^bb1
    %22 = llvm.load %17 {alignment = 4 : i64, tbaa = [#tbaa_tag2]} : !llvm.ptr -> f32
    %23 = llvm.load %19 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %24 = llvm.load volatile %4 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %25 = llvm.add %23, %24 overflow<nsw> : i32
    %26 = llvm.sitofp %25 : i32 to f32
    %27 = llvm.fdiv %14, %26 : f32
    %28 = llvm.intr.fmuladd(%22, %15, %27) : (f32, f32, f32) -> f32
    llvm.store %28, %17 {alignment = 4 : i64, tbaa = [#tbaa_tag2]} : f32, !llvm.ptr
    %29 = llvm.load %18 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : !llvm.ptr -> f64
    %30 = llvm.load %19 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %31 = llvm.load volatile %4 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %32 = llvm.add %30, %31 overflow<nsw> : i32
    %33 = llvm.sitofp %32 : i32 to f64
    %34 = llvm.fdiv %6, %33 : f64
    %35 = llvm.fneg %34 : f64
    %36 = llvm.intr.fmuladd(%29, %16, %35) : (f64, f64, f64) -> f64
    llvm.store %36, %18 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : f64, !llvm.ptr
    llvm.br ^bb4
  ^bb4:  // pred: ^bb3
    %37 = llvm.load %19 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %38 = llvm.add %37, %0 overflow<nsw> : i32
    llvm.store %38, %19 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb1 {loop_annotation = #loop_annotation}
  ^bb5:  // pred: ^bb2
    %39 = llvm.load %17 {alignment = 4 : i64, tbaa = [#tbaa_tag2]} : !llvm.ptr -> f32
    %40 = llvm.fpext %39 : f32 to f64
    %41 = llvm.load %18 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : !llvm.ptr -> f64
    %42 = llvm.load volatile %4 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %43 = llvm.sitofp %42 : i32 to f64
    %44 = llvm.call @sqrt(%43) {no_unwind, tbaa = [#tbaa_tag1]} : (f64 {llvm.noundef}) -> f64
    %45 = llvm.load %18 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : !llvm.ptr -> f64
    %46 = llvm.load %17 {alignment = 4 : i64, tbaa = [#tbaa_tag2]} : !llvm.ptr -> f32
    %47 = llvm.fpext %46 : f32 to f64
    %48 = llvm.load volatile %4 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %49 = llvm.sub %48, %5 overflow<nsw> : i32
    %50 = llvm.sitofp %49 : i32 to f64
    %51 = llvm.fdiv %6, %50 : f64
    %52 = llvm.call @printf(%7, %40, %41, %44, %45, %47, %51) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, f64 {llvm.noundef}, f64 {llvm.noundef}, f64 {llvm.noundef}, f64 {llvm.noundef}, f64 {llvm.noundef}, f64 {llvm.noundef}) -> i32
    %53 = llvm.load %18 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : !llvm.ptr -> f64
    %54 = llvm.fneg %53 : f64
    %55 = llvm.intr.floor(%54) : (f64) -> f64
    %56 = llvm.load %18 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : !llvm.ptr -> f64
    %57 = llvm.call @fmod(%56, %8) {no_unwind, tbaa = [#tbaa_tag1]} : (f64 {llvm.noundef}, f64 {llvm.noundef}) -> f64
    %58 = llvm.load %18 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : !llvm.ptr -> f64
    %59 = llvm.load %17 {alignment = 4 : i64, tbaa = [#tbaa_tag2]} : !llvm.ptr -> f32
    %60 = llvm.fpext %59 : f32 to f64
    %61 = llvm.intr.fma(%58, %9, %60) : (f64, f64, f64) -> f64
    %62 = llvm.load volatile %4 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %63 = llvm.sitofp %62 : i32 to f64
    %64 = llvm.call @sin(%63) {no_unwind, tbaa = [#tbaa_tag1]} : (f64 {llvm.noundef}) -> f64
    %65 = llvm.load volatile %4 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %66 = llvm.sitofp %65 : i32 to f64
    %67 = llvm.call @exp(%66) {no_unwind, tbaa = [#tbaa_tag1]} : (f64 {llvm.noundef}) -> f64
    %68 = llvm.call @printf(%10, %55, %57, %61, %64, %67) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, f64 {llvm.noundef}, f64 {llvm.noundef}, f64 {llvm.noundef}, f64 {llvm.noundef}, f64 {llvm.noundef}) -> i32
    %69 = llvm.load %17 {alignment = 4 : i64, tbaa = [#tbaa_tag2]} : !llvm.ptr -> f32
    %70 = llvm.fneg %69 : f32
    %71 = llvm.fptosi %70 : f32 to i32
    %72 = llvm.load %17 {alignment = 4 : i64, tbaa = [#tbaa_tag2]} : !llvm.ptr -> f32
    %73 = llvm.fpext %72 : f32 to f64
    %74 = llvm.fmul %73, %11 : f64
    %75 = llvm.fptoui %74 : f64 to i64
    %76 = llvm.load volatile %4 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %77 = llvm.sitofp %76 : i32 to f80
    %78 = llvm.fdiv %77, %12 : f80
    %79 = llvm.fptrunc %78 : f80 to f64
    %80 = llvm.call @printf(%13, %71, %75, %79) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, i32 {llvm.noundef}, i64 {llvm.noundef}, f64 {llvm.noundef}) -> i32
    llvm.intr.lifetime.end %18 : !llvm.ptr
    llvm.intr.lifetime.end %17 : !llvm.ptr
    llvm.return
  }
  llvm.func internal @integers() attributes {dso_local, no_unwind, passthrough = [["min-legal-vector-width", "0"], ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic", uwtable_kind = #llvm.uwtableKind<async>} {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.addressof @seed : !llvm.ptr
    %2 = llvm.mlir.constant(0 : i32) : i32
    %3 = llvm.mlir.constant(50 : i32) : i32
    %4 = llvm.mlir.constant(2147483641 : i32) : i32
    %5 = llvm.mlir.constant(64 : i128) : i128
    %6 = llvm.mlir.constant(1000003 : i128) : i128
    %7 = llvm.mlir.constant(9 : i32) : i32
    %8 = llvm.mlir.constant(97 : i32) : i32
    %9 = llvm.mlir.addressof @".str.5" : !llvm.ptr
    %10 = llvm.mlir.poison : i32
    %11 = llvm.mlir.constant(3 : i32) : i32
    %12 = llvm.mlir.constant(-2 : i32) : i32
    %13 = llvm.mlir.undef : vector<4xi32>
    %14 = llvm.mlir.constant(0 : i32) : i32
    %15 = llvm.insertelement %0, %13[%14 : i32] : vector<4xi32>
    %16 = llvm.mlir.constant(1 : i32) : i32
    %17 = llvm.insertelement %12, %15[%16 : i32] : vector<4xi32>
    %18 = llvm.mlir.constant(2 : i32) : i32
    %19 = llvm.insertelement %11, %17[%18 : i32] : vector<4xi32>
    %20 = llvm.mlir.constant(3 : i32) : i32
    %21 = llvm.insertelement %10, %19[%20 : i32] : vector<4xi32>
    %22 = llvm.mlir.constant(dense<1> : vector<4xi32>) : vector<4xi32>
    %23 = llvm.mlir.constant(dense<0> : vector<4xi32>) : vector<4xi32>
    %24 = llvm.mlir.constant(4 : i32) : i32
    %25 = llvm.mlir.addressof @".str.6" : !llvm.ptr
    %26 = llvm.mlir.constant(11400714819323198485 : i128) : i128
    %27 = llvm.mlir.constant(67 : i128) : i128
    %28 = llvm.alloca %0 x i128 {alignment = 16 : i64} : (i32) -> !llvm.ptr
    %29 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    %30 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    %31 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    %32 = llvm.alloca %0 x vector<4xi32> {alignment = 16 : i64} : (i32) -> !llvm.ptr
    llvm.intr.lifetime.start %28 : !llvm.ptr
    %33 = llvm.load volatile %1 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %34 = llvm.sext %33 : i32 to i128
    llvm.store %34, %28 {alignment = 16 : i64, tbaa = [#tbaa_tag4]} : i128, !llvm.ptr
    llvm.intr.lifetime.start %29 : !llvm.ptr
    llvm.store %2, %29 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb4
    %35 = llvm.load %29 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %36 = llvm.icmp "slt" %35, %3 : i32
    llvm.cond_br %36, ^bb3, ^bb2
  ^bb2:  // pred: ^bb1
    llvm.intr.lifetime.end %29 : !llvm.ptr
    llvm.br ^bb5
  ^bb3:  // pred: ^bb1
    %37 = llvm.load %28 {alignment = 16 : i64, tbaa = [#tbaa_tag4]} : !llvm.ptr -> i128
    %38 = llvm.mul %37, %26 : i128
    %39 = llvm.load %28 {alignment = 16 : i64, tbaa = [#tbaa_tag4]} : !llvm.ptr -> i128
    %40 = llvm.lshr %39, %27 : i128
    %41 = llvm.add %38, %40 : i128
    llvm.store %41, %28 {alignment = 16 : i64, tbaa = [#tbaa_tag4]} : i128, !llvm.ptr
    llvm.br ^bb4
  ^bb4:  // pred: ^bb3
    %42 = llvm.load %29 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %43 = llvm.add %42, %0 overflow<nsw> : i32
    llvm.store %43, %29 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb1 {loop_annotation = #loop_annotation}
  ^bb5:  // pred: ^bb2
    llvm.intr.lifetime.start %30 : !llvm.ptr
    llvm.intr.lifetime.start %31 : !llvm.ptr
    %44 = llvm.load volatile %1 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %45 = "llvm.intr.sadd.with.overflow"(%4, %44) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %46 = llvm.extractvalue %45[1] : !llvm.struct<(i32, i1)> 
    %47 = llvm.extractvalue %45[0] : !llvm.struct<(i32, i1)> 
    llvm.store %47, %30 {alignment = 4 : i64} : i32, !llvm.ptr
    %48 = llvm.zext %46 : i1 to i32
    llvm.store %48, %31 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    %49 = llvm.load %28 {alignment = 16 : i64, tbaa = [#tbaa_tag4]} : !llvm.ptr -> i128
    %50 = llvm.lshr %49, %5 : i128
    %51 = llvm.trunc %50 : i128 to i64
    %52 = llvm.load %28 {alignment = 16 : i64, tbaa = [#tbaa_tag4]} : !llvm.ptr -> i128
    %53 = llvm.urem %52, %6 : i128
    %54 = llvm.trunc %53 : i128 to i64
    %55 = llvm.load %31 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %56 = llvm.load %30 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %57 = llvm.load volatile %1 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %58 = llvm.mul %57, %7 overflow<nsw> : i32
    %59 = llvm.load volatile %1 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %60 = llvm.load volatile %1 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %61 = llvm.add %8, %60 overflow<nsw> : i32
    %62 = llvm.call @printf(%9, %51, %54, %55, %56, %58, %59, %61) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, i64 {llvm.noundef}, i64 {llvm.noundef}, i32 {llvm.noundef}, i32 {llvm.noundef}, i32 {llvm.noundef}, i32 {llvm.noundef}, i32 {llvm.noundef}) -> i32
    llvm.intr.lifetime.start %32 : !llvm.ptr
    %63 = llvm.load volatile %1 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %64 = llvm.insertelement %63, %21[%11 : i32] : vector<4xi32>
    llvm.store %64, %32 {alignment = 16 : i64, tbaa = [#tbaa_tag]} : vector<4xi32>, !llvm.ptr
    %65 = llvm.load %32 {alignment = 16 : i64, tbaa = [#tbaa_tag]} : !llvm.ptr -> vector<4xi32>
    %66 = llvm.load %32 {alignment = 16 : i64, tbaa = [#tbaa_tag]} : !llvm.ptr -> vector<4xi32>
    %67 = llvm.mul %65, %66 : vector<4xi32>
    %68 = llvm.load %32 {alignment = 16 : i64, tbaa = [#tbaa_tag]} : !llvm.ptr -> vector<4xi32>
    %69 = llvm.ashr %68, %22 : vector<4xi32>
    %70 = llvm.shufflevector %67, %69 [3, 5, 0, 7] : vector<4xi32> 
    %71 = llvm.load %32 {alignment = 16 : i64, tbaa = [#tbaa_tag]} : !llvm.ptr -> vector<4xi32>
    %72 = llvm.icmp "sgt" %71, %23 : vector<4xi32>
    %73 = llvm.sext %72 : vector<4xi1> to vector<4xi32>
    %74 = llvm.add %70, %73 : vector<4xi32>
    llvm.store %74, %32 {alignment = 16 : i64, tbaa = [#tbaa_tag]} : vector<4xi32>, !llvm.ptr
    %75 = llvm.load %32 {alignment = 16 : i64, tbaa = [#tbaa_tag]} : !llvm.ptr -> vector<4xi32>
    %76 = llvm.load volatile %1 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %77 = llvm.srem %76, %24 : i32
    %78 = llvm.extractelement %75[%77 : i32] : vector<4xi32>
    %79 = llvm.load %32 {alignment = 16 : i64, tbaa = [#tbaa_tag]} : !llvm.ptr -> vector<4xi32>
    %80 = "llvm.intr.vector.reduce.add"(%79) : (vector<4xi32>) -> i32
    %81 = llvm.load %32 {alignment = 16 : i64, tbaa = [#tbaa_tag]} : !llvm.ptr -> vector<4xi32>
    %82 = llvm.extractelement %81[%0 : i32] : vector<4xi32>
    %83 = llvm.intr.ctpop(%82) : (i32) -> i32
    %84 = llvm.call @printf(%25, %78, %80, %83) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, i32 {llvm.noundef}, i32 {llvm.noundef}, i32 {llvm.noundef}) -> i32
    llvm.intr.lifetime.end %32 : !llvm.ptr
    llvm.intr.lifetime.end %31 : !llvm.ptr
    llvm.intr.lifetime.end %30 : !llvm.ptr
    llvm.intr.lifetime.end %28 : !llvm.ptr
    llvm.return
  }
  llvm.func internal @memory() attributes {dso_local, no_unwind, passthrough = [["min-legal-vector-width", "0"], ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic", uwtable_kind = #llvm.uwtableKind<async>} {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.addressof @seed : !llvm.ptr
    %2 = llvm.mlir.constant(4 : i64) : i64
    %3 = llvm.mlir.constant(0 : i32) : i32
    %4 = llvm.mlir.constant(400 : i64) : i64
    %5 = llvm.mlir.constant(100 : i32) : i32
    %6 = llvm.mlir.constant(1 : i64) : i64
    %7 = llvm.mlir.constant(360 : i64) : i64
    %8 = llvm.mlir.constant(5 : i32) : i32
    %9 = llvm.mlir.addressof @".str.7" : !llvm.ptr
    %10 = llvm.mlir.addressof @".str.8" : !llvm.ptr
    %11 = llvm.mlir.constant(4 : i8) : i8
    %12 = llvm.mlir.constant(0 : i8) : i8
    %13 = llvm.mlir.constant(7 : i64) : i64
    %14 = llvm.mlir.constant(2.500000e+00 : f64) : f64
    %15 = llvm.mlir.constant(2 : i32) : i32
    %16 = llvm.mlir.constant(1 : i16) : i16
    %17 = llvm.mlir.constant(2 : i16) : i16
    %18 = llvm.mlir.constant(2 : i64) : i64
    %19 = llvm.mlir.constant(3 : i16) : i16
    %20 = llvm.mlir.constant(22 : i64) : i64
    %21 = llvm.mlir.addressof @".str.10" : !llvm.ptr
    %22 = llvm.mlir.constant(0 : i64) : i64
    %23 = llvm.mlir.constant(3 : i32) : i32
    %24 = llvm.mlir.addressof @".str.9" : !llvm.ptr
    %25 = llvm.alloca %0 x !llvm.ptr {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %26 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    %27 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    %28 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    %29 = llvm.alloca %0 x !llvm.ptr {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %30 = llvm.alloca %0 x i64 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %31 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    %32 = llvm.alloca %0 x !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)> {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %33 = llvm.alloca %0 x !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)> {alignment = 8 : i64} : (i32) -> !llvm.ptr
    llvm.intr.lifetime.start %25 : !llvm.ptr
    %34 = llvm.load volatile %1 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %35 = llvm.sext %34 : i32 to i64
    %36 = llvm.call @calloc(%35, %2) : (i64 {llvm.noundef}, i64 {llvm.noundef}) -> !llvm.ptr
    llvm.store %36, %25 {alignment = 8 : i64, tbaa = [#tbaa_tag6]} : !llvm.ptr, !llvm.ptr
    llvm.intr.lifetime.start %26 : !llvm.ptr
    llvm.store %3, %26 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    %37 = llvm.load %25 {alignment = 8 : i64, tbaa = [#tbaa_tag6]} : !llvm.ptr -> !llvm.ptr
    %38 = llvm.call @realloc(%37, %4) : (!llvm.ptr {llvm.noundef}, i64 {llvm.noundef}) -> !llvm.ptr
    llvm.store %38, %25 {alignment = 8 : i64, tbaa = [#tbaa_tag6]} : !llvm.ptr, !llvm.ptr
    llvm.intr.lifetime.start %27 : !llvm.ptr
    %39 = llvm.load volatile %1 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    llvm.store %39, %27 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb4
    %40 = llvm.load %27 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %41 = llvm.icmp "slt" %40, %5 : i32
    llvm.cond_br %41, ^bb3, ^bb2
  ^bb2:  // pred: ^bb1
    llvm.intr.lifetime.end %27 : !llvm.ptr
    llvm.br ^bb5
  ^bb3:  // pred: ^bb1
    %42 = llvm.load %27 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %43 = llvm.load %27 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %44 = llvm.mul %42, %43 overflow<nsw> : i32
    %45 = llvm.load %25 {alignment = 8 : i64, tbaa = [#tbaa_tag6]} : !llvm.ptr -> !llvm.ptr
    %46 = llvm.load %27 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %47 = llvm.sext %46 : i32 to i64
    %48 = llvm.getelementptr inbounds %45[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i32
    llvm.store %44, %48 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb4
  ^bb4:  // pred: ^bb3
    %49 = llvm.load %27 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %50 = llvm.add %49, %0 overflow<nsw> : i32
    llvm.store %50, %27 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb1 {loop_annotation = #loop_annotation}
  ^bb5:  // pred: ^bb2
    %51 = llvm.load %25 {alignment = 8 : i64, tbaa = [#tbaa_tag6]} : !llvm.ptr -> !llvm.ptr
    %52 = llvm.getelementptr inbounds %51[%6] : (!llvm.ptr, i64) -> !llvm.ptr, i32
    %53 = llvm.load %25 {alignment = 8 : i64, tbaa = [#tbaa_tag6]} : !llvm.ptr -> !llvm.ptr
    "llvm.intr.memmove"(%52, %53, %7) <{arg_attrs = [{llvm.align = 4 : i64}, {llvm.align = 4 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.intr.lifetime.start %28 : !llvm.ptr
    llvm.store %3, %28 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb6
  ^bb6:  // 2 preds: ^bb5, ^bb9
    %54 = llvm.load %28 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %55 = llvm.icmp "slt" %54, %5 : i32
    llvm.cond_br %55, ^bb8, ^bb7
  ^bb7:  // pred: ^bb6
    llvm.intr.lifetime.end %28 : !llvm.ptr
    llvm.br ^bb10
  ^bb8:  // pred: ^bb6
    %56 = llvm.load %25 {alignment = 8 : i64, tbaa = [#tbaa_tag6]} : !llvm.ptr -> !llvm.ptr
    %57 = llvm.load %28 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %58 = llvm.sext %57 : i32 to i64
    %59 = llvm.getelementptr inbounds %56[%58] : (!llvm.ptr, i64) -> !llvm.ptr, i32
    %60 = llvm.load %59 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %61 = llvm.load %28 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %62 = llvm.xor %60, %61 : i32
    %63 = llvm.load %26 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %64 = llvm.add %63, %62 overflow<nsw> : i32
    llvm.store %64, %26 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb9
  ^bb9:  // pred: ^bb8
    %65 = llvm.load %28 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %66 = llvm.add %65, %0 overflow<nsw> : i32
    llvm.store %66, %28 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb6 {loop_annotation = #loop_annotation}
  ^bb10:  // pred: ^bb7
    %67 = llvm.load %25 {alignment = 8 : i64, tbaa = [#tbaa_tag6]} : !llvm.ptr -> !llvm.ptr
    llvm.call @free(%67) : (!llvm.ptr {llvm.noundef}) -> ()
    %68 = llvm.load volatile %1 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %69 = llvm.add %68, %8 overflow<nsw> : i32
    %70 = llvm.zext %69 : i32 to i64
    %71 = llvm.intr.stacksave : !llvm.ptr
    llvm.store %71, %29 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %72 = llvm.alloca %70 x i8 {alignment = 16 : i64} : (i64) -> !llvm.ptr
    llvm.store %70, %30 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.intr.lifetime.start %31 : !llvm.ptr
    %73 = llvm.load %26 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %74 = llvm.call @snprintf(%72, %70, %9, %10, %73) vararg(!llvm.func<i32 (ptr, i64, ptr, ...)>) {no_unwind} : (!llvm.ptr {llvm.noundef}, i64 {llvm.noundef}, !llvm.ptr {llvm.noundef}, !llvm.ptr {llvm.noundef}, i32 {llvm.noundef}) -> i32
    llvm.store %74, %31 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.intr.lifetime.start %32 : !llvm.ptr
    %75 = llvm.getelementptr inbounds|nuw %33[%3, 0] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>
    llvm.store %11, %75 {alignment = 8 : i64, tbaa = [#tbaa_tag7]} : i8, !llvm.ptr
    %76 = llvm.getelementptr %33[%6] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    "llvm.intr.memset"(%76, %12, %13) <{arg_attrs = [{llvm.align = 1 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
    %77 = llvm.getelementptr inbounds|nuw %33[%3, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>
    llvm.store %14, %77 {alignment = 8 : i64, tbaa = [#tbaa_tag8]} : f64, !llvm.ptr
    %78 = llvm.getelementptr inbounds|nuw %33[%3, 2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>
    llvm.store %16, %78 {alignment = 2 : i64, tbaa = [#tbaa_tag5]} : i16, !llvm.ptr
    %79 = llvm.getelementptr inbounds %78[%6] : (!llvm.ptr, i64) -> !llvm.ptr, i16
    llvm.store %17, %79 {alignment = 2 : i64, tbaa = [#tbaa_tag5]} : i16, !llvm.ptr
    %80 = llvm.getelementptr inbounds %78[%18] : (!llvm.ptr, i64) -> !llvm.ptr, i16
    llvm.store %19, %80 {alignment = 2 : i64, tbaa = [#tbaa_tag5]} : i16, !llvm.ptr
    %81 = llvm.getelementptr %33[%20] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    "llvm.intr.memset"(%81, %12, %18) <{arg_attrs = [{llvm.align = 2 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
    llvm.call @heavier(%32, %33) : (!llvm.ptr {llvm.align = 8 : i64, llvm.sret = !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>}, !llvm.ptr {llvm.align = 8 : i64, llvm.byval = !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>, llvm.noundef}) -> ()
    %82 = llvm.load %31 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %83 = llvm.call @strlen(%72) {no_unwind} : (!llvm.ptr {llvm.noundef}) -> i64
    %84 = llvm.call @strcmp(%72, %21) {no_unwind} : (!llvm.ptr {llvm.noundef}, !llvm.ptr {llvm.noundef}) -> i32
    %85 = llvm.icmp "slt" %84, %3 : i32
    %86 = llvm.zext %85 : i1 to i32
    %87 = llvm.getelementptr inbounds|nuw %32[%3, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>
    %88 = llvm.load %87 {alignment = 8 : i64, tbaa = [#tbaa_tag8]} : !llvm.ptr -> f64
    %89 = llvm.getelementptr inbounds|nuw %32[%3, 2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>
    %90 = llvm.getelementptr inbounds %89[%22, %6] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<3 x i16>
    %91 = llvm.load %90 {alignment = 2 : i64, tbaa = [#tbaa_tag5]} : !llvm.ptr -> i16
    %92 = llvm.sext %91 : i16 to i32
    %93 = llvm.load volatile %1 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %94 = llvm.call @total(%23, %0, %14, %93) vararg(!llvm.func<f64 (i32, ...)>) : (i32 {llvm.noundef}, i32 {llvm.noundef}, f64 {llvm.noundef}, i32 {llvm.noundef}) -> f64
    %95 = llvm.call @printf(%24, %72, %82, %83, %86, %88, %92, %94) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, !llvm.ptr {llvm.noundef}, i32 {llvm.noundef}, i64 {llvm.noundef}, i32 {llvm.noundef}, f64 {llvm.noundef}, i32 {llvm.noundef}, f64 {llvm.noundef}) -> i32
    llvm.intr.lifetime.end %32 : !llvm.ptr
    llvm.intr.lifetime.end %31 : !llvm.ptr
    %96 = llvm.load %29 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    llvm.intr.stackrestore %96 : !llvm.ptr
    llvm.intr.lifetime.end %26 : !llvm.ptr
    llvm.intr.lifetime.end %25 : !llvm.ptr
    llvm.return
  }
  llvm.func @puts(!llvm.ptr {llvm.noundef}) -> i32 attributes {passthrough = [["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func @sqrt(f64 {llvm.noundef}) -> f64 attributes {no_unwind, passthrough = [["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func @fmod(f64 {llvm.noundef}, f64 {llvm.noundef}) -> f64 attributes {no_unwind, passthrough = [["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func @sin(f64 {llvm.noundef}) -> f64 attributes {no_unwind, passthrough = [["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func @exp(f64 {llvm.noundef}) -> f64 attributes {no_unwind, passthrough = [["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func @calloc(i64 {llvm.noundef}, i64 {llvm.noundef}) -> !llvm.ptr attributes {passthrough = [["allocsize", "1"], ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func @realloc(!llvm.ptr {llvm.noundef}, i64 {llvm.noundef}) -> !llvm.ptr attributes {passthrough = [["allocsize", "8589934591"], ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func @free(!llvm.ptr {llvm.noundef}) attributes {passthrough = [["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func @snprintf(!llvm.ptr {llvm.noundef}, i64 {llvm.noundef}, !llvm.ptr {llvm.noundef}, ...) -> i32 attributes {no_unwind, passthrough = [["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func internal @heavier(%arg0: !llvm.ptr {llvm.align = 8 : i64, llvm.noalias, llvm.sret = !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>}, %arg1: !llvm.ptr {llvm.align = 8 : i64, llvm.byval = !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>, llvm.noundef}) attributes {dso_local, no_unwind, passthrough = [["min-legal-vector-width", "0"], ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic", uwtable_kind = #llvm.uwtableKind<async>} {
    %0 = llvm.mlir.constant(0 : i32) : i32
    %1 = llvm.mlir.constant(1 : i32) : i32
    %2 = llvm.mlir.constant(1.100000e+00 : f64) : f64
    %3 = llvm.mlir.addressof @seed : !llvm.ptr
    %4 = llvm.mlir.constant(2 : i32) : i32
    %5 = llvm.mlir.constant(3 : i32) : i32
    %6 = llvm.mlir.constant(0 : i64) : i64
    %7 = llvm.mlir.constant(24 : i64) : i64
    %8 = llvm.getelementptr inbounds|nuw %arg1[%0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>
    %9 = llvm.load %8 {alignment = 8 : i64, tbaa = [#tbaa_tag8]} : !llvm.ptr -> f64
    %10 = llvm.fmul %9, %2 : f64
    llvm.store %10, %8 {alignment = 8 : i64, tbaa = [#tbaa_tag8]} : f64, !llvm.ptr
    %11 = llvm.load volatile %3 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %12 = llvm.getelementptr inbounds|nuw %arg1[%0, 2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>
    %13 = llvm.getelementptr inbounds|nuw %arg1[%0, 0] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.Item", (i8, f64, array<3 x i16>)>
    %14 = llvm.load %13 {alignment = 8 : i64, tbaa = [#tbaa_tag7]} : !llvm.ptr -> i8
    %15 = llvm.sext %14 : i8 to i32
    %16 = llvm.srem %15, %5 : i32
    %17 = llvm.sext %16 : i32 to i64
    %18 = llvm.getelementptr inbounds %12[%6, %17] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<3 x i16>
    %19 = llvm.load %18 {alignment = 2 : i64, tbaa = [#tbaa_tag5]} : !llvm.ptr -> i16
    %20 = llvm.sext %19 : i16 to i32
    %21 = llvm.add %20, %11 overflow<nsw> : i32
    %22 = llvm.trunc %21 : i32 to i16
    llvm.store %22, %18 {alignment = 2 : i64, tbaa = [#tbaa_tag5]} : i16, !llvm.ptr
    "llvm.intr.memcpy"(%arg0, %arg1, %7) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.return
  }
  llvm.func @strlen(!llvm.ptr {llvm.noundef}) -> i64 attributes {no_unwind, passthrough = [["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func @strcmp(!llvm.ptr {llvm.noundef}, !llvm.ptr {llvm.noundef}) -> i32 attributes {no_unwind, passthrough = [["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic"}
  llvm.func internal @total(%arg0: i32 {llvm.noundef}, ...) -> f64 attributes {dso_local, no_unwind, passthrough = [["min-legal-vector-width", "0"], ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "x86-64"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"]>, tune_cpu = "generic", uwtable_kind = #llvm.uwtableKind<async>} {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(0 : i64) : i64
    %2 = llvm.mlir.constant(0.000000e+00 : f64) : f64
    %3 = llvm.mlir.constant(0 : i32) : i32
    %4 = llvm.mlir.constant(2 : i32) : i32
    %5 = llvm.mlir.constant(40 : i32) : i32
    %6 = llvm.mlir.constant(8 : i32) : i32
    %7 = llvm.mlir.constant(3 : i32) : i32
    %8 = llvm.mlir.constant(160 : i32) : i32
    %9 = llvm.mlir.constant(16 : i32) : i32
    %10 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    %11 = llvm.alloca %0 x !llvm.array<1 x struct<"struct.__va_list_tag", (i32, i32, ptr, ptr)>> {alignment = 16 : i64} : (i32) -> !llvm.ptr
    %12 = llvm.alloca %0 x f64 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %13 = llvm.alloca %0 x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    llvm.store %arg0, %10 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.intr.lifetime.start %11 : !llvm.ptr
    %14 = llvm.getelementptr inbounds %11[%1, %1] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<1 x struct<"struct.__va_list_tag", (i32, i32, ptr, ptr)>>
    llvm.intr.vastart %14 : !llvm.ptr
    llvm.intr.lifetime.start %12 : !llvm.ptr
    llvm.store %2, %12 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : f64, !llvm.ptr
    llvm.intr.lifetime.start %13 : !llvm.ptr
    llvm.store %3, %13 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb13
    %15 = llvm.load %13 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %16 = llvm.load %10 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %17 = llvm.icmp "slt" %15, %16 : i32
    llvm.cond_br %17, ^bb3, ^bb2
  ^bb2:  // pred: ^bb1
    llvm.intr.lifetime.end %13 : !llvm.ptr
    llvm.br ^bb14
  ^bb3:  // pred: ^bb1
    %18 = llvm.load %13 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %19 = llvm.srem %18, %4 : i32
    %20 = llvm.icmp "ne" %19, %3 : i32
    llvm.cond_br %20, ^bb4, ^bb8
  ^bb4:  // pred: ^bb3
    %21 = llvm.getelementptr inbounds %11[%1, %1] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<1 x struct<"struct.__va_list_tag", (i32, i32, ptr, ptr)>>
    %22 = llvm.getelementptr inbounds|nuw %21[%3, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.__va_list_tag", (i32, i32, ptr, ptr)>
    %23 = llvm.load %22 {alignment = 4 : i64} : !llvm.ptr -> i32
    %24 = llvm.icmp "ule" %23, %8 : i32
    llvm.cond_br %24, ^bb5, ^bb6
  ^bb5:  // pred: ^bb4
    %25 = llvm.getelementptr inbounds|nuw %21[%3, 3] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.__va_list_tag", (i32, i32, ptr, ptr)>
    %26 = llvm.load %25 {alignment = 16 : i64} : !llvm.ptr -> !llvm.ptr
    %27 = llvm.getelementptr %26[%23] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    %28 = llvm.add %23, %9 : i32
    llvm.store %28, %22 {alignment = 4 : i64} : i32, !llvm.ptr
    llvm.br ^bb7(%27 : !llvm.ptr)
  ^bb6:  // pred: ^bb4
    %29 = llvm.getelementptr inbounds|nuw %21[%3, 2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.__va_list_tag", (i32, i32, ptr, ptr)>
    %30 = llvm.load %29 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %31 = llvm.getelementptr %30[%6] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    llvm.store %31, %29 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    llvm.br ^bb7(%30 : !llvm.ptr)
  ^bb7(%32: !llvm.ptr):  // 2 preds: ^bb5, ^bb6
    %33 = llvm.load %32 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : !llvm.ptr -> f64
    llvm.br ^bb12(%33 : f64)
  ^bb8:  // pred: ^bb3
    %34 = llvm.getelementptr inbounds %11[%1, %1] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<1 x struct<"struct.__va_list_tag", (i32, i32, ptr, ptr)>>
    %35 = llvm.getelementptr inbounds|nuw %34[%3, 0] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.__va_list_tag", (i32, i32, ptr, ptr)>
    %36 = llvm.load %35 {alignment = 16 : i64} : !llvm.ptr -> i32
    %37 = llvm.icmp "ule" %36, %5 : i32
    llvm.cond_br %37, ^bb9, ^bb10
  ^bb9:  // pred: ^bb8
    %38 = llvm.getelementptr inbounds|nuw %34[%3, 3] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.__va_list_tag", (i32, i32, ptr, ptr)>
    %39 = llvm.load %38 {alignment = 16 : i64} : !llvm.ptr -> !llvm.ptr
    %40 = llvm.getelementptr %39[%36] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    %41 = llvm.add %36, %6 : i32
    llvm.store %41, %35 {alignment = 16 : i64} : i32, !llvm.ptr
    llvm.br ^bb11(%40 : !llvm.ptr)
  ^bb10:  // pred: ^bb8
    %42 = llvm.getelementptr inbounds|nuw %34[%3, 2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"struct.__va_list_tag", (i32, i32, ptr, ptr)>
    %43 = llvm.load %42 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %44 = llvm.getelementptr %43[%6] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    llvm.store %44, %42 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    llvm.br ^bb11(%43 : !llvm.ptr)
  ^bb11(%45: !llvm.ptr):  // 2 preds: ^bb9, ^bb10
    %46 = llvm.load %45 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %47 = llvm.sitofp %46 : i32 to f64
    llvm.br ^bb12(%47 : f64)
  ^bb12(%48: f64):  // 2 preds: ^bb7, ^bb11
    %49 = llvm.load %12 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : !llvm.ptr -> f64
    %50 = llvm.fadd %49, %48 : f64
    llvm.store %50, %12 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : f64, !llvm.ptr
    llvm.br ^bb13
  ^bb13:  // pred: ^bb12
    %51 = llvm.load %13 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr -> i32
    %52 = llvm.add %51, %0 overflow<nsw> : i32
    llvm.store %52, %13 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.br ^bb1 {loop_annotation = #loop_annotation}
  ^bb14:  // pred: ^bb2
    %53 = llvm.getelementptr inbounds %11[%1, %1] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<1 x struct<"struct.__va_list_tag", (i32, i32, ptr, ptr)>>
    llvm.intr.vaend %53 : !llvm.ptr
    %54 = llvm.load %12 {alignment = 8 : i64, tbaa = [#tbaa_tag3]} : !llvm.ptr -> f64
    llvm.intr.lifetime.end %12 : !llvm.ptr
    llvm.intr.lifetime.end %11 : !llvm.ptr
    llvm.return %54 : f64
  }
}
