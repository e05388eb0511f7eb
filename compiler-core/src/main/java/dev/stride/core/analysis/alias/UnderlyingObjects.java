package dev.stride.core.analysis.alias;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.constant.ConstantExpression;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface.View;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the objects that a pointer may be based on, and tells what kind each is. */
public final class UnderlyingObjects {
  private static final int MOST_VISITED = 32;

  private UnderlyingObjects() {}

  /**
   * Through address arithmetic, phis and selects. Where that is too far, it gives the pointer
   * itself.
   */
  static List<Value> of(Value pointer) {
    List<Value> visited = new ArrayList<>(List.of(pointer));
    List<Value> origins = new ArrayList<>(1);
    for (int index = 0; index < visited.size(); index++) {
      List<Value> sources = sourcesOf(visited.get(index));
      if (sources.isEmpty()) {
        origins.add(visited.get(index));
      }
      sources.stream().filter(source -> !visited.contains(source)).forEach(visited::add);
      if (visited.size() > MOST_VISITED) {
        return List.of(pointer);
      }
    }
    return origins.isEmpty() ? List.of(pointer) : origins;
  }

  private static List<Value> sourcesOf(Value pointer) {
    Value base = DecomposedGEP.baseOf(pointer);
    Operation op = pointer.definingOp();
    if (pointer.constantValue() instanceof ConstantExpression cast
        && cast.kind() == CastOp.ADDRSPACECAST) {
      return List.copyOf(cast.operands());
    } else if (base != null || op == null) {
      return base == null ? List.of() : List.of(base);
    }
    return passesOn(op) && op.operandCount() <= MOST_VISITED
        ? op.operands(op.kind() == SelectOp.KIND ? 1 : 0, op.operandCount())
        : List.of();
  }

  /** Whether an operation's result is one of its pointer operands. */
  static boolean passesOn(Operation op) {
    return op.is(Trait.PHI)
        || op.kind() == SelectOp.KIND
        || op.kind() == CastOp.BITCAST
        || op.kind() == CastOp.ADDRSPACECAST;
  }

  static AttributeSet attributesOf(BlockArgument parameter) {
    return FunctionHeader.of(parameter.owner().region().owner())
        .signature()
        .parameter(parameter.index());
  }

  /** A fresh object: an alloca, a copy that was passed by value, or what an allocator returns. */
  static boolean isFresh(Value origin) {
    Operation op = origin.definingOp();
    if (origin instanceof BlockArgument parameter) {
      return attributesOf(parameter).has(AttributeKind.BYVAL);
    }
    return op != null
        && (op.kind() == AllocaOp.KIND
            || (op.kind() instanceof CallOp
                && op.isAttached()
                && Calls.resultHas(op, AttributeKind.NOALIAS)));
  }

  static @Nullable VariableHeader variableOf(Value origin) {
    GlobalSymbol symbol = GlobalSymbol.of(origin);
    Operation definition = symbol == null ? null : symbol.definition();
    return definition != null && definition.properties() instanceof VariableHeader header
        ? header
        : null;
  }

  /**
   * A pointer that no local object can be behind, even one that has escaped. Any other constant may
   * be an integer in disguise, from which an offset leads to any address that {@code ptrtoint} has
   * exposed.
   */
  static boolean predatesLocals(Value origin) {
    GlobalSymbol symbol = GlobalSymbol.of(origin);
    return origin instanceof BlockArgument || (symbol != null && symbol.function() != null);
  }

  static boolean isFromInteger(Value pointer) {
    return Values.definedBy(pointer, CastOp.INTTOPTR) != null
        || (pointer.constantValue() instanceof ConstantExpression cast
            && cast.kind() == CastOp.INTTOPTR);
  }

  /** A pointer that can be based on a local object only if that has escaped. */
  static boolean comesFromOutside(Value origin) {
    Operation op = origin.definingOp();
    return op == null
        || op.kind() == LoadOp.KIND
        || op.kind() == CastOp.INTTOPTR
        || op.kind() instanceof CallOp;
  }

  public static boolean isAddress(Type type) {
    return type instanceof PointerType || type instanceof MemRefType;
  }

  /** Returns the GEP or cast that computes an address from its first operand, or null. */
  public static @Nullable Operation definingGepOrCast(Value address) {
    View view = ViewLikeOpInterface.of(address);
    return (view == View.OFFSET || view == View.CAST) ? address.definingOp() : null;
  }
}
