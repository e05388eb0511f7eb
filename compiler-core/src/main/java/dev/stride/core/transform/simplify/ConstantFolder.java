package dev.stride.core.transform.simplify;

import dev.stride.core.dialect.arith.Elementwise;
import dev.stride.core.dialect.llvm.constant.ConstantAggregate;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.constant.SplatConstant;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.interpret.AddressSpace;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Folds instructions with constant operands, by running them in the interpreter. */
final class ConstantFolder {
  /** Longer vectors and aggregates are not folded, because their text would be too large. */
  private static final int MAX_SCALARS = 256;

  private static final Set<Nondeterminism> ROUNDING = Set.of(Nondeterminism.ROUNDING);

  private final Context context;
  private final DataLayout layout;
  private final Program program;

  ConstantFolder(IrModule module) {
    this.context = module.context();
    this.layout = ModuleContents.of(module.root()).target().layout();
    this.program = new Program(module, new AddressSpace(module));
  }

  /** Returns the result, or null unless all operands are plain and all targets agree on it. */
  @Nullable Value fold(Operation op) {
    int first = op.kind() == CallOp.CALL ? 1 : 0;
    for (int index = first; index < op.numOperands(); index++) {
      if (!(op.operand(index) instanceof Constant constant) || !isPlain(constant)) {
        return null;
      }
    }
    boolean isCalculation =
        op.kind() == CallOp.CALL
            ? Calls.intrinsic(op) != null && op.numOperands() > 1
            : !op.hasTrait(Trait.PHI) && !op.hasTrait(Trait.TERMINATOR);
    if (!isCalculation || op.kind().effects(op) != Effect.NONE || dependsOnTarget(op)) {
      return null;
    }
    try {
      Set<Nondeterminism> choices = EnumSet.noneOf(Nondeterminism.class);
      ValueLayout form = program.layout(op.result().type());
      List<Value> inputs = op.operands(first, op.numOperands());
      if (!isSmall(form) || !Lists.all(inputs, each -> isSmall(program.layout(each.type())))) {
        return null;
      }
      RuntimeValue value = program.evaluate(op, choices);
      boolean onlyRounds = op.kind() != CallOp.CALL && choices.equals(ROUNDING);
      return value != null && (choices.isEmpty() || onlyRounds) ? constant(value, form) : null;
    } catch (StopException unknown) {
      return null;
    }
  }

  private static boolean isSmall(ValueLayout form) {
    return form.scalars() <= MAX_SCALARS && form.size() <= Elementwise.MAX_WIDTH / Byte.SIZE;
  }

  private boolean dependsOnTarget(Operation op) {
    boolean hasPointers =
        Types.isPointerLike(op.result().type())
            || op.operands().stream()
                .skip(op.kind() == CallOp.CALL ? 1 : 0)
                .anyMatch(each -> Types.isPointerLike(each.type()));
    boolean regroups =
        op.kind() == CastOp.BITCAST
            && !VectorType.sameShape(op.operand(0).type(), op.result().type());
    return op.kind() == CastOp.ADDRSPACECAST
        || (!layout.isKnown() && (hasPointers || regroups))
        || (regroups && layout.isBigEndian());
  }

  private static boolean isPlain(Constant constant) {
    if (constant.value() instanceof ConstantAggregate aggregate) {
      return aggregate.elements().size() <= MAX_SCALARS
          && aggregate.elements().stream()
              .allMatch(each -> !(each.value() instanceof ConstantAggregate) && isPlain(each));
    } else if (constant.value() instanceof SplatConstant splat) {
      return isPlain(splat.element());
    }
    return Constants.isNumber(constant)
        || (constant.value() instanceof KeywordConstant && !Constants.isUndef(constant));
  }

  /** Converts a result to a constant. Returns null for a NaN, whose bits depend on the target. */
  private @Nullable Constant constant(RuntimeValue value, ValueLayout form) {
    if (value == RuntimeValue.POISON) {
      return Constants.poison(context, form.type());
    } else if (value instanceof AggregateValue aggregate) {
      List<Constant> members = new ArrayList<>();
      for (RuntimeValue member : aggregate.members()) {
        Constant constant = constant(member, form.member(members.size()));
        if (constant == null) {
          return null;
        }
        members.add(constant);
      }
      return Constants.aggregate(context, form.type(), members);
    } else if (form.type() instanceof IntegerType type && Numbers.isDefined(value)) {
      return context.constant(IntegerAttribute.of(type, Numbers.signed(value)));
    } else if (form.type() instanceof FloatType type
        && type != FloatType.PPC_FP128
        && Numbers.isDefined(value)) {
      return Floats.isNaN(value, type)
          ? null
          : context.constant(FloatAttribute.ofBits(type, Numbers.unsigned(value, type.width())));
    }
    return value.equals(Pointer.NULL) ? Constants.zero(context, form.type()) : null;
  }
}
