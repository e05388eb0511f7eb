package dev.stride.core.polyhedral.codegen.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.mlir.ParallelReductions;
import dev.stride.core.polyhedral.extract.mlir.RegionMapping;
import dev.stride.core.polyhedral.extract.mlir.StmtBody;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.rewrite.IRMapping;
import dev.stride.core.support.Lists;
import java.util.List;

/**
 * Copies the operations of a statement for one instance, like Polly's {@code BlockGenerator}. An
 * operation that gets a vector from the {@link ElementStore} is copied as one on vectors.
 */
final class StmtGenerator {
  private final AstNodeBuilder codegen;
  private final StructuredBuilder code;
  private final RegionMapping mapping;
  private final Ast.User instance;
  private final ElementStore elements;

  StmtGenerator(AstNodeBuilder codegen, Ast.User instance, ElementStore elements) {
    this.codegen = codegen;
    this.code = codegen.code;
    this.mapping = codegen.scop.mapping();
    this.instance = instance;
    this.elements = elements;
  }

  void emit() {
    StmtBody body = codegen.scop.bodyOf(instance.statement());
    IRMapping copies = new IRMapping();
    code.builder.at(body.anchor());
    body.reads()
        .forEach(
            (value, scalar) ->
                copies.map(value, elements.load(Element.of(scalar, instance), null)));
    body.reloads().forEach((value, access) -> copies.map(value, load(access)));
    body.ops().forEach(op -> copy(op, copies));
    body.writes()
        .forEach(
            (scalar, write) ->
                elements.store(Element.of(scalar, instance), valueOf(write, copies)));
    code.builder.at(codegen.scop.entry());
  }

  private Value load(MemoryAccess access) {
    return elements.load(Element.of(access, instance, mapping), access);
  }

  private Value valueOf(StmtBody.Write write, IRMapping copies) {
    Value value = valueOf(write.value(), copies);
    OpResult reduced = write.reduced();
    return reduced == null
        ? value
        : ParallelReductions.combine(reduced, valueOf(reduced, copies), value, code.builder);
  }

  private Value valueOf(Value original, IRMapping copies) {
    if (original instanceof Constant) {
      return code.preheader.constant(requireNonNull(original.constantValue()));
    } else if (copies.lookupOrNull(original) == null
        && mapping.values().isSynthesizable(original)) {
      AffineValue induction = mapping.inductions().get(original);
      if (induction == null) {
        copyPure(requireNonNull(original.definingOp()), copies);
      } else {
        copies.map(
            original,
            code.builder.intCast(
                code.indices.valueOf(instance.at(induction.polynomial())), original.type(), true));
      }
    }
    return copies.lookupOrDefault(original);
  }

  private void copy(Operation op, IRMapping copies) {
    code.builder.at(op);
    if (Accesses.isLoad(op)) {
      copies.map(op.result(), load(mapping.accessOf(op)));
    } else if (Accesses.isStore(op)) {
      elements.store(
          Element.of(mapping.accessOf(op), instance, mapping), valueOf(Accesses.value(op), copies));
    } else if (op.hasTrait(Trait.TERMINATOR)) {
      for (int at = 0; at < op.numOperands(); at++) {
        copies.map(op.parentOp().result(at), valueOf(op.operand(at), copies));
      }
    } else if (op.regions().isEmpty()) {
      copyPure(op, copies);
    } else {
      copyConditional(op, copies);
    }
  }

  private void copyPure(Operation op, IRMapping copies) {
    List<Value> operands = Lists.map(op.operands(), each -> valueOf(each, copies));
    int lanes = 1;
    for (int at = 0; at < operands.size(); at++) {
      if (operands.get(at).type() instanceof VectorType vector
          && !(op.operand(at).type() instanceof VectorType)) {
        lanes = (int) vector.length();
      }
    }
    Operation copy = op.cloneEmpty(code.builder.ir);
    for (Value operand : operands) {
      copy.addOperand(code.broadcast(operand, lanes));
    }
    for (int at = 0; at < op.numResults(); at++) {
      copies.map(
          op.result(at),
          copy.addResult(code.builder.ir, StructuredBuilder.lanesOf(op.result(at).type(), lanes))
              .result(at));
    }
    code.builder.insert(copy);
  }

  private void copyConditional(Operation op, IRMapping copies) {
    List<Value> results =
        code.either(
            conditionOf(op, copies),
            Values.types(op.results()),
            () -> copyArm(op.regions().get(0), copies),
            () -> copyArm(op.regions().get(1), copies));
    for (int at = 0; at < results.size(); at++) {
      copies.map(op.result(at), results.get(at));
    }
  }

  /**
   * The operands of an {@code affine.if} need not be valid dimensions here, so it becomes an {@code
   * scf.if}.
   */
  private Value conditionOf(Operation op, IRMapping copies) {
    if (RegionFlow.of(op) instanceof RegionFlow.Conditional branch) {
      return valueOf(branch.condition(), copies);
    }
    RegionFlow.Constrained set = (RegionFlow.Constrained) requireNonNull(RegionFlow.of(op));
    AffineMap map = set.constraints().map();
    List<Value> operands = Lists.map(set.constraints().operands(), each -> valueOf(each, copies));
    Value all = code.preheader.constant(IntegerAttribute.TRUE);
    for (int at = 0; at < set.equalities().size(); at++) {
      Value side =
          code.indices.apply(
              new AffineValueMap(map.withResults(List.of(map.result(at))), operands), true);
      Value holds =
          code.builder.icmp(
              set.equalities().get(at) ? ICmpPredicate.EQ : ICmpPredicate.SGE,
              side,
              code.preheader.index(0));
      all = at == 0 ? holds : code.builder.binary(IntegerOperator.AND, all, holds);
    }
    return all;
  }

  private List<Value> copyArm(Region arm, IRMapping outer) {
    if (arm.isEmpty()) {
      return List.of();
    }
    IRMapping copies = new IRMapping(outer);
    return codegen.registers.inBlock(
        () -> {
          arm.forEachOperation(
              op -> {
                if (!op.hasTrait(Trait.TERMINATOR) && !mapping.values().isRecomputed(op)) {
                  copy(op, copies);
                }
              });
          return Lists.map(arm.entry().terminator().operands(), each -> valueOf(each, copies));
        });
  }
}
