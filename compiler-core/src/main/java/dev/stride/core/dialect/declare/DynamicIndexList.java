package dev.stride.core.dialect.declare;

import static dev.stride.core.dialect.builtin.type.ShapedType.DYNAMIC;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/**
 * A list such as {@code [%n, 4]}: the numbers are in a dense array, in which {@link
 * ShapedType#DYNAMIC} stands for the next operand of a group.
 */
public record DynamicIndexList(String group, String slot, char opening, char closing)
    implements FormatElement {
  /** Declares the group, the slot, and the part {@code $group} that writes both. */
  public Declaration declare(Declaration declaration) {
    return declaration
        .operands(group, TypeRule.INDEX)
        .required(slot, AttributeRules.I64_ARRAY)
        .spells(slot)
        .part(group, this)
        .requires(
            op -> Collections.frequency(numbers(op), DYNAMIC) == Ops.values(op, group).size(),
            "needs one operand for each dynamic entry of '" + slot + "'");
  }

  @Override
  public void read(OpReader in, OperationState draft) {
    List<UnresolvedOperand> dynamic = new ArrayList<>();
    Supplier<Long> entry =
        () -> {
          if (in.peek() != '%') {
            return in.integer();
          }
          dynamic.add(in.operand());
          return DYNAMIC;
        };
    draft.set(slot, DenseArray.of(IntegerType.I64, in.list(opening, entry, closing)));
    draft.refer(group, dynamic);
  }

  @Override
  public void print(Operation op, OpPrinter out) {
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

  public List<Long> numbers(Operation op) {
    return Ops.numbers(op, slot);
  }

  /** All entries, with a {@link Constant} for each number. */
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

  /** The numbers, with the values of constant operands in them that are at least {@code least}. */
  public List<Long> knownNumbers(Operation op, long least) {
    Iterator<Value> dynamic = Ops.values(op, group).iterator();
    List<Long> known = new ArrayList<>();
    for (long number : numbers(op)) {
      long value = number == DYNAMIC ? Values.integer(dynamic.next()).orElse(number) : number;
      known.add(value >= least ? value : number);
    }
    return known;
  }

  /** Replaces operands by the numbers that {@link #knownNumbers} gave. */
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
