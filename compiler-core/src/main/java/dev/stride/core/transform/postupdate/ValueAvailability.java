package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.dialect.arith.ConversionOps;
import dev.stride.core.dialect.arith.IntegerOps;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.rewrite.OpBuilder;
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
 * Says which values can be had where in one block, as it was, and makes them so. What is computed
 * too late is copied, if that cannot trap. A place is an operation of the block, or the loop around
 * it; those of the block must be asked for in their order.
 */
final class ValueAvailability {
  private static final int OUTSIDE = -1;
  private static final Comparator<ExtendedValue> FACTOR_ORDER =
      Comparator.<ExtendedValue>comparingInt(atom -> atom.value().id())
          .thenComparing(ExtendedValue::signed);

  private final Block block;
  private final PostUpdateContext conversion;
  private final Context ir;
  private final Map<Operation, Integer> positions = new HashMap<>();

  /** The position of the last definition that a value cannot do without. Arguments are at 0. */
  private final MemoizedFunction<Value, Integer> anchors;

  private final Copies inside;
  private final Copies outside;

  ValueAvailability(Block block, PostUpdateContext conversion) {
    this.block = block;
    this.conversion = conversion;
    this.ir = conversion.context.ir();
    this.inside = new Copies();
    this.outside = new Copies();
    this.anchors = new MemoizedFunction<>(ir.budget(), this::operandsIfMovable, this::anchorOf);
    for (Operation op = block.first(); op != null; op = op.next()) {
      ir.budget().tick();
      positions.put(op, positions.size() + 1);
    }
  }

  private int positionOf(Operation place) {
    return positions.getOrDefault(place, 0);
  }

  private int positionOf(Value value) {
    Operation op = value.definingOp();
    return ((LocalValue) value).block() != block ? OUTSIDE : op == null ? 0 : positionOf(op);
  }

  private boolean isMovable(Value value) {
    Operation op = value.definingOp();
    return op != null
        && op.block() == block
        && PostUpdateContext.isArithmetic(op)
        && op.kind().isSpeculatable(op);
  }

  private List<Value> operandsIfMovable(Value value) {
    return isMovable(value) ? requireNonNull(value.definingOp()).operands() : List.of();
  }

  private int anchorOf(Value value) {
    return isMovable(value)
        ? operandsIfMovable(value).stream().mapToInt(anchors::of).max().orElse(OUTSIDE)
        : positionOf(value);
  }

  /** Whether it can be had before the loop that the block is the body of. */
  boolean isInvariant(Value value) {
    return anchors.of(value) == OUTSIDE;
  }

  boolean isInvariant(Polynomial amount) {
    return Offsets.symbols(amount).allMatch(atom -> isInvariant(atom.value()));
  }

  boolean isAvailable(Polynomial amount, Operation place) {
    return Offsets.symbols(amount).allMatch(atom -> anchors.of(atom.value()) < positionOf(place));
  }

  /** An available value, or a copy of it just before a place. */
  Value at(Value value, Operation place) {
    return (place.block() == block ? inside : outside).of(value, place);
  }

  /**
   * Computes an available amount just before a place. A narrow type takes a constant or a lone
   * atom.
   */
  Value emit(Polynomial amount, Type type, Operation place) {
    ExtendedValue lone = Offsets.asSymbol(amount);
    if (lone != null) {
      return widened(lone, type, place);
    }
    List<Polynomial> terms = amount.terms().stream().filter(term -> !term.isConstant()).toList();
    Value total = null;
    for (Polynomial term : terms) {
      total = isNegative(term) ? total : add(total, product(term, place), place);
    }
    if (total == null || amount.constant().signum() != 0) {
      total = add(total, conversion.constants.integer(type, amount.constant(), place), place);
    }
    for (Polynomial term : terms) {
      total =
          isNegative(term)
              ? insert(IntegerOps.SUBTRACT, place, total, product(term, place))
              : total;
    }
    return total;
  }

  /** A pointer that is some elements further on. */
  Value advanced(Value pointer, Polynomial elements, Operation place) {
    return elements.isZero()
        ? pointer
        : insert(PtoDialect.ADD_POINTER, place, pointer, emit(elements, IndexType.INDEX, place));
  }

  private Value add(@Nullable Value total, Value addend, Operation place) {
    return total == null ? addend : insert(IntegerOps.ADD, place, total, addend);
  }

  private static boolean isNegative(Polynomial term) {
    return term.monomials().values().iterator().next().signum() < 0;
  }

  /** Computes a term without its sign, with the factors in the order of their ids. */
  private Value product(Polynomial term, Operation place) {
    List<Value> factors = new ArrayList<>();
    Map<Object, Integer> powers = term.monomials().keySet().iterator().next();
    Offsets.symbols(term)
        .sorted(FACTOR_ORDER)
        .flatMap(symbol -> Collections.nCopies(requireNonNull(powers.get(symbol)), symbol).stream())
        .forEach(symbol -> factors.add(widened(symbol, IndexType.INDEX, place)));
    if (!term.content().equals(BigInteger.ONE)) {
      factors.add(conversion.constants.integer(IndexType.INDEX, term.content(), place));
    }
    return factors.stream()
        .reduce((left, right) -> insert(IntegerOps.MULTIPLY, place, left, right))
        .orElseThrow();
  }

  private Value widened(ExtendedValue atom, Type type, Operation place) {
    if (atom.value().type().equals(type)) {
      return at(atom.value(), place);
    }
    Value known = type == IndexType.INDEX ? conversion.affinator.indexCastOf(atom) : null;
    if (known != null
        && Dominance.isAvailableAt(
            known, place.block() == block ? block.region().owner() : place)) {
      return known;
    } else if (known != null && positionOf(known) > 0) {
      return at(known, place);
    }
    DeclaredOp kind =
        type == IndexType.INDEX
            ? (atom.signed() ? ConversionOps.INDEX_CAST : ConversionOps.UNSIGNED_INDEX_CAST)
            : (atom.signed() ? ConversionOps.SIGN_EXTEND : ConversionOps.ZERO_EXTEND);
    return insert(kind.draft(ir).operands(at(atom.value(), place)).result(type), place);
  }

  Value insert(DeclaredOp kind, Operation place, Value... operands) {
    return insert(kind.draft(ir).operands(operands), place);
  }

  private Value insert(OperationState draft, Operation place) {
    return OpBuilder.arith(conversion.rewriter).before(place).create(draft).result();
  }

  /** Each operation is copied once: a copy at one place serves all that come later. */
  private final class Copies {
    private final MemoizedFunction<Operation, Operation> copies =
        new MemoizedFunction<>(ir.budget(), this::lateInputs, this::copy);
    private @Nullable Operation place;

    Value of(Value value, Operation before) {
      place = before;
      return standIn(value);
    }

    private boolean isLate(Value value) {
      return positionOf(value) >= positionOf(requireNonNull(place));
    }

    private Value standIn(Value value) {
      return (isLate(value) && value instanceof OpResult result)
          ? copies.of(result.owner()).result(result.index())
          : value;
    }

    private List<Operation> lateInputs(Operation op) {
      return op.operands().stream()
          .filter(this::isLate)
          .map(operand -> requireNonNull(operand.definingOp()))
          .toList();
    }

    private Operation copy(Operation op) {
      OpBuilder builder = OpBuilder.arith(conversion.rewriter).before(requireNonNull(place));
      Operation copy = builder.clone(op, Lists.map(op.operands(), this::standIn));
      // Remarks must not mistake the copy for the value that the input named.
      copy.result().setName(null);
      return copy;
    }
  }
}
