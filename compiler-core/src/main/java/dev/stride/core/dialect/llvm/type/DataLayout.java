package dev.stride.core.dialect.llvm.type;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Computes sizes and alignments like {@code llvm::DataLayout}. Scalable sizes are minimums. */
public final class DataLayout {
  private record StructLayout(long size, long alignment, List<Long> offsets) {}

  private final LayoutRules rules;
  private final boolean known;

  /** Caches literal structs too, as each level of nesting would otherwise triple the work. */
  private final IdentityHashMap<StructType, StructLayout> structs = new IdentityHashMap<>();

  private DataLayout(LayoutRules rules, boolean certain) {
    this.rules = rules;
    this.known = certain;
  }

  /**
   * Returns the layout for a {@code datalayout} string and a triple, either of which may be empty.
   *
   * @throws IllegalArgumentException if the layout is malformed
   */
  public static DataLayout of(String layout, String triple, Budget budget) {
    if (!layout.isEmpty() || triple.isEmpty()) {
      return new DataLayout(new LayoutRules(layout, budget), true);
    }
    String implied = Triple.layoutOf(triple);
    return new DataLayout(new LayoutRules(implied == null ? "" : implied, budget), implied != null);
  }

  /** Returns a stand-in for a layout that the module states in a form that cannot be read. */
  public static DataLayout unknown(Budget budget) {
    return new DataLayout(new LayoutRules("", budget), false);
  }

  /**
   * Returns false if the layout is unknown, as when a module has only an unfamiliar triple. The
   * other methods then return guesses, which must not end up in the IR.
   */
  public boolean isKnown() {
    return known;
  }

  public boolean isBigEndian() {
    return rules.bigEndian;
  }

  /** Returns the address space of code ({@code P}), allocas ({@code A}) or globals ({@code G}). */
  public int addressSpace(char use) {
    return rules.addressSpaces[LayoutRules.SPACE_USES.indexOf(use)];
  }

  /** Returns the bit width of the offsets that {@code getelementptr} adds to such a pointer. */
  public int indexWidth(PointerType type) {
    return pointer(type).indexWidth();
  }

  /** Returns true if such a pointer has a stable integer value and no other state. */
  public boolean isIntegral(PointerType type) {
    return !rules.nonIntegral.contains((long) type.addressSpace());
  }

  private LayoutRules.Pointer pointer(PointerType type) {
    LayoutRules.Pointer specific = rules.pointers.get((long) type.addressSpace());
    return specific != null ? specific : requireNonNull(rules.pointers.get(0L));
  }

  /** Returns the size of a sized type in bits, like {@code getTypeSizeInBits}. */
  public long sizeInBits(Type type) {
    if (type instanceof PointerType pointer) {
      return pointer(pointer).width();
    } else if (type instanceof VectorType vector) {
      return vector.length() * sizeInBits(vector.element());
    } else if (type instanceof ArrayType array) {
      return array.length() * allocSize(array.element()) * Byte.SIZE;
    } else if (type instanceof StructType struct) {
      return layoutOf(struct).size() * Byte.SIZE;
    }
    return type instanceof TargetType
        ? sizeInBits(PointerType.DEFAULT)
        : Types.primitiveSizeInBits(type);
  }

  /** Returns the number of bytes that a store of the type writes. */
  public long storeSize(Type type) {
    return (sizeInBits(type) + Byte.SIZE - 1) >>> 3;
  }

  /** Returns the distance in bytes between consecutive array elements of the type. */
  public long allocSize(Type type) {
    return roundUp(storeSize(type), abiAlignment(type));
  }

  public long memberOffset(StructType struct, int index) {
    return layoutOf(struct).offsets().get(index);
  }

  public long abiAlignment(Type type) {
    return alignment(type, false);
  }

  public long preferredAlignment(Type type) {
    return alignment(type, true);
  }

  private long alignment(Type type, boolean preferred) {
    if (type instanceof IntegerType integer) {
      var rule = rules.integers.ceilingEntry((long) integer.width());
      return (rule != null ? rule : rules.integers.lastEntry()).getValue().choose(preferred);
    } else if (type instanceof PointerType pointer) {
      return pointer(pointer).alignment().choose(preferred);
    } else if (type instanceof ArrayType array) {
      return alignment(array.element(), preferred);
    } else if (type instanceof StructType struct) {
      return struct.packed() && !preferred
          ? 1
          : Math.max(layoutOf(struct).alignment(), rules.aggregate.choose(preferred));
    } else if (type == KeywordType.X86_AMX) {
      return 64;
    }
    var rule = (type instanceof FloatType ? rules.floats : rules.vectors).get(sizeInBits(type));
    return rule != null
        ? rule.choose(preferred)
        : Long.highestOneBit(Math.max(1, 2 * storeSize(type) - 1));
  }

  private synchronized StructLayout layoutOf(StructType struct) {
    if (!structs.containsKey(struct)) {
      if (struct instanceof NamedStruct named) {
        StructOrder.postOrder(
            named, structs::containsKey, inner -> structs.put(inner, layOut(inner)));
      } else {
        structs.put(struct, layOut(struct));
      }
    }
    return requireNonNull(structs.get(struct));
  }

  private StructLayout layOut(StructType struct) {
    List<Long> offsets = new ArrayList<>(struct.members().size());
    long size = 0;
    long maxAlignment = 1;
    for (Type member : struct.members()) {
      long alignment = struct.packed() ? 1 : abiAlignment(member);
      size = roundUp(size, alignment);
      offsets.add(size);
      size += allocSize(member);
      maxAlignment = Math.max(maxAlignment, alignment);
    }
    return new StructLayout(roundUp(size, maxAlignment), maxAlignment, offsets);
  }

  private static long roundUp(long size, long alignment) {
    return (size + alignment - 1) & -alignment;
  }
}
