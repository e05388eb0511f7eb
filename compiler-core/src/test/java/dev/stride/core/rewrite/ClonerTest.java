package dev.stride.core.rewrite;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.Fixtures;
import dev.stride.core.dialect.llvm.constant.MetadataAsValue;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClonerTest {
  /** The latch comes first, so it uses values before their definitions. */
  private static final String LOOP =
      """
      define void @f(ptr %p) !dbg !7 {
      entry:
        br label %head
      latch:
        %next = add i32 %i, 1
          #dbg_value(i32 %next, !8, !DIExpression(), !9)
        store i32 %i, ptr %p, !alias.scope !{!2}, !noalias !{!3}
        br i1 true, label %exit, label %head, !llvm.loop !0
      head:
        %i = phi i32 [ 0, %entry ], [ %next, %latch ]
        call void @llvm.experimental.noalias.scope.decl(metadata !{!2})
        br label %latch
      exit:
        ret void
      }
      declare void @llvm.experimental.noalias.scope.decl(metadata)
      !llvm.dbg.cu = !{!5}
      !llvm.module.flags = !{!4}
      !0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
      !1 = distinct !{!1}
      !2 = distinct !{!2, !1}
      !3 = distinct !{!3, !1}
      !4 = !{i32 2, !"Debug Info Version", i32 3}
      !5 = distinct !DICompileUnit(language: DW_LANG_C, file: !6)
      !6 = !DIFile(filename: "f.c", directory: "")
      !7 = distinct !DISubprogram(name: "f", unit: !5, spFlags: DISPFlagDefinition)
      !8 = !DILocalVariable(name: "i", scope: !7)
      !9 = !DILocation(line: 1, scope: !7)
      """;

  private final EditedFunction function = EditedFunction.llvm(LOOP);
  private final IRMapping mapping = new IRMapping();
  private final Cloner cloner = new Cloner(OpBuilder.llvm(function.rewriter()), mapping);
  private final Block latch = function.block(1);
  private final Block head = function.block(2);
  private final Operation phi = Phis.of(head).get(0);
  private final Operation next = latch.firstNonPhiOrDbg();

  /** Copies the loop, and lets the entry block choose between the two. */
  private List<Block> cloneLoop() {
    List<Block> copies = cloner.cloneBlocks(List.of(latch, head), function.body());
    Block entry = function.block(0);
    function.rewriter().erase(entry.terminator());
    OpBuilder builder = cloner.builder().atEnd(entry);
    builder.condBr(builder.constant(IntegerAttribute.TRUE), head, copies.get(1));
    return copies;
  }

  private static MDNode attachment(Operation op, String kind) {
    return requireNonNull(Attachments.find(op, kind));
  }

  @Test
  void copiedBlocksReferToEachOtherAndToTheSameSurroundings() {
    List<Block> copies = cloneLoop();
    Operation newNext = copies.get(0).firstNonPhiOrDbg();
    Operation newPhi = Phis.of(copies.get(1)).get(0);
    assertThat(newNext.operand(0)).isSameAs(newPhi.result());
    assertThat(newNext.result().name()).isSameAs(next.result().name());
    assertThat(Phis.incomingValue(newPhi, copies.get(0))).isSameAs(newNext.result());
    assertThat(copies.get(0).terminator().successors())
        .containsExactly(function.block(3), copies.get(1));
    assertThat(function.print()).containsPattern("(?s)phi i32.*phi i32");
  }

  @Test
  void debugRecordsDescribeTheCopiesAndAreNotCounted() {
    Operation newNext = cloneLoop().get(0).firstNonPhiOrDbg();
    assertThat(requireNonNull(newNext.nextNode()).operands()).containsExactly(newNext.result());
    assertThat(requireNonNull(next.nextNode()).operands()).containsExactly(next.result());
    assertThat(function.rewriter().growth()).isEqualTo(6);
  }

  @Test
  void phisDoNotShareTheirIncomingBlocks() {
    Operation copy = cloner.builder().before(phi).clone(phi, phi.operands());
    Phis.removeIncoming(copy, latch);
    assertThat(Phis.findIncomingValue(copy, latch)).isNull();
    assertThat(Phis.findIncomingValue(phi, latch)).isSameAs(next.result());
  }

  @Test
  void onlyDeclaredScopesAreRenewed() {
    List<Block> copies = cloneLoop();
    Operation store = requireNonNull(latch.terminator().prevNode());
    Operation newStore = requireNonNull(copies.get(0).terminator().prevNode());
    assertThat(newStore.discardableAttrs()).isEqualTo(store.discardableAttrs());
    cloner.renewScopesAndLoopIds(copies);

    Metadata scope = Attachments.elements(attachment(store, "alias.scope")).get(0);
    Metadata newScope = Attachments.elements(attachment(newStore, "alias.scope")).get(0);
    assertThat(newScope).isNotSameAs(scope);
    assertThat(Attachments.elements(newScope))
        .containsExactly(newScope, Attachments.elements(scope).get(1));
    assertThat(declaredScopes(head)).containsExactly(scope);
    assertThat(declaredScopes(copies.get(1))).containsExactly(newScope);
    assertThat(attachment(newStore, "noalias")).isSameAs(attachment(store, "noalias"));
    assertThat(Fixtures.read(function.print()).functions()).hasSize(1);
  }

  private static List<Metadata> declaredScopes(Block block) {
    Attribute list = requireNonNull(block.firstNonPhiOrDbg().operand(1).constantValue());
    return Attachments.elements(((MetadataAsValue) list).metadata());
  }

  @Test
  void aRenewedLoopIdKeepsItsHints() {
    List<Block> copies = cloneLoop();
    cloner.renewScopesAndLoopIds(copies);
    MDNode id = attachment(latch.terminator(), "llvm.loop");
    MDNode newId = attachment(copies.get(0).terminator(), "llvm.loop");
    assertThat(newId).isNotSameAs(id).matches(MDNode::isDistinct);
    assertThat(Attachments.elements(newId)).containsExactly(newId, Attachments.elements(id).get(1));
  }

  @Test
  void regionsAreCopiedWithTheirOperation() {
    EditedFunction nest =
        EditedFunction.mlir(
            """
            func.func @f(%a: index, %b: index) {
              %r = scf.for %i = %a to %a step %a iter_args(%s = %a) -> index {
                %t = arith.addi %s, %a : index
                scf.yield %t : index
              }
              return
            }
            """);
    Operation loop = nest.block(0).firstNonPhiOrDbg();
    mapping.map(nest.argument(0), nest.argument(1));
    Operation copy = new Cloner(OpBuilder.arith(nest.rewriter()).before(loop), mapping).clone(loop);
    Block body = copy.body().entry();
    assertThat(copy.operands()).containsOnly(nest.argument(1));
    assertThat(body.firstNonPhiOrDbg().operands())
        .containsExactly(body.arguments().get(1), nest.argument(1));
    assertThat(body.terminator().operands()).containsExactly(body.firstNonPhiOrDbg().result());
    assertThat(mapping.lookupOrNull(loop.result())).isSameAs(copy.result());
    assertThat(nest.rewriter().growth()).isEqualTo(3);
    assertThat(nest.print()).containsPattern("(?s)scf.for.*scf.for");
  }

  @Test
  void aNestedMappingSeesItsParentButNotTheReverse() {
    IRMapping inner = new IRMapping(mapping);
    mapping.map(head, latch);
    inner.map(phi.result(), next.result());
    assertThat(inner.lookupOrDefault(head)).isSameAs(latch);
    assertThat(inner.lookupOrNull(phi.result())).isSameAs(next.result());
    assertThat(mapping.lookupOrNull(phi.result())).isNull();
  }
}
