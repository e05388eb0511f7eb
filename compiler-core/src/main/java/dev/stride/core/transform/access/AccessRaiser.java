package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.access.AffineAddresses;
import dev.stride.core.analysis.access.AffineInputs;
import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.affine.AffineAccessOps;
import dev.stride.core.dialect.arith.ConversionOps;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.enzymexla.EnzymeDialect;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.ConstantPool;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.PointerViews;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Replaces each {@code llvm.load} and {@code llvm.store} of a function by an access to a view. */
final class AccessRaiser {
  private static final String AFFINE = "raised";
  private static final String FALLBACK = "raised-to-memref";

  static final List<String> COUNTERS = List.of(AFFINE, FALLBACK);

  /** An access to raise. If the element is null, the view starts at the access's own address. */
  private record Plan(Operation access, AffineAddresses.@Nullable Element element) {}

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

  static void run(Operation function, PassContext context, BooleanSupplier kernelsAreScopes) {
    DominanceOrder accesses =
        new DominanceOrder(
            function,
            op -> Accesses.isLoadOrStore(op) && Accesses.address(op).type() instanceof PointerType);
    if (accesses.regular.isEmpty()) {
      return;
    }
    AccessRaiser raiser = new AccessRaiser(function, context);
    try (AffineAddresses addresses =
        new AffineAddresses(function, raiser.layout, context.analyses(), kernelsAreScopes)) {
      accesses.regular.stream()
          .filter(raiser::canRaise)
          .forEach(access -> raiser.plan(access, addresses.of(access)));
    }
    // A symbol may be the result of a load that is raised too, so all casts come first.
    raiser.plans.forEach(raiser::castSymbols);
    raiser.plans.forEach(raiser::apply);
  }

  private boolean canRaise(Operation access) {
    Type type = Accesses.type(access);
    long alignment = Accesses.alignment(access);
    if (!Accesses.isPlain(access)) {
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
      return true;
    }
    return false;
  }

  private void plan(Operation access, AffineAddresses.Result result) {
    if (result instanceof AffineAddresses.Element element) {
      context.applied(
          access, AFFINE, "this %s has an affine subscript from %s", access, element.base());
      context.count(AFFINE, 1);
      plans.add(new Plan(access, element));
    } else {
      AffineAddresses.NotAffine failure = (AffineAddresses.NotAffine) result;
      context.declined(
          access,
          failure.reason().name().toLowerCase(Locale.ROOT).replace('_', '-'),
          "this %s has no affine subscript: " + failure.reason().message,
          access,
          failure.culprit());
      context.count(FALLBACK, 1);
      plans.add(new Plan(access, null));
    }
  }

  private void castSymbols(Plan plan) {
    for (Value operand :
        plan.element == null ? List.<Value>of() : plan.element.subscript().operands()) {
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
    Value view = viewOf(element == null ? Accesses.address(access) : element.base(), access);
    boolean loads = access.numResults() > 0;
    OperationState state;
    if (element == null) {
      state =
          (loads ? AccessOps.LOAD : AccessOps.STORE)
              .newState(ir)
              .operands("indices", List.of(constants.zero(IndexType.INDEX, access)));
    } else {
      List<Value> operands =
          Lists.map(element.subscript().operands(), each -> casts.getOrDefault(each, each));
      state =
          (loads ? AffineAccessOps.LOAD : AffineAccessOps.STORE)
              .newState(ir)
              .set("map", element.subscript().map())
              .operands("indices", operands);
    }
    OperationState complete =
        loads ? state.operands(view) : state.operands(Accesses.value(access), view);
    rewriter.replaceOpWithNew(
        access, complete.at(access).attributes(attributesOf(access, element == null)).finish());
  }

  private Value viewOf(Value pointer, Operation access) {
    Type type =
        PointerViews.rank1Type(
            ShapedType.DYNAMIC, Accesses.type(access), PointerViews.memorySpaceOf(pointer));
    return OpBuilder.arith(rewriter)
        .before(access)
        .create(EnzymeDialect.POINTER2MEMREF, type, pointer);
  }

  /** Returns the inherent and the discardable attributes of an access, sorted by name. */
  private List<NamedAttribute> attributesOf(Operation access, boolean forMemref) {
    List<NamedAttribute> entries = new ArrayList<>(access.discardableAttrs());
    for (InherentAttribute inherent :
        requireNonNull(Dialects.declarationOf(access)).schema().slots()) {
      Attribute value = inherent.get(access);
      if (value != null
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
