package dev.stride.core.dialect.memref;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.declare.TypeConstraint;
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
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.BulkAccess;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.Unbounded;
import java.util.Collections;
import java.util.List;

/** Declares the operations that allocate and free memrefs, and global memrefs. */
public final class AllocationOps {
  static final AttrConstraint ALIGNMENT = AttrConstraints.powerOfTwo(AttrConstraints.I64);

  private static final TypeConstraint STATIC =
      TypeConstraint.memRefThat("a memref of static shape", MemRefType::isStatic);
  private static final TypeConstraint ONE_DIMENSIONAL =
      TypeConstraint.memRefThat(
          "a memref of one dimension without a layout",
          type -> type.rank() == 1 && type.layout() == null);

  public static final DeclaredOp ALLOC = allocation("alloc", Storage.HEAP).build();
  public static final DeclaredOp ALLOCA =
      allocation("alloca", Storage.STACK)
          .verifyThat(
              AllocationOps::hasScope, "must be inside a function, which releases its memory")
          .build();

  public static final DeclaredOp DEALLOC =
      Declaration.of("memref.dealloc")
          .semantics(MemRefSemantics::free)
          .bulkAccess(op -> List.of(new BulkAccess(op.operand(0), true, new Unbounded())))
          .operand("memref", TypeConstraint.ANY_MEMREF)
          .format(" $memref$attributes : type($memref)")
          .effects(Effect.WRITE)
          .build();

  public static final DeclaredOp GLOBAL =
      Declaration.of("memref.global")
          .with(SymbolTableCollection::symbol)
          .optionalAttr(SymbolTableCollection.VISIBILITY, AttrConstraints.STRING)
          .attr("type", AttrConstraints.typeThat(STATIC))
          .optionalAttr("initial_value", AttrConstraints.ANY)
          .optionalAttr("alignment", ALIGNMENT)
          .unitAttr("constant")
          .custom(
              "initial_value", AllocationOps::readInitialValue, AllocationOps::printInitialValue)
          .format(
              "` $sym_visibility`` constant$constant` $sym_name : $type$initial_value$attributes")
          .verifyThat(
              AllocationOps::hasFittingValue,
              "needs initial elements of its own shape and element type")
          .build();

  public static final DeclaredOp GET_GLOBAL =
      Declaration.of("memref.get_global")
          .attr("name", AttrConstraints.FLAT_SYMBOL)
          .result("result", STATIC)
          .format(" $name : type($result)$attributes")
          .lateVerifier(AllocationOps::checkGlobal)
          .allocation(Storage.GLOBAL, "name")
          .semantics(MemRefSemantics::global)
          .pure()
          .build();

  private static final DeclaredOp SCOPE_RETURN =
      OpFamilies.yielding("memref.alloca_scope.return")
          .hasParent("memref.alloca_scope")
          .lateVerifier(OpFamilies::yieldsResults)
          .build();

  public static final DeclaredOp ALLOCA_SCOPE =
      Declaration.of("memref.alloca_scope")
          .traits(Trait.AUTOMATIC_ALLOCATION_SCOPE)
          .variadicResult("results", TypeConstraint.ANY)
          .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.BARE)
          .implicitTerminator(SCOPE_RETURN)
          .semantics(MemRefSemantics::scope)
          .custom("types", ScfDialect::readResultTypes, ScfDialect::printResultTypes)
          .format(" $types $body$attributes")
          .verifyThat(OpFamilies::regionsTakeNothing, "cannot have arguments in its region")
          .recursiveEffects()
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          ALLOC,
          ALLOCA,
          DEALLOC,
          GLOBAL,
          GET_GLOBAL,
          ALLOCA_SCOPE,
          SCOPE_RETURN,
          Declaration.of("memref.realloc")
              .operand("source", ONE_DIMENSIONAL)
              .optionalOperand("size", TypeConstraint.INDEX)
              .result("result", ONE_DIMENSIONAL)
              .optionalAttr("alignment", ALIGNMENT)
              .format(" $source`($size)`$attributes : type($source) to type($result)")
              .with(ViewOps::keepsElementsAndSpace)
              .semantics(MemRefSemantics::reallocate)
              .verifyThat(
                  op -> MemRefType.of(op.result()).dynamicCount() == op.numOperands() - 1,
                  "needs a size if, and only if, that of its result is dynamic")
              .build());

  private AllocationOps() {}

  private static Declaration allocation(String name, Storage storage) {
    return Declaration.of("memref." + name)
        .variadicOperand("sizes", TypeConstraint.INDEX)
        .variadicOperand("symbols", TypeConstraint.INDEX)
        .result("result", TypeConstraint.MEMREF)
        .optionalAttr("alignment", ALIGNMENT)
        .format("($sizes)`[$symbols]`$attributes : type($result)")
        .resultNames(name)
        .verifyThat(
            op -> Ops.values(op, "sizes").size() == MemRefType.of(op.result()).dynamicCount(),
            "needs one size for each '?' in its shape")
        .verifyThat(
            op -> Ops.values(op, "symbols").size() == symbolCount(MemRefType.of(op.result())),
            "needs one operand for each symbol of its layout")
        .allocation(storage, null)
        .effects(Effect.ALLOCATE)
        .semantics(MemRefSemantics::allocate);
  }

  /** Returns how many operands an allocation needs for the layout of its type. */
  public static int symbolCount(MemRefType type) {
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

  private static void readInitialValue(OpAsmParser in, OperationState state) {
    if (in.accept('=')) {
      Type type = tensorOf(((TypeAttribute) requireNonNull(state.get("type"))).type());
      state.set(
          "initial_value", in.accept("uninitialized") ? UnitAttribute.UNIT : in.elements(type));
    }
  }

  private static void printInitialValue(Operation op, OpAsmPrinter out) {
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
