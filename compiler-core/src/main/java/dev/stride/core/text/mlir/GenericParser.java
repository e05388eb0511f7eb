package dev.stride.core.text.mlir;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.UnregisteredOp;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code "name"(operands)[successors] <properties> (regions) {attributes} : type}. */
final class GenericParser {
  private final MlirScanner in;
  private final Parsers parsers;
  private final Diagnostics diagnostics;
  private final Map<String, UnregisteredOp> undeclared = new HashMap<>();

  GenericParser(MlirScanner in, Parsers parsers, Diagnostics diagnostics) {
    this.in = in;
    this.parsers = parsers;
    this.diagnostics = diagnostics;
  }

  Operation operation() {
    int position = in.at;
    String name = in.string();
    DeclaredOp kind = Dialects.findOp(name);
    OperationState draft = kind == null ? null : kind.draft(in.context);
    Operation op =
        draft == null ? new Operation(in.context, undeclaredKind(name, position)) : draft.op();
    op.setPosition(position);
    List<UnresolvedOperand> operands = in.list('(', parsers.custom::operand, ')');
    if (in.peek() == '[') {
      op.setSuccessors(nonEmpty(in.list('[', parsers.custom::successor, ']'), "a successor"));
    }
    List<NamedAttribute> unknown = in.accept('<') ? properties(op, draft) : List.of();
    if (in.peek() == '(') {
      nonEmpty(in.list('(', () -> region(op), ')'), "a region");
    }
    List<NamedAttribute> attributes = parsers.custom.optionalDictionary();
    signature(op, operands);
    return draft == null
        ? op.setAttributes(attributes)
        : draft.attributes(merged(op, unknown, attributes)).finishGeneric();
  }

  private <T> List<T> nonEmpty(List<T> items, String what) {
    if (items.isEmpty()) {
      throw in.errorAt(in.previousEnd - 1, ErrorCode.SYNTAX, "expected " + what);
    }
    return items;
  }

  /** As in MLIR, only the llvm dialect of those that we know is open to further operations. */
  private UnregisteredOp undeclaredKind(String name, int position) {
    String dialect = name.substring(0, Math.max(0, name.indexOf('.')));
    if (name.isEmpty() || name.indexOf(0) >= 0) {
      throw in.errorAt(
          position,
          ErrorCode.SYNTAX,
          "the name of an operation cannot be empty or hold a zero byte");
    } else if (Dialects.isWhole(dialect) && !dialect.equals("llvm")) {
      String suggestion = Spelling.suggestion(name, Dialects.OPS.spellings());
      throw in.errorAt(
          position,
          ErrorCode.UNKNOWN_OPERATION,
          "the %s dialect has no operation '%s'%s",
          dialect,
          StringAttribute.decode(name),
          suggestion);
    }
    return undeclared.computeIfAbsent(name, UnregisteredOp::new);
  }

  /** Gives those that a declared operation does not have. */
  private List<NamedAttribute> properties(Operation op, @Nullable OperationState draft) {
    int position = in.at;
    Attribute properties = parsers.attributes.attribute();
    in.expect('>');
    if (draft == null) {
      op.setProperties(new UnregisteredOp.Kept(properties));
      return List.of();
    } else if (properties instanceof DictionaryAttribute dictionary
        && (draft.hasSlots() || dictionary.entries().isEmpty())) {
      return unknownProperties(op, draft.properties(dictionary.entries()), position);
    }
    throw in.errorAt(
        position,
        ErrorCode.INVALID_ATTRIBUTE,
        draft.hasSlots() ? "the properties of %s must be a dictionary" : "%s has no properties",
        op);
  }

  private List<NamedAttribute> unknownProperties(
      Operation op, List<NamedAttribute> unknown, int position) {
    for (NamedAttribute each : unknown) {
      String message = "'%s' has no property '%s', so it is kept as an attribute";
      diagnostics.warn(
          "unknown-property",
          position,
          message.formatted(op.kind(), Spelling.abbreviate(each.name().toString())));
    }
    return unknown;
  }

  /** A release of MLIR that has such a property reads it from the attributes as well. */
  private List<NamedAttribute> merged(
      Operation op, List<NamedAttribute> properties, List<NamedAttribute> attributes) {
    if (properties.isEmpty()) {
      return attributes;
    }
    List<NamedAttribute> all = new ArrayList<>(properties);
    all.addAll(attributes);
    all.sort(AttributeParser.BY_NAME);
    for (int index = 1; index < all.size(); index++) {
      Name name = all.get(index).name();
      if (name.equals(all.get(index - 1).name())) {
        throw in.errorAt(op.position(), ErrorCode.REDEFINITION, "%s is given '%s' twice", op, name);
      }
    }
    return all;
  }

  private Region region(Operation op) {
    Region region = op.addRegion(in.context);
    parsers.operations.region(region, List.of());
    return region;
  }

  private void signature(Operation op, List<UnresolvedOperand> operands) {
    in.expect(':');
    int position = in.at;
    if (!(parsers.types.type() instanceof FunctionalType type)) {
      throw in.errorAt(
          position, ErrorCode.SYNTAX, "expected a function type from the operands to the results");
    }
    op.setOperands(parsers.custom.resolve(operands, type.inputs()));
    for (Type result : type.results()) {
      op.addResult(in.context, result);
    }
  }
}
