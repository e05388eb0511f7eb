package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.PiecewiseAffinator;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.extract.RejectReason.Reason;
import dev.stride.core.support.Lists;
import java.util.List;

/** Checks that the instructions of a region can be modelled, and reads their memory operands. */
final class InstructionChecker {
  private static final List<String> HINTS =
      List.of(
          "llvm.annotation",
          "llvm.var.annotation",
          "llvm.ptr.annotation",
          "llvm.invariant.start",
          "llvm.donothing");
  private static final int LENGTH = 3;
  private static final int VOLATILITY = 4;

  private final ScopRegion region;
  private final ScopAffinator affinator;
  private final DataLayout layout;

  InstructionChecker(ScopRegion region, ScopAffinator affinator) {
    this.region = region;
    this.affinator = affinator;
    this.layout = region.context().layout;
  }

  static boolean isForbiddenCall(Operation op) {
    return op.kind() == CallOp.CALL
        && !isHint(op)
        && !sets(op)
        && !copies(op)
        && !isPure(op)
        && !LibraryCalls.isComplexArithmetic(op)
        && !LibraryCalls.setsOnlyErrno(op);
  }

  private static boolean isPure(Operation call) {
    return call.kind().effects(call) == Effect.NONE
        && Calls.isMovable(call)
        && !Calls.has(call, AttributeKind.NODUPLICATE);
  }

  /** Returns true for a call that only informs the optimiser, which generated code can omit. */
  private static boolean isHint(Operation call) {
    Intrinsic intrinsic = Calls.intrinsic(call);
    GlobalSymbol callee = GlobalSymbol.of(Calls.callee(call));
    Name name = callee == null ? null : callee.name();
    return !call.hasUses()
        && ((intrinsic != null && (intrinsic.isInert() || intrinsic.isLifetimeMarker()))
            || (name != null && Lists.any(HINTS, name::startsWith)));
  }

  private static boolean sets(Operation op) {
    return Calls.is(op, Intrinsic.Family.MEM_SET) && Calls.isMovable(op);
  }

  private static boolean copies(Operation op) {
    return Calls.is(op, Intrinsic.Family.MEM_TRANSFER) && Calls.isMovable(op);
  }

  /** Checks an instruction that is no terminator, and returns its accesses in execution order. */
  List<MemoryOperand> accessesOf(Operation op) {
    if (op.numResults() > 0) {
      checkType(op, op.result().type());
    }
    if (Accesses.isLoadOrStore(op)) {
      return List.of(ofAccess(op));
    } else if (sets(op) || copies(op)) {
      return ofTransfer(op);
    } else if (isForbiddenCall(op)) {
      throw forbidden(op);
    } else if (op.kind() == AllocaOp.KIND) {
      throw new RejectReason(Reason.ALLOCA, op, "it allocates stack memory");
    } else if (op.hasTrait(Trait.EXCEPTION_PAD)
        || (op.kind() != CallOp.CALL
            && !op.hasTrait(Trait.DEBUG)
            && op.kind().effects(op) != Effect.NONE)) {
      throw new RejectReason(Reason.UNKNOWN_INSTRUCTION, op, "%s is not modelled", op);
    }
    return List.of();
  }

  static RejectReason forbidden(Operation call) {
    return CallReasons.of(call);
  }

  private static void checkType(Operation op, Type type) {
    if (!MemoryOperand.isStorable(type)) {
      throw new RejectReason(
          Reason.UNSUPPORTED_TYPE, op, "%s has no fixed size, or cannot be kept in memory", type);
    }
  }

  private MemoryOperand ofAccess(Operation op) {
    if (!Accesses.isPlain(op)) {
      throw new RejectReason(Reason.NON_SIMPLE_ACCESS, op, "this %s is volatile or atomic", op);
    }
    checkType(op, Accesses.type(op));
    boolean writes = op.numResults() == 0;
    AffineValue length = AffineValue.exactly(Polynomial.of(layout.storeSize(Accesses.type(op))));
    return access(op, writes ? 1 : 0, writes, length);
  }

  private List<MemoryOperand> ofTransfer(Operation op) {
    if (!Constants.isZero(op.operand(VOLATILITY))) {
      throw new RejectReason(
          Reason.NON_SIMPLE_ACCESS, op, "this call of %s is volatile", Calls.callee(op));
    }
    Value bytes = op.operand(LENGTH);
    AffineValue length = affinator.read(bytes, region.loopOf(op.block()));
    if (length == null) {
      throw new RejectReason(Reason.NON_AFFINE_ACCESS, op, "the length %s is not affine", bytes);
    }
    length = PiecewiseAffinator.toInteger(length, affinator.width(bytes.type()), false);
    MemoryOperand target = access(op, 1, true, length);
    return sets(op) ? List.of(target) : List.of(access(op, 2, false, length), target);
  }

  private MemoryOperand access(Operation op, int operand, boolean writes, AffineValue length) {
    Value pointer = op.operand(operand);
    if (!layout.isKnown() || affinator.width(pointer.type()) > Long.SIZE) {
      throw new RejectReason(
          Reason.UNSUPPORTED_TYPE,
          op,
          "the data layout is unknown, or has offsets of over 64 bits");
    }
    AffineValue address = affinator.read(pointer, region.loopOf(op.block()));
    checkBase(op, address == null ? rootOf(pointer) : requireNonNull(address.base()));
    VariantBases.Row row =
        address == null
            ? null
            : affinator.bases.rowOf(requireNonNull(address.base()), region.loopOf(op.block()));
    if (address == null || row == null) {
      throw unreadable(op, pointer, address != null);
    }
    return new MemoryOperand(op, operand, writes, row.base(), row.index(), address, length);
  }

  private static void checkBase(Operation op, Value base) {
    if (Constants.isUndef(base) || Constants.isPoison(base)) {
      throw new RejectReason(
          Reason.UNDEF_BASE_POINTER, op, "the address of this %s is based on %s", op, base);
    } else if (Values.definedBy(base, CastOp.INTTOPTR) != null
        || (base.constantValue() instanceof ConstantExpr cast && cast.kind() == CastOp.INTTOPTR)) {
      throw new RejectReason(
          Reason.INT_TO_POINTER, op, "the base %s is made from an integer", base);
    } else if (isSwiftError(base)) {
      throw new RejectReason(
          Reason.NON_SIMPLE_ACCESS, op, "%s is swifterror, and so has no address", base);
    }
  }

  private static boolean isSwiftError(Value base) {
    if (base instanceof BlockArgument argument) {
      Signature signature = FunctionHeader.of(argument.owner().parent().parentOp()).signature();
      return signature.parameter(argument.argNumber()).has(AttributeKind.SWIFTERROR);
    }
    Operation alloca = Values.definedBy(base, AllocaOp.KIND);
    return alloca != null && alloca.hasFlag(Flags.SWIFTERROR);
  }

  private RejectReason unreadable(Operation op, Value pointer, boolean hasStaleBase) {
    Value root = rootOf(pointer);
    return (hasStaleBase || affinator.read(root, region.loopOf(op.block())) == null)
        ? new RejectReason(
            Reason.VARIANT_BASE_POINTER,
            op,
            "the base %s of this %s is computed inside it",
            root,
            op)
        : new RejectReason(
            Reason.NON_AFFINE_ACCESS, op, "the address %s of this %s is not affine", pointer, op);
  }

  private Value rootOf(Value pointer) {
    Value root = pointer;
    while (region.defines(root) && Formula.of(root) instanceof Formula.GEP address) {
      root = address.inputs().get(0);
    }
    return root;
  }
}
