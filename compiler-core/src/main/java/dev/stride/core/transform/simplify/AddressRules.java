package dev.stride.core.transform.simplify;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.DecomposedGEP;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.constant.ByteString;
import dev.stride.core.dialect.llvm.constant.ConstantAggregate;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.FunctionAttributes;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Linkage;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.module.IndirectOp;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Simplifies GEPs, and loads from constant globals. */
record AddressRules(Context context, DataLayout layout, boolean semanticInterposition) {
  private static final int MAX_GEP_DEPTH = 8;

  @Nullable Value ofGEP(Operation op) {
    if (!Type.same(op.result().type(), op.operand(0).type())) {
      return null;
    } else if (GetElementPtrOp.hasOnlyZeroIndices(op)) {
      return op.operand(0);
    } else if (!op.operands().stream().allMatch(Constant.class::isInstance)) {
      return null;
    }
    DecomposedGEP address = DecomposedGEP.of(op.result(), layout);
    if (!address.isConstant()
        || !(address.base() instanceof Constant global)
        || !(global.value() instanceof GlobalSymbol symbol)) {
      return null;
    } else if (address.offset() == 0) {
      return global;
    }
    VariableHeader variable = variableOf(symbol);
    boolean isInside =
        variable != null
            && variable.linking().linkage() != Linkage.EXTERN_WEAK
            && Sizing.of(variable.valueType()) == Sizing.FIXED
            && address.offset() > 0
            && address.offset() <= layout.allocSize(variable.valueType());
    IntegerType index = IntegerType.of(layout.indexWidth(symbol.type()));
    return context.constant(
        new ConstantExpr(
            GetElementPtrOp.KIND,
            global.type(),
            isInside ? GetElementPtrOp.ALLOWED_FLAGS : 0,
            new GetElementPtrOp.Indexing(IntegerType.I8, ""),
            List.of(global, context.integer(index, address.offset()))));
  }

  private static @Nullable VariableHeader variableOf(GlobalSymbol symbol) {
    Operation op = symbol.definition();
    return op != null && op.properties() instanceof VariableHeader header ? header : null;
  }

  @Nullable Value ofLoad(Operation load) {
    if (!(load.operand(0) instanceof Constant)
        || !Accesses.isPlain(load)
        || !layout.isKnown()
        || Sizing.of(load.result().type()) != Sizing.FIXED) {
      return null;
    }
    DecomposedGEP address = DecomposedGEP.of(load.operand(0), layout);
    GlobalSymbol symbol = GlobalSymbol.of(address.base());
    VariableHeader variable = symbol == null ? null : variableOf(symbol);
    if (symbol == null
        || variable == null
        || !address.isConstant()
        || !variable.constant()
        || variable.externallyInitialized()
        || variable.linking().linkage() == Linkage.APPENDING
        || variable.linking().isInterposable(semanticInterposition)) {
      return null;
    }
    Operation definition = requireNonNull(symbol.definition());
    return definition.numOperands() == 0
        ? null
        : partOf((Constant) definition.operand(0), address.offset(), load.result().type());
  }

  /** Returns the part of a constant at a byte offset as a value of a type, or null if it cannot. */
  private @Nullable Value partOf(Constant whole, long offset, Type type) {
    if (offset < 0
        || layout.storeSize(type) > layout.storeSize(whole.type()) - offset
        || type instanceof TargetType
        || type instanceof KeywordType) {
      return null;
    } else if (Type.same(whole.type(), type) || Constants.isZero(whole)) {
      return Constants.isZero(whole) ? Constants.zero(context, type) : whole;
    } else if (whole.value() instanceof ByteString string
        && type instanceof IntegerType integer
        && integer.width() % Byte.SIZE == 0
        && integer.width() <= Long.SIZE) {
      byte[] bytes = new byte[integer.width() / Byte.SIZE];
      for (int index = 0; index < bytes.length; index++) {
        bytes[layout.isBigEndian() ? index : bytes.length - 1 - index] =
            string.bytes().get(string.bytes().position() + (int) offset + index);
      }
      return context.constant(IntegerAttribute.of(integer, new BigInteger(bytes)));
    }
    return whole.value() instanceof ConstantAggregate aggregate
        ? memberOf(aggregate, offset, type)
        : null;
  }

  private @Nullable Value memberOf(ConstantAggregate aggregate, long offset, Type type) {
    if (aggregate.type() instanceof ArrayType array && layout.allocSize(array.element()) > 0) {
      long stride = layout.allocSize(array.element());
      return offset / stride < array.length()
          ? partOf(aggregate.elements().get((int) (offset / stride)), offset % stride, type)
          : null;
    }
    for (int index = aggregate.elements().size() - 1;
        aggregate.type() instanceof StructType struct && index >= 0;
        index--) {
      context.budget().tick();
      if (layout.memberOffset(struct, index) <= offset) {
        return partOf(
            aggregate.elements().get(index), offset - layout.memberOffset(struct, index), type);
      }
    }
    return null;
  }

  /** Returns true if a pointer is known non-null. Where null is a valid address, none is. */
  static boolean isNonNull(Value pointer, Operation function) {
    if (!pointer.type().equals(PointerType.DEFAULT) || FunctionAttributes.isNullValid(function)) {
      return false;
    }
    Value base = pointer;
    for (int step = 0; step < MAX_GEP_DEPTH; step++) {
      Operation gep = Values.definedBy(base, GetElementPtrOp.KIND);
      if (gep == null || !gep.hasFlag(Flags.INBOUNDS)) {
        break;
      }
      base = gep.operand(0);
    }
    Operation op = base.definingOp();
    if (base instanceof BlockArgument parameter) {
      return ValueGuarantee.of(
              FunctionHeader.of(function).signature().parameter(parameter.argNumber()))
          .nonNull();
    } else if (op == null) {
      Operation global =
          base.constantValue() instanceof GlobalSymbol symbol ? symbol.definition() : null;
      return global != null
          && global.kind() != IndirectOp.ALIAS
          && GlobalHeader.of(global).linking().linkage() != Linkage.EXTERN_WEAK
          && Attachments.find(global, "absolute_symbol") == null;
    }
    return op.kind() == AllocaOp.KIND
        || (op.kind() == LoadOp.KIND && ValueGuarantee.of(op).nonNull())
        || (op.kind() instanceof CallOp
            && (Calls.resultHas(op, AttributeKind.NONNULL)
                || Calls.resultHas(op, AttributeKind.DEREFERENCEABLE)));
  }
}
