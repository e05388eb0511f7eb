package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import java.util.List;

/** How much is known about the size of a type, from most to least. */
public enum Sizing {
  FIXED,
  /** A multiple of the run-time vector length. */
  SCALABLE,
  UNSIZED;

  public static Sizing of(Type type) {
    if (type instanceof IntegerType || type instanceof PointerType || type instanceof FloatType) {
      return FIXED;
    } else if (type instanceof NamedStruct struct) {
      return struct.sizing();
    } else if (type instanceof ArrayType array) {
      return of(array.element());
    } else if (type instanceof VectorType vector) {
      return vector.scalable() ? SCALABLE : FIXED;
    } else if (type instanceof LiteralStruct struct) {
      return leastKnown(struct.members());
    }
    return type instanceof TargetType || type == KeywordType.X86_AMX ? FIXED : UNSIZED;
  }

  private static Sizing leastKnown(List<Type> members) {
    Sizing least = FIXED;
    for (Type member : members) {
      Sizing sizing = of(member);
      least = sizing.compareTo(least) > 0 ? sizing : least;
    }
    return least;
  }
}
