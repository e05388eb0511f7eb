package dev.stride.core.polyhedral.codegen.llvm;

import static dev.stride.core.dialect.llvm.metadata.MDNode.selfReferencing;
import static dev.stride.core.dialect.llvm.metadata.MDNode.tuple;

import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.ir.Operation;
import dev.stride.core.polyhedral.extract.llvm.BasePointer;
import dev.stride.core.polyhedral.extract.llvm.ScopMapping;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Attaches alias scopes and access groups, like Polly's {@code ScopAnnotator}. */
final class ScopAnnotator {
  /** Limits the arrays, since each lists the others and LLVM compares the lists pairwise. */
  private static final int MAX_SCOPES = 32;

  private final OpBuilder builder;
  private final @Nullable IntrinsicCalls intrinsics;
  private final Map<BasePointer, MDNode> aliasScopes = new HashMap<>();
  private final Map<BasePointer, MDNode> noAliasScopes = new HashMap<>();
  private @Nullable MDNode group;

  /** Creates an annotator, which attaches nothing if {@code intrinsics} is null. */
  ScopAnnotator(OpBuilder builder, @Nullable IntrinsicCalls intrinsics) {
    this.builder = builder;
    this.intrinsics = intrinsics;
  }

  /**
   * Creates and declares an alias scope for each array. The run-time check holds for one run of the
   * SCoP only, and without the declarations, unrolling a loop around it would mix up the runs.
   */
  void buildAliasScopes(List<ScopArrayInfo> arrays, ScopMapping mapping) {
    if (intrinsics == null || arrays.size() < 2 || arrays.size() > MAX_SCOPES) {
      return;
    }
    MDNode domain = selfReferencing(List.of());
    List<MDNode> scopes = Lists.map(arrays, array -> selfReferencing(List.of(domain)));
    for (ScopArrayInfo array : arrays) {
      MDNode list = tuple(List.of(scopes.get(array.id())));
      aliasScopes.put(mapping.baseOf(array), list);
      intrinsics.declareScope(list, builder);
      List<ScopArrayInfo> disjoint = new ArrayList<>(arrays);
      disjoint.removeIf(
          other -> other.id() == array.id() || !(array.isWritten() || other.isWritten()));
      noAliasScopes.put(
          mapping.baseOf(array), tuple(Lists.map(disjoint, other -> scopes.get(other.id()))));
    }
  }

  /** Starts an access group for the accesses of a parallel loop. */
  void startAccessGroup() {
    if (intrinsics != null) {
      group = tuple(List.of());
      group.define(group.body(), true);
    }
  }

  void annotateLoopLatch(Operation latch) {
    if (group != null) {
      MDNode hint = tuple(List.of(new Metadata.Text("llvm.loop.parallel_accesses"), group));
      set(latch, "llvm.loop", selfReferencing(List.of(hint)));
      group = null;
    }
  }

  /** Annotates an access to an array, or to an expanded scalar if {@code base} is null. */
  void annotate(Operation access, @Nullable BasePointer base) {
    MDNode noAlias = noAliasScopes.get(base);
    if (!Attachments.elements(noAlias).isEmpty()) {
      set(access, "alias.scope", aliasScopes.get(base));
      set(access, "noalias", noAlias);
    }
    set(access, "llvm.access.group", group);
  }

  private void set(Operation op, String kind, @Nullable MDNode node) {
    if (node != null) {
      Attachments.set(op, builder.ir.names().intern(kind), node);
    }
  }
}
