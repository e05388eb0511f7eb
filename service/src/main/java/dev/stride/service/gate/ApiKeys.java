package dev.stride.service.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.service.work.Client;
import dev.stride.service.work.CompileMeters;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.FilterChainProxy;
import org.springframework.security.web.authentication.AuthenticationFilter;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.security.web.util.matcher.AnyRequestMatcher;

/**
 * Lets in the requests that have one of the configured keys. There are no sessions and no cookies.
 */
public final class ApiKeys {
  private static final String CLIENT = ApiKeys.class.getName();
  private static final String BEARER = "Bearer ";

  private final Map<String, String> keys;
  private final CompileMeters meters;

  ApiKeys(Map<String, String> keys, CompileMeters meters) {
    this.keys = keys;
    this.meters = meters;
  }

  public static Client clientOf(HttpServletRequest request) {
    if (WarmUpKey.isOn(request)) {
      return Client.WARM_UP;
    }
    return request.getAttribute(CLIENT) instanceof String name
        ? new Client(name, true)
        : new Client(request.getRemoteAddr(), false);
  }

  Filter filter() {
    AuthenticationFilter filter =
        new AuthenticationFilter((AuthenticationManager) this::check, ApiKeys::claimOf);
    filter.setRequestMatcher(request -> !WarmUpKey.isOn(request));
    filter.setSuccessHandler(
        (request, response, client) -> request.setAttribute(CLIENT, client.getName()));
    filter.setFailureHandler((request, response, failure) -> refuse(request, response));
    return new FilterChainProxy(new DefaultSecurityFilterChain(AnyRequestMatcher.INSTANCE, filter));
  }

  private static Authentication claimOf(HttpServletRequest request) {
    String header = Objects.requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), "");
    String key =
        header.regionMatches(true, 0, BEARER, 0, BEARER.length())
            ? header.substring(BEARER.length()).strip()
            : Objects.requireNonNullElse(request.getHeader("X-API-Key"), "");
    return new PreAuthenticatedAuthenticationToken("", key);
  }

  private Authentication check(Authentication claim) {
    byte[] given = String.valueOf(claim.getCredentials()).getBytes(UTF_8);
    for (Map.Entry<String, String> known : keys.entrySet()) {
      // Its time depends only on the length of the given key.
      if (MessageDigest.isEqual(given, known.getValue().getBytes(UTF_8))) {
        return new PreAuthenticatedAuthenticationToken(known.getKey(), "", List.of());
      }
    }
    throw new BadCredentialsException("no valid key");
  }

  private void refuse(HttpServletRequest request, HttpServletResponse response) throws IOException {
    if (request.getMethod().equals("POST")) {
      meters.count(null, CompileMeters.Outcome.INVALID);
    }
    response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
    response.sendError(HttpStatus.UNAUTHORIZED.value());
  }
}
