package dev.stride.api.command;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The forms of a module in a file. The binary ones are converted by the user's own tools. */
enum IrFormat {
  TEXT("text", "", "", ""),
  BITCODE("LLVM bitcode", "llvm", "llvm-dis", "llvm-as"),
  BYTECODE("MLIR bytecode", "mlir", "mlir-opt", "mlir-opt");

  /** Debian and others put this after the names of the tools whose text we read and write. */
  static final String LLVM_VERSION = "22";

  final String description;
  final String language;
  final String decoder;
  final String encoder;

  IrFormat(String description, String language, String decoder, String encoder) {
    this.description = description;
    this.language = language;
    this.decoder = decoder;
    this.encoder = encoder;
  }

  /** Tells the format by the magic number. Apple's bitcode has a wrapper with one of its own. */
  static IrFormat of(byte[] content) {
    return switch (content.length < Integer.BYTES ? 0 : ByteBuffer.wrap(content).getInt()) {
      case 0x4243C0DE, 0xDEC0170B -> BITCODE;
      case 0x4D4CEF52 -> BYTECODE;
      default -> TEXT;
    };
  }

  static IrFormat ofName(String file) {
    return file.endsWith(".bc") ? BITCODE : file.endsWith(".mlirbc") ? BYTECODE : TEXT;
  }

  /** Returns the failure for a result that cannot have this format, or null. */
  @Nullable Outcome refuse(String name, String resultLanguage) {
    return this == TEXT || language.equals(resultLanguage)
        ? null
        : Outcome.failed(
            name,
            Status.USAGE,
            "the result is in the language '%s', so it cannot be written as %s"
                .formatted(resultLanguage, description));
  }

  Outcome lacksDecoder(String name) {
    return Outcome.failed(
        name,
        Status.USAGE,
        "it is %s, and reading that needs %s on the PATH; install it, or give the text"
            .formatted(description, decoder));
  }

  static Outcome undecodable(String name) {
    return Outcome.failed(
        name, Status.BAD_IR, "it is damaged, or newer than the tool on the PATH that decodes it");
  }
}
