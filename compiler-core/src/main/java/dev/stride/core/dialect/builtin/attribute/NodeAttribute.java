package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import dev.stride.core.support.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An uninterpreted attribute that refers to others, such as {@code #llvm.tbaa_tag<...>}. Such nodes
 * form deep graphs with much sharing, so the reader interns them and they print as aliases.
 */
public final class NodeAttribute implements Attribute {
  private final String name;
  private final List<Object> parts;
  private final int height;
  private final int hash;

  /**
   * Creates a node.
   *
   * @param name includes the dialect; it is empty for a node that is written as its brackets alone
   * @param parts the pieces of text after the name, and the types and attributes between them
   */
  public NodeAttribute(String name, List<Object> parts) {
    this.name = name;
    this.parts = parts;
    int maxHeight = 0;
    for (Object part : parts) {
      maxHeight = part instanceof NodeAttribute node ? Math.max(maxHeight, node.height) : maxHeight;
    }
    this.height = maxHeight + 1;
    // Without the height, the hashes along a chain of similar nodes would soon repeat.
    this.hash =
        (int) Bytes.mix(((long) height << Integer.SIZE) + 31L * name.hashCode() + parts.hashCode());
  }

  public String name() {
    return name;
  }

  public List<Object> parts() {
    return parts;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof NodeAttribute that
            && hash == that.hash
            && height == that.height
            && name.equals(that.name)
            && parts.equals(that.parts));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
