package dev.stride.service.http;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Reads a body that has not all arrived, and holds no thread while it waits for more. The rest of a
 * refused body is read too: many clients look at no reply until they have sent it all.
 */
final class Upload implements ReadListener {
  private static final int DISCARDED_AT_ONCE = 16 << 10;

  /** Hears how the upload has gone. */
  interface Receiver {
    /** Either this or {@link #failed} is called, unless the body was refused from the start. */
    void arrived(Body body);

    void failed(RefusalException refusal);

    /** No more will be read. */
    void stoppedReading();
  }

  private final ServletInputStream in;
  private final Receiver receiver;

  /** Null once it has been refused or handed over. */
  private @Nullable Body body;

  private boolean hasStopped;

  Upload(ServletInputStream in, @Nullable Body body, Receiver receiver) {
    this.in = in;
    this.body = body;
    this.receiver = receiver;
  }

  private synchronized @Nullable Body take() {
    Body taken = body;
    body = null;
    return taken;
  }

  @Override
  public void onDataAvailable() throws IOException {
    try {
      while (readSome()) {
        // Each round has read some.
      }
    } catch (RefusalException refusal) {
      fail(refusal);
      onDataAvailable();
    }
  }

  private synchronized boolean readSome() throws IOException {
    if (hasStopped || !in.isReady()) {
      return false;
    }
    return body != null ? body.readFrom(in) : in.read(new byte[DISCARDED_AT_ONCE]) >= 0;
  }

  @Override
  public void onAllDataRead() {
    Body whole = take();
    stop();
    if (whole != null) {
      receiver.arrived(whole);
    }
  }

  @Override
  public void onError(Throwable broken) {
    fail(RefusalException.badRequest("the body ended early"));
    stop();
  }

  /** Gives up on a body that has had all its time. */
  void expire(Duration timeout) {
    String message = "the body took more than " + timeout.toMillis() + " ms to arrive";
    fail(new RefusalException(ProblemType.SLOW_UPLOAD, message));
    stop();
  }

  private void fail(RefusalException refusal) {
    if (take() != null) {
      receiver.failed(refusal);
    }
  }

  private void stop() {
    synchronized (this) {
      hasStopped = true;
    }
    receiver.stoppedReading();
  }
}
