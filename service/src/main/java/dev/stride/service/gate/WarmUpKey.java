package dev.stride.service.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import java.util.UUID;

/** A random key that only this process knows, by which it recognises its own warm-up requests. */
public final class WarmUpKey {
  public static final String HEADER = "Stride-Warm-Up";
  public static final String VALUE = UUID.randomUUID().toString();

  private WarmUpKey() {}

  static boolean isOn(HttpServletRequest request) {
    String given = request.getHeader(HEADER);
    return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), VALUE.getBytes(UTF_8));
  }
}
