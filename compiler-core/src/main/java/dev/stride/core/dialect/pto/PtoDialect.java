package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.ValueLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the vector scope and the pointer operations of {@code pto}. */
public final class PtoDialect {
  /** Groups code for the vector unit. It runs its block once. */
  public static final DeclaredOp VECSCOPE = RegionOps.runOnce("vecscope").build();

  /** Adds a signed number of elements to a pointer. */
  public static final DeclaredOp ADDPTR =
      PtoConstraints.declare("addptr")
          .operand("base", PtoConstraints.POINTER)
          .operand("offset", TypeConstraint.INDEX)
          .result("result", TypeConstraint.sameAs("base"))
          .custom(
              "types",
              PtoDialect::readPointers,
              (op, out) -> out.type(op.result().type()).text(" -> ").type(op.result().type()))
          .format(" $base, $offset$attributes : $types")
          .semantics(PtoDialect::add)
          .pure()
          .build();

  private static final TypeConstraint POINTER_OR_INTEGER =
      TypeConstraint.of(
          "a !pto.ptr, a memref or an integer",
          type ->
              type instanceof PtoType.Address
                  || type instanceof IntegralType
                  || type instanceof MemRefType);

  /** Converts between pointers and byte addresses, or changes the element type. */
  public static final DeclaredOp CASTPTR =
      PtoConstraints.declare("castptr")
          .operand("input", POINTER_OR_INTEGER)
          .result("result", POINTER_OR_INTEGER)
          .format(" $input$attributes : type($input) -> type($result)")
          .verifyThat(
              PtoDialect::isValidCast,
              "must convert between an integer and a pointer, or to a pointer within one space")
          .semantics(PtoDialect::cast)
          .pure()
          .build();

  private static final List<DeclaredOp> BLOCK_QUERIES =
      Dialect.family(
          "get_block_idx get_block_num get_subblock_idx get_subblock_num",
          name ->
              PtoConstraints.declare(name)
                  .result("result", PtoConstraints.I64)
                  .format("$attributes")
                  .semantics(RegisterOps::callUnknown)
                  .pure());

  public static final Dialect DIALECT =
      Dialect.partial(
              "pto",
              Dialect.join(
                  List.of(VECSCOPE, ADDPTR, CASTPTR),
                  VectorAccess.kinds(),
                  StreamOps.ALL,
                  MaskOps.ALL,
                  LaneOps.ALL,
                  MaskLogicOps.ALL,
                  RegisterOps.ALL,
                  RegionOps.ALL,
                  BLOCK_QUERIES,
                  CopyOps.ALL,
                  PipeOps.ALL,
                  PipeOps.OF_VECTOR_UNIT),
              PtoType::read)
          .withRegularSyntax();

  private PtoDialect() {}

  /** Returns the innermost {@code pto.vecscope} around an op within its function, or null. */
  public static @Nullable Operation scopeAround(Operation op) {
    if (!op.isAttached() || op.hasTrait(Trait.ISOLATED_FROM_ABOVE)) {
      return null;
    }
    return op.parentOp().kind() == VECSCOPE ? op.parentOp() : scopeAround(op.parentOp());
  }

  /** Returns true for a copy or a synchronisation, which the vector unit does not perform. */
  public static boolean isOfOtherPipe(Operation op) {
    return op.kind() instanceof DeclaredOp kind
        && (PipeOps.ALL.contains(kind) || CopyOps.ALL.contains(kind));
  }

  /** Returns true for an operation of the vector unit that has no vector to show it. */
  public static boolean controlsVectorUnit(Operation op) {
    return op.kind() instanceof DeclaredOp kind && PipeOps.OF_VECTOR_UNIT.contains(kind);
  }

  /** Returns true if the operation asks which core runs the kernel, or how many do. */
  public static boolean isBlockQuery(Operation op) {
    return op.kind() instanceof DeclaredOp kind && BLOCK_QUERIES.contains(kind);
  }

  /** Returns true for a section or another region that belongs around scopes, not in one. */
  public static boolean isSection(Operation op) {
    return !op.regions().isEmpty()
        && op.kind() instanceof DeclaredOp kind
        && RegionOps.ALL.contains(kind);
  }

  /** Reads the two pointer types. PTOAS prints them as {@code <f32, ub>}, without a name. */
  private static void readPointers(OpAsmParser in, OperationState state) {
    state.type("base", in.peek() == '<' ? PtoType.readAddress(in) : in.type());
    in.expect("->");
    state.type("result", in.peek() == '<' ? PtoType.readAddress(in) : in.type());
  }

  private static boolean isValidCast(Operation op) {
    Type from = op.operand(0).type();
    return op.result().type() instanceof PtoType.Address to
        ? !(from instanceof PtoType.Address source) || source.space().equals(to.space())
        : from instanceof PtoType.Address && op.result().type() instanceof IntegralType;
  }

  private static void add(Operation op, Assembler code) {
    long bytes = AccessExecution.bytesOf(((PtoType.Address) op.result().type()).element());
    code.compute(
        op, Lanes.strict((machine, in) -> ((Pointer) in[0]).plus(bytes * Numbers.low(in[1]))));
  }

  /** Executes {@code pto.castptr}. The vector unit's buffer has its own addresses from 0 on. */
  private static void cast(Operation op, Assembler code) {
    if (op.operand(0).type() instanceof MemRefType) {
      throw Assembler.unsupported(op);
    }
    MemoryObject buffer = code.linker().vectorBuffer();
    ValueLayout from = code.layout(op.operand(0));
    ValueLayout to = code.layout(op.result());
    boolean isIntoBuffer =
        op.result().type() instanceof PtoType.Address address
            && address.space().equals(PtoType.Address.BUFFER);
    Computation convert =
        (machine, in) -> {
          if (in[0] instanceof Pointer pointer) {
            return to.kind() == ValueLayout.Kind.POINTER
                ? pointer
                : Numbers.of(numberOf(pointer, buffer, machine), to.width());
          }
          long address = Numbers.unsigned(in[0], from.width()).longValue();
          Pointer known = machine.memory().pointerTo(address);
          return (isIntoBuffer && known.object() == null) ? buffer.at(address) : known;
        };
    code.compute(op, Lanes.strict(convert));
  }

  private static long numberOf(Pointer pointer, MemoryObject buffer, Machine machine) {
    if (pointer.object() == buffer) {
      return pointer.offset();
    }
    machine.memory().expose(pointer);
    return pointer.address();
  }

  /** Returns true for a vector scope, strict or not. */
  public static boolean isAnyScope(Operation op) {
    return op.kind() == VECSCOPE || op.kind() == RegionOps.STRICT_VECSCOPE;
  }
}
