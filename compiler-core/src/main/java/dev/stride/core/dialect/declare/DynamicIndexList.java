package dev.stride.core.dialect.declare;

import static dev.stride.core.dialect.builtin.type.ShapedType.DYNAMIC;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A list of integers and operands such as {@code [%n, 4]}, like MLIR's {@code DynamicIndexList}
 * directive. It is stored as a dense array in which each {@link ShapedType#DYNAMIC} stands for the
 * next operand of a group.
 */
public record DynamicIndexList(String group, String slot, char opening, char closing)
    implements FormatElement {
  /** Declares the operand group, the attribute, and {@code $group}, which prints both. */
  public Declaration declare(Declaration declaration) {
    return declaration
        .variadicOperand(group, TypeConstraint.INDEX)
        .attr(slot, AttrConstraints.I64_ARRAY)
        .elidedAttrs(slot)
        .custom(group, this)
        .verifyThat(
            op -> Collections.frequency(numbers(op), DYNAMIC) == Ops.values(op, group).size(),
            "needs one operand for each dynamic entry of '" + slot + "'");
  }

  @Override
  public void read(OpAsmParser in, OperationState state) {
    List<UnresolvedOperand> dynamic = new ArrayList<>();
    Supplier<Long> entry =
        () -> {
          if (in.peek() != '%') {
            return in.integer();
          }
          dynamic.add(in.operand());
          return DYNAMIC;
        };
    state.set(slot, DenseArray.of(IntegerType.I64, in.list(opening, entry, closing)));
    state.unresolved(group, dynamic);
  }

  @Override
  public void print(Operation op, OpAsmPrinter out) {
    Iterator<Value> dynamic = Ops.values(op, group).iterator();
    out.text(opening);
    out.list(
        numbers(op),
        number -> {
          if (number == DYNAMIC) {
            out.value(dynamic.next());
          } else {
            out.number(number);
          }
        });
    out.text(closing);
  }

  /**
   * Sets the list of a new operation. {@code dynamic} gives the operand for an index whose entry is
   * dynamic.
   */
  public void set(OperationState state, List<Long> numbers, IntFunction<Value> dynamic) {
    List<Value> operands =
        IntStream.range(0, numbers.size())
            .filter(at -> numbers.get(at) == DYNAMIC)
            .mapToObj(dynamic)
            .toList();
    state.set(slot, DenseArray.of(IntegerType.I64, numbers)).operands(group, operands);
  }

  public List<Long> numbers(Operation op) {
    return Ops.numbers(op, slot);
  }

  /** Returns all entries as values, with a {@link Constant} for each static one. */
  public List<Value> values(Operation op, Context context) {
    Iterator<Value> dynamic = Ops.values(op, group).iterator();
    List<Value> values = new ArrayList<>();
    for (long number : numbers(op)) {
      values.add(
          number == DYNAMIC
              ? dynamic.next()
              : context.integer(IndexType.INDEX, IndexType.wrapAt(number, op)));
    }
    return values;
  }

  /** Returns the entries, with each constant operand of at least {@code min} made static. */
  public List<Long> knownNumbers(Operation op, long min) {
    Iterator<Value> dynamic = Ops.values(op, group).iterator();
    List<Long> known = new ArrayList<>();
    for (long number : numbers(op)) {
      long value = number == DYNAMIC ? Values.integer(dynamic.next()).orElse(number) : number;
      known.add(value >= min ? value : number);
    }
    return known;
  }

  /** Replaces operands by the static entries that {@link #knownNumbers} returned. */
  public void setNumbers(Operation op, List<Long> known) {
    List<Long> before = numbers(op);
    Iterator<Value> dynamic = Ops.values(op, group).iterator();
    List<Value> kept = new ArrayList<>();
    for (int index = 0; index < before.size(); index++) {
      Value operand = before.get(index) == DYNAMIC ? dynamic.next() : null;
      if (operand != null && known.get(index) == DYNAMIC) {
        kept.add(operand);
      }
    }
    Ops.setOperands(op, group, kept);
    Ops.set(op, slot, DenseArray.of(IntegerType.I64, known));
  }
}
