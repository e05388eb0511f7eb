package dev.stride.core.transform.conversion;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.affine.AffineReductions;
import dev.stride.core.dialect.affine.MapSite;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.affine.IntegerSet;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;

/** Lowers the loops and the conditional of {@code affine} to those of {@code scf}. */
record AffineControlLowering(Operation op, AffineExpander code, Rewriter rewriter) {

  private OperationState newState(String name) {
    return requireNonNull(Dialects.findOp(name)).newState(rewriter.context()).at(op);
  }

  /** Gives the regions and the results to a new operation. */
  private void replaceBy(OperationState state) {
    for (int at = 0; at < op.regions().size(); at++) {
      state.region(at).takeBody(op.regions().get(at));
    }
    rewriter.replaceOpWithNew(op, state.types("results", Values.types(op.results())).finish());
  }

  private void yieldAsScf() {
    for (Region region : op.regions()) {
      if (!region.isEmpty()) {
        Operation end = region.entry().terminator();
        rewriter.replaceOpWithNew(
            end,
            ScfDialect.YIELD
                .newState(rewriter.context())
                .at(end)
                .operands("operands", end.operands())
                .finish());
      }
    }
  }

  void lowerFor() {
    Value lower = code.minMax(MapSite.LOWER.get(op), true);
    Value upper = code.minMax(MapSite.UPPER.get(op), false);
    Value step = code.index(Ops.number(op, "step"));
    yieldAsScf();
    replaceBy(
        newState("scf.for")
            .operands(lower, upper, step)
            .operands("initial", Ops.values(op, "initial")));
  }

  void lowerIf() {
    AffineValueMap constraints = MapSite.CONDITION.get(op);
    List<Boolean> equalities = ((IntegerSet) Ops.get(op, "condition")).equalities();
    Value zero = code.index(0);
    Value all = null;
    for (int at = 0; at < equalities.size(); at++) {
      Value side = code.expand(constraints.map().result(at), constraints);
      Value holds =
          code.builder.icmp(equalities.get(at) ? ICmpPredicate.EQ : ICmpPredicate.SGE, side, zero);
      all = all == null ? holds : code.arith("andi", all, holds);
    }
    yieldAsScf();
    replaceBy(
        newState("scf.if")
            .operands(all == null ? code.builder.constant(IntegerAttribute.TRUE) : all));
  }

  void lowerParallel() {
    List<Value> lower = new ArrayList<>();
    List<Value> upper = new ArrayList<>();
    for (RegionFlow.Dimension each :
        ((RegionFlow.Counted) requireNonNull(RegionFlow.of(op))).dimensions()) {
      lower.add(code.minMax(each.lower().applied(), true));
      upper.add(code.minMax(each.upper().applied(), false));
    }
    List<Value> steps = new ArrayList<>(Lists.map(Ops.numbers(op, "steps"), this::step));
    if (steps.isEmpty()) {
      // The body of a loop without dimensions runs once, and scf.parallel needs a dimension.
      lower.add(code.index(0));
      upper.add(code.index(1));
      steps.add(upper.get(0));
      op.body().entry().addArgument(rewriter.context(), IndexType.INDEX);
    }
    List<Value> identities = Lists.tabulate(op.numResults(), at -> identity(op.result(at)));
    reduce(op.body().entry().terminator());
    replaceBy(
        newState("scf.parallel")
            .operands("lower", lower)
            .operands("upper", upper)
            .operands("step", steps)
            .operands("initial", identities));
  }

  private Value step(long step) {
    if (IndexType.wrapAt(step, op) <= 0) {
      throw code.refuse("its step " + step + " is not positive");
    }
    return code.index(step);
  }

  private Value identity(OpResult result) {
    TypedAttribute identity = AffineReductions.identityOf(result);
    if (identity == null) {
      throw code.refuse(
          "arith has no operation for its reduction '"
              + AffineReductions.kindOf(result)
              + "' on that type");
    }
    return code.builder.constant(identity);
  }

  /** Replaces the yield of a parallel loop by an {@code scf.reduce}. */
  private void reduce(Operation end) {
    OperationState reduce = newState("scf.reduce").operands("operands", end.operands());
    for (int at = 0; at < op.numResults(); at++) {
      Type type = end.operand(at).type();
      Block block = new Block(rewriter.context());
      reduce.region(at).append(block);
      Value left = block.addArgument(rewriter.context(), type);
      Value right = block.addArgument(rewriter.context(), type);

      OpBuilder builder = OpBuilder.arith(rewriter).atEnd(block).at(op);
      Value combined =
          builder.create(
              requireNonNull(Dialects.findOp(AffineReductions.combinerOf(op.result(at)))),
              type,
              left,
              right);
      builder.create(newState("scf.reduce.return").operands(combined));
    }
    rewriter.replaceOpWithNew(end, reduce.finish());
  }
}
