#!/bin/sh
# Installs man pages and shell completions: manuals.sh BINARY DATADIR
set -eu
case $2 in /*) data=${DESTDIR-}$2 ;; *) data=$MESON_INSTALL_DESTDIR_PREFIX/$2 ;; esac
LC_ALL=C "$1" write-manuals "$data"
