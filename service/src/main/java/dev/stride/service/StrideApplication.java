package dev.stride.service;

import dev.stride.core.driver.PassRegistry;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.webmvc.autoconfigure.WebMvcObservationAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** The service. It has its own error pages and request metrics, in place of Spring's. */
@SpringBootApplication(
    exclude = {ErrorMvcAutoConfiguration.class, WebMvcObservationAutoConfiguration.class},
    proxyBeanMethods = false)
@EnableConfigurationProperties(StrideProperties.class)
public class StrideApplication {
  public static void main(String[] arguments) {
    SpringApplication.run(StrideApplication.class, arguments);
  }

  @Bean
  PassRegistry passRegistry() {
    return PassRegistry.STANDARD;
  }
}
