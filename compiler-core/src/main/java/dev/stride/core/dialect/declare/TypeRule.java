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
 * Which types an operand or a result may have. If the type follows from the rule, custom syntax
 * need not write it.
 *
 * @param description completes "must be ..."
 * @param fixed the one type that it always has
 * @param source the operand, result or attribute whose type gives this one through {@code derive}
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

  /** The function gives null for a type from which none follows. */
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

  /** {@code i1} in the shape of another type. */
  public static TypeRule truthOf(String source) {
    return derived(source, type -> ShapedType.like(type, IntegerType.I1));
  }

  /** Such a type, or a vector or tensor of it. */
  public TypeRule elementwise() {
    return of(description + ", or a vector or tensor of such", type -> test.test(type.scalar()));
  }
}
