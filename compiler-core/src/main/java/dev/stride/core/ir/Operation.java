package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.Lists;
import dev.stride.core.support.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An instruction, function, global or module, like {@code mlir::Operation}. Its {@link OpKind}
 * defines what it does.
 *
 * <p>Readers build IR with the methods here. Passes edit it through the rewriter, which invalidates
 * cached analyses.
 */
public final class Operation {
  private static final OpOperand[] NO_USES = {};
  private static final BlockOperand[] NO_EDGES = {};
  private static final @Nullable Attribute[] NO_ATTRS = {};

  /** Holds what few operations have, so that the others pay for only one field. */
  private record Extras(List<OpResult> results, List<Region> regions) {
    static final Extras NONE = new Extras(List.of(), List.of());
  }

  private final OpKind kind;
  private final int id;
  private int flags;
  private int position = SourceText.NO_POSITION;
  private BlockOperand[] blockOperands = NO_EDGES;
  private Properties properties = Properties.NONE;
  private @Nullable Attribute[] inherentAttrs = NO_ATTRS;
  private List<NamedAttribute> discardableAttrs = List.of();
  private @Nullable Attribute loc;

  // Most operations have at most two operands and one result, and then need no array or list.
  private @Nullable OpOperand firstOperand;
  private @Nullable OpOperand secondOperand;
  private OpOperand[] extraOperands = NO_USES;
  private int numExtraOperands;
  private @Nullable OpResult firstResult;
  private Extras extras = Extras.NONE;

  @Nullable Block block;
  @Nullable Operation prevNode;
  @Nullable Operation nextNode;

  /** Increases along the block, unless the block has marked its order as invalid. */
  int orderIndex;

  /** Creates an operation that is not in a block yet. */
  public Operation(Context context, OpKind kind) {
    this.kind = kind;
    this.id = context.nextId();
  }

  public OpKind kind() {
    return kind;
  }

  public boolean hasTrait(Trait trait) {
    return kind.hasTrait(trait);
  }

  /** Returns a dense id that is unique among the request's operations, values and blocks. */
  public int id() {
    return id;
  }

  /** Returns bits that the dialect defines, such as {@code nsw} or {@code volatile}. */
  public int flags() {
    return flags;
  }

  public boolean hasFlag(int flag) {
    return (flags & flag) != 0;
  }

  public Operation setFlags(int flags) {
    this.flags = flags;
    return this;
  }

  public Properties properties() {
    return properties;
  }

  public Operation setProperties(Properties properties) {
    this.properties = properties;
    return this;
  }

  /** Returns the inherent attribute at an index that the op's declaration assigns, or null. */
  public @Nullable Attribute inherentAttr(int index) {
    return index < inherentAttrs.length ? inherentAttrs[index] : null;
  }

  public void setInherentAttr(int index, @Nullable Attribute value) {
    // Clones share the array, so it is copied on write.
    inherentAttrs = Arrays.copyOf(inherentAttrs, Math.max(inherentAttrs.length, index + 1));
    inherentAttrs[index] = value;
  }

  /** Sets all inherent attributes. The array is not copied, and must not change afterwards. */
  public void setInherentAttrs(@Nullable Attribute[] values) {
    inherentAttrs = values;
  }

  /** Returns true if the two differ at most in operands, successors, regions and location. */
  public boolean isSameOperationAs(Operation other) {
    if (kind != other.kind || flags != other.flags || numResults() != other.numResults()) {
      return false;
    }
    for (int index = 0; index < numResults(); index++) {
      if (!Type.same(result(index).type(), other.result(index).type())) {
        return false;
      }
    }
    int numAttrs = Math.max(inherentAttrs.length, other.inherentAttrs.length);
    for (int index = 0; index < numAttrs; index++) {
      if (!Objects.equals(inherentAttr(index), other.inherentAttr(index))) {
        return false;
      }
    }
    return properties.equals(other.properties) && discardableAttrs.equals(other.discardableAttrs);
  }

  /** Returns a hash code that is equal for two operations if {@link #isSameOperationAs} holds. */
  public int operationHash() {
    int hash =
        kind.name().hashCode()
            + flags
            + (discardableAttrs.isEmpty() ? 0 : discardableAttrs.hashCode());
    for (Attribute attr : inherentAttrs) {
      hash = attr == null ? hash : 31 * hash + attr.hashCode();
    }
    return 31 * hash + (properties == Properties.NONE ? 0 : properties.hashCode());
  }

  /** Returns a detached clone that has no operands, results, successors or regions. */
  public Operation cloneEmpty(Context context) {
    Operation copy = new Operation(context, kind).setFlags(flags).setProperties(properties);
    copy.inherentAttrs = inherentAttrs;
    return copy.setDiscardableAttrs(discardableAttrs).setLoc(loc).setPosition(position);
  }

  /**
   * Returns a detached clone on other operands, with unnamed results and without successors or
   * regions. The clone shares this operation's {@link Properties}.
   */
  public Operation cloneWithOperands(Context context, Value... operands) {
    Operation copy = cloneEmpty(context).setOperands(operands);
    for (int index = 0; index < numResults(); index++) {
      copy.addResult(context, result(index).type());
    }
    return copy;
  }

  public Operation cloneWithOperands(Context context, List<Value> operands) {
    return cloneWithOperands(context, operands.toArray(Value[]::new));
  }

  /** Copies the input position and the location from {@code other}, and returns this op. */
  public Operation withLocOf(Operation other) {
    return setPosition(other.position).setLoc(other.loc);
  }

  /** Returns the byte offset in the input at which diagnostics about this operation point. */
  public int position() {
    return position;
  }

  public Operation setPosition(int position) {
    this.position = position;
    return this;
  }

  /** Returns the MLIR location or the LLVM {@code !dbg} attachment, or null. */
  public @Nullable Attribute loc() {
    return loc;
  }

  public Operation setLoc(@Nullable Attribute location) {
    this.loc = location;
    return this;
  }

  /** Returns the discardable attributes, which in LLVM IR are the metadata attachments. */
  public List<NamedAttribute> discardableAttrs() {
    return discardableAttrs;
  }

  public Operation setDiscardableAttrs(List<NamedAttribute> attributes) {
    this.discardableAttrs = attributes;
    return this;
  }

  public int numOperands() {
    if (secondOperand == null) {
      return firstOperand == null ? 0 : 1;
    }
    return 2 + numExtraOperands;
  }

  private OpOperand use(int index) {
    return index == 0
        ? requireNonNull(firstOperand)
        : index == 1 ? requireNonNull(secondOperand) : extraOperands[index - 2];
  }

  public Value operand(int index) {
    return use(index).value();
  }

  /** Returns a copy of the operands. */
  public List<Value> operands() {
    return operands(0, numOperands());
  }

  /** Returns a copy of the operands from {@code from} up to, but not including, {@code to}. */
  public List<Value> operands(int from, int to) {
    List<Value> values = new ArrayList<>(to - from);
    for (int index = from; index < to; index++) {
      values.add(operand(index));
    }
    return values;
  }

  /** Returns a copy of the operands as uses. */
  public List<OpOperand> opOperands() {
    return IntStream.range(0, numOperands()).mapToObj(this::use).toList();
  }

  public void setOperand(int index, Value value) {
    use(index).set(value);
  }

  public Operation setOperands(Value... values) {
    if (firstOperand != null) {
      dropOperands();
    }
    firstOperand = values.length > 0 ? new OpOperand(this, 0, values[0]) : null;
    secondOperand = values.length > 1 ? new OpOperand(this, 1, values[1]) : null;
    if (values.length > 2) {
      numExtraOperands = values.length - 2;
      extraOperands = new OpOperand[numExtraOperands];
      for (int index = 2; index < values.length; index++) {
        extraOperands[index - 2] = new OpOperand(this, index, values[index]);
      }
    }
    return this;
  }

  private void dropOperands() {
    for (int index = 0; index < numOperands(); index++) {
      use(index).unlink();
    }
    firstOperand = null;
    secondOperand = null;
    if (extraOperands.length > 0) {
      extraOperands = NO_USES;
      numExtraOperands = 0;
    }
  }

  public void addOperand(Value value) {
    OpOperand use = new OpOperand(this, numOperands(), value);
    if (firstOperand == null) {
      firstOperand = use;
    } else if (secondOperand == null) {
      secondOperand = use;
    } else {
      if (numExtraOperands == extraOperands.length) {
        extraOperands = Arrays.copyOf(extraOperands, 2 * numExtraOperands + 1);
      }
      extraOperands[numExtraOperands++] = use;
    }
  }

  void removeLastOperand() {
    use(numOperands() - 1).unlink();
    if (numExtraOperands > 0) {
      numExtraOperands--;
    } else if (secondOperand != null) {
      secondOperand = null;
    } else {
      firstOperand = null;
    }
  }

  public Operation setOperands(List<? extends Value> values) {
    Value[] array = new Value[values.size()];
    for (int index = 0; index < array.length; index++) {
      array[index] = values.get(index);
    }
    return setOperands(array);
  }

  public int numResults() {
    return firstResult == null ? 0 : 1 + extras.results().size();
  }

  /** Returns the first result, which must exist. */
  public OpResult result() {
    return requireNonNull(firstResult);
  }

  public OpResult result(int index) {
    return index == 0 ? result() : extras.results().get(index - 1);
  }

  /** Returns a copy of the results. */
  public List<Value> results() {
    List<Value> values = new ArrayList<>(numResults());
    for (int index = 0; index < numResults(); index++) {
      values.add(result(index));
    }
    return values;
  }

  public Operation addResult(Context context, Type type) {
    OpResult result = new OpResult(context, type, this, numResults());
    if (firstResult == null) {
      firstResult = result;
    } else {
      if (extras.results().isEmpty()) {
        extras = new Extras(new ArrayList<>(), extras.regions());
      }
      extras.results().add(result);
    }
    return this;
  }

  /** Erases the unused results with these indices. The others keep their identity. */
  public void eraseResults(BitSet indices) {
    List<OpResult> kept = new ArrayList<>();
    for (int index = 0; index < numResults(); index++) {
      if (!indices.get(index)) {
        result(index).resultNumber = kept.size();
        kept.add(result(index));
      }
    }
    firstResult = kept.isEmpty() ? null : kept.remove(0);
    extras = new Extras(kept, extras.regions());
  }

  /** Returns true if any result is used, not counting uses by debug records. */
  public boolean hasUses() {
    for (int index = 0; index < numResults(); index++) {
      if (result(index).hasUses()) {
        return true;
      }
    }
    return false;
  }

  public int numSuccessors() {
    return blockOperands.length;
  }

  public Block successor(int index) {
    return blockOperands[index].target();
  }

  public Operation setSuccessors(Block... successors) {
    for (BlockOperand edge : blockOperands) {
      edge.unlink();
    }
    blockOperands = successors.length == 0 ? NO_EDGES : new BlockOperand[successors.length];
    for (int index = 0; index < successors.length; index++) {
      blockOperands[index] = new BlockOperand(this, index, successors[index]);
    }
    if (block != null) {
      block.invalidateCfg();
    }
    return this;
  }

  public Operation setSuccessors(List<Block> successors) {
    return setSuccessors(successors.toArray(new Block[successors.size()]));
  }

  public void setSuccessor(int index, Block successor) {
    blockOperands[index].unlink();
    blockOperands[index] = new BlockOperand(this, index, successor);
    block().invalidateCfg();
  }

  /** Returns a copy of the edges to the successors. */
  public List<BlockOperand> blockOperands() {
    return List.of(blockOperands);
  }

  /** Returns a copy of the successors. */
  public List<Block> successors() {
    return Lists.map(Arrays.asList(blockOperands), BlockOperand::target);
  }

  public List<Region> regions() {
    return extras.regions();
  }

  /** Returns the first region, which must exist. */
  public Region body() {
    return regions().get(0);
  }

  public Region addRegion(Context context) {
    Region region = new Region(context, this);
    if (regions().isEmpty()) {
      extras = new Extras(extras.results(), new ArrayList<>(2));
    }
    extras.regions().add(region);
    return region;
  }

  /** Returns false before the op is inserted, and after it or an ancestor is erased. */
  public boolean isAttached() {
    return block != null;
  }

  /** Returns the block that contains this operation, which must be attached. */
  public Block block() {
    return requireNonNull(block);
  }

  /** Returns the operation whose region contains this one, which must be attached. */
  public Operation parentOp() {
    return block().parent().parentOp();
  }

  /** Returns true if {@code other} is nested in this operation, at any depth. */
  public boolean isProperAncestor(Operation other) {
    Operation ancestor = other;
    while (ancestor.block != null && ancestor.block.parent != null) {
      ancestor = ancestor.parentOp();
      if (ancestor == this) {
        return true;
      }
    }
    return false;
  }

  public @Nullable Operation prevNode() {
    return prevNode;
  }

  public @Nullable Operation nextNode() {
    return nextNode;
  }

  /** Returns true if this operation comes before {@code other}, which is in the same block. */
  public boolean isBeforeInBlock(Operation other) {
    block().recomputeOrderIfInvalid();
    return orderIndex < other.orderIndex;
  }

  /** Unlinks the op, and drops the operands and successors of it and of all nested ops. */
  public void erase() {
    dropAllReferences();
    block().remove(this);
  }

  /** Unlinks the op from its block but leaves it intact, so that it can be inserted again. */
  public void remove() {
    if (blockOperands.length > 0) {
      block().invalidateCfg();
    }
    block().remove(this);
  }

  private void dropAllReferences() {
    dropOperands();
    if (blockOperands.length > 0) {
      setSuccessors();
    }
    for (int index = 0; index < regions().size(); index++) {
      regions().get(index).forEachOperation(Operation::dropAndDetach);
    }
  }

  private void dropAndDetach() {
    dropAllReferences();
    block = null;
  }

  /** Returns the id, so that hash tables iterate in the same order on every run. */
  @Override
  public int hashCode() {
    return id;
  }
}
