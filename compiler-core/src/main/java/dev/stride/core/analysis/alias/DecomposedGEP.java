package dev.stride.core.analysis.alias;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.semantics.GEPOffset;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.machine.Bits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pointer as {@code base + offset + sum(scale * index)} in bytes, modulo the index width, as in
 * LLVM's {@code BasicAA}. {@code terms} maps each index, sign-extended or truncated, to its scale.
 */
public record DecomposedGEP(Value base, long offset, Map<Value, Long> terms) {
  /** The limit on the GEPs and index operations that are looked through. */
  private static final int MAX_STEPS = 32;

  public static DecomposedGEP of(Value pointer, DataLayout layout) {
    Sum sum =
        new Sum(layout, pointer.type() instanceof PointerType type ? layout.indexWidth(type) : 0);
    Value base = pointer;
    for (Formula.GEP gep = gepOf(base);
        gep != null && sum.steps++ < MAX_STEPS && sum.add(gep);
        gep = gepOf(base)) {
      base = gep.inputs().get(0);
    }
    sum.terms.values().removeIf(scale -> Bits.wrap(scale, sum.width) == 0);
    return new DecomposedGEP(base, Bits.wrap(sum.offset, sum.width), sum.terms);
  }

  /** Returns the {@code getelementptr}, instruction or constant, that a pointer is; or null. */
  static Formula.@Nullable GEP gepOf(Value pointer) {
    if (pointer.constantValue() instanceof ConstantExpr constant
        && constant.properties() instanceof GetElementPtrOp.Indexing indexing) {
      return new Formula.GEP(indexing.source(), List.copyOf(constant.operands()), 0);
    }
    Operation op = Values.definedBy(pointer, GetElementPtrOp.KIND);
    return op == null ? null : (Formula.GEP) GetElementPtrOp.KIND.formula(op);
  }

  public boolean isConstant() {
    return terms.isEmpty();
  }

  /** Returns true if the two differ by a constant, given equal values of what they share. */
  public boolean hasConstantDistance(DecomposedGEP other) {
    return base == other.base && terms.equals(other.terms);
  }

  private static final class Sum {
    final DataLayout layout;
    final int width;
    final Map<Value, Long> terms = new HashMap<>(0);
    long offset;
    int steps;

    Sum(DataLayout layout, int width) {
      this.layout = layout;
      this.width = Math.min(width, Long.SIZE + 1);
    }

    /** Adds the offsets of a GEP. Returns false, and adds nothing, if a size is not known. */
    boolean add(Formula.GEP address) {
      if (!layout.isKnown()
          || width == 0
          || width > Long.SIZE
          || Sizing.of(address.source()) != Sizing.FIXED) {
        return false;
      }
      for (GEPOffset stride : requireNonNull(GEPOffset.of(address, layout))) {
        Value index = stride.index();
        if (index == null) {
          offset += stride.bytes();
        } else {
          addIndex(index, stride.bytes());
        }
      }
      return true;
    }

    /** Adds a scaled index. A constant moves out of a narrower sum only if that cannot wrap. */
    void addIndex(Value index, long scale) {
      Operation op = steps++ < MAX_STEPS ? index.definingOp() : null;
      if (index.constantValue() instanceof IntegerAttribute number) {
        offset += number.value() * scale;
      } else if (op != null && op.kind() == CastOp.SEXT) {
        addIndex(op.operand(0), scale);
      } else if (op != null
          && (op.kind() == BinaryOp.ADD || op.kind() == BinaryOp.SUB)
          && op.operand(1).constantValue() instanceof IntegerAttribute number
          && (op.hasFlag(Flags.NSW) || number.type().width() >= width)) {
        offset += number.value() * (op.kind() == BinaryOp.ADD ? scale : -scale);
        addIndex(op.operand(0), scale);
      } else {
        terms.merge(index, scale, Long::sum);
      }
    }
  }
}
