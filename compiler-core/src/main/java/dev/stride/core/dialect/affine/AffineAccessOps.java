package dev.stride.core.dialect.affine;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.Box;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.BulkAccess;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.Extent;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.Unbounded;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Declares the loads, stores and prefetch of {@code affine}. */
public final class AffineAccessOps {
  private static final TypeConstraint VECTOR =
      TypeConstraint.of("a vector", type -> ShapedType.of(type) instanceof MultiVectorType);
  private static final String ADDRESS = "$memref$indices";

  public static final DeclaredOp LOAD =
      access(Declaration.of("affine.load"))
          .result("result", TypeConstraint.elementOf("memref"))
          .memoryAccess(MapSite.SUBSCRIPTS::get)
          .format(" " + ADDRESS + "$attributes : type($memref)")
          .semantics(AffineSemantics::load)
          .effects(Effect.READ)
          .build();

  public static final DeclaredOp STORE =
      access(Declaration.of("affine.store").operand("value", TypeConstraint.elementOf("memref")))
          .memoryAccess(MapSite.SUBSCRIPTS::get)
          .format(" $value, " + ADDRESS + "$attributes : type($memref)")
          .semantics(AffineSemantics::store)
          .effects(Effect.WRITE)
          .build();

  public static final DeclaredOp PREFETCH =
      access(Declaration.of("affine.prefetch"))
          .with(AccessOps::prefetching)
          .semantics(ControlSemantics::nothing)
          .format(" " + ADDRESS + AccessOps.PREFETCH_SYNTAX)
          .build();

  public static final List<DeclaredOp> ALL =
      List.of(
          LOAD,
          STORE,
          PREFETCH,
          vector(access(Declaration.of("affine.vector_load")).result("value", VECTOR), " ")
              .semantics(AffineVectorSemantics::load)
              .effects(Effect.READ)
              .build(),
          vector(
                  access(Declaration.of("affine.vector_store").operand("value", VECTOR)),
                  " $value, ")
              .semantics(AffineVectorSemantics::store)
              .effects(Effect.WRITE)
              .build());

  private AffineAccessOps() {}

  private static Declaration access(Declaration declaration) {
    return declaration
        .operand("memref", TypeConstraint.MEMREF)
        .variadicOperand("indices", TypeConstraint.INDEX)
        .attr(AffineDialect.MAP, AttrConstraints.MAP)
        .elidedAttrs(AffineDialect.MAP)
        .custom(
            "indices",
            AffineAccessOps::read,
            (op, out) -> printSubscripts(MapSite.SUBSCRIPTS.get(op), out))
        .with(MapSite.SUBSCRIPTS::declare)
        .verifyThat(
            op -> Ops.map(op, AffineDialect.MAP).results().size() == memRefType(op).rank(),
            "needs one subscript for each dimension of its memref");
  }

  private static Declaration vector(Declaration declaration, String start) {
    return declaration
        .format(start + ADDRESS + "$attributes : type($memref), type($value)")
        .bulkAccess(
            op ->
                List.of(
                    new BulkAccess(Ops.value(op, "memref"), op.numResults() == 0, extentOf(op))))
        .verifyThat(
            op -> Ops.value(op, "value").type().scalar().equals(memRefType(op).element()),
            "needs a vector of its memref's elements");
  }

  /** Returns the elements of a vector, which lies along the last dimensions of the memref. */
  private static Extent extentOf(Operation op) {
    MultiVectorType vector =
        (MultiVectorType) requireNonNull(ShapedType.of(Ops.value(op, "value").type()));
    int rank = memRefType(op).rank();
    StridedLayout layout = StridedLayout.of(memRefType(op));
    // It lowers to one access of consecutive bytes, whatever the last stride is.
    if (vector.scalable().contains(true)
        || vector.rank() > rank
        || layout == null
        || (rank > 0 && layout.strides().get(rank - 1) != 1)) {
      return new Unbounded();
    }
    List<Long> sizes = new ArrayList<>(Collections.nCopies(rank - vector.rank(), 1L));
    sizes.addAll(vector.shape());
    return new Box(MapSite.SUBSCRIPTS.get(op), sizes, Collections.nCopies(rank, false));
  }

  private static MemRefType memRefType(Operation op) {
    return MemRefType.of(Ops.value(op, "memref"));
  }

  private static void read(OpAsmParser in, OperationState state) {
    AffineValueMap valueMap = readSubscripts(in);
    state.set(AffineDialect.MAP, valueMap.map()).operands("indices", valueMap.operands());
  }

  static AffineValueMap readSubscripts(OpAsmParser in) {
    OpAsmParser.Subscripts subscripts = in.subscripts();
    readExpressions(in, subscripts, '[', ']');
    return subscripts.finish();
  }

  static void readExpressions(
      OpAsmParser in, OpAsmParser.Subscripts subscripts, char opening, char closing) {
    in.expect(opening);
    if (in.peek() != closing) {
      do {
        subscripts.readExpression();
      } while (in.accept(','));
    }
    in.expect(closing);
  }

  static void printSubscripts(AffineValueMap valueMap, OpAsmPrinter out) {
    out.text('[').list(valueMap.map().results(), each -> out.subscript(each, valueMap)).text(']');
  }
}
