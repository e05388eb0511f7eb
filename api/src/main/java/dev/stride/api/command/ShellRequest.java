package dev.stride.api.command;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the shell command sends. It sends one input in each request, or two to compare.
 *
 * @param arguments the command line, without the flags that say how to reach the service
 * @param relativeNames the names that results have in an output folder: all at the beginning, and
 *     later that of the input
 * @param outcomes at the finish, the outcomes that the members got, as lines of JSON
 */
public record ShellRequest(
    List<String> arguments,
    Step step,
    List<Source> inputs,
    List<String> relativeNames,
    String outcomes) {
  /** The part of a run that a request stands for. */
  public enum Step {
    /** Only the flags are checked, or help is printed. */
    CHECK,
    /** The whole run, on one file or as a comparison. */
    WHOLE,
    /** A run on several files is checked. Each then comes as a member, and the finish follows. */
    BEGIN,
    MEMBER,
    FINISH
  }

  /**
   * An input.
   *
   * @param name as the user wrote it
   * @param reportedName from the user's working directory
   * @param error a word for the reason why there is no content, or null
   */
  @SuppressWarnings("ArrayRecordComponent") // Sources are never compared.
  public record Source(String name, String reportedName, byte[] content, @Nullable String error) {}
}
