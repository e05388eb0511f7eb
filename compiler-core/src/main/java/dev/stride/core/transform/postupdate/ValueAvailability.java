package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Polynomial;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import dev.stride.core.support.MemoizedFunction;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells which values are available where in one block, as it was before any edit, and emits
 * offsets. A value that is computed too late is copied, if that cannot trap. A point is an
 * operation of the block or the loop around it, and those of the block must be used in their order.
 */
final class ValueAvailability {
  private static final int OUTSIDE = -1;
  private static final Comparator<ExtendedValue> FACTOR_ORDER =
      Comparator.<ExtendedValue>comparingInt(symbol -> symbol.value().id())
          .thenComparing(ExtendedValue::signed);

  private final Block block;
  private final PostUpdateContext state;
  private final Budget budget;
  private final Map<Operation, Integer> positions = new HashMap<>();

  /** The position of the last input of a value that cannot be moved. Arguments are at 0. */
  private final MemoizedFunction<Value, Integer> lastInputs;

  private final Copies inside;
  private final Copies outside;

  ValueAvailability(Block block, PostUpdateContext state) {
    this.block = block;
    this.state = state;
    this.budget = state.context.ir().budget();
    this.inside = new Copies();
    this.outside = new Copies();
    this.lastInputs = new MemoizedFunction<>(budget, this::operandsIfMovable, this::lastInputOf);
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      budget.tick();
      positions.put(op, positions.size() + 1);
    }
  }

  private int positionOf(Operation point) {
    return positions.getOrDefault(point, 0);
  }

  private int positionOf(Value value) {
    Operation op = value.definingOp();
    return ((LocalValue) value).parentBlock() != block ? OUTSIDE : op == null ? 0 : positionOf(op);
  }

  private boolean isMovable(Value value) {
    Operation op = value.definingOp();
    return op != null
        && op.block() == block
        && PostUpdateContext.isPure(op)
        && op.kind().isSpeculatable(op);
  }

  private List<Value> operandsIfMovable(Value value) {
    return isMovable(value) ? requireNonNull(value.definingOp()).operands() : List.of();
  }

  private int lastInputOf(Value value) {
    return isMovable(value)
        ? operandsIfMovable(value).stream().mapToInt(lastInputs::of).max().orElse(OUTSIDE)
        : positionOf(value);
  }

  /** Returns true if the value can be computed before the loop whose body the block is. */
  boolean isInvariant(Value value) {
    return lastInputs.of(value) == OUTSIDE;
  }

  boolean isInvariant(Polynomial offset) {
    return Offsets.symbols(offset).allMatch(symbol -> isInvariant(symbol.value()));
  }

  boolean isAvailable(Polynomial offset, Operation point) {
    return Offsets.symbols(offset)
        .allMatch(symbol -> lastInputs.of(symbol.value()) < positionOf(point));
  }

  /** Returns an available value, or a copy just before the point if it is defined later. */
  Value at(Value value, Operation point) {
    return (point.block() == block ? inside : outside).of(value, point);
  }

  /** Emits an available offset before a point. For a narrow type it is a constant or a symbol. */
  Value emit(Polynomial offset, Type type, Operation point) {
    ExtendedValue only = Offsets.asSymbol(offset);
    if (only != null) {
      return emitExtension(only, type, point);
    }
    Value total = addTerms(null, offset, 1, point);
    if (total == null || offset.constant().signum() != 0) {
      Value constant = state.constants.integer(type, offset.constant(), point);
      total = total == null ? constant : before(point).binary(IntegerOperator.ADD, total, constant);
    }
    return requireNonNull(addTerms(total, offset, -1, point));
  }

  /** Adds the terms that are not constant and have the given sign to a sum, which may be empty. */
  private @Nullable Value addTerms(
      @Nullable Value sum, Polynomial offset, int sign, Operation point) {
    IntegerOperator operator = sign > 0 ? IntegerOperator.ADD : IntegerOperator.SUB;
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : offset.monomials().entrySet()) {
      if (!term.getKey().isEmpty() && term.getValue().signum() == sign) {
        Value product = product(term.getKey(), term.getValue().abs(), point);
        sum = sum == null ? product : before(point).binary(operator, sum, product);
      }
    }
    return sum;
  }

  /** Adds a number of elements to a pointer. */
  Value emitAddPtr(Value pointer, Polynomial elements, Operation point) {
    return elements.isZero()
        ? pointer
        : emitAddPtr(pointer, emit(elements, IndexType.INDEX, point), point);
  }

  Value emitAddPtr(Value pointer, Value elements, Operation point) {
    return before(point).create(PtoDialect.ADDPTR, pointer.type(), pointer, elements);
  }

  /** Emits a byte address as the {@code i64} that {@code pto.castptr} takes. */
  Value emitAddress(Polynomial bytes, Operation point) {
    return (bytes.isConstant() || Offsets.asSymbol(bytes) != null)
        ? emit(bytes, IntegerType.I64, point)
        : before(point).intCast(emit(bytes, IndexType.INDEX, point), IntegerType.I64, true);
  }

  Value emitCastPtr(Value input, Type pointer, Operation point) {
    return before(point).create(PtoDialect.CASTPTR, pointer, input);
  }

  /** Emits a multiple of a monomial, with the factors in the order of their ids. */
  private Value product(Map<Object, Integer> monomial, BigInteger coefficient, Operation point) {
    List<ExtendedValue> symbols = new ArrayList<>();
    monomial.forEach(
        (key, power) -> symbols.addAll(Collections.nCopies(power, (ExtendedValue) key)));
    symbols.sort(FACTOR_ORDER);
    List<Value> factors = new ArrayList<>();
    symbols.forEach(symbol -> factors.add(emitExtension(symbol, IndexType.INDEX, point)));
    if (!coefficient.equals(BigInteger.ONE)) {
      factors.add(state.constants.integer(IndexType.INDEX, coefficient, point));
    }
    return factors.stream()
        .reduce((left, right) -> before(point).binary(IntegerOperator.MUL, left, right))
        .orElseThrow();
  }

  private Value emitExtension(ExtendedValue symbol, Type type, Operation point) {
    if (symbol.value().type().equals(type)) {
      return at(symbol.value(), point);
    }
    Value known = type == IndexType.INDEX ? state.affinator.indexCastOf(symbol) : null;
    if (known != null
        && Dominance.dominates(known, point.block() == block ? block.parent().parentOp() : point)) {
      return known;
    } else if (known != null && positionOf(known) > 0) {
      return at(known, point);
    }
    return before(point).intCast(at(symbol.value(), point), type, symbol.signed());
  }

  private OpBuilder before(Operation point) {
    return OpBuilder.arith(state.rewriter).before(point);
  }

  /** Copies each operation at most once, since a copy at one point serves all later points. */
  private final class Copies {
    private final MemoizedFunction<Operation, Operation> copies =
        new MemoizedFunction<>(budget, this::lateInputs, this::copy);
    private @Nullable Operation point;

    Value of(Value value, Operation before) {
      point = before;
      return lookup(value);
    }

    private boolean isLate(Value value) {
      return positionOf(value) >= positionOf(requireNonNull(point));
    }

    private Value lookup(Value value) {
      return (isLate(value) && value instanceof OpResult result)
          ? copies.of(result.owner()).result(result.resultNumber())
          : value;
    }

    private List<Operation> lateInputs(Operation op) {
      return op.operands().stream()
          .filter(this::isLate)
          .map(operand -> requireNonNull(operand.definingOp()))
          .toList();
    }

    private Operation copy(Operation op) {
      OpBuilder builder = before(requireNonNull(point));
      Operation copy = builder.clone(op, Lists.map(op.operands(), this::lookup));
      // Remarks must not mistake the copy for the value that the input named.
      copy.result().setName(null);
      return copy;
    }
  }
}
