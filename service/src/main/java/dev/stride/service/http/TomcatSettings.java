package dev.stride.service.http;

import org.apache.catalina.core.StandardHost;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** The settings of Tomcat that Spring has no properties for. */
@Component
final class TomcatSettings implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
  /** Tomcat's 8 KiB make hundreds of system calls for one large module. */
  private static final String SOCKET_BUFFER = Integer.toString(64 << 10);

  @Override
  public void customize(TomcatServletWebServerFactory factory) {
    factory.addContextCustomizers(
        context ->
            ((StandardHost) context.getParent())
                .setErrorReportValveClass(ProblemValve.class.getName()));
    factory.addConnectorCustomizers(
        connector -> {
          connector.setProperty("socket.appReadBufSize", SOCKET_BUFFER);
          connector.setProperty("socket.appWriteBufSize", SOCKET_BUFFER);
          // A client that asks before it sends a body that is too large need not send it.
          connector.setProperty("continueResponseTiming", "onRead");
        });
  }
}
