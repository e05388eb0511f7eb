// The llvm dialect: symbols, instructions and each shape of intrinsic.
llvm.comdat @groups {
  llvm.comdat_selector @one any
}
llvm.mlir.global private unnamed_addr constant @text("hi\0A\00") {addr_space = 0 : i32, dso_local}
llvm.mlir.global external hidden thread_local local_unnamed_addr @count(7 : i32) comdat(@groups::@one) {alignment = 4 : i64, section = "s"} : i32
llvm.mlir.global @elsewhere() {externally_initialized} : !llvm.struct<"pair", packed (i8, array<2 x ptr<1>>)>
llvm.mlir.global internal @address() : !llvm.ptr {
  %0 = llvm.mlir.addressof @count : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias weak_odr protected thread_local unnamed_addr @other {dso_local} : i32 {
  %0 = llvm.mlir.addressof @count : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @resolver {dso_local}
llvm.func @resolver() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  %1 = llvm.dso_local_equivalent @start : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func internal hidden unnamed_addr fastcc @start() vscale_range(1, 4) comdat(@groups::@one) attributes {no_inline, sym_visibility = "private"} {
  llvm.return
}
llvm.mlir.global_ctors ctors = [@start], priorities = [65535 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [], priorities = [], data = []
llvm.linker_options ["-lm"]
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]

// -----
llvm.func @printf(!llvm.ptr {llvm.noundef}, ...) -> (i32 {llvm.noundef})
llvm.func @personality(...) -> i32
llvm.func @work(i32)
llvm.func @calls(%p: !llvm.ptr, %a: i32, %x: f32) attributes {personality = @personality} {
  %0 = llvm.call tail @printf(%p, %a) vararg(!llvm.func<i32 (ptr, ...)>) {no_unwind} : (!llvm.ptr {llvm.noundef}, i32) -> (i32 {llvm.noundef})
  %1 = llvm.call fastcc %p(%x) ["tag"(%a, %x : i32, f32), "none"()] {fastmathFlags = #llvm.fastmath<fast>} : !llvm.ptr, (f32) -> f32
  %2 = llvm.call_intrinsic "llvm.fabs.f32"(%x) ["tag"(%a : i32)] {fastmathFlags = #llvm.fastmath<nnan, nsz>} : (f32 {llvm.noundef}) -> f32
  %3 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel operand_attrs = [{}] "mov $0, $1", "=r,r" %a : (i32) -> i32
  llvm.inline_asm "nop", "" : () -> ()
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.invoke @work(%a) to ^next(%a : i32) unwind ^pad : (i32) -> ()
^next(%n: i32):
  %4 = llvm.invoke coldcc %p(%p) to ^exit unwind ^pad vararg(!llvm.func<i32 (ptr, ...)>) {branch_weights = array<i32: 1, 2>} : !llvm.ptr, (!llvm.ptr) -> i32
^pad:
  %5 = llvm.landingpad cleanup (catch %null : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  llvm.resume %5 : !llvm.struct<(ptr, i32)>
^exit:
  llvm.unreachable
}

// -----
llvm.func @branches(%c: i1, %a: i32) -> i32 {
  %0 = llvm.blockaddress <function = @branches, tag = <id = 0>> : !llvm.ptr
  llvm.cond_br %c weights([1, 9]), ^left(%a : i32), ^right
^left(%n: i32):
  llvm.blocktag <id = 0>
  llvm.switch %a : i32, ^right [
    1: ^left(%n : i32),
    -4: ^exit
  ] {branch_weights = array<i32: 1, 2, 3>}
^right:
  llvm.indirectbr %0 : !llvm.ptr, [^left(%a : i32), ^empty]
^empty:
  llvm.switch %a : i32, ^loop []
^loop:
  llvm.br ^exit {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
^exit:
  llvm.return %a : i32
}

// -----
#root = #llvm.tbaa_root<id = "types">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#domain = #llvm.alias_scope_domain<id = distinct[4]<>, description = "f">
#scope = #llvm.alias_scope<id = distinct[2]<>, domain = #domain>
llvm.func @memory(%p: !llvm.ptr, %a: i32, %n: i64) {
  %0 = llvm.alloca inalloca %a x !llvm.array<4 x f32> {alignment = 16 : i64} : (i32) -> !llvm.ptr<5>
  %1 = llvm.load volatile %p atomic syncscope("agent") acquire invariant invariant_group {alignment = 4 : i64, nontemporal, tbaa = [#tag]} : !llvm.ptr -> i32
  %d = llvm.load %p dereferenceable<bytes = 4, mayBeNull = true> {alias_scopes = [#scope]} : !llvm.ptr -> !llvm.ptr
  llvm.store volatile %a, %p atomic release invariant_group {alignment = 4 : i64, noalias_scopes = [#scope]} : i32, !llvm.ptr
  %2 = llvm.getelementptr inbounds|nuw %p[%n, 1, %a] : (!llvm.ptr, i64, i32) -> !llvm.ptr, !llvm.struct<(i8, array<3 x i16>)>
  %g = llvm.getelementptr nusw %p[-1] : (!llvm.ptr) -> !llvm.ptr, i8
  %3 = llvm.atomicrmw volatile _xor %p, %a syncscope("agent") monotonic {alignment = 4 : i64} : !llvm.ptr, i32
  %4 = llvm.cmpxchg weak volatile %p, %a, %1 syncscope("agent") acq_rel monotonic {alignment = 4 : i64} : !llvm.ptr, i32
  llvm.fence syncscope("agent") seq_cst
  %5 = llvm.va_arg %p : (!llvm.ptr) -> i32
  %6 = llvm.inttoptr %n dereferenceable<bytes = 8> : i64 to !llvm.ptr
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.intr.lifetime.start %0 : !llvm.ptr<5>
  %7 = llvm.intr.invariant.start 16, %p : !llvm.ptr
  llvm.intr.invariant.end %7, 16, %p : !llvm.ptr
  %8 = llvm.intr.launder.invariant.group %p : !llvm.ptr
  %9 = llvm.intr.stacksave : !llvm.ptr
  llvm.intr.stackrestore %9 : !llvm.ptr
  llvm.intr.vastart %p : !llvm.ptr
  llvm.intr.vacopy %p to %9 : !llvm.ptr, !llvm.ptr
  %10 = llvm.intr.ptrmask %p, %n : (!llvm.ptr, i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%p, %9, %n) <{isVolatile = false, tbaa = [#tag]}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy.inline"(%p, %9) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.prefetch"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
  llvm.return
}

// -----
llvm.func @values(%a: i32, %x: f32, %v: vector<4xf32>, %p: !llvm.ptr, %c: i1, %m: vector<4xi1>, %q: vector<4x!llvm.ptr>, %s: vector<[4]xf32>) {
  %0 = llvm.add %a, %a overflow<nuw, nsw> : i32
  %1 = llvm.sdiv exact %a, %a : i32
  %2 = llvm.or disjoint %a, %a : i32
  %3 = llvm.fmul %v, %v {fastmathFlags = #llvm.fastmath<contract, nnan>} : vector<4xf32>
  %4 = llvm.fneg %x : f32
  %5 = llvm.icmp "ule" %p, %p : !llvm.ptr
  %6 = llvm.fcmp "_true" %v, %v : vector<4xf32>
  %7 = llvm.trunc %a overflow<nsw> : i32 to i8
  %8 = llvm.zext nneg %a : i32 to i64
  %9 = llvm.uitofp nneg %a : i32 to f64
  %10 = llvm.bitcast %v : vector<4xf32> to i128
  %11 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %12 = llvm.select %m, %v, %3 : vector<4xi1>, vector<4xf32>
  %13 = llvm.freeze %a : i32
  %14 = llvm.mlir.poison : !llvm.array<2 x struct<(i32, f32)>>
  %15 = llvm.insertvalue %x, %14[1, 1] : !llvm.array<2 x struct<(i32, f32)>>
  %16 = llvm.extractvalue %15[0] {note} : !llvm.array<2 x struct<(i32, f32)>>
  %17 = llvm.extractelement %v[%a : i32] : vector<4xf32>
  %18 = llvm.insertelement %x, %v[%a : i32] : vector<4xf32>
  %19 = llvm.shufflevector %v, %3 [0, -1, 7] : vector<4xf32>
  %20 = llvm.mlir.constant(3 : index) : i64
  %21 = llvm.mlir.constant(dense<1.5> : tensor<2xf64>) : !llvm.array<2 x f64>
  %22 = llvm.mlir.undef : !llvm.target<"spirv.Image", f32, 0, 1>
  %23 = llvm.mlir.none : !llvm.token
  %24 = llvm.intr.fmuladd(%x, %x, %x) {fastmathFlags = #llvm.fastmath<fast>} : (f32, f32, f32) -> f32
  %25 = llvm.intr.smax(%a, %a) : (i32, i32) -> i32
  %26 = llvm.intr.powi(%x, %a) : (f32, i32) -> f32
  %27 = llvm.intr.lround(%x) : (f32) -> i64
  %28 = llvm.intr.frexp(%x) : (f32) -> !llvm.struct<(f32, i32)>
  %29 = llvm.intr.scmp(%a, %a) : (i32, i32) -> i8
  %30 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f32)>
  %31 = llvm.intr.ldexp(%x, %a) : (f32, i32) -> f32
  %32 = "llvm.intr.abs"(%a) <{is_int_min_poison = true}> : (i32) -> i32
  %33 = "llvm.intr.sadd.with.overflow"(%a, %a) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %34 = "llvm.intr.is.fpclass"(%x) <{bit = 3 : i32}> : (f32) -> i1
  %35 = llvm.intr.expect %a, %0 : i32
  %36 = llvm.intr.expect.with.probability %a, %0, 0.5 : i32
  llvm.intr.assume %c ["align"(%p, %a : !llvm.ptr, i32)] : i1
  llvm.intr.assume %c : i1
  %37 = llvm.intr.ssa.copy %a : i32
  %38 = llvm.intr.eh.typeid.for %p : (!llvm.ptr) -> i32
  %39 = llvm.intr.vector.reduce.fmax(%v) : (vector<4xf32>) -> f32
  %40 = "llvm.intr.vector.reduce.fadd"(%x, %v) : (f32, vector<4xf32>) -> f32
  %41 = llvm.intr.masked.load %p, %m, %v {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store %v, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  %42 = llvm.intr.masked.gather %q, %m {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.scatter %v, %q, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  %43 = llvm.intr.get.active.lane.mask %a, %a : i32, i32 to vector<4xi1>
  %44 = llvm.intr.stepvector : vector<4xi32>
  %45 = llvm.intr.vector.insert %v, %s[0] : vector<4xf32> into vector<[4]xf32>
  %46 = llvm.intr.vector.extract %s[0] : vector<4xf32> from vector<[4]xf32>
  %47 = llvm.intr.matrix.transpose %v {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>
  %48 = llvm.intr.matrix.multiply %v, %v {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %49 = llvm.intr.matrix.column.major.load %p, <stride = %a> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i32
  llvm.intr.matrix.column.major.store %v, %p, <stride = %a> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> to !llvm.ptr stride i32
  %50 = llvm.intr.experimental.constrained.fptrunc %x towardzero ignore : f32 to f16
  %51 = llvm.intr.experimental.constrained.fpext %x strict : f32 to f64
  %52 = llvm.intr.experimental.constrained.sitofp %a tonearestaway maytrap : i32 to f32
  %53 = "llvm.intr.vp.add"(%44, %44, %m, %a) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.trap"() : () -> ()
  "llvm.intr.debugtrap"() : () -> ()
  "llvm.intr.ubsantrap"() <{failureKind = 1 : i8}> : () -> ()
  llvm.return
}

// -----
llvm.func @coroutine(%a: i32, %p: !llvm.ptr, %c: i1) {
  %0 = llvm.intr.coro.id %a, %p, %p, %p : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %1 = llvm.intr.coro.begin %0, %p : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %2 = llvm.intr.coro.size : i64
  %3 = llvm.intr.coro.align : i32
  %4 = llvm.intr.coro.save %1 : (!llvm.ptr) -> !llvm.token
  %5 = llvm.intr.coro.suspend %4, %c : i8
  %6 = llvm.intr.coro.end %1, %c, %0 : (!llvm.ptr, i1, !llvm.token) -> i1
  %7 = llvm.intr.coro.free %0, %1 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  llvm.intr.coro.resume %1 : !llvm.ptr
  %8 = llvm.intr.coro.promise %1, %a, %c : (!llvm.ptr, i32, i1) -> !llvm.ptr
  llvm.return
}

// -----
#file = #llvm.di_file<"a.c" in "src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true, emissionKind = Full>
#function = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = "Definition|Optimized">
#variable = #llvm.di_local_variable<scope = #function, name = "a">
#label = #llvm.di_label<scope = #function, name = "again">
llvm.func @described(%a: i32, %p: !llvm.ptr) {
  llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_LLVM_fragment(0, 8)]> = %a : i32
  llvm.intr.dbg.declare #variable = %p : !llvm.ptr
  llvm.intr.dbg.label #label
  llvm.return loc(fused<#function>["a.c":3:1])
}

// -----
llvm.func @unusual(%p: !llvm.ptr, %a: i32) {
  %0 = llvm.alloca %a x i32 {alignment = 0} : (i32) -> !llvm.ptr
  %1 = llvm.load %p {alignment = 0} : !llvm.ptr -> vector<2xindex>
  %2 = "llvm.add"(%a, %a) <{overflowFlags = #llvm.overflow<nsw>}> : (i32, i32) -> i32
  %3 = llvm.add %a, %a {overflowFlags = #llvm.overflow<nsw>} : i32
  llvm.return
}
