package dev.stride.service.work;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** The one thread that watches deadlines and connections. Nothing slow may run on it. */
@Configuration(proxyBeanMethods = false)
class Scheduling {
  @Bean(destroyMethod = "shutdownNow")
  ScheduledExecutorService timer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("stride-timer-"));
    // An alarm refers to its request's input, which must not outlive the request.
    timer.setRemoveOnCancelPolicy(true);
    return timer;
  }
}
