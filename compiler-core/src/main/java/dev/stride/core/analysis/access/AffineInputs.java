package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.affine.AffineValidity;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.llvm.mlir.LlvmBranches;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.support.Budget;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Decides which integers can be inputs of a new affine map, if need be after a cast to index. */
public final class AffineInputs {
  /** What kind of input a value can be. */
  enum Role {
    NONE,
    DIMENSION,
    SYMBOL,
    /** The value would be an input if kernels counted as affine scopes, which they do not here. */
    KERNEL_SYMBOL
  }

  private final AffineValidity validity;
  private final AffineValidity kernelValidity;
  private final BooleanSupplier kernelsAreScopes;

  AffineInputs(Budget budget, BooleanSupplier kernelsAreScopes) {
    this.validity = AffineValidity.strict(budget);
    this.kernelValidity = AffineValidity.strictWithKernels(budget);
    this.kernelsAreScopes = kernelsAreScopes;
  }

  /** Returns the body of the innermost kernel or function around an operation. */
  Region scopeOf(Operation user) {
    return kernelValidity.scopeOf(user);
  }

  Role roleOf(Value value, Operation user) {
    Role role = roleOf(value, user, validity);
    if (role != Role.NONE || !scopeOf(user).parentOp().hasTrait(Trait.KERNEL)) {
      return role;
    }
    role = roleOf(value, user, kernelValidity);
    return (role == Role.NONE || kernelsAreScopes.getAsBoolean()) ? role : Role.KERNEL_SYMBOL;
  }

  private static Role roleOf(Value value, Operation user, AffineValidity validity) {
    if (value.type() != IndexType.INDEX) {
      return (validity.isTopLevel(value, user) && insertionPointAfter(value) != null)
          ? Role.SYMBOL
          : Role.NONE;
    }
    return validity.isValidSymbol(value, user)
        ? Role.SYMBOL
        : validity.isValidDim(value, user) ? Role.DIMENSION : Role.NONE;
  }

  /**
   * Returns the operation before which a cast of the value goes, or null if there is none. The
   * result of an {@code llvm.invoke} exists only on its normal edge, and a landing pad stays first.
   */
  public static @Nullable Operation insertionPointAfter(Value value) {
    Operation definition = value.definingOp();
    if (definition != null && definition.nextNode() != null) {
      return definition.nextNode();
    }
    Block block = ((LocalValue) value).parentBlock();
    if (definition != null) {
      if (definition.numSuccessors() == 0
          || CallOpInterface.of(definition) == null
          || requireNonNull(definition.successor(0).firstUse()).nextUse() != null) {
        return null;
      }
      block = definition.successor(0);
    }
    Operation first = requireNonNull(block.front());
    return first.kind() == LlvmBranches.LANDING_PAD ? first.nextNode() : first;
  }
}
