package dev.stride.service.http;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.support.TextBuffer;
import dev.stride.service.work.ResultSize;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import org.springframework.util.CompositeIterator;

/**
 * The body of a reply. It is made a piece at a time as the client reads, so that a large result is
 * never copied. It can be read once.
 *
 * @param pieces each is backed by an array
 * @param length in bytes, or -1 if it is not known before the end
 * @param source what stays in the heap until the last piece has been sent
 */
record Content(Iterator<ByteBuffer> pieces, long length, Object source, long sourceBytes) {
  static Content of(byte[] bytes) {
    return new Content(
        List.of(ByteBuffer.wrap(bytes)).iterator(), bytes.length, bytes, bytes.length);
  }

  static Content of(List<byte[]> pieces) {
    long length = pieces.stream().mapToLong(each -> each.length).sum();
    return new Content(pieces.stream().map(ByteBuffer::wrap).iterator(), length, pieces, length);
  }

  /** Returns all of it, for a route that reads the reply of another. */
  byte[] readAll() {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    pieces.forEachRemaining(
        piece ->
            all.write(piece.array(), piece.arrayOffset() + piece.position(), piece.remaining()));
    return all.toByteArray();
  }

  /** One of the texts of a result, as it is. */
  static Content text(TextBuffer text, CompileResult result) {
    return new Content(text.chunks().iterator(), text.length(), result, ResultSize.of(result));
  }

  /**
   * JSON whose large parts are those of a result. A short one is made at once, and has a length.
   */
  static Content json(Object value, CompileResult result) {
    JsonPieces pieces = new JsonPieces(value);
    return pieces.isSingle()
        ? of(pieces.next().array())
        : new Content(pieces, -1, result, ResultSize.of(result));
  }

  /** A JSON object as a line, with further fields in front. Those end in a comma. */
  Content asLine(byte[] fields) {
    ByteBuffer first = pieces.next();
    Iterator<ByteBuffer> opening =
        List.of(ByteBuffer.wrap(new byte[] {first.get()}), ByteBuffer.wrap(fields), first)
            .iterator();
    Iterator<ByteBuffer> closing = List.of(ByteBuffer.wrap(new byte[] {'\n'})).iterator();
    CompositeIterator<ByteBuffer> line = new CompositeIterator<>();
    List.of(opening, pieces, closing).forEach(line::add);
    return new Content(line, -1, source, sourceBytes);
  }
}
