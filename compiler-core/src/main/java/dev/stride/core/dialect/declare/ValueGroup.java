package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.PackedNumbers;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named operand or result of a declaration, which may be optional or variadic. */
public final class ValueGroup {
  enum Arity {
    ONE,
    OPTIONAL,
    VARIADIC
  }

  final String name;
  final boolean isResult;
  final Arity arity;
  final TypeConstraint rule;

  /** The position among the operand groups, or among the result groups. */
  final int index;

  /** The group from whose type this one's is derived, or null. {@link OpSchema} sets it once. */
  @Nullable ValueGroup source;

  /** These cache the constraint's answers for the most common types. */
  private final boolean allowsPointer;

  private final boolean allowsIntegers;
  private final int groupCount;

  /** The index of the first optional or variadic group, or {@code groupCount} if none is. */
  private final int firstVariable;

  private final @Nullable InherentAttribute segments;

  /** Describes a group as it is declared, before its position is known. */
  record Plan(String name, Arity arity, TypeConstraint rule) {}

  ValueGroup(List<Plan> plans, int index, boolean isResult, @Nullable InherentAttribute segments) {
    Plan plan = plans.get(index);
    this.name = plan.name();
    this.arity = plan.arity();
    this.rule = plan.rule();
    this.isResult = isResult;
    this.index = index;
    this.groupCount = plans.size();
    this.firstVariable = (int) plans.stream().takeWhile(each -> each.arity() == Arity.ONE).count();
    this.segments = segments;
    this.allowsPointer = rule.test().test(PointerType.DEFAULT);
    this.allowsIntegers = rule.test().test(IntegerType.I32) && rule.test().test(IntegerType.I64);
  }

  boolean allows(Type type) {
    return (allowsPointer && type == PointerType.DEFAULT)
        || (allowsIntegers
            && type instanceof IntegerType integer
            && (integer.width() == Integer.SIZE || integer.width() == Long.SIZE))
        || rule.test().test(type);
  }

  /** Returns the type that the constraint derives from {@code model}, or throws if none. */
  Type derive(Operation op, Type model) {
    Type implied = rule.derive() == TypeConstraint.SAME ? model : rule.derive().apply(model);
    if (implied == null) {
      throw VerifierException.ofType(
          op, "'%s' of %s cannot have the type %s", requireNonNull(rule.source()), op, model);
    }
    return implied;
  }

  /** Returns the index of the group's first value among all operands or results. */
  public int start(Operation op) {
    if (index <= firstVariable) {
      return index;
    } else if (segments == null) {
      return total(op) - (groupCount - index);
    }
    PackedNumbers sizes = sizes(op);
    int start = 0;
    for (int before = 0; before < index; before++) {
      start += (int) sizes.longAt(before);
    }
    return start;
  }

  public int count(Operation op) {
    if (arity == Arity.ONE) {
      return 1;
    }
    return segments == null ? total(op) - (groupCount - 1) : (int) sizes(op).longAt(index);
  }

  private int total(Operation op) {
    return isResult ? op.numResults() : op.numOperands();
  }

  private PackedNumbers sizes(Operation op) {
    return ((DenseArray) requireNonNull(requireNonNull(segments).get(op))).numbers();
  }

  /** Returns the value at a position among all operands or results, not just this group's. */
  Value at(Operation op, int position) {
    return isResult ? op.result(position) : op.operand(position);
  }

  public List<Value> values(Operation op) {
    int start = start(op);
    int end = start + count(op);
    return isResult ? op.results().subList(start, end) : op.operands(start, end);
  }
}
