package dev.stride.core.ir;

import dev.stride.core.support.IdleWorkers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a loop on the calling thread and on idle workers, like MLIR's {@code parallelFor}. No
 * iteration may change what another one reads.
 */
public final class Threading<S> {
  /** Threads take iterations in about so many batches, since one alone may be very short. */
  private static final int BATCHES = 128;

  /** Each thread has tables as large as the module, and all lock one context for new names. */
  private static final int MAX_HELPERS = 7;

  private final Context context;
  private final int count;
  private final Function<Context, S> newState;
  private final ObjIntConsumer<S> body;
  private final AtomicInteger next = new AtomicInteger();
  private final List<Context> forks = new ArrayList<>();
  private final List<S> states = new ArrayList<>();
  private final Semaphore stopped = new Semaphore(0);
  private boolean isClosed;
  private @Nullable Throwable failure;

  private Threading(
      Context context, int count, Function<Context, S> newState, ObjIntConsumer<S> body) {
    this.context = context;
    this.count = count;
    this.newState = newState;
    this.body = body;
  }

  /** Returns true if a worker is idle, and may help with work that adds about so many bytes. */
  public static boolean isAvailable(Context context, long bytes) {
    return !context.budget().idleWorkersFor(bytes).isEmpty();
  }

  /** Returns true if a worker is idle, and the operations are isolated ones of a single block. */
  public static boolean isAvailable(Context context, List<Operation> ops) {
    return ops.size() > 1
        && isAvailable(context, 0)
        && ops.stream()
            .allMatch(op -> op.hasTrait(Trait.ISOLATED_FROM_ABOVE) && op.block == ops.get(0).block);
  }

  /** Returns the operations of a module's body if threads can take one each now, and else none. */
  public static List<Operation> independentOps(Region body) {
    List<Operation> ops = new ArrayList<>();
    if (body.numBlocks() == 1 && isAvailable(body.context(), 0)) {
      body.forEachOperation(ops::add);
    }
    return ops.size() > 1 && ops.stream().allMatch(Threading::isIndependent) ? ops : List.of();
  }

  /** Returns true for an operation of a module's body that no value or edge ties to another. */
  public static boolean isIndependent(Operation op) {
    return op.numResults() == 0 && op.numSuccessors() == 0 && !op.hasTrait(Trait.TERMINATOR);
  }

  /**
   * Calls {@code body} with each index below {@code count}, and throws the first failure. Each
   * thread makes its own state from a fork of the context, and sees its indices in rising order.
   *
   * @return the state of each thread that took part
   */
  public static <S> List<S> parallelFor(
      Context context, int count, Function<Context, S> newState, ObjIntConsumer<S> body) {
    return new Threading<>(context, count, newState, body).run();
  }

  private List<S> run() {
    IdleWorkers workers = context.budget().idleWorkersFor(0);
    int helpers = 0;
    context.isShared = true;
    try {
      while (helpers < Math.min(count - 1, MAX_HELPERS)
          && workers.tryStart(() -> takePart(workers::areNeeded))) {
        helpers++;
      }
      takePart(() -> false);
    } finally {
      stopped.acquireUninterruptibly(close());
      workers.release(helpers);
      context.isShared = false;
    }
    if (failure instanceof Error error) {
      throw error;
    } else if (failure != null) {
      throw (RuntimeException) failure;
    }
    forks.forEach(fork -> context.budget().join(fork.budget()));
    return states;
  }

  private void takePart(BooleanSupplier isNeededElsewhere) {
    Context fork = enter();
    if (fork == null) {
      return;
    }
    try {
      Context.CURRENT.set(fork);
      S state = newState.apply(fork);
      while (!isNeededElsewhere.getAsBoolean() && runBatch(state)) {
        fork.budget().tick();
      }
      keep(state);
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
    } finally {
      Context.CURRENT.remove();
      stopped.release();
    }
  }

  /** Returns false if no iteration was left. */
  private boolean runBatch(S state) {
    int size = count / BATCHES + 1;
    int from = next.getAndAdd(size);
    for (int index = from; index < Math.min(count, from + size); index++) {
      body.accept(state, index);
    }
    return from < count;
  }

  /** Returns a fork for the calling thread, or null if that has woken too late to take part. */
  private synchronized @Nullable Context enter() {
    if (isClosed) {
      return null;
    }
    Context fork = context.fork();
    forks.add(fork);
    return fork;
  }

  private synchronized void keep(S state) {
    states.add(state);
  }

  private synchronized void fail(Throwable thrown) {
    failure = failure == null ? thrown : failure;
    next.set(count);
    forks.forEach(fork -> fork.budget().cancel());
  }

  /** Lets no more threads enter, and returns how many have. */
  private synchronized int close() {
    isClosed = true;
    return forks.size();
  }
}
