// PASSES: split-selected-access
// OPTIONS: remarks

// Links between the choice and the access are copied, and those above it stay.
// CHECK: [[@LINE+12]]:{{.*}}[split]
// CHECK: %[[ABOVE:[0-9]+]] = llvm.getelementptr %arg2[4]
// CHECK-NEXT: scf.if %arg0 -> (f32) {
// CHECK-NEXT: %[[G:[0-9]+]] = llvm.getelementptr inbounds %arg1[2]
// CHECK-NEXT: llvm.load %[[G]] {alignment = 4 : i64}
// CHECK: } else {
// CHECK-NEXT: llvm.getelementptr inbounds %[[ABOVE]][2]
// CHECK-NOT: select
func.func @load(%c: i1, %p: !llvm.ptr, %q: !llvm.ptr) -> f32 {
  %above = llvm.getelementptr %q[4] : (!llvm.ptr) -> !llvm.ptr, f32
  %s = llvm.select %c, %p, %above : i1, !llvm.ptr
  %g = llvm.getelementptr inbounds %s[2] : (!llvm.ptr) -> !llvm.ptr, f32
  %x = llvm.load %g {alignment = 4 : i64} : !llvm.ptr -> f32
  return %x : f32
}
// -----
// A pointer that is stored is data, and what was dead already is not this pass's business.
// CHECK-NOT: remark
// CHECK: arith.select
// CHECK-NEXT: arith.select
// CHECK-NEXT: llvm.store
func.func @data(%c: i1, %p: !llvm.ptr, %q: !llvm.ptr, %slot: !llvm.ptr) {
  %unused = arith.select %c, %q, %p : !llvm.ptr
  %s = arith.select %c, %p, %q : !llvm.ptr
  llvm.store %s, %slot : !llvm.ptr, !llvm.ptr
  return
}
// -----
// The condition may be poison, so it is tested only where the access was. The inner one is decided.
// CHECK: scf.if %arg0 {
// CHECK-NEXT: scf.if %[[C:[0-9]+]] {
// CHECK-NEXT: affine.store %arg1, %arg2[1]
// CHECK-NEXT: } else {
// CHECK-NEXT: affine.store %arg1, %arg4[1]
// CHECK-NEXT: }
func.func @poison(%safe: i1, %n: i8, %x: memref<4xi8>, %y: memref<4xi8>, %z: memref<4xi8>) {
  %sum = arith.addi %n, %n overflow<nsw> : i8
  %c = arith.cmpi sgt, %sum, %n : i8
  %inner = arith.select %c, %y, %z : memref<4xi8>
  %m = arith.select %c, %x, %inner : memref<4xi8>
  scf.if %safe {
    affine.store %n, %m[1] : memref<4xi8>
  }
  return
}
// -----
// Each result has its own sides, and the copy tests the outer variable.
// CHECK: affine.for %[[I:arg[0-9]]] = 0 to 4 {
// CHECK-NEXT: affine.for %[[J:arg[0-9]]] = 0 to 4 {
// CHECK-NEXT: affine.if #set(%[[I]])[%arg2] {
// CHECK-NEXT: affine.store %arg3, %arg1[%[[J]]]
// CHECK-NEXT: } else {
// CHECK-NEXT: affine.store %arg3, %arg0[%[[J]]]
func.func @second_result(%a: memref<4xi32>, %b: memref<4xi32>, %n: index, %v: i32) {
  affine.for %i = 0 to 4 {
    %m:2 = affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%i)[%n] -> (memref<4xi32>, memref<4xi32>) {
      affine.yield %a, %b : memref<4xi32>, memref<4xi32>
    } else {
      affine.yield %b, %a : memref<4xi32>, memref<4xi32>
    }
    affine.for %j = 0 to 4 {
      affine.store %v, %m#1[%j] : memref<4xi32>
    }
  }
  return
}
// -----
// CHECK: [[@LINE+14]]:{{.*}}[made-in-arm]
// CHECK: %[[M:[0-9]+]] = scf.if %arg0 -> (memref<4xi32>) {
// CHECK-NEXT: memref.alloc
// CHECK: affine.store %arg3, %[[M]][0]
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: affine.store %arg3, %arg1[1]
func.func @one_of_two(%c: i1, %a: memref<4xi32>, %b: memref<4xi32>, %v: i32) {
  %m:2 = scf.if %c -> (memref<4xi32>, memref<4xi32>) {
    %fresh = memref.alloc() : memref<4xi32>
    scf.yield %fresh, %a : memref<4xi32>, memref<4xi32>
  } else {
    scf.yield %a, %b : memref<4xi32>, memref<4xi32>
  }

  affine.store %v, %m#0[0] : memref<4xi32>
  affine.store %v, %m#1[1] : memref<4xi32>
  return
}
// -----
// An if that only reads goes. One that may never end stays, without its view.
// INCONCLUSIVE: ends in time
// CHECK: func.func
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: scf.while
// CHECK-NOT: affine.load
func.func @leftovers(%c: i1, %a: memref<4xi32>, %again: i1) {
  %read = scf.if %c -> memref<4xi32> {
    %x = affine.load %a[0] : memref<4xi32>
    scf.yield %a : memref<4xi32>
  } else {
    scf.yield %a : memref<4xi32>
  }
  %waits = scf.if %c -> memref<4xi32> {
    scf.while : () -> () {
      scf.condition(%again)
    } do {
      scf.yield
    }
    scf.yield %a : memref<4xi32>
  } else {
    scf.yield %a : memref<4xi32>
  }
  return
}
// -----
// CHECK-LABEL: @dropped(
// CHECK-NEXT: %[[ZERO:.+]] = llvm.mlir.zero : vector<2xf32>
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: } else {
// CHECK-NEXT: llvm.store %arg2, %arg1
// CHECK-NEXT: }
// CHECK-NEXT: scf.if %arg0 -> (vector<2xf32>) {
// CHECK-NEXT: scf.yield %[[ZERO]]
func.func @dropped(%c: i1, %p: !llvm.ptr, %v: i32) -> vector<2xf32> {
  %null = llvm.mlir.zero : !llvm.ptr
  %far = llvm.getelementptr %null[8] : (!llvm.ptr) -> !llvm.ptr, i32
  %s = arith.select %c, %far, %p : !llvm.ptr
  llvm.store %v, %s : i32, !llvm.ptr
  %x = llvm.load %s : !llvm.ptr -> vector<2xf32>
  return %x : vector<2xf32>
}
// CHECK-LABEL: @valid(
// CHECK: } else {
// CHECK-NEXT: llvm.store
llvm.func @valid(%c: i1, %p: !llvm.ptr, %v: i32) attributes {passthrough = ["null_pointer_is_valid"]} {
  %null = llvm.mlir.zero : !llvm.ptr
  %s = llvm.select %c, %p, %null : i1, !llvm.ptr
  llvm.store %v, %s : i32, !llvm.ptr
  llvm.return
}
// CHECK-LABEL: @kept(
// CHECK: } else {
// CHECK-NEXT: llvm.store volatile
// CHECK: } else {
// CHECK-NEXT: llvm.addrspacecast
// CHECK-NEXT: llvm.store
func.func @kept(%c: i1, %p: !llvm.ptr, %v: i32) {
  %null = llvm.mlir.zero : !llvm.ptr
  %s = llvm.select %c, %p, %null : i1, !llvm.ptr
  llvm.store volatile %v, %s : i32, !llvm.ptr
  %shared = llvm.addrspacecast %s : !llvm.ptr to !llvm.ptr<3>
  llvm.store %v, %shared : i32, !llvm.ptr<3>
  return
}
// -----
// The offset is handed out once, since its slot changes before the accesses.
// CHECK: %[[K:[0-9]+]] = scf.if %arg0 -> (i8) {
// CHECK-NEXT: llvm.load %arg3
// CHECK-NOT: llvm.load
// CHECK: llvm.getelementptr %arg1[%[[K]]]
// CHECK: llvm.getelementptr %arg1[%[[K]]]
func.func @stale(%c: i1, %p: !llvm.ptr, %q: !llvm.ptr, %slot: !llvm.ptr, %v: i8) {
  %s = scf.if %c -> !llvm.ptr {
    %offset = llvm.load %slot : !llvm.ptr -> i8
    %t = llvm.getelementptr %p[%offset] : (!llvm.ptr, i8) -> !llvm.ptr, i8
    scf.yield %t : !llvm.ptr
  } else {
    scf.yield %q : !llvm.ptr
  }
  llvm.store %v, %slot : i8, !llvm.ptr
  llvm.store %v, %s : i8, !llvm.ptr
  llvm.store %v, %s : i8, !llvm.ptr
  return
}
// -----
// One move clears the way for the next, and a moved copy splits again.
// CHECK: [moved-up]
// CHECK: [moved-up]
// CHECK: func.func
// CHECK-NEXT: %[[R:[0-9]+]] = scf.if %arg0 -> (i32) {
// CHECK-NEXT: %[[P:[0-9]+]] = llvm.load %arg2
// CHECK-NEXT: llvm.store %arg5, %[[P]]
// CHECK-NEXT: llvm.load %[[P]]
// CHECK: } else {
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: llvm.store %arg5, %arg3
// CHECK: return %[[R]]
func.func @born(%c: i1, %d: i1, %slot: !llvm.ptr, %p: !llvm.ptr, %q: !llvm.ptr, %v: i32) -> i32 {
  %s = scf.if %c -> !llvm.ptr {
    %t = llvm.load %slot : !llvm.ptr -> !llvm.ptr
    scf.yield %t : !llvm.ptr
  } else {
    %t = arith.select %d, %p, %q : !llvm.ptr
    scf.yield %t : !llvm.ptr
  }
  llvm.store %v, %s : i32, !llvm.ptr
  %x = llvm.load %s : !llvm.ptr -> i32
  return %x : i32
}
// -----
// CHECK: [[@LINE+11]]:{{.*}}'%twice' is defined later [late-operand]
// CHECK-NEXT: [[@LINE+11]]:{{.*}}[effect-between]
// CHECK-NEXT: [[@LINE+12]]:{{.*}}[other-block]
func.func @blocked(%c: i1, %slot: !llvm.ptr, %q: !llvm.ptr, %v: i32) {
  %s = scf.if %c -> !llvm.ptr {
    %t = llvm.load %slot : !llvm.ptr -> !llvm.ptr
    scf.yield %t : !llvm.ptr
  } else {
    scf.yield %q : !llvm.ptr
  }
  %twice = arith.addi %v, %v : i32
  llvm.store %twice, %s : i32, !llvm.ptr
  llvm.store %v, %s : i32, !llvm.ptr
  scf.if %c {
    llvm.store %v, %s : i32, !llvm.ptr
  }
  return
}
// -----
// CHECK: [affine-symbol]
func.func @symbol(%n: index, %bits: i64, %q: !llvm.ptr, %m: memref<?xi32>, %v: i32) {
  affine.for %i = 0 to 4 {
    %s:2 = affine.if affine_set<()[s0] : (s0 >= 0)>()[%n] -> (!llvm.ptr, index) {
      %t = llvm.inttoptr %bits : i64 to !llvm.ptr
      affine.yield %t, %n : !llvm.ptr, index
    } else {
      affine.yield %q, %n : !llvm.ptr, index
    }
    llvm.store %v, %s#0 : i32, !llvm.ptr
    affine.store %v, %m[symbol(%s#1)] : memref<?xi32>
  }
  return
}
// -----
// Sixteen paths are split, and one more is too many.
// CHECK: [[@LINE+11]]:{{.*}}[split]
// CHECK-NEXT: [[@LINE+12]]:{{.*}}[too-many-paths]
func.func @swaps(%c: i1, %d: i1, %e: i1, %f: i1, %a: memref<i8>, %b: memref<i8>, %v: i8) {
  %x0 = arith.select %c, %a, %b : memref<i8>
  %y0 = arith.select %c, %b, %a : memref<i8>
  %x1 = arith.select %d, %x0, %y0 : memref<i8>
  %y1 = arith.select %d, %y0, %x0 : memref<i8>
  %x2 = arith.select %e, %x1, %y1 : memref<i8>
  %y2 = arith.select %e, %y1, %x1 : memref<i8>
  %x3 = arith.select %f, %x2, %y2 : memref<i8>

  memref.store %v, %x3[] : memref<i8>
  %x4 = arith.select %c, %x3, %a : memref<i8>
  memref.store %v, %x4[] : memref<i8>
  return
}
// -----
// CHECK: [irregular-code]
func.func @cycle(%v: i8) {
  "my.graph"() ({
    %p = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.store %v, %p : i8, !llvm.ptr
    "my.end"() : () -> ()
  }) : () -> ()
  return
}
