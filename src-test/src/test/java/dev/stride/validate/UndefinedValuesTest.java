package dev.stride.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.interpret.AddressSpace;
import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.StandaloneEnvironment;
import dev.stride.core.ir.IrModule;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Choices;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.core.validate.FunctionVerdict;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A result may not be more undefined than it was, and each use of undef chooses afresh. */
class UndefinedValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      DIFFERS | i32 %x | %r = mul i32 %x, 2 ret i32 %r | %r = add i32 %x, %x ret i32 %r
      AGREED  | i32 noundef %x | %r = mul i32 %x, 2 ret i32 %r | %r = add i32 %x, %x ret i32 %r
      AGREED  | i32 %x | %r = add i32 %x, %x ret i32 %r | %r = mul i32 %x, 2 ret i32 %r
      DIFFERS | i32 %x | ret i32 0 | %r = sub i32 %x, %x ret i32 %r
      DIFFERS | i32 %x | %r = freeze i32 %x ret i32 %r | ret i32 %x
      AGREED  | i32 %x | ret i32 %x | %r = freeze i32 %x ret i32 %r
      DIFFERS | i32 %x | %r = freeze i32 undef ret i32 %r | ret i32 undef
      AGREED  | i32 %x | %r = freeze i32 poison ret i32 %r | ret i32 77
      AGREED  | i32 %x | %f = freeze i32 poison %c = icmp eq i32 %f, 4242 %r = zext i1 %c to i32 ret i32 %r | ret i32 1
      DIFFERS | i32 %x | %f = freeze i1 poison %r = select i1 %f, i32 1, i32 2 ret i32 %r | ret i32 3
      AGREED  | i32 %x | %f = freeze i1 poison %r = select i1 %f, i32 1, i32 2 ret i32 %r | ret i32 2
      DIFFERS | i1 %c, i32 %x | %r = select i1 %c, i32 %x, i32 undef ret i32 %r | ret i32 %x
      DIFFERS | i1 %c | %r = select i1 %c, i32 1, i32 2 ret i32 %r | br i1 %c, label %a, label %b a: ret i32 1 b: ret i32 2
      DIFFERS | i32 %x | %r = select i1 undef, i32 1, i32 2 ret i32 %r | ret i32 3
      AGREED  | i32 %x | %r = select i1 undef, i32 1, i32 2 ret i32 %r | ret i32 2
      DIFFERS | i32 %x | %r = urem i32 undef, 5 ret i32 %r | ret i32 7
      AGREED  | i32 %x | %r = urem i32 undef, 5 ret i32 %r | ret i32 4
      DIFFERS | i32 %x | %c = icmp sgt i32 undef, %x %r = zext i1 %c to i32 ret i32 %r | ret i32 1
      AGREED  | i32 %x | ret i32 1 | %c = icmp uge i32 undef, 0 br i1 %c, label %a, label %b a: ret i32 1 b: ret i32 2
      AGREED  | i32 %x | ret i32 0 | %d = or i32 undef, 1 %r = udiv i32 0, %d ret i32 %r
      DIFFERS | <2 x i1> %v | %a = extractelement <2 x i1> %v, i32 0 %b = extractelement <2 x i1> %v, i32 1 %c = select i1 %a, i1 %b, i1 false %r = zext i1 %c to i32 ret i32 %r | %a = extractelement <2 x i1> %v, i32 0 %b = extractelement <2 x i1> %v, i32 1 %c = and i1 %a, %b %r = zext i1 %c to i32 ret i32 %r
      DIFFERS | {i32, i32} %s | ret i32 0 | %a = extractvalue {i32, i32} %s, 1 %r = and i32 %a, 0 ret i32 %r
      DIFFERS | ptr %p | %v = load i32, ptr %p ret i32 %v | %v = load i32, ptr %p, !noundef !{} ret i32 %v
      DIFFERS | ptr %p | %v = load i32, ptr %p %r = shl i32 %v, 1 ret i32 %r | %v = load i32, ptr %p %r = add i32 %v, %v ret i32 %r
      AGREED  | ptr noalias %p, ptr %q | %v = load i32, ptr %p call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 8, i1 0) ret i32 %v | %v = load i32, ptr %p %w = load i64, ptr %p, align 1 store i64 %w, ptr %q, align 1 ret i32 %v
      DIFFERS | ptr dereferenceable(8) %p | %q = getelementptr i32, ptr %p, i64 1 load i32, ptr %q %v = load i32, ptr %p ret i32 %v | %w = load i64, ptr %p, align 4 %v = trunc i64 %w to i32 ret i32 %v
      DIFFERS | i32 %x | ret i32 0 | %s = alloca i1 %c = load i1, ptr %s br i1 %c, label %a, label %a a: ret i32 0
      """)
  void verdicts(Verdict expected, String parameters, String before, String after) {
    String header = "i32 @f(" + parameters + ") { ";
    Rewrites.check(expected, "", header + before + " }", header + after + " }");
  }

  @Test
  void aDifferenceOnDefinedValuesIsPreferred() {
    String header = "i32 @f(i32 %x) { ";
    FunctionVerdict found =
        Rewrites.check(
            Verdict.DIFFERS,
            "",
            header
                + "%c = icmp eq i32 %x, 90210 %z = zext i1 %c to i32 %r = freeze i32 %z ret i32 %r }",
            header + "%r = and i32 %x, 0 ret i32 %r }");
    assertThat(found.input().get("arguments")).isEqualTo(List.of(90210L));
  }

  /** The source's result must cover each value that is possible, and the target's only such. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "add i12 %a, %b",
        "add nsw i12 %a, %b",
        "sub nuw i12 %a, %b",
        "mul i12 %a, %b",
        "and i12 %a, %b",
        "or disjoint i12 %a, %b",
        "xor i12 %a, %b",
        "shl nsw i12 %a, 2",
        "lshr exact i12 %a, 1",
        "ashr i12 %a, 3",
        "udiv i12 %a, %odd",
        "urem i12 %a, %odd",
        "sdiv i12 %a, 7",
        "srem i12 %a, -7",
        "urem i12 %a, 100",
        "call i12 @llvm.smax.i12(i12 %a, i12 %b)",
        "call i12 @llvm.umin.i12(i12 %b, i12 %a)",
        "sext i10 %narrow to i12",
        "zext nneg i10 %narrow to i12",
        "zext i1 %less to i12",
        "zext i1 %equal to i12"
      })
  void boundsHoldAgainstBruteForce(String instruction) {
    IrModule module =
        Core.read(
            SourceText.of(
                "define i12 @f(i12 %a, i12 %b) { %odd = or i12 %b, 1 %narrow = trunc i12 %a to i10"
                    + " %less = icmp slt i12 %a, %b %equal = icmp eq i12 %a, %b %r = "
                    + instruction
                    + " ret i12 %r }"));
    Random random = new Random(instruction.hashCode());
    try (Program program = new Program(module, new AddressSpace(module))) {
      for (int round = 0; round < 12; round++) {
        int mask = random.nextInt(1 << 12) | (round % 2 == 0 ? 0x7FC : 1);
        PartialBits a =
            (PartialBits)
                PartialBits.of(Bits.of(random.nextInt(), 12), BigInteger.valueOf(mask), 12);
        RuntimeValue b = Bits.of(random.nextInt(), 12);
        Set<RuntimeValue> possible = new HashSet<>();
        valuesOf(a).forEach(each -> possible.add(run(program, each, b, Choices.usual())));
        RuntimeValue src = run(program, a, b, Choices.usual());
        RuntimeValue tgt =
            run(program, a, b, new Choices(0, round, (ordinal, used, width) -> null).asTarget());
        assertThat(possible).as("target of %s, %s", a, b).containsAll(valuesOf(tgt));
        assertThat(possible)
            .as("source %s of %s, %s", src, a, b)
            .allMatch(
                each ->
                    src == RuntimeValue.POISON
                        || src.equals(each)
                        || (each != RuntimeValue.POISON
                            && src instanceof PartialBits all
                            && all.covers(each)));
      }
    }
  }

  private static Set<RuntimeValue> valuesOf(RuntimeValue value) {
    return value instanceof PartialBits some
        ? IntStream.range(0, 1 << 12)
            .mapToObj(bits -> some.with(BigInteger.valueOf(bits)))
            .collect(Collectors.toSet())
        : Set.of(value);
  }

  private static RuntimeValue run(
      Program program, RuntimeValue a, RuntimeValue b, Choices choices) {
    try (ResourceMeter meter = ResourceMeter.unlimited(Budget.unlimited())) {
      Machine machine =
          new Machine(program, new StandaloneEnvironment(program), meter).withChoices(choices);
      return machine
          .run(program.compile(program.symbols().get("@f")), List.of(a, b))
          .results()
          .get(0);
    }
  }
}
