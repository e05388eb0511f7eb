package dev.stride.service.http;

import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.JobSettings;
import dev.stride.core.driver.Option;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.driver.Setting;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.support.SourceText;
import dev.stride.service.StrideProperties;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of a request to compile, gathered from its query and its body and checked. */
final class RequestFields implements FieldSink {
  private static final int LONGEST_NAME = 1024;
  private static final int LONGEST_SETTING = 4096;
  private static final int LONGEST_PIPELINE = 1 << 16;

  private static final Map<String, Option> JOB_OPTIONS =
      Map.ofEntries(
          Map.entry("ignoreOptnone", Option.IGNORE_OPTNONE),
          Map.entry("generic", Option.GENERIC),
          Map.entry("splitInputFile", Option.SPLIT_INPUT_FILE),
          Map.entry("debugInfo", Option.DEBUG_INFO),
          Map.entry("localScope", Option.LOCAL_SCOPE),
          Map.entry("keepGoing", Option.KEEP_GOING),
          Map.entry("verifyEach", Option.VERIFY_EACH),
          Map.entry("verifyRoundtrip", Option.VERIFY_ROUNDTRIP),
          Map.entry("snapshots", Option.SNAPSHOTS),
          Map.entry("printModuleScope", Option.PRINT_MODULE_SCOPE),
          Map.entry("remarks", Option.REMARKS),
          Map.entry("structured", Option.STRUCTURED),
          Map.entry("validate", Option.VALIDATE));

  static final Map<String, Setting> SETTINGS =
      Arrays.stream(Setting.values()).collect(Collectors.toMap(Setting::spelling, each -> each));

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
  private final Map<Setting, String> settings = new EnumMap<>(Setting.class);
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
        if (SETTINGS.containsKey(field)) {
          setSetting(field, value);
        } else if (OPTIONS.contains(field)) {
          setOption(field, value);
        } else {
          throw RefusalException.unknown(
              "field",
              field,
              Stream.of(FIELDS, OPTIONS, SETTINGS.keySet()).flatMap(Collection::stream).toList());
        }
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

  void setSetting(String field, String value) {
    Setting setting = SETTINGS.get(field);
    if (setting == null) {
      throw RefusalException.unknown("setting", field, List.copyOf(SETTINGS.keySet()));
    } else if (value.length() > LONGEST_SETTING) {
      throw RefusalException.badRequest(
          "'" + field + "' may have at most " + LONGEST_SETTING + " characters");
    }
    settings.put(setting, Utf8Fields.requireUnicode(field, once(field, value)));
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
    return Stream.of(
            Stream.of(name, language, options, printFunction, passRemarks, distinctMemrefs, effort),
            Arrays.stream(Setting.values()).map(settings::get),
            passes.stream())
        .<Object>flatMap(parts -> parts)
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
      JobSettings parsed = JobSettings.parse(settings, passRemarks, registry);
      return new CompileJob(
          new SourceText(ir), name, language, pipeline, options, printFunction, parsed);
    } catch (PipelineException wrong) {
      throw RefusalException.badRequest(wrong.getMessage());
    }
  }
}
