launch() { "$@"; }
