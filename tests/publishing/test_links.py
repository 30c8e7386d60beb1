"""`vsm links`, on real git repositories. The expected forms are those in BinderHub's manual."""

import json
import shutil
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vsm_lessons.cli import main
from vsm_lessons.errors import InputError
from vsm_lessons.publishing.links import binder_link, nbgitpuller_link, repository
from vsm_lessons.support.paths import NOTEBOOKS


@pytest.mark.parametrize(
    ("address", "spec"),
    [
        ("https://github.com/owner/course", "gh/owner/course"),
        ("https://name:token@GitHub.com/owner/course.git/", "gh/owner/course"),
        ("git@github.com:owner/course.git", "gh/owner/course"),
        ("ssh://git@ssh.github.com:443/owner/course.git", "gh/owner/course"),
        ("git@gitlab.com:group/part/course.git", "gl/group%2Fpart%2Fcourse"),
        ("ssh://git@example.org:2222/a/b.git", "git/https%3A%2F%2Fexample.org%2Fa%2Fb.git"),
        ("https://example.org:8443/b?token=x", "git/https%3A%2F%2Fexample.org%3A8443%2Fb"),
        ("https://github.com.example.org/b", "git/https%3A%2F%2Fgithub.com.example.org%2Fb"),
    ],
)
def test_binder_links(address, spec):
    assert binder_link(repository(address)) == (
        f"https://mybinder.org/v2/{spec}/HEAD?urlpath=lab%2Ftree%2F00_start_here.ipynb"
    )


@pytest.mark.parametrize(
    "address",
    ["/srv/a.git", "../a", r"C:\a", "C:/a", "file:///a.b/c", "work:a/b", "https://example.org/"],
)
def test_an_address_that_nobody_else_could_use_is_refused(address):
    with pytest.raises(InputError, match="public one"):
        repository(address)


@given(
    st.sampled_from(
        [
            "https://{}@example.org/a/b.git",
            "https://first.last:{}@example.org/a/b.git",
            "ssh://first.last:{}@example.org/a/b.git",
            "first.last:{}@example.org:a/b.git",
            "https://example.org/a/b.git?token={}",
        ]
    ),
    *[st.text("1a.@:/#?%", max_size=4)] * 2,
)
def test_no_secret_reaches_a_link_or_a_message(form, before, after):
    address = form.format(f"{before}secret{after}")
    try:
        repo = repository(address)
        shown = binder_link(repo) + nbgitpuller_link(repo, address)
    except InputError as error:
        shown = str(error)
    assert "secret" not in shown


@pytest.mark.parametrize("page", ["", "/", "/hub/home", "/user/me/lab?token=x", "?token=x"])
@pytest.mark.parametrize("hub", ["https://hub", "https://hub.example.org:8000/jupyter"])
def test_an_nbgitpuller_link_opens_a_notebook_that_exists(hub, page):
    link = nbgitpuller_link(repository("git@example.org:a/b.git"), hub + page, "term/1")
    assert link.partition("?")[0] == f"{hub}/hub/user-redirect/git-pull"
    query = {name: value for name, (value,) in parse_qs(urlsplit(link).query).items()}
    assert (NOTEBOOKS.parent / query.pop("urlpath").removeprefix("lab/tree/b/")).is_file()
    assert query == {"repo": "https://example.org/a/b.git", "targetPath": "b", "branch": "term/1"}


@pytest.mark.skipif(not shutil.which("git"), reason="no git on PATH")
def test_the_command_follows_the_remotes(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))

    def git(line):
        subprocess.run(["git", *line.split()], check=True, capture_output=True)

    def refusal(*arguments):
        assert main(["links", *arguments]) == 1
        out, err = capsys.readouterr()
        assert not out and err.count("\n") == 1
        return err

    def links(*arguments):
        assert main(["links", "--json", *arguments]) == 0
        return json.loads(capsys.readouterr().out)

    assert "no repository" in refusal()
    assert links("git@example.org:z")["repository"] == "https://example.org/z"
    git("init")
    assert "no remote" in refusal()
    git("remote add one https://me:secret@example.org/one")
    assert links()["repository"] == "https://example.org/one"
    git("remote add two git@example.org:two")
    assert "one, two" in refusal()
    assert "/term%2F1?" in links("two", "--branch", "term/1")["binder"]
    git("remote add origin git@example.org:three")
    assert "three" in links("--hub", "https://hub.example.org")["nbgitpuller"]
    assert "--hub https://" in refusal("--hub", "hub.example.org")
