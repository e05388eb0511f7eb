package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.instruction.AggregateOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Notation.Phrase;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.extract.RejectReason.Reason;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.support.Lists;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Traces a condition or an address that is not affine back to the operation that makes it so, and
 * adds that to the reason for rejecting a region.
 */
final class NonAffineCauses {
  private static final int MAX_DEPTH = 48;

  private static final Set<Reason> EXPLAINED =
      EnumSet.of(
          Reason.INVALID_TERMINATOR,
          Reason.INVALID_CONDITION,
          Reason.NON_AFFINE_BRANCH,
          Reason.LOOP_BOUND,
          Reason.LOOP_HAS_MULTIPLE_EXITS,
          Reason.VARIANT_BASE_POINTER,
          Reason.NON_AFFINE_ACCESS);

  /** The words for a cause, and whether it lies in the program's data, which no flags change. */
  private record Cause(Phrase words, boolean isData) {}

  private final ScopRegion region;
  private final RegionInvariants invariants;
  private final ScopAffinator affinator;
  private final Set<Value> visited = new HashSet<>();

  NonAffineCauses(ScopRegion region, RegionInvariants invariants, ScopAffinator affinator) {
    this.region = region;
    this.invariants = invariants;
    this.affinator = affinator;
  }

  /** Runs a step of detection, and adds the cause to a {@link RejectReason} that it throws. */
  <T> T explaining(Supplier<T> step) {
    try {
      return step.get();
    } catch (RejectReason rejection) {
      Cause cause = EXPLAINED.contains(rejection.reason()) ? causeAt(rejection.culprit()) : null;
      throw cause == null ? rejection : rejection.because(cause.words, cause.isData);
    }
  }

  private @Nullable Cause causeAt(Operation culprit) {
    List<Value> subjects = subjectsOf(culprit);
    visited.clear();
    Cause cause = firstCause(subjects, region.loopOf(culprit.block()), 0);
    return cause != null ? cause : productIn(subjects);
  }

  /** Returns the operands that have to be affine. */
  private static List<Value> subjectsOf(Operation op) {
    if (Accesses.isLoadOrStore(op)) {
      return List.of(Accesses.address(op));
    } else if (op.kind() == CallOp.CALL) {
      return Lists.filter(op.operands(), each -> !each.type().equals(IntegerType.I8));
    }
    return op.operands().stream().limit(op.numSuccessors() > 1 ? 1 : 0).toList();
  }

  /** Returns true for a value of the region that is not in one of its error blocks. */
  private boolean isModelled(Value value) {
    return region.defines(value) && !region.isError(((OpResult) value).parentBlock());
  }

  private boolean isReadable(Value value, @Nullable Loop scope) {
    return value.type().equals(IntegerType.I1)
        ? affinator.conditions().readPolynomial(value, scope) != null
        : affinator.read(value, scope) != null;
  }

  private @Nullable Cause firstCause(List<Value> values, @Nullable Loop scope, int depth) {
    for (Value value : values) {
      if (isModelled(value)
          && depth < MAX_DEPTH
          && !isReadable(value, scope)
          && visited.add(value)) {
        Cause cause = causeOf((OpResult) value, depth + 1);
        if (cause != null) {
          return cause;
        }
      }
    }
    return null;
  }

  /** Returns null if the search only leads back to values that it has seen. */
  private @Nullable Cause causeOf(OpResult value, int depth) {
    Operation op = value.owner();
    Loop home = region.loopOf(op.block());
    Formula formula = Formula.of(value);
    if (home != null && isReadable(value, home)) {
      Cause ending = firstCause(exitTestsOf(home), home, depth);
      return ending != null
          ? ending
          : form(
              "%s is used after the loop at %s, whose trip count has no affine form",
              value, home.header());
    } else if (op.hasTrait(Trait.PHI)) {
      return ofPhi(value, home, depth);
    }
    boolean keepsValue = op.kind() == UnaryOp.FREEZE || op.kind() == CastOp.INTTOPTR;
    List<Value> inputs =
        formula != null ? formula.inputs() : keepsValue ? op.operands() : List.of();
    if (Lists.any(inputs, input -> region.defines(input) && !isReadable(input, home))) {
      return firstCause(inputs, home, depth);
    }
    return formula == null ? ofOpaque(value) : ofArithmetic(value, formula);
  }

  private List<Value> exitTestsOf(Loop loop) {
    return Lists.flatMap(region.exitsOf(loop), edge -> subjectsOf(edge.owner()));
  }

  private @Nullable Cause ofPhi(OpResult phi, @Nullable Loop home, int depth) {
    Operation op = phi.owner();
    boolean isCarried = region.isHeader(op.block());
    Cause cause = firstCause(op.operands(), home, depth);
    Operation fork =
        op.block() == region.entry() ? null : region.dominatorOf(op.block()).terminator();
    if (cause == null && !isCarried && fork != null) {
      Cause test = firstCause(subjectsOf(fork), region.loopOf(fork.block()), depth);
      cause =
          test == null
              ? null
              : new Cause(
                  Phrase.of("%s is a phi that depends on a branch, and %s", phi, test.words),
                  test.isData);
    }
    if (cause != null) {
      return cause;
    } else if (isCarried) {
      return form(
          "%s is a phi that is no induction variable, as its step is not the same in each iteration; compute it from the loop's counter",
          phi);
    }
    return Lists.all(op.operands(), input -> isReadable(input, home))
        ? form("%s is a phi whose choice has no affine form", phi)
        : null;
  }

  private Cause ofOpaque(OpResult value) {
    Operation op = value.owner();
    if (Lists.any(op.operands(), operand -> operand.type() instanceof VectorType)
        || value.type() instanceof VectorType) {
      return form("%s is computed with vectors", value);
    } else if (op.kind() == LoadOp.KIND) {
      return ofLoad(op);
    } else if (op.kind() == CompareOp.FCMP) {
      return data("%s is a comparison of floats, which the model cannot predict", value);
    } else if (op.kind() instanceof CastOp && op.operand(0).type() instanceof FloatType) {
      return data("%s is converted from a float; compute it with integers", value);
    }
    Operation call = op.kind() instanceof AggregateOp ? op.operand(0).definingOp() : op;
    if (call == null || !(call.kind() instanceof CallOp)) {
      return form("%s is the result of %s, which has no affine form", value, op);
    }
    return data(
        Lists.all(call.operands(), invariants::contains)
            ? "%s is the result of a call of %s; if that does not change, call it once before the loops"
            : "%s is the result of a call of %s",
        value,
        Calls.callee(call));
  }

  private Cause ofLoad(Operation load) {
    Value value = load.result();
    Value address = Accesses.address(load);
    if (!Accesses.isPlain(load)) {
      return data(
          "%s is a volatile or atomic load; copy it to a local variable before the loops", value);
    } else if (!invariants.contains(address)) {
      return data("%s is a load from an address that varies, so it depends on the data", value);
    }
    Operation writer = writerOf(load);
    return writer == null
        ? data("%s is a load inside the loop; copy it to a local variable before the loops", value)
        : data(
            "%s is a load that the %s in %s may change; if it does not, copy it to a local variable before the loops",
            value, writer, writer.block());
  }

  private @Nullable Operation writerOf(Operation load) {
    AliasAnalysis aliases = new AliasAnalysis(region.context().function());
    return region.operations().stream()
        .filter(op -> (op.kind().effects(op) & Effect.WRITE) != 0 && aliases.mayClobber(op, load))
        .findFirst()
        .orElse(null);
  }

  /** Explains an operation whose operands all have a polynomial. */
  private Cause ofArithmetic(OpResult value, Formula formula) {
    if (formula instanceof Formula.Binary binary) {
      boolean byVariable = !(binary.right() instanceof Constant);
      String what =
          switch (binary.operator()) {
            case SDIV, UDIV ->
                byVariable
                    ? "a division by the variable %s; use nested loops or a constant divisor"
                    : null;
            case SREM, UREM ->
                byVariable
                    ? "a remainder by the variable %s; use a constant divisor, or a test for the wrap"
                    : null;
            case SHL, LSHR, ASHR -> byVariable ? "a shift by the variable %s" : null;
            case AND, OR, XOR ->
                value.type().equals(IntegerType.I1)
                    ? null
                    : "a bitwise operation with %s, which is no sum or remainder";
            default -> null;
          };
      if (what != null) {
        return form("%s is " + what, value, binary.right());
      }
    } else if (formula instanceof Formula.Application) {
      return ofOpaque(value);
    } else if (formula instanceof Formula.Select && value.type() instanceof PointerType) {
      return form("%s chooses between pointers; give each its own loop", value);
    }
    Cause product = productIn(List.of(value));
    return product != null
        ? product
        : form("%s is too large or too irregular an expression for the model", value);
  }

  /** Returns the first product of two counters behind some values, or else one with a parameter. */
  private @Nullable Cause productIn(List<Value> values) {
    Cause withParameter = null;
    Set<Value> seen = new HashSet<>(values);
    Deque<Value> pending = new ArrayDeque<>(values);
    while (!pending.isEmpty()) {
      region.context().budget().tick();
      Value value = pending.poll();
      if (!isModelled(value) || invariants.contains(value) || !isNonlinear(value)) {
        continue;
      }
      Operation op = ((OpResult) value).owner();
      op.operands().stream().filter(seen::add).forEach(pending::add);
      if (Formula.of(value) instanceof Formula.Binary binary
          && binary.operator() == IntegerOperator.MUL) {
        if (!Lists.any(binary.inputs(), invariants::contains)) {
          return form("%s is a product of two counters", value);
        } else if (withParameter == null
            && !Lists.any(binary.inputs(), Constant.class::isInstance)) {
          withParameter =
              form(
                  "%s multiplies a counter by a variable, which is affine only as the row length of all accesses to an array",
                  value);
        }
      } else if (withParameter == null && op.hasTrait(Trait.PHI) && region.isHeader(op.block())) {
        withParameter =
            form(
                "%s steps by a variable, which is affine only as the row length of all accesses to an array",
                value);
      }
    }
    return withParameter;
  }

  private boolean isNonlinear(Value value) {
    AffineValue form = affinator.read(value, region.loopOf(((OpResult) value).parentBlock()));
    return form == null
        ? Formula.of(value) != null
        : (!QuasiAffine.isAffine(form.polynomial())
            || form.assumptions().stream()
                .anyMatch(each -> !QuasiAffine.isAffine(each.polynomial())));
  }

  private static Cause data(String format, Object... arguments) {
    return new Cause(Phrase.of(format, arguments), true);
  }

  private static Cause form(String format, Object... arguments) {
    return new Cause(Phrase.of(format, arguments), false);
  }
}
