package dev.stride.service.http;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** Reads a body that has not all arrived, and holds no thread while it waits for more. */
final class Upload implements ReadListener, AsyncListener {
  /** Hears once how the upload has ended, and sends the reply. */
  interface Receiver {
    void arrived(Body body);

    void failed(RefusalException refusal);
  }

  private final AsyncContext context;
  private final ServletInputStream in;
  private final Body body;
  private final Receiver receiver;
  private final AtomicBoolean hasEnded = new AtomicBoolean();

  private Upload(HttpServletRequest request, Body body, Receiver receiver) throws IOException {
    this.in = request.getInputStream();
    this.context = request.startAsync();
    this.body = body;
    this.receiver = receiver;
  }

  static void start(HttpServletRequest request, Body body, Duration timeout, Receiver receiver)
      throws IOException {
    Upload upload = new Upload(request, body, receiver);
    upload.context.setTimeout(timeout.toMillis());
    upload.context.addListener(upload);
    upload.in.setReadListener(upload);
  }

  @Override
  public void onDataAvailable() throws IOException {
    try {
      while (!hasEnded.get() && in.isReady() && body.readFrom(in)) {
        // Each round has read some.
      }
    } catch (RefusalException refusal) {
      end(() -> receiver.failed(refusal));
    }
  }

  @Override
  public void onAllDataRead() {
    end(
        () -> {
          context.setTimeout(0);
          receiver.arrived(body);
        });
  }

  @Override
  public void onTimeout(AsyncEvent event) {
    String message = "the body took more than " + context.getTimeout() + " ms to arrive";
    end(() -> receiver.failed(new RefusalException(ProblemType.SLOW_UPLOAD, message)));
  }

  @Override
  public void onError(Throwable broken) {
    end(() -> receiver.failed(RefusalException.badRequest("the body ended early")));
  }

  @Override
  public void onError(AsyncEvent event) {
    onError(event.getThrowable());
  }

  @Override
  public void onComplete(AsyncEvent event) {}

  @Override
  public void onStartAsync(AsyncEvent event) {}

  private void end(Runnable replying) {
    if (hasEnded.compareAndSet(false, true)) {
      try {
        replying.run();
      } finally {
        context.complete();
      }
    }
  }
}
