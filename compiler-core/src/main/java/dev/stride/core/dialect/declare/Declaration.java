package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.ir.interfaces.SwitchOpInterface;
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
 * Defines one operation, as an ODS record does in MLIR, but in Java. {@link #build} turns it into a
 * {@link DeclaredOp}, which reads, prints, verifies and folds the operation from it. A method that
 * takes several attribute names in one string expects spaces between them.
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
  /** Names the attribute that holds the size of each operand group if several are variadic. */
  public static final String SEGMENTS = "operandSegmentSizes";

  /** As a result name, makes the printer give that result a number of its own. */
  public static final String NUMBERED = "#";

  /** Limits the number of blocks in a region. */
  public enum Blocks {
    ONE,
    AT_MOST_ONE,
    ANY
  }

  record RegionPlan(String name, Blocks blocks, OpAsmPrinter.RegionStyle style) {}

  /** Simplifies an operation that has one result, like the {@code fold} hook of MLIR. */
  @FunctionalInterface
  public interface Folder {
    /**
     * Returns the folded value, or null if there is none. It may be an existing value, a {@link
     * Constant}, the result of a new detached operation, or the operation's own result after a
     * change in place. New operands may be constants or detached results too; the caller inserts
     * them all into the block.
     */
    @Nullable Value fold(Operation op, Context context);
  }

  final String name;
  final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  final List<ValueGroup.Plan> operandGroups = new ArrayList<>();
  final List<ValueGroup.Plan> resultGroups = new ArrayList<>();
  final Map<String, InherentAttribute> slots = new TreeMap<>();
  final List<RegionPlan> regions = new ArrayList<>();
  final List<String> successors = new ArrayList<>();
  final Map<String, FormatElement> customElements = new HashMap<>();
  final Set<String> elided = new HashSet<>(Set.of(SEGMENTS));
  final Set<String> outsideDictionary = new HashSet<>();
  final List<Consumer<Operation>> verifiers = new ArrayList<>();
  final List<BiConsumer<Operation, VerifierContext>> lateVerifiers = new ArrayList<>();
  final List<Folder> folders = new ArrayList<>();
  final List<String> parents = new ArrayList<>();
  @Nullable String format;
  @Nullable OpKind shared;
  @Nullable Consumer<OperationState> onCreate;
  @Nullable Blocks variadicRegions;
  @Nullable String successorSizes;
  @Nullable DeclaredOp terminator;
  @Nullable Function<Operation, @Nullable TypedAttribute> constantValue;
  @Nullable Function<Operation, List<String>> resultNames;
  Function<Region, List<String>> argumentNames = region -> List.of();
  @Nullable ToIntFunction<Operation> effects;
  boolean hasRecursiveEffects;
  Predicate<Operation> speculatable = op -> false;
  Predicate<Operation> printable = op -> true;
  Executable semantics = Executable.NONE;
  Formula.Source formula = op -> null;
  RegionFlow.Source regionFlow = op -> null;
  @Nullable Function<Operation, AffineValueMap> subscripts;
  BulkAccessOpInterface bulkAccesses = op -> null;
  ViewLikeOpInterface view = op -> ViewLikeOpInterface.View.NONE;
  AllocationOpInterface.Storage storage = AllocationOpInterface.Storage.NONE;
  @Nullable String symbolSlot;
  CallOpInterface call = op -> null;
  @Nullable SwitchOpInterface cases;
  boolean isConditional;
  boolean isKeptIfUnused;
  String defaultDialect = "";
  boolean propertiesAsAttributes;

  private Declaration(String name) {
    this.name = name;
  }

  public static Declaration of(String name) {
    return new Declaration(name);
  }

  /** Declares MLIR's syntax and rules for an LLVM instruction, which keeps its own effects. */
  public static Declaration forInstruction(OpKind instruction) {
    Declaration declaration = new Declaration(instruction.name());
    declaration.shared = instruction;
    return declaration;
  }

  public DeclaredOp build() {
    return new DeclaredOp(this);
  }

  /** Applies a function that declares what several operations have in common. */
  public Declaration with(UnaryOperator<Declaration> common) {
    return common.apply(this);
  }

  public Declaration traits(Trait... more) {
    traits.addAll(List.of(more));
    return this;
  }

  /** Requires the direct parent to have one of these names, like ODS's {@code ParentOneOf}. */
  public Declaration hasParent(String... names) {
    parents.addAll(List.of(names));
    return this;
  }

  public Declaration operand(String group, TypeConstraint rule) {
    operandGroups.add(new ValueGroup.Plan(group, ValueGroup.Arity.ONE, rule));
    return this;
  }

  public Declaration optionalOperand(String group, TypeConstraint rule) {
    operandGroups.add(new ValueGroup.Plan(group, ValueGroup.Arity.OPTIONAL, rule));
    return this;
  }

  public Declaration variadicOperand(String group, TypeConstraint rule) {
    operandGroups.add(new ValueGroup.Plan(group, ValueGroup.Arity.VARIADIC, rule));
    return this;
  }

  public Declaration result(String group, TypeConstraint rule) {
    resultGroups.add(new ValueGroup.Plan(group, ValueGroup.Arity.ONE, rule));
    return this;
  }

  public Declaration optionalResult(String group, TypeConstraint rule) {
    resultGroups.add(new ValueGroup.Plan(group, ValueGroup.Arity.OPTIONAL, rule));
    return this;
  }

  public Declaration variadicResult(String group, TypeConstraint rule) {
    resultGroups.add(new ValueGroup.Plan(group, ValueGroup.Arity.VARIADIC, rule));
    return this;
  }

  private Declaration slots(
      String names,
      AttrConstraint rule,
      InherentAttribute.Presence presence,
      @Nullable Attribute defaultValue) {
    for (String each : names.strip().split("\\s+", -1)) {
      slots.put(
          each,
          new InherentAttribute(
              each, 0, rule, presence, defaultValue, InherentAttribute.InSlot.IN_SLOT));
    }
    return this;
  }

  /** Declares attributes that every operation of this kind must have. */
  public Declaration attr(String names, AttrConstraint rule) {
    return slots(names, rule, InherentAttribute.Presence.REQUIRED, null);
  }

  public Declaration optionalAttr(String names, AttrConstraint rule) {
    return slots(names, rule, InherentAttribute.Presence.OPTIONAL, null);
  }

  /** Declares optional attributes. Custom syntax omits one that has the given value. */
  public Declaration optionalAttr(String names, AttrConstraint rule, Attribute defaultValue) {
    return slots(names, rule, InherentAttribute.Presence.OPTIONAL, defaultValue);
  }

  /** Declares attributes that get a default value if absent. Custom syntax omits that value. */
  public Declaration defaultValuedAttr(String names, AttrConstraint rule, Attribute defaultValue) {
    return slots(names, rule, InherentAttribute.Presence.DEFAULTED, defaultValue);
  }

  public Declaration unitAttr(String names) {
    return optionalAttr(names, AttrConstraints.UNIT);
  }

  private Declaration keep(String slot, InherentAttribute.Storage where) {
    slots.put(slot, requireNonNull(slots.get(slot)).storedAt(0, where));
    return this;
  }

  /** Declares a unit attribute that is stored as one bit of {@link Operation#flags}. */
  public Declaration flag(String slot, int bit) {
    IntFunction<@Nullable Attribute> get = bits -> bits == 0 ? null : UnitAttribute.UNIT;
    return unitAttr(slot).keep(slot, new InherentAttribute.InFlags(bit, get, unit -> bit));
  }

  /**
   * Declares a bit enum attribute that is stored in {@link Operation#flags}.
   *
   * @param bits the flag for each bit of the attribute, lowest first; empty if they are the same
   */
  public Declaration flags(String slot, EnumInfo.Coding coding, int mask, int... bits) {
    InherentAttribute.InFlags where =
        new InherentAttribute.InFlags(
            mask,
            flags -> coding.encode(translate(flags, bits, true)),
            value -> translate(coding.decode(value), bits, false));
    return defaultValuedAttr(slot, coding, coding.encode(0)).keep(slot, where);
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

  /** Makes an attribute that is already declared a view of what the LLVM instruction stores. */
  public Declaration derivedAttr(String slot, Function<Operation, @Nullable Attribute> get) {
    return keep(slot, new InherentAttribute.Derived(get));
  }

  /** Sets a hook that completes each new operation, as by storing its derived attributes. */
  public Declaration onCreate(Consumer<OperationState> store) {
    onCreate = store;
    return this;
  }

  /** Treats an attribute dictionary's entry of this name as discardable, not as inherent. */
  public Declaration notInDictionary(String slot) {
    outsideDictionary.add(slot);
    return this;
  }

  /** Makes the generic form print inherent attributes in the dictionary, not as properties. */
  public Declaration withoutProperties() {
    propertiesAsAttributes = true;
    return this;
  }

  public Declaration region(String region, Blocks blocks, OpAsmPrinter.RegionStyle style) {
    regions.add(new RegionPlan(region, blocks, style));
    return this;
  }

  /** Allows any number of regions after the named ones. */
  public Declaration variadicRegions(Blocks blocks) {
    variadicRegions = blocks;
    return this;
  }

  /** Requires each region to end in this op, like {@code SingleBlockImplicitTerminator}. */
  public Declaration implicitTerminator(DeclaredOp implicit) {
    terminator = implicit;
    return this;
  }

  /** Lets operations of this dialect omit their prefix inside the regions. */
  public Declaration defaultDialect(String dialect) {
    defaultDialect = dialect;
    return this;
  }

  /** Declares a successor, and an operand group of the same name for its block arguments. */
  public Declaration successor(String group) {
    successors.add(group);
    return traits(Trait.TERMINATOR).variadicOperand(group, TypeConstraint.ANY);
  }

  /** Allows any number of further successors. {@code sizes} divides the group among them. */
  public Declaration variadicSuccessors(String group, String sizes) {
    successorSizes = sizes;
    return traits(Trait.TERMINATOR)
        .variadicOperand(group, TypeConstraint.ANY)
        .attr(sizes, AttrConstraints.I32_ARRAY)
        .elidedAttrs(sizes);
  }

  /** Sets the custom syntax after the operation's name; see {@link AssemblyFormat}. */
  public Declaration format(String text) {
    format = text;
    return this;
  }

  /** Makes an operation that fails the test print in the generic form. */
  public Declaration printableIf(Predicate<Operation> test) {
    printable = test;
    return this;
  }

  /** Defines {@code $variable} in the format, like a {@code custom} directive of ODS. */
  public Declaration custom(String variable, FormatElement element) {
    customElements.put(variable, element);
    return this;
  }

  public Declaration custom(
      String variable,
      BiConsumer<OpAsmParser, OperationState> reader,
      BiConsumer<Operation, OpAsmPrinter> printer) {
    return custom(variable, FormatElement.of(reader, printer));
  }

  /** Leaves these attributes out of {@code $attributes}, because custom elements print them. */
  public Declaration elidedAttrs(String names) {
    elided.addAll(List.of(names.split(" ")));
    return this;
  }

  /** Names the first result in custom syntax, like {@code getAsmResultNames}. */
  public Declaration resultNames(String result) {
    List<String> names = List.of(result);
    return resultNames(op -> names);
  }

  /** Names each result. A result with an empty or no name joins the group before it. */
  public Declaration resultNames(Function<Operation, List<String>> names) {
    resultNames = names;
    return this;
  }

  /** Names the first arguments of a region's entry block, like {@code getAsmBlockArgumentNames}. */
  public Declaration argumentNames(Function<Region, List<String>> names) {
    argumentNames = names;
    return this;
  }

  /** Adds a verifier. It may rely on the declared types, but not on nested or outer ops. */
  public Declaration verifier(Consumer<Operation> check) {
    verifiers.add(check);
    return this;
  }

  /** Adds a verifier from a predicate. The message follows the operation's name. */
  public Declaration verifyThat(Predicate<Operation> rule, String message) {
    return verifier(
        op -> {
          if (!rule.test(op)) {
            throw VerifierException.of(op, "%s %s", op, message);
          }
        });
  }

  /** Adds a verifier that may inspect other ops. It runs after all ops have passed their own. */
  public Declaration lateVerifier(BiConsumer<Operation, VerifierContext> check) {
    lateVerifiers.add(check);
    return this;
  }

  /** Declares that the operation has no effects and no undefined behaviour. */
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

  /** Declares an operation that only its parent reads, so that it is needed without any use. */
  public Declaration keptIfUnused() {
    isKeptIfUnused = true;
    return this;
  }

  /** Adds the effects of the operations in its regions to its own, which then default to none. */
  public Declaration recursiveEffects() {
    hasRecursiveEffects = true;
    return this;
  }

  public Declaration speculatableIf(Predicate<Operation> test) {
    speculatable = test;
    return this;
  }

  /** Declares a pure operation whose result is this constant, like {@code ConstantLike}. */
  public Declaration constantLike(Function<Operation, @Nullable TypedAttribute> value) {
    constantValue = value;
    return pure();
  }

  /** Sets how the interpreter executes the operation. Without this it refuses to. */
  public Declaration semantics(Executable steps) {
    semantics = steps;
    return this;
  }

  /** Tells analyses what the operation's result is as a {@link Formula}. */
  public Declaration formula(Formula.Source source) {
    formula = source;
    return this;
  }

  /** Tells analyses when and how often the operation's regions run. */
  public Declaration regionFlow(RegionFlow.Source source) {
    regionFlow = source;
    return this;
  }

  /** Declares a load or store of the element of its operand {@code memref} at these subscripts. */
  public Declaration memoryAccess(Function<Operation, AffineValueMap> element) {
    subscripts = element;
    return this;
  }

  /** Tells analyses which parts of memrefs the operation reads and writes. */
  public Declaration bulkAccess(BulkAccessOpInterface accesses) {
    bulkAccesses = accesses;
    return this;
  }

  /** Declares that its result is a view of its first operand. */
  public Declaration viewLike(ViewLikeOpInterface kind) {
    view = kind;
    return this;
  }

  /** Declares that its result is a whole object. A global has its name in the given slot. */
  public Declaration allocation(AllocationOpInterface.Storage where, @Nullable String nameSlot) {
    storage = where;
    symbolSlot = nameSlot;
    return this;
  }

  public Declaration callLike(CallOpInterface target) {
    call = target;
    return this;
  }

  /** Declares the first operand, {@code condition}, as the i1 that the terminator branches on. */
  public Declaration conditionOperand() {
    isConditional = true;
    return operand("condition", TypeConstraint.I1);
  }

  /** Makes the operation a switch with these cases. */
  public Declaration switchLike(SwitchOpInterface values) {
    cases = values;
    return this;
  }

  /** Adds a folder. Folders are tried in order until one returns a value. */
  public Declaration folder(Folder folder) {
    folders.add(folder);
    return this;
  }
}
