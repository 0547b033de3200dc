#!/bin/sh
# Gives the tests a Chromium: the one on PATH, else Debian's, else Playwright's own.
set -e
command -v chromium >/dev/null && exit
if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium >/dev/null
elif ! "$1" -m playwright install chromium; then
    echo "Missing: Chromium. Install it with: sudo apt-get install chromium" >&2
    exit 1
fi
