package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import java.util.List;

/** Declares {@code gpu.warp_execute_on_lane_0}, whose body sees the vectors of all lanes joined. */
final class WarpExecuteOp {
  static final DeclaredOp KIND =
      Declaration.of("gpu.warp_execute_on_lane_0")
          .traits(Trait.THREAD_DEPENDENT)
          .operand("laneid", TypeConstraint.INDEX)
          .variadicOperand("args", TypeConstraint.ANY)
          .variadicResult("results", TypeConstraint.ANY)
          .attr("warp_size", AttrConstraints.I64)
          .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WITHOUT_TERMINATOR)
          .implicitTerminator(CollectiveOps.YIELD)
          .custom("types", ScfDialect::readResultTypes, ScfDialect::printResultTypes)
          .format("($laneid)[$warp_size]` args($args : type($args))`$types $body$attributes")
          .verifier(WarpExecuteOp::check)
          .recursiveEffects()
          .build();

  private WarpExecuteOp() {}

  private static void check(Operation op) {
    check(op, "arguments of its body", op.body().entry().arguments(), Ops.values(op, "args"));
    check(op, "values that it yields", Ops.yielded(op.body()), op.results());
  }

  private static void check(
      Operation op, String what, List<? extends Value> wholes, List<Value> parts) {
    if (wholes.size() != parts.size()) {
      String format = "%s distributes %s values, but there are %s " + what;
      throw VerifierException.ofType(op, format, op, parts.size(), wholes.size());
    }
    long lanes = Ops.number(op, "warp_size");
    for (int at = 0; at < parts.size(); at++) {
      Type whole = wholes.get(at).type();
      Type part = parts.get(at).type();
      if (!Type.same(whole, part) && !isDistributed(whole, part, lanes)) {
        String format = "%s cannot distribute %s as %s over %s lanes";
        throw VerifierException.ofType(op, format, op, whole, part, lanes);
      }
    }
  }

  private static boolean isDistributed(Type wholeType, Type partType, long lanes) {
    if (!(ShapedType.of(wholeType) instanceof MultiVectorType whole
        && ShapedType.of(partType) instanceof MultiVectorType part
        && whole.rank() == part.rank()
        && Type.same(whole.element(), part.element()))) {
      return false;
    }
    long pieces = 1;
    for (int at = 0; at < whole.rank(); at++) {
      if (whole.shape().get(at) % part.shape().get(at) != 0) {
        return false;
      }
      pieces *= whole.shape().get(at) / part.shape().get(at);
    }
    return pieces == lanes;
  }
}
