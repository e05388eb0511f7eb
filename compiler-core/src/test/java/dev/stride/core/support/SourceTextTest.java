package dev.stride.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SourceTextTest {
  @Property(seed = "1", tries = 100)
  void positionsCountLinesAndCharacters(@ForAll Random random) {
    List<String> pieces = List.of("a", "\t", "é", "\uD83D\uDE00", "word ", "\n", "\r\n");
    StringBuilder text = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
    List<SourceText.Position> expected = new ArrayList<>();
    int line = 1;
    int column = 1;
    for (int count = 0; count < 600; count++) {
      expected.add(new SourceText.Position(text.toString().getBytes(UTF_8).length, line, column));
      String piece = pieces.get(random.nextInt(pieces.size()));
      text.append(piece);
      line += piece.endsWith("\n") ? 1 : 0;
      column = piece.endsWith("\n") ? 1 : column + piece.codePointCount(0, piece.length());
    }
    SourceText source = SourceText.of(text.toString());
    Collections.shuffle(expected, random);
    expected.forEach(position -> assertThat(source.locate(position.offset())).isEqualTo(position));
  }

  @Test
  void anExcerptOfALongLineIsShortAndKeepsCharactersWhole() {
    SourceText.Excerpt excerpt =
        SourceText.of("€".repeat(500) + "ab" + "€".repeat(500)).excerpt(1501);
    assertThat(excerpt.before()).matches("€{30,50}a");
    assertThat(excerpt.after()).matches("b€{30,50}");
  }
}
