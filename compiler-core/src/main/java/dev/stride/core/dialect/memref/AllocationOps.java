package dev.stride.core.dialect.memref;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttributeRule;
import dev.stride.core.dialect.declare.AttributeRules;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OpPrinter;
import dev.stride.core.dialect.declare.OpReader;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.declare.TypeRule;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.interfaces.AllocationOpInterface.Storage;
import java.util.Collections;
import java.util.List;

/** Declares the operations that allocate and free memrefs, and global memrefs. */
public final class AllocationOps {
  static final AttributeRule ALIGNMENT = AttributeRules.powerOfTwo(AttributeRules.I64);

  private static final TypeRule STATIC =
      TypeRule.memRefThat("a memref of static shape", MemRefType::isStatic);
  private static final TypeRule ONE_DIMENSIONAL =
      TypeRule.memRefThat(
          "a memref of one dimension without a layout",
          type -> type.rank() == 1 && type.layout() == null);

  public static final DeclaredOp ALLOC = allocation("alloc", Storage.HEAP).build();
  public static final DeclaredOp ALLOCA =
      allocation("alloca", Storage.STACK)
          .requires(AllocationOps::hasScope, "must be inside a function, which releases its memory")
          .build();

  public static final DeclaredOp DEALLOC =
      Declaration.of("memref.dealloc")
          .means(MemRefSemantics::free)
          .operand("memref", TypeRule.ANY_MEMREF)
          .format(" $memref$attributes : type($memref)")
          .effects(Effect.WRITE)
          .build();

  public static final DeclaredOp GLOBAL =
      Declaration.of("memref.global")
          .with(SymbolTableCollection::symbol)
          .optional(SymbolTableCollection.VISIBILITY, AttributeRules.STRING)
          .required("type", AttributeRules.typeThat(STATIC))
          .optional("initial_value", AttributeRules.ANY)
          .optional("alignment", ALIGNMENT)
          .units("constant")
          .part("initial_value", AllocationOps::readInitialValue, AllocationOps::printInitialValue)
          .format(
              "` $sym_visibility`` constant$constant` $sym_name : $type$initial_value$attributes")
          .requires(
              AllocationOps::hasFittingValue,
              "needs initial elements of its own shape and element type")
          .build();

  public static final DeclaredOp GET_GLOBAL =
      Declaration.of("memref.get_global")
          .required("name", AttributeRules.FLAT_SYMBOL)
          .result("result", STATIC)
          .format(" $name : type($result)$attributes")
          .checksAround(AllocationOps::checkGlobal)
          .allocates(Storage.GLOBAL, "name")
          .means(MemRefSemantics::global)
          .pure()
          .build();

  private static final DeclaredOp SCOPE_RETURN =
      OpFamilies.yielding("memref.alloca_scope.return")
          .inside("memref.alloca_scope")
          .checksAround(OpFamilies::yieldsResults)
          .build();

  public static final DeclaredOp SCOPE =
      Declaration.of("memref.alloca_scope")
          .is(Trait.AUTOMATIC_ALLOCATION_SCOPE)
          .results("results", TypeRule.ANY)
          .region("body", Declaration.Blocks.ONE, OpPrinter.RegionStyle.BARE)
          .endsIn(SCOPE_RETURN)
          .means(MemRefSemantics::scope)
          .part("types", ScfDialect::readResultTypes, ScfDialect::printResultTypes)
          .format(" $types $body$attributes")
          .requires(OpFamilies::regionsTakeNothing, "cannot have arguments in its region")
          .effectsOfRegions()
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          ALLOC,
          ALLOCA,
          DEALLOC,
          GLOBAL,
          GET_GLOBAL,
          SCOPE,
          SCOPE_RETURN,
          Declaration.of("memref.realloc")
              .operand("source", ONE_DIMENSIONAL)
              .optionalOperand("size", TypeRule.INDEX)
              .result("result", ONE_DIMENSIONAL)
              .optional("alignment", ALIGNMENT)
              .format(" $source`($size)`$attributes : type($source) to type($result)")
              .with(ViewOps::keepsElementsAndSpace)
              .means(MemRefSemantics::reallocate)
              .requires(
                  op -> MemRefType.of(op.result()).dynamicCount() == op.numOperands() - 1,
                  "needs a size if, and only if, that of its result is dynamic")
              .build());

  private AllocationOps() {}

  private static Declaration allocation(String name, Storage storage) {
    return Declaration.of("memref." + name)
        .operands("sizes", TypeRule.INDEX)
        .operands("symbols", TypeRule.INDEX)
        .result("result", TypeRule.MEMREF)
        .optional("alignment", ALIGNMENT)
        .format("($sizes)`[$symbols]`$attributes : type($result)")
        .named(name)
        .requires(
            op -> Ops.values(op, "sizes").size() == MemRefType.of(op.result()).dynamicCount(),
            "needs one size for each '?' in its shape")
        .requires(
            op -> Ops.values(op, "symbols").size() == symbolCount(MemRefType.of(op.result())),
            "needs one operand for each symbol of its layout")
        .allocates(storage, null)
        .effects(Effect.ALLOCATE)
        .means(MemRefSemantics::allocate);
  }

  private static int symbolCount(MemRefType type) {
    if (type.layout() instanceof StridedLayout layout) {
      return Collections.frequency(layout.strides(), ShapedType.DYNAMIC)
          + (layout.offset() == ShapedType.DYNAMIC ? 1 : 0);
    }
    return type.layout() instanceof AffineMap map ? map.symbols() : 0;
  }

  /** Returns true if an allocation scope encloses the op. An unregistered op may be one. */
  private static boolean hasScope(Operation op) {
    return op.isAttached()
        && (op.parentOp().hasTrait(Trait.AUTOMATIC_ALLOCATION_SCOPE)
            || op.parentOp().hasTrait(Trait.UNREGISTERED)
            || hasScope(op.parentOp()));
  }

  private static Type tensorOf(Type type) {
    return type instanceof MemRefType memref
        ? TensorType.of(memref.shape(), memref.element())
        : type;
  }

  private static void readInitialValue(OpReader in, OperationState state) {
    if (in.accept('=')) {
      Type type = tensorOf(((TypeAttribute) requireNonNull(state.get("type"))).type());
      state.set(
          "initial_value", in.accept("uninitialized") ? UnitAttribute.UNIT : in.elements(type));
    }
  }

  private static void printInitialValue(Operation op, OpPrinter out) {
    if (Ops.find(op, "initial_value") instanceof TypedAttribute elements) {
      out.text(" = ").elements(elements);
    } else if (Ops.has(op, "initial_value")) {
      out.text(" = uninitialized");
    }
  }

  private static boolean hasFittingValue(Operation op) {
    Attribute value = Ops.find(op, "initial_value");
    ShapedType given =
        value instanceof TypedAttribute typed && !(value instanceof AscribedAttribute)
            ? ShapedType.of(typed.type())
            : null;
    return given == null
        ? value == null || value == UnitAttribute.UNIT
        : TensorType.of(given.shape(), given.element()).equals(tensorOf(Ops.type(op, "type")));
  }

  private static void checkGlobal(Operation op, VerifierContext verifier) {
    Operation global = verifier.symbols().resolve(op, Ops.get(op, "name"), GLOBAL.name());
    if (global != null && !Ops.type(global, "type").equals(op.result().type())) {
      throw VerifierException.ofType(
          op, "the global has type %s, not %s", Ops.type(global, "type"), op.result().type());
    }
  }
}
