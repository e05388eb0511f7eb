package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Says in terms of {@code arith} what the reduction behind a result of {@code affine.parallel}
 * does.
 */
public final class AffineReductions {
  private AffineReductions() {}

  public static String kindOf(OpResult result) {
    return AccessOps.RMW_KINDS.spell(
        Ops.numbers(result.owner(), "reductions").get(result.resultNumber()).intValue());
  }

  /**
   * Returns the name of the operation that combines two values. The reduction must have an
   * identity.
   */
  public static String combinerOf(OpResult result) {
    String kind = kindOf(result);
    return "arith." + (kind.matches("m..[su]") ? kind + "i" : kind);
  }

  /** Returns the neutral element, or null if {@code arith} has no such reduction. */
  public static @Nullable TypedAttribute identityOf(OpResult result) {
    String kind = kindOf(result);
    Type type = result.type();
    if (kind.equals("assign") || !(type instanceof FloatType || type instanceof IntegerType)) {
      return null;
    } else if (type instanceof FloatType floating) {
      return FloatAttribute.nearest(
          floating,
          switch (kind) {
            case "addf" -> 0;
            case "mulf" -> 1;
            case "maximumf" -> Double.NEGATIVE_INFINITY;
            case "minimumf" -> Double.POSITIVE_INFINITY;
            default -> Double.NaN;
          });
    }
    IntegerType integer = (IntegerType) type;
    BigInteger signBit = BigInteger.ONE.shiftLeft(integer.width() - 1);
    return switch (kind) {
      case "muli" -> IntegerAttribute.of(integer, 1);
      case "andi", "minu" -> IntegerAttribute.of(integer, -1);
      case "maxs" -> IntegerAttribute.of(integer, signBit);
      case "mins" -> IntegerAttribute.of(integer, signBit.not());
      default -> IntegerAttribute.of(integer, 0);
    };
  }
}
