package dev.stride.core.polyhedral.codegen.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.machine.Assembler;
import dev.stride.core.polyhedral.codegen.AstExprBuilder;
import dev.stride.core.polyhedral.extract.mlir.Parameters;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The code before a SCoP: its constants, its parameters and its run-time check. Each is generated
 * once.
 */
final class Preheader {
  /** Holds an unsigned address as a signed number. */
  private static final IntegerType WIDE = IntegerType.of(2 * Long.SIZE);

  final OpBuilder builder;
  private final Parameters parameters;
  private final Map<Object, Value> known = new HashMap<>();
  private final Map<Value, Operation> metadata = new HashMap<>();

  Preheader(StructuredScop scop, Rewriter rewriter) {
    this.builder = OpBuilder.arith(rewriter).before(scop.entry());
    this.parameters = scop.mapping().parameters();
  }

  static OperationState newState(String name, OpBuilder builder) {
    return requireNonNull(Dialects.findOp(name)).newState(builder.ir);
  }

  private Value once(Object key, Supplier<Value> code) {
    Value value = known.get(key);
    if (value == null) {
      value = code.get();
      known.put(key, value);
    }
    return value;
  }

  Value constant(TypedAttribute value) {
    return once(value, () -> builder.constant(value));
  }

  Value index(long number) {
    return constant(IntegerAttribute.of(IndexType.INDEX, number));
  }

  Value poison(Type type) {
    return once(type, () -> builder.create(newState("ub.poison", builder).result(type)).result());
  }

  /** Returns a parameter as an index or a signed integer. */
  Value parameter(Symbol.Parameter parameter) {
    return once(parameter, () -> compute(parameter));
  }

  private Value compute(Symbol.Parameter parameter) {
    Object source = parameters.sourceOf(parameter);
    if (source instanceof DescriptorField field) {
      return field(field);
    } else if (source instanceof Parameters.Address address) {
      OperationState extract = newState("memref.extract_aligned_pointer_as_index", builder);
      return builder.intCast(
          builder.create(extract.operands(address.memref())).result(), WIDE, false);
    }
    return parameter.isSigned()
        ? (Value) source
        : builder.intCast((Value) source, IntegerType.I64, false);
  }

  Value field(DescriptorField field) {
    return once(field, () -> extract(field));
  }

  private Value extract(DescriptorField field) {
    Value memref = field.memref();
    if (field.part() == DescriptorField.Part.SIZE) {
      return builder
          .create(newState("memref.dim", builder).operands(memref, index(field.dimension())))
          .result();
    }
    Operation all = metadata.computeIfAbsent(memref, this::extractMetadata);
    return all.result(
        field.part() == DescriptorField.Part.OFFSET
            ? 1
            : 2 + MemRefType.of(memref).rank() + field.dimension());
  }

  private Operation extractMetadata(Value memref) {
    MemRefType type = MemRefType.of(memref);
    List<Type> results = new ArrayList<>(List.of(type.withShape(List.of(), null)));
    results.addAll(Collections.nCopies(1 + 2 * type.rank(), IndexType.INDEX));
    return builder.create(
        newState("memref.extract_strided_metadata", builder)
            .operands(memref)
            .types("results", results));
  }

  /** Computes a condition that is exact for any values of the parameters. */
  Value test(Constraint condition) {
    return new AstExprBuilder(
            builder,
            new PolynomialBounds(Map.of()),
            leaf -> parameter((Symbol.Parameter) leaf),
            new HashMap<>())
        .emit(condition);
  }

  /** Computes a condition that only says which of two equivalent versions is faster. */
  Value heuristic(Constraint condition) {
    Value holds = test(condition);
    NamedAttribute mark =
        new NamedAttribute(builder.ir.names().intern(Assembler.HEURISTIC), UnitAttribute.UNIT);
    requireNonNull(holds.definingOp()).setDiscardableAttrs(List.of(mark));
    return holds;
  }
}
