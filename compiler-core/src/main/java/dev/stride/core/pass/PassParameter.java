package dev.stride.core.pass;

import java.util.List;

/** An option of a pass, written {@code pass<name=value>} or {@code pass{name=value}}. */
public sealed interface PassParameter {
  String name();

  String description();

  /** A boolean option. The name alone turns it on, and the prefix {@code no-} turns it off. */
  record Switch(String name, String description, boolean defaultValue) implements PassParameter {}

  /** An option that is one of several words, of which the first is the default. */
  record Choice(String name, String description, List<String> words) implements PassParameter {}

  /** An integer option with inclusive bounds. */
  record Count(String name, String description, int defaultValue, int min, int max)
      implements PassParameter {}
}
