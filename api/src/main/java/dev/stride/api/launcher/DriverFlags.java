package dev.stride.api.launcher;

import java.util.List;
import java.util.Set;

/** The flags and file names of the drivers clang and flang that matter to the launcher. */
final class DriverFlags {
  static final List<String> SOURCE_SUFFIXES =
      words(
          "c i C cc CC cp cpp CPP cxx CXX c++ C++ ii f F for FOR fpp FPP f90 F90 f95 F95 f03 F03 f08 F08");

  /** The driver compiles these too, but not to IR that we should take. */
  static final Set<String> OTHER_SUFFIXES =
      Set.copyOf(
          words(
              "s S asm h H hh hpp hxx ll bc m mi mm mii M cu cui cuf CUF hip cl clcpp hlsl ast pcm"
                  + " cppm ccm cxxm c++m iim"));

  static final Set<String> LANGUAGES =
      Set.copyOf(words("c c++ cpp-output c++-cpp-output f95 f95-cpp-input"));

  /** The value of these is the next argument, which is therefore neither a flag nor a source. */
  static final Set<String> WITH_VALUE =
      Set.copyOf(
          words(
              """
              -o --output -x -MF -MT -MQ -D -U -I -J -L -l -B -F -T -e -u -z -arch -target -framework
              -include --include -include-pch -imacros -idirafter -iquote -isystem -isystem-after
              -isysroot --sysroot -iprefix -iwithprefix -iwithprefixbefore -iframework -cxx-isystem
              -ivfsoverlay -resource-dir -module-dir -fintrinsic-modules-path -mllvm -mmlir --param
              -rpath -Xlinker -Xassembler -Xclang -Xflang -Xpreprocessor
              """));

  /** These hand their value to the front end, where it could be any action. */
  static final Set<String> FORWARDING = Set.of("-Xclang", "-Xflang", "-Xpreprocessor");

  /** Build systems forward these for precompiled headers and OpenMP, and they do no harm. */
  static final Set<String> HARMLESS_FORWARDED =
      Set.of("-include", "-include-pch", "-fno-pch-timestamp", "-fopenmp");

  /** With these the driver makes no code, or says what it would do. */
  private static final Set<String> WITHOUT_CODE =
      Set.copyOf(
          words(
              """
              -E -M -MM --preprocess --dependencies --user-dependencies -fsyntax-only --precompile
              --analyze -emit-ast -### -v --verbose --version -help --help -dumpversion -dumpmachine
              """));

  /**
   * A second run of the optimiser would instrument twice, rewrite a file beside the output, or lose
   * what these ask for. Some hide further flags.
   */
  private static final List<String> UNSAFE_PREFIXES =
      words(
          """
          -fsanitize -fprofile -fcs-profile -fauto-profile -fmemory-profile -fpseudo-probe -fxray
          -fcoverage-mapping -ftest-coverage -coverage --coverage -fpass-plugin -fplugin
          -gsplit-dwarf -gmodules -ftime-trace -fsave-optimization-record -foptimization-record
          -save-temps --save-temps -save-stats -MJ -gen-cdb -serialize-diag --serialize-diag
          -frecord-command-line -frecord-gcc-switches -grecord-command-line -grecord-gcc-switches
          -flto -fembed-bitcode -fmodule -fcxx-modules -fopenmp-targets --offload -fsycl -fopenacc
          -Xarch_ -print- --print- -working-directory --config --driver-mode=cl --language -ObjC
          --write-dependencies --write-user-dependencies @
          """);

  private DriverFlags() {}

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+", -1));
  }

  /** Whether a command with this argument is left to the compiler alone. */
  static boolean forbids(String argument) {
    return WITHOUT_CODE.contains(argument)
        || UNSAFE_PREFIXES.stream().anyMatch(argument::startsWith);
  }
}
