package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operations of one future scope. They are gathered from the last to the first. */
final class VectorRun {
  private final PassContext context;
  private final Set<Operation> members = new HashSet<>();

  /** The scalar operations that stay outside, but that the scope needs to have run. */
  private final Set<Operation> inputs = new HashSet<>();

  private @Nullable Operation first;
  private @Nullable Operation last;
  private @Nullable Operation firstVectorOp;

  VectorRun(PassContext context) {
    this.context = context;
  }

  boolean isEmpty() {
    return members.isEmpty();
  }

  void add(Operation op, boolean isVector) {
    members.add(op);
    first = op;
    last = last == null ? op : last;
    firstVectorOp = isVector ? op : firstVectorOp;
  }

  /** Leaves an operation without effects outside, in front of the scope if that needs it. */
  void leaveOut(Operation op) {
    if (usesOf(op).stream()
        .map(use -> userBeside(op, use))
        .anyMatch(user -> members.contains(user) || inputs.contains(user))) {
      inputs.add(op);
    }
  }

  /** Returns the uses of an operation's results that would be outside the scope. */
  List<OpOperand> escapingUses(Operation op) {
    return usesOf(op).stream().filter(use -> !members.contains(userBeside(op, use))).toList();
  }

  static List<OpOperand> usesOf(Operation op) {
    List<OpOperand> uses = new ArrayList<>();
    op.results().forEach(result -> ((LocalValue) result).uses().forEach(uses::add));
    op.block().parent().context().budget().tick(1 + uses.size());
    return uses;
  }

  /** Returns the operation in the region of {@code op} that is or holds a user of its result. */
  static @Nullable Operation userBeside(Operation op, OpOperand use) {
    return Dominance.findAncestorOpInRegion(op.block().parent(), use.owner());
  }

  /** Wraps the run in a scope. Returns false, and does nothing, if it has no vector operation. */
  boolean wrap() {
    if (firstVectorOp == null) {
      return false;
    }
    context.applied(
        firstVectorOp,
        InferVPTOVecScope.SCOPES,
        "put a 'pto.vecscope' around the vector operations from this %s on",
        firstVectorOp);
    context.count(InferVPTOVecScope.SCOPES, 1);
    move(requireNonNull(first), requireNonNull(last).nextNode(), firstVectorOp);
    return true;
  }

  private void move(Operation from, @Nullable Operation end, Operation origin) {
    Rewriter rewriter = context.rewriter();
    Operation scope = PtoDialect.VECSCOPE.newState(context.ir()).at(origin).finish();
    Block body = new Block(context.ir());
    scope.body().append(body);
    rewriter.insertBefore(from, scope);
    Operation op = from;
    while (op != null && op != end) {
      Operation next = op.nextNode();
      if (members.contains(op)) {
        rewriter.moveToEnd(body, op);
      } else if (inputs.contains(op)) {
        rewriter.moveBefore(scope, op);
      }
      op = next;
    }
  }
}
