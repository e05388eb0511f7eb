package dev.stride.core.dialect.affine;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.memref.DimOps;
import dev.stride.core.dialect.memref.ShapeOps;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which values may be dimensions and symbols, like MLIR's {@code isValidDim} and {@code
 * isValidSymbol}. A symbol is invariant in its affine scope, which is usually the function. A
 * dimension may also be an affine function of induction variables. Answers are cached, so call
 * {@link #forget} for each operation that changes.
 */
public final class AffineValidity {
  /** Says what a value may be used as in one scope, from weakest to strongest. */
  private enum Role {
    NONE,
    DIMENSION,
    SYMBOL
  }

  private record Answer(Region scope, Role role) {}

  private final Budget budget;
  private final boolean lenient;
  private final boolean kernelsAreScopes;
  private Map<Value, Answer> answers = new HashMap<>();

  /** True if an answer depends on a memref's size, where {@link #forget} cannot trace it. */
  private boolean dependsOnSizes;

  private AffineValidity(Budget budget, boolean lenient, boolean kernelsAreScopes) {
    this.kernelsAreScopes = kernelsAreScopes;
    this.budget = budget;
    this.lenient = lenient;
  }

  /** Returns the verifier's instance, which lets unregistered ops and kernels be scopes. */
  static AffineValidity lenient(VerifierContext verifier) {
    return verifier.memo(
        AffineValidity.class, () -> new AffineValidity(verifier.budget(), true, true));
  }

  /** Returns an instance for rewrites, which assumes nothing about unregistered ops. */
  public static AffineValidity strict(Budget budget) {
    return new AffineValidity(budget, false, false);
  }

  /** Returns a {@linkplain #strict strict} instance to which a GPU kernel is an affine scope. */
  public static AffineValidity strictWithKernels(Budget budget) {
    return new AffineValidity(budget, false, true);
  }

  /** Returns true if a valid module would be invalid if its kernels were not affine scopes. */
  public static boolean needsKernelScopes(Operation module, Budget budget) {
    VerifierContext verifier = new VerifierContext(budget);
    verifier.memo(AffineValidity.class, () -> new AffineValidity(budget, true, false));
    Consumer<Operation> verify =
        op -> {
          if (op.kind() instanceof DeclaredOp kind && kind.name().startsWith("affine.")) {
            kind.verifyLate(op, verifier);
          }
        };
    try {
      module.body().walk(verify);
      return false;
    } catch (VerifierException invalid) {
      return true;
    }
  }

  /** Returns true if a value of any type is defined at the top of the user's scope or outside. */
  public boolean isTopLevel(Value value, Operation user) {
    return isAtOrAbove(value, scopeOf(user));
  }

  public boolean isValidSymbol(Value value, Operation user) {
    return roleOf(value, scopeOf(user)) == Role.SYMBOL;
  }

  /** Returns true if the value is a valid dimension, which every valid symbol is too. */
  public boolean isValidDim(Value value, Operation user) {
    return roleOf(value, scopeOf(user)) != Role.NONE;
  }

  /** Drops the cached answers that depend on an operation that moved or has new operands. */
  public void forget(Operation changed) {
    Deque<Operation> pending = new ArrayDeque<>(List.of(changed));
    while (!pending.isEmpty()) {
      budget.tick();
      for (Value result : pending.pop().results()) {
        if (dependsOnSizes && result.type() instanceof MemRefType) {
          answers = new HashMap<>();
          dependsOnSizes = false;
        } else if (answers.remove(result) != null) {
          ((LocalValue) result).uses().stream().map(OpOperand::owner).forEach(pending::push);
        }
      }
    }
  }

  /** Verifies that each operand is a valid dimension or symbol, as its position demands. */
  void require(Operation op, AffineValueMap valueMap) {
    require(op, valueMap.operands(), valueMap.map().dimensions());
  }

  void require(Operation op, List<Value> operands, int dimensions) {
    for (int index = 0; index < operands.size(); index++) {
      Value operand = operands.get(index);
      if (index >= dimensions && !isValidSymbol(operand, op)) {
        String format =
            "%s cannot be a symbol of %s: it must be a constant, be defined at the top of the function, or be computed from such values alone";
        throw VerifierException.of(op, format, operand, op);
      } else if (!isValidDim(operand, op)) {
        String format =
            "%s cannot be a dimension of %s: it must be a symbol, the variable of an affine loop, or an affine function of those";
        throw VerifierException.of(op, format, operand, op);
      }
    }
  }

  public Region scopeOf(Operation user) {
    Operation op = user;
    while (op.parentOp().isAttached()
        && !op.parentOp().hasTrait(Trait.AFFINE_SCOPE)
        && !(kernelsAreScopes && op.parentOp().hasTrait(Trait.KERNEL))
        && !(lenient && op.parentOp().hasTrait(Trait.UNREGISTERED))) {
      op = op.parentOp();
    }
    return op.block().parent();
  }

  /** Classifies a value. It uses an explicit stack, because def chains may be of any length. */
  private Role roleOf(Value root, Region scope) {
    Role direct = directRole(root, scope);
    if (direct != null) {
      return direct;
    }
    Deque<Value> pending = new ArrayDeque<>(List.of(root));
    Set<Value> expanded = new HashSet<>();
    while (!pending.isEmpty()) {
      budget.tick();
      Value value = pending.element();
      Role known = knownRole(value, scope);
      Role role = known != null ? known : directRole(value, scope);
      if (role == null && expanded.add(value)) {
        inputsOf(value).stream().filter(input -> !expanded.contains(input)).forEach(pending::push);
      } else {
        answers.put(
            pending.pop(), new Answer(scope, role != null ? role : combinedRole(value, scope)));
      }
    }
    return requireNonNull(knownRole(root, scope));
  }

  private @Nullable Role knownRole(Value value, Region scope) {
    Answer answer = answers.get(value);
    return (answer != null && answer.scope == scope) ? answer.role : null;
  }

  /** Classifies a value by itself, or returns null if that depends on its operands. */
  private @Nullable Role directRole(Value value, Region scope) {
    if (value.type() != IndexType.INDEX) {
      return Role.NONE;
    } else if (value.constantValue() != null || isAtOrAbove(value, scope)) {
      return Role.SYMBOL;
    } else if (value instanceof BlockArgument argument) {
      OpKind owner = argument.owner().parent().parentOp().kind();
      return owner == AffineParallelOp.KIND
              || (owner == AffineForOp.KIND && argument.argNumber() == 0)
          ? Role.DIMENSION
          : Role.NONE;
    }
    Operation op = requireNonNull(value.definingOp());
    if (op.kind() == ShapeOps.DIM) {
      dependsOnSizes = true;
      return isAtOrAbove(op.operand(0), scope)
          ? Role.SYMBOL
          : sizeOperand(op) == null ? Role.NONE : null;
    }
    // MLIR treats remainders and some quotients as pure whatever their divisors are.
    return op.kind().effects(op) == Effect.NONE
            && (lenient || isAffine(op) || op.kind().isSpeculatable(op))
        ? null
        : Role.NONE;
  }

  private static boolean isAtOrAbove(Value value, Region scope) {
    Region region = ((LocalValue) value).parentBlock().parent();
    return region == scope || region.parentOp().isProperAncestor(scope.parentOp());
  }

  private static @Nullable Value sizeOperand(Operation dim) {
    int dimension = DimOps.dimensionOf(dim);
    Operation cast = Values.definedBy(dim.operand(0), ViewOps.CAST);
    Value memref =
        cast != null && MemRefType.of(cast.operand(0)).isRanked()
            ? cast.operand(0)
            : dim.operand(0);
    return dimension < 0 ? null : ShapeOps.size(memref, dimension, dim.block().parent().context());
  }

  private static List<Value> inputsOf(Value value) {
    Operation op = requireNonNull(value.definingOp());
    return op.kind() == ShapeOps.DIM ? List.of(requireNonNull(sizeOperand(op))) : op.operands();
  }

  private Role combinedRole(Value value, Region scope) {
    Role weakest =
        inputsOf(value).stream()
            .map(input -> Objects.requireNonNullElse(knownRole(input, scope), Role.NONE))
            .min(Comparator.naturalOrder())
            .orElse(Role.SYMBOL);
    return weakest == Role.DIMENSION && !isAffine(requireNonNull(value.definingOp()))
        ? Role.NONE
        : weakest;
  }

  private static boolean isAffine(Operation op) {
    return op.kind() == AffineDialect.APPLY || LinearizeOps.ALL.contains(op.kind());
  }
}
