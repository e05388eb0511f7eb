package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Declares {@code affine.for %i = max #lower(...) to min #upper(...) step 2 iter_args(...)}. */
public final class AffineForOp {
  public static final DeclaredOp KIND =
      OpFamilies.loop("affine.for", AffineDialect.YIELD)
          .variadicOperand("lower", TypeConstraint.INDEX)
          .variadicOperand("upper", TypeConstraint.INDEX)
          .variadicOperand("initial", TypeConstraint.ANY)
          .attr(
              "lowerBoundMap upperBoundMap",
              AttrConstraints.of(
                  "an affine map with a result",
                  value -> value instanceof AffineMap map && !map.results().isEmpty()))
          .attr(
              "step",
              AttrConstraints.integerThat(AttrConstraints.INDEX, "positive", value -> value > 0))
          .custom("loop", AffineForOp::read, AffineForOp::print)
          .elidedAttrs("lowerBoundMap upperBoundMap step")
          .with(MapSite.LOWER::declare)
          .with(MapSite.UPPER::declare)
          .semantics(AffineSemantics::forLoop)
          .regionFlow(AffineForOp::regionFlow)
          .verifier(op -> OpFamilies.checkIterArgs(op, List.of(IndexType.INDEX)))
          .speculatableIf(AffineSpeculation::ofFor)
          .build();

  private static final AffineMap SYMBOL =
      new AffineMap(0, 1, List.of(new AffineExpression.Symbol(0)));

  private AffineForOp() {}

  /** Returns the lower or upper bound of a loop if it is a constant that fits in an index. */
  public static OptionalLong constantBound(Operation loop, MapSite side) {
    AffineValueMap bound = side.get(loop);
    return AffineOverflow.overflows(bound, loop)
        ? OptionalLong.empty()
        : bound.map().constantValue();
  }

  /** Returns the {@code affine.for} whose induction variable a value is, or null. */
  public static @Nullable Operation inductionVarOwner(Value value) {
    return value instanceof BlockArgument variable
            && variable.argNumber() == 0
            && variable.owner().parent().parentOp().kind() == KIND
        ? variable.owner().parent().parentOp()
        : null;
  }

  /**
   * Returns the range of a constant, or of the induction variable of a loop with constant bounds.
   * For any other index it returns the full 64-bit range.
   */
  public static Interval rangeOf(Value index) {
    Operation loop = inductionVarOwner(index);
    OptionalLong lower = loop == null ? OptionalLong.empty() : constantBound(loop, MapSite.LOWER);
    OptionalLong upper = loop == null ? OptionalLong.empty() : constantBound(loop, MapSite.UPPER);
    if (lower.isPresent() && upper.isPresent() && lower.getAsLong() < upper.getAsLong()) {
      return new Interval(
          BigInteger.valueOf(lower.getAsLong()), BigInteger.valueOf(upper.getAsLong() - 1));
    }
    return index.constantValue() instanceof IntegerAttribute number
        ? Interval.of(number.signedValue())
        : Interval.ofWidth(Long.SIZE, true);
  }

  /** Returns the step of a loop, wrapped to the width of an index. */
  public static long step(Operation loop) {
    return IndexType.wrapAt(Ops.number(loop, "step"), loop);
  }

  private static RegionFlow regionFlow(Operation op) {
    RegionFlow.Dimension counter =
        dimension(op, MapSite.LOWER.get(op), MapSite.UPPER.get(op), Ops.number(op, "step"));
    return new RegionFlow.Counted(List.of(counter), Ops.values(op, "initial"));
  }

  /** Describes a variable that runs from the maximum of one map to the minimum of another. */
  static RegionFlow.Dimension dimension(
      Operation op, AffineValueMap lower, AffineValueMap upper, long step) {
    return new RegionFlow.Dimension(
        new Formula.MinMax(lower, true),
        new Formula.MinMax(upper, false),
        AffineSemantics.index(op, step),
        false);
  }

  private static void read(OpAsmParser in, OperationState state) {
    UnresolvedOperand variable = in.operand();
    in.expect('=');
    readBound(in, state, MapSite.LOWER, "max");
    in.expect("to");
    readBound(in, state, MapSite.UPPER, "min");
    state.set("step", IntegerAttribute.of(IndexType.INDEX, in.accept("step") ? in.integer() : 1));
    List<RegionArgument> arguments = OpFamilies.readIterArgs(in, state, "iter_args");
    arguments.add(0, new RegionArgument(variable, IndexType.INDEX));
    state.readRegion(in, 0, arguments);
  }

  private static void readBound(
      OpAsmParser in, OperationState state, MapSite site, String keyword) {
    int position = in.position();
    boolean combines = in.accept(keyword);
    if (in.peek() == '%') {
      state.set(site.slot(), SYMBOL).unresolved(site.group(), List.of(in.operand()));
      return;
    }
    Attribute bound = in.attribute();
    if (bound instanceof IntegerAttribute number) {
      state.set(site.slot(), AffineMap.constant(number.value()));
    } else if (!combines && bound instanceof AffineMap map && map.results().size() > 1) {
      throw in.error(position, "a bound with several results needs '%s' before it", keyword);
    } else {
      site.readOperands(in, state, bound);
    }
  }

  private static void print(Operation op, OpAsmPrinter out) {
    printBound(
        op, MapSite.LOWER, "max ", out.value(op.body().entry().arguments().get(0)).text(" = "));
    printBound(op, MapSite.UPPER, "min ", out.text(" to "));
    if (Ops.number(op, "step") != 1) {
      out.text(" step ").number(Ops.number(op, "step"));
    }
    OpFamilies.printIterArgs(op, "iter_args", out);
    out.text(' ').region(op.body(), OpAsmPrinter.RegionStyle.BARE);
  }

  private static void printBound(Operation op, MapSite site, String keyword, OpAsmPrinter out) {
    AffineMap map = Ops.map(op, site.slot());
    if (map.inputCount() == 0 && map.constantValue().isPresent()) {
      out.number(map.constantValue().getAsLong());
    } else if (map.equals(SYMBOL)) {
      out.values(Ops.values(op, site.group()));
    } else {
      site.print(op, out.text(map.results().size() > 1 ? keyword : ""));
    }
  }
}
