package dev.stride.core.transform.simplify;

import dev.stride.core.analysis.alias.DecomposedGEP;
import dev.stride.core.analysis.value.ImpliedConditions;
import dev.stride.core.analysis.value.KnownBits;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.Poison;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Simplifies {@code icmp} and {@code select}. */
record ComparisonRules(IntegerRules integers, DataLayout layout) {
  @Nullable Value ofICmp(Operation op) {
    ICmpPredicate predicate = (ICmpPredicate) op.properties();
    boolean swaps = op.operand(0) instanceof Constant && !(op.operand(1) instanceof Constant);
    return swaps
        ? of(op, predicate.swapped(), op.operand(1), op.operand(0))
        : of(op, predicate, op.operand(0), op.operand(1));
  }

  private @Nullable Value of(Operation op, ICmpPredicate predicate, Value left, Value right) {
    Boolean known =
        left == right
            ? (Boolean) predicate.holds(0)
            : left.type() instanceof PointerType
                ? ofPointers(op, predicate, left, right)
                : byKnownBits(predicate, left, right);
    if (known == null && Types.isBoolean(op.result().type())) {
      known = ImpliedConditions.onEntry(op.result(), op.block());
    }
    if (known != null) {
      return integers.constant(op.result().type(), known ? 1 : 0);
    }
    IntegerAttribute bound = Constants.splatInteger(right);
    return bound == null ? null : ofTwoValues(op, predicate, left, bound);
  }

  private @Nullable Boolean ofPointers(
      Operation op, ICmpPredicate predicate, Value left, Value right) {
    if (!predicate.isEquality()) {
      return null;
    } else if (Constants.isZero(right)) {
      return AddressRules.isNonNull(left, op.parentOp()) ? predicate.holds(1) : null;
    }
    DecomposedGEP first = DecomposedGEP.of(left, layout);
    DecomposedGEP second = DecomposedGEP.of(right, layout);
    return (first.hasConstantDistance(second) && first.isConstant())
        ? predicate.holds(Long.compare(first.offset(), second.offset()))
        : null;
  }

  private static @Nullable Boolean byKnownBits(ICmpPredicate predicate, Value left, Value right) {
    KnownBits first = KnownBits.of(left);
    KnownBits second = KnownBits.of(right);
    if (first == null || second == null) {
      return null;
    } else if (predicate.isEquality()) {
      return ((first.ones() & second.zeros()) | (first.zeros() & second.ones())) != 0
          ? predicate.holds(1)
          : null;
    }
    boolean unsigned = predicate.compareTo(ICmpPredicate.ULT) >= 0;
    LongBinaryOperator order = unsigned ? Long::compareUnsigned : Long::compare;
    int lowest = (int) order.applyAsLong(first.min(unsigned), second.max(unsigned));
    int highest = (int) order.applyAsLong(first.max(unsigned), second.min(unsigned));
    return predicate.holds(lowest) == predicate.holds(highest) ? predicate.holds(lowest) : null;
  }

  /** Folds a comparison whose left side is one of two constants, chosen by a condition. */
  private @Nullable Value ofTwoValues(
      Operation op, ICmpPredicate predicate, Value left, IntegerAttribute bound) {
    Operation source = left.definingOp();
    OpKind kind = source == null ? null : source.kind();
    Value flag =
        source != null && (kind == CastOp.ZEXT || kind == CastOp.SEXT || kind == SelectOp.KIND)
            ? source.operand(0)
            : left;
    IntegerAttribute whenTrue = IntegerAttribute.of(bound.type(), kind == CastOp.ZEXT ? 1 : -1);
    IntegerAttribute whenFalse = IntegerAttribute.of(bound.type(), 0);
    if (source != null && kind == SelectOp.KIND) {
      whenTrue = Constants.splatInteger(source.operand(1));
      whenFalse = Constants.splatInteger(source.operand(2));
    }
    if (whenTrue == null || whenFalse == null || !Type.same(flag.type(), op.result().type())) {
      return null;
    }
    boolean holds = predicate.holds(whenTrue, bound);
    return holds == predicate.holds(whenFalse, bound)
        ? integers.constant(flag.type(), holds ? 1 : 0)
        : holds ? flag : null;
  }

  static @Nullable Value ofSelect(Operation op) {
    Value condition = op.operand(0);
    Value whenTrue = op.operand(1);
    Value whenFalse = op.operand(2);
    Boolean known =
        Types.isBoolean(condition.type()) ? ImpliedConditions.onEntry(condition, op.block()) : null;
    if (whenTrue == whenFalse
        || IntegerRules.is(condition, 1)
        || Boolean.TRUE.equals(known)
        || canRefineTo(whenFalse, whenTrue)) {
      return whenTrue;
    } else if (IntegerRules.is(condition, 0)
        || Boolean.FALSE.equals(known)
        || canRefineTo(whenTrue, whenFalse)) {
      return whenFalse;
    } else if (Type.same(condition.type(), whenTrue.type())
        && (whenTrue == condition || IntegerRules.is(whenTrue, 1))
        && (whenFalse == condition || IntegerRules.is(whenFalse, 0))) {
      return condition;
    }
    // Only for integers, because equal pointers may differ in provenance.
    Operation test =
        Types.isIntegerLike(whenTrue.type()) ? Values.definedBy(condition, CompareOp.ICMP) : null;
    if (test == null || !test.operands().containsAll(List.of(whenTrue, whenFalse))) {
      return null;
    }
    return test.properties() == ICmpPredicate.EQ
        ? whenFalse
        : test.properties() == ICmpPredicate.NE ? whenTrue : null;
  }

  /** Returns true if one arm may become the other. Undef may become anything but poison. */
  private static boolean canRefineTo(Value arm, Value other) {
    return Constants.isPoison(arm) || (Constants.isUndef(arm) && Poison.isKnownNotPoison(other));
  }
}
