package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.UnregisteredOp;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints an operation in the generic form, from its name to its type. */
final class GenericPrinter {
  private final OperationPrinter out;
  private final AliasState aliases;

  GenericPrinter(OperationPrinter out, AliasState aliases) {
    this.out = out;
    this.aliases = aliases;
  }

  /** Prints the operation. As in mlir-opt, aliases are numbered in regions, types, attributes. */
  void print(Operation op, @Nullable DeclaredOp kind) {
    List<Value> operands = Values.writtenOperands(op);
    out.string(op.kind().name()).text('(').values(operands).text(')');
    if (op.numSuccessors() > 0) {
      out.text('[').list(op.successors(), out::block).text(']');
    }
    List<Object> inProperties = aliases.defer(() -> printProperties(op, kind));
    if (!op.regions().isEmpty()) {
      out.text(" (")
          .list(op.regions(), region -> out.region(region, OpAsmPrinter.RegionStyle.WHOLE))
          .text(')');
    }
    List<InherentAttribute> slots =
        kind == null || kind.hasProperties() ? List.of() : kind.schema().slots();
    List<Object> inAttributes =
        aliases.defer(() -> out.printDictionary(op, slots, true, op.discardableAttrs(), " {"));
    out.text(" : ").functionalType(Values.types(operands), Values.types(op.results()));
    if (kind != null) {
      inProperties.forEach(aliases::visit);
    } else {
      // mlir-opt gives no aliases here, but nodes may be too large to print in full.
      inProperties.stream().filter(NodeAttribute.class::isInstance).forEach(aliases::visit);
    }
    inAttributes.forEach(aliases::visit);
  }

  private void printProperties(Operation op, @Nullable DeclaredOp kind) {
    if (op.properties() instanceof UnregisteredOp.OpaqueProperties kept && kept.areWritten()) {
      out.text(" <").attribute(kept.properties()).text('>');
    } else if (kind != null
        && kind.hasProperties()
        && out.printDictionary(op, kind.schema().slots(), true, List.of(), " <{")) {
      out.text('>');
    }
  }
}
