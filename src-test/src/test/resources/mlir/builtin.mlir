// The builtin types and attributes, and the generic form of operations that nobody has declared.
!alias = tuple<i1, si8, ui16, index, none, complex<f32>>
#alias = [1, "two"]
"my.types"() {
  floats = tuple<f16, bf16, tf32, f32, f64, f80, f128, f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E3M4, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN>,
  functions = [() -> (), (i0) -> !alias, (i1, i2) -> (() -> i3), () -> (i1, i2)],
  vectors = [vector<f32>, vector<4 x i8>, vector<2x[4]x8xindex>],
  tensors = [tensor<f32>, tensor<*xi1>, tensor<?x0x4xvector<2xf16>>, tensor<0xf32, "coded">],
  memrefs = [memref<*xf32, 2>, memref<4xf32, 0>, memref<2x?xi8, affine_map<(i, j) -> (i, j)>, "fast">,
             memref<2xf32, strided<[?], offset: 0>, 1 : i32>, memref<f32, strided<[], offset: -3>>, memref<4xmemref<2xi8>, {bank = 1}>],
  others = [!my.plain, !my.nested<a -> b, "q>", (c)>, !my<"quoted">, !my<two words>, !my<same>]
} : () -> ()

// -----
"my.numbers"() {
  integers = [1, -1 : i8, 255 : i8, 255 : ui8, -128 : si8, 0x10 : index, true, 1 : i1, 1 : ui1, 0 : i0, 18446744073709551615, 0xFFFFFFFFFFFFFFFFFF : ui100],
  floats = [1.0, -0.0, 0.1 : f32, 1.5e300, 1.0e-7 : f32, 3.14159265358979, 123456789.0, 1234567.0 : f32, 0.00012345678, 1.e40 : f32, 0x7FF0000000000000 : f64,
            0x7FC00001 : f32, 0.3 : f16, 0.3 : bf16, 0.3 : tf32, 0.1 : f80, 0.1 : f128, 500.0 : f8E4M3FN, 3.0 : f8E8M0FNU, 7.0 : f4E2M1FN, -0.0 : f8E5M2FNUZ, 4.9e-324],
  plain = 2.5, "odd key" = "tab\t\"\\\C3\A9é", typed = "x" : i32, unit, nested = {b = unit, a = [unit]},
  symbols = [@a, @"b c"::@d], arrays = [array<i1: true, false>, array<i8: -1, 2>, array<f32: 1.0, 0x7F800000>, array<i64>, array<ui16: 65535>],
  same = [distinct[7]<"x">, distinct[3]<>, distinct[7]<"x">], opaque = [#my.a<1, [2]> : i32, #my<b c>, #my.d]
} : () -> ()

// -----
"my.elements"() {
  a = dense<1> : tensor<2x2xi32>, b = dense<[[1, 2], [3, -4]]> : vector<2x2xi7>, c = dense<[2.0, 2.0]> : tensor<2xbf16>,
  d = dense<> : tensor<0xi8>, e = dense<[true, false]> : tensor<2xi1>, f = dense<[(1.0, 2.0), (3.0, 4.5)]> : tensor<2xcomplex<f32>>,
  g = dense<["a", "b"]> : tensor<2x!my.string>, h = dense<"0x0100000002000000"> : tensor<2xi32>, i = dense<[[], []]> : tensor<2x0xf32>,
  j = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi16>, k = sparse<> : tensor<2xf32>, l = dense_resource<blob> : tensor<2xi16>,
  m = dense<"0x05"> : tensor<3xi1>, n = dense<7> : tensor<ui64>, o = dense<(1, 2)> : tensor<2xcomplex<i8>>, p = dense<[1, 2]> : memref<2xindex>,
  q = dense<"0x55555555555555555555555505"> : tensor<101xi1>, r = dense_resource<__elided__> : tensor<9xf32>, s = sparse<1, 2.0> : tensor<3x3xf32>,
  t = dense<"one"> : tensor<2x!my.string>, u = dense<"0xFF"> : tensor<20xi1>, v = dense<[1.0, 2.0]> : tensor<2xtf32>
} : () -> ()
{-#
  dialect_resources: { builtin: { blob: "0x0200000001000200" } },
  external_resources: { tool: { flag: true, text: "kept" } }
#-}

// -----
"my.affine"() {
  a = affine_map<(i, j)[n] -> (2 + i, i + i, 3 * (i + 1), i - j, -i, n - 2 * j, n + i, (i * 4 + j) floordiv 2, (i * 4 + 2) mod 4, i - (i floordiv 3) * 3)>,
  b = affine_map<(i)[n] -> (i floordiv n, (i mod 8) mod 4, i * n * 2, i - (n + 1), (i * 6) ceildiv 3, -7 floordiv 2, i mod 1, (i + 1) floordiv -2)>,
  c = affine_map<() -> ()>, d = affine_set<(i) : ()>, e = affine_set<(i)[n] : (i >= n, i * 2 == 4)>
} : () -> ()

// -----
%first:2, %second = "my.graph"(%second) <{kept = affine_map<(d0) -> (d0 + 1)>}> ({
  "my.use"(%later, %first#1) : (i1, i8) -> ()
  %later = "my.define"() : () -> i1
}, {
}, {
^entry(%a: i32):
  "my.jump"(%a)[^next, ^next] <1 : i8> : (i32) -> ()
^next:
  "my.end"() : () -> ()
}, {
^empty:
}) {z, "a" = 1} : (f32) -> (i8, i8, f32)

// -----
#early = loc("a.c":1:2)
func.func @located(%a: i32 loc("a.c":3:4 to :9)) {
  "my.a"() {where = #early} : () -> () loc(unknown)
  "my.b"() : () -> () loc("name"("a.c":5:6 to 7:8))
  "my.c"() : () -> () loc(callsite(#early at "caller"))
  "my.d"() : () -> () loc(fused<"why">[#early, "a.c":9])
  return loc(#late)
} loc(fused[#early, #early])
#late = loc("b.c":10:11)
