package dev.stride.core.dialect.llvm.module;

import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Limits;
import org.jspecify.annotations.Nullable;

/** An alias or an ifunc. Its one operand is the aliasee or the resolver. */
public final class IndirectOp extends GlobalOp {
  public static final IndirectOp ALIAS = new IndirectOp("llvm.mlir.alias");
  public static final IndirectOp IFUNC = new IndirectOp("llvm.mlir.ifunc");

  private IndirectOp(String name) {
    super(name);
  }

  @Override
  public boolean isDeclaration(Operation op) {
    return false;
  }

  @Override
  void verifyGlobal(Operation op, Budget budget) {
    Value target = op.operand(0);
    if (GlobalSymbol.of(target) == null && !(target.constantValue() instanceof ConstantExpr)) {
      throw VerifierException.of(op, "the target must be a global or a constant expression");
    }
    Operation definition = baseObject(op, budget);
    if (definition != null && ((GlobalOp) definition.kind()).isDeclaration(definition)) {
      throw VerifierException.of(op, "the target %s must be a definition", target);
    }
    if (this == IFUNC && (definition == null || definition.kind() != FunctionOp.KIND)) {
      throw VerifierException.of(op, "the resolver %s must be a function", target);
    }
  }

  /** Follows aliases and constant expressions to a variable, function or ifunc, or returns null. */
  private static @Nullable Operation baseObject(Operation start, Budget budget) {
    int steps = 0;
    Operation current = start;
    do {
      budget.tick();
      if (++steps > Limits.MAX_NESTING) {
        throw VerifierException.of(
            start, "aliases cannot form a cycle, or a chain of more than %s", Limits.MAX_NESTING);
      }
      Value target = current.operand(0);
      while (target.constantValue() instanceof ConstantExpr expression) {
        target = expression.operands().get(0);
      }
      GlobalSymbol symbol = GlobalSymbol.of(target);
      current = symbol == null ? null : symbol.definition();
    } while (current != null && current.kind() == ALIAS);
    return current;
  }
}
