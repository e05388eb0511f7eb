package dev.stride.core.rewrite;

import dev.stride.core.dialect.affine.AffineValidity;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.DebugValueUser;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Use;
import dev.stride.core.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Edits one function or module for a pass, and keeps debug records and counts in step. */
public final class Rewriter {
  /** Hears of each edit. */
  interface Listener {
    /** The operation is new, was changed, or has other operands. */
    void changed(Operation op);

    /** The value is about to lose a use. */
    void released(Value value);

    /** An operation is about to leave this block. */
    void shrinks(Block block);
  }

  private final Context context;
  private final SymbolTableCollection symbols;
  private @Nullable Map<Class<?>, Object> memos;
  private @Nullable AffineValidity validity;
  private @Nullable Listener listener;
  private boolean changed;
  private int growth;

  public Rewriter(Context context) {
    this(context, new SymbolTableCollection());
  }

  /** The rewriters of a module's functions share its symbols, or each would index them anew. */
  public Rewriter(Context context, SymbolTableCollection symbols) {
    this.symbols = symbols;
    this.context = context;
  }

  public Context context() {
    return context;
  }

  /** No pass adds, erases or renames MLIR's symbols, so what this has found stays true. */
  public SymbolTableCollection symbols() {
    return symbols;
  }

  /** What a pattern keeps between its calls. It must stay true whatever is rewritten. */
  public <T> T memo(Class<T> type, Supplier<T> maker) {
    if (memos == null) {
      memos = new HashMap<>();
    }
    return type.cast(memos.computeIfAbsent(type, key -> maker.get()));
  }

  /** One that is told of each edit, so that a chain of indices is not walked anew for each use. */
  public AffineValidity affineValidity() {
    if (validity == null) {
      validity = AffineValidity.strict(context.budget());
    }
    return validity;
  }

  private void outdate(Operation op) {
    if (validity != null) {
      validity.forget(op);
    }
  }

  void setListener(@Nullable Listener listener) {
    this.listener = listener;
  }

  public boolean hasChanged() {
    return changed;
  }

  /** How many more operations there are than before, debug records aside. */
  public int growth() {
    return growth;
  }

  /** Inserts a new operation. What its regions hold has been counted already. */
  public void insertBefore(Operation successor, Operation op) {
    insert(successor.block(), successor, op);
  }

  /** Inserts a new operation at the end of a block. */
  public void append(Block block, Operation op) {
    insert(block, null, op);
  }

  void insert(Block block, @Nullable Operation successor, Operation op) {
    block.insertBefore(successor, op);
    growth += op.is(Trait.DEBUG) ? 0 : 1;
    noteChange(op);
  }

  public void moveBefore(Operation successor, Operation op) {
    outdate(op);
    op.detach();
    successor.block().insertBefore(successor, op);
    noteChange();
  }

  public void moveToEnd(Block block, Operation op) {
    outdate(op);
    op.detach();
    block.append(op);
    noteChange();
  }

  /** Makes a change to an operation that stays where it is. */
  public void modify(Runnable change) {
    change.run();
    validity = null;
    noteChange();
  }

  /** Changes an operation, its operands perhaps, where it is. */
  public void modify(Operation op, Runnable change) {
    releaseOperands(op);
    change.run();
    noteChange(op);
  }

  /** Points all uses of a value at another. */
  public void replaceUses(Value value, Value replacement) {
    LocalValue local = (LocalValue) value;
    if (value == replacement) {
      return;
    }
    for (Use use = local.firstUse(); validity != null && use != null; use = use.next()) {
      outdate(use.owner());
    }
    if (listener != null) {
      listener.released(value);
      for (Use use = local.firstUse(); use != null; use = use.next()) {
        listener.changed(use.owner());
      }
    }
    context.budget().tick(local.replaceUsesWith(replacement));
    noteChange();
  }

  /** Points all uses of the operation's one result at {@code replacement}, and erases it. */
  public void replace(Operation op, Value replacement) {
    replaceUses(op.result(), replacement);
    erase(op);
  }

  /**
   * Points the uses of each result at its replacement, and erases the operation. In unreachable
   * code it may turn out to be its own replacement, and then it stays.
   */
  public void replace(Operation op, List<? extends Value> replacements) {
    boolean stays = false;
    for (int index = 0; index < op.resultCount(); index++) {
      replaceUses(op.result(index), replacements.get(index));
      stays |= replacements.get(index).definingOp() == op;
    }
    if (!stays) {
      erase(op);
    }
  }

  /** Inserts a new operation with as many results in the place of another. */
  public void replaceWithNew(Operation op, Operation replacement) {
    insertBefore(op, replacement);
    replace(op, replacement.results());
  }

  /**
   * Moves all but the terminator of a block before an operation.
   *
   * @param arguments what the block's arguments become
   * @return the operands of the terminator, which is left behind
   */
  public List<Value> inlineBefore(
      Operation successor, Block block, List<? extends Value> arguments) {
    for (BlockArgument argument : block.arguments()) {
      replaceUses(argument, arguments.get(argument.index()));
    }
    for (Operation op = block.first(); op != null && op != block.last(); op = block.first()) {
      moveBefore(successor, op);
    }
    return block.terminator().operands();
  }

  /** Erases an operation whose results only debug records still use. */
  public void erase(Operation op) {
    for (int index = 0; index < op.resultCount(); index++) {
      release(op.result(index));
    }
    discard(op);
  }

  /** Erases operations whose results only other such operations use. */
  public void discard(Operation op) {
    if (listener != null) {
      listener.shrinks(op.block());
    }
    forget(op);
    for (int index = 0; index < op.regions().size(); index++) {
      op.regions().get(index).walk(this::forget);
    }
    op.erase();
    noteChange();
  }

  /** Erases blocks that only such blocks branch to or use the values of. */
  public void erase(Block block) {
    for (Operation op = block.last(); op != null; op = block.last()) {
      discard(op);
    }
    block.erase();
    noteChange();
  }

  private void forget(Operation op) {
    growth -= op.is(Trait.DEBUG) ? 0 : 1;
    releaseOperands(op);
  }

  private void releaseOperands(Operation op) {
    for (int index = 0; listener != null && index < op.operandCount(); index++) {
      listener.released(op.operand(index));
    }
  }

  private void release(OpResult result) {
    if (result.isUsed()) {
      throw new IllegalStateException("erasing a " + result.owner().kind() + " that is still used");
    }
    for (Use use = result.firstDebugUse(); use != null; use = result.firstDebugUse()) {
      context.budget().tick();
      ((DebugValueUser) use.owner().kind()).outlive(context, use);
    }
  }

  private void noteChange(Operation op) {
    outdate(op);
    if (listener != null) {
      listener.changed(op);
    }
    noteChange();
  }

  private void noteChange() {
    context.budget().tick();
    changed = true;
  }
}
