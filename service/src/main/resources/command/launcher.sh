# stride-opt cc. The compiler's command always runs as it was typed, so that its diagnostics, side
# files and exit code are its own. If Stride has improved a source, a silent run on the new IR then
# replaces the output. Positions count from the compiler, which is at 0.

among() {
  case "$2 " in *" $1 "*) ;; *) return 1 ;; esac
}

has_source_suffix() {
  case $1 in -*) return 1 ;; @SOURCE_FILES@) ;; *) return 1 ;; esac
}

# Spares the service the commands that plainly optimise no source. It decides about all others.
may_optimize() {
  level=-O0 has_source=
  for argument; do
    case $argument in
      -E | -M | -MM | -fsyntax-only) return 1 ;;
      -O*) level=$argument ;;
      -x*) has_source=yes ;;
      *) ! has_source_suffix "$argument" || has_source=yes ;;
    esac
  done
  [ "$level" != -O0 ] && [ -n "$has_source" ]
}

# Sets $sources, $languages, $lowers_level, $pch and $dependencies from the reply.
read_plan() {
  sources='' languages='' lowers_level=0 pch=0 dependencies=0
  read -r word number && [ "$word $number" = 'plan 1' ] || return
  while read -r word number && is_number "$number"; do
    case $word in
      source) sources="$sources $number" ;;
      language) languages="$languages $number" ;;
      lower-level) lowers_level=$number ;;
      pch) pch=$number ;;
      dependencies) dependencies=$number ;;
      end) return 0 ;;
      *) break ;;
    esac
  done
  return 1
} <<EOF
$reply
EOF

# A plan may only point at what looks like a source or a language, so that a false one cannot
# replace a program or an output. A source that is no regular file could be read only once.
plan_fits() {
  at=0 previous='' has_language='' first_source=''
  for argument; do
    if among "$at" "$languages"; then
      case $at:$previous:$argument in 0:* | *:-o:*) return 1 ;; *:-x:* | *:-x?*) has_language=yes ;; *) return 1 ;; esac
    fi
    if among "$at" "$sources"; then
      [ "$at" != 0 ] && [ "$previous" != -o ] && [ -f "$argument" ] || return
      [ -n "$has_language" ] || has_source_suffix "$argument" || return
      first_source=${first_source:-$argument}
    fi
    at=$((at + 1)) previous=$argument
  done
  [ -n "$first_source" ]
}

# Sets $ir to the file for the source $2 at position $1. The driver names its output after it.
name_ir() {
  ir=${2##*/}
  ir=$tmp/$1/${ir%.*}.ll
}

# Runs the front end on the source at $position, or the back end on those in $replaced. Each
# argument keeps its place, and of flags that contradict each other the last counts.
run_end() {
  end=$1 at=0
  shift
  for argument; do
    [ "$at" != 0 ] || set --
    if [ "$end" = front ]; then
      [ "$at" = "$position" ] || ! among "$at" "$sources" || argument=-w
    elif among "$at" "$replaced"; then
      name_ir "$at" "$argument" && argument=$ir
    elif among "$at" "$languages"; then
      case $argument in -x*) argument=-xnone ;; *) argument=none ;; esac
    fi
    set -- "$@" "$argument"
    at=$((at + 1))
  done
  [ "$dependencies" = 0 ] || set -- "$@" -MF "$tmp/dependencies"
  if [ "$end" = front ]; then
    [ "$lowers_level" = 0 ] || set -- "$@" -O2
    # A precompiled header would refuse another level. The run as typed still checks it.
    [ "$pch" = 0 ] || set -- "$@" -Xclang -fno-validate-pch
    set -- "$@" -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm -o "$ir"
  fi
  command "$@" -w -Qunused-arguments </dev/null 2>/dev/null
}

# Replaces the IR in $ir. It returns 3 if polly-opt found nothing to do, and else sets $cause.
optimize_ir() {
  set -- "--passes=${STRIDE_PASSES:-polly-canonicalize,polly-opt}"
  case $1 in *polly-opt*) set -- "$1" --expect 'polly-opt.regions>=1' ;; esac
  opt "$@" --language=llvm -S "$ir" -o "$ir" </dev/null >/dev/null 2>"$tmp/log" && return
  [ $? != 3 ] || return 3
  cause='the service failed'
  while IFS= read -r line; do
    case $line in *'error: '*) cause=${line#*error: } && break ;; esac
  done <"$tmp/log"
  return 1
}

# Sets $replaced to the positions of the sources for which IR stands in, or fails with a $cause.
optimize_sources() {
  need_folder
  position=0 replaced=
  for input; do
    if among "$position" "$sources"; then
      name_ir "$position" "$input"
      cause='the compiler does not emit LLVM IR'
      mkdir -- "$tmp/$position" && run_end front "$@" >/dev/null && [ -f "$ir" ] || return
      optimize_ir
      case $? in 0) replaced="$replaced $position" ;; 3) ;; *) return 1 ;; esac
    fi
    position=$((position + 1))
  done
  # The back end runs without -x, so no source that needs it can stay.
  [ -z "$replaced" ] || [ -z "$languages" ] || replaced=$sources
}

# A command that fails has its own message, which ours would only hide.
compile_without() {
  command "$@" || return
  say "compiled ${first_source:+$first_source }without Stride: $cause"
}

compile_with() {
  command "$@" >"$tmp/stdout" || return
  run_end back "$@" >"$tmp/stdout" && return
  # A compiler that fails removes its output.
  command "$@" >"$tmp/stdout" 2>/dev/null || return
  say "compiled $first_source without Stride: the compiler cannot build the result; it may be too old, or need -lgomp"
}

# Fails with a $cause if there is no plan. A service that has frozen costs only a few seconds.
fetch_plan() {
  for argument; do pass_on "$argument"; done
  max_time=10
  post /v1/command/cc --form-string "arguments=$arguments" || return
  max_time=90 cause="the reply is not Stride's"
  read_plan
}

launch() {
  case ${1--} in
    -[hV] | --[hV] | -help | --help | -version | --version)
      main "$1"
      return
      ;;
    -*) fail 2 'cc needs a compiler and its arguments; see --help' ;;
  esac
  [ -n "$retry_given" ] || retry_for=5
  first_source=
  if ! may_optimize "$@"; then
    command "$@"
  elif ! fetch_plan "$@"; then
    compile_without "$@"
  elif ! plan_fits "$@"; then
    command "$@"
  elif ! optimize_sources "$@"; then
    compile_without "$@"
  elif [ -z "$replaced" ]; then
    command "$@"
  else
    compile_with "$@"
    code=$?
    [ ! -s "$tmp/stdout" ] || cat -- "$tmp/stdout"
    return "$code"
  fi
}
