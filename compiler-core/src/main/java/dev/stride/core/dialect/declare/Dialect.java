package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Attribute;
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
 * A named set of operations and attributes, like {@code mlir::Dialect}.
 *
 * @param enumerations its enum attributes
 * @param constants materializes the constants that its operations fold to
 * @param types null unless the dialect is {@linkplain #partial partial}
 * @param attributes reads those of its attributes that are no enums
 * @param hasRegularSyntax whether its undeclared operations can be read in custom syntax too
 */
public record Dialect(
    String name,
    List<DeclaredOp> ops,
    List<EnumInfo> enumerations,
    Constants constants,
    @Nullable Types types,
    Attributes attributes,
    boolean hasRegularSyntax) {

  /** Reads the types of a partial dialect. */
  @FunctionalInterface
  public interface Types {
    /** Reads what follows a type's name. Returns null, reading nothing, for an unknown name. */
    @Nullable Type read(String name, OpAsmParser in);
  }

  /** Reads the attributes of a partial dialect. */
  @FunctionalInterface
  public interface Attributes {
    Attributes NONE = (name, in) -> null;

    /** Reads what follows an attribute's name. Returns null for an unknown name. */
    @Nullable Attribute read(String name, OpAsmParser in);
  }

  public Dialect(
      String name, List<DeclaredOp> ops, List<EnumInfo> enumerations, Constants constants) {
    this(name, ops, enumerations, constants, null, Attributes.NONE);
  }

  public Dialect(
      String name,
      List<DeclaredOp> ops,
      List<EnumInfo> enumerations,
      Constants constants,
      @Nullable Types types,
      Attributes attributes) {
    this(name, ops, enumerations, constants, types, attributes, false);
  }

  /** Returns a dialect that has no enumerations and materializes no constants. */
  public static Dialect of(String name, DeclaredOp... ops) {
    return new Dialect(name, List.of(ops), List.of(), (context, value) -> null);
  }

  /** Returns a dialect whose other ops, types and attributes are kept as unregistered ones. */
  public static Dialect partial(String name, List<DeclaredOp> ops, Types types) {
    return new Dialect(name, ops, List.of(), (context, value) -> null, types, Attributes.NONE);
  }

  public Dialect withRegularSyntax() {
    return new Dialect(name, ops, enumerations, constants, types, attributes, true);
  }

  public boolean isPartial() {
    return types != null;
  }

  /** Creates operations for constants, like {@code Dialect::materializeConstant} in MLIR. */
  @FunctionalInterface
  public interface Constants {
    /** Returns a detached operation, or null if the dialect cannot express the value. */
    @Nullable Operation create(Context context, TypedAttribute value);
  }

  /** Concatenates lists of operations. */
  @SafeVarargs
  public static List<DeclaredOp> join(List<DeclaredOp>... families) {
    List<DeclaredOp> all = new ArrayList<>();
    for (List<DeclaredOp> family : families) {
      all.addAll(family);
    }
    return List.copyOf(all);
  }

  /** Declares one operation for each of the space-separated names. */
  public static List<DeclaredOp> family(String names, Function<String, Declaration> declare) {
    return Arrays.stream(names.strip().split("\\s+"))
        .map(name -> declare.apply(name).build())
        .toList();
  }
}
