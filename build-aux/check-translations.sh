#!/bin/sh
# Fails if the template is stale, or if a translation is incomplete, fuzzy or has other
# placeholders or mnemonics than the English.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
fail() {
    echo "$1" >&2
    exit 1
}

# Comments and order vary with the version of gettext, so only the messages are compared.
messages() {
    msgcat --no-wrap --sort-output "$1" | grep -v -e '^#' -e '^$'
}
po/extract.py >"$scratch/fresh.pot"
messages "$scratch/fresh.pot" >"$scratch/fresh"
messages po/flagstone.pot | diff - "$scratch/fresh" || fail "The template is stale: run po/update"

# msgfmt 0.21 lets a singular form have any placeholders at all.
check_placeholders() {
    messages "$1" | sed -z 's/"\n"//g' | awk -v file="$1" '
        function within(some, all) {
            for (; match(some, /[{][^}]*[}]/); some = substr(some, RSTART + RLENGTH))
                if (!index(all, substr(some, RSTART, RLENGTH))) return 0
            return 1
        }
        /^msgid / { needed = allowed = $0 }
        /^msgid_plural / { allowed = allowed $0 }
        /^msgstr/ && !(within(needed, $0) && within($0, allowed)) {
            print file ": wrong placeholders in " $0
            wrong = 1
        }
        END { exit wrong }' >&2
}

for translation in po/*.po; do
    grep -qx "$(basename "$translation" .po)" po/LINGUAS || fail "po/LINGUAS lacks $translation"
    # Merging marks a changed plural as fuzzy, which msgcmp alone would miss.
    msgmerge --quiet --no-fuzzy-matching -o "$scratch/merged.po" "$translation" po/flagstone.pot
    msgcmp --no-fuzzy-matching "$scratch/merged.po" po/flagstone.pot ||
        fail "$translation is incomplete"
    msgfmt --check --check-accelerators=_ -o /dev/null "$translation"
    check_placeholders "$translation"
done
