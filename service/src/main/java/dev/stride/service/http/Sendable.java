package dev.stride.service.http;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** What a route answers with. */
interface Sendable {
  void sendTo(HttpServletResponse response) throws IOException;
}
