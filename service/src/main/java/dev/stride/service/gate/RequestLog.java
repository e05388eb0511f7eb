package dev.stride.service.gate;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import dev.stride.service.work.Client;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * Gives each request an id, and logs those that post work. Neither a query nor a body is ever
 * logged.
 */
public final class RequestLog extends HttpFilter {
  static final String HEADER = "X-Request-Id";

  private static final Logger LOG = LoggerFactory.getLogger(RequestLog.class);
  private static final String ID = "requestId";
  private static final Pattern USABLE_ID = Pattern.compile("[\\w.:-]{1,128}");

  private final Logger warmUpLog = silentLog();

  RequestLog() {}

  /** Returns a log that formats its lines as the console does, and then drops them. */
  private static Logger silentLog() {
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    var log = context.getLogger(WarmUpKey.class);
    log.setAdditive(false);
    if (context.getLogger(Logger.ROOT_LOGGER_NAME).getAppender("CONSOLE")
        instanceof OutputStreamAppender<ILoggingEvent> console) {
      OutputStreamAppender<ILoggingEvent> sink = new OutputStreamAppender<>();
      sink.setContext(context);
      sink.setEncoder(console.getEncoder());
      sink.setOutputStream(OutputStream.nullOutputStream());
      sink.start();
      log.addAppender(sink);
    }
    return log;
  }

  public static String idOf(HttpServletRequest request) {
    return String.valueOf(request.getAttribute(ID));
  }

  /** What the tasks of the result log has the id. */
  public static Executor marking(String id, Executor threads) {
    return task -> threads.execute(() -> run(id, task));
  }

  /** What the task logs has the id. */
  @SuppressWarnings("try") // The mark is only there to be closed.
  public static void run(String id, Runnable task) {
    try (var mark = MDC.putCloseable(ID, id)) {
      task.run();
    }
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    long start = System.nanoTime();
    String given = request.getHeader(HEADER);
    String id =
        (given != null && USABLE_ID.matcher(given).matches())
            ? given
            : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    request.setAttribute(ID, id);
    response.setHeader(HEADER, id);
    String route = request.getServletPath();
    if (WorkRoutes.ALL.contains(route)
        && request.getMethod().equals("POST")
        && LOG.isInfoEnabled()) {
      new Completion(() -> log(route, request, response, start)).after(chain, request, response);
    } else {
      chain.doFilter(request, response);
    }
  }

  private void log(
      String route, HttpServletRequest request, HttpServletResponse response, long start) {
    Client client = ApiKeys.clientOf(request);
    (client.isWarmUp() ? warmUpLog : LOG)
        .atInfo()
        .addKeyValue(ID, idOf(request))
        .addKeyValue("route", route)
        .addKeyValue("status", response.getStatus())
        .addKeyValue("caller", client.name())
        .addKeyValue("bodyBytes", request.getContentLengthLong())
        .addKeyValue("micros", TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - start))
        .log("Answered");
  }
}
