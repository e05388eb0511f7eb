package dev.stride.core.analysis.alias;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.Linkage;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.instruction.Accesses;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.ElementAddressOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.meaning.Guarantee;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether an instruction may run where the program would not have run it, and what has to go if it
 * does.
 */
public final class Speculation {
  /**
   * Metadata that at worst makes the result poison. The rest may hold only where the instruction
   * stood.
   */
  private static final List<String> HARMLESS =
      List.of("range", "nonnull", "align", "fpmath", "annotation");

  private static final Set<OpKind> DIVISIONS =
      Set.of(
          BinaryOp.SDIV, BinaryOp.UDIV, BinaryOp.SREM, BinaryOp.UREM, BinaryOp.FDIV, BinaryOp.FREM);

  private Speculation() {}

  /** Says nothing about whether memory holds the same there. */
  public static boolean isSafe(Operation op) {
    return op.kind() == LoadOp.KIND
        ? Accesses.isPlain(op) && canAlwaysAccess(op)
        : op.kind().effects(op) == Effect.NONE && op.kind().isSpeculatable(op);
  }

  /** Whether running it for nothing costs more than a branch does. */
  public static boolean isSlow(Operation op) {
    return op.kind() instanceof CallOp
        ? Calls.intrinsic(op) == null
        : DIVISIONS.contains(op.kind());
  }

  /** Whether the bytes of a load or store exist, and are aligned, wherever its address is known. */
  public static boolean canAlwaysAccess(Operation access) {
    DataLayout layout = ModuleContents.of(access).target().layout();
    AttributeSet attributes = FunctionHeader.of(access.parent()).signature().function();
    // A sanitizer would report an access that the program does not make.
    boolean isWatched =
        Stream.of(
                AttributeKind.SANITIZE_ADDRESS,
                AttributeKind.SANITIZE_HWADDRESS,
                AttributeKind.SANITIZE_THREAD,
                AttributeKind.SANITIZE_MEMTAG)
            .anyMatch(attributes::has);
    long alignment = Accesses.alignment(access);
    if (isWatched
        || !layout.isCertain()
        || alignment == 0
        || Sizing.of(Accesses.type(access)) != Sizing.FIXED) {
      return false;
    }
    Address address = Address.of(Accesses.address(access), layout);
    Guarantee object = extentOf(address.base(), layout);
    return address.isConstant()
        && address.offset() >= 0
        && layout.storeSize(Accesses.type(access)) <= object.bytes() - address.offset()
        && Math.max(1, object.alignment()) % alignment == 0
        && address.offset() % alignment == 0
        && staysInside(Accesses.address(access), object.bytes(), layout);
  }

  /** A step that leaves the object on the way, or backwards with {@code nuw}, gives poison. */
  private static boolean staysInside(Value pointer, long size, DataLayout layout) {
    long end = size;
    for (Value step = pointer; step != null; step = Address.baseOf(step)) {
      Address address = Address.of(step, layout);
      Operation op = Values.definedBy(step, ElementAddressOp.KIND);
      if (address.offset() < 0
          || address.offset() > end
          || (op != null
              && !op.operands(1, op.operandCount()).stream()
                  .allMatch(index -> Values.integer(index).orElse(-1) >= 0))) {
        return false;
      }
      end = address.offset();
    }
    return true;
  }

  private static Guarantee extentOf(Value base, DataLayout layout) {
    Operation alloca = Values.definedBy(base, AllocaOp.KIND);
    VariableHeader variable = Origins.variableOf(base);
    if (alloca != null && alloca.operandCount() == 0 && alloca.block().index() == 0) {
      AllocaOp.Allocation allocation = (AllocaOp.Allocation) alloca.properties();
      return sized(allocation.type(), allocation.alignment(), layout);
    } else if (variable != null
        && variable.linking().linkage() != Linkage.EXTERN_WEAK
        && Types.isSized(variable.valueType())) {
      return sized(
          variable.valueType(),
          variable.placement().alignment() > 0
              ? variable.placement().alignment()
              : layout.abiAlignment(variable.valueType()),
          layout);
    }
    boolean isPromised =
        base instanceof BlockArgument parameter
            && Origins.attributesOf(parameter).has(AttributeKind.DEREFERENCEABLE);
    return isPromised
        ? Guarantee.of(
            Origins.attributesOf((BlockArgument) base)
                .without(AttributeKind.DEREFERENCEABLE_OR_NULL))
        : Guarantee.NONE;
  }

  private static Guarantee sized(Type type, long alignment, DataLayout layout) {
    return Sizing.of(type) == Sizing.FIXED
        ? new Guarantee(true, true, alignment, layout.storeSize(type), List.of(), 0)
        : Guarantee.NONE;
  }

  /** Drops what was true only under the conditions that led to the instruction. */
  public static void dropConditionalFacts(Operation op) {
    op.setAttributes(
        op.attributes().stream()
            .filter(each -> HARMLESS.stream().anyMatch(each.name()::is))
            .toList());
  }

  /**
   * A debugger should not step to its line early. A call that may be inlined has to keep its place.
   */
  public static void dropLocation(Operation op) {
    if (!(op.kind() instanceof CallOp) || Calls.intrinsic(op) != null) {
      op.setLocation(null);
    }
  }
}
