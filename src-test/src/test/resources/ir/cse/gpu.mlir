// PASSES: cse,loop-invariant-code-motion,dce
// Ids are shared and hoisted within a kernel, but not with the host. Reads stay on their side of a
// barrier, and what depends on the active lanes stays where those are.
// CHECK-LABEL: @kernel(
// CHECK: gpu.thread_id x
// CHECK: scf.for
// CHECK-NEXT: gpu.launch
// CHECK-NEXT: gpu.thread_id x
// CHECK-NOT: gpu.thread_id
// CHECK: memref.load
// CHECK-NEXT: gpu.barrier
// CHECK: gpu.barrier
// CHECK-NEXT: memref.load
// CHECK: gpu.subgroup_broadcast
// CHECK-NEXT: gpu.block_dim
// CHECK-NEXT: scf.for
// CHECK-NEXT: gpu.subgroup_broadcast
// CHECK-NEXT: gpu.shuffle
func.func @kernel(%m: memref<2xindex>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %width = arith.constant 1 : i32
  %host = gpu.thread_id x
  "my.use"(%host) : (index) -> ()
  scf.for %round = %zero to %two step %one {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %two, %sy = %one, %sz = %one) {
      %id = gpu.thread_id x
      %again = gpu.thread_id x
      %before = memref.load %m[%zero] : memref<2xindex>
      gpu.barrier
      memref.store %round, %m[%id] : memref<2xindex>
      gpu.barrier
      %after = memref.load %m[%zero] : memref<2xindex>
      %first = gpu.subgroup_broadcast %id, first_active_lane : index
      scf.for %i = %zero to %again step %one {
        %size = gpu.block_dim x
        %active = gpu.subgroup_broadcast %id, first_active_lane : index
        %other, %valid = gpu.shuffle xor %width, %width, %width : i32
        "my.use"(%size, %active, %valid) : (index, index, i1) -> ()
      }
      "my.use"(%before, %after, %first) : (index, index, index) -> ()
      gpu.terminator
    }
  }
  return
}
