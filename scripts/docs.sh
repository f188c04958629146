#!/usr/bin/env bash
# Builds the manual and the API reference as one site. Any warning, such as a broken link, fails it.
export THRAND_BACKEND=CPP # Nothing is compiled, so there is no GPU to look for.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_tool doxygen doxygen
need_wheels site sphinx==8.2.3 myst-parser==4.0.1 breathe==4.36.0 furo==2025.12.19
if grep -rn '^inline namespace' include/thrand; then
  echo "Doxygen would leave these out. Write 'namespace thrand::inline NAME'." >&2
  exit 1
fi
rm -rf build/site build/site-xml build/site-source
doxygen tools/site/Doxyfile
mkdir build/site-source
cp -r docs examples CHANGELOG.md CONTRIBUTING.md LICENSE NOTICE build/site-source
cp README.md build/site-source/index.md
"$tools/site/bin/sphinx-build" --quiet --fail-on-warning --conf-dir tools/site \
  --doctree-dir build/site-source/.doctrees build/site-source build/site
echo "The site is at build/site/index.html"
