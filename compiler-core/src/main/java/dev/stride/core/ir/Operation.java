package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An instruction, function, global or module. Readers build operations with the methods here;
 * passes edit them through the rewriter, which keeps analyses in step.
 */
public final class Operation {
  private static final Use[] NO_OPERANDS = {};
  private static final Edge[] NO_EDGES = {};

  private final OpKind kind;
  private final int id;
  private int flags;
  private int position = SourceText.NO_POSITION;
  private Use[] operands = NO_OPERANDS;
  private Edge[] edges = NO_EDGES;
  private List<Region> regions = List.of();
  private Properties properties = Properties.NONE;
  private List<NamedAttribute> attributes = List.of();
  private @Nullable Attribute location;

  // Nearly every operation has at most one result, which then needs no list.
  private @Nullable OpResult firstResult;
  private @Nullable List<OpResult> allResults;

  @Nullable Block block;
  @Nullable Operation previous;
  @Nullable Operation next;

  /** Rises along the block, as long as the block says that it does. */
  int order;

  /** An operation that is in no block yet. */
  public Operation(Context context, OpKind kind) {
    this.kind = kind;
    this.id = context.nextId();
  }

  public OpKind kind() {
    return kind;
  }

  public boolean is(Trait trait) {
    return kind.is(trait);
  }

  /** Unique among the request's operations, values and blocks, and dense, for side tables. */
  public int id() {
    return id;
  }

  /** Bits whose meaning the dialect defines, such as {@code nsw} or {@code volatile}. */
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

  /** The byte offset in the posted text that diagnostics point at. */
  public int position() {
    return position;
  }

  public Operation setPosition(int position) {
    this.position = position;
    return this;
  }

  /** Where in the source program it came from: {@code !dbg} in LLVM IR. */
  public @Nullable Attribute location() {
    return location;
  }

  public Operation setLocation(@Nullable Attribute location) {
    this.location = location;
    return this;
  }

  /** What is attached without being part of the operation's meaning, such as metadata. */
  public List<NamedAttribute> attributes() {
    return attributes;
  }

  public Operation setAttributes(List<NamedAttribute> attributes) {
    this.attributes = attributes;
    return this;
  }

  public int operandCount() {
    return operands.length;
  }

  public Value operand(int index) {
    return operands[index].value();
  }

  /** A copy of the operands. */
  public List<Value> operands() {
    return Arrays.stream(operands).map(Use::value).toList();
  }

  public void setOperand(int index, Value value) {
    operands[index].set(value);
  }

  public Operation setOperands(Value... values) {
    for (Use use : operands) {
      use.unlink();
    }
    Use[] uses = values.length == 0 ? NO_OPERANDS : new Use[values.length];
    for (int index = 0; index < values.length; index++) {
      uses[index] = new Use(this, index, values[index]);
    }
    operands = uses;
    return this;
  }

  public Operation setOperands(List<? extends Value> values) {
    Value[] array = new Value[values.size()];
    for (int index = 0; index < array.length; index++) {
      array[index] = values.get(index);
    }
    return setOperands(array);
  }

  public int resultCount() {
    if (allResults != null) {
      return allResults.size();
    }
    return firstResult == null ? 0 : 1;
  }

  /** The first result, which must exist. */
  public OpResult result() {
    return requireNonNull(firstResult);
  }

  public OpResult result(int index) {
    return index == 0 ? result() : requireNonNull(allResults).get(index);
  }

  public Operation addResult(Context context, Type type) {
    OpResult result = new OpResult(context, type, this);
    if (firstResult == null) {
      firstResult = result;
    } else {
      if (allResults == null) {
        allResults = new ArrayList<>(List.of(firstResult));
      }
      allResults.add(result);
    }
    return this;
  }

  /** Whether any result has a use other than by a debug record. */
  public boolean isUsed() {
    for (int index = 0; index < resultCount(); index++) {
      if (result(index).isUsed()) {
        return true;
      }
    }
    return false;
  }

  public int successorCount() {
    return edges.length;
  }

  public Block successor(int index) {
    return edges[index].target();
  }

  public Operation setSuccessors(Block... successors) {
    for (Edge edge : edges) {
      edge.unlink();
    }
    edges = successors.length == 0 ? NO_EDGES : new Edge[successors.length];
    for (int index = 0; index < successors.length; index++) {
      edges[index] = new Edge(this, successors[index]);
    }
    if (block != null) {
      block.controlFlowChanged();
    }
    return this;
  }

  public Operation setSuccessors(List<Block> successors) {
    return setSuccessors(successors.toArray(new Block[successors.size()]));
  }

  public List<Region> regions() {
    return regions;
  }

  /** The first region, which must exist. */
  public Region body() {
    return regions.get(0);
  }

  public Region addRegion(Context context) {
    Region region = new Region(context, this);
    regions =
        regions.isEmpty()
            ? List.of(region)
            : Stream.concat(regions.stream(), Stream.of(region)).toList();
    return region;
  }

  /** False before it is inserted and after it is erased. */
  public boolean isAttached() {
    return block != null;
  }

  /** The block that it is attached to. */
  public Block block() {
    return requireNonNull(block);
  }

  /** The operation whose region holds this one. */
  public Operation parent() {
    return block().region().owner();
  }

  public @Nullable Operation previous() {
    return previous;
  }

  public @Nullable Operation next() {
    return next;
  }

  /** Whether it comes before another operation of the same block. */
  public boolean isBefore(Operation other) {
    block().ensureOrdered();
    return order < other.order;
  }

  /** Takes it out of its block and lets go of all that it, or anything inside it, refers to. */
  public void erase() {
    dropReferences();
    block().remove(this);
  }

  private void dropReferences() {
    for (Use use : operands) {
      use.unlink();
    }
    operands = NO_OPERANDS;
    if (edges.length > 0) {
      setSuccessors();
    }
    for (int index = 0; index < regions.size(); index++) {
      regions.get(index).forEachOperation(Operation::dropReferences);
    }
  }

  /** The id, so that hash tables iterate in the same order on every run. */
  @Override
  public int hashCode() {
    return id;
  }
}
