package dev.stride.core.pass;

import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The values that a pipeline gives to the parameters of one pass. */
public final class PassArguments {
  private final PassDefinition pass;
  private final List<String> settings;
  private final Map<PassParameter, Object> values = new HashMap<>();

  /** Parses and checks settings, each {@code name}, {@code no-name} or {@code name=value}. */
  PassArguments(PassDefinition pass, List<String> settings) {
    this.pass = pass;
    this.settings = settings;
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      if (parts.length == 2) {
        set(parts[0].strip(), parts[1].strip());
      } else if (setting.startsWith("no-") && !names().contains(setting)) {
        set(setting.substring("no-".length()), "false");
      } else {
        set(setting, "true");
      }
    }
  }

  public String get(PassParameter.Choice parameter) {
    return (String) values.getOrDefault(parameter, parameter.words().get(0));
  }

  public boolean get(PassParameter.Switch parameter) {
    return (Boolean) values.getOrDefault(parameter, parameter.defaultValue());
  }

  public int get(PassParameter.Count parameter) {
    return (Integer) values.getOrDefault(parameter, parameter.defaultValue());
  }

  private List<String> names() {
    return Lists.map(pass.parameters(), PassParameter::name);
  }

  private void set(String name, String value) {
    if (!names().contains(name)) {
      UpstreamTool.refuseIfParameter(pass.name(), name, settings);
    }
    PipelineException.requireKnown("parameter of " + pass.name(), name, names());
    PassParameter parameter = pass.parameters().get(names().indexOf(name));
    if (parameter instanceof PassParameter.Count count) {
      long number = value.matches("-?\\d{1,10}") ? Long.parseLong(value) : Long.MAX_VALUE;
      boolean inRange = number >= count.min() && number <= count.max();
      require(inRange, name, "a whole number from " + count.min() + " to " + count.max());
      values.put(count, (int) number);
    } else if (parameter instanceof PassParameter.Choice choice) {
      require(choice.words().contains(value), name, String.join(" or ", choice.words()));
      values.put(choice, value);
    } else {
      require(List.of("true", "1", "false", "0").contains(value), name, "true or false");
      values.put(parameter, value.equals("true") || value.equals("1"));
    }
  }

  private void require(boolean isValid, String name, String expected) {
    if (!isValid) {
      throw new PipelineException(
          "the parameter '%s' of %s must be %s".formatted(name, pass.name(), expected));
    }
  }
}
