package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.memref.DmaOps;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Declares {@code affine.dma_start} and {@code affine.dma_wait}. Their operands are memrefs, each
 * followed by the operands of its map, then an element count and optionally two for a stride.
 */
final class AffineDmaOps {
  static final List<DeclaredOp> ALL =
      List.of(
          transfer("affine.dma_start", List.of("src_map", "dst_map", "tag_map"), Set.of(1, 3)),
          transfer("affine.dma_wait", List.of("tag_map"), Set.of(1)));

  private AffineDmaOps() {}

  private static DeclaredOp transfer(String name, List<String> maps, Set<Integer> trailingCounts) {
    return Declaration.of(name)
        .variadicOperand("operands", TypeConstraint.ANY)
        .attr(String.join(" ", maps), AttrConstraints.MAP)
        .withoutProperties()
        .custom("transfer", (in, state) -> read(in, state, maps), (op, out) -> print(op, maps, out))
        .format(" $transfer")
        .verifier(op -> check(op, maps, trailingCounts))
        .lateVerifier((op, verifier) -> checkInputs(op, maps, verifier))
        .build();
  }

  private static void read(OpAsmParser in, OperationState state, List<String> maps) {
    List<UnresolvedOperand> memrefs = new ArrayList<>();
    List<List<Value>> inputs = new ArrayList<>();
    for (String map : maps) {
      memrefs.add(in.operand());
      AffineValueMap valueMap = AffineAccessOps.readSubscripts(in);
      state.set(map, valueMap.map());
      inputs.add(valueMap.operands());
      in.expect(',');
    }
    List<Value> trailing = in.resolve(in.list(in::operand), IndexType.INDEX);
    state.attributes(in.optionalDictionary());
    in.expect(':');
    List<Value> resolved = in.resolve(memrefs, in.list(in::type));
    List<Value> operands = new ArrayList<>();
    for (int index = 0; index < maps.size(); index++) {
      operands.add(resolved.get(index));
      operands.addAll(inputs.get(index));
    }
    operands.addAll(trailing);
    state.operands("operands", operands);
  }

  /** Visits each memref with its subscripts, and returns the operands after the last. */
  private static List<Value> visit(
      Operation op, List<String> maps, BiConsumer<Value, AffineValueMap> visitor) {
    int start = 0;
    for (String slot : maps) {
      AffineMap map = Ops.map(op, slot);
      int end = DmaOps.endOfIndices(op, start, type -> map.inputCount());
      visitor.accept(op.operand(start), new AffineValueMap(map, op.operands(start + 1, end)));
      start = end;
    }
    return op.operands(start, op.numOperands());
  }

  private static void print(Operation op, List<String> maps, OpAsmPrinter out) {
    List<Value> memrefs = new ArrayList<>();
    List<Value> trailing =
        visit(
            op,
            maps,
            (memref, subscripts) -> {
              memrefs.add(memref);
              AffineAccessOps.printSubscripts(subscripts, out.value(memref));
              out.text(", ");
            });
    out.values(trailing).optionalDictionary(op.discardableAttrs()).text(" : ").typesOf(memrefs);
  }

  private static void check(Operation op, List<String> maps, Set<Integer> trailingCounts) {
    List<Value> trailing = visit(op, maps, (memref, subscripts) -> {});
    Ops.require(
        op,
        trailingCounts.contains(trailing.size()) && DmaOps.areIndices(trailing),
        "%s needs an index as its count, and only a start may have two more for a stride");
  }

  private static void checkInputs(Operation op, List<String> maps, VerifierContext verifier) {
    AffineValidity validity = AffineValidity.lenient(verifier);
    visit(
        op,
        maps,
        (memref, subscripts) -> validity.require(op, subscripts.operands(), Integer.MAX_VALUE));
  }
}
