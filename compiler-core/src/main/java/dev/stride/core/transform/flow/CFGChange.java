package dev.stride.core.transform.flow;

import java.util.Locale;

/** The changes that {@link SimplifyCFG} makes. Each names a counter and a remark code. */
enum CFGChange {
  ERASED("erased a block that cannot run"),
  CUT("cut off what cannot follow this %s"),
  FOLDED("dropped the edges of this %s that make no difference"),
  MERGED("merged the blocks on both sides of this %s"),
  BYPASSED("led edges past the block that only holds this %s"),
  THREADED("led edges past this %s, which they decide"),
  FLATTENED("replaced this %s by selects"),
  COMBINED("combined this %s with the one before it");

  final String message;

  CFGChange(String message) {
    this.message = message;
  }

  String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
