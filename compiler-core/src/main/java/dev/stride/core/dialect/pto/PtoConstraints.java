package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.ir.IntegerType;
import java.util.Collections;

/** Holds the type constraints that the operations of {@code pto} share. */
final class PtoConstraints {
  static final TypeConstraint POINTER =
      TypeConstraint.of("a !pto.ptr", PtoType.Address.class::isInstance);
  static final TypeConstraint VECTOR =
      TypeConstraint.of("a !pto.vreg", PtoType.Register.class::isInstance);
  static final TypeConstraint MASK =
      TypeConstraint.of("a !pto.mask", PtoType.Mask.class::isInstance);
  static final TypeConstraint SCALAR =
      TypeConstraint.of("a number", type -> type == IndexType.INDEX || PtoType.widthOf(type) > 0);
  static final TypeConstraint STREAM = TypeConstraint.exactly(PtoType.Plain.ALIGN);
  static final TypeConstraint I16 = TypeConstraint.exactly(IntegerType.of(Short.SIZE));
  static final TypeConstraint I64 = TypeConstraint.exactly(IntegerType.I64);

  /** Accepts what the vector unit can load from and store to. */
  static final TypeConstraint BASE =
      TypeConstraint.of(
          "a memref, or a !pto.ptr outside gm",
          type ->
              (type instanceof MemRefType memref && memref.isRanked())
                  || (type instanceof PtoType.Address address
                      && !address.space().equals(PtoType.Address.GLOBAL)));

  private PtoConstraints() {}

  static TypeConstraint pointerInto(String space) {
    return TypeConstraint.of(
        "a memref, or a !pto.ptr into " + space,
        type ->
            type instanceof MemRefType
                || (type instanceof PtoType.Address address && address.space().equals(space)));
  }

  /** Starts a declaration. Each result gets its own number, as PTOAS names each separately. */
  static Declaration declare(String name) {
    return Declaration.of("pto." + name)
        .resultNames(op -> Collections.nCopies(op.numResults(), Declaration.NUMBERED));
  }
}
