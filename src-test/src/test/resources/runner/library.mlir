// Calls the functions of the runner's libraries.
memref.global "private" @g0 : memref<2x2x2xf32> = dense<[[[1.0, 2.5], [1.0e10, 0xFF800000]], [[1.0, 2.0], [5.0, -0.0]]]>
func.func private @printMemrefF32(memref<*xf32>)
memref.global "private" @g1 : memref<f32> = dense<1.5>
memref.global "private" @g2 : memref<3xf64> = dense<[1.0, 2.0, 1.23456789]>
func.func private @printMemrefF64(memref<*xf64>)
memref.global "private" @g3 : memref<3xf64> = dense<[1.0, 2.5, 1.23456789000000100]>
memref.global "private" @g4 : memref<3xi8> = dense<[65, 66, 67]>
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
memref.global "private" @g5 : memref<2x1x2x1xi32> = dense<-3>
func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" @g6 : memref<2x2xindex> = dense<-1>
func.func private @printMemrefInd(memref<*xindex>)
memref.global "private" @g7 : memref<2xbf16> = dense<1.1>
func.func private @printMemrefBF16(memref<*xbf16>) attributes {llvm.emit_c_interface}
memref.global "private" @g8 : memref<2xcomplex<f32>> = dense<(1.5, 2.0)>
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
memref.global "private" @g9 : memref<2x3xf32> = dense<1.0>
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
memref.global "private" @g10 : memref<2xi64> = dense<9>
func.func private @printMemref1dI64(memref<2xi64>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefF64(memref<*xf64>, memref<*xf64>) -> i64 attributes {llvm.emit_c_interface}
func.func private @printI64(i64)
func.func private @printU64(i64)
func.func private @printF64(f64)
func.func private @printOpen()
func.func private @printClose()
func.func private @printComma()
func.func private @printNewline()
func.func private @rtclock() -> f64

func.func @main() {
  %g0 = memref.get_global @g0 : memref<2x2x2xf32>
  %u0 = memref.cast %g0 : memref<2x2x2xf32> to memref<*xf32>
  call @printMemrefF32(%u0) : (memref<*xf32>) -> ()
  %g1 = memref.get_global @g1 : memref<f32>
  %u1 = memref.cast %g1 : memref<f32> to memref<*xf32>
  call @printMemrefF32(%u1) : (memref<*xf32>) -> ()
  %g2 = memref.get_global @g2 : memref<3xf64>
  %u2 = memref.cast %g2 : memref<3xf64> to memref<*xf64>
  call @printMemrefF64(%u2) : (memref<*xf64>) -> ()
  %g3 = memref.get_global @g3 : memref<3xf64>
  %u3 = memref.cast %g3 : memref<3xf64> to memref<*xf64>
  call @printMemrefF64(%u3) : (memref<*xf64>) -> ()
  %g4 = memref.get_global @g4 : memref<3xi8>
  %u4 = memref.cast %g4 : memref<3xi8> to memref<*xi8>
  call @printMemrefI8(%u4) : (memref<*xi8>) -> ()
  %g5 = memref.get_global @g5 : memref<2x1x2x1xi32>
  %u5 = memref.cast %g5 : memref<2x1x2x1xi32> to memref<*xi32>
  call @printMemrefI32(%u5) : (memref<*xi32>) -> ()
  %g6 = memref.get_global @g6 : memref<2x2xindex>
  %u6 = memref.cast %g6 : memref<2x2xindex> to memref<*xindex>
  call @printMemrefInd(%u6) : (memref<*xindex>) -> ()
  %g7 = memref.get_global @g7 : memref<2xbf16>
  %u7 = memref.cast %g7 : memref<2xbf16> to memref<*xbf16>
  call @printMemrefBF16(%u7) : (memref<*xbf16>) -> ()
  %g8 = memref.get_global @g8 : memref<2xcomplex<f32>>
  %u8 = memref.cast %g8 : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%u8) : (memref<*xcomplex<f32>>) -> ()
  %g9 = memref.get_global @g9 : memref<2x3xf32>
  %u9 = memref.cast %g9 : memref<2x3xf32> to memref<*xf32>
  call @printMemrefShapeF32(%u9) : (memref<*xf32>) -> ()
  %g10 = memref.get_global @g10 : memref<2xi64>
  %u10 = memref.cast %g10 : memref<2xi64> to memref<2xi64>
  call @printMemref1dI64(%u10) : (memref<2xi64>) -> ()
  %view = memref.subview %g0[1, 0, 1][1, 2, 1][1, 1, 1] : memref<2x2x2xf32> to memref<2xf32, strided<[2], offset: 5>>
  %any = memref.cast %view : memref<2xf32, strided<[2], offset: 5>> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  %errors = call @verifyMemRefF64(%u2, %u3) : (memref<*xf64>, memref<*xf64>) -> i64
  %minus = arith.constant -1 : i64
  %third = arith.constant 0.333333333 : f64
  call @printOpen() : () -> ()
  call @printI64(%errors) : (i64) -> ()
  call @printComma() : () -> ()
  call @printU64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF64(%third) : (f64) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()
  %early = call @rtclock() : () -> f64
  %late = call @rtclock() : () -> f64
  %ordered = arith.cmpf ole, %early, %late : f64
  %bit = arith.extui %ordered : i1 to i64
  call @printU64(%bit) : (i64) -> ()
  return
}
