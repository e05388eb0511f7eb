package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Type;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The alignment, atomic ordering and synchronization scope of a memory instruction.
 *
 * @param alignment 0 if it was not written and cannot be inferred
 * @param scope the escaped {@code syncscope}, or "" for the system scope
 */
public record AccessProperties(long alignment, AtomicOrdering ordering, String scope)
    implements Properties {
  private static final AccessProperties UNALIGNED =
      new AccessProperties(0, AtomicOrdering.NOT_ATOMIC, "");

  /** The shared instances for non-atomic accesses, indexed by log2 of the alignment. */
  private static final List<AccessProperties> PLAIN =
      IntStream.rangeClosed(0, 32)
          .mapToObj(power -> new AccessProperties(1L << power, AtomicOrdering.NOT_ATOMIC, ""))
          .toList();

  /** Returns the properties of a load, store or fence. */
  public static AccessProperties of(Operation op) {
    return (AccessProperties) op.properties();
  }

  public boolean isAtomic() {
    return ordering != AtomicOrdering.NOT_ATOMIC;
  }

  /** Reads the ordering and alignment of a load or store of the type. */
  static AccessProperties read(InstructionReader in, boolean atomic, Type type) {
    if (atomic) {
      AccessProperties access = readOrdering(in);
      in.expect(',');
      in.expect("align");
      return access.aligned(in.alignment());
    }
    long alignment = readAlignment(in);
    if (alignment == 0 && canInferAlignment(in, type)) {
      alignment = in.layout().abiAlignment(type);
    }
    int power = Long.numberOfTrailingZeros(alignment);
    return power < PLAIN.size() ? PLAIN.get(power) : UNALIGNED;
  }

  /** Reads an optional {@code syncscope("name")} and an ordering. */
  static AccessProperties readOrdering(InstructionReader in) {
    String scope = "";
    if (in.accept("syncscope")) {
      in.expect('(');
      scope = in.string();
      in.expect(')');
    }
    return new AccessProperties(0, AtomicOrdering.read(in), scope);
  }

  /** Reads the alignment of an atomicrmw or cmpxchg, which defaults to the type's size. */
  AccessProperties readUpdateAlignment(InstructionReader in, Type type) {
    long written = readAlignment(in);
    return aligned(
        written == 0 && canInferAlignment(in, type) ? in.layout().storeSize(type) : written);
  }

  private static long readAlignment(InstructionReader in) {
    if (!in.acceptComma()) {
      return 0;
    }
    in.expect("align");
    return in.alignment();
  }

  static boolean canInferAlignment(InstructionReader in, Type type) {
    return in.layout().isKnown() && Types.isSized(type) && !(type instanceof TargetType);
  }

  private AccessProperties aligned(long newAlignment) {
    return new AccessProperties(newAlignment, ordering, scope);
  }

  /** Prints the scope and the ordering, each after a space, or nothing if not atomic. */
  void printOrdering(InstructionPrinter out) {
    if (!scope.isEmpty()) {
      out.text(" syncscope(\"").text(scope).text("\")");
    }
    if (isAtomic()) {
      out.text(' ').text(ordering.spelling());
    }
  }

  /** Checks that the type is sized and, for an atomic access, is a pointer or of a valid width. */
  void checkType(Operation op, Type type) {
    Instruction.requireOperand(op, Types.isSized(type), "a sized type", type);
    if (isAtomic()) {
      long width = Types.primitiveSizeInBits(type);
      boolean isValid =
          Types.isPointerLike(type) || (width >= Byte.SIZE && Long.bitCount(width) == 1);
      String expected = "a pointer or a number of 1, 2, 4, 8... bytes to be atomic";
      Instruction.requireOperand(op, isValid, expected, type);
    }
  }
}
