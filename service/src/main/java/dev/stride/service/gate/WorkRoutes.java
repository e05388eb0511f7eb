package dev.stride.service.gate;

import java.util.List;

/**
 * The paths that hand work to a pool. Only these need a key, count towards a rate and are logged.
 */
public final class WorkRoutes {
  public static final String COMPILE = "/v1/compile";
  public static final String BATCH = "/v1/batch";
  public static final String RUN = "/v1/run";
  public static final String COMPARE = "/v1/compare";
  public static final String COMMAND = "/v1/command";
  public static final String LAUNCHER = "/v1/command/cc";

  static final List<String> ALL = List.of(COMPILE, BATCH, RUN, COMPARE, COMMAND, LAUNCHER);

  private WorkRoutes() {}
}
