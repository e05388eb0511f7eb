package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Declares the operations that create masks for lanes of 8, 16 and 32 bits. */
final class MaskOps {
  private static final Pattern FIRST_LANES = Pattern.compile("PAT_VL(\\d{1,3})");

  static final List<DeclaredOp> ALL =
      Stream.of(Byte.SIZE, Short.SIZE, Integer.SIZE)
          .flatMap(
              width -> Stream.of(byPattern("pset", width), byPattern("pge", width), byCount(width)))
          .map(declaration -> declaration.pure().build())
          .toList();

  private MaskOps() {}

  private static Declaration byPattern(String name, int width) {
    return PtoConstraints.declare(name + "_b" + width)
        .attr("pattern", AttrConstraints.STRING)
        .result("mask", TypeConstraint.exactly(new PtoType.Mask(width)))
        .format(" $pattern$attributes : type($mask)")
        .semantics(
            (op, code) -> {
              RuntimeValue mask = firstLanes(lanesOf(Ops.string(op, "pattern")), width);
              code.compute(op, (machine, in) -> mask);
            });
  }

  private static long lanesOf(String pattern) {
    Matcher count = FIRST_LANES.matcher(pattern);
    return switch (pattern) {
      case "PAT_ALL" -> PtoType.VECTOR_BYTES;
      case "PAT_ALLF" -> 0;
      default -> {
        if (!count.matches()) {
          throw StopException.unsupported(
              "the lanes of the pattern '%s' are not known", StringAttribute.decode(pattern));
        }
        yield Long.parseLong(count.group(1));
      }
    };
  }

  /** Declares {@code plt}, which also yields the remaining count. A negative count acts as 0. */
  private static Declaration byCount(int width) {
    return PtoConstraints.declare("plt_b" + width)
        .operand("count", TypeConstraint.I32)
        .result("mask", TypeConstraint.exactly(new PtoType.Mask(width)))
        .result("rest", TypeConstraint.I32)
        .format(" $count$attributes : type($count) -> type($mask), type($rest)")
        .semantics((op, code) -> translateByCount(op, width, code));
  }

  private static void translateByCount(Operation op, int width, Assembler code) {
    long lanes = (long) PtoType.VECTOR_BYTES * Byte.SIZE / width;
    RuntimeValue poison = code.layout(op.result()).poison();
    code.perform(
        op.results(),
        op.operands(),
        (frame, in) -> {
          frame.machine().meter().spend(lanes);
          return in[0] instanceof Bits count
              ? List.of(
                  firstLanes(count.value(), width), new Bits(Math.max(count.value() - lanes, 0)))
              : List.of(poison, RuntimeValue.POISON);
        });
  }

  private static RuntimeValue firstLanes(long count, int width) {
    int bytes = width / Byte.SIZE;
    return AggregateValue.of(
        PtoType.VECTOR_BYTES, bit -> Bits.of(bit % bytes == 0 && bit / bytes < count));
  }
}
