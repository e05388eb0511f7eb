#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0)[s0] -> (d0 + 4, s0)>
#map2 = affine_map<()[s0] -> (s0, -1)>
#map3 = affine_map<(d0)[s0] -> (d0 * s0 - 1)>
#map4 = affine_map<(d0)[s0] -> (d0 + s0)>
#set = affine_set<(d0)[s0] : (d0 - 2 >= 0, d0 * -2 + s0 == 0, -d0 + 9 >= 0)>
module {
  module @arithmetic {
    func.func @integers(%arg0: i32, %arg1: i32, %arg2: vector<2x4xi8>, %arg3: tensor<?xindex>, %arg4: i1) -> i32 {
      %0 = arith.addi %arg0, %arg1 overflow<nsw, nuw> : i32
      %1 = arith.subi %arg2, %arg2 overflow<nuw> {note = "kept"} : vector<2x4xi8>
      %2 = arith.muli %arg3, %arg3 : tensor<?xindex>
      %3 = arith.shli %arg0, %arg1 overflow<nsw> : i32
      %4 = arith.divsi %arg0, %arg1 exact : i32
      %5 = arith.divui %arg0, %arg1 : i32
      %6 = arith.shrsi %arg0, %arg1 exact : i32
      %7 = arith.shrui %arg0, %arg1 : i32
      %8 = arith.ceildivsi %arg0, %arg1 : i32
      %9 = arith.ceildivui %arg0, %arg1 : i32
      %10 = arith.floordivsi %arg0, %arg1 : i32
      %11 = arith.remsi %arg0, %arg1 : i32
      %12 = arith.remui %arg0, %arg1 : i32
      %13 = arith.andi %arg0, %arg1 : i32
      %14 = arith.ori %arg0, %arg1 : i32
      %15 = arith.xori %arg0, %arg1 : i32
      %16 = arith.maxsi %arg0, %arg1 : i32
      %17 = arith.maxui %arg0, %arg1 : i32
      %18 = arith.minsi %arg0, %arg1 : i32
      %19 = arith.minui %arg0, %arg1 : i32
      %sum, %overflow = arith.addui_extended %arg2, %arg2 : vector<2x4xi8>, vector<2x4xi1>
      %low, %high = arith.mulsi_extended %arg0, %arg1 : i32
      %low_0, %high_1 = arith.mului_extended %high, %low : i32
      %20 = arith.cmpi uge, %arg2, %arg2 : vector<2x4xi8>
      %21 = arith.select %arg4, %arg2, %1 : vector<2x4xi8>
      %22 = arith.select %20, %arg2, %1 : vector<2x4xi1>, vector<2x4xi8>
      %23 = arith.extsi %arg0 : i32 to i64
      %24 = arith.extui %arg2 : vector<2x4xi8> to vector<2x4xi16>
      %25 = arith.trunci %arg0 overflow<nsw> : i32 to i8
      %26 = arith.index_cast %arg0 : i32 to index
      %27 = arith.index_castui %arg3 : tensor<?xindex> to tensor<?xi64>
      return %0 : i32
    }
    func.func @floats(%arg0: f32, %arg1: f32, %arg2: vector<[4]xf64>, %arg3: i32, %arg4: f8E8M0FNU, %arg5: f4E2M1FN) {
      %0 = arith.addf %arg0, %arg1 fastmath<fast> : f32
      %1 = arith.subf %arg0, %arg1 fastmath<reassoc,nnan> : f32
      %2 = arith.mulf %arg2, %arg2 : vector<[4]xf64>
      %3 = arith.divf %arg0, %arg1 : f32
      %4 = arith.remf %arg0, %arg1 : f32
      %5 = arith.negf %arg0 fastmath<nsz> : f32
      %6 = arith.maximumf %arg0, %arg1 : f32
      %7 = arith.minimumf %arg0, %arg1 : f32
      %8 = arith.maxnumf %arg0, %arg1 : f32
      %9 = arith.minnumf %arg0, %arg1 : f32
      %10 = arith.cmpf une, %arg0, %arg1 fastmath<ninf> : f32
      %11 = arith.extf %arg0 fastmath<contract> : f32 to f64
      %12 = arith.extf %arg0 : f32 to f128
      %13 = arith.truncf %arg0 toward_zero fastmath<afn> : f32 to f16
      %14 = arith.truncf %arg0 : f32 to bf16
      %15 = arith.sitofp %arg3 : i32 to f32
      %16 = arith.uitofp %arg3 : i32 to f64
      %17 = arith.fptosi %arg0 : f32 to i64
      %18 = arith.fptoui %arg0 : f32 to i8
      %19 = arith.bitcast %arg0 : f32 to i32
      %20 = arith.scaling_extf %arg5, %arg4 : f4E2M1FN, f8E8M0FNU to f32
      %21 = arith.scaling_truncf %arg0, %arg4 upward fastmath<nnan> : f32, f8E8M0FNU to f4E2M1FN
      %22 = math.sqrt %arg0 fastmath<fast> : f32
      %23 = math.powf %arg0, %arg1 : f32
      %24 = math.fma %arg2, %arg2, %arg2 : vector<[4]xf64>
      %25 = math.fpowi %arg0, %arg3 : f32, i32
      %26 = math.ipowi %arg3, %arg3 : i32
      %27 = math.ctlz %arg3 : i32
      %28 = math.isnan %arg2 : vector<[4]xf64>
      %sin, %cos = math.sincos %arg0 : f32
      %29 = math.clampf %arg0 to [%arg1, %0] fastmath<nnan> : f32
      return
    }
    func.func @constants() {
      %c64 = arith.constant 64 : index
      %c64_0 = arith.constant 64 : index
      %c-2_i16 = arith.constant -2 : i16
      %true = arith.constant true
      %false = arith.constant false
      %c-1_i8 = arith.constant {note} -1 : i8
      %cst = arith.constant 0.699999988 : f32
      %cst_1 = arith.constant dense<[1, 2]> : vector<2xi64>
      %c170141183460469231731687303715884105727_i128 = arith.constant 170141183460469231731687303715884105727 : i128
      %idx-3 = index.constant -3
      %true_2 = index.bool.constant true
      %0 = ub.poison : vector<2xi32>
      %1 = ub.poison : i32
      ub.unreachable
    }
    func.func @indices(%arg0: index, %arg1: index, %arg2: i32, %arg3: ui8) {
      %0 = index.add %arg0, %arg1
      %1 = index.sub %arg0, %arg1 {note}
      %2 = index.mul %arg0, %arg1
      %3 = index.divs %arg0, %arg1
      %4 = index.divu %arg0, %arg1
      %5 = index.ceildivs %arg0, %arg1
      %6 = index.ceildivu %arg0, %arg1
      %7 = index.floordivs %arg0, %arg1
      %8 = index.rems %arg0, %arg1
      %9 = index.remu %arg0, %arg1
      %10 = index.maxs %arg0, %arg1
      %11 = index.maxu %arg0, %arg1
      %12 = index.mins %arg0, %arg1
      %13 = index.minu %arg0, %arg1
      %14 = index.shl %arg0, %arg1
      %15 = index.shrs %arg0, %arg1
      %16 = index.shru %arg0, %arg1
      %17 = index.and %arg0, %arg1
      %18 = index.or %arg0, %arg1
      %19 = index.xor %arg0, %arg1
      %20 = index.cmp ule(%arg0, %arg1)
      %21 = index.casts %arg2 : i32 to index
      %22 = index.castu %arg0 : index to ui8
      %23 = index.sizeof
      return
    }
  }
  module @affine {
    func.func @loops(%arg0: memref<?x8xf32>, %arg1: index, %arg2: f32, %arg3: memref<f32>) -> f32 {
      affine.for %arg4 = 0 to %arg1 step 4 {
        affine.for %arg5 = #map(%arg4) to min #map1(%arg4)[%arg1] {
          %1 = affine.load %arg0[%arg4 + %arg5 * 2 - symbol(%arg1), (%arg5 + 1) mod 8] {note} : memref<?x8xf32>
          affine.store %1, %arg0[%arg4 floordiv 2, -(%arg5 ceildiv 3) + 7] : memref<?x8xf32>
          affine.if #set(%arg5)[%arg1] {
            affine.store %1, %arg3[] : memref<f32>
          } {note}
          affine.prefetch %arg0[%arg4, %arg5 + 5], write, locality<3>, data : memref<?x8xf32>
        } {note}
      }
      %0 = affine.for %arg4 = max #map2()[%arg1] to 10 iter_args(%arg5 = %arg2) -> (f32) {
        %1 = affine.apply #map3(%arg4)[%arg1]
        %2 = affine.min #map1(%1)[%arg1]
        %3 = affine.max #map1(%1)[%arg1] {note}
        %4 = affine.if #set(%arg4)[%arg1] -> f32 {
          affine.yield %arg5 : f32
        } else {
          affine.yield %arg2 : f32
        }
        %5 = affine.vector_load %arg0[%arg4, 0] : memref<?x8xf32>, vector<8xf32>
        affine.vector_store %5, %arg0[%arg4 + 1, 0] : memref<?x8xf32>, vector<8xf32>
        affine.yield %4 : f32
      }
      return %0 : f32
    }
    func.func @parallel(%arg0: memref<?x8xf32>, %arg1: index) {
      affine.parallel (%arg2, %arg3) = (0, max(1, symbol(%arg1) - 8)) to (min(%arg1, 20), 8) step (2, 1) {
        %0:2 = affine.parallel (%arg4) = (%arg2) to (%arg2 + 2) reduce ("addf", "maximumf") -> (f32, f32) {
          %1 = affine.load %arg0[%arg4, %arg3] : memref<?x8xf32>
          affine.yield %1, %1 : f32, f32
        } {note}
      }
      return
    }
    func.func @indices(%arg0: index, %arg1: index) {
      %0:3 = affine.delinearize_index %arg0 into (4, %arg1, 2) : index, index, index
      %1:2 = affine.delinearize_index %arg0 into (%arg1) {note} : index, index
      %2 = affine.linearize_index disjoint [%0#0, %0#1] by (4, %arg1) : index
      %3 = affine.linearize_index [%1#0, %1#1] by (8) : index
      return
    }
    func.func @transfers(%arg0: memref<40x8xf32>, %arg1: memref<16xf32, 1>, %arg2: memref<1xi32>, %arg3: index) {
      affine.for %arg4 = 0 to 8 {
        affine.dma_start %arg0[%arg4 + 3, %arg4], %arg1[%arg4], %arg2[0], %arg3 : memref<40x8xf32>, memref<16xf32, 1>, memref<1xi32>
        affine.dma_start %arg1[0], %arg0[%arg4, symbol(%arg3)], %arg2[0], %arg3, %arg3, %arg3 : memref<16xf32, 1>, memref<40x8xf32>, memref<1xi32>
        affine.dma_wait %arg2[0], %arg3 : memref<1xi32>
      }
      return
    }
    func.func @unusual(%arg0: memref<4xf32>, %arg1: index) {
      affine.parallel (%arg2, %arg3) = (0, 0) to (symbol(%arg1), %arg1 + 1) step (1, 4) {
        %0 = arith.remui %arg1, %arg1 : index
        %1 = affine.load %arg0[%0] : memref<4xf32>
      }
      return
    }
  }
  module @control {
    module @outer attributes {note.a = 1 : i32, sym_visibility = "public"} {
      func.func private @declared(i32 {note.x}, f32) -> (i32 {note.y = 2 : i8}, f32) attributes {pure}
      func.func nested @"returns a function"() -> ((i32) -> ())
      func.func @calls(%arg0: i32 {note.x = "s"}, %arg1: f32) -> i32 attributes {no_inline} {
        %0:2 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> (i32, f32)
        %f = constant @declared : (i32, f32) -> (i32, f32)
        %1:2 = call_indirect %f(%0#0, %0#1) : (i32, f32) -> (i32, f32)
        %2 = builtin.unrealized_conversion_cast %1#0, %1#1 : i32, f32 to i64 {note}
        %3:2 = builtin.unrealized_conversion_cast to i1, i8
        return {note} %1#0 : i32
      }
      module {
      }
    }
    func.func @branches(%arg0: i1, %arg1: i32, %arg2: f32) -> i32 {
      cf.assert %arg0, "must hold\0A"
      cf.cond_br %arg0 weights([3, 5]), ^bb2(%arg1, %arg2 : i32, f32), ^bb1 {note}
    ^bb1:  // 3 preds: ^bb0, ^bb1, ^bb3
      cf.switch %arg1 : i32, [
        default: ^bb5(%arg1 : i32),
        4: ^bb2(%arg1, %arg2 : i32, f32),
        4294967295: ^bb1,
        7: ^bb3
      ]
    ^bb2(%0: i32, %1: f32):  // 2 preds: ^bb0, ^bb1
      cf.br ^bb5(%0 : i32)
    ^bb3:  // pred: ^bb1
      cf.switch %arg1 : i32, [
        default: ^bb1]
    ^bb4:  // no predecessors
      cf.br ^bb5(%arg1 : i32)
    ^bb5(%2: i32):  // 3 preds: ^bb1, ^bb2, ^bb4
      return %2 : i32
    }
    func.func @structured(%arg0: i1, %arg1: index, %arg2: i32, %arg3: f32, %arg4: tensor<4xf32>) {
      scf.for %arg5 = %arg1 to %arg1 step %arg1 {
        scf.if %arg0 {
          "my.work"(%arg5) : (index) -> ()
        }
      } {note}
      %0:2 = scf.for unsigned %arg5 = %arg2 to %arg2 step %arg2 iter_args(%arg6 = %arg2, %arg7 = %arg3) -> (i32, f32)  : i32 {
        %4 = scf.if %arg0 -> (i32) {
          scf.yield %arg6 : i32
        } else {
          scf.yield {note} %arg5 : i32
        } {note}
        scf.yield %4, %arg7 : i32, f32
      }
      %1 = scf.while (%arg5 = %arg2, %arg6 = %arg3) : (i32, f32) -> i32 {
        scf.condition(%arg0) {note} %arg5 : i32
      } do {
      ^bb0(%arg5: i32):
        scf.yield %arg5, %arg3 : i32, f32
      } attributes {note}
      scf.while : () -> () {
        scf.condition(%arg0)
      } do {
        scf.yield
      }
      %2 = scf.execute_region -> i32 no_inline {
        cf.br ^bb1
      ^bb1:  // pred: ^bb0
        scf.yield %arg2 : i32
      } {note}
      %3 = scf.index_switch %arg1 {note} -> i32 
      case 2 {
        scf.yield %arg2 : i32
      }
      case -5 {
        scf.yield %1 : i32
      }
      default {
        scf.yield %2 : i32
      }
      scf.index_switch %arg1 
      case 0 {
        scf.yield
      }
      default {
      }
      return
    }
    func.func @parallel(%arg0: index, %arg1: f32, %arg2: tensor<4xf32>) {
      scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
        "my.work"(%arg3, %arg4) : (index, index) -> ()
        scf.reduce 
      } {note}
      %0 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg1) -> f32 {
        scf.reduce(%arg1 : f32) {
        ^bb0(%arg4: f32, %arg5: f32):
          %2 = arith.addf %arg4, %arg5 : f32
          scf.reduce.return %2 : f32
        }
      }
      scf.forall (%arg3, %arg4) in (%arg0, 4) {
        "my.work"(%arg3, %arg4) : (index, index) -> ()
      } {note}
      %1 = scf.forall (%arg3) = (1) to (%arg0) step (2) shared_outs(%arg4 = %arg2) -> (tensor<4xf32>) {
        scf.forall.in_parallel {
        }
      }
      return
    }
  }
  module @memref {
    memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]> {alignment = 16 : i64}
    memref.global @scratch : memref<4xf32> = uninitialized
    memref.global "private" @external : memref<f64>
    func.func @storage(%arg0: index, %arg1: f32, %arg2: i32) {
      %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?x4xf32>
      %alloca = memref.alloca()[%arg0] : memref<8xf32, #map4>
      %0 = memref.get_global @table : memref<2x2xi32>
      %1 = memref.load %alloc[%arg0, %arg0] {alignment = 4 : i64, nontemporal = true} : memref<?x4xf32>
      memref.store %1, %alloca[%arg0] : memref<8xf32, #map4>
      %alloc_0 = memref.alloc() : memref<8xf32>
      %2 = memref.realloc %alloc_0(%arg0) : memref<8xf32> to memref<?xf32>
      %3 = memref.realloc %2 {alignment = 8 : i64} : memref<?xf32> to memref<2xf32>
      memref.copy %alloc_0, %2 : memref<8xf32> to memref<?xf32>
      %4 = memref.atomic_rmw addf %arg1, %alloc_0[%arg0] : (f32, memref<8xf32>) -> f32
      %5 = memref.generic_atomic_rmw %alloc_0[%arg0] : memref<8xf32> {
      ^bb0(%arg3: f32):
        %7 = arith.addf %arg3, %arg1 : f32
        memref.atomic_yield %7 : f32
      } {note}
      memref.prefetch %alloc[%arg0, %arg0], read, locality<0>, instr : memref<?x4xf32>
      %6 = memref.alloca_scope  -> (f32) {
        memref.alloca_scope.return %arg1 : f32
      }
      memref.alloca_scope  {
        %alloca_1 = memref.alloca() : memref<i32>
      }
      memref.dealloc %alloc : memref<?x4xf32>
      return
    }
    func.func @views(%arg0: memref<8x?xf32>, %arg1: memref<64xi8>, %arg2: memref<1xindex>, %arg3: index) {
      %cast = memref.cast %arg0 : memref<8x?xf32> to memref<*xf32>
      %0 = memref.rank %cast : memref<*xf32>
      %dim = memref.dim {note} %arg0, %arg3 : memref<8x?xf32>
      %memspacecast = memref.memory_space_cast %arg0 : memref<8x?xf32> to memref<8x?xf32, 3>
      %subview = memref.subview %arg0[1, %arg3] [1, 4] [1, 2] : memref<8x?xf32> to memref<4xf32, strided<[2], offset: ?>>
      %view = memref.view %arg1[%arg3][%arg3] : memref<64xi8> to memref<?x2xf32>
      %reinterpret_cast = memref.reinterpret_cast %cast to offset: [0], sizes: [%arg3, 2], strides: [2, 1] : memref<*xf32> to memref<?x2xf32>
      %reshape = memref.reshape %arg0(%arg2) : (memref<8x?xf32>, memref<1xindex>) -> memref<?xf32>
      %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<8x?xf32> into memref<?xf32>
      %expand_shape = memref.expand_shape %arg0 [[0, 1], [2]] output_shape [2, 4, %arg3] : memref<8x?xf32> into memref<2x4x?xf32>
      %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<8x?xf32> to memref<?x8xf32, strided<[1, ?]>>
      %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<8x?xf32> -> memref<f32>, index, index, index, index, index
      %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<8x?xf32> -> index
      %assume_align = memref.assume_alignment %arg0, 16 : memref<8x?xf32>
      %1:2 = memref.distinct_objects %arg0, %arg1 : memref<8x?xf32>, memref<64xi8>
      return
    }
    func.func @transfers(%arg0: memref<4x8xf32>, %arg1: memref<16xf32, 1>, %arg2: memref<1xi32>, %arg3: index) {
      memref.dma_start %arg0[%arg3, %arg3], %arg1[%arg3], %arg3, %arg2[%arg3] : memref<4x8xf32>, memref<16xf32, 1>, memref<1xi32>
      memref.dma_start %arg1[%arg3], %arg0[%arg3, %arg3], %arg3, %arg2[%arg3], %arg3, %arg3 : memref<16xf32, 1>, memref<4x8xf32>, memref<1xi32>
      memref.dma_wait %arg2[%arg3], %arg3 : memref<1xi32>
      return
    }
  }
}

