package dev.stride.core.dialect.llvm.metadata;

import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Type-based alias analysis, like LLVM's {@code TypeBasedAAResult}. Unknown tags may alias. */
public final class TBAATags {
  /** Bounds the walk to the root, since nothing verifies that the types form no cycle. */
  private static final int MAX_PATH_LENGTH = 64;

  /** An offset in a type node. A scalar type has its parent as its only member. */
  private record Position(MDNode type, long offset) {}

  private TBAATags() {}

  /** Returns the tag of an access, or null if it has none and so may alias every type. */
  public static @Nullable MDNode of(Operation access) {
    return Attachments.find(access, "tbaa");
  }

  /**
   * Returns true if the tags prove that neither access reads what the other wrote. They may still
   * touch the same bytes, since a store gives allocated memory a new effective type.
   */
  public static boolean isNoAlias(Operation left, Operation right) {
    return isNoAlias(of(left), of(right));
  }

  /** Returns true if both tags are valid and prove that their accesses do not alias. */
  public static boolean isNoAlias(@Nullable MDNode first, @Nullable MDNode second) {
    if (first == null || second == null || first == second) {
      return false;
    }
    List<Position> one = pathOf(first);
    List<Position> other = pathOf(second);
    return !one.isEmpty()
        && !other.isEmpty()
        && isSameType(one.get(one.size() - 1).type, other.get(other.size() - 1).type)
        && !mayReach(one, first, other.get(0), second)
        && !mayReach(other, second, one.get(0), first);
  }

  /** Returns true if the access's tag marks the memory as immutable. */
  public static boolean isConstant(Operation access) {
    MDNode tag = of(access);
    List<Metadata> parts = Attachments.elements(tag);
    return tag != null && parts.size() == 4 && number(parts.get(3)) == 1 && !pathOf(tag).isEmpty();
  }

  /** Returns true if the target may be on the path. A whole-struct access covers all offsets. */
  private static boolean mayReach(
      List<Position> path, MDNode tag, Position target, MDNode targetTag) {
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

  private static MDNode accessType(MDNode tag) {
    return Attachments.elements(tag).get(0) instanceof MDNode
        ? (MDNode) Attachments.elements(tag).get(1)
        : tag;
  }

  /** Compares types by name, because unlike LLVM the reader does not unique equal nodes. */
  private static boolean isSameType(MDNode left, MDNode right) {
    List<Metadata> first = Attachments.elements(left);
    List<Metadata> second = Attachments.elements(right);
    return left == right
        || (!first.isEmpty()
            && !second.isEmpty()
            && first.get(0) instanceof Metadata.Text name
            && name.equals(second.get(0)));
  }

  /** Returns the path from the tag's base type to the root, or an empty list if it is malformed. */
  private static List<Position> pathOf(MDNode tag) {
    List<Metadata> parts = Attachments.elements(tag);
    boolean hasBase =
        parts.size() >= 3
            && parts.get(0) instanceof MDNode
            && parts.get(1) instanceof MDNode
            && number(parts.get(2)) >= 0;
    List<Position> path = new ArrayList<>();
    Position position =
        hasBase ? new Position((MDNode) parts.get(0), number(parts.get(2))) : new Position(tag, 0);
    while (position != null && path.size() < MAX_PATH_LENGTH) {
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

  /** Finds the member at an offset by binary search. Returns null if the type is malformed. */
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
    return type.get(2 * low + 1) instanceof MDNode member && start >= 0 && start <= offset
        ? new Position(member, offset - start)
        : null;
  }

  private static long startOf(List<Metadata> type, int member) {
    return 2 * member + 2 < type.size() ? number(type.get(2 * member + 2)) : 0;
  }

  private static long number(Metadata element) {
    IntegerAttribute number = Attachments.integer(element);
    return number == null ? -1 : number.value();
  }
}
