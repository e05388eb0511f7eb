package dev.stride.core.analysis.scev;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.semantics.GEPOffset;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds the SCEV of one value from those of its operands, like LLVM's {@code createSCEV}. */
final class SCEVBuilder {
  /**
   * A function's SCEVs may have this many nodes in all, plus an allowance for each value. Beyond
   * that only small ones are kept, so that time and printed text stay linear.
   */
  private static final int BASE_ALLOWANCE = 1 << 20;

  private static final int ALLOWANCE_PER_VALUE = 24;

  private final ValueTable table;
  private final SCEVFactory factory;
  private final Predicate<Value> hasSCEV;
  private long allowance = BASE_ALLOWANCE;

  SCEVBuilder(ValueTable table) {
    this.table = table;
    this.factory = table.factory;
    this.hasSCEV = table::isSCEVable;
  }

  void translate(ValueInfo info) {
    Value value = info.value;
    TypedAttribute constant = value.constantValue();
    if (constant instanceof IntegerAttribute number) {
      info.expr = factory.constant(info.width, number.signedValue());
      return;
    }
    Formula formula =
        Formula.of(
            constant instanceof ConstantExpr expr ? expr.toOperation(table.ir).result() : value);
    formula = (formula != null && Lists.all(formula.inputs(), hasSCEV)) ? formula : null;
    Merge merge =
        (formula == null && value instanceof LocalValue local) ? table.merges.of(local) : null;
    SCEV offset = formula instanceof Formula.GEP gep ? offsetOf(gep, info.width) : null;
    SCEV expr =
        formula != null
            ? ofFormula(formula, offset, info)
            : merge != null ? ofMerge(merge, info) : null;
    if (expr != null && admits(expr)) {
      info.expr = expr;
      new NoWrapInference(table).infer(info, formula, offset);
    } else {
      info.expr = table.unknown(info);
      info.noWrap = 0;
      info.headerPhi = null;
      info.isPointerSelect = false;
      new UnknownBuilder(table, info).record(formula, merge);
    }
  }

  private boolean admits(SCEV expr) {
    allowance += ALLOWANCE_PER_VALUE;
    if (!SCEVFactory.isWithinLimits(expr) || expr.size() > allowance) {
      return false;
    }
    allowance -= expr.size();
    return true;
  }

  private @Nullable SCEV ofFormula(Formula formula, @Nullable SCEV offset, ValueInfo result) {
    if (formula instanceof Formula.Binary binary) {
      return new BinaryOpBuilder(table, binary, result.width).translate();
    } else if (formula instanceof Formula.GEP gep) {
      return offset == null ? null : factory.addExpr(table.of(gep.inputs().get(0)), offset);
    } else if (formula instanceof Formula.Resize resize) {
      return table.widthOf(resize.operand().type()) == result.width
          ? copy(resize.operand(), result)
          : new CastBuilder(table, result.width, resize.signed()).of(resize.operand());
    } else if (formula instanceof Formula.Select select) {
      return new SelectBuilder(table, select, result).translate();
    } else if (formula instanceof Formula.MinMax minMax) {
      return new AffineMapBuilder(table).of(minMax);
    }
    return formula instanceof Formula.Application application
        ? ofApplication(application, result)
        : null;
  }

  /** Returns the byte offset that a GEP adds to its base, or null if the layout is unknown. */
  private @Nullable SCEV offsetOf(Formula.GEP gep, int width) {
    List<GEPOffset> strides = GEPOffset.of(gep, table.layout);
    if (strides == null) {
      return null;
    }
    List<SCEV> parts = new ArrayList<>(strides.size());
    for (GEPOffset stride : strides) {
      SCEV bytes = factory.constant(width, stride.bytes());
      bytes = stride.isScalable() ? factory.mulExpr(bytes, factory.vscale(width)) : bytes;
      Value index = stride.index();
      SCEV count = index == null ? null : new CastBuilder(table, width, true).of(index);
      parts.add(count == null ? bytes : factory.mulExpr(bytes, count));
    }
    return parts.isEmpty() ? factory.constant(width, 0) : factory.addExpr(parts);
  }

  private SCEV copy(Value source, ValueInfo result) {
    result.noWrap = table.get(source).noWrap;
    result.headerPhi = table.get(source).headerPhi;
    return table.of(source);
  }

  private @Nullable SCEV ofApplication(Formula.Application application, ValueInfo result) {

    List<SCEV> in = application.inputs().stream().map(table::of).toList();
    return switch (application.function()) {
      case PTR_TO_INT ->
          table.isIntegral(application.inputs().get(0).type())
              ? factory.resize(factory.ptrToInt(in.get(0)), result.width, false)
              : null;
      case ABS -> factory.minMaxExpr(Kind.SMAX, in.get(0), factory.negative(in.get(0)));
      case UADD_SAT ->
          factory.addExpr(
              factory.minMaxExpr(Kind.UMIN, in.get(0), factory.not(in.get(1))), in.get(1));
      case USUB_SAT -> factory.minus(in.get(0), factory.minMaxExpr(Kind.UMIN, in));
      case VSCALE -> factory.vscale(result.width);
      case BIT_COUNT -> null;
    };
  }

  private @Nullable SCEV ofMerge(Merge merge, ValueInfo result) {
    if (merge instanceof Merge.Passed passed) {
      return copy(passed.value(), result);
    } else if (merge instanceof Merge.ExitValue outcome) {
      return table.exitValues.of(outcome);
    } else if (merge instanceof Merge.AnyOf any) {
      return commonSCEV(any.inputs(), result);
    } else if (merge instanceof Merge.Either either) {
      Formula.Select select = either.selection();
      SCEV common = commonSCEV(List.of(select.whenTrue(), select.whenFalse()), result);
      return common != null ? common : ofBranches(select, result);
    }
    return null;
  }

  /** Returns the SCEV that all inputs but poison share, or null if they differ. */
  private @Nullable SCEV commonSCEV(List<Value> inputs, ValueInfo result) {
    Value first = null;
    boolean isCopy = true;
    for (Value input : inputs) {
      if (input != result.value && !Constants.isPoison(input)) {
        first = first == null ? input : first;
        isCopy &= input == first;
        if (table.of(input) != table.of(first)) {
          return null;
        }
      }
    }
    if (first == null || !isAvailable(first, result)) {
      return null;
    }
    return isCopy ? copy(first, result) : table.of(first);
  }

  private @Nullable SCEV ofBranches(Formula.Select select, ValueInfo result) {
    if (isAvailable(select.whenTrue(), result) && isAvailable(select.whenFalse(), result)) {
      return new SelectBuilder(table, select, result).translate();
    }
    result.reason = result.value.type() instanceof PointerType ? CouldNotCompute.UNAVAILABLE : null;
    return null;
  }

  private boolean isAvailable(Value input, ValueInfo result) {
    SCEV latest = table.of(input).lastDefined();
    Operation op = result.value.definingOp();
    if (op != null && !op.hasTrait(Trait.PHI)) {
      return ValueTable.isAvailableAt(latest, op);
    }
    // A value defined in the join block itself arrives from the block's previous execution.
    Block join = ((LocalValue) result.value).parentBlock();
    boolean isOwn =
        latest.is(Kind.ADD_REC)
            ? latest.loop().header() == join
            : latest.is(Kind.UNKNOWN)
                && latest.value() instanceof LocalValue local
                && local.parentBlock() == join;
    return !isOwn && ValueTable.isAvailableAt(latest, requireNonNull(join.front()));
  }
}
