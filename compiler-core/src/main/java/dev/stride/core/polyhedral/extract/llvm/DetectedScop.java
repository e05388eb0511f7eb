package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.schedule.TrivialLoops;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A region that has passed detection, as statement bodies with affine conditions and addresses. */
public final class DetectedScop {
  private final ScopRegion region;
  private final RegionInvariants invariants;
  private final SynthesizableValues synthesizable;
  private final ScopAffinator affinator;
  final NonAffineCauses causes;
  private final List<Operation> errnoCalls;
  private final List<StmtBody> bodies = new ArrayList<>();
  private final Map<Block, StmtBody> byBlock = new HashMap<>();
  private final Map<Operation, MemoryOperand> loads = new HashMap<>();

  /** Reads a region, and throws a {@link RejectReason} if it is not a static control part. */
  DetectedScop(ScopRegion region) {
    this.region = region;
    ControlFlowChecker.check(region);
    this.invariants = new RegionInvariants(region);
    this.synthesizable = new SynthesizableValues(region, invariants);
    this.affinator = new ScopAffinator(region, invariants, synthesizable);
    this.causes = new NonAffineCauses(region, invariants, affinator);
    this.errnoCalls = Lists.filter(region.operations(), LibraryCalls::setsOnlyErrno);
    // The variant bases come first, because they decide what lengths and other bases are.
    region.operations().stream()
        .filter(
            op ->
                op.numResults() == 1
                    && op.result().type() instanceof PointerType
                    && invariants.isInSlice(op.result()))
        .forEach(op -> affinator.read(op.result(), region.loopOf(op.block())));
    invariants
        .hoisted()
        .keySet()
        .forEach(
            load -> affinator.bases.addConstantRow(load, affinator.read(load.operand(0), null)));
    BranchChecker branches =
        causes.explaining(() -> new BranchChecker(region, affinator.conditions()));
    InstructionChecker instructions = new InstructionChecker(region, affinator);
    for (Block block : region.blocks()) {
      if (!region.isError(block) && !byBlock.containsKey(block)) {
        StmtBody body = causes.explaining(() -> read(block, branches, instructions));
        bodies.add(body);
        body.blocks().forEach(member -> byBlock.put(member, body));
      }
    }
  }

  private StmtBody read(Block entry, BranchChecker branches, InstructionChecker instructions) {
    ScopRegion subregion = branches.subregionOf(entry);
    StmtBody body =
        new StmtBody(
            subregion == null ? chainFrom(entry, branches) : subregion.blocks(),
            subregion,
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    Set<NoWrapAssumption> seen = new HashSet<>();
    for (Block block : body.blocks()) {
      for (Operation op = block.front(); op != null && op != block.back(); op = op.nextNode()) {
        for (MemoryOperand access : instructions.accessesOf(op)) {
          add(UnitStrides.assume(access, region.context(), body.requirements()), body, seen);
        }
        if (LibraryCalls.setsOnlyErrno(op) && !LibraryCalls.commute(errnoCalls)) {
          body.accesses().add(errnoOf(op));
        }
      }
      add(block, branches.branchOf(block), body, seen);
    }
    if (subregion != null) {
      body.edges().add(new StmtBody.Edge(subregion.exit(), Constraint.of(true)));
    }
    return body;
  }

  /** Bounds checks cut one statement of the source into many blocks, which belong together. */
  private List<Block> chainFrom(Block entry, BranchChecker branches) {
    List<Block> chain = new ArrayList<>(List.of(entry));
    for (Block last = entry;
        last.terminator().numSuccessors() > 1;
        last = chain.get(chain.size() - 1)) {
      List<Block> next = region.normalSuccessors(last);
      if (next.size() != 1
          || !region.contains(next.get(0))
          || region.loopOf(next.get(0)) != region.loopOf(entry)
          || next.get(0) == region.entry()
          || region.context().regions.predecessors(next.get(0)).size() > 1
          || Phis.hasPhis(next.get(0))
          || branches.subregionOf(next.get(0)) != null) {
        break;
      }
      chain.add(next.get(0));
    }
    return chain;
  }

  private void add(MemoryOperand access, StmtBody body, Set<NoWrapAssumption> seen) {
    requireNoWrap(
        access.op(),
        NoWrapAssumption.union(access.address().assumptions(), access.length().assumptions()),
        body,
        seen);
    if (LoadNumbering.isCandidate(access.op())) {
      loads.put(access.op(), access);
    }
    if (!invariants.isInvariantLoad(access.op())) {
      body.accesses().add(access);
    }
  }

  private void add(
      Block block, BranchChecker.Branch branch, StmtBody body, Set<NoWrapAssumption> seen) {
    requireNoWrap(block.terminator(), branch.assumptions(), body, seen);
    for (StmtBody.Edge edge : branch.edges()) {
      if (region.isError(edge.target())) {
        body.requirements()
            .add(
                new StmtBody.Requirement(
                    Assumption.Kind.NO_ERROR_BLOCK, block.terminator(), edge.condition().not()));
      } else if (body.subregion() == null && block == body.last()) {
        body.edges().add(edge);
      }
    }
    if (body.edges().size() == 1) {
      body.edges().set(0, new StmtBody.Edge(body.edges().get(0).target(), Constraint.of(true)));
    }
  }

  private static void requireNoWrap(
      Operation op, Set<NoWrapAssumption> assumptions, StmtBody body, Set<NoWrapAssumption> seen) {
    for (NoWrapAssumption each : assumptions) {
      if (!RangeFinder.canBound(each.polynomial())) {
        throw new RejectReason(
            RejectReason.Reason.NON_AFFINE_ACCESS,
            op,
            "a product in %s is not affine, and may wrap",
            op.block());
      } else if (seen.add(each)) {
        body.requirements()
            .add(
                new StmtBody.Requirement(
                    Assumption.Kind.NO_WRAPPING,
                    op,
                    Constraint.within(each.polynomial(), each.interval())));
      }
    }
  }

  private MemoryOperand errnoOf(Operation call) {
    BasePointer errno = new BasePointer.Errno(Calls.callee(errnoCalls.get(0)));
    return new MemoryOperand(
        call,
        -1,
        true,
        errno,
        Polynomial.ZERO,
        AffineValue.ofBase(errno.value()),
        AffineValue.exactly(Polynomial.of(1)));
  }

  /**
   * Returns true if the model of this region would have only {@link TrivialLoops}. It does not say
   * so of hoisted loads or of addresses that need a shape, whose faults only the model can name.
   */
  boolean hasOnlyTrivialLoops() {
    if (region.depth() > 1
        || !invariants.hoisted().isEmpty()
        || !Lists.all(bodies, body -> Lists.all(body.accesses(), DetectedScop::isPlain))) {
      return false;
    }
    Map<Loop, List<StmtBody>> byLoop = new LinkedHashMap<>();
    for (StmtBody body : bodies) {
      Loop loop = region.loopOf(body.entry());
      if (loop != null) {
        byLoop.computeIfAbsent(loop, key -> new ArrayList<>()).add(body);
      }
    }
    TrivialLoops loops = new TrivialLoops();
    return Lists.all(
        List.copyOf(byLoop.values()),
        parts -> isInseparable(parts) && loops.add(Lists.flatMap(parts, DetectedScop::usesOf)));
  }

  private static boolean isPlain(MemoryOperand access) {
    return access.base() instanceof BasePointer.Fixed
        && QuasiAffine.isAffine(access.address().polynomial())
        && QuasiAffine.isAffine(access.length().polynomial());
  }

  /** A header or a latch that only counts and passes phis on cannot be parted from the body. */
  private boolean isInseparable(List<StmtBody> loop) {
    return loop.size() == 1 || (loop.size() == 2 && Lists.any(loop, this::onlyCounts));
  }

  private boolean onlyCounts(StmtBody body) {
    Block block = body.entry();
    Operation op = Phis.firstNonPhi(block);
    while (op != null && op.numResults() == 1 && synthesizable.isPossible(op.result(), block)) {
      op = op.nextNode();
    }
    return body.blocks().size() == 1 && op == block.back();
  }

  private static List<TrivialLoops.Access> usesOf(StmtBody body) {
    return Lists.map(
        body.accesses(),
        each ->
            new TrivialLoops.Access(
                each.base(),
                List.of(each.address().polynomial(), each.length().polynomial()),
                each.writes()));
  }

  public ScopRegion region() {
    return region;
  }

  /** Returns the statement bodies in reverse postorder. */
  public List<StmtBody> bodies() {
    return bodies;
  }

  /** Returns the body that holds a block, or null for an error block or one outside the region. */
  public @Nullable StmtBody bodyOf(Block block) {
    return byBlock.get(block);
  }

  public RegionInvariants invariants() {
    return invariants;
  }

  public SynthesizableValues synthesizable() {
    return synthesizable;
  }

  VariantBases bases() {
    return affinator.bases;
  }

  /** Returns the calls that may set {@code errno}. */
  List<Operation> errnoCalls() {
    return errnoCalls;
  }

  /** Returns what a load of an integer or a pointer reads. */
  MemoryOperand operandOf(Operation load) {
    return requireNonNull(loads.get(load));
  }

  /** Returns a value as a function of counters and parameters, if it is one without assumptions. */
  public @Nullable AffineValue closedForm(Value value, @Nullable Loop scope) {
    AffineValue form = affinator.read(value, scope);
    return (form != null
            && form.assumptions().isEmpty()
            && (form.base() == null || invariants.contains(form.base())))
        ? form
        : null;
  }
}
