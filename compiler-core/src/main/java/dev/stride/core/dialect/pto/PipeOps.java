package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.builtin.attribute.OpaqueAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Effect;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Declares the copies between global memory and the buffer, and the pipe synchronisation. */
final class PipeOps {
  /** Accepts {@code "PIPE_V"}, and PTOAS's {@code <PIPE_V>} or its attribute in generic form. */
  private static final AttrConstraint WORD =
      AttrConstraints.withSyntax(
          AttrConstraints.of(
              "a string",
              value -> value instanceof StringAttribute || value instanceof OpaqueAttribute),
          '"',
          in -> in.peek() == '<' ? new StringAttribute(bracketed(in)) : in.attribute(),
          (value, out) -> out.attribute(value));

  private static final AttrConstraint PIPE =
      AttrConstraints.withSyntax(
          WORD,
          '#',
          in ->
              in.peek() == '<'
                  ? new OpaqueAttribute("#pto.pipe<" + bracketed(in) + ">")
                  : in.attribute(),
          (value, out) -> out.attribute(value));

  static final List<DeclaredOp> ALL =
      List.of(
          copy("mte_gm_ub", PtoType.Address.GLOBAL, PtoType.Address.BUFFER, "cache length", 6),
          copy("mte_ub_gm", PtoType.Address.BUFFER, PtoType.Address.GLOBAL, "length", 4),
          flag("set_flag"),
          flag("wait_flag"),
          synchronising("barrier").attr("pipe", PIPE).format(" $pipe$attributes").build());

  private PipeOps() {}

  private static String bracketed(OpAsmParser in) {
    in.expect('<');
    String word = in.word("the name of a pipe or an event");
    in.expect('>');
    return word;
  }

  /** Declares a synchronisation, which does nothing when operations run in program order. */
  private static Declaration synchronising(String name) {
    return PtoConstraints.declare(name)
        .verifyThat(op -> PtoDialect.scopeAround(op) == null, "cannot be inside 'pto.vecscope'")
        .semantics(ControlSemantics::nothing);
  }

  private static DeclaredOp flag(String name) {
    return synchronising(name)
        .attr("src_pipe dst_pipe event_id", WORD)
        .format("[$src_pipe, $dst_pipe, $event_id]$attributes")
        .build();
  }

  /** Declares a copy. With further operands, for loops or padding, it prints in generic form. */
  private static DeclaredOp copy(
      String name, String from, String to, String numbers, int furtherGroups) {
    Declaration declaration =
        PtoConstraints.declare(name)
            .operand("source", PtoConstraints.pointerInto(from))
            .operand("target", PtoConstraints.pointerInto(to));
    List<String> integers = List.of((numbers + " rows sourceStride targetStride").split(" "));
    integers.forEach(group -> declaration.operand(group, PtoConstraints.I64));
    IntStream.range(0, furtherGroups)
        .forEach(index -> declaration.variadicOperand("further" + index, TypeConstraint.ANY));
    int count = 2 + integers.size();
    return declaration
        .format(
            " $source, $target, $"
                + numbers.replace(" ", ", $")
                + " nburst($rows, $sourceStride, $targetStride)$attributes : type($source), type($target)"
                + integers.stream()
                    .map(group -> ", type($" + group + ")")
                    .collect(Collectors.joining()))
        .printableIf(op -> op.numOperands() == count)
        .effects(Effect.READ | Effect.WRITE)
        .semantics(
            (op, code) -> {
              if (op.numOperands() > count) {
                throw Assembler.unsupported(op);
              }
              code.act(op.operands(), PipeOps::copyRows);
            })
        .build();
  }

  private static void copyRows(StackFrame frame, RuntimeValue[] in) {
    long[] numbers =
        Arrays.stream(in, in.length - 4, in.length)
            .mapToLong(each -> Numbers.requireLong(each, "a size of the copy"))
            .toArray();
    Pointer source = (Pointer) Numbers.require(in[0], "the source");
    Pointer target = (Pointer) Numbers.require(in[1], "the target");
    for (long row = 0; row < numbers[1]; row++) {
      frame.machine().meter().spend(1);
      Pointer from = source.plus(row * numbers[2]);
      frame.memory().copy(target.plus(row * numbers[3]), from, numbers[0], true);
    }
  }
}
