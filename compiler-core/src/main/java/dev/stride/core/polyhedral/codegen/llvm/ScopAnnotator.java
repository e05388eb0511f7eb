package dev.stride.core.polyhedral.codegen.llvm;

import static dev.stride.core.dialect.llvm.metadata.MetadataNode.selfReferencing;
import static dev.stride.core.dialect.llvm.metadata.MetadataNode.tuple;

import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.metadata.MetadataNode;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.extract.llvm.ScopMapping;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hands the back end what is known of generated accesses: which arrays are apart, and which loops
 * have independent iterations.
 */
final class ScopAnnotator {
  /** Each array lists the others, and LLVM compares the lists for each two accesses. */
  private static final int MOST_SCOPES = 32;

  private final OpBuilder writer;
  private final @Nullable IntrinsicCalls intrinsics;
  private final Map<Value, MetadataNode> own = new HashMap<>();
  private final Map<Value, MetadataNode> others = new HashMap<>();
  private @Nullable MetadataNode group;

  /** Without intrinsics it marks nothing. */
  ScopAnnotator(OpBuilder writer, @Nullable IntrinsicCalls intrinsics) {
    this.writer = writer;
    this.intrinsics = intrinsics;
  }

  /**
   * The check holds for one run of the region only. The declarations say so, or unrolling a loop
   * around it would mix up the runs.
   */
  void openScopes(List<ScopArrayInfo> arrays, ScopMapping mapping) {
    if (intrinsics == null || arrays.size() < 2 || arrays.size() > MOST_SCOPES) {
      return;
    }
    MetadataNode domain = selfReferencing(List.of());
    List<MetadataNode> scopes = Lists.map(arrays, array -> selfReferencing(List.of(domain)));
    for (ScopArrayInfo array : arrays) {
      MetadataNode list = tuple(List.of(scopes.get(array.id())));
      own.put(mapping.valueOf(array), list);
      intrinsics.declareScope(list, writer);
      List<ScopArrayInfo> disjoint = new ArrayList<>(arrays);
      disjoint.removeIf(
          other -> other.id() == array.id() || !(array.isWritten() || other.isWritten()));
      others.put(
          mapping.valueOf(array), tuple(Lists.map(disjoint, other -> scopes.get(other.id()))));
    }
  }

  /** The accesses from here on belong to a loop with independent iterations. */
  void openGroup() {
    if (intrinsics != null) {
      group = tuple(List.of());
      group.define(group.body(), true);
    }
  }

  void closeGroup(Operation latch) {
    if (group != null) {
      MetadataNode hint = tuple(List.of(new Metadata.Text("llvm.loop.parallel_accesses"), group));
      set(latch, "llvm.loop", selfReferencing(List.of(hint)));
      group = null;
    }
  }

  /** A load or store of an array, or of a slot's cell if the base is null. */
  void mark(Operation access, @Nullable Value base) {
    MetadataNode apart = others.get(base);
    if (!Attachments.elements(apart).isEmpty()) {
      set(access, "alias.scope", own.get(base));
      set(access, "noalias", apart);
    }
    set(access, "llvm.access.group", group);
  }

  private void set(Operation op, String kind, @Nullable MetadataNode node) {
    if (node != null) {
      Attachments.set(op, writer.ir.names().intern(kind), node);
    }
  }
}
