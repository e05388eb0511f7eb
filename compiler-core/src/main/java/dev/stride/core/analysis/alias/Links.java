package dev.stride.core.analysis.alias;

import dev.stride.core.dialect.affine.AffineAccessOps;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.enzymexla.EnzymeDialect;
import dev.stride.core.dialect.llvm.instruction.Accesses;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Use;
import dev.stride.core.ir.Value;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A link makes one address, a pointer or a memref, from the one that is its first operand. */
public final class Links {
  private static final Set<OpKind> KINDS =
      Set.of(
          GetElementPtrOp.KIND,
          CastOp.ADDRSPACECAST,
          EnzymeDialect.VIEW,
          EnzymeDialect.ADDRESS,
          ViewOps.CAST,
          ViewOps.SPACE_CAST);

  private Links() {}

  /** The link that gives a value, if one does. */
  public static @Nullable Operation defining(Value address) {
    Operation op = address.definingOp();
    return (op != null && KINDS.contains(op.kind())) ? op : null;
  }

  public static boolean isAddress(Type type) {
    return type instanceof PointerType || type instanceof MemRefType;
  }

  /** Which operand is the address of a load or a store, in any dialect; -1 for other operations. */
  public static int addressIndex(Operation op) {
    OpKind kind = op.kind();
    if (kind == LoadOp.KIND || kind == AccessOps.LOAD || kind == AffineAccessOps.LOAD) {
      return 0;
    }
    return (kind == StoreOp.KIND || kind == AccessOps.STORE || kind == AffineAccessOps.STORE)
        ? 1
        : -1;
  }

  public static boolean isAccess(Operation op) {
    return addressIndex(op) >= 0;
  }

  /** Of a load or a store. */
  public static Value address(Operation access) {
    return access.operand(addressIndex(access));
  }

  /** Whether a load or a store is neither volatile nor atomic. */
  public static boolean isPlain(Operation access) {
    return !Accesses.isLoadOrStore(access) || Accesses.isPlain(access);
  }

  /** Whether a use is the address of a plain load or store, and not what is stored. */
  public static boolean isPlainAddress(Use use) {
    return addressIndex(use.owner()) == use.index() && isPlain(use.owner());
  }
}
