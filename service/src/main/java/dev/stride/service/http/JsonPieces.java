package dev.stride.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.support.TextBuffer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes a value as JSON, a piece whenever one is asked for. Jackson alone cannot pause, so this
 * walks the maps, lists and long texts, and leaves all else to it.
 */
final class JsonPieces implements Iterator<ByteBuffer> {
  private static final int PIECE_BYTES = 64 << 10;
  private static final int CHARACTERS_AT_ONCE = 16 << 10;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final JsonGenerator json =
      JsonMapper.shared()
          .writer()
          .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
          .createGenerator(bytes);

  /**
   * Each writes a little more of an open object, array or string, and says whether it has ended.
   */
  private final Deque<BooleanSupplier> open = new ArrayDeque<>();

  JsonPieces(Object value) {
    begin(value);
    fill();
  }

  /** Whether the next piece is the last. */
  boolean isSingle() {
    return open.isEmpty();
  }

  @Override
  public boolean hasNext() {
    return bytes.size() > 0;
  }

  @Override
  public ByteBuffer next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    byte[] piece = bytes.toByteArray();
    bytes.reset();
    fill();
    return ByteBuffer.wrap(piece);
  }

  private void fill() {
    while (!open.isEmpty() && bytes.size() < PIECE_BYTES) {
      if (open.element().getAsBoolean()) {
        open.pop();
      }
    }
    if (open.isEmpty()) {
      json.close();
    }
  }

  private void begin(@Nullable Object value) {
    if (value instanceof Map<?, ?> fields) {
      json.writeStartObject();
      openEach(fields.entrySet().iterator(), this::beginField, json::writeEndObject);
    } else if (value instanceof Iterable<?> items) {
      json.writeStartArray();
      openEach(items.iterator(), this::begin, json::writeEndArray);
    } else if (value instanceof TextBuffer text) {
      beginText(text);
    } else if (value instanceof String text && text.length() > CHARACTERS_AT_ONCE) {
      openString(new StringReader(text));
    } else if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof Integer number) {
      json.writeNumber(number);
    } else {
      json.writePOJO(value);
    }
  }

  private void beginField(Map.Entry<?, ?> field) {
    json.writeName(String.valueOf(field.getKey()));
    begin(field.getValue());
  }

  private <T> void openEach(Iterator<T> items, Consumer<T> begin, Runnable end) {
    open.push(
        () -> {
          if (!items.hasNext()) {
            end.run();
            return true;
          }
          begin.accept(items.next());
          return false;
        });
  }

  private void beginText(TextBuffer text) {
    if (text.length() <= PIECE_BYTES) {
      json.writeString(text.toString());
      return;
    }
    var streams =
        text.chunks().stream()
            .map(
                chunk ->
                    new ByteArrayInputStream(
                        chunk.array(), chunk.arrayOffset() + chunk.position(), chunk.remaining()))
            .toList();
    openString(
        new InputStreamReader(new SequenceInputStream(Collections.enumeration(streams)), UTF_8));
  }

  private void openString(Reader text) {
    json.writeRawValue("\"");
    json.flush();
    // One place is kept for the second half of a surrogate pair.
    char[] characters = new char[CHARACTERS_AT_ONCE + 1];
    open.push(
        () -> {
          int count = read(text, characters);
          if (count < 0) {
            json.writeRaw('"');
            return true;
          }
          bytes.writeBytes(
              JsonStringEncoder.getInstance().quoteAsUTF8(new String(characters, 0, count)));
          return false;
        });
  }

  private static int read(Reader text, char[] characters) {
    try {
      int count = text.read(characters, 0, CHARACTERS_AT_ONCE);
      boolean cutsAPair = count > 0 && Character.isHighSurrogate(characters[count - 1]);
      return cutsAPair ? count + Math.max(0, text.read(characters, count, 1)) : count;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
