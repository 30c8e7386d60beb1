#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. It needs the network.
set -euo pipefail
cd "$(dirname "$0")/.."
source source/settings.sh
umask 022

if ! command -v uv >/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip libseccomp2
  python3 -m pip install --target tools uv
  PATH=$PWD/tools/bin:$PATH
fi

# The author's Python and libraries, so that a seed draws the same cases as it does for them.
export UV_PYTHON_INSTALL_DIR=$PWD/python UV_NO_CACHE=1
uv venv --python "$PYTHON_VERSION" venv
uv pip install --python venv --compile-bytecode -c source/constraints.txt source/*.whl "${LIBRARIES[@]}"
mkdir -p fetched
for name in "${FETCH[@]}"; do
  venv/bin/python -m vsm_lessons data fetch "$name"
done

# Students' code runs as another user. It gets none of the solutions, the lessons' included.
chmod -R go+rX fetched
chmod go= source venv/lib/python*/site-packages/vsm_lessons/notebooks
venv/bin/python -m vsm_lessons.grading.assignments.gradescope.autograder "source/$SOURCE"
