package dev.stride.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.support.Spelling;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.tomcat.util.http.fileupload.FileItemHeaders;
import org.apache.tomcat.util.http.fileupload.FileItemIterator;
import org.apache.tomcat.util.http.fileupload.FileItemStream;
import org.apache.tomcat.util.http.fileupload.FileUpload;
import org.apache.tomcat.util.http.fileupload.UploadContext;

/** Reads a body of type {@code multipart/form-data}, with the parser that Tomcat ships. */
final class MultipartForm implements UploadContext {
  /** How many times its size a body takes up while it is decoded. */
  static final int COPIES = 3;

  private final String contentType;
  private final byte[] body;

  /** Refuses a part without a name, which the parser would skip. */
  private static final class NamedParts extends FileUpload {
    @Override
    public String getFieldName(FileItemHeaders headers) {
      String name = super.getFieldName(headers);
      if (name == null) {
        throw RefusalException.badRequest("a part of the multipart body has no name");
      }
      return name;
    }
  }

  MultipartForm(String contentType, byte[] body) {
    this.contentType = contentType;
    this.body = body;
  }

  void read(FieldSink fields) {
    try {
      for (FileItemIterator parts = new NamedParts().getItemIterator(this); parts.hasNext(); ) {
        FileItemStream part = parts.next();
        fields.set(part.getFieldName(), part.openStream().readAllBytes());
      }
    } catch (IOException | IllegalArgumentException malformed) {
      throw RefusalException.badRequest(
          "the multipart body is malformed: "
              + Spelling.abbreviate(String.valueOf(malformed.getMessage())));
    }
  }

  @Override
  public String getCharacterEncoding() {
    return UTF_8.name();
  }

  @Override
  public String getContentType() {
    return contentType;
  }

  @Override
  public long contentLength() {
    return body.length;
  }

  @Override
  public InputStream getInputStream() {
    return new ByteArrayInputStream(body);
  }
}
