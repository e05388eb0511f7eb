package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.MemoryOperand;
import dev.stride.core.polyhedral.extract.llvm.ScopDetection;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import dev.stride.testing.Runs;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Compares the polynomial of a generated index with the value that the interpreter computes,
 * wherever the assumptions hold. The store never runs, so the index may be anything.
 */
class ScopAffinatorTest {
  private static final int[] WIDTHS = {4, 8, 8, 32, 64};
  private static final long[] NUMBERS = {0, 1, 1, 2, 3, 4, 6, 7, -1, -2, -4, 100, 127, 1L << 31};
  private static final String[] OPERATORS =
      ("add,add nsw,sub,sub nsw,mul,mul nsw,shl,shl nsw,ashr,lshr,sdiv,udiv,srem,urem,and,xor,"
              + "or disjoint,smax,smin,umax,umin,eq,ne,slt,sge,ult,ugt")
          .split(",", -1);

  /** Writes a loop whose index is a chain of operations on its counter and its arguments. */
  private static final class Generator {
    private final Random random;
    private final StringBuilder body = new StringBuilder();
    private final Map<String, String> declarations = new HashMap<>();
    private int last;
    private int width = 64;

    Generator(Random random) {
      this.random = random;
    }

    void define(String definition) {
      body.append("%v" + ++last + " = " + definition + "\n");
    }

    void resize(int to) {
      String cast = to < width ? "trunc" : random.nextBoolean() ? "sext" : "zext";
      if (to != width) {
        define("%s i%s %%v%s to i%s".formatted(cast, width, last, to));
        width = to;
      }
    }

    void apply(String operator) {
      String type = "i" + width;
      String left = type + " %v" + last;
      long constant = NUMBERS[random.nextInt(NUMBERS.length)];
      String right =
          (operator.matches("(add|sub|[su]m).*|eq|ne|[su][lg][te]") && random.nextBoolean())
              ? "%a" + width
              : String.valueOf(Bits.of(constant, width).value());
      if (operator.matches(".m(ax|in)")) {
        String callee = "%s @llvm.%s.%1$s".formatted(type, operator);
        declarations.put(callee, "declare %s(%s, %2$s)\n".formatted(callee, type));
        define("call %s(%s, %s %s)".formatted(callee, left, type, right));
      } else if (operator.matches("eq|ne|[su][lg][te]")) {
        define("icmp %s %s, %s".formatted(operator, left, right));
        define(
            random.nextBoolean()
                ? "select i1 %%v%s, %s, %s 5".formatted(last, left, type)
                : "%s i1 %%v%s to %s"
                    .formatted(random.nextBoolean() ? "sext" : "zext", last, type));
      } else {
        define("%s %s, %s".formatted(operator, left, right));
      }
    }

    String module() {
      for (int count = 1 + random.nextInt(3); count > 0; count--) {
        resize(WIDTHS[random.nextInt(WIDTHS.length)]);
        apply(OPERATORS[random.nextInt(OPERATORS.length)]);
      }
      resize(64);
      return """
          @array = global [8 x i8] zeroinitializer
          define void @f(i4 %%a4, i8 %%a8, i32 %%a32, i64 %%a64, i64 %%start, i1 %%never) {
          entry:
            br label %%loop
          loop:
            %%i = phi i64 [ 0, %%entry ], [ %%next, %%latch ]
            %%v0 = add i64 %%i, %%start
            %s%%address = getelementptr nusw i8, ptr @array, i64 %%v%s
            br i1 %%never, label %%store, label %%latch
          store:
            store i8 0, ptr %%address
            br label %%latch
          latch:
            %%next = add nsw i64 %%i, 1
            %%more = icmp slt i64 %%next, 6
            br i1 %%more, label %%loop, label %%exit
          exit:
            ret void
          }
          %s"""
          .formatted(body, last, String.join("", declarations.values()));
    }
  }

  /** Compares at the latch of each iteration. */
  private static final class Check implements Tracer {
    private final ExtractedScop scop;
    private final MemoryOperand store;
    private final Value index;
    private int iteration;
    int comparisons;
    final List<String> faults = new ArrayList<>();

    Check(ExtractedScop scop, MemoryOperand store) {
      this.scop = scop;
      this.store = store;
      this.index = store.op().operand(store.operand()).definingOp().operand(1);
    }

    @Override
    public void entered(Block block, StackFrame frame) {
      iteration = block == block.parent().entry() ? 0 : iteration;
      if (block != store.op().block().terminator().successor(0)) {
        return;
      }
      AffineValue address = store.address();
      if (frame.valueOf(index) instanceof Bits actual
          && address.assumptions().stream()
              .allMatch(each -> each.interval().contains(evaluate(each.polynomial(), frame)))) {
        comparisons++;
        BigInteger predicted = evaluate(address.polynomial(), frame);
        if (predicted.longValue() != actual.value()
            || (address.isExact() && predicted.bitLength() >= Long.SIZE)) {
          faults.add(predicted + " is not " + actual.value() + " in iteration " + iteration);
        }
      }
      iteration++;
    }

    private BigInteger evaluate(Polynomial number, StackFrame frame) {
      return number
          .substitute(symbol -> Polynomial.of(valueOf((Variable) symbol, frame)))
          .constant();
    }

    private BigInteger valueOf(Variable symbol, StackFrame frame) {
      if (symbol instanceof Symbol.Counter) {
        return BigInteger.valueOf(iteration);
      } else if (symbol instanceof Symbol.Parameter parameter) {
        Value value = scop.region().context().valueOf(parameter);
        return BigInteger.valueOf(((Bits) frame.valueOf(value)).value());
      } else if (symbol instanceof Symbol.Select choice) {
        Constraint condition = choice.condition().map(side -> Polynomial.of(evaluate(side, frame)));
        return evaluate(
            condition.equals(Constraint.of(true)) ? choice.whenTrue() : choice.whenFalse(), frame);
      }
      Map<Variable, Interval> operands = new HashMap<>();
      symbol.operands().stream()
          .flatMap(Polynomial::variables)
          .map(Variable.class::cast)
          .forEach(each -> operands.put(each, Interval.of(valueOf(each, frame))));
      return new PolynomialBounds(operands).of(symbol).min();
    }
  }

  @Test
  void aPolynomialGivesTheIndexWhereItsAssumptionsHold() {
    Random random = new Random(1);
    int checked = 0;
    for (int count = 0; count < 600 * Integer.getInteger("seeds", 1); count++) {
      checked += comparisons(new Generator(random).module(), random) > 0 ? 1 : 0;
    }
    assertThat(checked).isGreaterThan(400);
  }

  private static int comparisons(String ir, Random random) {
    IrModule module = Core.read(SourceText.of(ir));
    Operation function = module.functions().get(0);
    List<ExtractedScop> scops =
        new ScopDetection(
                function, new AnalysisManager(Budget.unlimited()), ScopDetection.Filter.ALL)
            .scops();
    List<MemoryOperand> stores =
        scops.stream()
            .flatMap(scop -> scop.detected().bodies().stream())
            .flatMap(body -> body.accesses().stream())
            .toList();
    if (stores.isEmpty()) {
      return 0;
    }
    Check check = new Check(scops.get(0), stores.get(0));
    Runs runs = new Runs(module);
    for (int run = 0; run < 10; run++) {
      List<RuntimeValue> arguments = new ArrayList<>();
      IntStream.of(4, 8, 32, 64, 64)
          .forEach(
              width -> arguments.add(Bits.of(NUMBERS[random.nextInt(NUMBERS.length)] - 3, width)));
      arguments.add(new Bits(0));
      runs.run(function, arguments, check);
    }
    assertThat(check.faults).as(ir).isEmpty();
    return check.comparisons;
  }
}
