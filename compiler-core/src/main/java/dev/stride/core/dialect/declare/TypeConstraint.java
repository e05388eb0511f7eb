package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Constrains the type of an operand or result, like ODS's {@code TypeConstraint}. Custom syntax
 * need not write a type that is fixed or derived.
 *
 * @param description completes "must be ..." in a verifier error
 * @param fixed the only allowed type, if there is just one
 * @param source the operand, result or attribute from whose type {@code derive} computes this one
 */
public record TypeConstraint(
    String description,
    Predicate<Type> test,
    @Nullable Type fixed,
    @Nullable String source,
    Function<Type, @Nullable Type> derive) {
  static final Function<Type, @Nullable Type> SAME = type -> type;

  public static final TypeConstraint ANY = of("any type", type -> true);
  public static final TypeConstraint I1 = exactly(IntegerType.I1);
  public static final TypeConstraint I32 = exactly(IntegerType.I32);
  public static final TypeConstraint INDEX = exactly(IndexType.INDEX);
  public static final TypeConstraint INTEGER =
      of("a signless integer", IntegerType.class::isInstance);
  public static final TypeConstraint ANY_INTEGER =
      of("an integer", type -> type instanceof IntegerType || type instanceof SignfulType);
  public static final TypeConstraint INTEGER_OR_INDEX =
      of(
          "a signless integer or an index",
          type -> type instanceof IntegerType || type == IndexType.INDEX);
  public static final TypeConstraint FLOAT =
      of("a floating-point number", FloatType.class::isInstance);
  public static final TypeConstraint INTEGER_OR_FLOAT =
      of("a signless integer or a floating-point number", INTEGER.test.or(FLOAT.test));
  public static final TypeConstraint MEMREF = memRefThat("a ranked memref", MemRefType::isRanked);
  public static final TypeConstraint ANY_MEMREF = of("a memref", MemRefType.class::isInstance);

  public static TypeConstraint of(String description, Predicate<Type> test) {
    return new TypeConstraint(description, test, null, null, SAME);
  }

  public static TypeConstraint memRefThat(String description, Predicate<MemRefType> test) {
    return of(description, type -> type instanceof MemRefType memref && test.test(memref));
  }

  public static TypeConstraint exactly(Type fixed) {
    return new TypeConstraint("", type -> true, fixed, null, SAME);
  }

  public static TypeConstraint sameAs(String source) {
    return derived(source, SAME);
  }

  /** Derives the type from that of {@code source}. A null from the function is an error. */
  public static TypeConstraint derived(String source, Function<Type, @Nullable Type> derive) {
    return new TypeConstraint("", type -> true, null, source, derive);
  }

  public static TypeConstraint elementOf(String source) {
    return derived(source, TypeConstraint::elementType);
  }

  private static @Nullable Type elementType(Type type) {
    ShapedType shaped = ShapedType.of(type);
    return shaped == null ? null : shaped.element();
  }

  /** Requires {@code i1}, or a vector or tensor of it, in the shape of {@code source}. */
  public static TypeConstraint i1Like(String source) {
    return derived(source, type -> ShapedType.like(type, IntegerType.I1));
  }

  /** Returns a constraint that also accepts vectors and tensors of the allowed types. */
  public TypeConstraint elementwise() {
    return of(description + ", or a vector or tensor of such", type -> test.test(type.scalar()));
  }
}
