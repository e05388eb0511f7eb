package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list of operations that run in order, like {@code mlir::Block} and {@code llvm::BasicBlock}. It
 * ends in a terminator unless a {@link Trait} of its parent operation says otherwise.
 */
public final class Block {
  /** Estimates the memory for a block's edges and its nodes in the CFG and the dominator tree. */
  private static final int BYTES = 96;

  /** Order indices are this far apart, so that a few insertions need no renumbering. */
  private static final int ORDER_STRIDE = 32;

  private static final int NOT_POSTED = Integer.MIN_VALUE;

  private final int id;
  private int postedNumber = NOT_POSTED;
  private @Nullable Name name;
  private List<BlockArgument> arguments = List.of();
  private @Nullable Operation front;
  private @Nullable Operation back;
  private boolean isOrderValid = true;
  private boolean addressTaken;

  @Nullable Region parent;
  @Nullable Block prevNode;
  @Nullable Block nextNode;
  @Nullable BlockOperand firstUse;
  int index;

  /** Creates a block that is not in a region yet. */
  public Block(Context context) {
    this.id = context.nextId();
    context.budget().allocate(BYTES);
  }

  /** Creates a detached block with a name. The printer numbers the block if the name is null. */
  public static Block named(Context context, @Nullable Name name) {
    Block block = new Block(context);
    block.setName(name);
    return block;
  }

  /** Returns a dense id that is unique among the request's operations, values and blocks. */
  public int id() {
    return id;
  }

  /** Returns the block's node in its region's {@link FlowGraph}. Only the entry block has 0. */
  public int index() {
    return index;
  }

  public @Nullable Name name() {
    return name;
  }

  public void setName(@Nullable Name name) {
    this.name = name;
  }

  /** Marks a block of posted LLVM IR. The number matters only if the block has no name. */
  public void markPosted(int number) {
    postedNumber = number;
  }

  /** Returns true for a block of posted LLVM IR, and false for one that a pass made. */
  public boolean isPosted() {
    return postedNumber != NOT_POSTED;
  }

  public int postedNumber() {
    return postedNumber;
  }

  public boolean isAttached() {
    return parent != null;
  }

  public Region parent() {
    return requireNonNull(parent);
  }

  /** Returns true if a constant such as {@code blockaddress} refers to this block. */
  public boolean hasAddressTaken() {
    return addressTaken;
  }

  public void markAddressTaken() {
    addressTaken = true;
  }

  public @Nullable Block nextNode() {
    return nextNode;
  }

  public List<BlockArgument> arguments() {
    return arguments;
  }

  public BlockArgument addArgument(Context context, Type type) {
    if (arguments.isEmpty()) {
      arguments = new ArrayList<>(4);
    }
    BlockArgument argument = new BlockArgument(context, type, this, arguments.size());
    arguments.add(argument);
    return argument;
  }

  /** Erases the arguments with these indices. The caller must remove their uses. */
  public void eraseArguments(BitSet indices) {
    List<BlockArgument> kept = new ArrayList<>();
    for (BlockArgument argument : arguments) {
      if (!indices.get(argument.argNumber)) {
        argument.argNumber = kept.size();
        kept.add(argument);
      }
    }
    arguments = kept;
  }

  /** Unlinks this empty block. An entry block may be erased only if it is the only block. */
  public void erase() {
    parent().remove(this);
  }

  public @Nullable Operation front() {
    return front;
  }

  public @Nullable Operation back() {
    return back;
  }

  /** Returns the last operation. The block must not be empty. */
  public Operation terminator() {
    return requireNonNull(back);
  }

  /** Returns the first operation that is neither a phi nor a debug record. */
  public Operation firstNonPhiOrDbg() {
    Operation op = requireNonNull(front);
    while (op.nextNode != null && (op.hasTrait(Trait.PHI) || op.hasTrait(Trait.DEBUG))) {
      op = op.nextNode;
    }
    return op;
  }

  /** Returns the newest incoming edge, or null. {@link BlockOperand#nextUse} gives older ones. */
  public @Nullable BlockOperand firstUse() {
    return firstUse;
  }

  public void append(Operation op) {
    insertBefore(null, op);
  }

  /** Inserts a detached operation before {@code successor}, or at the end if that is null. */
  public void insertBefore(@Nullable Operation successor, Operation op) {
    Operation predecessor = successor == null ? back : successor.prevNode;
    op.block = this;
    link(predecessor, op);
    link(op, successor);
    assignOrder(op);
    if (op.numSuccessors() > 0) {
      invalidateCfg();
    }
  }

  void remove(Operation op) {
    link(op.prevNode, op.nextNode);
    op.block = null;
    op.prevNode = null;
    op.nextNode = null;
  }

  private void link(@Nullable Operation before, @Nullable Operation after) {
    if (before == null) {
      front = after;
    } else {
      before.nextNode = after;
    }
    if (after == null) {
      back = before;
    } else {
      after.prevNode = before;
    }
  }

  private void assignOrder(Operation op) {
    Operation before = op.prevNode;
    Operation after = op.nextNode;
    if (before == null) {
      op.orderIndex = after == null ? 0 : after.orderIndex - ORDER_STRIDE;
    } else {
      op.orderIndex =
          before.orderIndex
              + (after == null ? ORDER_STRIDE : (after.orderIndex - before.orderIndex) / 2);
    }
    isOrderValid &=
        (before == null || before.orderIndex < op.orderIndex)
            && (after == null || op.orderIndex < after.orderIndex);
  }

  void recomputeOrderIfInvalid() {
    if (!isOrderValid) {
      int order = 0;
      for (Operation op = front; op != null; op = op.nextNode) {
        op.orderIndex = order;
        order += ORDER_STRIDE;
      }
      isOrderValid = true;
    }
  }

  void invalidateCfg() {
    if (parent != null) {
      parent.invalidateCfg();
    }
  }

  /** Returns the id, so that hash tables iterate in the same order on every run. */
  @Override
  public int hashCode() {
    return id;
  }
}
