package dev.stride.service.work;

/**
 * Who has sent a request. The rate limits, the cache and the log all tell clients apart by this,
 * and a client cannot choose it.
 *
 * @param name the name of its API key, or without keys its address
 */
public record Client(String name, boolean hasKey) {
  /** The service itself, while it warms up. No key or address has its name. */
  public static final Client WARM_UP = new Client("", true);

  public boolean isWarmUp() {
    return equals(WARM_UP);
  }
}
