package dev.stride.service.http;

import dev.stride.api.Sarif;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;

/** The forms that a reply can take. */
enum ReplyFormat {
  JSON(MediaType.APPLICATION_JSON),
  TEXT(MediaType.TEXT_PLAIN),
  SARIF(MediaType.parseMediaType(Sarif.MEDIA_TYPE));

  @SuppressWarnings("ImmutableEnumChecker") // It is immutable, but does not say so.
  private final MediaType type;

  ReplyFormat(MediaType type) {
    this.type = type;
  }

  /** The one that the {@code Accept} header prefers; of two that tie, the first. */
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

      // A type that is named beats a wildcard of the same quality.
      double quality = type.getQualityValue() * (type.isWildcardType() ? 0.9999 : 1);
      for (ReplyFormat format : values()) {
        if (quality > bestQuality && type.includes(format.type)) {
          best = format;
          bestQuality = quality;
        }
      }
    }
    return best;
  }
}
