package dev.stride.core.pass;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks the settings that a pipeline gives to one pass against the pass's parameters. */
final class ArgumentParser {
  private final PassDefinition pass;
  private final Map<PassParameter.Switch, Boolean> switches = new HashMap<>();
  private final Map<PassParameter.Count, Integer> counts = new HashMap<>();

  private final Map<PassParameter.Choice, String> choices = new HashMap<>();

  ArgumentParser(PassDefinition pass) {
    this.pass = pass;
  }

  /** Each setting is {@code name}, {@code no-name} or {@code name=value}. */
  PassArguments parse(List<String> settings) {
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      if (parts.length == 2) {
        set(parts[0].strip(), parts[1].strip());
      } else if (setting.startsWith("no-") && find(setting).isEmpty()) {
        set(setting.substring("no-".length()), "false");
      } else {
        set(setting, "true");
      }
    }
    return new PassArguments(switches, counts, choices);
  }

  private Optional<PassParameter> find(String name) {
    return pass.parameters().stream()
        .filter(parameter -> parameter.name().equals(name))
        .findFirst();
  }

  private void set(String name, String value) {
    PassParameter parameter = find(name).orElseThrow(() -> unknown(name));
    if (parameter instanceof PassParameter.Count count) {
      long number = value.matches("-?\\d{1,10}") ? Long.parseLong(value) : Long.MAX_VALUE;
      if (number < count.least() || number > count.most()) {
        throw invalid(name, "a whole number from " + count.least() + " to " + count.most());
      }
      counts.put(count, (int) number);
    } else if (parameter instanceof PassParameter.Choice choice) {
      if (!choice.words().contains(value)) {
        throw invalid(name, String.join(" or ", choice.words()));
      }
      choices.put(choice, value);
    } else if (List.of("true", "1", "false", "0").contains(value)) {
      switches.put((PassParameter.Switch) parameter, value.equals("true") || value.equals("1"));
    } else {
      throw invalid(name, "true or false");
    }
  }

  private PipelineException unknown(String name) {
    List<String> known = pass.parameters().stream().map(PassParameter::name).toList();
    return PipelineException.unknown("parameter of " + pass.name(), name, known);
  }

  private PipelineException invalid(String name, String expected) {
    return new PipelineException(
        "the parameter '%s' of %s must be %s".formatted(name, pass.name(), expected));
  }
}
