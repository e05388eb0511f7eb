package dev.stride.service.http;

import dev.stride.service.work.Faults;
import dev.stride.service.work.MemoryPool;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends a reply, and holds no thread while it waits for the work or for the client. Any thread may
 * use it: it touches the servlet's objects only under its lock, and never once the request has
 * ended.
 */
final class Download implements WriteListener, AsyncListener {
  private static final Logger LOG = LoggerFactory.getLogger(Download.class);

  /** What nginx logs for a client that has left before its reply. */
  private static final int CLIENT_CLOSED_REQUEST = 499;

  /**
   * Tomcat copies what the socket does not take, so it is given little at a time. Its buffer has
   * this size too and is flushed when full: if it overflows, the next write waits for the poller.
   */
  private static final int SLICE_BYTES = 64 << 10;

  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  private record Part(Content content, MemoryPool.Share share, CompletableFuture<Void> sent) {}

  private final AsyncContext context;
  private final HttpServletResponse response;
  private final ServletOutputStream out;
  private final Connection connection;
  private final MemoryPool memory;
  private final Duration timeout;
  private final ReentrantLock lock = new ReentrantLock();
  private final Deque<Part> parts = new ArrayDeque<>();

  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private ByteBuffer piece = NOTHING;
  private long dueNanos;
  private boolean isBodyRead;
  private boolean isSending;
  private boolean needsFlush;
  private int buffered;
  private boolean isClosed;

  /** The client has {@code timeout} to read each part. */
  Download(
      HttpServletRequest request, HttpServletResponse response, MemoryPool memory, Duration timeout)
      throws IOException {
    this.response = response;
    this.out = response.getOutputStream();
    this.connection = Connection.of(request);
    this.memory = memory;
    this.timeout = timeout;
    this.context = request.startAsync();
    context.setTimeout(0);
    context.addListener(this);
    out.setWriteListener(this);
  }

  /** Completes when the reply has been sent, or the client has gone. */
  CompletionStage<Void> ended() {
    return ended;
  }

  /** The request cannot end before this, or a client that is still sending would miss the reply. */
  void noteBodyRead() {
    change(() -> isBodyRead = true);
  }

  /** Sets the status and the headers. They are sent at once. */
  void open(Consumer<HttpServletResponse> head) {
    change(
        () -> {
          response.setBufferSize(SLICE_BYTES);
          head.accept(response);
          if (!isBodyRead) {
            response.setHeader("Connection", "close");
          }
          startClock();
          needsFlush = true;
        });
  }

  /** The result completes when the web server has taken it all, and never if the client goes. */
  CompletionStage<Void> write(Content content) {
    CompletableFuture<Void> sent = new CompletableFuture<>();
    change(
        () -> {
          startClock();
          parts.add(new Part(content, memory.share(content.source(), content.sourceBytes()), sent));
        });
    return sent;
  }

  /** Ends the reply after what has been written. */
  void close() {
    change(() -> isClosed = true);
  }

  /** Sends a whole reply, whose head and start then share a packet. */
  void send(Consumer<HttpServletResponse> head, Content content) {
    change(
        () -> {
          open(head);
          var unused = write(content);
          close();
        });
  }

  /** Breaks the reply off if a fault has kept it from being made, or its client would wait on. */
  void abortOn(@Nullable Throwable fault) {
    if (fault != null) {
      LOG.error("Internal fault while sending a reply", Faults.withoutMessage(fault));
      change(this::abort);
    }
  }

  private void startClock() {
    dueNanos = isSending ? dueNanos : System.nanoTime() + timeout.toNanos();
    isSending = true;
  }

  /** Makes a change unless the request has ended. The outermost one then sends what it can. */
  private void change(Runnable change) {
    lock.lock();
    try {
      if (!ended.isDone()) {
        change.run();
      }
      while (lock.getHoldCount() == 1 && !ended.isDone() && out.isReady() && sendSome()) {
        // Each round has sent some.
      }
    } catch (IOException | IllegalStateException gone) {
      abort();
    } catch (RuntimeException | OutOfMemoryError fault) {
      abortOn(fault);
    } finally {
      lock.unlock();
    }
  }

  /** Returns false if there was nothing to send. */
  private boolean sendSome() throws IOException {
    if (buffered == SLICE_BYTES) {
      flush();
    } else if (piece.hasRemaining()) {
      int count = Math.min(SLICE_BYTES - buffered, piece.remaining());
      out.write(piece.array(), piece.arrayOffset() + piece.position(), count);
      piece.position(piece.position() + count);
      buffered += count;
      needsFlush = true;
    } else if (!parts.isEmpty()) {
      advance(parts.element());
    } else if (needsFlush) {
      flush();
    } else {
      isSending = false;
      if (isClosed && isBodyRead) {
        end();
      }
      return false;
    }
    return true;
  }

  private void flush() throws IOException {
    buffered = 0;
    needsFlush = false;
    out.flush();
  }

  private void advance(Part part) {
    if (part.content.pieces().hasNext()) {
      piece = part.content.pieces().next();
      return;
    }
    piece = NOTHING;
    parts.remove();
    part.share.release();
    dueNanos = System.nanoTime() + timeout.toNanos();
    part.sent.complete(null);
  }

  /**
   * Gives up on a client that has hung up, or that reads too slowly. It never waits for the lock.
   *
   * @param ifTooSlow is told of the second case
   */
  void check(Runnable ifTooSlow) {
    if (!lock.tryLock()) {
      return;
    }
    try {
      if (ended.isDone()) {
        return;
      } else if (isSending && System.nanoTime() - dueNanos > 0) {
        ifTooSlow.run();
        abort();
      } else if (isBodyRead && !isClosed && connection.hasHungUp()) {
        abort();
      }
    } finally {
      lock.unlock();
    }
  }

  private void abort() {
    if (!ended.isDone()) {
      response.setStatus(CLIENT_CLOSED_REQUEST);
      connection.abort();
      end();
    }
  }

  private void end() {
    release();
    try {
      context.complete();
    } catch (IllegalStateException alreadyEnding) {
      // Tomcat has noticed the broken connection too, and ends the request itself.
    }
  }

  private void release() {
    parts.forEach(part -> part.share.release());
    parts.clear();
    piece = NOTHING;
    ended.complete(null);
  }

  @Override
  public void onWritePossible() {
    change(() -> {});
  }

  @Override
  public void onError(Throwable broken) {
    change(this::abort);
  }

  @Override
  public void onError(AsyncEvent event) {
    lock.lock();
    try {
      abort();
      // Tomcat would go on to an error page if no listener ended the request here.
      end();
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void onTimeout(AsyncEvent event) {
    onError(event);
  }

  @Override
  public void onComplete(AsyncEvent event) {
    change(this::release);
  }

  @Override
  public void onStartAsync(AsyncEvent event) {}
}
