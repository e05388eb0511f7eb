package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.algebra.Fact;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.LoopNest;
import dev.stride.core.analysis.loop.LoopTermination;
import dev.stride.core.analysis.loop.Merges;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.support.IdMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Maps a function's values to their SCEVs, and holds the state that the builders share. */
final class ValueTable {
  /** Wider integers have no SCEV. */
  static final int MAX_WIDTH = 4096;

  /** The memory estimates, which include the counts and the exit values. */
  private static final int BYTES_PER_VALUE = 160;

  private static final int BYTES_PER_LOOP = 768;

  final Operation function;
  final Context ir;
  final SCEVFactory factory;
  final LoopNest nest;
  final Merges merges;
  final LoopTermination termination;
  final DataLayout layout;
  final int indexWidth;
  final Map<NestedLoop, BackedgeTakenInfo> counts = new HashMap<>();
  final ExitValues exitValues;
  private final IdMap<ValueInfo> byValue;
  private final SCEVBuilder builder;
  private final int defaultIndexWidth;

  ValueTable(Operation function, AnalysisManager analyses) {
    this.function = function;
    this.ir = function.body().context();
    this.factory = new SCEVFactory(ir.budget());
    this.exitValues = new ExitValues(this);
    this.nest = new LoopNest(function.body(), analyses);
    factory.charge(
        (long) BYTES_PER_VALUE * nest.steps().size() + (long) BYTES_PER_LOOP * nest.all().size());
    this.merges = new Merges(nest);
    this.termination = new LoopTermination(function, nest);
    this.layout = DataLayouts.of(function, ir.budget());
    this.indexWidth = IndexWidths.at(function);
    this.defaultIndexWidth = layout.indexWidth(PointerType.DEFAULT);
    this.byValue = new IdMap<>(nest.steps().size());
    for (int position = 0; position < nest.steps().size(); position++) {
      LoopNest.Step step = nest.steps().get(position);
      Value value = step.value();
      if (value != null && isSCEVable(value)) {
        byValue.put(value.id(), new ValueInfo(value, widthOf(value.type()), position, step.loop()));
      }
    }
    this.builder = new SCEVBuilder(this);
  }

  int widthOf(Type type) {
    if (type instanceof PointerType pointer) {
      return pointer.addressSpace() == 0 ? defaultIndexWidth : layout.indexWidth(pointer);
    } else if (type == IndexType.INDEX) {
      return indexWidth;
    }
    return type instanceof IntegralType integral ? integral.width() : 0;
  }

  boolean isSCEVable(Value value) {
    int width = widthOf(value.type());
    return width > 0 && width <= MAX_WIDTH;
  }

  /** Returns a value's entry. Constants and unreachable or outer values get one on demand. */
  ValueInfo get(Value value) {
    ValueInfo info = byValue.get(value.id());
    if (info == null) {
      info = new ValueInfo(value, widthOf(value.type()), SCEV.OUTSIDE, null);
      byValue.put(value.id(), info);
      if (value.constantValue() != null) {
        translate(info);
      }
    }
    return info;
  }

  /** Returns a value's SCEV, which is an unknown until it has been computed. */
  SCEV of(Value value) {
    ValueInfo info = get(value);
    return info.expr != null ? info.expr : unknown(info);
  }

  SCEV unknown(ValueInfo info) {
    if (info.unknown == null) {
      int depth = NestedLoop.depthOf(info.loop);
      info.unknown = factory.unknown(info.value, info.width, info.position, depth);
    }
    return info.unknown;
  }

  void translate(ValueInfo info) {
    builder.translate(info);
  }

  /** Returns true if everything that an expression uses is available at an operation. */
  static boolean isAvailableAt(SCEV expr, Operation user) {
    SCEV latest = expr.lastDefined();
    if (latest.is(Kind.ADD_REC)) {
      return latest.loop().isVisibleAt(user);
    }
    return !latest.is(Kind.UNKNOWN) || Dominance.dominates(latest.value(), user);
  }

  /** Returns true unless the type is a pointer whose SCEV does not determine all its bits. */
  boolean isIntegral(Type type) {
    return !(type instanceof PointerType pointer)
        || (layout.isKnown()
            && layout.isIntegral(pointer)
            && layout.sizeInBits(pointer) == layout.indexWidth(pointer));
  }

  /** Returns a comparison as a fact at a scope, or null if SCEVs cannot express it. */
  @Nullable Fact factOf(Formula.Comparison comparison, @Nullable NestedLoop scope) {
    if (!isSCEVable(comparison.left()) || !isIntegral(comparison.left().type())) {
      return null;
    }
    Function<Value, SCEV> side = value -> factory.ptrToInt(exitValues.atScope(of(value), scope));
    return new Fact(
        comparison.predicate(), side.apply(comparison.left()), side.apply(comparison.right()));
  }
}
