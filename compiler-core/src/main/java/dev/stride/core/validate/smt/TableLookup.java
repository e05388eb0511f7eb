package dev.stride.core.validate.smt;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.semantics.GEPOffset;
import dev.stride.core.interpret.GlobalVariable;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.machine.ValueLayout;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes a load of one integer from a constant global, as a choice among its elements. */
final class TableLookup {
  /** No sum of a few products of a 64-bit index and a stride wraps in this many bits. */
  private static final int OFFSET_WIDTH = 128;

  private static final int MAX_INDICES = 8;

  private final GlobalVariable table;
  private final Operation load;
  private final PathState state;
  private final Execution execution;
  private final Term zero;

  TableLookup(GlobalVariable table, Operation load, PathState state) {
    this.table = table;
    this.load = load;
    this.state = state;
    this.execution = state.execution();
    this.zero = execution.terms().constant(BigInteger.ZERO, OFFSET_WIDTH);
  }

  /** Loads from the start of the table, or from an address in it. */
  Scalar load(Formula.@Nullable GEP address, long alignment) {
    List<Scalar> elements =
        execution.constant(requireNonNull(table.initializer()), table.layout().type(), load);
    List<Long> offsets = new ArrayList<>();
    addOffsets(table.layout(), 0, offsets);
    ValueLayout loaded = execution.layout(load.result());
    Term offset = address == null ? zero : offset(address);
    Scalar result = Scalar.poison(execution.terms(), loaded.width());
    Term isElement = execution.terms().bool(false);
    for (int at = 0; at < elements.size(); at++) {
      if (elements.get(at).width() == loaded.width() && offsets.get(at) % alignment == 0) {
        result = Scalar.ite(offset.eq(offsets.get(at)), elements.get(at), result);
        isElement = isElement.or(offset.eq(offsets.get(at)));
      }
    }
    Term isBeyond = zero.constant(table.layout().stride() - loaded.size()).less(offset, true);
    state.undefinedIf(isBeyond);
    state.abandonIf(isElement.or(isBeyond).not());
    return result;
  }

  private void addOffsets(ValueLayout layout, long start, List<Long> offsets) {
    NoEncodingException.require(layout.kind() != ValueLayout.Kind.VECTOR, load);
    if (layout.isScalar()) {
      offsets.add(start);
    }
    for (long index = 0; index < layout.count(); index++) {
      addOffsets(layout.member(index), start + layout.offset(index), offsets);
    }
  }

  /** Returns the offset, which wraps as an address does. */
  private Term offset(Formula.GEP address) {
    List<GEPOffset> steps = GEPOffset.of(address, execution.dataLayout());
    if (steps == null || steps.size() > MAX_INDICES) {
      throw NoEncodingException.of(load);
    }
    Term offset = zero;
    for (GEPOffset step : steps) {
      NoEncodingException.require(
          !step.isScalable()
              && step.bytes() >>> Integer.SIZE == 0
              && (step.index() == null || step.bytes() != 0),
          load);
      Term index = step.index() == null ? zero.constant(1) : index(step.index());
      Term bytes = index.apply(Operator.BVMUL, zero.constant(step.bytes()));
      offset = offset.plus(bytes);
      checkFlags(address.flags(), offset, bytes);
    }
    return offset.resize(indexWidth(), false).resize(OFFSET_WIDTH, false);
  }

  /**
   * No flag is violated while the address stays in the table. Otherwise an {@code inbounds} one is
   * poison, and for the other flags that depends on where the table lies.
   */
  private void checkFlags(int flags, Term offset, Term step) {
    Term leaves = zero.constant(table.layout().stride()).less(offset, false);
    Term isIrregular = (flags & Flags.NUW) != 0 ? leaves.or(step.isNegative()) : leaves;
    if ((flags & Flags.INBOUNDS) != 0) {
      state.undefinedIf(isIrregular);
    } else if (flags != 0) {
      state.abandonIf(isIrregular);
    }
  }

  private int indexWidth() {
    return execution.layout(load.operand(0)).member(0).width();
  }

  private Term index(Value value) {
    NoEncodingException.require(
        value.type() instanceof IntegerType type && type.width() <= indexWidth(), load);
    return state.useDefined(value, load).resize(OFFSET_WIDTH, true);
  }
}
