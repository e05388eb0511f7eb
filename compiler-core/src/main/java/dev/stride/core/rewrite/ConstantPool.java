package dev.stride.core.rewrite;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder.Style;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Provides the constants that an MLIR rewrite needs, each once, at the top of the function. It
 * reuses the entry block's {@code arith} constants. None may be erased while the pool is in use.
 */
public final class ConstantPool {
  private static final class EntryConstants {
    final Map<TypedAttribute, Operation> constants = new HashMap<>();

    /** The constants that follow other operations, and must move up before they are reused. */
    final Set<Operation> late = new HashSet<>();

    EntryConstants(Block entry) {
      boolean isLeading = true;
      for (Operation op = entry.front(); op != null; op = op.nextNode()) {
        entry.parent().context().budget().tick();
        TypedAttribute value = op.kind().constantValue(op);
        isLeading &= value != null;
        if (value != null
            && op.kind() == ArithDialect.CONSTANT
            && constants.putIfAbsent(value, op) == null
            && !isLeading) {
          late.add(op);
        }
      }
    }
  }

  private final Rewriter rewriter;
  private final Map<Block, EntryConstants> byEntry = new HashMap<>();

  public ConstantPool(Rewriter rewriter) {
    this.rewriter = rewriter;
  }

  public Value integer(Type type, BigInteger number, Operation user) {
    return of(IntegerAttribute.of((IntegralType) type, number), user);
  }

  /** Returns the zero of an integer, index or float type, or of any type of the llvm dialect. */
  public Value zero(Type type, Operation user) {
    if (type instanceof IntegralType) {
      return integer(type, BigInteger.ZERO, user);
    }
    return of(
        type instanceof FloatType floating
            ? FloatAttribute.ofBits(floating, BigInteger.ZERO)
            : new KeywordConstant(type, KeywordConstant.Keyword.ZEROINITIALIZER),
        user);
  }

  private Value of(TypedAttribute value, Operation user) {
    Block entry = entryAround(user);
    EntryConstants known = byEntry.computeIfAbsent(entry, EntryConstants::new);
    Operation constant = known.constants.get(value);
    if (constant == null) {
      Style style = value instanceof KeywordConstant ? Style.LLVM_DIALECT : Style.ARITH;
      OpBuilder builder = new OpBuilder(rewriter, style).before(requireNonNull(entry.front()));
      constant = requireNonNull(builder.at(user).constant(value).definingOp());
      known.constants.put(value, constant);
    } else if (known.late.remove(constant) && entry.front() != constant) {
      rewriter.moveBefore(requireNonNull(entry.front()), constant);
    }
    return constant.result();
  }

  /** Stops at an undeclared op, which may be isolated, and at a kernel, which would capture. */
  private static Block entryAround(Operation user) {
    Operation outer = user;
    while (!(outer.parentOp().hasTrait(Trait.ISOLATED_FROM_ABOVE)
        || outer.parentOp().hasTrait(Trait.UNREGISTERED)
        || outer.parentOp().hasTrait(Trait.KERNEL))) {
      outer = outer.parentOp();
    }
    return outer.block().parent().entry();
  }
}
