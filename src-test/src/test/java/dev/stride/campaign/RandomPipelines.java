package dev.stride.campaign;

import dev.stride.core.driver.PassRegistry;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Draws pipelines from all passes of a language, with random switches. */
final class RandomPipelines {
  private RandomPipelines() {}

  static List<PassDefinition> passesFor(Language language) {
    return PassRegistry.STANDARD.all().stream()
        .filter(pass -> pass.languages().contains(language))
        .toList();
  }

  /**
   * Most start with {@code mem2reg}, without which the others find little to do. One pass in eight
   * only prints.
   */
  static String draw(Language language, Random random) {
    List<String> steps = new ArrayList<>(random.nextInt(4) > 0 ? List.of("mem2reg") : List.of());
    for (int count = 2 + random.nextInt(7); count > 0; count--) {
      boolean transforms = random.nextInt(8) > 0;
      List<PassDefinition> passes =
          passesFor(language).stream()
              .filter(pass -> transforms == (pass.role() == PassDefinition.Role.TRANSFORM))
              .toList();
      PassDefinition pass = passes.get(random.nextInt(passes.size()));
      String switches =
          pass.parameters().stream()
              .filter(
                  parameter -> parameter instanceof PassParameter.Switch && random.nextBoolean())
              .map(parameter -> (random.nextInt(4) == 0 ? "no-" : "") + parameter.name())
              .collect(Collectors.joining(";"));
      steps.add(pass.name() + (switches.isEmpty() ? "" : "<" + switches + ">"));
    }
    return String.join(",", steps);
  }
}
