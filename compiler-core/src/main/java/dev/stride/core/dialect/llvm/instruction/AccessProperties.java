package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.Flags;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How an instruction touches memory.
 *
 * @param alignment 0 if it was not written and cannot be inferred
 * @param scope the {@code syncscope} as written between the quotes; empty for the whole system
 */
public record AccessProperties(long alignment, AtomicOrdering ordering, String scope)
    implements Properties {
  private static final AccessProperties UNALIGNED =
      new AccessProperties(0, AtomicOrdering.NOT_ATOMIC, "");

  /** Shared by nearly all loads and stores; indexed by the alignment's logarithm. */
  private static final List<AccessProperties> PLAIN =
      IntStream.rangeClosed(0, 32)
          .mapToObj(power -> new AccessProperties(1L << power, AtomicOrdering.NOT_ATOMIC, ""))
          .toList();

  public boolean isAtomic() {
    return ordering != AtomicOrdering.NOT_ATOMIC;
  }

  /** Reads what follows the operands of a load or store of {@code type}. */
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

  /** {@code syncscope("name") ordering}, the scope being optional. */
  static AccessProperties readOrdering(InstructionReader in) {
    String scope = "";
    if (in.accept("syncscope")) {
      in.expect('(');
      scope = in.string();
      in.expect(')');
    }
    return new AccessProperties(0, AtomicOrdering.read(in), scope);
  }

  /** Adds the alignment of a read-modify-write, which is the size of its type unless written. */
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
    return in.layout().isCertain() && Types.isSized(type) && !(type instanceof TargetType);
  }

  private AccessProperties aligned(long newAlignment) {
    return new AccessProperties(newAlignment, ordering, scope);
  }

  /** Each part after a space; nothing if the access is not atomic. */
  void printOrdering(InstructionPrinter out) {
    if (!scope.isEmpty()) {
      out.text(" syncscope(\"").text(scope).text("\")");
    }
    if (isAtomic()) {
      out.text(' ').text(ordering.spelling());
    }
  }

  /** The effects of a load or store, given those that it has when it is plain. */
  int effects(Operation op, int plain) {
    boolean ordered =
        op.hasFlag(Flags.VOLATILE) || ordering.compareTo(AtomicOrdering.UNORDERED) > 0;
    return ordered ? Effect.READ | Effect.WRITE : plain;
  }

  /** Checks that a value of this type can be read or written in this way. */
  void checkType(Operation op, Type type) {
    Instruction.requireOperand(op, Types.isSized(type), "a sized type", type);
    if (isAtomic()) {
      long width = Types.primitiveWidth(type);
      boolean whole =
          Types.isPointerLike(type) || (width >= Byte.SIZE && Long.bitCount(width) == 1);
      String expected = "a pointer or a number of 1, 2, 4, 8... bytes to be atomic";
      Instruction.requireOperand(op, whole, expected, type);
    }
  }
}
