package dev.stride.service;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Reports settings with wrong names. Spring's own report has their values, which may be keys. */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class MisplacedSettings extends AbstractFailureAnalyzer<BindException> {
  private static final String KEYS = "stride.access.keys";

  @Override
  protected @Nullable FailureAnalysis analyze(Throwable root, BindException failure) {
    if (failure.getCause() instanceof UnboundConfigurationPropertiesException unbound) {
      return report(
          failure,
          unbound.getUnboundProperties().stream().map(each -> each.getName().toString()).toList());
    }
    return failure.getName().toString().startsWith(KEYS) ? report(failure, List.of(KEYS)) : null;
  }

  private static FailureAnalysis report(BindException failure, List<String> names) {
    return new FailureAnalysis(
        "There is no such setting: " + String.join(", ", names),
        "See docs/operations.md. An API key is set as " + KEYS + ".NAME.",
        failure);
  }
}
