package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.DenseMap;
import dev.stride.core.support.Lists;
import dev.stride.core.support.SequentialOnlyException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads metadata attachments ({@code !kind !node}) and sorts them as opt prints them. */
final class AttachmentReader {
  private final TokenStream tokens;
  private final MetadataReader metadata;
  private final DenseMap<Integer> kindIds = new DenseMap<>();
  private int nextKindId = Attachments.KNOWN_KINDS.size();
  private final Comparator<NamedAttribute> order =
      Comparator.comparingInt(each -> kindId(each.name()));
  private final List<NamedAttribute> pending = new ArrayList<>();

  AttachmentReader(TokenStream tokens, MetadataReader metadata) {
    this.tokens = tokens;
    this.metadata = metadata;
  }

  /** Reads one attachment and buffers it until {@link #take}. */
  void readOne() {
    tokens.require(Token.METADATA_NAME, "metadata such as '!dbg !0'");
    Name kind = tokens.name();
    kindId(kind);
    tokens.advance();
    pending.add(new NamedAttribute(kind, metadata.readNode()));
  }

  /** Reads attachments that are not separated by commas, as on a function. */
  void readAll() {
    while (tokens.is(Token.METADATA_NAME)) {
      readOne();
    }
  }

  /** Reads an instruction's attachments and sets them on it. The first comma is already read. */
  void readOnto(Operation instruction) {
    do {
      if (tokens.is(Token.METADATA_NAME) && tokens.isNamed("dbg")) {
        tokens.advance();
        instruction.setLoc(metadata.readNode());
      } else {
        readOne();
      }
    } while (tokens.accept(','));
    instruction.setDiscardableAttrs(take());
  }

  List<NamedAttribute> take() {
    if (pending.size() > 1) {
      pending.sort(order);
      // Custom kinds come last. Their order is that of their first use, which no thread knows.
      SequentialOnlyException.unless(
          !tokens.context.isFork()
              || kindId(pending.get(pending.size() - 2).name()) < Attachments.KNOWN_KINDS.size());
    }
    List<NamedAttribute> attachments = Lists.copyOf(pending);
    pending.clear();
    return attachments;
  }

  /** Returns the ID of a metadata kind. Custom kinds are numbered by first use, as in LLVM. */
  private int kindId(Name kind) {
    Integer id = kindIds.get(kind.id());
    if (id == null) {
      int known = Attachments.KNOWN_KINDS.indexOf(kind.toString());
      id = known >= 0 ? known : nextKindId++;
      kindIds.put(kind.id(), id);
    }
    return id;
  }
}
