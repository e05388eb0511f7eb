package dev.stride.core.dialect.bufferization;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.Slices;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Declares the operations of the {@code bufferization} dialect. */
public final class BufferizationDialect {
  public static final DeclaredOp ALLOC_TENSOR =
      Declaration.of("bufferization.alloc_tensor")
          .variadicOperand("sizes", TypeConstraint.INDEX)
          .optionalOperand("copy", TypeConstraint.sameAs("result"))
          .optionalOperand("size_hint", TypeConstraint.INDEX)
          .result("result", Tensors.ANY)
          .optionalAttr("memory_space", AttrConstraints.ANY)
          .format("($sizes)` copy($copy)`` size_hint=$size_hint`$attributes : type($result)")
          .verifyThat(
              op ->
                  Ops.values(op, "sizes").size()
                      == (isCopy(op) ? 0 : Tensors.typeOf(op.result()).dynamicCount()),
              "needs either a tensor to copy, or one size for each '?' in its shape")
          .semantics(BufferSemantics::allocateTensor)
          .build();

  public static final DeclaredOp TO_TENSOR =
      Declaration.of("bufferization.to_tensor")
          .operand("buffer", TypeConstraint.ANY_MEMREF)
          .result("result", Tensors.ANY)
          .unitAttr("restrict writable")
          .format(
              " $buffer` restrict$restrict`` writable$writable`$attributes : type($buffer) to type($result)")
          .verifier(op -> checkAlike(op, op.operand(0), op.result()))
          .effects(Effect.READ)
          .bulkAccess(op -> List.of(whole(op.operand(0), false)))
          .folder(BufferizationDialect::foldToTensor)
          .semantics(BufferSemantics::toTensor)
          .build();

  public static final DeclaredOp TO_BUFFER =
      Declaration.of("bufferization.to_buffer")
          .operand("tensor", Tensors.ANY)
          .result("result", TypeConstraint.ANY_MEMREF)
          .unitAttr("read_only")
          .format(" $tensor` read_only$read_only`$attributes : type($tensor) to type($result)")
          .verifier(op -> checkAlike(op, op.operand(0), op.result()))
          // Two buffers that may be written are not interchangeable.
          .effects(op -> Ops.has(op, "read_only") ? Effect.NONE : Effect.ALLOCATE)
          .speculatableIf(op -> Ops.has(op, "read_only") && Tensors.hasStaticShapes(op))
          .semantics(BufferSemantics::toBuffer)
          .build();

  private static final DeclaredOp CLONE =
      Declaration.of("bufferization.clone")
          .operand("input", TypeConstraint.ANY_MEMREF)
          .result("result", TypeConstraint.ANY_MEMREF)
          .format(" $input$attributes : type($input) to type($result)")
          .effects(Effect.READ | Effect.ALLOCATE)
          .bulkAccess(op -> List.of(whole(op.operand(0), false)))
          .semantics(BufferSemantics::cloneBuffer)
          .build();

  public static final DeclaredOp DEALLOC =
      Declaration.of("bufferization.dealloc")
          .variadicOperand("memrefs", TypeConstraint.ANY_MEMREF)
          .variadicOperand("conditions", TypeConstraint.I1)
          .variadicOperand("retained", TypeConstraint.ANY_MEMREF)
          .variadicResult("results", TypeConstraint.I1)
          .custom(
              "ownership",
              (in, state) ->
                  state.types(
                      "results",
                      Collections.nCopies(state.types("retained").size(), IntegerType.I1)),
              (op, out) -> {})
          .format(
              "` ($memrefs : type($memrefs)) if ($conditions)`` retain ($retained : type($retained))`$attributes$ownership")
          .verifyThat(
              op ->
                  Ops.values(op, "memrefs").size() == Ops.values(op, "conditions").size()
                      && Ops.values(op, "retained").size() == op.numResults(),
              "needs a condition for each memref, and a result for each one that it retains")
          .semantics(BufferSemantics::deallocate)
          .build();

  private static final DeclaredOp MATERIALIZE =
      Declaration.of("bufferization.materialize_in_destination")
          .operand("source", Tensors.ANY)
          .operand("dest", TypeConstraint.of("a tensor or a memref", Tensors::isTensorOrMemRef))
          .optionalResult("result", TypeConstraint.sameAs("dest"))
          .unitAttr("restrict writable")
          .format(
              " $source in` restrict$restrict`` writable$writable` $dest$attributes : $signature")
          .verifier(op -> checkAlike(op, op.operand(0), op.operand(1)))
          .verifier(BufferizationDialect::checkDestination)
          .effects(op -> op.numResults() == 0 ? Effect.WRITE : Effect.NONE)
          .bulkAccess(op -> op.numResults() == 0 ? List.of(whole(op.operand(1), true)) : List.of())
          .semantics(BufferSemantics::materialize)
          .build();

  public static final Dialect DIALECT =
      new Dialect(
          "bufferization",
          List.of(
              ALLOC_TENSOR,
              TO_TENSOR,
              TO_BUFFER,
              CLONE,
              DEALLOC,
              MATERIALIZE,
              Declaration.of("bufferization.dealloc_tensor")
                  .operand("tensor", Tensors.ANY)
                  .format(" $tensor$attributes : type($tensor)")
                  .semantics(ControlSemantics::nothing)
                  .build()),
          List.of(),
          ArithDialect::constant);

  private BufferizationDialect() {}

  /**
   * Returns the memref from which the operand of a {@code to_buffer} was made, if that always has
   * the layout of the result. It is then the tensor's buffer. Otherwise returns null.
   */
  public static @Nullable Value originalBuffer(Operation toBuffer) {
    Operation toTensor = Values.definedBy(toBuffer.operand(0), TO_TENSOR);
    if (toTensor == null) {
      return null;
    }
    MemRefType from = MemRefType.of(toTensor.operand(0));
    MemRefType to = MemRefType.of(toBuffer.result());
    StridedLayout exact = StridedLayout.of(from);
    StridedLayout vague = StridedLayout.of(to);
    boolean forgets =
        exact != null
            && vague != null
            && to.layout() != null
            && Objects.equals(from.space(), to.space())
            && Slices.describes(ViewOps.numbersOf(to, vague), ViewOps.numbersOf(from, exact));
    return from.equals(to) || forgets ? toTensor.operand(0) : null;
  }

  static boolean isCopy(Operation allocation) {
    return !Ops.values(allocation, "copy").isEmpty();
  }

  private static BulkAccessOpInterface.BulkAccess whole(Value memref, boolean writes) {
    return new BulkAccessOpInterface.BulkAccess(memref, writes, new BulkAccessOpInterface.Whole());
  }

  private static void checkAlike(Operation op, Value first, Value second) {
    ShapedType left = (ShapedType) first.type();
    ShapedType right = (ShapedType) second.type();
    if (!left.element().equals(right.element()) || !left.hasShapeCompatibleWith(right)) {
      throw VerifierException.ofType(
          op, "%s needs the same shape and elements in %s and %s", op, left, right);
    }
  }

  private static void checkDestination(Operation op) {
    boolean isBuffer = op.operand(1).type() instanceof MemRefType;
    Ops.require(
        op,
        (op.numResults() == 0) == isBuffer,
        "%s has a result if, and only if, its destination is a tensor");
    Ops.require(
        op,
        Ops.has(op, "writable") == isBuffer && (isBuffer || !Ops.has(op, "restrict")),
        "%s must be 'writable' for a memref, and neither that nor 'restrict' for a tensor");
  }

  /** Folds a round trip, if nothing can have written to the buffer in between. */
  private static @Nullable Value foldToTensor(Operation op, Context unused) {
    Operation toBuffer = Values.definedBy(op.operand(0), TO_BUFFER);
    return toBuffer != null
            && toBuffer.nextNode() == op
            && toBuffer.operand(0).type().equals(op.result().type())
        ? toBuffer.operand(0)
        : null;
  }
}
