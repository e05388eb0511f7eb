package dev.stride.core.interpret;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.instruction.AtomicRMWOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.pto.PtoType;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Guesses the pointee type of a pointer parameter from the first access derived from it. */
public final class PointeeTypeInference {

  private final Deque<LocalValue> pending = new ArrayDeque<>();
  private final Set<Value> seen = new HashSet<>();

  private PointeeTypeInference() {}

  /** Returns the first scalar type within the accessed type, or null if no access is found. */
  public static @Nullable Type of(BlockArgument parameter, Program program) {
    if (parameter.type() instanceof PtoType.Address address) {
      return address.element();
    }
    PointeeTypeInference search = new PointeeTypeInference();
    search.follow(parameter);
    while (!search.pending.isEmpty()) {
      for (OpOperand use = search.pending.remove().firstUse(); use != null; use = use.nextUse()) {
        program.module().context().budget().tick();
        Type accessed = search.visit(use);
        if (accessed != null) {
          ValueLayout layout = program.layout(accessed);
          while (!layout.isScalar() && !layout.members().isEmpty()) {
            layout = layout.member(0);
          }
          return layout.isScalar() ? layout.type() : null;
        }
      }
    }
    return null;
  }

  private void follow(Value value) {
    if (value instanceof LocalValue local
        && value.type() instanceof PointerType
        && seen.add(value)) {
      pending.add(local);
    }
  }

  private @Nullable Type visit(OpOperand use) {
    Operation user = use.owner();
    if (user.kind() == LoadOp.KIND || user.kind() == AtomicRMWOp.KIND) {
      return user.result().type();
    } else if (user.kind() == StoreOp.KIND) {
      if (use.operandNumber() == StoreOp.ADDRESS) {
        return user.operand(0).type();
      }
      followLoadsOf(user.operand(StoreOp.ADDRESS));
    } else if (user.kind() instanceof CallOp) {
      FunctionHeader callee = Calls.calledFunction(user);
      Region body = callee == null ? null : requireNonNull(callee.symbol().definition()).body();
      if (body != null
          && !body.isEmpty()
          && use.operandNumber() > 0
          && use.operandNumber() <= body.entry().arguments().size()) {
        follow(body.entry().arguments().get(use.operandNumber() - 1));
      }
    } else {
      user.results().forEach(this::follow);
      user.successors().forEach(block -> block.arguments().forEach(this::follow));
    }
    return null;
  }

  /** Follows a pointer through a stack slot, where unoptimised code keeps its parameters. */
  private void followLoadsOf(Value variable) {
    OpOperand first =
        variable instanceof LocalValue local && seen.add(local) ? local.firstUse() : null;
    for (OpOperand use = first; use != null; use = use.nextUse()) {
      if (use.owner().kind() == LoadOp.KIND) {
        follow(use.owner().result());
      }
    }
  }
}
