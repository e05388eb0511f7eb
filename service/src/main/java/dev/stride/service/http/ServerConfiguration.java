package dev.stride.service.http;

import dev.stride.service.gate.WorkRoutes;
import org.apache.catalina.core.StandardHost;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.TomcatContextCustomizer;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.filter.RequestContextFilter;

/** What the web server needs to be told that Spring has no properties for. */
@Configuration(proxyBeanMethods = false)
class ServerConfiguration {
  /** Tomcat's 8 KiB make hundreds of system calls for one large module. */
  private static final String SOCKET_BUFFER = Integer.toString(64 << 10);

  @Bean
  ServletRegistrationBean<CompileServlet> compileRoute(CompileServlet servlet) {
    return new ServletRegistrationBean<>(servlet, WorkRoutes.COMPILE);
  }

  @Bean
  ServletRegistrationBean<BatchServlet> batchRoute(BatchServlet servlet) {
    return new ServletRegistrationBean<>(servlet, WorkRoutes.BATCH);
  }

  @Bean
  ServletRegistrationBean<RunServlet> runRoute(RunServlet servlet) {
    return new ServletRegistrationBean<>(servlet, WorkRoutes.RUN);
  }

  @Bean
  ServletRegistrationBean<CompareServlet> compareRoute(CompareServlet servlet) {
    return new ServletRegistrationBean<>(servlet, WorkRoutes.COMPARE);
  }

  @Bean
  ServletRegistrationBean<CommandServlet> commandRoute(CommandServlet servlet) {
    return new ServletRegistrationBean<>(servlet, WorkRoutes.COMMAND);
  }

  @Bean
  ServletRegistrationBean<LauncherServlet> launcherRoute(LauncherServlet servlet) {
    return new ServletRegistrationBean<>(servlet, WorkRoutes.LAUNCHER);
  }

  /** Stands in for the filter that Spring would put before every route, and that none needs. */
  @Bean
  FilterRegistrationBean<RequestContextFilter> noRequestContext() {
    FilterRegistrationBean<RequestContextFilter> filter =
        new FilterRegistrationBean<>(new RequestContextFilter());
    filter.setEnabled(false);
    return filter;
  }

  @Bean
  WebServerFactoryCustomizer<TomcatServletWebServerFactory> protocol() {
    return factory -> factory.setProtocol(UntimedProtocol.class.getName());
  }

  @Bean
  TomcatContextCustomizer problemPages() {
    return context ->
        ((StandardHost) context.getParent()).setErrorReportValveClass(ProblemValve.class.getName());
  }

  @Bean
  TomcatContextCustomizer connections() {
    return context -> context.getPipeline().addValve(new ConnectionValve());
  }

  @Bean
  TomcatConnectorCustomizer uploads() {
    return connector -> {
      connector.setProperty("socket.appReadBufSize", SOCKET_BUFFER);
      connector.setProperty("socket.appWriteBufSize", SOCKET_BUFFER);
      // A client that asks before it sends a body that is too large need not send it.
      connector.setProperty("continueResponseTiming", "onRead");
    };
  }
}
