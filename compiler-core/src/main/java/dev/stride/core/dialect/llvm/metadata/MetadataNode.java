package dev.stride.core.dialect.llvm.metadata;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.SourceText;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A metadata node. Nodes may form cycles, so one exists from its first mention, before its body.
 */
public final class MetadataNode implements Metadata {
  /** The number of a node that was written in place, or made by a pass. */
  public static final int UNNUMBERED = -1;

  /** What a node holds. */
  public sealed interface Body permits Tuple, Expression, DINode {}

  /** {@code !{...}}. */
  public record Tuple(List<Metadata> elements) implements Body {}

  /** {@code !DIExpression(...)}: DWARF operators and their arguments. */
  public record Expression(List<String> elements) implements Body {}

  private final int number;
  private final int firstMention;
  private boolean distinct;
  private @Nullable Body body;

  public MetadataNode(int number, int firstMention) {
    this.number = number;
    this.firstMention = firstMention;
  }

  public static MetadataNode unnumbered(Body body) {
    MetadataNode node = new MetadataNode(UNNUMBERED, SourceText.NO_POSITION);
    node.define(body, false);
    return node;
  }

  public static MetadataNode tuple(List<? extends Metadata> elements) {
    return unnumbered(new Tuple(List.copyOf(elements)));
  }

  /** Returns a distinct tuple that is its own first element, as loop ids and alias scopes are. */
  public static MetadataNode selfReferencing(List<? extends Metadata> rest) {
    MetadataNode node = tuple(List.of());
    node.define(new Tuple(Stream.<Metadata>concat(Stream.of(node), rest.stream()).toList()), true);
    return node;
  }

  public void define(Body body, boolean distinct) {
    this.body = body;
    this.distinct = distinct;
  }

  /** The number that it was posted under, and keeps. */
  public int number() {
    return number;
  }

  public int firstMention() {
    return firstMention;
  }

  public boolean isDefined() {
    return body != null;
  }

  public boolean isDistinct() {
    return distinct;
  }

  public Body body() {
    return requireNonNull(body);
  }

  /** A field of a descriptor; null if it has no such field or the node is of another kind. */
  public @Nullable Metadata field(String name) {
    return body instanceof DINode descriptor ? descriptor.field(name) : null;
  }
}
