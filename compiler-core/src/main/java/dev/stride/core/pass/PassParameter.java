package dev.stride.core.pass;

import java.util.List;

/**
 * A setting of a pass: {@code pass<name=value>} in opt's syntax, {@code pass{name=value}} in
 * MLIR's.
 */
public sealed interface PassParameter {
  String name();

  String description();

  /** On or off. The name alone means on, and {@code no-} before it means off. */
  record Switch(String name, String description, boolean defaultValue) implements PassParameter {}

  /** One of several words, of which the first is the default. */
  record Choice(String name, String description, List<String> words) implements PassParameter {}

  /** A whole number within bounds. */
  record Count(String name, String description, int defaultValue, int least, int most)
      implements PassParameter {}
}
