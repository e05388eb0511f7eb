package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.rewrite.OpBuilder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The heap memory for the panels of a SCoP's kernels. It is held only while the SCoP runs, and the
 * original runs if it cannot be had. Each thread has a part of its own, with the headers first.
 */
final class ScratchMemory {
  static final int CACHE_LINE = 64;
  private static final long MAX_BYTES_PER_THREAD = 256L << 20;

  /** Where one side of a kernel has its first header, and the first panel of each operand. */
  private record Layout(
      MicroKernel.Panels panels, long header, List<Polynomial> starts, List<Polynomial> sizes) {}

  private final AstNodeBuilder codegen;
  private final Map<ScopStmt, KernelBody> bodies = new HashMap<>();
  private final Map<ScopStmt, List<Layout>> layouts = new HashMap<>();
  private long headerBytes;
  private Polynomial panelBytes = Polynomial.ZERO;
  private @Nullable Value allocation;
  private @Nullable Value start;
  private @Nullable Value own;

  ScratchMemory(AstNodeBuilder codegen) {
    this.codegen = codegen;
    for (MicroKernel kernel : codegen.plan.kernels()) {
      KernelBody body = new KernelBody(codegen.scop, kernel);
      bodies.put(kernel.statement(), body);
      MicroKernel.Packing packing = kernel.packing();
      if (packing != null) {
        layouts.put(
            kernel.statement(),
            List.of(
                reserve(
                    packing.rows(),
                    body.rowOperands,
                    packing.maxSteps().times(kernel.shape().rows())),
                reserve(
                    packing.columns(),
                    body.columnOperands,
                    packing.maxSteps().times(kernel.shape().columns()))));
      }
    }
  }

  private Layout reserve(MicroKernel.Panels panels, Set<Value> operands, Polynomial elements) {
    Layout layout = new Layout(panels, headerBytes, new ArrayList<>(), new ArrayList<>());
    headerBytes +=
        inLines(
                Polynomial.of(
                    (long) panels.count() * KernelOperands.headerWords(panels) * Long.BYTES))
            .constant()
            .longValueExact();
    for (Value operand : operands) {
      Polynomial size =
          inLines(
              elements.times(codegen.scop.region().context().layout().allocSize(operand.type())));
      layout.starts.add(panelBytes);
      layout.sizes.add(size);
      panelBytes = panelBytes.plus(size.times(panels.count()));
    }
    return layout;
  }

  private static Polynomial inLines(Polynomial bytes) {
    return QuasiAffine.floor(bytes.plus(CACHE_LINE - 1), BigInteger.valueOf(CACHE_LINE))
        .times(CACHE_LINE);
  }

  KernelBody bodyOf(MicroKernel kernel) {
    return requireNonNull(bodies.get(kernel.statement()));
  }

  /** Allocates a part for each thread, or else branches to the original. */
  void allocate(Value threads, Block fallback) {
    if (layouts.isEmpty()) {
      return;
    }
    OpBuilder builder = codegen.builder;
    Block fits = builder.newBlock("polly.scratch");
    Block allocated = builder.newBlock("polly.scratch_allocated");
    builder.condBr(
        codegen.exprBuilder.emit(
            Constraint.atLeast(Polynomial.of(MAX_BYTES_PER_THREAD), panelBytes)),
        fits,
        fallback);
    builder.startBlock(fits);
    Value slack = emit(Polynomial.of(CACHE_LINE - 1));
    Value bytes =
        builder.binary(
            BinaryOp.ADD,
            0,
            builder.binary(BinaryOp.MUL, 0, threads, emit(panelBytes.plus(headerBytes))),
            slack);
    Value memory =
        builder.named(
            codegen
                .plan
                .intrinsics()
                .callLibrary("malloc", PointerType.DEFAULT, List.of(bytes), builder)
                .result(),
            "polly.panels");
    builder.condBr(
        builder.icmp(ICmpPredicate.NE, memory, Constants.zero(builder.ir, PointerType.DEFAULT)),
        allocated,
        fallback);
    builder.startBlock(allocated);
    Value negated =
        builder.binary(
            BinaryOp.SUB,
            0,
            emit(Polynomial.ZERO),
            builder.create(CastOp.PTRTOINT, IntegerType.I64, memory));
    allocation = memory;
    start = builder.gep(memory, IntegerType.I8, builder.binary(BinaryOp.AND, 0, negated, slack), 0);
    takePart(start);
  }

  void free() {
    if (allocation != null) {
      codegen
          .plan
          .intrinsics()
          .callLibrary("free", KeywordType.VOID, List.of(allocation), codegen.builder);
    }
  }

  /** Generates code that uses the part of the thread with a number. */
  void onThread(Supplier<Value> number, Runnable code) {
    Value outer = own;
    if (start != null) {
      takePart(
          codegen.builder.gep(
              start,
              IntegerType.I8,
              codegen.builder.binary(
                  BinaryOp.MUL, 0, number.get(), emit(panelBytes.plus(headerBytes))),
              0));
    }
    code.run();
    own = outer;
  }

  private void takePart(Value part) {
    own = part;
    codegen.plan.intrinsics().clear(part, headerBytes, codegen.builder);
  }

  private Layout layoutOf(MicroKernel kernel, int level) {
    return requireNonNull(layouts.get(kernel.statement())).get(level);
  }

  /** Returns the header of the current tile's rows at level 0, or of its columns at 1. */
  Value headerOf(MicroKernel kernel, int level) {
    Layout layout = layoutOf(kernel, level);
    return at(
        layout
            .panels
            .index()
            .times((long) KernelOperands.headerWords(layout.panels) * Long.BYTES)
            .plus(layout.header));
  }

  Value panelOf(MicroKernel kernel, int level, int operand) {
    Layout layout = layoutOf(kernel, level);
    return at(
        layout
            .panels
            .index()
            .times(layout.sizes.get(operand))
            .plus(layout.starts.get(operand))
            .plus(headerBytes));
  }

  private Value at(Polynomial offset) {
    return codegen.builder.gep(requireNonNull(own), IntegerType.I8, emit(offset), 0);
  }

  private Value emit(Polynomial number) {
    return codegen.exprBuilder.emit(number, IntegerType.I64);
  }
}
