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

/** Collects the parts of an operation that is being built, like {@code mlir::OperationState}. */
public final class OperationState {
  /** Holds one operand or result group. Most have one value, and then need no list. */
  private static final class Pending {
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
  private final OpSchema schema;
  private final Operation op;
  private final @Nullable Attribute[] slots;
  private final Pending[] groups;
  private List<Block> successors = List.of();

  OperationState(Context context, DeclaredOp kind) {
    this.context = context;
    this.kind = kind;
    this.schema = kind.schema();
    this.op = new Operation(context, kind.kind());
    this.slots = new Attribute[schema.slotArray.length];
    this.groups = new Pending[schema.operands.length + schema.results.length];
    for (int index = 0; index < groups.length; index++) {
      groups[index] = new Pending();
    }
  }

  public Context context() {
    return context;
  }

  /** Returns the operation, which is complete only after {@link #finish}. */
  public Operation op() {
    return op;
  }

  /** Copies the source position and the location of another operation. */
  public OperationState at(Operation model) {
    op.withLocOf(model);
    return this;
  }

  private Pending pending(ValueGroup group) {
    return groups[group.isResult ? schema.operands.length + group.index : group.index];
  }

  void unresolved(ValueGroup group, UnresolvedOperand reference) {
    pending(group).only = reference;
  }

  void type(ValueGroup group, Type type) {
    pending(group).type = type;
  }

  void unresolved(ValueGroup group, List<UnresolvedOperand> references) {
    pending(group).references = references;
  }

  /** Names operands whose types come later in the text or follow from their constraint. */
  public OperationState unresolved(String name, List<UnresolvedOperand> references) {
    unresolved(schema.group(name), references);
    return this;
  }

  void types(ValueGroup group, List<Type> types) {
    pending(group).types = types;
  }

  public OperationState types(String name, List<Type> types) {
    types(schema.group(name), types);
    return this;
  }

  public OperationState type(String name, Type type) {
    type(schema.group(name), type);
    return this;
  }

  /** Returns the type of a group's values, as it was set or as its constraint implies. */
  public Type type(String name) {
    return typeOf(schema.group(name));
  }

  /** Returns the list of types that was set for a group, or an empty list. */
  public List<Type> types(String name) {
    return Objects.requireNonNullElse(pending(schema.group(name)).types, List.of());
  }

  void operands(ValueGroup group, List<? extends Value> values) {
    pending(group).values = values;
  }

  public OperationState operands(String name, List<? extends Value> values) {
    operands(schema.group(name), values);
    return this;
  }

  /** Sets one operand for each of the first groups, in order. */
  public OperationState operands(Value... values) {
    for (int index = 0; index < values.length; index++) {
      groups[index].value = values[index];
    }
    return this;
  }

  /** Sets the type of the first result group. */
  public OperationState result(Type type) {
    type(schema.results[0], type);
    return this;
  }

  /** Distributes the inputs and results of a function type over the groups, in order. */
  void signature(FunctionalType type, OpAsmParser in, int position) {
    int taken = 0;
    for (ValueGroup group : schema.operands) {
      Pending pending = pending(group);
      int end = taken + (pending.only != null ? 1 : pending.references.size());
      if (end <= type.inputs().size()) {
        pending.types = type.inputs().subList(taken, end);
      }
      taken = end;
    }
    if (taken != type.inputs().size()) {
      throw in.error(
          position, "there are %s operands here, but %s types", taken, type.inputs().size());
    }
    if (schema.results.length == 1) {
      types(schema.results[0], type.results());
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
      set(schema.slot(slot), value);
    }
    return this;
  }

  /** Removes an attribute if it has its default value. */
  public void dropDefault(String name) {
    InherentAttribute slot = schema.slot(name);
    slots[slot.index()] =
        Objects.equals(slots[slot.index()], slot.defaultValue()) ? null : slots[slot.index()];
  }

  public boolean hasSlots() {
    return slots.length > 0;
  }

  public @Nullable Attribute get(String slot) {
    return slots[schema.slot(slot).index()];
  }

  /** Sets the inherent attributes of a sorted dictionary. The other entries stay discardable. */
  public OperationState attributes(List<NamedAttribute> entries) {
    op.setDiscardableAttrs(fill(entries, kind.declaration().outsideDictionary));
    return this;
  }

  /** Sets the inherent attributes of a dictionary, and returns its other entries. */
  public List<NamedAttribute> properties(List<NamedAttribute> entries) {
    return fill(entries, Set.of());
  }

  private List<NamedAttribute> fill(List<NamedAttribute> entries, Set<String> excluded) {
    List<NamedAttribute> others = List.of();
    for (int index = 0; index < entries.size(); index++) {
      NamedAttribute entry = entries.get(index);
      InherentAttribute slot =
          entry.name().is("operand_segment_sizes")
              ? schema.segments
              : schema.findSlot(entry.name());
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

  /** Returns the region with this index, creating it and those before it if necessary. */
  public Region region(int index) {
    while (op.regions().size() <= index) {
      op.addRegion(context);
    }
    return op.regions().get(index);
  }

  /** Reads a region, and appends the implicit terminator if the region has no terminator. */
  public void readRegion(OpAsmParser in, int index, List<RegionArgument> arguments) {
    Region region = region(index);
    in.region(region, arguments);
    DeclaredOp terminator = kind.implicitTerminator();
    if (region.isEmpty()
        && (terminator != null
            || kind.hasTrait(Trait.GRAPH_REGION)
            || kind.hasTrait(Trait.NO_TERMINATOR))) {
      region.append(new Block(context));
    }
    if (terminator != null) {
      Operation last = region.entry().back();
      if (last == null || !last.hasTrait(Trait.TERMINATOR)) {
        region.entry().append(terminator.newState(context).at(op).finishEmpty());
      }
    }
  }

  private Operation finishEmpty() {
    for (int index = 0; index < kind.declaration().regions.size(); index++) {
      region(index).append(new Block(context));
    }
    return finish();
  }

  /** Resolves the operands that were only named, now that all types have been read. */
  void resolve(OpAsmParser in) {
    for (ValueGroup group : schema.operands) {
      Pending pending = pending(group);
      if (pending.only != null) {
        pending.value = in.resolve(pending.only, typeOf(group));
      } else if (pending.values == null && pending.types != null) {
        pending.values = in.resolve(pending.references, pending.types);
      } else if (pending.values == null && !pending.references.isEmpty()) {
        pending.values = in.resolve(pending.references, typeOf(group));
      }
    }
  }

  /** Returns the first type that was given for a group, or else what its constraint implies. */
  private Type typeOf(ValueGroup group) {
    Pending pending = pending(group);
    if (pending.type != null) {
      return pending.type;
    } else if (pending.types != null && !pending.types.isEmpty()) {
      return pending.types.get(0);
    } else if (pending.size() > 0) {
      return pending.get(0).type();
    }
    String name = group.rule.source();
    if (name == null) {
      return requireNonNull(group.rule.fixed(), group.name);
    }
    return group.derive(
        op,
        group.source == null
            ? ((TypedAttribute) requireNonNull(get(name))).type()
            : typeOf(group.source));
  }

  /** Builds the detached operation from the groups. Throws if an attribute is invalid. */
  public Operation finish() {
    setOperands();
    int regions = kind.declaration().regions.size();
    if (regions > 0) {
      region(regions - 1);
    }
    checkSlots();
    for (ValueGroup group : schema.results) {
      addResults(group);
    }
    return store();
  }

  private void setOperands() {
    int[] sizes = new int[schema.operands.length];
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
    if (schema.segments != null) {
      slots[schema.segments.index()] = DenseArray.of(sizes);
    }
  }

  private void addResults(ValueGroup group) {
    List<Type> types = pending(group).types;
    if (types == null && (group.arity == ValueGroup.Arity.ONE || pending(group).type != null)) {
      op.addResult(context, typeOf(group));
    }
    for (int index = 0; types != null && index < types.size(); index++) {
      op.addResult(context, types.get(index));
    }
  }

  /** Completes an operation whose operands, results and regions were set on {@link #op}. */
  public Operation finishGeneric() {
    if (schema.segments != null
        && slots[schema.segments.index()] == null
        && op.numOperands() == 0) {
      slots[schema.segments.index()] =
          DenseArray.of(IntegerType.I32, Collections.nCopies(schema.operands.length, 0));
    }
    checkSlots();
    return store();
  }

  private void checkSlots() {
    for (int index = 0; index < slots.length; index++) {
      InherentAttribute slot = schema.slotArray[index];
      Attribute value = slots[index];
      if (value == null) {
        if (slot.presence() == InherentAttribute.Presence.REQUIRED) {
          throw new VerifierException(
              op, ErrorCode.INVALID_ATTRIBUTE, "%s needs the attribute '%s'", op, slot.name());
        }
        slots[index] =
            slot.presence() == InherentAttribute.Presence.DEFAULTED ? slot.defaultValue() : null;
      } else if (!slot.rule().accepts(value)) {
        String format = "the attribute '%s' of %s must be " + slot.rule().description();
        throw new VerifierException(op, ErrorCode.INVALID_ATTRIBUTE, format, slot.name(), op);
      }
    }
  }

  /** Stores each inherent attribute in its slot, flags or properties, and sets the successors. */
  private Operation store() {
    Consumer<OperationState> onCreate = kind.declaration().onCreate;
    if (onCreate != null) {
      onCreate.accept(this);
    }
    boolean keepsAny = false;
    for (int index = 0; index < slots.length; index++) {
      InherentAttribute slot = schema.slotArray[index];
      Attribute value = slots[index];
      if (value == null) {
        continue;
      } else if (value != slot.defaultValue()
          && slot.storage() instanceof InherentAttribute.InFlags flags) {
        op.setFlags(op.flags() | flags.bits().applyAsInt(value));
      }
      slots[index] = slot.needsSlot(value) ? value : null;
      keepsAny |= slots[index] != null;
    }
    if (keepsAny) {
      op.setInherentAttrs(slots);
    }
    return successors.isEmpty() ? op : op.setSuccessors(successors);
  }
}
