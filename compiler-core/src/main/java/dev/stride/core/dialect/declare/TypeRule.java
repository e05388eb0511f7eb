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
public record TypeRule(
    String description,
    Predicate<Type> test,
    @Nullable Type fixed,
    @Nullable String source,
    Function<Type, @Nullable Type> derive) {
  static final Function<Type, @Nullable Type> SAME = type -> type;

  public static final TypeRule ANY = of("any type", type -> true);
  public static final TypeRule I1 = exactly(IntegerType.I1);
  public static final TypeRule I32 = exactly(IntegerType.I32);
  public static final TypeRule INDEX = exactly(IndexType.INDEX);
  public static final TypeRule INTEGER = of("a signless integer", IntegerType.class::isInstance);
  public static final TypeRule ANY_INTEGER =
      of("an integer", type -> type instanceof IntegerType || type instanceof SignfulType);
  public static final TypeRule INTEGER_OR_INDEX =
      of(
          "a signless integer or an index",
          type -> type instanceof IntegerType || type == IndexType.INDEX);
  public static final TypeRule FLOAT = of("a floating-point number", FloatType.class::isInstance);
  public static final TypeRule INTEGER_OR_FLOAT =
      of("a signless integer or a floating-point number", INTEGER.test.or(FLOAT.test));
  public static final TypeRule MEMREF = memRefThat("a ranked memref", MemRefType::isRanked);
  public static final TypeRule ANY_MEMREF = of("a memref", MemRefType.class::isInstance);

  public static TypeRule of(String description, Predicate<Type> test) {
    return new TypeRule(description, test, null, null, SAME);
  }

  public static TypeRule memRefThat(String description, Predicate<MemRefType> test) {
    return of(description, type -> type instanceof MemRefType memref && test.test(memref));
  }

  public static TypeRule exactly(Type fixed) {
    return new TypeRule("", type -> true, fixed, null, SAME);
  }

  public static TypeRule sameAs(String source) {
    return derived(source, SAME);
  }

  /** Derives the type from that of {@code source}. A null from the function is an error. */
  public static TypeRule derived(String source, Function<Type, @Nullable Type> derive) {
    return new TypeRule("", type -> true, null, source, derive);
  }

  public static TypeRule elementOf(String source) {
    return derived(source, TypeRule::elementType);
  }

  private static @Nullable Type elementType(Type type) {
    ShapedType shaped = ShapedType.of(type);
    return shaped == null ? null : shaped.element();
  }

  /** Requires {@code i1}, or a vector or tensor of it, in the shape of {@code source}. */
  public static TypeRule truthOf(String source) {
    return derived(source, type -> ShapedType.like(type, IntegerType.I1));
  }

  /** Returns a constraint that also accepts vectors and tensors of the allowed types. */
  public TypeRule elementwise() {
    return of(description + ", or a vector or tensor of such", type -> test.test(type.scalar()));
  }
}
