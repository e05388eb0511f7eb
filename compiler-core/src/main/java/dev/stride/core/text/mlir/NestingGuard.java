package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.support.DenseMap;
import dev.stride.core.support.Limits;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps types and attributes within limits, however their aliases multiply them, and remembers the
 * outermost ones by their text, since a file repeats a few of them very often.
 */
final class NestingGuard {
  /**
   * A type or attribute with what it costs.
   *
   * @param length about how long its text is with all aliases written out
   */
  record Measured(Object value, int depth, long length) {}

  private final MlirScanner in;
  private final DenseMap<Measured> byText = new DenseMap<>();
  private int depth;
  private int deepest;
  private long expansion;

  NestingGuard(MlirScanner in) {
    this.in = in;
  }

  void enter() {
    in.budget.tick();
    reach(++depth);
  }

  void leave() {
    depth--;
  }

  private void reach(int level) {
    deepest = Math.max(deepest, level);
    if (level > Limits.NESTING) {
      throw in.tooDeep(in.at);
    }
  }

  boolean isOutermost() {
    return depth == 0;
  }

  /** Parses something outermost. */
  Measured measure(Supplier<Object> parser) {
    int from = in.at;
    deepest = 0;
    expansion = 0;
    Object value = parser.get();
    return new Measured(value, deepest, in.previousEnd - from + expansion);
  }

  /** Accounts for an alias as if it were written out here. */
  Object expand(Measured alias) {
    reach(depth + alias.depth());
    expansion += alias.length();
    // Locations print as aliases, if at all.
    if (alias.value() instanceof Location) {
      in.budget.tick((int) Math.min(alias.length(), Integer.MAX_VALUE / 2));
    } else {
      in.budget.allocate(alias.length());
    }
    return alias.value();
  }

  /** What was parsed before from the text up to {@code to}, which it then skips; or null. */
  @Nullable Object recall(int to) {
    Measured known = byText.get(in.intern(in.at, to).id());
    if (known == null) {
      return null;
    }
    in.budget.allocate(known.length() - (to - in.at));
    expansion += known.length() - (to - in.at);
    reach(known.depth());
    in.moveTo(to);
    return known.value();
  }

  /** Parses something outermost, and keeps it for {@link #recall} if it ends at {@code to}. */
  Object remember(int to, Supplier<Object> parser) {
    int from = in.at;
    long before = expansion;
    int deepestBefore = deepest;
    Measured parsed = measure(parser);
    expansion += before;
    deepest = Math.max(deepest, deepestBefore);
    if (in.previousEnd == to) {
      byText.put(in.intern(from, to).id(), parsed);
    }
    return parsed.value();
  }
}
