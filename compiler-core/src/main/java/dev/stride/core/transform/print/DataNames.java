package dev.stride.core.transform.print;

import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Value;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** How the data of a printing pass names values: as they print, or as they were posted. */
final class DataNames {
  static final PassParameter.Switch POSTED =
      new PassParameter.Switch(
          "posted-names",
          "In structured results, name values as the posted text does, not as they print.",
          false);

  private DataNames() {}

  static Function<Value, String> of(Notation notation, boolean posted) {
    return posted ? notation::describeAsPosted : notation::describe;
  }

  /** A printing pass on both languages that has one parameter. */
  static PassDefinition define(String name, String description, Function<Boolean, Pass> factory) {
    return new PassDefinition(
        name,
        PassDefinition.Role.PRINT,
        description,
        Set.of(Language.values()),
        List.of(POSTED),
        List.of(),
        arguments -> factory.apply(arguments.get(POSTED)));
  }
}
