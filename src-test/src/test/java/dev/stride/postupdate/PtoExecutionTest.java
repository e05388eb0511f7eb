package dev.stride.postupdate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.machine.RunOutcome;
import dev.stride.testing.Core;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds the interpreter's {@code pto} to values that were worked out from the operations'
 * descriptions.
 */
class PtoExecutionTest {
  /**
   * Runs vector code on {@code %in}, which holds 0, 1, 2..., and gives the integers at {@code
   * %out}.
   */
  private static List<Long> run(String body) {
    String ir =
        """
        func.func @f(%in: P, %out: P) {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %one = arith.constant 1 : i16
          %two = arith.constant 2 : i16
          %three = arith.constant 3 : i32
          %all = pto.pset_b32 "PAT_ALL" : M
          %few, %rest = pto.plt_b32 %three : i32 -> M, i32
          %v = pto.vlds %in[%c1] : P -> V
        """
            + body
            + "\nreturn }";
    return written(
        ir.replaceAll("\\bP\\b", "!pto.ptr<i32, ub>")
            .replaceAll("\\bV\\b", "!pto.vreg<64xi32>")
            .replaceAll("\\bM\\b", "!pto.mask<b32>"));
  }

  private static List<Long> written(String ir) {
    CompileResult.Executed run =
        Core.run(ir, "f", IntStream.range(0, 200).boxed().toList(), Collections.nCopies(200, -1));
    assertThat(run.report().outcome().kind()).as(run.detail()).isEqualTo(RunOutcome.Kind.RETURNED);
    return ((List<?>) run.report().buffers().get(1).get("values"))
        .stream().map(each -> Long.valueOf(each.toString())).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pto.vadd %v, %v, %few : V, V, M -> V | 2 4 6 0
          pto.vsub %v, %v, %all : V, V, M -> V | 0 0 0 0
          pto.vmul %v, %v, %all : V, V, M -> V | 1 4 9 16
          pto.vdiv %v, %v, %few : V, V, M -> V | 1 1 1 0
          pto.vadds %v, %three, %all : V, i32, M -> V | 4 5 6 7
          pto.vmaxs %v, %three, %all : V, i32, M -> V | 3 3 3 4
          pto.vmins %v, %three, %all : V, i32, M -> V | 1 2 3 3
          pto.vabs %v, %few : V, M -> V | 1 2 3 0
          pto.vand %v, %v, %few : V, V, M -> V | 1 2 3 0
          pto.vor %v, %v, %all : V, V, M -> V | 1 2 3 4
          pto.vxor %v, %v, %all : V, V, M -> V | 0 0 0 0
          pto.vneg %v, %few : V, M -> V | -1 -2 -3 0
          pto.vnot %v, %few : V, M -> V | -2 -3 -4 0
          pto.vdup %three, %few : i32, M -> V | 3 3 3 0
          pto.vdup %v, %all : V, M -> V | 1 1 1 1
          pto.vdup %v, %few {position = "HIGHEST"} : V, M -> V | 64 64 64 0
          pto.vbr %three : i32 -> V | 3 3 3 3
          pto.vlds %in[%c1] {dist = "BRC_B32"} : P -> V | 1 1 1 1
          pto.vsldb %in, %one, %two, %few : P, i16, i16, M -> V | 16 17 18 0
          """)
  void lanes(String operation, String expected) {
    assertThat(run("%r = " + operation + "\npto.vsts %r, %out[%c0], %all : V, P, M").subList(0, 4))
        .isEqualTo(Stream.of(expected.split(" ")).map(Long::valueOf).toList());
  }

  @Test
  void aPostUpdateStoreWritesAtItsBase() {
    assertThat(
            run(
                "%next = pto.vsts %v, %out[%c1], %few : V, P, M -> P\npto.vsts %v, %next[%c1], %all {dist = \"1PT_B32\"} : V, P, M"))
        .startsWith(1L, 2L, 1L, -1L);
  }

  @Test
  void blocksGoWhereTheirStridesSay() {
    List<Long> out = run("pto.vsstb %v, %out, %two, %one, %all : V, P, i16, i16, M");
    assertThat(List.of(out.get(7), out.get(8), out.get(16), out.get(24), out.get(127)))
        .containsExactly(-1L, 1L, -1L, 9L, 64L);
  }

  @Test
  void aPairIsSplitIntoEvenAndOdd() {
    assertThat(
            run(
                """
                %even, %odd = pto.vldsx2 %in[%c0], "DINTLV_B32" : P, index -> V, V
                %mixed = pto.vsel %even, %odd, %few : V, V, M -> V
                pto.vsts %mixed, %out[%c0], %all : V, P, M
                """))
        .startsWith(0L, 2L, 4L, 7L, 9L);
  }

  @ParameterizedTest
  @CsvSource({"NORM, 273", "PK, 21"})
  void aMaskHasABitForEachByte(String distribution, long word) {
    assertThat(run("pto.psts %few, %out[%c0], \"" + distribution + "\" : M, P, index"))
        .startsWith(word, 0L);
  }

  @Test
  void aKernelCopiesThroughTheBuffer() {
    assertThat(
            written(
                """
                func.func @f(%in: !pto.ptr<i32>, %out: !pto.ptr<i32>) {
                  %c0 = arith.constant 0 : i64
                  %c2 = arith.constant 2 : i64
                  %c8 = arith.constant 8 : i64
                  %c16 = arith.constant 16 : i64
                  %ub = pto.castptr %c0 : i64 -> !pto.ptr<i32, ub>
                  pto.mte_gm_ub %in, %ub, %c0, %c8 nburst(%c2, %c16, %c8) : !pto.ptr<i32>, !pto.ptr<i32, ub>, i64, i64, i64, i64, i64
                  pto.barrier <PIPE_ALL>
                  pto.mte_ub_gm %ub, %out, %c8 nburst(%c2, %c8, %c8) : !pto.ptr<i32, ub>, !pto.ptr<i32>, i64, i64, i64, i64
                  return
                }
                """))
        .startsWith(0L, 1L, 4L, 5L, -1L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pto.pand %few, %first, %all : M, M, M -> M | 1 -1 -1 -1
          pto.por %first, %all, %few : M, M, M -> M | 1 2 3 -1
          pto.pxor %few, %first, %all : M, M, M -> M | -1 2 3 -1
          pto.psel %first, %all, %few : M, M, M -> M | 1 -1 -1 4
          pto.pnot %first, %few : M, M -> M | -1 2 3 -1
          """)
  void masks(String operation, String expected) {
    String body =
        "%first = pto.pge_b32 \"PAT_VL1\" : M\n%r = "
            + operation
            + "\npto.vsts %v, %out[%c0], %r : V, P, M";
    assertThat(run(body).subList(0, 4))
        .isEqualTo(Stream.of(expected.split(" ")).map(Long::valueOf).toList());
  }

  @Test
  void theLoopsOfACopyRepeatItsRows() {
    assertThat(
            written(
                """
                func.func @f(%in: !pto.ptr<i32>, %out: !pto.ptr<i32, ub>) {
                  %c2 = arith.constant 2 : i64
                  %c4 = arith.constant 4 : i64
                  %c8 = arith.constant 8 : i64
                  %c16 = arith.constant 16 : i64
                  %c40 = arith.constant 40 : i64
                  %c400 = arith.constant 400 : i64
                  pto.mte_gm_ub %in, %out, %c2, %c4 nburst(%c2, %c8, %c4) loop(%c2, %c40, %c8) loop(%c2, %c400, %c16)
                    : !pto.ptr<i32>, !pto.ptr<i32, ub>, i64, i64, i64, i64, i64, loop i64, i64, i64, loop i64, i64, i64
                  return
                }
                """))
        .startsWith(0L, 2L, 10L, 12L, 100L, 102L, 110L, 112L, -1L);
  }
}
