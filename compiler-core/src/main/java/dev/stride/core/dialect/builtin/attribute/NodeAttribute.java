package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import dev.stride.core.support.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An attribute such as {@code #llvm.tbaa_tag<...>} whose meaning we leave alone, but which refers
 * to others. Nodes form deep graphs with much sharing, so the reader keeps one of each, and they
 * print as aliases.
 */
public final class NodeAttribute implements Attribute {
  private final String name;
  private final List<Object> parts;
  private final int height;
  private final int hash;

  /**
   * Makes a node.
   *
   * @param name with its dialect; empty for one that is written as its brackets alone
   * @param parts what follows the name: pieces of text, and the types and attributes between them
   */
  public NodeAttribute(String name, List<Object> parts) {
    this.name = name;
    this.parts = parts;
    int highest = 0;
    for (Object part : parts) {
      highest = part instanceof NodeAttribute node ? Math.max(highest, node.height) : highest;
    }
    this.height = highest + 1;
    // Without the height, the hashes along a chain of like nodes would soon repeat.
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
