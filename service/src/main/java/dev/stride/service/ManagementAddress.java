package dev.stride.service;

import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/**
 * Makes a separate management port listen where the service does, and not on all interfaces. This
 * default cannot stand in {@code application.yaml}, because Spring refuses a management address
 * while both share a port.
 */
final class ManagementAddress implements EnvironmentPostProcessor {
  @Override
  public void postProcessEnvironment(
      ConfigurableEnvironment environment, SpringApplication application) {
    if (ManagementPortType.get(environment) == ManagementPortType.DIFFERENT) {
      environment
          .getPropertySources()
          .addLast(
              new MapPropertySource(
                  "managementAddress", Map.of("management.server.address", "${server.address}")));
    }
  }
}
