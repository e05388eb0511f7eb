// PASSES: canonicalize
// CHECK-LABEL: @launch(
// CHECK: gpu.launch blocks(
// CHECK-NEXT: %0 = gpu.all_reduce add %arg0 uniform
// CHECK: gpu.barrier
// CHECK-NEXT: %1 = gpu.subgroup_broadcast %arg0, first_active_lane
// CHECK-NEXT: "my.use"(%c0, %arg4, %0, %arg0, %1)
// CHECK-NEXT: gpu.barrier
// CHECK: scf.if
// CHECK-NEXT: gpu.subgroup_reduce add %arg0 cluster(size = 2)
// CHECK-NOT: gpu.launch
func.func @launch(%x: i32) {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %two, %sy = %one, %sz = %one) {
    %0 = gpu.all_reduce add %x {} : (i32) -> i32
    gpu.barrier
    gpu.barrier
    %1 = gpu.subgroup_reduce add %x cluster(size = 1) : (i32) -> i32
    %2 = gpu.subgroup_broadcast %x, first_active_lane : i32
    %3 = gpu.subgroup_broadcast %2, first_active_lane : i32
    "my.use"(%bx, %tx, %0, %1, %3) : (index, index, i32, i32, i32) -> ()
    gpu.barrier
    %second = arith.cmpi eq, %tx, %one : index
    scf.if %second {
      %4 = gpu.subgroup_reduce add %x cluster(size = 2) : (i32) -> i32
      "my.use"(%4) : (i32) -> ()
    }
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %two, %sy = %one, %sz = %one) {
    gpu.terminator
  }
  return
}

// -----
// CHECK-LABEL: @memory(
// CHECK-NEXT: arith.constant
// CHECK-NEXT: %0 = gpu.wait async
// CHECK-NEXT: %1 = gpu.memset async [%0] %arg0, %arg1 : memref<4xi8>, i8
// CHECK-NEXT: %memref = gpu.alloc
// CHECK-NEXT: %memref_0 = gpu.alloc
// CHECK-NEXT: gpu.wait [%1]
// CHECK-NEXT: gpu.memcpy %memref_0, %arg0
// CHECK-NEXT: gpu.dealloc %memref
// CHECK-NEXT: %2 = arith.index_castui
// CHECK-NEXT: "my.use"(%2)
func.func @memory(%m: memref<4xi8>, %x: i8) -> i8 {
  %zero = arith.constant 0 : index
  %idle = gpu.wait async
  gpu.wait [%idle]
  %cast = memref.cast %m : memref<4xi8> to memref<?xi8>
  %set = gpu.memset async [%idle] %cast, %x : memref<?xi8>, i8
  %joined = gpu.wait async [%set, %idle]
  %unread = gpu.alloc () : memref<4xi8>
  %read = gpu.alloc () : memref<4xi8>
  %copied = gpu.memcpy async [%joined] %unread, %m : memref<4xi8>, memref<4xi8>
  gpu.wait [%copied]
  gpu.memcpy %read, %m : memref<4xi8>, memref<4xi8>
  gpu.dealloc %unread : memref<4xi8>
  %n = arith.index_castui %x : i8 to index
  %sized = gpu.alloc (%n) : memref<?xi8>
  %size = memref.dim %sized, %zero : memref<?xi8>
  "my.use"(%size) : (index) -> ()
  %first = memref.load %read[%zero] : memref<4xi8>
  return %first : i8
}
