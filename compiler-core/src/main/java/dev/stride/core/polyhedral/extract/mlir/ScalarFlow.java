package dev.stride.core.polyhedral.extract.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.ComplexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gives a scalar to each value that passes from one statement to another. A loop's argument and its
 * result share one, and so do loops that hand an accumulator on to each other.
 */
public final class ScalarFlow {
  private record Definition(StmtBody body, int depth) {}

  private final RegionValues values;
  private final Map<Value, Definition> definitions = new HashMap<>();
  private final Map<Value, Scalar> holders = new HashMap<>();
  private final List<Value> firstValues = new ArrayList<>();
  private final Map<Scalar, Integer> depths = new HashMap<>();
  private final Set<Scalar> phis = new HashSet<>();
  private final Map<Value, Scalar> escapes = new LinkedHashMap<>();

  ScalarFlow(RegionValues values) {
    this.values = values;
  }

  /** Returns the first value that a scalar holds, which gives it its type and its name. */
  public Value valueOf(Scalar scalar) {
    return firstValues.get(scalar.id());
  }

  /** Returns the values that are used after the region, with their scalars. */
  public Map<Value, Scalar> escapes() {
    return escapes;
  }

  boolean isPhi(Scalar scalar) {
    return phis.contains(scalar);
  }

  /**
   * Each scalar is written before it is read in each iteration of the loops around its definition.
   */
  CoalescedScalars privatised() {
    return new CoalescedScalars(Map.of(), depths);
  }

  void define(List<? extends Value> results, StmtBody body, int depth) {
    results.forEach(result -> definitions.put(result, new Definition(body, depth)));
  }

  void use(Value value, StmtBody body) {
    Definition definition = definitions.get(value);
    if (values.isData(value) && (definition == null || !isSame(definition.body, body))) {
      body.reads().put(value, holderOf(value, body.anchor()));
    }
  }

  private static boolean isSame(StmtBody first, StmtBody second) {
    return first.anchor() == second.anchor();
  }

  private Scalar holderOf(Value value, Operation user) {
    if (!holders.containsKey(value)) {
      Definition definition = requireNonNull(definitions.get(value));
      definition
          .body
          .writes()
          .put(newScalar(value, definition.depth, user), new StmtBody.Write(value, null));
    }
    return requireNonNull(holders.get(value));
  }

  private Scalar newScalar(Value value, int depth, Operation user) {
    Scalar scalar = new Scalar(firstValues.size(), bytesOf(value.type(), user));
    firstValues.add(value);
    holders.put(value, scalar);
    depths.put(scalar, depth);
    return scalar;
  }

  private static int bytesOf(Type type, Operation user) {
    if (type instanceof IntegralType integer) {
      return (integer.width() + Byte.SIZE - 1) / Byte.SIZE;
    } else if (type instanceof FloatType number) {
      return (number.width() + Byte.SIZE - 1) / Byte.SIZE;
    } else if (type instanceof ComplexType complex) {
      return 2 * bytesOf(complex.element(), user);
    }
    throw new RejectReason(
        RejectReason.Reason.UNSUPPORTED_TYPE,
        user,
        "a value of type %s passes between its statements or iterations, where only numbers may%s",
        type,
        type instanceof TensorType
            ? "; bufferize first"
            : type instanceof MemRefType
                ? "; polly-canonicalize removes one that never changes"
                : "");
  }

  /** Returns the scalar that joins the values which a conditional yields for a result. */
  Scalar join(OpResult result, int depth) {
    Scalar scalar = newScalar(result, depth, result.owner());
    phis.add(scalar);
    return scalar;
  }

  /**
   * Returns the scalar of a loop's result. It is that of the initial value if nothing else needs
   * that.
   */
  Scalar carry(OpResult result, Value initial, int depth) {
    Scalar own = holders.get(initial);
    boolean isHandedOn =
        own != null
            && phis.contains(own)
            && initial instanceof LocalValue local
            && local.hasOneUse()
            && local.parentBlock() == result.parentBlock();
    Scalar scalar = isHandedOn ? requireNonNull(own) : join(result, depth);
    holders.put(result, scalar);
    return scalar;
  }

  void hold(Value value, Scalar scalar) {
    holders.put(value, scalar);
  }

  /** Sets a scalar at the end of a statement, which is made only if the scalar changes. */
  void write(Scalar scalar, StmtBody.Write write, Supplier<StmtBody> statement) {
    OpResult reduced = write.reduced();
    if (reduced != null || !scalar.equals(holders.get(write.value()))) {
      StmtBody body = statement.get();
      use(write.value(), body);
      body.writes().put(scalar, write);
      if (reduced != null) {
        body.reads().put(reduced, scalar);
      }
    }
  }

  void findEscapes() {
    values
        .escapes()
        .forEach(value -> escapes.put(value, holderOf(value, requireNonNull(value.definingOp()))));
  }
}
