package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.llvm.constant.KeywordConstant;
import dev.stride.core.dialect.llvm.mlir.LlvmDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Rewriter;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** Makes the zeros that rewrites of MLIR need: one of each type, at the top of the function. */
final class Zeros {
  private record Key(Block home, Type type) {}

  private final Rewriter rewriter;
  private final Map<Key, Value> made = new HashMap<>();

  Zeros(Rewriter rewriter) {
    this.rewriter = rewriter;
  }

  Value of(Type type, Operation user) {
    Operation outer = user;
    // An undeclared operation may be isolated, and a kernel would have to capture the value.
    while (!(outer.parent().is(Trait.ISOLATED)
        || outer.parent().is(Trait.UNDECLARED)
        || outer.parent().is(Trait.KERNEL))) {
      outer = outer.parent();
    }
    return made.computeIfAbsent(
        new Key(outer.block().region().entry(), type), key -> create(key, user));
  }

  private Value create(Key key, Operation user) {
    Context ir = rewriter.context();
    Operation zero;
    if (key.type instanceof IntegralType integer) {
      zero = ArithDialect.constant(ir, IntegerAttribute.of(integer, 0));
    } else if (key.type instanceof FloatType floating) {
      zero = ArithDialect.constant(ir, FloatAttribute.ofBits(floating, BigInteger.ZERO));
    } else {
      zero =
          LlvmDialect.DIALECT
              .constants()
              .create(ir, new KeywordConstant(key.type, KeywordConstant.Keyword.ZEROINITIALIZER));
    }
    requireNonNull(zero).setPosition(user.position()).setLocation(user.location());
    rewriter.insertBefore(requireNonNull(key.home.first()), zero);
    return zero.result();
  }
}
