package dev.stride.core.dialect.enzymexla;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.gpu.AsyncOps;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.dialect.memref.MemRefSemantics;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface.View;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.List;

/** Declares five operations of {@code enzymexla}. Only {@code memcpy} has a custom syntax. */
public final class EnzymeDialect {
  private static final TypeConstraint POINTER =
      TypeConstraint.of("an !llvm.ptr", PointerType.class::isInstance);

  /** Views a pointer as a memref. A leading {@code ?} is unbounded in both directions. */
  public static final DeclaredOp POINTER2MEMREF =
      Declaration.of("enzymexla.pointer2memref")
          .operand("source", POINTER)
          .result("result", TypeConstraint.MEMREF)
          .viewLike(op -> View.CAST)
          .semantics(EnzymeDialect::view)
          .pure()
          .build();

  /** Gives the address of a memref's first element. */
  public static final DeclaredOp MEMREF2POINTER =
      Declaration.of("enzymexla.memref2pointer")
          .operand("source", TypeConstraint.MEMREF)
          .result("result", POINTER)
          .viewLike(op -> View.CAST)
          .semantics(EnzymeDialect::address)
          .pure()
          .build();

  /** Copies so many bytes between the starts of two memrefs, on the host or a device. */
  public static final DeclaredOp MEMCPY =
      AsyncOps.declare(Declaration.of("enzymexla.memcpy"), EnzymeDialect::copy)
          .operand("dst", TypeConstraint.MEMREF)
          .operand("src", TypeConstraint.MEMREF)
          .operand("size", TypeConstraint.INDEX)
          .format(" $async $dst, $src, $size : type($dst), type($src)$attributes")
          .effects(op -> AsyncOps.effects(op, Effect.READ | Effect.WRITE))
          .build();

  /** Ends the regions of several operations of the dialect. */
  private static final DeclaredOp YIELD =
      OpFamilies.terminator("enzymexla.polygeist_yield").pure().build();

  /** Wraps a GPU kernel. The interpreter runs its block once, and yields the status 0. */
  public static final DeclaredOp GPU_WRAPPER =
      Declaration.of("enzymexla.gpu_wrapper")
          .traits(Trait.KERNEL, Trait.AUTOMATIC_ALLOCATION_SCOPE)
          .variadicOperand("sizes", TypeConstraint.INDEX)
          .optionalResult("status", TypeConstraint.INDEX)
          .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.BARE)
          .implicitTerminator(YIELD)
          .verifyThat(OpFamilies::regionsTakeNothing, "cannot have arguments in its region")
          .semantics(EnzymeDialect::kernel)
          .recursiveEffects()
          .build();

  public static final Dialect DIALECT =
      Dialect.partial(
          "enzymexla",
          List.of(POINTER2MEMREF, MEMREF2POINTER, MEMCPY, YIELD, GPU_WRAPPER),
          (name, in) -> null);

  private EnzymeDialect() {}

  private static void view(Operation op, Assembler code) {
    MemRefType type = MemRefType.of(op.result());
    if (type.layout() != null || type.shape().lastIndexOf(ShapedType.DYNAMIC) > 0) {
      throw StopException.unsupported("a pointer says nothing of the strides of %s", type);
    }
    MemRefDescriptor shape = MemRefDescriptor.contiguous(Pointer.NULL, 0, type.shape());
    code.compute(
        op, (machine, in) -> in[0] instanceof Pointer base ? shape.at(base) : RuntimeValue.POISON);
  }

  private static void address(Operation op, Assembler code) {
    ValueLayout element = code.layout(MemRefType.of(op.operand(0)).element());
    code.compute(
        op,
        (machine, in) ->
            in[0] instanceof MemRefDescriptor view ? view.start(element) : RuntimeValue.POISON);
  }

  private static void kernel(Operation op, Assembler code) {
    MemRefSemantics.withStackScope(code, () -> code.region(op.body(), exit -> {}));
    op.results().forEach(status -> code.compute(status, List.of(), (machine, in) -> new Bits(0)));
  }

  private static void copy(Operation op, Assembler code) {
    List<Value> operands = op.operands(op.numOperands() - 3, op.numOperands());
    List<ValueLayout> elements =
        Lists.map(operands.subList(0, 2), side -> code.layout(MemRefType.of(side).element()));
    code.act(
        operands,
        (frame, in) -> {
          if (!(in[2] instanceof Bits size)) {
            throw StopException.undefined("the size of a copy is not defined");
          }
          frame
              .memory()
              .copy(
                  MemRefDescriptor.require(in[0]).start(elements.get(0)),
                  MemRefDescriptor.require(in[1]).start(elements.get(1)),
                  Numbers.low(size),
                  false);
        });
  }
}
