# Publishes the run lessons, and the notebooks that the Colab links open.
# In the repository's settings, set Pages' source to "GitHub Actions".
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: site

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
          cache-dependency-path: requirements.txt
      - run: python -m pip install -r requirements.txt .
      - run: vsm data fetch minilm reranker # or lessons 11 and 12 would show recorded outputs
      - run: vsm export html -o site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - run: sudo apt-get update && sudo apt-get install -y fonts-liberation # for the diagrams
      - run: vsm export learner --standalone -o colab
      - run: vsm export learner --standalone --no-solutions -o colab/no-solutions
      - uses: actions/upload-artifact@v4
        with:
          name: colab
          path: colab
          retention-days: 1

  colab:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions: # only this job, which runs none of the course's code or dependencies
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: colab
          path: built
      - name: Put the notebooks in place of the branch colab-notebooks
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git init --quiet # outside the download, so that nothing in that is git's own
          git --work-tree=built add -- '*.ipynb'
          git -c user.name="github-actions[bot]" -c user.email="github-actions[bot]@users.noreply.github.com" \
            commit --quiet --message "Standalone notebooks of $GITHUB_SHA"
          gh auth setup-git
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" HEAD:refs/heads/colab-notebooks

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions: # only this job, which runs none of the course's code or dependencies
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
