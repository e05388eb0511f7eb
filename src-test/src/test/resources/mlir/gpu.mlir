module attributes {gpu.container_module} {
  gpu.module @empty {
  }
  gpu.module @targeted <#gpu.select_object<1>> [#nvvm.target<chip = "sm_80">, #rocdl.target<chip = "gfx90a">] attributes {note} {
  }
  gpu.binary @first [#gpu.object<#nvvm.target, "code">]
  gpu.binary @second <#gpu.select_object<1>> {note} [#gpu.object<#nvvm.target, properties = {O = 3 : i32}, assembly = "ptx">, #gpu.object<#rocdl.target, bin = "\00\01">]
  gpu.module @kernels [#nvvm.target] {
    gpu.func @helper(%x: f32 {a.b}) -> f32 {
      gpu.return %x : f32
    }
    gpu.func @ids() kernel attributes {known_block_size = array<i32: 4, 1, 1>, known_grid_size = array<i32: 2, 1, 1>} {
      %0 = gpu.thread_id x
      %1 = gpu.block_id y upper_bound 4
      %2 = gpu.block_dim z
      %3 = gpu.grid_dim x {note}
      %4 = gpu.global_id x
      %5 = gpu.cluster_id x
      %6 = gpu.cluster_dim y
      %7 = gpu.cluster_block_id z
      %8 = gpu.cluster_dim_blocks x
      %9 = gpu.lane_id upper_bound 32
      %10 = gpu.subgroup_id : index
      %11 = gpu.num_subgroups upper_bound 2 : index
      %12 = gpu.subgroup_size : index
      %13 = nvvm.read.ptx.sreg.tid.x : i32
      %14 = nvvm.read.ptx.sreg.ntid.y range <i32, 1, 33> : i32
      %15 = nvvm.read.ptx.sreg.clock64 : i64
      %16 = nvvm.read.ptx.sreg.envreg3 : i32
      %17 = gpu.thread_id x
      %18 = nvvm.shfl.sync bfly %13, %13, %13, %13 : i32 -> i32
      %19 = nvvm.shfl.sync up %13, %13, %13, %13 {return_value_and_is_valid} : i32 -> !llvm.struct<(i32, i1)>
      nvvm.barrier0
      gpu.barrier
      gpu.printf "none\n"
      gpu.printf "%d %d\n" {note}, %0, %13 : index, i32
      gpu.return
    }
    gpu.func @kernel(%x: f32, %m: memref<?xf32, 1>) workgroup(%w: memref<32xf32, #gpu.address_space<workgroup>> {llvm.align = 16 : i64}, %v: memref<4xi32, 3>) private(%p: memref<1xf32, #gpu.address_space<private>>) kernel {
      %one = arith.constant 1 : i32
      %shared = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %0 = gpu.all_reduce add %x uniform {} : (f32) -> f32
      %1 = gpu.all_reduce %x {
      ^bb0(%a: f32, %b: f32):
        %sum = arith.addf %a, %b : f32
        gpu.yield %sum : f32
      } : (f32) -> f32
      %2 = gpu.subgroup_reduce maxnumf %x : (f32) -> f32
      %3 = gpu.subgroup_reduce xor %one uniform cluster(size = 4, stride = 2) : (i32) -> i32
      %r = gpu.subgroup_reduce mul %one cluster(size = 4) : (i32) -> i32
      %4, %5 = gpu.shuffle xor %x, %one, %one : f32
      %6, %7 = gpu.rotate %x, 1, 16 : f32
      %8 = gpu.subgroup_broadcast %x, first_active_lane : f32
      %9 = gpu.subgroup_broadcast %x, specific_lane %one : f32
      gpu.return
    }
  }
  func.func @matrices(%m: memref<32x32xf16, 3>, %i: index, %x: f16) {
    %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index} : memref<32x32xf16, 3> -> !gpu.mma_matrix<16x8xf16, "AOp">
    %b = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index, transpose} : memref<32x32xf16, 3> -> !gpu.mma_matrix<8x16xf16, "BOp">
    %c = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf16, "COp">
    %d = gpu.subgroup_mma_compute %a, %b, %c {b_transpose} : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
    %e = gpu.subgroup_mma_elementwise addf %c, %d : (!gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
    %f = gpu.subgroup_mma_extract_thread_local %e[%i] : !gpu.mma_matrix<16x16xf16, "COp"> -> f16
    %g = gpu.subgroup_mma_insert_thread_local %f, %e[%i] : f16, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
    gpu.subgroup_mma_store_matrix %g, %m[%i, %i] {leadDimension = 32 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<32x32xf16, 3>
    return
  }
  func.func @warps(%lane: index, %v: vector<4xi32>) {
    gpu.warp_execute_on_lane_0(%lane)[32] {
    }
    %0 = gpu.warp_execute_on_lane_0(%lane)[32] args(%v : vector<4xi32>) -> (vector<4xi32>) {
    ^bb0(%all: vector<128xi32>):
      gpu.yield %all : vector<128xi32>
    } {note}
    return
  }
  func.func @memory(%n: index, %x: f32, %host: memref<?xf32>, %any: memref<*xf32>, %device: i32) {
    gpu.set_default_device %device
    gpu.host_register %any : memref<*xf32>
    %t0 = gpu.wait async
    %m, %t1 = gpu.alloc async [%t0] (%n) : memref<?xf32, 1>
    %s = gpu.alloc host_shared () : memref<4xf32>
    %u = gpu.alloc ()[%n] : memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
    %t2 = gpu.memcpy async [%t0, %t1] %m, %host : memref<?xf32, 1>, memref<?xf32>
    gpu.memcpy %host, %m : memref<?xf32>, memref<?xf32, 1> {note}
    gpu.memset [%t2] %m, %x : memref<?xf32, 1>, f32
    %t3 = gpu.dealloc async %m : memref<?xf32, 1>
    gpu.dealloc %s : memref<4xf32>
    gpu.wait [%t3]
    gpu.wait
    gpu.host_unregister %any : memref<*xf32>
    return
  }
  func.func @launches(%n: index, %k: i64, %bytes: i32, %x: f32, %m: memref<?xf32, 1>, %stream: !llvm.ptr) {
    gpu.launch_func @kernels::@ids blocks in (%n, %n, %n) threads in (%n, %n, %n)
    %t0 = gpu.launch_func async @kernels::@kernel clusters in (%k, %k, %k) blocks in (%k, %k, %k) threads in (%k, %k, %k) : i64 dynamic_shared_memory_size %bytes args(%x : f32, %m : memref<?xf32, 1>) {note}
    gpu.launch_func <%stream : !llvm.ptr> @first::@any blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      memref.store %x, %m[%tx] : memref<?xf32, 1>
      gpu.terminator
    }
    %t1 = gpu.launch async [%t0] clusters(%cx, %cy, %cz) in (%ax = %n, %ay = %n, %az = %n) blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) dynamic_shared_memory_size %bytes module(@outlined) function(@body) workgroup(%w: memref<32xf32, 3>) private(%p: memref<1xf32, 5>) {
      "my.use"(%cx, %ax, %bx, %gx, %tx, %sx, %w, %p) : (index, index, index, index, index, index, memref<32xf32, 3>, memref<1xf32, 5>) -> ()
      gpu.terminator
    } {note}
    return
  }
  func.func @mappings(%n: index) {
    scf.forall (%i, %j) in (4, 4) {
    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
    scf.parallel (%i) = (%n) to (%n) step (%n) {
    } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    "my.attributes"() {a = #gpu.block<linear_dim_0>, b = #gpu.warp<z>, c = #gpu.warpgroup<x>, d = #gpu.lane<linear_dim_1>, e = #gpu.memory_space<workgroup>, f = #gpu<dim x>, g = #gpu.address_space<global>, h = #gpu.mask<15>} : () -> ()
    return
  }
}
