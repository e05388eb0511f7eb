package dev.stride.core.driver;

import static dev.stride.core.Fixtures.compile;
import static dev.stride.core.Fixtures.failure;
import static dev.stride.core.Fixtures.lines;
import static dev.stride.core.Fixtures.success;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.Fixtures;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.Limits;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** MLIR that is long compiles without recursion; MLIR that is deep or explosive is refused. */
class HugeMlirTest {
  private static final int LONG = 30_000;
  private static final String ALL = "loop-invariant-code-motion,cse,canonicalize,dce,print<loops>";

  private static int operationsAfter(String ir, String passes) {
    return success(compile(ir, passes)).metrics().operationsAfter();
  }

  private static String refusal(String ir) {
    Budget budget = new Budget(System.nanoTime() + Duration.ofHours(1).toNanos(), 16 << 20);
    CompileResult result =
        new Compilation(
                Fixtures.job(ir, "", PassRegistry.STANDARD, Option.SPLIT_INPUT_FILE), budget)
            .run();
    Diagnostic error = failure(result, CompileResult.Cause.INVALID_INPUT).diagnostics().get(0);
    assertThat(error.position()).isNotNull();
    return error.code();
  }

  @Test
  void aLongChainOfBlocksAndAdditions() {
    String ir =
        "func.func @f(%x: i32) -> i32 { %one = arith.constant 1 : i32 cf.br ^b0(%x : i32)\n"
            + lines(
                LONG,
                i ->
                    "^b%1$d(%%a%1$d: i32): %%v%1$d = arith.addi %%a%1$d, %%one : i32 cf.br ^b%2$d(%%v%1$d : i32)"
                        .formatted(i, i + 1))
            + "^b"
            + LONG
            + "(%r: i32): return %r : i32 }";
    assertThat(success(compile(ir, ALL)).ir().toString())
        .contains("%0 = arith.addi %arg0, %c30000_i32");
  }

  @Test
  void aLongChainOfEmptyBlocksThatManyBranchesEnter() {
    String ir =
        "func.func @f(%x: i32) { cf.switch %x : i32, [default: ^b0"
            + lines(LONG, i -> ", " + i + ": ^b" + i)
            + "]"
            + lines(LONG, i -> "^b" + i + ": cf.br ^b" + (i + 1))
            + "^b"
            + LONG
            + ": return }";
    assertThat(operationsAfter(ir, ALL)).isEqualTo(1);
  }

  @Test
  void aLongChainOfAffineMaps() {
    int length = LONG / 5;
    String ir =
        "func.func @f(%m: memref<?xi8>, %x: i8) { affine.for %v0 = 0 to 9 {"
            + lines(
                length,
                i ->
                    "%%v%d = affine.apply affine_map<(d) -> (d + 1)>(%%v%d) affine.store %%x, %%m[%%v%1$d] : memref<?xi8>"
                        .formatted(i + 1, i))
            + "} return }";
    assertThat(operationsAfter(ir, ALL)).isEqualTo(length + 3);
  }

  @Test
  void mapsThatWouldDoubleWhenComposed() {
    String ir =
        "func.func @f(%v0: index) -> index {"
            + lines(
                100,
                i ->
                    "%%v%d = affine.apply affine_map<(d) -> (d floordiv 3 + d mod 7)>(%%v%d)"
                        .formatted(i + 1, i))
            + "return %v100 : index }";
    assertThat(success(compile(ir, ALL)).ir().length()).isLessThan(100 * ir.length());
  }

  @Test
  void manyConditionalsOnOneCondition() {
    String ir =
        "func.func @f(%c: i1, %m: memref<i1>) {"
            + lines(LONG, i -> "scf.if %c { memref.store %c, %m[] : memref<i1> }")
            + "return }";
    assertThat(operationsAfter(ir, ALL)).isEqualTo(LONG + 4);
  }

  @Test
  void aLongChainOfMetadata() {
    String ir =
        "#t0 = #llvm.di_basic_type<tag = DW_TAG_base_type>"
            + lines(
                LONG,
                i ->
                    "#t%d = #llvm.di_derived_type<baseType = #t%d, extraData = #t%2$d>"
                        .formatted(i + 1, i))
            + "\"my.op\"() {type = #t"
            + LONG
            + "} : () -> ()";
    assertThat(success(compile(ir, "")).ir().toString())
        .contains("{type = #di_derived_type" + (LONG - 1) + "}");
  }

  @Test
  void allThatMayNestDoesSoAtOnce() {
    int depth = Limits.MAX_NESTING - 6;
    String sum = "%n" + " + %n floordiv 2 + %i0".repeat(AffineExpression.MAX_DEPTH / 2 - 2);
    String ir =
        "func.func @f(%n: index, %m: memref<?xindex>) {"
            + lines(depth, i -> "affine.for %i" + i + " = 0 to %n {")
            + "affine.store %n, %m["
            + "(".repeat(depth)
            + sum
            + ")".repeat(depth)
            + "] {a = "
            + "[".repeat(depth)
            + "]".repeat(depth)
            + "} : memref<?xindex>"
            + "}".repeat(depth)
            + "return }";
    assertThat(operationsAfter(ir, ALL)).isEqualTo(2 * depth + 2);
  }

  static Stream<String> deep() {
    Stream<String> attributes =
        Stream.of(
                "[|]",
                "{a = |}",
                "tuple<|>",
                "(|) -> ()",
                "!llvm.array<1 x |>",
                "#llvm.node<a = |>",
                "distinct[0]<|>",
                "loc(fused<|>[])")
            .map(shape -> shape.split("\\|", -1))
            .map(halves -> halves[0].repeat(LONG) + "i8" + halves[1].repeat(LONG));
    return Stream.of(
            Stream.concat(
                    attributes,
                    Stream.of(
                        "dense<" + "[".repeat(LONG) + "]".repeat(LONG) + "> : tensor<i8>",
                        "affine_map<(d) -> (" + "-".repeat(LONG) + "d)>",
                        "affine_map<(d) -> (d" + " floordiv 2".repeat(LONG) + ")>"))
                .map(attribute -> "#a = " + attribute),
            Stream.of(
                "module {".repeat(LONG),
                "#a0 = 1" + lines(LONG, i -> " #a%d = [#a%d]".formatted(i + 1, i))))
        .flatMap(Function.identity());
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("deep")
  void whatNestsTooDeeplyIsRefused(String ir) {
    assertThat(refusal(ir)).isEqualTo("too-deep");
  }

  static Stream<String> explosive() {
    return Stream.of(
        "!t0 = i8" + lines(100, i -> " !t%d = tuple<!t%d, !t%2$d>".formatted(i + 1, i)),
        "#l0 = loc(unknown)"
            + lines(100, i -> "#l%d = loc(callsite(#l%d at #l%2$d))".formatted(i + 1, i)),
        "#a = dense<[" + "1, ".repeat(LONG) + "2]> : tensor<" + (LONG + 1) + "xi60000>",
        "// -----\n".repeat(LONG));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("explosive")
  void whatGrowsTooMuchIsRefused(String ir) {
    assertThat(refusal(ir)).isEqualTo("too-large");
  }

  @Test
  void aHugeSplatCostsOneElement() {
    String type = "tensor<1000000000x1000000000x1000000000xi32>";
    String ir =
        "%0 = arith.constant dense<2> : T %1 = arith.muli %0, %0 : T \"my.use\"(%1) : (T) -> ()"
            .replace("T", type);
    assertThat(success(compile(ir, ALL)).ir().toString()).contains("dense<4> : " + type);
  }
}
