package dev.stride.core.pass;

import dev.stride.core.ir.Language;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A pass as users see it, and how to start it.
 *
 * @param counters the names of its counters, which are reported even when they stay 0
 */
public record PassDefinition(
    String name,
    Role role,
    String description,
    Set<Language> languages,
    List<PassParameter> parameters,
    List<String> counters,
    Function<PassArguments, Pass> factory) {

  /** What a pass is for. */
  public enum Role {
    /** Changes the IR, and so leaves {@code optnone} functions alone. */
    TRANSFORM,
    /** Writes to the request's output. */
    PRINT,
    /** Only looks. */
    CHECK
  }

  /** The same pass, for one language only. */
  public PassDefinition onlyFor(Language language) {
    return new PassDefinition(
        name, role, description, Set.of(language), parameters, counters, factory);
  }

  /** A pass on both languages that has no parameters. */
  public static PassDefinition of(
      String name, Role role, String description, Supplier<Pass> factory, String... counters) {
    return new PassDefinition(
        name,
        role,
        description,
        Set.of(Language.values()),
        List.of(),
        List.of(counters),
        arguments -> factory.get());
  }
}
