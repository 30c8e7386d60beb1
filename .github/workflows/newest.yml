# Warns of a release that breaks the course, before the pins are renewed or `pip install` meets it.
name: Newest dependencies

on:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      OPENBLAS_NUM_THREADS: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13" # the newest for which gensim, an oracle, is installed
      # Not through start.py, which installs the pins.
      - run: python -m pip install --upgrade --upgrade-strategy eager --editable ".[test,dev]"
      - run: python -m pip freeze
      - run: python -m pytest -q -n auto
