// Prints the result of each operation that combines the elements of vectors.
#dot = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
#matmul = {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"]}
#matvec = {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}

func.func @main() {
  %x = arith.constant 0.25 : f32
  %v = arith.constant dense<[7, -2, 3, 15]> : vector<4xi32>
  %f = arith.constant dense<[1.5, -2.0, 0.1, 4.0]> : vector<4xf32>
  %pair = arith.constant dense<[3.0, 5.0]> : vector<2xf32>
  %m = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.5, 6.0, -7.0, 8.0]]> : vector<2x4xf32>
  %q = arith.constant dense<[[1.0, 20.0], [300.0, 4000.0]]> : vector<2x2xf32>
  %some = arith.constant dense<[true, false, true, false]> : vector<4xi1>
  %none = arith.constant dense<false> : vector<4xi1>
  %box = vector.constant_mask [1, 3] : vector<2x4xi1>
  %add = vector.reduction <add>, %v : vector<4xi32> into i32
  vector.print %add : i32
  %mul = vector.reduction <mul>, %v : vector<4xi32> into i32
  vector.print %mul : i32
  %minui = vector.reduction <minui>, %v : vector<4xi32> into i32
  vector.print %minui : i32
  %minsi = vector.reduction <minsi>, %v : vector<4xi32> into i32
  vector.print %minsi : i32
  %maxui = vector.reduction <maxui>, %v : vector<4xi32> into i32
  vector.print %maxui : i32
  %maxsi = vector.reduction <maxsi>, %v : vector<4xi32> into i32
  vector.print %maxsi : i32
  %and = vector.reduction <and>, %v : vector<4xi32> into i32
  vector.print %and : i32
  %or = vector.reduction <or>, %v : vector<4xi32> into i32
  vector.print %or : i32
  %xor = vector.reduction <xor>, %v : vector<4xi32> into i32
  vector.print %xor : i32
  %fadd = vector.reduction <add>, %f, %x : vector<4xf32> into f32
  vector.print %fadd : f32
  %fmul = vector.reduction <mul>, %f, %x : vector<4xf32> into f32
  vector.print %fmul : f32
  %fminnumf = vector.reduction <minnumf>, %f, %x : vector<4xf32> into f32
  vector.print %fminnumf : f32
  %fmaxnumf = vector.reduction <maxnumf>, %f, %x : vector<4xf32> into f32
  vector.print %fmaxnumf : f32
  %fminimumf = vector.reduction <minimumf>, %f, %x : vector<4xf32> into f32
  vector.print %fminimumf : f32
  %fmaximumf = vector.reduction <maximumf>, %f, %x : vector<4xf32> into f32
  vector.print %fmaximumf : f32
  %none_mul = vector.mask %none { vector.reduction <mul>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %none_mul : i32
  %none_minui = vector.mask %none { vector.reduction <minui>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %none_minui : i32
  %none_maxsi = vector.mask %none { vector.reduction <maxsi>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %none_maxsi : i32
  %none_and = vector.mask %none { vector.reduction <and>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %none_and : i32
  %0 = vector.fma %f, %f, %f : vector<4xf32>
  vector.print %0 : vector<4xf32>
  %1 = vector.multi_reduction <add>, %m, %pair [1] : vector<2x4xf32> to vector<2xf32>
  vector.print %1 : vector<2xf32>
  %2 = vector.multi_reduction <maximumf>, %m, %f [0] : vector<2x4xf32> to vector<4xf32>
  vector.print %2 : vector<4xf32>
  %3 = vector.multi_reduction <mul>, %m, %x [0, 1] : vector<2x4xf32> to f32
  vector.print %3 : f32
  %4 = vector.outerproduct %pair, %f : vector<2xf32>, vector<4xf32>
  vector.print %4 : vector<2x4xf32>
  %5 = vector.outerproduct %pair, %f, %m : vector<2xf32>, vector<4xf32>
  vector.print %5 : vector<2x4xf32>
  %6 = vector.outerproduct %f, %x, %f {kind = #vector.kind<maxnumf>} : vector<4xf32>, f32
  vector.print %6 : vector<4xf32>
  %7 = vector.contract #dot %f, %0, %x : vector<4xf32>, vector<4xf32> into f32
  vector.print %7 : f32
  %8 = vector.contract #matmul %m, %5, %q : vector<2x4xf32>, vector<2x4xf32> into vector<2x2xf32>
  vector.print %8 : vector<2x2xf32>
  %9 = vector.contract #matvec %m, %f, %pair : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  vector.print %9 : vector<2xf32>
  %10:2 = vector.scan <add>, %m, %pair {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<2xf32>
  vector.print %10#0 : vector<2x4xf32>
  vector.print %10#1 : vector<2xf32>
  %11:2 = vector.scan <mul>, %m, %f {inclusive = false, reduction_dim = 0} : vector<2x4xf32>, vector<4xf32>
  vector.print %11#0 : vector<2x4xf32>
  vector.print %11#1 : vector<4xf32>
  %12 = vector.mask %some { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %12 : i32
  %13 = vector.mask %box { vector.multi_reduction <add>, %m, %pair [1] : vector<2x4xf32> to vector<2xf32> } : vector<2x4xi1> -> vector<2xf32>
  vector.print %13 : vector<2xf32>
  %14 = vector.mask %box { vector.outerproduct %pair, %f, %m : vector<2xf32>, vector<4xf32> } : vector<2x4xi1> -> vector<2x4xf32>
  vector.print %14 : vector<2x4xf32>
  %15 = vector.mask %box { vector.contract #matvec %m, %f, %pair : vector<2x4xf32>, vector<4xf32> into vector<2xf32> } : vector<2x4xi1> -> vector<2xf32>
  vector.print %15 : vector<2xf32>
  %16 = vector.mask %some, %f { vector.yield %0 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.print %16 : vector<4xf32>
  %length = arith.constant 3 : i32
  %17 = "llvm.intr.vp.reduce.add"(%length, %v, %some, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  vector.print %17 : i32
  %18 = "llvm.intr.vp.fmul"(%f, %0, %some, %length) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %19 = "llvm.intr.vp.merge"(%some, %18, %f, %length) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
  vector.print %19 : vector<4xf32>
  %20 = "llvm.intr.vp.sext"(%v, %some, %length) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
  %21 = vector.extract %20[2] : i64 from vector<4xi64>
  vector.print %21 : i64
  return
}
