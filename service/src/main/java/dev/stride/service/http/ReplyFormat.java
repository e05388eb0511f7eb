package dev.stride.service.http;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;

/** The forms that a reply can take. */
enum ReplyFormat {
  JSON,
  TEXT;

  /**
   * Text if the {@code Accept} header prefers it to JSON; of two that tie, the first is preferred.
   */
  static ReplyFormat of(HttpServletRequest request) {
    String header = request.getHeader(HttpHeaders.ACCEPT);
    return MediaType.TEXT_PLAIN_VALUE.equals(header) ? TEXT : negotiate(header);
  }

  private static ReplyFormat negotiate(@Nullable String header) {
    List<MediaType> accepted;
    try {
      accepted = MediaType.parseMediaTypes(header);
    } catch (InvalidMediaTypeException malformed) {
      return JSON;
    }
    ReplyFormat best = JSON;
    double bestQuality = 0;
    for (MediaType type : accepted) {
      boolean isJson = type.includes(MediaType.APPLICATION_JSON);
      // A type that is named beats a wildcard of the same quality.
      double quality = type.getQualityValue() * (type.isWildcardType() ? 0.9999 : 1);
      if (quality > bestQuality && (isJson || type.includes(MediaType.TEXT_PLAIN))) {
        best = isJson ? JSON : TEXT;
        bestQuality = quality;
      }
    }
    return best;
  }
}
