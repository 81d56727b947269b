#!/bin/sh
# install-missing.sh [--headless-browser | --browsers] [PACKAGE]...
# Installs those Debian or Ubuntu packages that are missing, and says which.
set -eu

is_debian() { grep -qsx 'ID=debian' /etc/os-release; }
has() { command -v "$1" >/dev/null; }

node_library=libatomic1 # for Playwright's own Node.js

# Ubuntu's Chromium is a snap and has no headless shell, so Playwright's own build is used there.
playwright_browser=""
case "${1-}" in
--headless-browser)
    shift
    set -- "$node_library" "$@"
    if has chromium-headless-shell || { is_debian && has chromium; }; then :
    elif is_debian; then set -- chromium-headless-shell fonts-dejavu-core "$@"
    else playwright_browser=chromium; fi ;;
--browsers)
    shift
    set -- "$node_library" "$@"
    if is_debian; then set -- chromium-headless-shell chromium "$@"
    else playwright_browser=chromium; fi ;;
esac

if has apt-get; then
    missing=""
    for package; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing="$missing $package"
    done
    if [ -n "$missing" ]; then
        sudo=""
        if [ "$(id -u)" != 0 ]; then
            has sudo || { echo "Run this as root, then try again: apt-get install$missing" >&2; exit 1; }
            sudo=sudo
        fi
        echo "Installing system packages${sudo:+ with sudo}:$missing"
        $sudo apt-get update -qq || echo "Some package lists could not be updated; trying with those at hand." >&2
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $missing >/dev/null
    fi
elif [ $# != 0 ]; then
    echo "There is no apt-get here. Make sure that you have your system's versions of: $*" >&2
fi

if [ -n "$playwright_browser" ]; then
    stamp=".venv/installed-$playwright_browser-$(.venv/bin/playwright --version | tr -cd 0-9.)"
    if [ ! -e "$stamp" ]; then
        echo "Installing Playwright's $playwright_browser and the system libraries that it needs"
        .venv/bin/playwright install $(has apt-get && echo --with-deps) "$playwright_browser"
        touch "$stamp"
    fi
fi
