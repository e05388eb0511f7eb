package dev.stride.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;

class StridePropertiesTest {
  @EnableConfigurationProperties(StrideProperties.class)
  static class OnlyProperties {}

  private static StrideProperties load(String setting) {
    try (ConfigurableApplicationContext context =
        new SpringApplicationBuilder(OnlyProperties.class)
            .web(WebApplicationType.NONE)
            .bannerMode(Banner.Mode.OFF)
            .run("--logging.level.root=off", "--stride." + setting)) {
      return context.getBean(StrideProperties.class);
    }
  }

  @Test
  void whatIsNotSetHasItsDefault() {
    StrideProperties properties = load("pools.bulk-threads=3");
    assertThat(properties.pools().bulkThreads()).isEqualTo(3);
    assertThat(properties.limits().maxBody().toBytes()).isEqualTo(64 << 20);
    assertThat(properties.limits().defaultTimeout()).hasSeconds(10);
    assertThat(properties.limits().maxTimeout()).hasSeconds(60);
  }

  @Test
  void solverProcessesAreBoundedByTheWorkersAndTheMemory() {
    assertThat(load("solver.processes=8").solver().processesFor(3)).isEqualTo(3);
    assertThat(load("solver.processes=0").solver().processesFor(3)).isZero();
    assertThat(load("solver.max-memory=1TB").solver().processesFor(3)).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "pools.bulk-threads=0, bulkThreads",
    "pools.interactive-queue=-1, interactiveQueue",
    "pools.bulk-thread=2, bulk-thread",
    "solver.processes=-1, processes",
    "solver.max-memory=1MB, max-memory must be",
    "limits.max-body=2GB, max-body must be",
    "limits.max-memory=5, max-memory must be",
    "limits.default-timeout=2m, default-timeout must not exceed",
    "limits.default-timeout=0, defaultTimeout"
  })
  void aWrongSettingStopsTheStart(String setting, String complaint) {
    assertThatThrownBy(() -> load(setting)).hasStackTraceContaining(complaint);
  }
}
