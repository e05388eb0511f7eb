package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.NameTable;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The one declaration behind all named operations. They share their syntax, and differ in their
 * indexing maps and in their body.
 *
 * @param inputs the number of inputs, which may depend on the attributes
 */
record NamedOp(ToIntFunction<NamedOp.Attributes> inputs, Body body) {
  /** MLIR caches the maps of some operations under this name. Only the generic form shows it. */
  static final String MEMOIZED = "linalg.memoized_indexing_maps";

  /** The inherent attributes of an operation, which may still be in the making. */
  @FunctionalInterface
  interface Attributes {
    @Nullable Attribute get(String name);
  }

  /** Gives what the body yields, from the elements of the inputs and that of the one output. */
  @FunctionalInterface
  interface Body {
    Payload of(List<Payload> in, Payload out, Attributes attributes);
  }

  /** Declares the syntax after {@code prefix}, and the numbers of operands. */
  Declaration declare(String name, String prefix) {
    return Declaration.of("linalg." + name)
        .with(LinalgSyntax::withInputsAndOutputs)
        .custom("operands", this::read, NamedOp::print)
        .format(prefix + "$operands")
        .printableIf(this::hasOwnBody)
        .verifier(
            op -> {
              int expected = inputs.applyAsInt(slot -> Ops.find(op, slot));
              if (Ops.values(op, "inputs").size() != expected || op.numOperands() != expected + 1) {
                throw VerifierException.of(op, "%s takes %s inputs and one output", op, expected);
              }
            });
  }

  private Payload payload(List<Type> elements, Attributes attributes) {
    List<Payload> all =
        Lists.tabulate(elements.size(), at -> new Payload.Argument(at, elements.get(at)));
    return body.of(all.subList(0, all.size() - 1), all.get(all.size() - 1), attributes);
  }

  private void read(OpAsmParser in, OperationState state) {
    List<NamedAttribute> attributes = new ArrayList<>();
    int position = in.position();
    LinalgSyntax.Operands operands = LinalgSyntax.Operands.read(in, attributes);
    attributes.addAll(in.optionalDictionary());
    LinalgSyntax.setAttributes(in, state, attributes);
    state.operands("inputs", operands.inputs()).operands("outputs", operands.outputs());
    state.types("results", in.accept("->") ? in.resultTypes() : List.of());
    int expected = inputs.applyAsInt(state::get);
    if (operands.inputs().size() != expected || operands.outputs().size() != 1) {
      throw in.error(position, "%s takes %s inputs and one output", state.op(), expected);
    }
    Payload payload = payload(operands.elements(), state::get);
    if (payload instanceof Payload.Invalid invalid) {
      String format = "%s cannot apply '%s' to elements of type %s";
      throw in.error(position, format, state.op(), invalid.function(), invalid.type());
    }
    Block block = LinalgSyntax.addBody(state, operands.elements());
    LinalgSyntax.appendYield(block, state, payload.build(block, state));
  }

  /**
   * Returns true unless the generic form gave the operation a body that its name does not imply.
   */
  private boolean hasOwnBody(Operation op) {
    Block block = op.body().entry();
    Operation terminator = block.terminator();
    for (Operation inner = block.front();
        inner != null && inner != terminator;
        inner = inner.nextNode()) {
      if (!inner.hasUses()) {
        return false;
      }
    }
    return terminator.discardableAttrs().isEmpty()
        && payload(Values.types(block.arguments()), slot -> Ops.find(op, slot))
            .describes(terminator.operand(0), block);
  }

  private static void print(Operation op, OpAsmPrinter out) {
    NameTable names = op.body().context().names();
    List<NamedAttribute> shown = new ArrayList<>(op.discardableAttrs());
    shown.removeIf(entry -> entry.name().is(MEMOIZED));
    for (InherentAttribute slot : ((DeclaredOp) op.kind()).attrDictSlots()) {
      Attribute value = slot.get(op);
      if (value != null) {
        shown.add(new NamedAttribute(names.intern(slot.name()), value));
      }
    }
    shown.sort(Comparator.comparing(entry -> entry.name().toLatin1()));
    LinalgSyntax.printOperands(op, out.optionalDictionary(shown));
    if (op.numResults() > 0) {
      out.text(" -> ").resultTypes(Values.types(op.results()));
    }
  }

  /** Adds the cache of the maps to a new operation, or checks the one that it was posted with. */
  static void memoize(OperationState state, List<AffineMap> maps) {
    Operation op = state.op();
    NamedAttribute cache =
        new NamedAttribute(state.context().names().intern(MEMOIZED), LinalgSyntax.array(maps));
    List<NamedAttribute> entries = new ArrayList<>(op.discardableAttrs());
    if (entries.stream().noneMatch(entry -> entry.name().is(MEMOIZED))) {
      entries.add(cache);
      entries.sort(Comparator.comparing(entry -> entry.name().toLatin1()));
      op.setDiscardableAttrs(entries);
    }
    Ops.require(op, entries.contains(cache), "'" + MEMOIZED + "' are not the maps of %s");
  }
}
