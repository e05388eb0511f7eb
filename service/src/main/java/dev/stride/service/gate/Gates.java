package dev.stride.service.gate;

import dev.stride.service.StrideProperties;
import dev.stride.service.work.CompileMeters;
import jakarta.servlet.Filter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.filter.CorsFilter;

/** Puts the filters in order. One that is not configured costs a request nothing. */
@Configuration(proxyBeanMethods = false)
class Gates {
  private static FilterRegistrationBean<Filter> gate(
      int order, Filter filter, List<String> paths, boolean isOn) {
    FilterRegistrationBean<Filter> registration = new FilterRegistrationBean<>(filter);
    registration.setOrder(order);
    registration.setUrlPatterns(paths);
    registration.setEnabled(isOn);
    return registration;
  }

  @Bean
  FilterRegistrationBean<Filter> requestLogGate() {
    return gate(0, new RequestLog(), List.of("/*"), true);
  }

  /** It comes before the refusals, so that a page can read those too. */
  @Bean
  FilterRegistrationBean<Filter> corsGate(StrideProperties properties) {
    List<String> origins = properties.access().corsOrigins();
    CorsConfiguration cors = new CorsConfiguration();
    cors.setAllowedOriginPatterns(origins);
    cors.setAllowedMethods(List.of("GET", "POST"));
    cors.addAllowedHeader(CorsConfiguration.ALL);
    cors.setExposedHeaders(List.of(HttpHeaders.RETRY_AFTER, RequestLog.HEADER, "Stride-Warnings"));
    cors.setMaxAge(Duration.ofHours(1));
    // Other origins get no permission, but no refusal either: behind a proxy our own page looks
    // like one.
    Filter filter =
        new CorsFilter(
            request ->
                cors.checkOrigin(request.getHeader(HttpHeaders.ORIGIN)) == null ? null : cors);
    return gate(1, filter, List.of("/v1/*", "/openapi.yaml"), !origins.isEmpty());
  }

  @Bean
  FilterRegistrationBean<Filter> drainGate(Drain drain) {
    return gate(2, drain::admit, WorkRoutes.ALL, true);
  }

  @Bean
  FilterRegistrationBean<Filter> keyGate(StrideProperties properties, CompileMeters meters) {
    Map<String, String> keys = properties.access().keys();
    return gate(3, new ApiKeys(keys, meters).filter(), WorkRoutes.ALL, !keys.isEmpty());
  }
}
