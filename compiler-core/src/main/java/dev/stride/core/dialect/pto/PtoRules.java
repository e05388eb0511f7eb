package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.TypeRule;
import dev.stride.core.ir.IntegerType;
import java.util.Collections;

/** Holds the type constraints that the operations of {@code pto} share. */
final class PtoRules {
  static final TypeRule POINTER = TypeRule.of("a !pto.ptr", PtoType.Address.class::isInstance);
  static final TypeRule VECTOR = TypeRule.of("a !pto.vreg", PtoType.Register.class::isInstance);
  static final TypeRule MASK = TypeRule.of("a !pto.mask", PtoType.Mask.class::isInstance);
  static final TypeRule STREAM = TypeRule.exactly(PtoType.Plain.ALIGN);
  static final TypeRule I16 = TypeRule.exactly(IntegerType.of(Short.SIZE));
  static final TypeRule I64 = TypeRule.exactly(IntegerType.I64);

  /** Accepts what the vector unit can load from and store to. */
  static final TypeRule BASE =
      TypeRule.of(
          "a memref, or a !pto.ptr outside gm",
          type ->
              (type instanceof MemRefType memref && memref.isRanked())
                  || (type instanceof PtoType.Address address
                      && !address.space().equals(PtoType.Address.GLOBAL)));

  private PtoRules() {}

  static TypeRule pointerInto(String space) {
    return TypeRule.of(
        "a !pto.ptr into " + space,
        type -> type instanceof PtoType.Address address && address.space().equals(space));
  }

  /** Starts a declaration. Each result gets its own number, as PTOAS names each separately. */
  static Declaration declare(String name) {
    return Declaration.of("pto." + name)
        .named(op -> Collections.nCopies(op.numResults(), Declaration.NUMBERED));
  }
}
