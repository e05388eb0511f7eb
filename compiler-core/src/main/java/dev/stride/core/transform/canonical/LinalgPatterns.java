package dev.stride.core.transform.canonical;

import dev.stride.core.rewrite.RewritePattern;
import java.util.List;

final class LinalgPatterns {
  static final List<RewritePattern> ALL = List.of();

  private LinalgPatterns() {}
}
