package dev.stride.core.dialect.llvm.metadata;

import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Type-based alias analysis: what {@code !tbaa} says of two accesses. A tag that is not understood
 * says nothing.
 */
public final class TBAATags {
  /** Types may form a cycle, since nothing verifies them. */
  private static final int LONGEST_PATH = 64;

  /** A place in a type. A scalar type's one member is its parent. */
  private record Position(MetadataNode type, long offset) {}

  private TBAATags() {}

  /** Null if an access has none, and so is compatible with every type. */
  public static @Nullable MetadataNode of(Operation access) {
    return Attachments.find(access, "tbaa");
  }

  /**
   * Whether the tags rule out that one of the two reads what the other wrote. They may still touch
   * the same bytes, since a store gives allocated memory a new type.
   */
  public static boolean areApart(Operation left, Operation right) {
    return areApart(of(left), of(right));
  }

  /** The same for the tags themselves. */
  public static boolean areApart(@Nullable MetadataNode first, @Nullable MetadataNode second) {
    if (first == null || second == null || first == second) {
      return false;
    }
    List<Position> one = pathOf(first);
    List<Position> other = pathOf(second);
    return !one.isEmpty()
        && !other.isEmpty()
        && isSameType(one.get(one.size() - 1).type, other.get(other.size() - 1).type)
        && !leadsTo(one, first, other.get(0), second)
        && !leadsTo(other, second, one.get(0), first);
  }

  /** Whether the tag says that the memory never changes. */
  public static boolean isConstant(Operation access) {
    MetadataNode tag = of(access);
    List<Metadata> parts = Attachments.elements(tag);
    return tag != null && parts.size() == 4 && number(parts.get(3)) == 1 && !pathOf(tag).isEmpty();
  }

  /** An access of a whole struct covers all its offsets. */
  private static boolean leadsTo(
      List<Position> path, MetadataNode tag, Position target, MetadataNode targetTag) {
    boolean targetIsWhole = isSameType(target.type, accessType(targetTag));
    boolean isInside = false;
    for (Position position : path) {
      isInside |= isSameType(position.type, accessType(tag));
      if (isSameType(position.type, target.type)
          && (position.offset == target.offset || targetIsWhole || isInside)) {
        return true;
      }
    }
    return Attachments.elements(accessType(tag)).size() > 3;
  }

  private static MetadataNode accessType(MetadataNode tag) {
    return Attachments.elements(tag).get(0) instanceof MetadataNode
        ? (MetadataNode) Attachments.elements(tag).get(1)
        : tag;
  }

  /**
   * LLVM merges equal nodes as it reads them, and we do not, so one name is taken to be one type.
   */
  private static boolean isSameType(MetadataNode left, MetadataNode right) {
    List<Metadata> first = Attachments.elements(left);
    List<Metadata> second = Attachments.elements(right);
    return left == right
        || (!first.isEmpty()
            && !second.isEmpty()
            && first.get(0) instanceof Metadata.Text name
            && name.equals(second.get(0)));
  }

  /** From the tag's own position up to the root; empty if the nodes are not as expected. */
  private static List<Position> pathOf(MetadataNode tag) {
    List<Metadata> parts = Attachments.elements(tag);
    boolean hasBase =
        parts.size() >= 3
            && parts.get(0) instanceof MetadataNode
            && parts.get(1) instanceof MetadataNode
            && number(parts.get(2)) >= 0;
    List<Position> path = new ArrayList<>();
    Position position =
        hasBase
            ? new Position((MetadataNode) parts.get(0), number(parts.get(2)))
            : new Position(tag, 0);
    while (position != null && path.size() < LONGEST_PATH) {
      List<Metadata> type = Attachments.elements(position.type);
      if (type.isEmpty() || !(type.get(0) instanceof Metadata.Text)) {
        break;
      }
      path.add(position);
      if (type.size() == 1) {
        return path;
      }
      position = memberAt(type, position.offset);
    }
    return List.of();
  }

  /** The members are sorted by offset. */
  private static @Nullable Position memberAt(List<Metadata> type, long offset) {
    int low = 0;
    int high = type.size() / 2;
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (startOf(type, middle) <= offset) {
        low = middle;
      } else {
        high = middle;
      }
    }
    long start = startOf(type, low);
    return type.get(2 * low + 1) instanceof MetadataNode member && start >= 0 && start <= offset
        ? new Position(member, offset - start)
        : null;
  }

  private static long startOf(List<Metadata> type, int member) {
    return 2 * member + 2 < type.size() ? number(type.get(2 * member + 2)) : 0;
  }

  private static long number(Metadata element) {
    return element instanceof Metadata.OfConstant entry
            && entry.constant().value() instanceof IntegerAttribute number
        ? number.value()
        : -1;
  }
}
