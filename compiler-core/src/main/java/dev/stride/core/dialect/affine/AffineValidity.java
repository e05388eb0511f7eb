package dev.stride.core.dialect.affine;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.memref.ShapeOps;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Use;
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
 * Which values may be the dimensions and symbols of an affine operation. A symbol does not change
 * within the affine scope, which is usually the function; a dimension may also be an affine
 * function of the loops' induction variables. It remembers its answers, so it must be told to
 * {@link #forget} each operation that changes.
 */
public final class AffineValidity {
  /** What a value is good for in one scope. */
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

  /**
   * Whether an answer rests on the size of a memref, from which no chain of indices leads to it.
   */
  private boolean restsOnSizes;

  private AffineValidity(Budget budget, boolean lenient, boolean kernelsAreScopes) {
    this.kernelsAreScopes = kernelsAreScopes;
    this.budget = budget;
    this.lenient = lenient;
  }

  /** For checking input, where an undeclared operation may be a scope to the tool that made it. */
  static AffineValidity lenient(VerifierContext surroundings) {
    return surroundings.memo(
        AffineValidity.class, () -> new AffineValidity(surroundings.budget(), true, true));
  }

  /** For rewrites, whose results must be valid whatever undeclared operations are. */
  public static AffineValidity strict(Budget budget) {
    return new AffineValidity(budget, false, false);
  }

  /** Likewise, for the tools to which a kernel is a scope. */
  public static AffineValidity strictWithKernels(Budget budget) {
    return new AffineValidity(budget, false, true);
  }

  /** Whether a valid module would be invalid if its kernels were no scopes. */
  public static boolean needsKernelScopes(Operation module, Budget budget) {
    VerifierContext surroundings = new VerifierContext(budget);
    surroundings.memo(AffineValidity.class, () -> new AffineValidity(budget, true, false));
    Consumer<Operation> verify =
        op -> {
          if (op.kind() instanceof DeclaredOp kind && kind.name().startsWith("affine.")) {
            kind.verifyAround(op, surroundings);
          }
        };
    try {
      module.body().walk(verify);
      return false;
    } catch (VerifierException invalid) {
      return true;
    }
  }

  /** Whether a value, of whatever type, is defined directly in the scope or outside it. */
  public boolean isTopLevel(Value value, Operation user) {
    return isAtOrAbove(value, scopeOf(user));
  }

  public boolean isSymbol(Value value, Operation user) {
    return roleOf(value, scopeOf(user)) == Role.SYMBOL;
  }

  /** Every symbol is one too. */
  public boolean isDimension(Value value, Operation user) {
    return roleOf(value, scopeOf(user)) != Role.NONE;
  }

  /** Drops the answers that rest on an operation, which has moved or has other operands. */
  public void forget(Operation changed) {
    Deque<Operation> pending = new ArrayDeque<>(List.of(changed));
    while (!pending.isEmpty()) {
      budget.tick();
      for (Value result : pending.pop().results()) {
        if (restsOnSizes && result.type() instanceof MemRefType) {
          answers = new HashMap<>();
          restsOnSizes = false;
        } else if (answers.remove(result) != null) {
          ((LocalValue) result).uses().stream().map(Use::owner).forEach(pending::push);
        }
      }
    }
  }

  /** Throws unless each operand is good for its place in the map. */
  void require(Operation op, AffineValueMap applied) {
    require(op, applied.operands(), applied.map().dimensions());
  }

  void require(Operation op, List<Value> operands, int dimensions) {
    for (int index = 0; index < operands.size(); index++) {
      Value operand = operands.get(index);
      if (index >= dimensions && !isSymbol(operand, op)) {
        String format =
            "%s cannot be a symbol of %s: it must be a constant, be defined at the top of the function, or be computed from such values alone";
        throw VerifierException.of(op, format, operand, op);
      } else if (!isDimension(operand, op)) {
        String format =
            "%s cannot be a dimension of %s: it must be a symbol, the variable of an affine loop, or an affine function of those";
        throw VerifierException.of(op, format, operand, op);
      }
    }
  }

  public Region scopeOf(Operation user) {
    Operation op = user;
    while (op.parent().isAttached()
        && !op.parent().is(Trait.AFFINE_SCOPE)
        && !(kernelsAreScopes && op.parent().is(Trait.KERNEL))
        && !(lenient && op.parent().is(Trait.UNDECLARED))) {
      op = op.parent();
    }
    return op.block().region();
  }

  /** Chains of operations may be of any length, so this keeps its own stack. */
  private Role roleOf(Value root, Region scope) {
    Role plain = plainRole(root, scope);
    if (plain != null) {
      return plain;
    }
    Deque<Value> pending = new ArrayDeque<>(List.of(root));
    Set<Value> opened = new HashSet<>();
    while (!pending.isEmpty()) {
      budget.tick();
      Value value = pending.element();
      Role known = knownRole(value, scope);
      Role role = known != null ? known : plainRole(value, scope);
      if (role == null && opened.add(value)) {
        inputsOf(value).stream().filter(input -> !opened.contains(input)).forEach(pending::push);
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

  /** Null if it depends on the operands of the value's definition. */
  private @Nullable Role plainRole(Value value, Region scope) {
    if (value.type() != IndexType.INDEX) {
      return Role.NONE;
    } else if (value.constantValue() != null || isAtOrAbove(value, scope)) {
      return Role.SYMBOL;
    } else if (value instanceof BlockArgument argument) {
      OpKind owner = argument.owner().region().owner().kind();
      return owner == AffineParallelOp.KIND || (owner == AffineForOp.KIND && argument.index() == 0)
          ? Role.DIMENSION
          : Role.NONE;
    }
    Operation op = requireNonNull(value.definingOp());
    if (op.kind() == ShapeOps.DIM) {
      restsOnSizes = true;
      return isAtOrAbove(op.operand(0), scope)
          ? Role.SYMBOL
          : sizeOperand(op) == null ? Role.NONE : null;
    }
    // MLIR takes remainders and some quotients to be pure, whatever their divisors.
    return op.kind().effects(op) == Effect.NONE
            && (lenient || isAffine(op) || op.kind().isSpeculatable(op))
        ? null
        : Role.NONE;
  }

  private static boolean isAtOrAbove(Value value, Region scope) {
    Region home = ((LocalValue) value).block().region();
    return home == scope || home.owner().holds(scope.owner());
  }

  private static @Nullable Value sizeOperand(Operation dim) {
    int dimension = ShapeOps.dimensionOf(dim);
    Operation cast = Values.definedBy(dim.operand(0), ViewOps.CAST);
    Value memref =
        cast != null && MemRefType.of(cast.operand(0)).isRanked()
            ? cast.operand(0)
            : dim.operand(0);
    return dimension < 0 ? null : ShapeOps.size(memref, dimension, dim.block().region().context());
  }

  private static List<Value> inputsOf(Value value) {
    Operation op = requireNonNull(value.definingOp());
    return op.kind() == ShapeOps.DIM ? List.of(requireNonNull(sizeOperand(op))) : op.operands();
  }

  private Role combinedRole(Value value, Region scope) {
    Role least =
        inputsOf(value).stream()
            .map(input -> Objects.requireNonNullElse(knownRole(input, scope), Role.NONE))
            .min(Comparator.naturalOrder())
            .orElse(Role.SYMBOL);
    return least == Role.DIMENSION && !isAffine(requireNonNull(value.definingOp()))
        ? Role.NONE
        : least;
  }

  private static boolean isAffine(Operation op) {
    return op.kind() == AffineDialect.APPLY || LinearizeOps.ALL.contains(op.kind());
  }
}
