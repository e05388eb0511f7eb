package dev.stride.core.transform.simplify;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.instruction.AggregateOp;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.instruction.VectorOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.math.IntegerOperator;
import org.jspecify.annotations.Nullable;

/** Finds an existing value to replace an instruction, like LLVM's {@code simplifyInstruction}. */
public final class InstSimplifier {
  private final Context context;
  private final ConstantFolder folder;
  private final IntegerRules integers;
  private final ComparisonRules comparisons;
  private final AddressRules addresses;
  private final ValueRules values;

  public InstSimplifier(Operation function) {
    ModuleContents module = ModuleContents.of(function);
    DataLayout layout = module.target().layout();
    context = function.body().context();
    folder = new ConstantFolder(new IrModule(context, function.parentOp()));
    integers = new IntegerRules(context);
    comparisons = new ComparisonRules(integers, layout);
    addresses = new AddressRules(context, layout, module.hasSemanticInterposition());
    values = new ValueRules(context, layout);
  }

  /** Returns an equal constant or existing value, or null. The instruction must be reachable. */
  public @Nullable Value simplify(Operation op) {
    if (op.numResults() == 0
        || op.hasTrait(Trait.TERMINATOR)
        || op.hasTrait(Trait.EXCEPTION_PAD)
        || op.kind() == AllocaOp.KIND) {
      return null;
    } else if (op.hasTrait(Trait.PHI)) {
      return PhiRules.onlyValue(op, context);
    } else if (op.kind() == LoadOp.KIND) {
      return addresses.ofLoad(op);
    } else if (usesFloats(op) && hasNonDefaultFPEnv(op)) {
      return null;
    } else if (propagatesPoison(op) && op.operands().stream().anyMatch(Constants::isPoison)) {
      return Constants.poison(context, op.result().type());
    }
    Value folded = folder.fold(op);
    return folded != null ? folded : byKind(op);
  }

  private static boolean usesFloats(Operation op) {
    int input = op.kind() == CallOp.CALL ? op.numOperands() - 1 : 0;
    return Types.isFloatLike(op.result().type())
        || (op.numOperands() > 0 && Types.isFloatLike(op.operand(input).type()));
  }

  /** Returns true if the function may use another rounding mode, or flush denormals to zero. */
  private static boolean hasNonDefaultFPEnv(Operation op) {
    AttributeSet attributes = FunctionHeader.of(op.parentOp()).signature().function();
    return attributes.has(AttributeKind.STRICTFP)
        || attributes.list().stream()
            .map(each -> each.text())
            .anyMatch(
                text -> text.startsWith("\"denormal-fp-math") && !text.endsWith("\"ieee,ieee\""));
  }

  private static boolean propagatesPoison(Operation op) {
    OpKind kind = op.kind();
    return kind instanceof BinaryOp
        || kind instanceof CastOp
        || kind instanceof CompareOp
        || kind == GetElementPtrOp.KIND
        || kind == UnaryOp.FNEG;
  }

  private @Nullable Value byKind(Operation op) {
    OpKind kind = op.kind();
    Intrinsic intrinsic = Calls.intrinsic(op);
    if (kind instanceof BinaryOp binary) {
      IntegerOperator operator = binary.operator();
      return operator == null ? ValueRules.ofFloats(op) : integers.of(op, operator);
    } else if (kind instanceof CastOp) {
      return values.ofCast(op);
    } else if (kind instanceof UnaryOp) {
      return ValueRules.ofUnary(op);
    } else if (kind instanceof AggregateOp) {
      return kind == AggregateOp.EXTRACT ? values.ofExtractValue(op) : ValueRules.ofInsertValue(op);
    } else if (kind == CompareOp.ICMP) {
      return comparisons.ofICmp(op);
    } else if (kind == SelectOp.KIND) {
      return ComparisonRules.ofSelect(op);
    } else if (kind == GetElementPtrOp.KIND) {
      return addresses.ofGEP(op);
    }
    return kind == VectorOp.EXTRACT
        ? ValueRules.ofExtractElement(op)
        : intrinsic == null ? null : ValueRules.ofIntrinsic(op, intrinsic);
  }
}
