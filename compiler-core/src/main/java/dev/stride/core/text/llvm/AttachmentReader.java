package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.DenseMap;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads {@code !kind !node} pairs and puts them in the order that opt prints. */
final class AttachmentReader {
  private final Tokens tokens;
  private final MetadataReader metadata;
  private final DenseMap<Integer> ranks = new DenseMap<>();
  private int nextRank = Attachments.KNOWN_KINDS.size();
  private final Comparator<NamedAttribute> order =
      Comparator.comparingInt(each -> rank(each.name()));
  private final List<NamedAttribute> pending = new ArrayList<>();

  AttachmentReader(Tokens tokens, MetadataReader metadata) {
    this.tokens = tokens;
    this.metadata = metadata;
  }

  /** Reads one attachment and holds it until {@link #take}. */
  void readOne() {
    tokens.require(Token.METADATA_NAME, "metadata such as '!dbg !0'");
    Name kind = tokens.name();
    rank(kind);
    tokens.advance();
    pending.add(new NamedAttribute(kind, metadata.node()));
  }

  /** Reads attachments that follow each other without commas, as on functions. */
  void readAll() {
    while (tokens.is(Token.METADATA_NAME)) {
      readOne();
    }
  }

  /** Reads what follows the comma after an instruction. */
  void readOnto(Operation instruction) {
    do {
      if (tokens.is(Token.METADATA_NAME) && tokens.isNamed("dbg")) {
        tokens.advance();
        instruction.setLocation(metadata.node());
      } else {
        readOne();
      }
    } while (tokens.accept(','));
    instruction.setAttributes(take());
  }

  List<NamedAttribute> take() {
    if (pending.size() > 1) {
      pending.sort(order);
    }
    List<NamedAttribute> attachments = Lists.frozen(pending);
    pending.clear();
    return attachments;
  }

  /** The kinds that LLVM does not know rank by their first mention. */
  private int rank(Name kind) {
    Integer rank = ranks.get(kind.id());
    if (rank == null) {
      int known = Attachments.KNOWN_KINDS.indexOf(kind.toString());
      rank = known >= 0 ? known : nextRank++;
      ranks.put(kind.id(), rank);
    }
    return rank;
  }
}
