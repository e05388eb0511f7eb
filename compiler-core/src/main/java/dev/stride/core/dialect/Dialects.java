package dev.stride.core.dialect;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.bufferization.BufferizationDialect;
import dev.stride.core.dialect.builtin.BuiltinDialect;
import dev.stride.core.dialect.cf.CfDialect;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.enzymexla.EnzymeDialect;
import dev.stride.core.dialect.func.FuncDialect;
import dev.stride.core.dialect.gpu.GpuDialect;
import dev.stride.core.dialect.index.IndexDialect;
import dev.stride.core.dialect.linalg.LinalgDialect;
import dev.stride.core.dialect.llvm.mlir.LlvmDialect;
import dev.stride.core.dialect.math.MathDialect;
import dev.stride.core.dialect.memref.MemRefDialect;
import dev.stride.core.dialect.nvvm.NvvmDialect;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.dialect.tensor.TensorDialect;
import dev.stride.core.dialect.ub.UbDialect;
import dev.stride.core.dialect.vector.VectorDialect;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.support.WordTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists every MLIR dialect that we know, like {@code mlir::DialectRegistry}. */
public final class Dialects {
  public static final List<Dialect> ALL =
      List.of(
          BuiltinDialect.DIALECT,
          FuncDialect.DIALECT,
          ArithDialect.dialect(),
          MathDialect.DIALECT,
          IndexDialect.DIALECT,
          UbDialect.DIALECT,
          CfDialect.DIALECT,
          ScfDialect.dialect(),
          AffineDialect.dialect(),
          MemRefDialect.DIALECT,
          TensorDialect.DIALECT,
          BufferizationDialect.DIALECT,
          LinalgDialect.DIALECT,
          VectorDialect.DIALECT,
          GpuDialect.DIALECT,
          NvvmDialect.DIALECT,
          LlvmDialect.DIALECT,
          EnzymeDialect.DIALECT,
          PtoDialect.DIALECT);

  private static final Map<String, Dialect> BY_NAME = new HashMap<>();
  private static final Map<String, DeclaredOp> OPS_BY_NAME = new HashMap<>();
  private static final Map<String, EnumInfo> ENUMERATIONS = new HashMap<>();

  static {
    for (Dialect dialect : ALL) {
      BY_NAME.put(dialect.name(), dialect);
      dialect.ops().forEach(op -> OPS_BY_NAME.put(op.name(), op));
      dialect.enumerations().forEach(words -> ENUMERATIONS.put(words.name(), words));
    }
  }

  /** Maps the full name of each declared operation to its kind. */
  public static final WordTable<DeclaredOp> OPS = new WordTable<>(OPS_BY_NAME);

  private Dialects() {}

  public static @Nullable Dialect find(String name) {
    return BY_NAME.get(name);
  }

  /** Returns true if the dialect is registered and not {@linkplain Dialect#partial partial}. */
  public static boolean isComplete(String name) {
    Dialect dialect = find(name);
    return dialect != null && !dialect.isPartial();
  }

  public static @Nullable DeclaredOp findOp(String name) {
    return OPS_BY_NAME.get(name);
  }

  public static @Nullable EnumInfo findEnumeration(String name) {
    return ENUMERATIONS.get(name);
  }

  /** Returns the declaration of an MLIR op or a shared LLVM instruction; null if unregistered. */
  public static @Nullable DeclaredOp declarationOf(Operation op) {
    OpKind kind = op.kind();
    return kind instanceof DeclaredOp declared
        ? declared
        : kind.hasTrait(Trait.UNREGISTERED) ? null : findOp(kind.name());
  }

  /** Returns the dialect of an operation, which must be a declared one. */
  public static Dialect of(Operation op) {
    String name = op.kind().name();
    return requireNonNull(find(name.substring(0, name.indexOf('.'))));
  }
}
