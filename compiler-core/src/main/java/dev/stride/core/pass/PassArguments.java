package dev.stride.core.pass;

import java.util.Map;

/** The values that a pipeline gives to a pass's parameters, already checked. */
public record PassArguments(
    Map<PassParameter.Switch, Boolean> switches,
    Map<PassParameter.Count, Integer> counts,
    Map<PassParameter.Choice, String> choices) {
  public String get(PassParameter.Choice parameter) {
    return choices.getOrDefault(parameter, parameter.words().get(0));
  }

  public boolean get(PassParameter.Switch parameter) {
    return switches.getOrDefault(parameter, parameter.defaultValue());
  }

  public int get(PassParameter.Count parameter) {
    return counts.getOrDefault(parameter, parameter.defaultValue());
  }
}
