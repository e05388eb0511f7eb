package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads and prints the optional clauses of a copy, and its types after those of the pointers.
 *
 * <pre>
 * l2_cache_ctl(%c) loop(%n, %s, %t) pad(%x, %l, %r) : ..., i64, loop i64, i64, i64, pad f16, i64, i64
 * </pre>
 */
enum CopyClauses {
  /** Has the cache control as a plain operand, and may pad. */
  INTO_BUFFER,
  /** Has the cache control as a clause. */
  FROM_BUFFER;

  static final List<String> LOOP_GROUPS = List.of("counts", "sourceStrides", "targetStrides");
  private static final List<String> PAD_GROUPS = List.of("padding", "left", "right");

  /** The length, the number of rows and their two strides. */
  private static final int SIZES = 4;

  /** Returns the count and the two strides of each loop, innermost first. */
  static List<List<Value>> loops(Operation op) {
    List<List<Value>> groups = Lists.map(LOOP_GROUPS, group -> Ops.values(op, group));
    return IntStream.range(0, groups.get(0).size())
        .mapToObj(index -> Lists.map(groups, group -> group.get(index)))
        .toList();
  }

  List<Value> padding(Operation op) {
    return this == FROM_BUFFER
        ? List.of()
        : PAD_GROUPS.stream().flatMap(group -> Ops.values(op, group).stream()).toList();
  }

  /** Reads the clauses, and notes the types that they require for {@link #readTypes}. */
  void read(OpAsmParser in, OperationState state) {
    if (this == FROM_BUFFER && in.accept("l2_cache_ctl")) {
      setNumbers(state, "cache", clause(in, "one operand", 1));
    }
    List<List<UnresolvedOperand>> loops = new ArrayList<>();
    while (acceptLoop(in)) {
      loops.add(clause(in, "a count and two strides", 3));
    }
    for (String group : LOOP_GROUPS) {
      setNumbers(state, group, Lists.map(loops, loop -> loop.get(LOOP_GROUPS.indexOf(group))));
    }
    if (this == INTO_BUFFER && in.accept("pad")) {
      List<UnresolvedOperand> operands = clause(in, "a value, with two counts or none", 1, 3);
      for (int index = 0; index < operands.size(); index++) {
        setNumbers(state, PAD_GROUPS.get(index), List.of(operands.get(index)));
      }
    }
  }

  /** The two loops that the hardware has may also be written with their numbers. */
  private static boolean acceptLoop(OpAsmParser in) {
    return in.accept("loop") || in.accept("loop1") || in.accept("loop2");
  }

  private static List<UnresolvedOperand> clause(OpAsmParser in, String what, int... sizes) {
    int position = in.position();
    List<UnresolvedOperand> operands = in.list('(', in::operand, ')');
    if (IntStream.of(sizes).noneMatch(size -> size == operands.size())) {
      throw in.error(position, "this clause takes " + what);
    }
    return operands;
  }

  private static void setNumbers(
      OperationState state, String group, List<UnresolvedOperand> operands) {
    state.unresolved(group, operands);
    state.types(group, Collections.nCopies(operands.size(), IntegerType.I64));
  }

  void readTypes(OpAsmParser in, OperationState state) {
    expectNumbers(in, SIZES + (this == INTO_BUFFER ? 1 : state.types("cache").size()));
    for (int loop = 0; loop < state.types("counts").size(); loop++) {
      in.expect(',');
      if (!acceptLoop(in)) {
        throw in.expected("'loop'");
      }
      expectNumber(in);
      expectNumbers(in, 2);
    }
    if (this == INTO_BUFFER && !state.types("padding").isEmpty()) {
      in.expect(',');
      in.expect("pad");
      state.types("padding", List.of(in.type()));
      expectNumbers(in, 2 * state.types("left").size());
    }
  }

  private static void expectNumbers(OpAsmParser in, int count) {
    for (int index = 0; index < count; index++) {
      in.expect(',');
      expectNumber(in);
    }
  }

  private static void expectNumber(OpAsmParser in) {
    int position = in.position();
    Type type = in.type();
    if (!type.equals(IntegerType.I64)) {
      throw in.error(position, "the sizes of a copy must be i64, not %s", type);
    }
  }

  void print(Operation op, OpAsmPrinter out) {
    if (this == FROM_BUFFER) {
      printClause("l2_cache_ctl", Ops.values(op, "cache"), out);
    }
    loops(op).forEach(loop -> printClause("loop", loop, out));
    printClause("pad", padding(op), out);
  }

  private static void printClause(String name, List<Value> operands, OpAsmPrinter out) {
    if (!operands.isEmpty()) {
      out.text(" " + name + "(").values(operands).text(')');
    }
  }

  void printTypes(Operation op, OpAsmPrinter out) {
    out.text(", i64".repeat(SIZES + Ops.values(op, "cache").size()));
    loops(op).forEach(loop -> out.text(", loop ").typesOf(loop));
    if (!padding(op).isEmpty()) {
      out.text(", pad ").typesOf(padding(op));
    }
  }
}
