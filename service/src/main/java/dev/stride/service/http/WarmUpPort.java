package dev.stride.service.http;

import dev.stride.service.gate.WarmUpKey;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Collection;
import java.util.Map;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Service;
import org.apache.catalina.connector.Connector;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;

/**
 * A second port of the web server, on loopback, for as long as the warm-up lasts. It has the routes
 * and the threads of the public port, whatever address and TLS settings that one has.
 */
final class WarmUpPort implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final int TIMEOUT_MILLIS = 30_000;

  private final Service service;
  private final Connector connector = new Connector();
  private final String contextPath;

  WarmUpPort(Service service, Collection<TomcatConnectorCustomizer> settings, String contextPath) {
    this.service = service;
    this.contextPath = contextPath;
    settings.forEach(setting -> setting.customize(connector));
    connector.setPort(0);
    connector.setProperty("address", HOST);
    connector
        .getProtocolHandler()
        .setExecutor(service.findConnectors()[0].getProtocolHandler().getExecutor());
    service.addConnector(connector);
  }

  /** Posts a body, and returns the status once the whole reply has been read. */
  int post(String target, Map<String, String> headers, byte[] body) throws IOException {
    URI uri = URI.create("http://" + HOST + ":" + connector.getLocalPort() + contextPath + target);
    HttpURLConnection call = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
    call.setReadTimeout(TIMEOUT_MILLIS);
    call.setDoOutput(true);
    call.setRequestProperty(WarmUpKey.HEADER, WarmUpKey.VALUE);
    headers.forEach(call::setRequestProperty);
    call.getOutputStream().write(body);
    int status = call.getResponseCode();
    try (InputStream reply = status < 400 ? call.getInputStream() : call.getErrorStream()) {
      if (reply != null) {
        reply.transferTo(OutputStream.nullOutputStream());
      }
    }
    return status;
  }

  @Override
  public void close() throws LifecycleException {
    service.removeConnector(connector);
    connector.destroy();
  }
}
