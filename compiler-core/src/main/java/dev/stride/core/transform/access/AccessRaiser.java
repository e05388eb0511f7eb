package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.access.AccessedAddress;
import dev.stride.core.analysis.access.AffineAddresses;
import dev.stride.core.analysis.access.AffineInputs;
import dev.stride.core.analysis.access.ViewAccesses;
import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.affine.AffineAccessOps;
import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.affine.AffineForOp;
import dev.stride.core.dialect.affine.AffineParallelOp;
import dev.stride.core.dialect.arith.ConversionOps;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.enzymexla.EnzymeDialect;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.ConstantPool;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.PointerViews;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each access through a pointer by an access to a view, and gives the accesses to memrefs
 * affine subscripts.
 */
final class AccessRaiser {
  private static final String AFFINE = "raised";
  private static final String FALLBACK = "raised-to-memref";
  private static final String FOLDED = "gep-folded";
  private static final String SUBSCRIPTS = "subscripts-raised";
  static final List<String> COUNTERS =
      List.of(AFFINE, FALLBACK, FOLDED, SUBSCRIPTS, SymbolHoister.HOISTED);

  /**
   * An access to raise. If the element is null, the view starts at the access's own address.
   *
   * @param isAffine whether the inputs of the element's map are valid dimensions and symbols
   */
  private record Plan(
      Operation access, AffineAddresses.@Nullable Element element, boolean isAffine) {}

  private final PassContext context;
  private final Context ir;
  private final Rewriter rewriter;
  private final DataLayout layout;
  private final ConstantPool constants;
  private final List<Plan> plans = new ArrayList<>();
  private final Map<Value, Value> casts = new LinkedHashMap<>();

  private AccessRaiser(Operation function, PassContext context) {
    this.context = context;
    this.ir = context.ir();
    this.rewriter = context.rewriter();
    this.layout = DataLayouts.of(function, ir.budget());
    this.constants = new ConstantPool(rewriter);
  }

  /** Raises those accesses of a function that a test chooses. */
  static void run(
      Operation function,
      Predicate<Operation> isChosen,
      PassContext context,
      BooleanSupplier kernelsAreScopes) {
    List<Operation> found =
        new DominanceOrder(
                function,
                op ->
                    (isThroughPointer(op)
                            || op.kind() == AccessOps.LOAD
                            || op.kind() == AccessOps.STORE)
                        && isChosen.test(op))
            .regular;
    if (found.isEmpty()) {
      return;
    }
    AccessRaiser raiser = new AccessRaiser(function, context);
    List<Operation> accesses =
        found.stream()
            .filter(
                access ->
                    isThroughPointer(access)
                        ? raiser.canRaisePointer(access)
                        : raiser.gainsFromMap(access))
            .toList();
    SymbolHoister.run(accesses, context);
    try (AffineAddresses addresses =
        new AffineAddresses(function, raiser.layout, context.analyses(), kernelsAreScopes)) {
      accesses.forEach(access -> raiser.plan(access, addresses));
    }
    raiser.plans.forEach(raiser::castSymbols);
    // A map may use the result of an earlier access, so that is replaced only when the use exists.
    for (int at = raiser.plans.size() - 1; at >= 0; at--) {
      raiser.apply(raiser.plans.get(at));
    }
  }

  private static boolean isThroughPointer(Operation op) {
    return AccessedAddress.existsIn(op) && AccessedAddress.of(op).type() instanceof PointerType;
  }

  private boolean canRaisePointer(Operation access) {
    Type type = AccessedAddress.typeOf(access);
    boolean isUpdate = AccessedAddress.isLlvmUpdate(access);
    long alignment = isUpdate ? 0 : Accesses.alignment(access);
    if (!isUpdate && !Accesses.isPlain(access)) {
      context.declined(
          access,
          "volatile-or-atomic",
          "this %s is volatile or atomic, which an access to a memref cannot be",
          access);
    } else if (!(type.scalar() instanceof IntegerType || type.scalar() instanceof FloatType)
        || Sizing.of(type) != Sizing.FIXED) {
      context.declined(
          access, "element-type", "%s is no integer, float or fixed vector of those", type);
    } else if (layout.storeSize(type) != layout.allocSize(type) || layout.storeSize(type) == 0) {
      context.declined(
          access,
          "padded-type",
          "%s has %s bytes, but its elements are %s apart",
          type,
          layout.storeSize(type),
          layout.allocSize(type));
    } else if (alignment < 0
        || Long.bitCount(alignment) > 1
        || access.discardableAttrs().stream().anyMatch(entry -> entry.name().is("map"))) {
      context.declined(
          access,
          "foreign-attribute",
          "an access to a memref cannot have the attributes of this %s",
          access);
    } else {
      return !isUpdate || hasCounterpart(access);
    }
    return false;
  }

  private boolean hasCounterpart(Operation update) {
    String obstacle = AtomicRaiser.obstacle(update, layout);
    if (obstacle != null) {
      context.declined(
          update,
          "volatile-or-atomic",
          "memref has no update like this %s, since %s",
          update,
          obstacle);
    }
    return obstacle == null;
  }

  /** Outside affine loops, only a subscript that is computed has anything to gain. */
  private boolean gainsFromMap(Operation access) {
    return becomesAffine(access)
        || Ops.values(access, "indices").stream()
            .anyMatch(index -> Formula.of(index) instanceof Formula.Binary);
  }

  /**
   * An affine access is of use in an affine loop or a kernel. MLIR drops its attributes, so it must
   * need none.
   */
  private boolean becomesAffine(Operation access) {
    Operation outer = access.parentOp();
    while (outer.kind() != AffineForOp.KIND
        && outer.kind() != AffineParallelOp.KIND
        && !outer.hasTrait(Trait.KERNEL)) {
      if (outer.kind() instanceof FunctionLike || !outer.isAttached()) {
        return false;
      }
      outer = outer.parentOp();
    }
    return !ViewAccesses.isUnderAligned(access, layout)
        && !IntegerAttribute.TRUE.equals(Ops.find(access, "nontemporal"))
        && access.discardableAttrs().stream().noneMatch(entry -> entry.name().is("map"));
  }

  private void plan(Operation access, AffineAddresses addresses) {
    boolean hasPointer = isThroughPointer(access);
    AffineAddresses.Result result =
        hasPointer ? addresses.of(access) : addresses.subscriptsOf(access);
    if (result instanceof AffineAddresses.Element element) {
      if (hasPointer) {
        context.countApplied(
            access, AFFINE, "this %s has an affine subscript from %s", access, element.base());
      } else {
        context.countApplied(
            access, SUBSCRIPTS, "the subscripts of this %s are now affine maps", access);
      }
      plans.add(new Plan(access, element, true));
      return;
    }
    AffineAddresses.NotAffine failure = (AffineAddresses.NotAffine) result;
    context.declined(
        access,
        failure.reason().name().toLowerCase(Locale.ROOT).replace('_', '-'),
        "this %s has no affine subscript: " + failure.reason().message,
        access,
        failure.culprit());
    if (hasPointer) {
      boolean isGather =
          failure.reason() == AffineAddresses.Reason.NOT_A_SYMBOL
              || failure.reason() == AffineAddresses.Reason.KERNEL_SYMBOL;
      AffineAddresses.Element element = isGather ? addresses.asGather(access) : null;
      context.count(FALLBACK, 1);
      context.count(FOLDED, element == null ? 0 : 1);
      plans.add(new Plan(access, element, false));
    }
  }

  private void castSymbols(Plan plan) {
    for (Value operand :
        plan.isAffine ? requireNonNull(plan.element).subscript().operands() : List.<Value>of()) {
      if (operand.type() != IndexType.INDEX && !casts.containsKey(operand)) {
        Operation point = requireNonNull(AffineInputs.insertionPointAfter(operand));
        OpBuilder builder = OpBuilder.arith(rewriter).before(point).at(plan.access);
        casts.put(operand, builder.create(ConversionOps.INDEX_CAST, IndexType.INDEX, operand));
      }
    }
  }

  private void apply(Plan plan) {
    Operation access = plan.access;
    AffineAddresses.Element element = plan.element;
    boolean hasPointer = isThroughPointer(access);
    boolean isUpdate = AccessedAddress.isLlvmUpdate(access);
    boolean keepsMap = plan.isAffine && !isUpdate && (hasPointer || becomesAffine(access));
    List<Value> indices = keepsMap ? mapOf(plan).operands() : indicesOf(plan);
    Value base = element == null ? AccessedAddress.of(access) : element.base();
    Value memref = hasPointer ? viewOf(base, access) : base;
    if (isUpdate) {
      new AtomicRaiser(access, rewriter).replace(memref, indices.get(0));
    } else if (keepsMap) {
      DeclaredOp kind = Accesses.isLoad(access) ? AffineAccessOps.LOAD : AffineAccessOps.STORE;
      replace(access, kind.newState(ir).set("map", mapOf(plan).map()), memref, indices, rewriter);
    } else {
      replace(
          access,
          (Accesses.isLoad(access) ? AccessOps.LOAD : AccessOps.STORE).newState(ir),
          memref,
          indices,
          rewriter);
    }
  }

  /**
   * Replaces a load or a store by the one that a state has begun, with the same value and
   * attributes.
   */
  static Operation replace(
      Operation access,
      OperationState state,
      Value memref,
      List<Value> indices,
      Rewriter rewriter) {
    OperationState complete =
        Accesses.isLoad(access)
            ? state.operands(memref)
            : state.operands(Accesses.value(access), memref);
    boolean forMemref = !AffineAccessOps.ALL.contains(state.op().kind());
    Operation raised =
        complete
            .operands("indices", indices)
            .at(access)
            .attributes(attributesOf(access, forMemref, rewriter.context()))
            .finish();
    rewriter.replaceOpWithNew(access, raised);
    return raised;
  }

  private AffineValueMap mapOf(Plan plan) {
    AffineValueMap subscript = requireNonNull(plan.element).subscript();
    return new AffineValueMap(
        subscript.map(), Lists.map(subscript.operands(), each -> casts.getOrDefault(each, each)));
  }

  private List<Value> indicesOf(Plan plan) {
    if (plan.element == null) {
      return List.of(constants.zero(IndexType.INDEX, plan.access));
    }
    OpBuilder builder = OpBuilder.arith(rewriter).before(plan.access);
    AffineValueMap map = plan.isAffine ? mapOf(plan) : plan.element.subscript();
    return Lists.map(
        map.map().results(),
        result ->
            (plan.isAffine && result instanceof AffineExpression.Binary)
                ? builder
                    .create(
                        AffineDialect.APPLY
                            .newState(ir)
                            .set("map", map.map().withResults(List.of(result)))
                            .operands("operands", map.operands()))
                    .result()
                : expand(result, map, builder));
  }

  /** Computes sums and products without flags, since the address may wrap. */
  private static Value expand(AffineExpression expression, AffineValueMap map, OpBuilder builder) {
    if (expression instanceof AffineExpression.Binary binary) {
      IntegerOperator operator =
          binary.operator() == AffineExpression.Operator.ADD
              ? IntegerOperator.ADD
              : IntegerOperator.MUL;
      return builder.binary(
          operator, expand(binary.left(), map, builder), expand(binary.right(), map, builder));
    }
    return expression instanceof AffineExpression.Literal number
        ? builder.integer(IndexType.INDEX, BigInteger.valueOf(number.value()))
        : builder.intCast(map.operandOf(expression), IndexType.INDEX, true);
  }

  private Value viewOf(Value pointer, Operation access) {
    Type type =
        PointerViews.rank1Type(
            ShapedType.DYNAMIC,
            AccessedAddress.typeOf(access),
            PointerViews.memorySpaceOf(pointer));
    return OpBuilder.arith(rewriter)
        .before(access)
        .create(EnzymeDialect.POINTER2MEMREF, type, pointer);
  }

  /** Returns the inherent and the discardable attributes of an access, sorted by name. */
  static List<NamedAttribute> attributesOf(Operation access, boolean forMemref, Context ir) {
    List<NamedAttribute> entries = new ArrayList<>(access.discardableAttrs());
    for (InherentAttribute inherent :
        requireNonNull(Dialects.declarationOf(access)).schema().slots()) {
      Attribute value = inherent.get(access);
      if (value != null
          && !inherent.name().equals("map")
          && !(inherent.name().equals("nontemporal") && value.equals(IntegerAttribute.FALSE))
          && !(inherent.name().equals("alignment") && Accesses.alignment(access) == 0)) {
        // The memref dialect has a boolean attribute where LLVM has a unit attribute.
        boolean isBoolean = forMemref && inherent.name().equals("nontemporal");
        entries.add(
            new NamedAttribute(
                ir.names().intern(inherent.name()), isBoolean ? IntegerAttribute.TRUE : value));
      }
    }
    entries.sort((left, right) -> left.name().compare(right.name()));
    return entries;
  }
}
