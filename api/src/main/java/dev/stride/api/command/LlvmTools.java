package dev.stride.api.command;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Converts between text and the binary formats, with the tools on the user's PATH. */
record LlvmTools(Terminal terminal) {
  /** A file could not be converted, with what is to be reported about it. */
  static final class ConversionException extends Exception {
    final transient Outcome outcome;

    ConversionException(Outcome outcome) {
      this.outcome = outcome;
    }
  }

  /** Returns the text of a module in any format. */
  byte[] decode(String name, byte[] content)
      throws IOException, InterruptedException, ConversionException {
    IrFormat format = IrFormat.of(content);
    if (format == IrFormat.TEXT) {
      return content;
    }
    Path tool =
        find(format.decoder).orElseThrow(() -> new ConversionException(format.lacksDecoder(name)));
    return run(tool, format, "--mlir-print-debuginfo", content, IrFormat.undecodable(name));
  }

  byte[] encode(String name, byte[] text, IrFormat format)
      throws IOException, InterruptedException, ConversionException {
    if (format == IrFormat.TEXT) {
      return text;
    }
    String missing =
        "writing this result needs %s on the PATH; install it, or ask for text with -S";
    String failed =
        "%s cannot read the result; it may be older than version " + IrFormat.LLVM_VERSION;
    Path tool =
        find(format.encoder)
            .orElseThrow(
                () ->
                    new ConversionException(
                        Outcome.failed(name, Status.USAGE, missing.formatted(format.encoder))));
    return run(
        tool,
        format,
        "--emit-bytecode",
        text,
        Outcome.failed(name, Status.USAGE, failed.formatted(format.encoder)));
  }

  private Optional<Path> find(String tool) {
    String[] folders =
        Objects.requireNonNullElse(terminal.variable("PATH"), "").split(File.pathSeparator, -1);
    return Stream.of(tool, tool + ".exe", tool + "-" + IrFormat.LLVM_VERSION)
        .flatMap(
            name ->
                Stream.of(folders).filter(each -> !each.isEmpty()).map(each -> Path.of(each, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** Runs a tool on a file, since a pipe that fills up in one direction would block the other. */
  private static byte[] run(
      Path tool, IrFormat format, String mlirFlag, byte[] input, Outcome failure)
      throws IOException, InterruptedException, ConversionException {
    List<String> command = new ArrayList<>(List.of(tool.toString(), "-o", "-"));
    if (format == IrFormat.BYTECODE) {
      command.addAll(List.of("--allow-unregistered-dialect", mlirFlag));
    }
    Path file = Files.write(Files.createTempFile("stride-opt", null), input);
    try {
      Process process =
          new ProcessBuilder(command)
              .redirectInput(file.toFile())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      byte[] output = process.getInputStream().readAllBytes();
      if (process.waitFor() != 0) {
        throw new ConversionException(failure);
      }
      return output;
    } finally {
      Files.delete(file);
    }
  }
}
