package dev.stride.api.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTest {
  private static Plan plan(String line) {
    return Plan.of(List.of(line.split(" ", -1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          clang -O2 -c a.c                                                  | [3]
          clang++ -O0 a.cpp b.o -O3 c.cc -lm -o d.c                         | [2, 5]
          flang -Ofast -J m.f90 -S a.F90                                    | [5]
          ccache clang -O -include b.c -MT c.c -c a.c                       | [8]
          clang -O1 -x c a.txt -xnone b.o c.c                               | [4, 7]
          clang -O2 -Xlinker -O0 -Xlinker -x a.c                            | [6]
          clang -O2 -Xclang -include-pch -Xclang a.pch -Wp,-DFORTIFY -c a.c | [8]
          """)
  void sourcesAreToldFromValuesAndOtherInputs(String line, String positions) {
    assertThat(plan(line).sources()).hasToString(positions);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a.o -o a",
        "-O0 a.c",
        "-Os a.c",
        "-Og a.c",
        "-E a.c",
        "-MM a.c",
        "-fsyntax-only a.c",
        "--version a.c",
        "a.h",
        "-x c-header a.c",
        "a.c b.S",
        "-x c -",
        "-x c /dev/stdin",
        "--coverage a.c",
        "-fsanitize=address a.c",
        "-flto=thin a.c",
        "-gsplit-dwarf a.c",
        "-fmodules a.cpp",
        "--offload-arch=gfx90a a.c",
        "-Xclang -ast-dump a.c",
        "-MD -MF - a.c",
        "-Wp,-MD,a.d,-MP a.c",
        "@flags a.c",
        "a.c -o"
      })
  void whatCannotBeKeptRightIsPassedOn(String arguments) {
    assertThat(plan("clang -O2 " + arguments)).isEqualTo(Plan.PASS_ON);
  }

  @Test
  void soAreCommandsWithoutALevelAndThoseOfMicrosoftsDriver() {
    assertThat(List.of(plan("clang a.c"), plan("/bin/clang-cl-22 -O2 a.c"), Plan.of(List.of())))
        .containsOnly(Plan.PASS_ON);
  }

  @Test
  void theTextHasOnlyFixedWordsAndNumbers() {
    assertThat(plan("clang -O3 -Wp,-MMD,a.d -x c a").toText())
        .isEqualTo("plan 1\nlanguage 4\nsource 5\nlower-level 1\npch 0\ndependencies 1\nend 0\n");
  }
}
