package dev.stride.service.http;

import org.apache.coyote.http11.Http11NioProtocol;

/**
 * Tomcat's protocol without its search for asynchronous requests that have timed out. The service
 * has its own timers, and now and then that search takes a request that has just ended for a stale
 * one, and breaks off the next request on its connection.
 */
public final class UntimedProtocol extends Http11NioProtocol {
  @Override
  protected void startAsyncTimeout() {}
}
