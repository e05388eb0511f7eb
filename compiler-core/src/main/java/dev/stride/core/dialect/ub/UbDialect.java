package dev.stride.core.dialect.ub;

import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.OpaqueAttribute;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.TypedAttribute;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares {@code ub.poison} and {@code ub.unreachable}. */
public final class UbDialect {
  public static final NodeAttribute POISON_VALUE = new NodeAttribute("ub.poison", List.of());

  private static final AttrConstraint POISON_KIND =
      AttrConstraints.of(
          "a poison attribute",
          value ->
              value instanceof OpaqueAttribute
                  || (value instanceof NodeAttribute node && node.name().endsWith(".poison")));

  public static final DeclaredOp POISON =
      Declaration.of("ub.poison")
          .defaultValuedAttr("value", POISON_KIND, POISON_VALUE)
          .result("result", TypeConstraint.ANY)
          .format("$attributes` <$value>` : type($result)")
          .constantLike(
              op ->
                  POISON_VALUE.equals(Ops.get(op, "value"))
                      ? KeywordConstant.poison(op.result().type())
                      : null)
          .build();

  public static final DeclaredOp UNREACHABLE =
      Declaration.of("ub.unreachable")
          .semantics(ControlSemantics::unreachable)
          .traits(Trait.TERMINATOR)
          .format("$attributes")
          .build();

  public static final Dialect DIALECT =
      new Dialect("ub", List.of(POISON, UNREACHABLE), List.of(), UbDialect::constant);

  private UbDialect() {}

  /** Returns a detached {@code ub.poison} for a poison value, and null for any other. */
  public static @Nullable Operation constant(Context context, TypedAttribute value) {
    return value.equals(KeywordConstant.poison(value.type()))
        ? POISON.newState(context).result(value.type()).finish()
        : null;
  }
}
