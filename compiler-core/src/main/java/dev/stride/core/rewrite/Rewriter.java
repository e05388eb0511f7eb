package dev.stride.core.rewrite;

import dev.stride.core.dialect.affine.AffineValidity;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.DebugValueUser;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Edits the IR like {@code mlir::RewriterBase}, salvages debug records and counts operations. */
public final class Rewriter {
  /** Is told of each edit, like {@code mlir::RewriterBase::Listener}. */
  interface Listener {
    /** Reports that an operation was inserted or modified, or has other operands. */
    void notifyChanged(Operation op);

    /** Reports that a value is about to lose a use. */
    void notifyUseDropped(Value value);

    /** Reports that an operation of this block is about to be erased. */
    void notifyErasing(Block block);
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

  /** Creates a rewriter that shares symbol tables, so that not every function indexes them. */
  public Rewriter(Context context, SymbolTableCollection symbols) {
    this.symbols = symbols;
    this.context = context;
  }

  public Context context() {
    return context;
  }

  /** Returns the symbol tables. They stay valid, since no pass changes MLIR's symbols. */
  public SymbolTableCollection symbols() {
    return symbols;
  }

  /** Returns a pattern's cache, made on first use. Its contents must survive any rewrite. */
  public <T> T memo(Class<T> type, Supplier<T> factory) {
    if (memos == null) {
      memos = new HashMap<>();
    }
    return type.cast(memos.computeIfAbsent(type, key -> factory.get()));
  }

  /** Returns a checker of affine operands that caches its answers and is told of each edit. */
  public AffineValidity affineValidity() {
    if (validity == null) {
      validity = AffineValidity.strict(context.budget());
    }
    return validity;
  }

  private void invalidate(Operation op) {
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

  /** Returns the net number of operations added, not counting debug records. */
  public int growth() {
    return growth;
  }

  /** Inserts a new operation. Operations in its regions must have been counted already. */
  public void insertBefore(Operation successor, Operation op) {
    insert(successor.block(), successor, op);
  }

  /** Inserts a new operation at the end of a block. */
  public void append(Block block, Operation op) {
    insert(block, null, op);
  }

  void insert(Block block, @Nullable Operation successor, Operation op) {
    block.insertBefore(successor, op);
    growth += op.hasTrait(Trait.DEBUG) ? 0 : 1;
    noteChange(op);
  }

  public void moveBefore(Operation successor, Operation op) {
    invalidate(op);
    op.remove();
    successor.block().insertBefore(successor, op);
    noteChange();
  }

  public void moveToEnd(Block block, Operation op) {
    invalidate(op);
    op.remove();
    block.append(op);
    noteChange();
  }

  /** Runs a change that inserts and erases no operation. The listener is not told. */
  public void modify(Runnable change) {
    change.run();
    validity = null;
    noteChange();
  }

  /** Runs a change to one operation, such as to its operands, and tells the listener. */
  public void modify(Operation op, Runnable change) {
    releaseOperands(op);
    change.run();
    noteChange(op);
  }

  /** Replaces all uses of a value, including those by debug records. */
  public void replaceAllUses(Value value, Value replacement) {
    LocalValue local = (LocalValue) value;
    if (value == replacement) {
      return;
    }
    for (OpOperand use = local.firstUse(); validity != null && use != null; use = use.nextUse()) {
      invalidate(use.owner());
    }
    if (listener != null) {
      listener.notifyUseDropped(value);
      for (OpOperand use = local.firstUse(); use != null; use = use.nextUse()) {
        listener.notifyChanged(use.owner());
      }
    }
    context.budget().tick(local.replaceAllUsesWith(replacement));
    noteChange();
  }

  /** Replaces the uses of an operation's only result, and erases the operation. */
  public void replaceOp(Operation op, Value replacement) {
    replaceAllUses(op.result(), replacement);
    erase(op);
  }

  /**
   * Replaces the uses of each result, and erases the operation. In unreachable code an operation
   * may turn out to be its own replacement, and then it stays.
   */
  public void replaceOp(Operation op, List<? extends Value> replacements) {
    boolean stays = false;
    for (int index = 0; index < op.numResults(); index++) {
      replaceAllUses(op.result(index), replacements.get(index));
      stays |= replacements.get(index).definingOp() == op;
    }
    if (!stays) {
      erase(op);
    }
  }

  /** Replaces an operation by a detached one that has as many results. */
  public void replaceOpWithNew(Operation op, Operation replacement) {
    insertBefore(op, replacement);
    replaceOp(op, replacement.results());
  }

  /**
   * Moves all of a block but its terminator before an operation.
   *
   * @param arguments the replacements for the block's arguments
   * @return the operands of the terminator, which is left behind
   */
  public List<Value> inlineBlockBefore(
      Operation successor, Block block, List<? extends Value> arguments) {
    for (BlockArgument argument : block.arguments()) {
      replaceAllUses(argument, arguments.get(argument.argNumber()));
    }
    for (Operation op = block.front(); op != null && op != block.back(); op = block.front()) {
      moveBefore(successor, op);
    }
    return block.terminator().operands();
  }

  /** Erases an operation with unused results, and salvages the debug records that mention them. */
  public void erase(Operation op) {
    for (int index = 0; index < op.numResults(); index++) {
      salvageDebugUses(op.result(index));
    }
    discard(op);
  }

  /** Erases an operation without checking for uses. The caller must erase its users too. */
  public void discard(Operation op) {
    if (listener != null) {
      listener.notifyErasing(op.block());
    }
    forget(op);
    for (int index = 0; index < op.regions().size(); index++) {
      op.regions().get(index).walk(this::forget);
    }
    op.erase();
    noteChange();
  }

  /** Erases a block. The caller must also erase all that branches to it or uses its values. */
  public void erase(Block block) {
    for (Operation op = block.back(); op != null; op = block.back()) {
      discard(op);
    }
    block.erase();
    noteChange();
  }

  private void forget(Operation op) {
    growth -= op.hasTrait(Trait.DEBUG) ? 0 : 1;
    releaseOperands(op);
  }

  private void releaseOperands(Operation op) {
    for (int index = 0; listener != null && index < op.numOperands(); index++) {
      listener.notifyUseDropped(op.operand(index));
    }
  }

  private void salvageDebugUses(OpResult result) {
    if (result.hasUses()) {
      throw new IllegalStateException("erasing a " + result.owner().kind() + " that is still used");
    }
    for (OpOperand use = result.firstDebugUse(); use != null; use = result.firstDebugUse()) {
      context.budget().tick();
      ((DebugValueUser) use.owner().kind()).salvage(context, use);
    }
  }

  private void noteChange(Operation op) {
    invalidate(op);
    if (listener != null) {
      listener.notifyChanged(op);
    }
    noteChange();
  }

  private void noteChange() {
    context.budget().tick();
    changed = true;
  }
}
