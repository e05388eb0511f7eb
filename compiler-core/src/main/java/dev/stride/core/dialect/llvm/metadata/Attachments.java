package dev.stride.core.dialect.llvm.metadata;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gets and sets the metadata attachments of instructions and globals. */
public final class Attachments {
  /** LLVM's fixed metadata kinds, in the order in which they print. Custom kinds follow them. */
  public static final List<String> KNOWN_KINDS =
      List.of(
          """
          dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal \
          llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null \
          make.implicit unpredictable invariant.group align llvm.loop type section_prefix \
          absolute_symbol associated callees irr_loop llvm.access.group callback \
          llvm.preserve.access.index vcall_visibility noundef annotation nosanitize func_sanitize \
          exclude memprof callsite kcfi_type pcsections DIAssignID coro.outside.frame mmra \
          noalias.addrspace callee_type nofree captures alloc_token implicit.ref\
          """
              .split(" "));

  private Attachments() {}

  public static @Nullable MDNode find(Operation op, String kind) {
    for (NamedAttribute attribute : op.discardableAttrs()) {
      if (attribute.name().is(kind) && attribute.value() instanceof MDNode node) {
        return node;
      }
    }
    return null;
  }

  /** Sets the attachment of a kind, or removes it if the node is null. */
  public static void set(Operation op, Name kind, @Nullable MDNode node) {
    List<NamedAttribute> all = Lists.filter(op.discardableAttrs(), each -> each.name() != kind);
    if (node != null) {
      all.add(new NamedAttribute(kind, node));
    }
    op.setDiscardableAttrs(Lists.copyOf(all));
  }

  /** Returns the operands of a tuple, or an empty list for anything else. */
  public static List<Metadata> elements(@Nullable Attribute metadata) {
    return metadata instanceof MDNode node && node.body() instanceof MDNode.Tuple tuple
        ? tuple.elements()
        : List.of();
  }

  /** Returns the integer constant that an operand holds, or null if it holds anything else. */
  public static @Nullable IntegerAttribute integer(Metadata operand) {
    return operand instanceof Metadata.OfConstant entry
            && entry.constant().value() instanceof IntegerAttribute integer
        ? integer
        : null;
  }
}
