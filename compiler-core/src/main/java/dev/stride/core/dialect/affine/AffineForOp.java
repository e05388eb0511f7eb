package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.AttributeRules;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OpPrinter;
import dev.stride.core.dialect.declare.OpReader;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.TypeRule;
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

/** {@code affine.for %i = max #lower(...) to min #upper(...) step 2 iter_args(...) -> (...)}. */
public final class AffineForOp {
  public static final DeclaredOp KIND =
      OpFamilies.loop("affine.for", AffineDialect.YIELD)
          .operands("lower", TypeRule.INDEX)
          .operands("upper", TypeRule.INDEX)
          .operands("initial", TypeRule.ANY)
          .required(
              "lowerBoundMap upperBoundMap",
              AttributeRules.of(
                  "an affine map with a result",
                  value -> value instanceof AffineMap map && !map.results().isEmpty()))
          .required(
              "step",
              AttributeRules.integerThat(AttributeRules.INDEX, "positive", value -> value > 0))
          .part("loop", AffineForOp::read, AffineForOp::print)
          .spells("lowerBoundMap upperBoundMap step")
          .with(MapSite.LOWER::declare)
          .with(MapSite.UPPER::declare)
          .means(AffineSemantics::forLoop)
          .runs(AffineForOp::regionFlow)
          .checks(op -> OpFamilies.checkCarried(op, List.of(IndexType.INDEX)))
          .speculatableIf(AffineSpeculation::ofFor)
          .build();

  private static final AffineMap SYMBOL =
      new AffineMap(0, 1, List.of(new AffineExpression.Symbol(0)));

  private AffineForOp() {}

  /** The lower or the upper bound of a loop, if it is a number. */
  public static OptionalLong constantBound(Operation loop, MapSite side) {
    AffineValueMap bound = side.get(loop);
    return AffineOverflow.isKnown(bound, loop) ? OptionalLong.empty() : bound.map().constantValue();
  }

  /** The loop whose variable a value is, if it is one. */
  public static @Nullable Operation ofVariable(Value value) {
    return value instanceof BlockArgument variable
            && variable.index() == 0
            && variable.owner().region().owner().kind() == KIND
        ? variable.owner().region().owner()
        : null;
  }

  /** What an index can be, if it is a constant or the variable of a loop with constant bounds. */
  public static Interval rangeOf(Value index) {
    Operation loop = ofVariable(index);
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

  /** The step of a loop, as an {@code index} holds it. */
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

  private static void read(OpReader in, OperationState draft) {
    UnresolvedOperand variable = in.operand();
    in.expect('=');
    readBound(in, draft, MapSite.LOWER, "max");
    in.expect("to");
    readBound(in, draft, MapSite.UPPER, "min");
    draft.set("step", IntegerAttribute.of(IndexType.INDEX, in.accept("step") ? in.integer() : 1));
    List<RegionArgument> parameters = OpFamilies.readCarried(in, draft, "iter_args");
    parameters.add(0, new RegionArgument(variable, IndexType.INDEX));
    draft.readRegion(in, 0, parameters);
  }

  private static void readBound(OpReader in, OperationState draft, MapSite site, String keyword) {
    int position = in.position();
    boolean combines = in.accept(keyword);
    if (in.peek() == '%') {
      draft.set(site.slot(), SYMBOL).refer(site.group(), List.of(in.operand()));
      return;
    }
    Attribute bound = in.attribute();
    if (bound instanceof IntegerAttribute number) {
      draft.set(site.slot(), AffineMap.constant(number.value()));
    } else if (!combines && bound instanceof AffineMap map && map.results().size() > 1) {
      throw in.error(position, "a bound with several results needs '%s' before it", keyword);
    } else {
      site.readOperands(in, draft, bound);
    }
  }

  private static void print(Operation op, OpPrinter out) {
    printBound(
        op, MapSite.LOWER, "max ", out.value(op.body().entry().arguments().get(0)).text(" = "));
    printBound(op, MapSite.UPPER, "min ", out.text(" to "));
    if (Ops.number(op, "step") != 1) {
      out.text(" step ").number(Ops.number(op, "step"));
    }
    OpFamilies.printCarried(op, "iter_args", out);
    out.text(' ').region(op.body(), OpPrinter.RegionStyle.BARE);
  }

  private static void printBound(Operation op, MapSite site, String keyword, OpPrinter out) {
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
