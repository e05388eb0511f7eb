package dev.stride.core.dialect.llvm.metadata;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.SourceText;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A metadata node. Nodes may form cycles, so one may be used before it is defined. */
public final class MDNode implements Metadata {
  /** The number of a node that was written inline or created by a pass. */
  public static final int UNNUMBERED = -1;

  /** The contents of a node. */
  public sealed interface Body permits Tuple, Expression, DINode {}

  /** A generic node {@code !{...}}, like {@code llvm::MDTuple}. */
  public record Tuple(List<Metadata> elements) implements Body {}

  /** {@code !DIExpression(...)}: DWARF operators and their arguments. */
  public record Expression(List<String> elements) implements Body {}

  private final int number;
  private final int firstUse;
  private boolean distinct;
  private @Nullable Body body;

  public MDNode(int number, int firstMention) {
    this.number = number;
    this.firstUse = firstMention;
  }

  public static MDNode unnumbered(Body body) {
    MDNode node = new MDNode(UNNUMBERED, SourceText.NO_POSITION);
    node.define(body, false);
    return node;
  }

  public static MDNode tuple(List<? extends Metadata> elements) {
    return unnumbered(new Tuple(List.copyOf(elements)));
  }

  /** Returns a distinct tuple that is its own first element, as loop ids and alias scopes are. */
  public static MDNode selfReferencing(List<? extends Metadata> rest) {
    MDNode node = tuple(List.of());
    node.define(new Tuple(Stream.<Metadata>concat(Stream.of(node), rest.stream()).toList()), true);
    return node;
  }

  public void define(Body body, boolean distinct) {
    this.body = body;
    this.distinct = distinct;
  }

  /** Returns the node's number in the input, which it keeps when printed. */
  public int number() {
    return number;
  }

  public int firstUse() {
    return firstUse;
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

  /** Returns a field of a debug info node, or null if it is absent or this is another node. */
  public @Nullable Metadata field(String name) {
    return body instanceof DINode node ? node.field(name) : null;
  }
}
