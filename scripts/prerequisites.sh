#!/bin/sh
# Names everything that is missing, each with the line that installs it.
python=$1
status=0

missing() { # what, on Debian and Ubuntu, on macOS
    if [ "$(uname)" = Darwin ]; then line="brew install $3"; else line="sudo apt-get install $2"; fi
    echo "Missing: $1. Install it with: $line" >&2
    status=1
}

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    missing "Python 3.11 or later (or name it: make PYTHON=python3.12)" "python3 python3-venv" python
elif ! "$python" -c 'import ensurepip' 2>/dev/null; then
    missing "Python's venv module" python3-venv python
fi
java=$("${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')
[ "${java:-0}" -ge 17 ] || missing "a JDK, 17 or later" default-jdk "--cask temurin@21"
command -v mvn >/dev/null || missing Maven maven maven
exit $status
