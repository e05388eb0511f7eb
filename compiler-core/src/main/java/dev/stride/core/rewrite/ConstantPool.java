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
 * Gives a rewrite of MLIR the constants that it needs: one of each, at the top of the function. It
 * uses those of {@code arith} that the entry block has already. None may be erased meanwhile.
 */
public final class ConstantPool {
  private static final class Home {
    final Map<TypedAttribute, Operation> constants = new HashMap<>();

    /** Those that have other operations before them. */
    final Set<Operation> late = new HashSet<>();

    Home(Block entry) {
      boolean isLeading = true;
      for (Operation op = entry.first(); op != null; op = op.next()) {
        entry.region().context().budget().tick();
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
  private final Map<Block, Home> homes = new HashMap<>();

  public ConstantPool(Rewriter rewriter) {
    this.rewriter = rewriter;
  }

  public Value integer(Type type, BigInteger number, Operation user) {
    return of(IntegerAttribute.of((IntegralType) type, number), user);
  }

  /** Of a number, or of any type of the llvm dialect. */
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
    Home home = homes.computeIfAbsent(entry, Home::new);
    Operation constant = home.constants.get(value);
    if (constant == null) {
      Style style = value instanceof KeywordConstant ? Style.LLVM_DIALECT : Style.ARITH;
      OpBuilder builder = new OpBuilder(rewriter, style).before(requireNonNull(entry.first()));
      constant = requireNonNull(builder.at(user).constant(value).definingOp());
      home.constants.put(value, constant);
    } else if (home.late.remove(constant) && entry.first() != constant) {
      rewriter.moveBefore(requireNonNull(entry.first()), constant);
    }
    return constant.result();
  }

  /** An undeclared operation may be isolated, and a kernel would have to capture the value. */
  private static Block entryAround(Operation user) {
    Operation outer = user;
    while (!(outer.parent().is(Trait.ISOLATED)
        || outer.parent().is(Trait.UNDECLARED)
        || outer.parent().is(Trait.KERNEL))) {
      outer = outer.parent();
    }
    return outer.block().region().entry();
  }
}
