package dev.stride.core.driver;

import dev.stride.core.dialect.llvm.type.Triple;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.pass.RemarkFilter;
import dev.stride.core.pass.RemarkKind;
import dev.stride.core.pass.RemarkSelection;
import dev.stride.core.support.Spelling;
import dev.stride.core.support.WordList;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Setting}s of a request, parsed and checked.
 *
 * @param printFunctions the functions that snapshots show, or none for all
 * @param targetTriple the triple that replaces the module's own, or null
 */
public record JobSettings(
    RemarkSelection remarks,
    Set<String> printBefore,
    Set<String> printAfter,
    Set<String> printFunctions,
    @Nullable String targetTriple,
    String splitMarker,
    String outputSplitMarker) {
  static final String DEFAULT_MARKER = "// -----";

  public static final JobSettings DEFAULT =
      new JobSettings(
          RemarkSelection.NONE, Set.of(), Set.of(), Set.of(), null, DEFAULT_MARKER, DEFAULT_MARKER);

  /** The codes of all remarks and warnings. */
  public static final Set<String> CODES = WordList.read(JobSettings.class, "codes.txt");

  private static final int MAX_MARKER_LENGTH = 80;

  /**
   * Parses the settings that a request has given.
   *
   * @param passRemarks a pattern for the passes whose remarks of all kinds are wanted, or null
   * @throws PipelineException if one is malformed or names something unknown
   */
  public static JobSettings parse(
      Map<Setting, String> given, @Nullable String passRemarks, Pipeline.Registry registry) {
    return new JobSettings(
        remarks(given, passRemarks, registry),
        passes(given, Setting.PRINT_BEFORE, registry),
        passes(given, Setting.PRINT_AFTER, registry),
        words(given, Setting.PRINT_FUNCTIONS),
        triple(given.get(Setting.TARGET_TRIPLE)),
        marker(given, Setting.SPLIT_MARKER),
        marker(given, Setting.OUTPUT_SPLIT_MARKER));
  }

  private static RemarkSelection remarks(
      Map<Setting, String> given, @Nullable String passRemarks, Pipeline.Registry registry) {
    Set<String> codes = words(given, Setting.REMARK_CODES);
    codes.forEach(code -> PipelineException.requireKnown("remark code", code, CODES));
    RemarkSelection selection = new RemarkSelection(Map.of(), codes);
    if (passRemarks != null) {
      Set<String> passes = RemarkFilter.parse("passRemarks", passRemarks, registry);
      selection = selection.with(passes, RemarkKind.values());
    }
    for (RemarkKind kind : RemarkKind.values()) {
      Setting setting =
          switch (kind) {
            case PASSED -> Setting.REMARKS_PASSED;
            case MISSED -> Setting.REMARKS_MISSED;
            case ANALYSIS -> Setting.REMARKS_ANALYSIS;
          };
      String pattern = given.get(setting);
      if (pattern != null) {
        selection = selection.with(RemarkFilter.parse(setting.spelling(), pattern, registry), kind);
      }
    }
    return selection;
  }

  private static Set<String> passes(
      Map<Setting, String> given, Setting setting, Pipeline.Registry registry) {
    Set<String> names = words(given, setting);
    Set<String> known = registry.byName().keySet();
    names.stream()
        .filter(name -> !name.equals("*"))
        .forEach(name -> PipelineException.requirePass(name, known));
    return names.contains("*") ? known : names;
  }

  private static Set<String> words(Map<Setting, String> given, Setting setting) {
    return Arrays.stream(given.getOrDefault(setting, "").split(",", -1))
        .map(String::strip)
        .filter(word -> !word.isEmpty())
        .collect(Collectors.toSet());
  }

  private static @Nullable String triple(@Nullable String text) {
    if (text != null && !Triple.isValid(text)) {
      throw new PipelineException(
          "'%s' is no target triple of an architecture that LLVM has"
              .formatted(Spelling.abbreviate(text)));
    }
    return text == null ? null : Triple.normalize(text);
  }

  private static String marker(Map<Setting, String> given, Setting setting) {
    String marker = given.getOrDefault(setting, DEFAULT_MARKER);
    int least = setting == Setting.SPLIT_MARKER ? 1 : 0;
    if (marker.length() < least || marker.length() > MAX_MARKER_LENGTH) {
      throw new PipelineException(
          "'%s' must have %d to %d characters"
              .formatted(setting.spelling(), least, MAX_MARKER_LENGTH));
    }
    return marker;
  }
}
