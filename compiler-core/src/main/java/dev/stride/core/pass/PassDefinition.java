package dev.stride.core.pass;

import dev.stride.core.ir.Language;
import dev.stride.core.support.Lists;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Describes a pass to users and creates its instances, like {@code mlir::PassInfo}.
 *
 * @param counters the names of its counters, which are reported even when they stay 0
 * @param isLocal whether it may run on several scopes at once. Such a pass changes nothing outside
 *     its scope, reads no other function's body, and has no {@code finish}. If it warns, the
 *     request starts again on one thread.
 */
public record PassDefinition(
    String name,
    Role role,
    String description,
    Set<Language> languages,
    List<PassParameter> parameters,
    List<String> counters,
    Function<PassArguments, Pass> factory,
    boolean isLocal) {

  /** What a pass does, which decides the functions that it runs on. */
  public enum Role {
    /** The pass changes the IR, and so skips {@code optnone} functions. */
    TRANSFORM,
    /** The pass writes to the request's output. */
    PRINT,
    /** The pass neither changes nor prints anything. */
    CHECK
  }

  /** Defines a pass that runs on one scope at a time. */
  public PassDefinition(
      String name,
      Role role,
      String description,
      Set<Language> languages,
      List<PassParameter> parameters,
      List<String> counters,
      Function<PassArguments, Pass> factory) {
    this(name, role, description, languages, parameters, counters, factory, false);
  }

  /** Returns this definition with the promise of {@link #isLocal}. */
  public PassDefinition local() {
    return new PassDefinition(
        name, role, description, languages, parameters, counters, factory, true);
  }

  /** Creates an instance whose parameters have their default values. */
  public Pass withDefaults() {
    return factory.apply(new PassArguments(this, List.of()));
  }

  /** Returns this definition restricted to one language. */
  public PassDefinition onlyFor(Language language) {
    return new PassDefinition(
        name, role, description, Set.of(language), parameters, counters, factory, isLocal);
  }

  /** Defines a pass that applies to both languages and has no parameters. */
  public static PassDefinition of(
      String name, Role role, String description, Supplier<Pass> factory, String... counters) {
    Set<Language> both = Set.of(Language.values());
    return new PassDefinition(
        name, role, description, both, List.of(), List.of(counters), arguments -> factory.get());
  }

  /**
   * Defines a name for a pipeline of function passes with their default arguments. As in opt's
   * {@code function(...)}, all of them run on one function before the next. Users see one pass,
   * which has the counters of its steps. Each step runs on the languages that it applies to.
   */
  public static PassDefinition alias(String name, String description, List<PassDefinition> steps) {
    Set<Language> languages = EnumSet.noneOf(Language.class);
    steps.forEach(step -> languages.addAll(step.languages));
    List<String> counters =
        steps.stream().flatMap(step -> step.counters.stream()).distinct().toList();
    Function<PassArguments, Pass> factory =
        none -> {
          List<Pass.OnScopes> passes =
              Lists.map(steps, step -> (Pass.OnScopes) step.withDefaults());
          return (Pass.OnFunctions)
              (op, context) ->
                  IntStream.range(0, steps.size())
                      .filter(at -> steps.get(at).languages.contains(context.language()))
                      .forEach(at -> passes.get(at).run(op, context));
        };
    boolean isLocal = steps.stream().allMatch(PassDefinition::isLocal);
    return new PassDefinition(
        name, Role.TRANSFORM, description, languages, List.of(), counters, factory, isLocal);
  }
}
