#!/bin/sh
# Runs each file of browser tests. They play in real time among random monsters, so one that fails is run once more.
again=
for file in tests/browser/*.test.ts; do
  tsx --test "$file" && continue
  echo "$file failed, and is run once more." >&2
  tsx --test "$file" || exit 1
  again="$again $file"
done
[ -z "$again" ] || echo "Passed only at the second try, so look for a race in:$again" >&2
