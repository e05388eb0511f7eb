package dev.stride.core.transform.print;

import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The option by which structured results name values as they were posted, not as they print. */
final class PostedNamesOption {
  static final PassParameter.Switch POSTED =
      new PassParameter.Switch(
          "posted-names",
          "In structured results, name values as the posted text does, not as they print.",
          false);

  final boolean isOn;

  /** It is kept for all functions, because a notation names the whole module on first use. */
  private @Nullable Notation notation;

  PostedNamesOption(boolean isOn) {
    this.isOn = isOn;
  }

  /** Returns the notation for structured results. */
  Notation notation(PassContext context) {
    if (notation == null) {
      notation = context.notation().withPostedNames();
    }
    return isOn ? notation : context.notation();
  }

  /** Defines a printing pass for both languages whose only parameter is {@link #POSTED}. */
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
