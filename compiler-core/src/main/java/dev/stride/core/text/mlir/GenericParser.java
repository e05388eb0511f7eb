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
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.Spelling;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses {@code "name"(operands)[successors] <properties> (regions) {attributes} : type}. */
final class GenericParser extends Parser {

  GenericParser(ParserState state) {
    super(state);
  }

  Operation parse() {
    int position = in.at;
    String name = in.readString();
    DeclaredOp kind = Dialects.findOp(name);
    OperationState opState = kind == null ? null : kind.newState(in.context);
    Operation op =
        opState == null
            ? new Operation(in.context, unregisteredKind(name, position))
            : opState.op();
    op.setPosition(position);
    List<UnresolvedOperand> operands = in.list('(', state.custom::operand, ')');
    if (in.peek() == '[') {
      op.setSuccessors(nonEmpty(in.list('[', state.custom::successor, ']'), "a successor"));
    }
    List<NamedAttribute> unknown = in.accept('<') ? parseProperties(op, opState) : List.of();
    if (in.peek() == '(') {
      nonEmpty(in.list('(', () -> parseRegion(op), ')'), "a region");
    }
    List<NamedAttribute> attributes = state.custom.optionalDictionary();
    parseSignature(op, operands);
    return opState == null
        ? op.setDiscardableAttrs(attributes)
        : opState.attributes(merged(op, unknown, attributes)).finishGeneric();
  }

  private <T> List<T> nonEmpty(List<T> items, String what) {
    if (items.isEmpty()) {
      throw in.syntaxError(in.previousEnd - 1, "expected " + what);
    }
    return items;
  }

  /** Returns the kind of an unregistered op. Of the known dialects only llvm allows one. */
  UnregisteredOp unregisteredKind(String name, int position) {
    String dialect = name.substring(0, Math.max(0, name.indexOf('.')));
    if (name.isEmpty() || name.indexOf(0) >= 0) {
      throw in.syntaxError(
          position, "the name of an operation cannot be empty or hold a zero byte");
    } else if (Dialects.isComplete(dialect) && !dialect.equals("llvm")) {
      String suggestion = Spelling.suggestion(name, Dialects.OPS.spellings());
      String format = "the %s dialect has no operation '%s'%s";
      throw in.errorAt(
          position,
          ErrorCode.UNKNOWN_OPERATION,
          format,
          dialect,
          StringAttribute.decode(name),
          suggestion);
    }
    return state.tables.unregistered.computeIfAbsent(name, UnregisteredOp::new);
  }

  /** Parses the properties, and returns those that the registered operation does not have. */
  private List<NamedAttribute> parseProperties(Operation op, @Nullable OperationState opState) {
    int position = in.at;
    Attribute properties = state.attributes.parse();
    in.expect('>');
    if (opState == null) {
      op.setProperties(new UnregisteredOp.OpaqueProperties(properties, null));
      return List.of();
    } else if (properties instanceof DictionaryAttribute dictionary
        && (opState.hasSlots() || dictionary.entries().isEmpty())) {
      return unknownProperties(op, opState.properties(dictionary.entries()), position);
    }
    String format =
        opState.hasSlots() ? "the properties of %s must be a dictionary" : "%s has no properties";
    throw in.errorAt(position, ErrorCode.INVALID_ATTRIBUTE, format, op);
  }

  private List<NamedAttribute> unknownProperties(
      Operation op, List<NamedAttribute> unknown, int position) {
    for (NamedAttribute each : unknown) {
      String message = "'%s' has no property '%s', so it is kept as an attribute";
      state.diagnostics.warn(
          "unknown-property",
          position,
          message.formatted(op.kind(), Spelling.abbreviate(each.name().toString())));
    }
    return unknown;
  }

  /** Merges unknown properties into the attributes, where a newer MLIR also looks for them. */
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
        throw in.redefinition(op.position(), "%s is given '%s' twice", op, name);
      }
    }
    return all;
  }

  private Region parseRegion(Operation op) {
    Region region = op.addRegion(in.context);
    state.operations.parseRegion(region, List.of());
    return region;
  }

  private void parseSignature(Operation op, List<UnresolvedOperand> operands) {
    in.expect(':');
    int position = in.at;
    if (!(state.types.parse() instanceof FunctionalType type)) {
      throw in.syntaxError(position, "expected a function type from the operands to the results");
    }
    op.setOperands(state.custom.resolve(operands, type.inputs()));
    for (Type result : type.results()) {
      op.addResult(in.context, result);
    }
  }
}
