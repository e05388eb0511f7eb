package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.VectorOp;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.List;

/**
 * Generates instructions on vectors with one number of lanes. With a single lane they are scalars.
 */
record VectorBuilder(OpBuilder builder, IntrinsicCalls intrinsics, int lanes) {
  Type typeOf(Type element) {
    return lanes == 1 ? element : new VectorType(lanes, false, element);
  }

  Value splat(Value scalar) {
    if (lanes == 1) {
      return scalar;
    }
    Type type = typeOf(scalar.type());
    Value poison = Constants.poison(builder.ir, type);
    Value first =
        builder.create(
            VectorOp.INSERT, type, poison, scalar, builder.ir.integer(IntegerType.I64, 0));
    return builder.create(
        VectorOp.SHUFFLE, type, first, poison, Constants.zero(builder.ir, typeOf(IntegerType.I32)));
  }

  /** Generates the vector form of an elementwise instruction, on vectors for its data operands. */
  Operation widen(Operation op, List<Value> operands) {
    Type type = typeOf(op.result().type());
    Intrinsic intrinsic = Calls.intrinsic(op);
    if (intrinsic == null) {
      return builder.create(
          new Operation(builder.ir, op.kind())
              .setProperties(op.properties())
              .setFlags(op.flags())
              .setOperands(operands)
              .addResult(builder.ir, type)
              .withLocOf(op));
    }
    List<Value> arguments =
        Lists.tabulate(
            operands.size(),
            index -> intrinsic.isImmArg(index) ? Calls.argument(op, index) : operands.get(index));
    String name =
        requireNonNull(
            intrinsic.mangledName(
                new FunctionType(type, Lists.map(arguments, Value::type), false)));
    return intrinsics.call(name, type, arguments, builder).setFlags(op.flags()).withLocOf(op);
  }
}
