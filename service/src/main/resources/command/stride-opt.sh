#!/bin/sh
# stride-opt: runs passes on LLVM IR or MLIR in a Stride service. Try --help.
#
# The service understands the flags. This script sends it the arguments and the files that they
# name, and gets back what to print and write. It reads only the flags that say where the service
# is and where results go, so a reply cannot choose a file or a command. The exit codes are in --help.
# Starting a program takes as long as a compilation, so the usual run starts only curl.
#
# shellcheck disable=SC2030,SC2031 # Each subshell is meant to have a folder of its own in $tmp.

set -u

server=${STRIDE_SERVER:-http://localhost:8080}
key=${STRIDE_API_KEY:-}
retry_for=120
retry_given=
max_time=900
cause=
newline='
'

say() {
  printf 'stride-opt: %s\n' "$1" >&2
}

fail() {
  say "error: $2"
  exit "$1"
}

is_number() {
  case $1 in '' | *[!0-9]* | 0?* | ???????????*) return 1 ;; esac
}

# Sets $escaped to a text in double quotes, with a backslash before each quote and backslash.
escape() {
  escaped='' rest=$1
  while plain=${rest%%[\"\\]*} && [ "$plain" != "$rest" ]; do
    rest=${rest#"$plain"}
    escaped=$escaped$plain\\${rest%"${rest#?}"}
    rest=${rest#?}
  done
  escaped=\"$escaped$rest\"
}

# Sets $quoted to a file's name as curl's -F takes it.
quote() {
  case $1 in /*) escape "$1" ;; *) escape "./$1" ;; esac
  quoted="@$escaped;filename=file"
}

# Makes sure that $tmp is a private folder, which is removed at the end.
need_folder() {
  attempt=0
  until [ -n "$tmp" ]; do
    folder=${TMPDIR:-/tmp}/stride-opt.$$.$attempt attempt=$((attempt + 1))
    if mkdir -m 700 -- "$folder" 2>/dev/null; then
      tmp=$folder
    elif [ "$attempt" = 20 ]; then
      fail 2 "cannot make a folder in ${TMPDIR:-/tmp}; see TMPDIR"
    fi
  done
}

# A CI system may pad a secret, or set one that it does not have to blanks.
check_connection() {
  key=${key#"${key%%[![:space:]]*}"}
  key=${key%"${key##*[![:space:]]}"}
  case $key in *[![:graph:]]*) fail 2 'an API key has only visible ASCII characters' ;; esac
  case $server in http://?* | https://?*) ;; *) fail 2 'the server must be a URL such as http://localhost:8080' ;; esac
  is_number "$retry_for" || fail 2 '--retry-for takes a number of seconds'
  while [ "${server%/}" != "$server" ]; do server=${server%/}; done
}

# Takes the headers off $reply, those of a proxy and of 100 Continue too. Sets $http to the status,
# and $pause to the seconds that the service asks us to wait.
read_headers() {
  http=0 pause=1
  while case $reply in HTTP/*) ;; *) false ;; esac do
    headers=${reply%%"$newline"?"$newline"*}
    [ "$headers" != "$reply" ] || break
    reply=${reply#*"$newline"?"$newline"}
    http=${headers#* }
    http=${http%%[![:digit:]]*}
    case $headers in *"$newline"[Rr]etry-[Aa]fter:\ [1-9]*)
      seconds=${headers#*"$newline"[Rr]etry-[Aa]fter: }
      ! is_number "${seconds%%[![:digit:]]*}" || pause=${seconds%%[![:digit:]]*}
      ;;
    esac
  done
}

# post ROUTE CURL_ARGS... leaves the body of a 200 in $reply. Otherwise it sets $cause, and returns
# the exit code. The key goes through standard input, which no process list shows.
post() {
  route=$1 waited=0
  shift
  while :; do
    # The dot keeps the shell from dropping the last line ends.
    reply=$(
      exec curl -q -s -g --proto =http,https --connect-timeout 10 --max-time "$max_time" -H @- -i -w . \
        "$@" --url "$server$route" <<EOF
${key:+Authorization: Bearer $key}
EOF
    ) || {
      cause="curl failed with code $?"
      host=${server#*://}
      host=${host%%/*}
      cause="no answer from ${host##*@}: $cause; see --server"
      return 7
    }
    reply=${reply%.}
    read_headers
    case $http in 429 | 503) ;; *) break ;; esac
    waited=$((waited + pause))
    [ "$waited" -le "$retry_for" ] || break
    sleep "$pause"
  done
  cause="the server answered with status $http"
  case $http in
    200) return 0 ;;
    401 | 403) cause='the service needs a valid API key; set STRIDE_API_KEY or --api-key' && return 8 ;;
    413) cause='it is larger than the service takes' && return 1 ;;
    408 | 504) return 6 ;;
    429 | 503) cause="the service stayed busy (status $http); see --retry-for" && return 7 ;;
    500) return 9 ;;
    *) cause="$cause, and not as Stride does" && return 7 ;;
  esac
}

# convert TOOL text|binary FROM TO runs one of the user's own tools. It returns 127 if there is none.
convert() {
  for tool in "$1" "$1-@LLVM_VERSION@" ''; do
    [ -n "$tool" ] || return 127
    command -v "$tool" >/dev/null && break
  done
  case $1:$2 in
    mlir-opt:text) set -- "$3" "$4" --allow-unregistered-dialect --mlir-print-debuginfo ;;
    mlir-opt:binary) set -- "$3" "$4" --allow-unregistered-dialect --emit-bytecode ;;
    *) set -- "$3" "$4" ;;
  esac
  from=$1 to=$2
  shift 2
  "$tool" "$@" -o - <"$from" >"$to" || return 1
}

# Copies the next $1 bytes of the reply to standard output.
take() {
  [ "$1" = 0 ] || dd bs="$1" count=1 2>/dev/null
}

# write FILE COMMAND... gives a file, or standard output for -, what the command prints.
write() {
  file=$1
  shift
  case $file in
    -) "$@" ;;
    ?*/*) { [ -d "${file%/*}" ] || mkdir -p -- "${file%/*}"; } && "$@" >"$file" ;;
    *) "$@" >"$file" ;;
  esac || fail 2 "cannot write $file"
}

# Writes the result as bitcode or bytecode. The file is not touched unless the tool succeeds.
write_binary() {
  take "$2" >"$tmp/text"
  convert "$1" binary "$tmp/text" "$tmp/binary"
  case $? in
    0) write "$destination" cat -- "$tmp/binary" ;;
    127) fail 2 "writing this result needs $1 on the PATH; install it, or ask for text with -S" ;;
    *) fail 2 "$1 cannot read the result; it may be older than version @LLVM_VERSION@" ;;
  esac
}

# Does what the reply says, and returns its exit code. If it asks for an input as text, this sets
# $decoder instead. The usual reply is nothing but a result.
obey() {
  decoder=
  case $reply in
    "stride-opt 1${newline}result$newline"*) write "$destination" printf %s "${reply#*result"$newline"}" ;;
    *) need_folder && write "$tmp/reply" printf %s "$reply" && obey_lines ;;
  esac
}

# Each line has a word and a number, and most are followed by that many bytes.
obey_lines() {
  if read -r word number && [ "$word $number" = 'stride-opt 1' ]; then
    while read -r word number && is_number "$number"; do
      case $word in
        stdout) write - take "$number" ;;
        stderr) take "$number" >&2 ;;
        text) write "$destination" take "$number" ;;
        llvm-as | mlir-opt) write_binary "$word" "$number" ;;
        sarif) write "${sarif:-/dev/null}" take "$number" ;;
        junit) write "${junit:-/dev/null}" take "$number" ;;
        outcome) take "$number" >"$tmp/outcome" ;;
        jobs) jobs=$number ;;
        bitcode) decoder=llvm-dis which=$number && return ;;
        bytecode) decoder=mlir-opt which=$number && return ;;
        exit) return "$number" ;;
        *) break ;;
      esac
    done
  fi
  fail 7 "the reply is cut short, or is not Stride's"
} <"$tmp/reply"

# ask STEP CURL_ARGS... sends the arguments, and what the step needs.
ask() {
  step=$1
  shift
  post /v1/command --form-string "arguments=$arguments" --form-string "step=$step" --form-string "directory=${PWD:-/}" "$@"
}

# Sets $part to the form's part for an input, and $source to a regular file that holds it.
open_input() {
  source=$1 part=
  if [ "$1" = - ]; then
    need_folder && source=$tmp/input$2 && cat >"$source"
  elif [ ! -e "$1" ]; then
    part=error=missing
  elif [ ! -r "$1" ] || [ -d "$1" ]; then
    part=error=unreadable
  elif [ ! -f "$1" ]; then
    need_folder && source=$tmp/input$2 && cat <"$1" >"$source"
  fi
  [ -n "$part" ] || { quote "$source" && part=input=$quoted; }
}

# Sets $part to the text of a binary input, or to the reason why there is none.
decode() {
  convert "$decoder" text "$1" "$tmp/decoded$which"
  case $? in
    0) quote "$tmp/decoded$which" && part=input=$quoted ;;
    127) part=error=no-$decoder ;;
    *) part=error=undecodable ;;
  esac
}

# send STEP FILE [FILE] compiles one file or compares two, and returns the exit code.
send() {
  sending=$1 name1=$2 name2=${3:-} part2='' source2=''
  open_input "$2" 1 && part1=$part source1=$source
  [ $# = 2 ] || { open_input "$3" 2 && part2=$part source2=$source; }
  for _ in input1 input2 too-large text; do
    set -- --form-string "name=$name1" --form-string "relative=$relative" -F "$part1"
    [ -z "$part2" ] || set -- "$@" --form-string "name=$name2" -F "$part2"
    ask "$sending" "$@"
    code=$?
    case $code in
      0) ;;
      1) part1=error=too-large part2=${part2:+$part1} && continue ;;
      *) fail "$code" "$cause" ;;
    esac
    obey
    code=$?
    [ -n "$decoder" ] || return "$code"
    case $which in
      1) decode "$source1" && part1=$part ;;
      *) decode "$source2" && part2=$part ;;
    esac
  done
  fail 7 "the reply is not Stride's"
}

# Asks for a step that has no input, and returns the exit code.
confer() {
  ask "$@" || fail "$?" "$cause"
  obey
}

# add_file PATH NAME_IN_OUTPUT_FOLDER appends to the list of files. Only the count is evaluated.
add_file() {
  files=$((files + 1))
  eval "path_$files=\$1 relative_$files=\$2"
}

# add_folder FOLDER PREFIX adds the files of IR anywhere under a folder.
add_folder() {
  for entry in "$1"/* "$1"/.[!.]* "$1"/..?*; do
    if [ -d "$entry" ]; then
      if [ -L "$entry" ]; then
        case $(cd -P -- "$1" && pwd)/ in
          "$(cd -P -- "$entry" && pwd)"/*) fail 2 "the link $entry leads to a folder that holds it" ;;
        esac
      fi
      add_folder "$entry" "$2${entry##*/}/"
    elif [ -e "$entry" ] || [ -L "$entry" ]; then
      case $entry in @IR_FILES@) add_file "$entry" "$2${entry##*/}" ;; esac
    fi
  done
}

add_argument() {
  if [ "$1" = - ]; then
    add_file - stdin
  elif [ -d "$1" ]; then
    has_folder=yes before=$files
    add_folder "${1%/}" ''
    [ "$files" != "$before" ] || fail 2 "there is no .ll, .mlir or .pto file under $1"
  else
    add_file "$1" "${1##*/}"
  fi
}

# Sets $path, $relative and $destination for the file with a number.
select_file() {
  path='' relative=''
  eval "path=\$path_$1 relative=\$relative_$1"
  destination=${output_folder:+$output_folder/$relative}
  destination=${destination:-$output}
}

# Prints what the oldest file that is under way has logged, once it is done.
collect() {
  collected=$((collected + 1))
  oldest=${running%% *}
  running=${running#* }
  wait "$oldest"
  code=$?
  [ ! -t 2 ] || printf '\r\033[K' >&2
  [ ! -s "$tmp/$collected/log" ] || cat -- "$tmp/$collected/log" >&2
  [ ! -t 2 ] || [ "$collected" = "$files" ] || printf '%s/%s' "$collected" "$files" >&2
  case $code in 7 | 8) exit "$code" ;; 0) ;; *) local_failure=$code ;; esac
  [ ! -s "$tmp/$collected/outcome" ] || cat -- "$tmp/$collected/outcome" >>"$tmp/outcomes"
  rm -rf -- "${tmp:?}/$collected"
}

# Sends several files at once, each in a request of its own. A last request sums them up.
send_all() {
  need_folder
  index=0 collected=0 jobs=1 local_failure=0
  while [ "$index" -lt "$files" ]; do
    index=$((index + 1))
    select_file "$index"
    printf '%s\0' "$relative"
  done >"$tmp/files"
  destination=/dev/null
  quote "$tmp/files"
  confer begin -F "files=$quoted" || return
  index=0
  : >"$tmp/outcomes"
  exec 3<&0
  while [ "$index" -lt "$files" ]; do
    index=$((index + 1))
    select_file "$index"
    [ -n "$output_folder" ] || destination=/dev/null
    mkdir -- "$tmp/$index" || exit 2
    { tmp=$tmp/$index && send member "$path"; } <&3 2>"$tmp/$index/log" &
    running="$running$! "
    [ $((index - collected)) -lt "$jobs" ] || collect
  done
  while [ -n "$running" ]; do collect; done
  destination=/dev/null
  quote "$tmp/outcomes"
  confer finish -F "outcomes=$quoted"
  code=$?
  [ "$local_failure" = 0 ] || code=$local_failure
  return "$code"
}

pass_on() {
  escape "$1"
  arguments=$arguments$escaped
}

# Notes the value of one of the few flags that concern this side. The service never sees the key.
note_flag() {
  case $1 in
    o) output=$2 && pass_on "--o=result${2#"${2%.*}"}" && return ;;
    output-dir) output_folder=$2 ;;
    sarif) sarif=$2 ;;
    junit) junit=$2 ;;
    server) server=$2 && return ;;
    api-key) key=$2 && return ;;
    retry-for) retry_for=$2 retry_given=yes && return ;;
  esac
  pass_on "--$1=$2"
}

# Reads the flag in $1, and sets $used to the number of arguments that belong to it.
read_flag() {
  flag=${1#-}
  flag=${flag#-}
  used=1
  case $flag in
    *=*) note_flag "${flag%%=*}" "${flag#*=}" && return ;;
    h | help | V | version) mode=inform ;;
    @VALUE_FLAGS@)
      [ $# = 1 ] || { used=2 && note_flag "$flag" "$2" && return; }
      mode=inform
      ;;
  esac
  pass_on "$1"
}

# The service only counts the first few files. Without their names, and with only the extension of
# the output's, a build's command lines are all the same, and the service parses them once.
read_operand() {
  operands=$((operands + 1))
  case $operands:$mode:$1 in
    [1-4]:compare:* | [1-4]:*:- | 1:*:compare) pass_on "$1" ;;
    [1-4]:*) pass_on file ;;
  esac
  [ "$1:$reads_input" != -:yes ] || fail 2 'standard input can be read only once'
  [ "$1" != - ] || reads_input=yes
  case $mode:$operands:$has_flags:$1 in
    compile:1:yes:compare) mode=compare ;;
    compare:*) add_file "$1" '' ;;
    compile:*) add_argument "$1" ;;
  esac
}

main() {
  arguments='' reads_input='' mode=compile has_flags=yes operands=0 files=0 has_folder=
  output=- output_folder='' sarif='' junit='' destination=/dev/null relative=
  while [ $# -gt 0 ]; do
    used=1
    case $has_flags:$((operands > 0)):$1 in
      yes:0:cc)
        [ -z "$arguments" ] || fail 2 'only --server, --api-key and --retry-for may stand before cc'
        shift && check_connection && launch "$@"
        return
        ;;
      yes:?:--) has_flags=no && pass_on -- ;;
      yes:?:-?*) read_flag "$@" ;;
      *) read_operand "$1" ;;
    esac
    shift "$used"
  done
  check_connection
  [ "$mode:$files" != compile:0 ] || add_argument -
  case $mode:$files:$has_folder in
    compile:1:) send_one ;;
    compile:*) send_all ;;
    compare:2:) select_file 1 && set -- "$path" && select_file 2 && destination=/dev/null && send whole "$1" "$path" ;;
    *) confer check ;;
  esac
}

send_one() {
  select_file 1
  # Nobody should type a module only to be told that a flag was wrong.
  if [ "$path" = - ] && [ -t 0 ]; then confer check || return; fi
  send whole "$path"
}

# Runs the ordinary command with a folder of its own.
opt() {
  (
    tmp=$tmp/opt
    { [ -d "$tmp" ] || mkdir -- "$tmp"; } && main "$@"
  )
}

# The launcher of compilers goes here.

clean_up() {
  # shellcheck disable=SC2086 # The list holds process ids, which must be split.
  [ -z "$running" ] || { kill $running && wait; } 2>/dev/null
  [ -z "$tmp" ] || rm -rf -- "$tmp"
}

command -v curl >/dev/null || fail 2 'it needs curl on the PATH'
running='' tmp=''
trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM
main "$@"
