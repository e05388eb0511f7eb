package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.attribute.SymbolReference;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.CallOpInterface;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Records how a module uses its own functions and globals. */
final class SymbolUses {
  private final Program program;
  private final Set<Operation> referenced = new HashSet<>();
  private final Set<Operation> writtenFreely = new HashSet<>();

  SymbolUses(Program program) {
    this.program = program;
    program.module().root().body().walk(this::visit);
  }

  private void visit(Operation op) {
    for (Operation symbol :
        op.hasTrait(Trait.DEBUG) ? List.<Operation>of() : symbolsOf(op, program)) {
      if (symbol != op.parentOp()) {
        referenced.add(symbol);
      }
      // An optimiser can track the constants stored in a global, but not computed values.
      if (op.kind() == StoreOp.KIND
          ? !(StoreOp.storedValue(op) instanceof Constant)
          : op.kind() != LoadOp.KIND && !(op.kind() instanceof GetElementPtrOp)) {
        writtenFreely.add(symbol);
      }
    }
  }

  /** Returns the symbols that an op refers to in operands, constant expressions or attributes. */
  static List<Operation> symbolsOf(Operation op, Program program) {
    List<Operation> symbols = new ArrayList<>(0);
    for (int index = 0; index < op.numOperands(); index++) {
      Value operand = op.operand(index);
      while (operand.constantValue() instanceof ConstantExpr expression) {
        operand = expression.operands().get(0);
      }
      if (operand.constantValue() instanceof GlobalSymbol symbol && symbol.definition() != null) {
        symbols.add(symbol.definition());
      }
    }
    CallOpInterface.Call call = CallOpInterface.of(op);
    Attribute named =
        call != null
            ? call.symbol()
            : op.kind() instanceof AllocationOpInterface kind ? kind.symbol(op) : null;
    if (named instanceof SymbolReference reference) {
      Optional.ofNullable(program.resolve(reference, op)).ifPresent(symbols::add);
    }
    return symbols;
  }

  /** Returns true if anything outside the symbol's own body refers to it. */
  boolean isReferenced(Operation symbol) {
    return referenced.contains(symbol);
  }

  boolean isWrittenFreely(Operation global) {
    return writtenFreely.contains(global);
  }
}
