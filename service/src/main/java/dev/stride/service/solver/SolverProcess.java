package dev.stride.service.solver;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.unit.DataSize;

/** A child JVM that runs {@link SolverMain}. A call that blocks ends when the child is killed. */
final class SolverProcess {
  private static final int LONGEST_REPLY = 16 << 20;

  private static final List<String> JVM_FLAGS =
      List.of(
          "-Xms8m",
          "-Xmx64m",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "--enable-native-access=ALL-UNNAMED",
          // Standard output carries the replies.
          "-Xlog:disable",
          "-XX:+DisplayVMOutputToStderr",
          // A child that crashes or is killed must leave no file.
          "-XX:-UsePerfData",
          "-XX:+SuppressFatalErrorMessage",
          "-XX:-CreateCoredumpOnCrash");

  /** What a JVM needs to find libraries and to decode paths. Other variables may hold keys. */
  private static final Set<String> INHERITED_VARIABLES =
      Set.of("LD_LIBRARY_PATH", "SystemRoot", "LANG", "LC_ALL", "LC_CTYPE");

  private final Process process;
  private final DataOutputStream scripts;
  private final DataInputStream replies;
  private final CompletableFuture<Integer> exitCode;

  private SolverProcess(Process process, Path folder) {
    this.process = process;
    this.scripts = new DataOutputStream(process.getOutputStream());
    this.replies = new DataInputStream(process.getInputStream());
    this.exitCode =
        process
            .onExit()
            .thenApply(
                ended -> {
                  FileSystemUtils.deleteRecursively(folder.toFile());
                  return ended.exitValue();
                });
  }

  /** Starts a child, which unpacks Z3 into a new folder under {@code temp}. */
  static SolverProcess start(Path temp, DataSize maxMemory) throws IOException {
    Path folder = Files.createTempDirectory(temp, "stride-solver-");
    ProcessBuilder builder =
        new ProcessBuilder(command(folder, maxMemory))
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().keySet().retainAll(INHERITED_VARIABLES);
    try {
      return new SolverProcess(builder.start(), folder);
    } catch (IOException failure) {
      Files.delete(folder);
      throw failure;
    }
  }

  private static List<String> command(Path folder, DataSize maxMemory) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_FLAGS);
    command.add("-Djava.io.tmpdir=" + folder);
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    String main = SolverMain.class.getName();
    if (ClassLoader.getSystemResource(main.replace('.', '/') + ".class") != null) {
      command.add(main);
    } else {
      // In the executable jar, only Spring's launcher can reach the classes.
      command.add("-Dloader.main=" + main);
      command.add("org.springframework.boot.loader.launch.PropertiesLauncher");
    }
    command.addAll(List.of(String.valueOf(maxMemory.toMegabytes()), folder.toString()));
    return command;
  }

  /** Returns this process once it has loaded Z3, and throws if it cannot. */
  SolverProcess awaitReady() throws IOException {
    String greeting = Frames.read(replies, LONGEST_REPLY);
    if (!greeting.equals(Frames.READY)) {
      throw new IOException(greeting);
    }
    return this;
  }

  /** Blocks until the child has run the script. */
  String evaluate(String script) throws IOException {
    Frames.write(scripts, script);
    return Frames.read(replies, LONGEST_REPLY);
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Completes when the child has ended and its folder is gone. */
  CompletableFuture<Integer> exitCode() {
    return exitCode;
  }

  /** Does not block, as {@link Process#destroyForcibly} may while a script is being written. */
  void kill() {
    process.toHandle().destroyForcibly();
  }
}
