package dev.stride.interpret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The interpreter must print what {@code lli} prints. */
class InterpreterAgainstLliTest {
  private static final String[] REALS =
      ("0.0 -0.0 1.0 -1.5 2.5 0.5 3.0e10 0x3FB999999999999A 0x3690000000000000 0x47EFFFFFF0000000 0x0000000000000003"
              + " 0x7FEFFFFFFFFFFFFF 0x7FF0000000000000 0xFFF0000000000000 0x7FF8000000000000")
          .split(" ");

  private final Random random = new Random(1);
  private final List<String> functions = new ArrayList<>();
  private final List<String> calls = new ArrayList<>();

  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  @ParameterizedTest
  @ValueSource(strings = {"control.c", "objects.cpp", "numbers.c", "library.c", "rounding.c"})
  void programs(String program) {
    for (String flags : List.of("-O0", Llvm.RAW + " -g", "-O3")) {
      String ir = Llvm.lower(program, flags + " -ffp-contract=off -DWITHOUT_RUNTIME");
      assertThat(Core.printed(ir)).as(flags).isNotEmpty().isEqualTo(Llvm.run("lli", ir).clean());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"powerpc64", "aarch64_be", "mips", "armv7", "i686"})
  void variadicCallsOfOtherTargets(String target) {
    String ir = Llvm.lower("variadic.c", "-O0 --target=" + target + "-linux-gnu");
    assertThat(Core.printed(ir)).isEqualTo("127\n");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 16, 32, 63, 64, 65, 128})
  void integers(int width) {
    List<String> bodies = new ArrayList<>();
    each("add sub mul and or xor", "%r = OP T %x, %y", bodies);
    each(
        "shl lshr ashr",
        "%n = urem T %y, " + (width == 1 ? 1 : width) + " %r = OP T %x, %n",
        bodies);
    each("udiv urem", "%d = or T %y, 1 %r = OP T %x, %d", bodies);
    each(
        width == 1 ? "udiv" : "sdiv srem",
        "%d = or T %y, 1 %n = or T %x, 1 %r = OP T %n, %d",
        bodies);
    each(
        "eq ne slt sle sgt sge ult ule ugt uge",
        "%c = icmp OP T %x, %y %r = select i1 %c, T -1, T 0",
        bodies);
    each(
        "smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat",
        "%r = call T @llvm.OP.T(T %x, T %y)",
        bodies);
    each(
        "ctpop bitreverse" + (width % 16 == 0 ? " bswap" : ""),
        "%r = call T @llvm.OP.T(T %x)",
        bodies);
    each("ctlz cttz abs", "%r = call T @llvm.OP.T(T %x, i1 false)", bodies);
    each("fshl fshr", "%r = call T @llvm.OP.T(T %x, T %y, T %y)", bodies);
    each(
        "sadd uadd ssub usub smul umul",
        "%p = call {T, i1} @llvm.OP.with.overflow.T(T %x, T %y) %v = extractvalue {T, i1} %p, 0"
            + " %c = extractvalue {T, i1} %p, 1 %r = select i1 %c, T %x, T %v",
        bodies);
    each(
        "add mul and or xor smin smax umin umax",
        "%a = insertelement <3 x T> splat (T 1), T %x, i32 0 %b = insertelement <3 x T> %a, T %y, i32 2"
            + " %r = call T @llvm.vector.reduce.OP.v3T(<3 x T> %b)",
        bodies);
    each(
        "sitofp uitofp",
        "%f = OP T %x to double %r = call T @llvm.fptosi.sat.T.f64(double %f)",
        bodies);
    for (String body : bodies) {
      add(body + " %bits = sext T %r to i256", "i" + width, () -> integer(width));
    }
    compare();
  }

  @ParameterizedTest
  @CsvSource({"float, f32, i32", "double, f64, i64", "fp128, f128, i128", "x86_fp80, f80, i80"})
  void floats(String type, String suffix, String bits) {
    List<String> bodies = new ArrayList<>();
    each("fadd fsub fmul fdiv", "%r = OP F %a, %b", bodies);
    each(
        "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno",
        "%c = fcmp OP F %a, %b %r = uitofp i1 %c to F",
        bodies);
    each("fneg", "%r = OP F %a", bodies);
    if (suffix.equals("f32") || suffix.equals("f64")) {
      each("frem", "%r = OP F %a, %b", bodies);
      each(
          "sqrt fabs floor ceil trunc round roundeven rint",
          "%r = call F @llvm.OP.S(F %a)",
          bodies);
      each("minimum maximum", "%r = call F @llvm.OP.S(F %a, F %b)", bodies);
      each("fma", "%r = call F @llvm.OP.S(F %a, F %b, F %a)", bodies);
    }
    String convert = type.equals("double") ? "bitcast" : type.equals("float") ? "fptrunc" : "fpext";
    for (String body : bodies) {
      String whole =
          "%a = CAST double %x to F %b = CAST double %y to F "
              + body
              + " %nan = fcmp uno F %r, %r %raw = bitcast F %r to I %clean = select i1 %nan, I -1, I %raw %bits = zext I %clean to i256";
      add(
          whole.replace("CAST", convert).replace("F", type).replace("S", suffix).replace("I", bits),
          "double",
          () -> REALS[random.nextInt(REALS.length)]);
    }
    compare();
  }

  private static void each(String operations, String template, List<String> bodies) {
    Stream.of(operations.split(" "))
        .forEach(operation -> bodies.add(template.replace("OP", operation)));
  }

  private String integer(int width) {
    BigInteger least = BigInteger.ONE.shiftLeft(width - 1).negate();
    BigInteger[] choices = {
      BigInteger.ZERO,
      BigInteger.ONE.negate(),
      least,
      least.not(),
      new BigInteger(Math.min(width - 1, 3), random),
      new BigInteger(width, random).add(least)
    };
    return choices[Math.min(random.nextInt(8), 5)].toString();
  }

  /** The body computes {@code %bits} from {@code %x} and {@code %y}. */
  private void add(String body, String type, Supplier<String> argument) {
    String name = "@f" + functions.size();
    functions.add(
        ("define void "
                + name
                + "(T %x, T %y) { "
                + body
                + " %low = trunc i256 %bits to i64 %up = lshr i256 %bits, 64 %high = trunc i256 %up to i64"
                + " call i32 (ptr, ...) @printf(ptr @format, i32 "
                + functions.size()
                + ", i64 %high, i64 %low) ret void }")
            .replace("T", type));
    for (int count = 0; count < 40; count++) {
      calls.add(
          "call void %s(%s %s, %2$s %s)".formatted(name, type, argument.get(), argument.get()));
    }
  }

  private void compare() {
    String ir =
        "@format = constant [12 x i8] c\"%d %lx %lx\\0A\\00\"\ndeclare i32 @printf(ptr, ...)\n"
            + String.join("\n", functions)
            + "\ndefine i32 @main() {\n"
            + String.join("\n", calls)
            + "\nret i32 0 }";
    List<String> expected = Llvm.run("lli", ir).clean().lines().toList();
    List<String> actual = Core.printed(ir).lines().toList();
    assertThat(actual).hasSameSizeAs(calls);
    for (int index = 0; index < calls.size(); index++) {
      assertThat(actual.get(index))
          .as("%s of %s", calls.get(index), functions.get(index / 40))
          .isEqualTo(expected.get(index));
    }
  }
}
