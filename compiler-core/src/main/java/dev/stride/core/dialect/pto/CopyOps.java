package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Declares the copies between global memory and the vector unit's buffer. */
final class CopyOps {
  static final List<DeclaredOp> ALL =
      List.of(
          start("mte_gm_ub", PtoType.Address.GLOBAL, PtoType.Address.BUFFER)
              .operand("cache", PtoConstraints.I64)
              .with(CopyOps::rows)
              .with(CopyOps::loops)
              .optionalOperand("padding", PtoConstraints.SCALAR)
              .optionalOperand("left", PtoConstraints.I64)
              .optionalOperand("right", PtoConstraints.I64)
              .verifyThat(
                  CopyOps::hasWholePadding, "needs a padding value with both counts or none")
              .with(copy -> finish(copy, "$cache, $length", CopyClauses.INTO_BUFFER))
              .build(),
          start("mte_ub_gm", PtoType.Address.BUFFER, PtoType.Address.GLOBAL)
              .with(CopyOps::rows)
              .optionalOperand("cache", PtoConstraints.I64)
              .with(CopyOps::loops)
              .with(copy -> finish(copy, "$length", CopyClauses.FROM_BUFFER))
              .build());

  private CopyOps() {}

  private static Declaration start(String name, String from, String to) {
    return PtoConstraints.declare(name)
        .operand("source", PtoConstraints.pointerInto(from))
        .operand("target", PtoConstraints.pointerInto(to));
  }

  private static Declaration rows(Declaration copy) {
    List.of("length", "rows", "sourceStride", "targetStride")
        .forEach(group -> copy.operand(group, PtoConstraints.I64));
    return copy;
  }

  private static Declaration loops(Declaration copy) {
    CopyClauses.LOOP_GROUPS.forEach(group -> copy.variadicOperand(group, PtoConstraints.I64));
    return copy.verifyThat(
        op ->
            CopyClauses.LOOP_GROUPS.stream()
                    .map(group -> Ops.values(op, group).size())
                    .distinct()
                    .count()
                == 1,
        "needs a count and two strides for each loop");
  }

  private static Declaration finish(Declaration copy, String numbers, CopyClauses clauses) {
    return copy.custom("clauses", clauses::read, clauses::print)
        .custom("types", clauses::readTypes, clauses::printTypes)
        .format(
            " $source, $target, "
                + numbers
                + " nburst($rows, $sourceStride, $targetStride)$clauses$attributes : type($source), type($target)$types")
        .effects(Effect.READ | Effect.WRITE)
        .semantics((op, code) -> translate(op, clauses, code));
  }

  private static boolean hasWholePadding(Operation op) {
    int counts = Ops.values(op, "left").size();
    return counts == Ops.values(op, "right").size() && counts <= Ops.values(op, "padding").size();
  }

  private static void translate(Operation op, CopyClauses clauses, Assembler code) {
    if (!clauses.padding(op).isEmpty()
        || op.operands().stream().anyMatch(operand -> operand.type() instanceof MemRefType)) {
      throw Assembler.unsupported(op);
    }
    List<Value> inputs = new ArrayList<>();
    Stream.of("source", "target", "length", "rows", "sourceStride", "targetStride")
        .forEach(group -> inputs.add(Ops.value(op, group)));
    CopyClauses.loops(op).forEach(inputs::addAll);
    code.act(inputs, CopyOps::copyRows);
  }

  /**
   * Takes the pointers, the length, and a count and two strides for each level, innermost first.
   */
  private static void copyRows(StackFrame frame, RuntimeValue[] in) {
    Pointer source = (Pointer) Numbers.require(in[0], "the source");
    Pointer target = (Pointer) Numbers.require(in[1], "the target");
    long length = Numbers.requireLong(in[2], "the length of the copy");
    long[] levels =
        Arrays.stream(in, 3, in.length)
            .mapToLong(each -> Numbers.requireLong(each, "a size of the copy"))
            .toArray();
    // The row's number is divided into its index at each level, until it is beyond them all.
    for (long row = 0; ; row++) {
      frame.machine().meter().spend(levels.length / 3);
      long rest = row;
      long from = 0;
      long to = 0;
      for (int level = 0; level < levels.length; level += 3) {
        if (levels[level] <= 0) {
          return;
        }
        from += rest % levels[level] * levels[level + 1];
        to += rest % levels[level] * levels[level + 2];
        rest /= levels[level];
      }
      if (rest > 0) {
        return;
      }
      frame.memory().copy(target.plus(to), source.plus(from), length, true);
    }
  }
}
