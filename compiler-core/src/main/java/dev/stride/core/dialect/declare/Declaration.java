package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface;
import dev.stride.core.machine.Executable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Describes one operation of a dialect; {@link DeclaredOp} does the rest.
 *
 * <pre>{@code
 * Declaration.of("index.add")
 *     .operand("lhs", INDEX).operand("rhs", INDEX).result("result", INDEX)
 *     .format(" $lhs, $rhs$attributes")
 *     .pure()
 *     .build();
 * }</pre>
 */
public final class Declaration {
  /** The slot that says how many operands each group has, where several groups can vary. */
  public static final String SEGMENTS = "operandSegmentSizes";

  /** Among the names of results, it stands for a number of the result's own. */
  public static final String NUMBERED = "#";

  /** How many blocks a region may have. */
  public enum Blocks {
    ONE,
    AT_MOST_ONE,
    ANY
  }

  record RegionPlan(String name, Blocks blocks, OpPrinter.RegionStyle style) {}

  /** Gives the simpler value of an operation's one result, or null if it knows of none. */
  @FunctionalInterface
  public interface Folder {
    /**
     * Folds an operation. It may give an existing value, a {@link Constant}, the result of a new
     * detached operation, or the operation's own result after changing it in place. Operands that
     * it sets may be constants and detached results too; the caller puts them all into the block.
     */
    @Nullable Value fold(Operation op, Context context);
  }

  final String name;
  final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  final List<ValueGroup.Plan> operands = new ArrayList<>();
  final List<ValueGroup.Plan> results = new ArrayList<>();
  final Map<String, InherentAttribute> slots = new TreeMap<>();
  final List<RegionPlan> regions = new ArrayList<>();
  final List<String> successors = new ArrayList<>();
  final Map<String, FormatElement> parts = new HashMap<>();
  final Set<String> spelt = new HashSet<>(Set.of(SEGMENTS));
  final Set<String> outsideDictionary = new HashSet<>();
  final List<Consumer<Operation>> checks = new ArrayList<>();
  final List<BiConsumer<Operation, VerifierContext>> lateChecks = new ArrayList<>();
  final List<Folder> folders = new ArrayList<>();
  final List<String> parents = new ArrayList<>();
  @Nullable String format;
  @Nullable OpKind shared;
  @Nullable Consumer<OperationState> sharing;
  @Nullable Blocks furtherRegions;
  @Nullable String furtherSuccessorSizes;
  @Nullable DeclaredOp terminator;
  @Nullable Function<Operation, @Nullable TypedAttribute> constant;
  @Nullable Function<Operation, List<String>> resultNames;
  @Nullable ToIntFunction<Operation> effects;
  boolean hasRecursiveEffects;
  Predicate<Operation> speculatable = op -> false;
  Predicate<Operation> printable = op -> true;
  Executable meaning = Executable.NONE;
  Formula.Source formula = op -> null;
  RegionFlow.Source regionFlow = op -> null;
  @Nullable Function<Operation, AffineValueMap> subscripts;
  ViewLikeOpInterface view = op -> ViewLikeOpInterface.View.NONE;
  AllocationOpInterface.Storage storage = AllocationOpInterface.Storage.NONE;
  @Nullable String symbolSlot;
  CallOpInterface call = op -> null;
  boolean isConditional;
  String defaultDialect = "";
  boolean propertiesAsAttributes;

  private Declaration(String name) {
    this.name = name;
  }

  public static Declaration of(String name) {
    return new Declaration(name);
  }

  /**
   * MLIR's syntax and rules for an instruction of LLVM IR, which also says what its effects are.
   */
  public static Declaration sharing(OpKind instruction) {
    Declaration declaration = new Declaration(instruction.name());
    declaration.shared = instruction;
    return declaration;
  }

  public DeclaredOp build() {
    return new DeclaredOp(this);
  }

  /** Applies what a family of operations has in common. */
  public Declaration with(UnaryOperator<Declaration> common) {
    return common.apply(this);
  }

  public Declaration is(Trait... more) {
    traits.addAll(List.of(more));
    return this;
  }

  /** It may stand directly inside these operations only. */
  public Declaration inside(String... names) {
    parents.addAll(List.of(names));
    return this;
  }

  public Declaration operand(String group, TypeRule rule) {
    operands.add(new ValueGroup.Plan(group, ValueGroup.Arity.ONE, rule));
    return this;
  }

  public Declaration optionalOperand(String group, TypeRule rule) {
    operands.add(new ValueGroup.Plan(group, ValueGroup.Arity.OPTIONAL, rule));
    return this;
  }

  public Declaration operands(String group, TypeRule rule) {
    operands.add(new ValueGroup.Plan(group, ValueGroup.Arity.MANY, rule));
    return this;
  }

  public Declaration result(String group, TypeRule rule) {
    results.add(new ValueGroup.Plan(group, ValueGroup.Arity.ONE, rule));
    return this;
  }

  public Declaration optionalResult(String group, TypeRule rule) {
    results.add(new ValueGroup.Plan(group, ValueGroup.Arity.OPTIONAL, rule));
    return this;
  }

  public Declaration results(String group, TypeRule rule) {
    results.add(new ValueGroup.Plan(group, ValueGroup.Arity.MANY, rule));
    return this;
  }

  private Declaration slots(
      String names,
      AttributeRule rule,
      InherentAttribute.Presence presence,
      @Nullable Attribute usual) {
    for (String each : names.strip().split("\\s+", -1)) {
      slots.put(
          each, new InherentAttribute(each, 0, rule, presence, usual, InherentAttribute.Own.OWN));
    }
    return this;
  }

  /** Slots that must be filled. Like the methods below, it takes names with spaces between them. */
  public Declaration required(String names, AttributeRule rule) {
    return slots(names, rule, InherentAttribute.Presence.REQUIRED, null);
  }

  public Declaration optional(String names, AttributeRule rule) {
    return slots(names, rule, InherentAttribute.Presence.OPTIONAL, null);
  }

  /** Optional slots with a value that custom syntax leaves out. */
  public Declaration optional(String names, AttributeRule rule, Attribute usual) {
    return slots(names, rule, InherentAttribute.Presence.OPTIONAL, usual);
  }

  /** Slots that get a value if the text has none. Custom syntax leaves that value out. */
  public Declaration defaulted(String names, AttributeRule rule, Attribute usual) {
    return slots(names, rule, InherentAttribute.Presence.DEFAULTED, usual);
  }

  public Declaration units(String names) {
    return optional(names, AttributeRules.UNIT);
  }

  private Declaration keep(String slot, InherentAttribute.Home home) {
    slots.put(slot, requireNonNull(slots.get(slot)).storedAt(0, home));
    return this;
  }

  /** A unit attribute that is kept as a bit of {@link Operation#flags}. */
  public Declaration flag(String slot, int bit) {
    IntFunction<@Nullable Attribute> get = bits -> bits == 0 ? null : UnitAttribute.UNIT;
    return units(slot).keep(slot, new InherentAttribute.InFlags(bit, get, unit -> bit));
  }

  /**
   * A set of flags that is kept in {@link Operation#flags}.
   *
   * @param bits for each bit of the attribute from the lowest up, its flag; none if they are equal
   */
  public Declaration flags(String slot, Enumeration.Coding coding, int mask, int... bits) {
    InherentAttribute.InFlags home =
        new InherentAttribute.InFlags(
            mask,
            flags -> coding.encode(translate(flags, bits, true)),
            value -> translate(coding.decode(value), bits, false));
    return defaulted(slot, coding, coding.encode(0)).keep(slot, home);
  }

  private static int translate(int value, int[] bits, boolean fromFlags) {
    int translated = bits.length == 0 ? value : 0;
    for (int index = 0; index < bits.length; index++) {
      if ((value & (fromFlags ? bits[index] : 1 << index)) != 0) {
        translated |= fromFlags ? 1 << index : bits[index];
      }
    }
    return translated;
  }

  /** A slot that was declared already is worked out from what LLVM IR keeps. */
  public Declaration derives(String slot, Function<Operation, @Nullable Attribute> get) {
    return keep(slot, new InherentAttribute.Shared(get));
  }

  /** Completes each new operation, as with the properties that LLVM IR has for derived slots. */
  public Declaration stores(Consumer<OperationState> store) {
    sharing = store;
    return this;
  }

  /**
   * An entry of this name in the dictionary of attributes is just an attribute, and not the slot.
   */
  public Declaration notInDictionary(String slot) {
    outsideDictionary.add(slot);
    return this;
  }

  /** The generic form has its slots among the other attributes. */
  public Declaration withoutProperties() {
    propertiesAsAttributes = true;
    return this;
  }

  public Declaration region(String region, Blocks blocks, OpPrinter.RegionStyle style) {
    regions.add(new RegionPlan(region, blocks, style));
    return this;
  }

  /** Any number of regions may follow the named ones. */
  public Declaration furtherRegions(Blocks blocks) {
    furtherRegions = blocks;
    return this;
  }

  /** Its regions end in this operation, which custom syntax may leave out if it has no operands. */
  public Declaration endsIn(DeclaredOp implicit) {
    terminator = implicit;
    return this;
  }

  /** Inside its regions, operations of this dialect are written without the dialect's name. */
  public Declaration defaultDialect(String dialect) {
    defaultDialect = dialect;
    return this;
  }

  /** A successor, with an operand group of the same name for what it is passed. */
  public Declaration successor(String group) {
    successors.add(group);
    return is(Trait.TERMINATOR).operands(group, TypeRule.ANY);
  }

  /**
   * Any number of successors may follow. A slot says how many of the group's operands each gets.
   */
  public Declaration furtherSuccessors(String group, String sizes) {
    furtherSuccessorSizes = sizes;
    return is(Trait.TERMINATOR)
        .operands(group, TypeRule.ANY)
        .required(sizes, AttributeRules.I32_ARRAY)
        .spells(sizes);
  }

  /** The custom syntax after the operation's name, as {@link AssemblyFormat} describes it. */
  public Declaration format(String text) {
    format = text;
    return this;
  }

  /** An operation that fails the test is printed in the generic form. */
  public Declaration printableIf(Predicate<Operation> test) {
    printable = test;
    return this;
  }

  /** Gives {@code $name} in the format a meaning. */
  public Declaration part(String variable, FormatElement part) {
    parts.put(variable, part);
    return this;
  }

  public Declaration part(
      String variable,
      BiConsumer<OpReader, OperationState> reader,
      BiConsumer<Operation, OpPrinter> printer) {
    return part(variable, FormatElement.of(reader, printer));
  }

  /** Custom parts write these slots, so {@code $attributes} does not. */
  public Declaration spells(String names) {
    spelt.addAll(List.of(names.split(" ")));
    return this;
  }

  /** What custom syntax calls the first result, in place of a number. */
  public Declaration named(String result) {
    List<String> names = List.of(result);
    return named(op -> names);
  }

  /** A name for each result; an empty one, or none, makes it part of the group before it. */
  public Declaration named(Function<Operation, List<String>> names) {
    resultNames = names;
    return this;
  }

  /**
   * A rule beyond the declared types. It may take those for granted, but nothing inside or around.
   */
  public Declaration checks(Consumer<Operation> check) {
    checks.add(check);
    return this;
  }

  /** A rule that must hold. The message follows the operation's name. */
  public Declaration requires(Predicate<Operation> rule, String message) {
    return checks(
        op -> {
          if (!rule.test(op)) {
            throw VerifierException.of(op, "%s %s", op, message);
          }
        });
  }

  /** A rule that looks at other operations. It runs once all have passed their own checks. */
  public Declaration checksAround(BiConsumer<Operation, VerifierContext> check) {
    lateChecks.add(check);
    return this;
  }

  /** No effects, and never undefined. */
  public Declaration pure() {
    return effects(Effect.NONE).speculatableIf(op -> true);
  }

  public Declaration effects(int bits) {
    return effects(op -> bits);
  }

  public Declaration effects(ToIntFunction<Operation> bits) {
    effects = bits;
    return this;
  }

  /** Adds the effects of the operations in its regions to its own, which then default to none. */
  public Declaration effectsOfRegions() {
    hasRecursiveEffects = true;
    return this;
  }

  public Declaration speculatableIf(Predicate<Operation> test) {
    speculatable = test;
    return this;
  }

  /** It is pure, and its result is this value. */
  public Declaration constant(Function<Operation, @Nullable TypedAttribute> value) {
    constant = value;
    return pure();
  }

  /** What it does when it runs. An operation that does not say cannot be executed. */
  public Declaration means(Executable steps) {
    meaning = steps;
    return this;
  }

  /** What analyses may know of its result. */
  public Declaration computes(Formula.Source source) {
    formula = source;
    return this;
  }

  /** What analyses may know of when its regions run. */
  public Declaration runs(RegionFlow.Source source) {
    regionFlow = source;
    return this;
  }

  /** Declares a load or store of the element of its operand {@code memref} at these subscripts. */
  public Declaration accesses(Function<Operation, AffineValueMap> element) {
    subscripts = element;
    return this;
  }

  /** Declares that its result is a view of its first operand. */
  public Declaration views(ViewLikeOpInterface kind) {
    view = kind;
    return this;
  }

  /** Declares that its result is a whole object. A global has its name in the given slot. */
  public Declaration allocates(AllocationOpInterface.Storage where, @Nullable String nameSlot) {
    storage = where;
    symbolSlot = nameSlot;
    return this;
  }

  public Declaration calls(CallOpInterface target) {
    call = target;
    return this;
  }

  /** Declares the first operand, {@code condition}, as the i1 that the terminator branches on. */
  public Declaration conditional() {
    isConditional = true;
    return operand("condition", TypeRule.I1);
  }

  /** Adds a way to fold it. They are tried in order. */
  public Declaration folds(Folder folder) {
    folders.add(folder);
    return this;
  }
}
