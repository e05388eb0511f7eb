package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import java.util.List;

/** Whether a type has a fixed size, a scalable size or none, from most to least known. */
public enum Sizing {
  FIXED,
  /** The size is a multiple of {@code vscale}. */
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
      return ofMembers(struct.members());
    }
    return type instanceof TargetType || type == KeywordType.X86_AMX ? FIXED : UNSIZED;
  }

  private static Sizing ofMembers(List<Type> members) {
    Sizing result = FIXED;
    for (Type member : members) {
      Sizing sizing = of(member);
      result = sizing.compareTo(result) > 0 ? sizing : result;
    }
    return result;
  }
}
