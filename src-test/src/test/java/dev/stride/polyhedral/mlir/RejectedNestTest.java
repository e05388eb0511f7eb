package dev.stride.polyhedral.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each fault leaves its nest as it was, with a remark at its line. */
class RejectedNestTest {
  private static final String NEST =
      """
      func.func private @opaque()
      func.func @f(%A: memref<?xi32>, %B: memref<?xi32>, %far: memref<?xi32, 1>, %same: memref<8xi32, strided<[0]>>,
          %tiles: memref<8xi32, affine_map<(i) -> (i floordiv 2, i mod 2)>>, %t: tensor<8xi32>, %p: !llvm.ptr, %n: index, %x: i32) {
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : index
        affine.for %i = 0 to %n {
          %data = affine.load %A[%i] : memref<?xi32>
          %index = arith.index_cast %data : i32 to index
          %less = arith.cmpi slt, %data, %x : i32
          affine.store %x, %A[%i] : memref<?xi32>
          FAULT
        }
        return
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      function-call        | func.call @opaque() : () -> ()
      alloca               | %m = memref.alloca() : memref<i32>
      unknown-instruction  | llvm.store %x, %p : i32, !llvm.ptr
      unknown-instruction  | %v = memref.atomic_rmw addi %x, %B[%i] : (i32, memref<?xi32>) -> i32
      unknown-instruction  | gpu.barrier
      unknown-instruction  | scf.parallel (%j) = (%zero) to (%n) step (%one) { } {mapping = []}
      non-simple-access    | affine.store %x, %B[%i] {volatile_} : memref<?xi32>
      non-simple-access    | affine.store %x, %B[%i] {ordering = 2 : i64} : memref<?xi32>
      structured-op        | linalg.fill ins(%x : i32) outs(%B : memref<?xi32>)
      non-affine-access    | memref.store %x, %B[%index] : memref<?xi32>
      non-affine-access    | %q = arith.muli %i, %i : index memref.store %x, %B[%q] : memref<?xi32>
      non-affine-access    | %q = ub.poison : index memref.store %x, %B[%q] : memref<?xi32>
      variant-base-pointer | %m = arith.select %less, %A, %B : memref<?xi32> affine.store %x, %m[%i] : memref<?xi32>
      loop-bound           | scf.for %j = %zero to %index step %one { }
      loop-bound           | scf.for %j = %zero to %n step %n { }
      loop-bound           | scf.while : () -> () { scf.condition(%less) } do { scf.yield }
      non-affine-branch    | scf.if %less { affine.for %j = 0 to %n { } }
      alias                | affine.store %x, %far[%i] : memref<?xi32, 1>
      alias                | affine.store %x, %same[%i] : memref<8xi32, strided<[0]>>
      unsupported-type     | affine.store %x, %B[%i] {alignment = 1 : i64} : memref<?xi32>
      unsupported-type     | affine.store %x, %tiles[%i] : memref<8xi32, affine_map<(i) -> (i floordiv 2, i mod 2)>>
      unsupported-type     | %r = affine.for %j = 0 to %n iter_args(%u = %t) -> tensor<8xi32> { affine.yield %u : tensor<8xi32> }
      infeasible-check     | %m = memref.reinterpret_cast %A to offset: [0], sizes: [4, 4], strides: [4, 1] : memref<?xi32> to memref<4x4xi32> affine.store %x, %m[0, 0] : memref<4x4xi32>
      """)
  void aFaultIsNamed(String code, String fault) {
    String ir = NEST.replace("FAULT", fault);
    CompileResult.Success result = Core.success(ir, "polly-codegen", Option.REMARKS);
    assertThat(result.diagnostics())
        .first()
        .satisfies(
            remark -> {
              assertThat(remark.code()).isEqualTo(code);
              assertThat(remark.message()).startsWith("the nest from '%i' is left alone");
              assertThat(remark.position().line()).isEqualTo(11);
            });
    assertThat(result.ir().toString()).isEqualTo(Core.ir(ir, ""));
  }

  @Test
  void withoutAFaultTheNestIsTaken() {
    assertThat(Core.ir(NEST.replace("FAULT", ""), "polly-codegen")).contains("polly.optimized");
  }
}
