package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An operation that is being put together, by a reader or by a pass. */
public final class OperationState {
  /** What is known so far of one group of operands or results. Most have one, and need no lists. */
  private static final class Group {
    @Nullable UnresolvedOperand only;
    @Nullable Type type;
    @Nullable Value value;
    List<UnresolvedOperand> references = List.of();
    @Nullable List<Type> types;
    @Nullable List<? extends Value> values;

    int size() {
      return value != null ? 1 : values == null ? 0 : values.size();
    }

    Value get(int index) {
      return value != null ? value : requireNonNull(values).get(index);
    }
  }

  private final Context context;
  private final DeclaredOp kind;
  private final OpSchema layout;
  private final Operation op;
  private final @Nullable Attribute[] slots;
  private final Group[] groups;
  private List<Block> successors = List.of();

  OperationState(Context context, DeclaredOp kind) {
    this.context = context;
    this.kind = kind;
    this.layout = kind.layout();
    this.op = new Operation(context, kind.kind());
    this.slots = new Attribute[layout.slotArray.length];
    this.groups = new Group[layout.operands.length + layout.results.length];
    for (int index = 0; index < groups.length; index++) {
      groups[index] = new Group();
    }
  }

  public Context context() {
    return context;
  }

  /** The operation, which is whole only after {@link #finish}. */
  public Operation op() {
    return op;
  }

  /** Takes the position and the location of the operation that it stands in for. */
  public OperationState at(Operation model) {
    op.at(model);
    return this;
  }

  private Group group(ValueGroup port) {
    return groups[port.isResult ? layout.operands.length + port.index : port.index];
  }

  /** For a group that has exactly one operand. */
  void refer(ValueGroup port, UnresolvedOperand reference) {
    group(port).only = reference;
  }

  /** For a group that has exactly one value. */
  void type(ValueGroup port, Type type) {
    group(port).type = type;
  }

  void refer(ValueGroup port, List<UnresolvedOperand> references) {
    group(port).references = references;
  }

  /** Operands whose types come later in the text, or follow from their rule. */
  public OperationState refer(String port, List<UnresolvedOperand> references) {
    refer(layout.port(port), references);
    return this;
  }

  void types(ValueGroup port, List<Type> types) {
    group(port).types = types;
  }

  public OperationState types(String port, List<Type> types) {
    types(layout.port(port), types);
    return this;
  }

  public OperationState type(String port, Type type) {
    type(layout.port(port), type);
    return this;
  }

  /** The type that has been read for a group of one. */
  public Type type(String port) {
    return typeOf(layout.port(port));
  }

  /** The types that have been read for a group. */
  public List<Type> types(String port) {
    return Objects.requireNonNullElse(group(layout.port(port)).types, List.of());
  }

  void operands(ValueGroup port, List<? extends Value> values) {
    group(port).values = values;
  }

  public OperationState operands(String port, List<? extends Value> values) {
    operands(layout.port(port), values);
    return this;
  }

  /** One operand for each of the first groups. */
  public OperationState operands(Value... values) {
    for (int index = 0; index < values.length; index++) {
      groups[index].value = values[index];
    }
    return this;
  }

  /** The type of the first group of results. */
  public OperationState result(Type type) {
    type(layout.results[0], type);
    return this;
  }

  /** Hands the types of a function type out among the groups, in order. */
  void signature(FunctionalType type, OpReader in, int position) {
    int taken = 0;
    for (ValueGroup port : layout.operands) {
      Group group = group(port);
      int end = taken + (group.only != null ? 1 : group.references.size());
      if (end <= type.inputs().size()) {
        group.types = type.inputs().subList(taken, end);
      }
      taken = end;
    }
    if (taken != type.inputs().size()) {
      throw in.error(
          position, "there are %s operands here, but %s types", taken, type.inputs().size());
    }
    if (layout.results.length == 1) {
      types(layout.results[0], type.results());
    } else if (!type.results().isEmpty()) {
      throw in.error(position, "%s has no results", op);
    }
  }

  void set(InherentAttribute slot, Attribute value) {
    if (slots[slot.index()] != null && !value.equals(slots[slot.index()])) {
      throw new VerifierException(
          op, ErrorCode.INVALID_ATTRIBUTE, "%s is given '%s' twice", op, slot.name());
    }
    slots[slot.index()] = value;
  }

  public OperationState set(String slot, @Nullable Attribute value) {
    if (value != null) {
      set(layout.slot(slot), value);
    }
    return this;
  }

  /** Empties a slot if it has the value that custom syntax leaves out. */
  public void dropUsual(String name) {
    InherentAttribute slot = layout.slot(name);
    slots[slot.index()] =
        Objects.equals(slots[slot.index()], slot.usual()) ? null : slots[slot.index()];
  }

  public boolean hasSlots() {
    return slots.length > 0;
  }

  public @Nullable Attribute get(String slot) {
    return slots[layout.slot(slot).index()];
  }

  /** Fills the slots that are named in a sorted dictionary, and attaches the other entries. */
  public OperationState attributes(List<NamedAttribute> entries) {
    op.setAttributes(fill(entries, kind.declaration().outsideDictionary));
    return this;
  }

  /** Fills the slots that are named in a dictionary, and gives the other entries back. */
  public List<NamedAttribute> properties(List<NamedAttribute> entries) {
    return fill(entries, Set.of());
  }

  private List<NamedAttribute> fill(List<NamedAttribute> entries, Set<String> excluded) {
    List<NamedAttribute> others = List.of();
    for (int index = 0; index < entries.size(); index++) {
      NamedAttribute entry = entries.get(index);
      InherentAttribute slot =
          entry.name().is("operand_segment_sizes")
              ? layout.segments
              : layout.findSlot(entry.name());
      if (slot == null || excluded.contains(slot.name())) {
        others = others.isEmpty() ? new ArrayList<>() : others;
        others.add(entry);
      } else {
        set(slot, entry.value());
      }
    }
    return others;
  }

  public OperationState successor(Block block) {
    successors = successors.isEmpty() ? new ArrayList<>(2) : successors;
    successors.add(block);
    return this;
  }

  /** The region with this index, which is made along with those before it if need be. */
  public Region region(int index) {
    while (op.regions().size() <= index) {
      op.addRegion(context);
    }
    return op.regions().get(index);
  }

  /** Reads a region, and ends it with the implicit terminator if it has none. */
  public void readRegion(OpReader in, int index, List<RegionArgument> parameters) {
    Region region = region(index);
    in.region(region, parameters);
    DeclaredOp terminator = kind.implicitTerminator();
    if (region.isEmpty()
        && (terminator != null || kind.is(Trait.UNORDERED) || kind.is(Trait.NO_TERMINATOR))) {
      region.append(new Block(context));
    }
    if (terminator != null) {
      Operation last = region.entry().last();
      if (last == null || !last.is(Trait.TERMINATOR)) {
        region.entry().append(terminator.draft(context).at(op).finishEmpty());
      }
    }
  }

  private Operation finishEmpty() {
    for (int index = 0; index < kind.declaration().regions.size(); index++) {
      region(index).append(new Block(context));
    }
    return finish();
  }

  /** Looks up the operands that were only named, now that all types have been read. */
  void resolve(OpReader in) {
    for (ValueGroup port : layout.operands) {
      Group group = group(port);
      if (group.only != null) {
        group.value = in.resolve(group.only, typeOf(port));
      } else if (group.values == null && group.types != null) {
        group.values = in.resolve(group.references, group.types);
      } else if (group.values == null && !group.references.isEmpty()) {
        group.values = in.resolve(group.references, typeOf(port));
      }
    }
  }

  /** The one type of a group: the first that was given, or else what its rule implies. */
  private Type typeOf(ValueGroup port) {
    Group group = group(port);
    if (group.type != null) {
      return group.type;
    } else if (group.types != null && !group.types.isEmpty()) {
      return group.types.get(0);
    } else if (group.size() > 0) {
      return group.get(0).type();
    }
    String name = port.rule.source();
    if (name == null) {
      return requireNonNull(port.rule.fixed(), port.name);
    }
    return port.derive(
        op,
        port.source == null
            ? ((TypedAttribute) requireNonNull(get(name))).type()
            : typeOf(port.source));
  }

  /** The operation, with the operands and results that were given group by group. */
  public Operation finish() {
    setOperands();
    int regions = kind.declaration().regions.size();
    if (regions > 0) {
      region(regions - 1);
    }
    checkSlots();
    for (ValueGroup port : layout.results) {
      addResults(port);
    }
    return store();
  }

  private void setOperands() {
    int[] sizes = new int[layout.operands.length];
    int count = 0;
    for (int index = 0; index < sizes.length; index++) {
      sizes[index] = groups[index].size();
      count += sizes[index];
    }
    Value[] all = new Value[count];
    for (int group = 0, next = 0; group < sizes.length; group++) {
      for (int index = 0; index < sizes[group]; index++) {
        all[next++] = groups[group].get(index);
      }
    }
    op.setOperands(all);
    if (layout.segments != null) {
      slots[layout.segments.index()] = DenseArray.of(sizes);
    }
  }

  private void addResults(ValueGroup port) {
    List<Type> types = group(port).types;
    if (types == null && (port.arity == ValueGroup.Arity.ONE || group(port).type != null)) {
      op.addResult(context, typeOf(port));
    }
    for (int index = 0; types != null && index < types.size(); index++) {
      op.addResult(context, types.get(index));
    }
  }

  /** The operation, whose operands, results and regions were set on {@link #op} itself. */
  public Operation finishGeneric() {
    if (layout.segments != null
        && slots[layout.segments.index()] == null
        && op.operandCount() == 0) {
      slots[layout.segments.index()] =
          DenseArray.of(IntegerType.I32, Collections.nCopies(layout.operands.length, 0));
    }
    checkSlots();
    return store();
  }

  private void checkSlots() {
    for (int index = 0; index < slots.length; index++) {
      InherentAttribute slot = layout.slotArray[index];
      Attribute value = slots[index];
      if (value == null) {
        if (slot.presence() == InherentAttribute.Presence.REQUIRED) {
          throw new VerifierException(
              op, ErrorCode.INVALID_ATTRIBUTE, "%s needs the attribute '%s'", op, slot.name());
        }
        slots[index] =
            slot.presence() == InherentAttribute.Presence.DEFAULTED ? slot.usual() : null;
      } else if (!slot.rule().accepts(value)) {
        String format = "the attribute '%s' of %s must be " + slot.rule().description();
        throw new VerifierException(op, ErrorCode.INVALID_ATTRIBUTE, format, slot.name(), op);
      }
    }
  }

  /** Puts each slot where the operation keeps it. */
  private Operation store() {
    Consumer<OperationState> sharing = kind.declaration().sharing;
    if (sharing != null) {
      sharing.accept(this);
    }
    boolean keepsAny = false;
    for (int index = 0; index < slots.length; index++) {
      InherentAttribute slot = layout.slotArray[index];
      Attribute value = slots[index];
      if (value == null) {
        continue;
      } else if (value != slot.usual() && slot.home() instanceof InherentAttribute.InFlags flags) {
        op.setFlags(op.flags() | flags.bits().applyAsInt(value));
      }
      slots[index] = slot.isKeptItself(value) ? value : null;
      keepsAny |= slots[index] != null;
    }
    if (keepsAny) {
      op.setSlots(slots);
    }
    return successors.isEmpty() ? op : op.setSuccessors(successors);
  }
}
