package dev.stride.core.dialect.linalg;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.UnregisteredOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of a {@code linalg.map} or {@code linalg.reduce} that is one operation on its arguments,
 * written {@code { arith.addf }}. A map leaves its output out, and a reduction takes it first.
 */
record ShortBody(String name, List<NamedAttribute> attributes) {
  /** Reads the braces, or returns null if none comes next. */
  static @Nullable ShortBody read(OpAsmParser in) {
    if (!in.accept('{')) {
      return null;
    }
    int position = in.position();
    String name = in.word("the name of an operation");
    if (PayloadOps.find(name) == null && !name.startsWith("complex.")) {
      String format = "only an operation of arith, math, index or complex can stand here, not '%s'";
      throw in.error(position, format, name);
    }
    ShortBody body = new ShortBody(name, in.optionalDictionary());
    in.expect('}');
    return body;
  }

  private static List<Value> operandsIn(Block body, boolean accumulates) {
    List<Value> operands = new ArrayList<>(body.arguments());
    Value output = operands.remove(operands.size() - 1);
    if (accumulates) {
      operands.add(0, output);
    }
    return operands;
  }

  void build(OperationState owner, List<Type> elements, boolean accumulates) {
    Context context = owner.context();
    Block body = LinalgSyntax.addBody(owner, elements);
    DeclaredOp kind = PayloadOps.find(name);
    OperationState state = kind == null ? null : kind.newState(context).attributes(attributes);
    Operation op = state != null ? state.op() : new Operation(context, new UnregisteredOp(name));
    op.withLocOf(owner.op()).setOperands(operandsIn(body, accumulates));
    op.addResult(context, elements.get(elements.size() - 1));
    if (state == null) {
      op.setDiscardableAttrs(attributes);
    }
    body.append(state == null ? op : state.finishGeneric());
    LinalgSyntax.appendYield(body, owner, op.result());
  }

  /** Prints the braces and returns true, if the body has this form. */
  static boolean print(Operation owner, boolean accumulates, OpAsmPrinter out) {
    Block body = owner.body().entry();
    Operation op = requireNonNull(body.front());
    DeclaredOp kind = PayloadOps.find(op.kind().name());
    boolean isShort =
        kind != null
            && op.nextNode() == body.terminator()
            && op.numOperands() > 0
            && op.operands().equals(operandsIn(body, accumulates))
            && op.numResults() == 1
            && body.terminator().operands().equals(List.of(op.result()))
            && body.terminator().discardableAttrs().isEmpty();
    if (isShort) {
      out.text(" { ").text(op.kind().name());
      out.attributes(op, requireNonNull(kind).schema().slots(), " {").text(" }");
    }
    return isShort;
  }
}
