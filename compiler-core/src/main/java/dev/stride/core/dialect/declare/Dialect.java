package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A dialect of MLIR.
 *
 * @param enumerations its attributes that are words
 * @param constants makes the operation for a value that one of its operations folds to
 * @param types null unless the dialect is partial: then its other operations, types and attributes
 *     are kept as those of an unknown dialect are
 */
public record Dialect(
    String name,
    List<DeclaredOp> ops,
    List<Enumeration> enumerations,
    Constants constants,
    @Nullable Types types) {

  /** Reads the types of a partial dialect. */
  @FunctionalInterface
  public interface Types {
    /**
     * Reads what follows the name. For a name that it does not know, it reads nothing and gives
     * null.
     */
    @Nullable Type read(String name, OpReader in);
  }

  public Dialect(
      String name, List<DeclaredOp> ops, List<Enumeration> enumerations, Constants constants) {
    this(name, ops, enumerations, constants, null);
  }

  /** Returns a dialect that has no enumerations and materializes no constants. */
  public static Dialect of(String name, DeclaredOp... ops) {
    return new Dialect(name, List.of(ops), List.of(), (context, value) -> null);
  }

  /** Some operations of another project's dialect. */
  public static Dialect partial(String name, List<DeclaredOp> ops, Types types) {
    return new Dialect(name, ops, List.of(), (context, value) -> null, types);
  }

  public boolean isPartial() {
    return types != null;
  }

  /** Makes detached operations for constants. */
  @FunctionalInterface
  public interface Constants {
    /** Null if the dialect cannot express the value. */
    @Nullable Operation create(Context context, TypedAttribute value);
  }

  /** Takes the operations in families, each a list. */
  @SafeVarargs
  public static List<DeclaredOp> join(List<DeclaredOp>... families) {
    List<DeclaredOp> all = new ArrayList<>();
    for (List<DeclaredOp> family : families) {
      all.addAll(family);
    }
    return List.copyOf(all);
  }

  /** One operation for each of some names with spaces between them. */
  public static List<DeclaredOp> family(String names, Function<String, Declaration> declare) {
    return Arrays.stream(names.strip().split("\\s+"))
        .map(name -> declare.apply(name).build())
        .toList();
  }
}
