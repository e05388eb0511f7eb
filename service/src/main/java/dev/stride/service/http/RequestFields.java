package dev.stride.service.http;

import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.Option;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.pass.RemarkFilter;
import dev.stride.core.support.SourceText;
import dev.stride.service.StrideProperties;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of a request to compile, gathered from its query and its body and checked. */
final class RequestFields implements FieldSink {
  private static final int LONGEST_NAME = 1024;
  private static final int LONGEST_PIPELINE = 1 << 16;

  private static final Map<String, Option> JOB_OPTIONS =
      new TreeMap<>(
          Map.of(
              "ignoreOptnone",
              Option.IGNORE_OPTNONE,
              "generic",
              Option.GENERIC,
              "splitInputFile",
              Option.SPLIT_INPUT_FILE,
              "debugInfo",
              Option.DEBUG_INFO,
              "verifyEach",
              Option.VERIFY_EACH,
              "snapshots",
              Option.SNAPSHOTS,
              "remarks",
              Option.REMARKS,
              "structured",
              Option.STRUCTURED,
              "validate",
              Option.VALIDATE));

  /** This option belongs to the validation, not to the job. */
  static final String DISTINCT_MEMREFS = "distinctMemrefs";

  static final List<String> OPTIONS =
      Stream.concat(JOB_OPTIONS.keySet().stream(), Stream.of(DISTINCT_MEMREFS)).sorted().toList();

  static final List<String> FIELDS =
      List.of("ir", "passes", "language", "name", "printFunction", "passRemarks", "timeoutMs");

  private final StrideProperties.Limits limits;
  private final Set<String> given = new HashSet<>();
  private final List<String> passes = new ArrayList<>();
  private final Set<Option> options = EnumSet.noneOf(Option.class);
  private int pipelineLength;
  private byte @Nullable [] ir;
  private @Nullable Language language;
  private String name = "input";
  private @Nullable String printFunction;
  private @Nullable String passRemarks;
  private boolean distinctMemrefs;
  private Duration timeout;

  RequestFields(StrideProperties.Limits limits) {
    this.limits = limits;
    this.timeout = limits.defaultTimeout();
  }

  /** Sets a field or option as a query or form spells it. Only {@code passes} may be repeated. */
  void set(String field, String value) {
    switch (field) {
      case "ir" -> setIr(Utf8Fields.encode(field, value));
      case "passes" -> addPasses(value);
      case "language" -> language = parseLanguage(once(field, value));
      case "name" -> name = checkName(once(field, value));
      case "printFunction" -> printFunction = once(field, value);
      case "passRemarks" -> passRemarks = once(field, value);
      case "timeoutMs" -> timeout = parseTimeout(once(field, value), limits);
      default -> {
        if (!OPTIONS.contains(field)) {
          throw RefusalException.unknown(
              "field", field, Stream.concat(FIELDS.stream(), OPTIONS.stream()).toList());
        }
        setOption(field, value);
      }
    }
  }

  @Override
  public void set(String field, byte[] value) {
    if (field.equals("ir")) {
      setIr(value);
    } else {
      set(field, Utf8Fields.decode(field, value));
    }
  }

  @Override
  public void setFromJson(byte[] body) {
    JsonForm.read(body, this);
  }

  private void setIr(byte[] text) {
    ir = once("ir", text);
  }

  /** An option with no value is on. */
  void setOption(String option, String value) {
    if (!OPTIONS.contains(option)) {
      throw RefusalException.unknown("option", option, OPTIONS);
    }
    boolean isOn = parseTruth(option, once(option, value));
    if (option.equals(DISTINCT_MEMREFS)) {
      distinctMemrefs = isOn;
    } else if (isOn) {
      options.add(JOB_OPTIONS.get(option));
    }
  }

  static boolean parseTruth(String field, String value) {
    return switch (value) {
      case "", "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw RefusalException.badRequest("'" + field + "' must be true or false");
    };
  }

  private <T> T once(String field, T value) {
    if (!given.add(field)) {
      throw RefusalException.badRequest("'" + field + "' is given more than once");
    }
    return value;
  }

  private void addPasses(String pipeline) {
    pipelineLength += pipeline.length() + 1;
    if (pipelineLength > LONGEST_PIPELINE) {
      throw RefusalException.badRequest(
          "'passes' may have at most " + LONGEST_PIPELINE + " characters in all");
    }
    passes.add(pipeline);
  }

  static Language parseLanguage(String value) {
    List<String> known = Arrays.stream(Language.values()).map(Language::spelling).toList();
    if (!known.contains(value)) {
      throw RefusalException.unknown("language", value, known);
    }
    return Language.values()[known.indexOf(value)];
  }

  private static String checkName(String value) {
    if (value.length() > LONGEST_NAME) {
      throw RefusalException.badRequest("'name' may have at most " + LONGEST_NAME + " characters");
    }
    return Utf8Fields.requireUnicode("name", value);
  }

  static Duration parseTimeout(String value, StrideProperties.Limits limits) {
    long most = limits.maxTimeout().toMillis();
    try {
      long milliseconds = Long.parseLong(value);
      if (milliseconds >= 1 && milliseconds <= most) {
        return Duration.ofMillis(milliseconds);
      }
    } catch (NumberFormatException notANumber) {
      // Refused below, like a number that is out of range.
    }
    throw RefusalException.badRequest("'timeoutMs' must be a whole number from 1 to " + most);
  }

  /** All that affects the result besides the IR, without ambiguity. Ask after {@link #toJob}. */
  String settings() {
    // The timeout sets the steps of a validation, and changes no other result.
    Duration effort = options.contains(Option.VALIDATE) ? timeout : null;
    return Stream.concat(
            Stream.of(name, language, options, printFunction, passRemarks, distinctMemrefs, effort),
            passes.stream())
        .map(part -> part == null ? "-" : part.toString().length() + ":" + part)
        .collect(Collectors.joining());
  }

  boolean distinctMemrefs() {
    return distinctMemrefs;
  }

  Duration timeout() {
    return timeout;
  }

  CompileJob toJob(PassRegistry registry, ReplyFormat format) {
    if (ir == null) {
      throw RefusalException.badRequest(
          "there is no IR: send it as the body, or in the field 'ir'");
    }
    try {
      Pipeline pipeline = Pipeline.parse(passes, registry);
      if (format == ReplyFormat.TEXT && pipeline.prints()) {
        options.add(Option.OUTPUT_ONLY);
      }
      Set<String> remarkPasses =
          passRemarks == null ? null : RemarkFilter.parse(passRemarks, registry);
      return new CompileJob(
          new SourceText(ir), name, language, pipeline, options, printFunction, remarkPasses);
    } catch (PipelineException wrong) {
      throw RefusalException.badRequest(wrong.getMessage());
    }
  }
}
