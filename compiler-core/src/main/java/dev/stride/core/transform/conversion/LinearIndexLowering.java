package dev.stride.core.transform.conversion;

import dev.stride.core.dialect.affine.LinearizeOps;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Lowers {@code affine.delinearize_index} and {@code affine.linearize_index}. */
record LinearIndexLowering(Operation op, AffineExpander code) {

  /** Returns the stride of each of so many dimensions but the last, the outermost first. */
  private List<Value> strides(int dimensions, int flags) {
    List<Long> sizes = LinearizeOps.BASIS.knownNumbers(op, 1);
    List<Value> all = LinearizeOps.BASIS.values(op, code.builder.ir);
    List<Value> strides = new ArrayList<>();
    long fixed = 1;
    Value varying = null;
    for (int at = sizes.size() - 1; strides.size() < dimensions - 1; at--) {
      if (sizes.get(at) != ShapedType.DYNAMIC) {
        fixed *= sizes.get(at);
      } else {
        varying = varying == null ? all.get(at) : code.arith("muli", flags, varying, all.get(at));
      }
      strides.add(
          varying == null
              ? code.index(fixed)
              : fixed == 1 ? varying : code.arith("muli", flags, varying, code.index(fixed)));
    }
    Collections.reverse(strides);
    return strides;
  }

  List<Value> delinearize() {
    Value linear = op.operand(0);
    if (op.numResults() <= 1) {
      return List.of(linear);
    }
    List<Value> strides = strides(op.numResults(), Flags.NSW | Flags.NUW);
    Value zero = code.index(0);
    List<Value> digits = new ArrayList<>(List.of(code.arith("floordivsi", linear, strides.get(0))));
    for (int at = 0; at < strides.size(); at++) {
      Value stride = strides.get(at);
      Value rest = code.nonNegative(code.arith("remsi", linear, stride), stride, zero, Flags.NSW);
      digits.add(at + 1 < strides.size() ? code.arith("divsi", rest, strides.get(at + 1)) : rest);
    }
    return digits;
  }

  /** Adds the terms that are invariant in most loops first, so that their sums can be hoisted. */
  Value linearize() {
    List<Value> indices = Ops.values(op, "indices");
    if (indices.isEmpty()) {
      return code.index(0);
    }
    List<Value> strides = strides(indices.size(), Flags.NSW);
    List<Value> terms =
        Lists.tabulate(
            indices.size(),
            at ->
                at < strides.size()
                    ? code.arith("muli", Flags.NSW, indices.get(at), strides.get(at))
                    : indices.get(at));
    List<Integer> depths = Lists.map(indices, this::invariantLoops);
    return IntStream.range(0, terms.size())
        .boxed()
        .sorted(Comparator.comparing(depths::get).reversed())
        .map(terms::get)
        .reduce((sum, term) -> code.arith("addi", Flags.NSW, sum, term))
        .orElseThrow();
  }

  /** Counts the loops around the operation, from the innermost on, that do not define a value. */
  private int invariantLoops(Value value) {
    int count = 0;
    for (Operation outer = op.parentOp();
        outer.isAttached() && !Values.isDefinedInside(value, outer);
        outer = outer.parentOp()) {
      count += outer.hasTrait(Trait.LOOP) ? 1 : 0;
    }
    return count;
  }
}
