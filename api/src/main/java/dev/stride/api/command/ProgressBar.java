package dev.stride.api.command;

import java.io.PrintStream;

/** One line at the bottom of a terminal, under what is printed meanwhile. */
final class ProgressBar {
  private static final int WIDTH = 30;
  private static final String ERASE = "\r\u001B[K";

  private final PrintStream err;
  private final int total;
  private final boolean isShown;
  private int done;

  ProgressBar(Terminal terminal, int total) {
    this.err = terminal.err();
    this.total = total;
    this.isShown = terminal.isInteractive() && total > 1;
    print("");
  }

  synchronized void advance() {
    done++;
    print("");
  }

  /** The bar goes once all is done. */
  synchronized void print(String text) {
    int filled = WIDTH * done / total;
    String bar = "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + done + "/" + total;
    err.print(isShown ? ERASE + text + (done < total ? bar : "") : text);
    err.flush();
  }
}
