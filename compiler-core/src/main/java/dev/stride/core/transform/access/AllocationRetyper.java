package dev.stride.core.transform.access;

import dev.stride.core.analysis.access.ViewAccesses;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.enzymexla.EnzymeDialect;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.memref.AllocationOps;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.PointerViews;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives an allocation the element type that all its views have.
 *
 * <pre>
 * before: %a = llvm.alloca %one x !llvm.array&lt;6 x f32&gt;
 *         %m = "enzymexla.pointer2memref"(%a) : memref&lt;?xf32&gt;
 * after:  %m = memref.alloca() : memref&lt;6xf32&gt;
 * </pre>
 */
final class AllocationRetyper {
  static final List<RewritePattern> PATTERNS =
      List.of(
          RewritePattern.of("alloca-to-memref", AllocationRetyper::convert, AllocaOp.KIND),
          RewritePattern.of(
              "retyped", AllocationRetyper::retype, AllocationOps.ALLOCA, AllocationOps.ALLOC));

  private final Operation allocation;
  private final Rewriter rewriter;
  private final List<Operation> views = new ArrayList<>();

  private AllocationRetyper(Operation allocation, Rewriter rewriter) {
    this.allocation = allocation;
    this.rewriter = rewriter;
  }

  private static Outcome convert(Operation op, Rewriter rewriter) {
    AllocationRetyper retyper = new AllocationRetyper(op, rewriter);
    List<Operation> markers = new ArrayList<>();
    for (OpOperand use : op.result().uses()) {
      (use.owner().hasTrait(Trait.LIFETIME_MARKER) ? markers : retyper.views).add(use.owner());
    }
    long alignment = ((AllocaOp.Allocation) op.properties()).alignment();
    if (op.hasFlag(Flags.INALLOCA)
        || alignment < 0
        || Long.bitCount(alignment) > 1
        || !retyper.outlivesViews()) {
      return Outcome.NO_MATCH;
    }
    Operation memref =
        retyper.buildMemRef(
            AllocationOps.ALLOCA,
            AllocaOp.allocatedType(op),
            Values.integer(op.operand(0)).orElse(-1),
            alignment,
            PointerViews.memorySpaceOf(op.result()));
    if (memref == null) {
      return Outcome.NO_MATCH;
    }
    retyper.install(memref);
    markers.forEach(rewriter::erase);
    rewriter.erase(op);
    return Outcome.APPLIED;
  }

  private static Outcome retype(Operation op, Rewriter rewriter) {
    MemRefType type = MemRefType.of(op.result());
    AllocationRetyper retyper = new AllocationRetyper(op, rewriter);
    List<Operation> addresses = new ArrayList<>();
    for (OpOperand use : op.result().uses()) {
      if (use.owner().kind() == EnzymeDialect.MEMREF2POINTER) {
        addresses.add(use.owner());
        use.owner().result().uses().forEach(each -> retyper.views.add(each.owner()));
      } else if (use.owner().kind() != AllocationOps.DEALLOC) {
        return Outcome.NO_MATCH;
      }
    }
    long alignment = Ops.has(op, "alignment") ? Ops.number(op, "alignment") : 0;
    Operation memref =
        (type.rank() == 1 && type.layout() == null)
            ? retyper.buildMemRef(
                (DeclaredOp) op.kind(),
                type.element(),
                type.shape().get(0),
                alignment,
                type.space())
            : null;
    if (memref == null || MemRefType.of(memref.result()).element().equals(type.element())) {
      return Outcome.NO_MATCH;
    }
    retyper.install(memref);
    addresses.forEach(rewriter::erase);
    rewriter.replaceOp(op, memref.result());
    return Outcome.APPLIED;
  }

  /**
   * Returns true if a {@code memref.alloca} would outlive the views. It lasts only as long as the
   * loop or scope around it, but an {@code llvm.alloca} lasts until its function returns.
   */
  private boolean outlivesViews() {
    Operation scope = allocation.parentOp();
    while (!scope.hasTrait(Trait.AUTOMATIC_ALLOCATION_SCOPE)
        && !scope.hasTrait(Trait.UNREGISTERED)) {
      scope = scope.parentOp();
    }
    return scope.kind() instanceof FunctionLike || usesOfViews().allMatch(Accesses::isPlainAddress);
  }

  private Stream<OpOperand> usesOfViews() {
    return views.stream()
        .filter(view -> view.kind() == EnzymeDialect.POINTER2MEMREF)
        .flatMap(view -> view.result().uses().stream());
  }

  /** Builds a detached allocation of the same size, or null unless all users are alike views. */
  private @Nullable Operation buildMemRef(
      DeclaredOp kind, Type old, long count, long alignment, @Nullable Attribute space) {
    if (count < 0
        || views.isEmpty()
        || views.stream().anyMatch(view -> view.kind() != EnzymeDialect.POINTER2MEMREF)) {
      return null;
    }
    Type element = MemRefType.of(views.get(0).result()).element();
    DataLayout layout = DataLayouts.of(allocation, rewriter.context().budget());
    long length = lengthOf(element, old, count, layout);
    Predicate<Operation> hasElement =
        view -> MemRefType.of(view.result()).element().equals(element);
    if (length < 0
        || !Lists.all(views, hasElement.and(view -> PointerViews.canReplace(view, length)))) {
      return null;
    }
    long stated = alignmentFor(alignment, layout.abiAlignment(old), layout.abiAlignment(element));
    return kind.newState(rewriter.context())
        .at(allocation)
        .set("alignment", stated == 0 ? null : IntegerAttribute.of(IntegerType.I64, stated))
        .result(PointerViews.rank1Type(length, element, space))
        .finish()
        .setDiscardableAttrs(allocation.discardableAttrs());
  }

  /** Returns the number of new elements, or -1 if the size is unknown or not a multiple of one. */
  private static long lengthOf(Type element, Type old, long count, DataLayout layout) {
    if (!layout.isKnown()
        || Sizing.of(old) != Sizing.FIXED
        || Sizing.of(element) != Sizing.FIXED
        || layout.allocSize(element) == 0) {
      return -1;
    }
    BigInteger[] parts =
        BigInteger.valueOf(count)
            .multiply(BigInteger.valueOf(layout.allocSize(old)))
            .divideAndRemainder(BigInteger.valueOf(layout.allocSize(element)));
    return (parts[1].signum() == 0 && parts[0].bitLength() < Long.SIZE) ? parts[0].longValue() : -1;
  }

  /**
   * Returns the alignment to state, or 0 for the default. It is at least that of the new elements,
   * which affine accesses assume, and that of the old ones if a user may rely on it.
   */
  private long alignmentFor(long stated, long old, long natural) {
    if (stated != 0) {
      return Math.max(stated, natural);
    }
    Predicate<OpOperand> needsMore =
        use -> !Accesses.isPlainAddress(use) || ViewAccesses.statedAlignment(use.owner()) > natural;
    return (old > natural && usesOfViews().anyMatch(needsMore)) ? old : 0;
  }

  private void install(Operation memref) {
    rewriter.insertBefore(allocation, memref);
    views.forEach(view -> PointerViews.replace(view, memref.result(), rewriter));
  }
}
