"""Links that open the course on Binder or on a JupyterHub, made from a git remote.

A remote's address can hold a password or a token. So a link is built from the host and the path
alone, and no message repeats an address.
"""

import re
import subprocess
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from vsm_lessons.course.workspace import lessons
from vsm_lessons.errors import InputError

_HOST = r"(?P<host>[\w-]+(?:\.[\w-]+)*)"
_PATH = r"(?P<path>[\w.~%+/-]*)"
_URL = re.compile(
    rf"(?P<scheme>https?|git|(?:git\+)?ssh)://(?:[^/]*@)?{_HOST}(?P<port>:\d+)?"
    rf"(?:/{_PATH})?(?:[?#][^@]*)?",
    re.IGNORECASE,
)
_SCP = re.compile(rf"(?:[^/]*@)?{_HOST}:(?!//){_PATH}")  # git@host:path
_SAME_HOST = {
    "www.github.com": "github.com",
    "ssh.github.com": "github.com",
    "www.gitlab.com": "gitlab.com",
    "altssh.gitlab.com": "gitlab.com",
}


@dataclass(frozen=True)
class Repository:
    site: str
    path: str

    @property
    def address(self) -> str:
        return f"{self.site}/{self.path}"

    @property
    def name(self) -> str:
        return self.path.removesuffix(".git")


def repository(address: str) -> Repository:
    """Where anybody can clone from. An ssh remote is taken to have the same path over https.

    >>> repository("git@example.org:class/course.git").address
    'https://example.org/class/course.git'
    """
    found = _URL.fullmatch(address) or _SCP.fullmatch(address)
    if not found or "." not in found["host"] or not (found["path"] or "").strip("/"):
        raise InputError(
            "The remote is a folder, an ssh alias or some other address that a link cannot use. "
            "Give the public one: vsm links https://HOST/OWNER/NAME"
        )
    host, scheme = found["host"].lower(), found.groupdict().get("scheme", "ssh").lower()
    host = _SAME_HOST.get(host, host)
    site = f"{scheme}://{host}{found['port'] or ''}" if "http" in scheme else f"https://{host}"
    return Repository(site, found["path"].strip("/"))


def remote_address(remote: str | None = None) -> str:
    """The address of a remote of the current folder: the one named, or origin, or the only one."""
    if remote and ":" in remote:
        return remote
    names = _git("remote").split()
    if not names:
        raise InputError(
            "This repository has no remote, so there is nothing to link to. "
            "Publish it, then: git remote add origin ADDRESS"
        )
    remote = remote or (names[0] if len(names) == 1 else "origin")
    if remote not in names:
        raise InputError(f"Name one of this repository's remotes: {', '.join(names)}.")
    return _git("remote", "get-url", "--", remote).strip()


def binder_link(repo: Repository, branch: str | None = None) -> str:
    host = repo.site.partition("://")[2]
    where = {
        "github.com": f"gh/{repo.name}",
        "gitlab.com": f"gl/{quote(repo.name, safe='')}",
    }.get(host, f"git/{quote(repo.address, safe='')}")
    query = urlencode({"urlpath": f"lab/tree/{lessons()[0].name}"})
    return f"https://mybinder.org/v2/{where}/{quote(branch or 'HEAD', safe='')}?{query}"


def nbgitpuller_link(repo: Repository, hub: str, branch: str | None = None) -> str:
    """`hub` may be the address of any page of the hub, as copied from a browser."""
    found = _URL.fullmatch(re.split(r"(?<!/)/(?:hub|user)(?:/|$)", hub)[0])
    if not found or not found["scheme"].lower().startswith("http"):
        raise InputError("Give the hub's address as a browser shows it: --hub https://HOST")
    base = f"{found['scheme']}://{found['host']}{found['port'] or ''}/{found['path'] or ''}"
    folder = repo.name.rpartition("/")[2]
    query = {"repo": repo.address, "urlpath": f"lab/tree/{folder}/notebooks/{lessons()[0].name}"}
    query |= {"targetPath": folder} | ({"branch": branch} if branch else {})
    return f"{base.rstrip('/')}/hub/user-redirect/git-pull?{urlencode(query)}"


def _git(*arguments: str) -> str:
    try:
        return subprocess.check_output(
            ["git", *arguments], stderr=subprocess.DEVNULL, encoding="utf-8", errors="replace"
        )
    except (FileNotFoundError, subprocess.CalledProcessError):
        raise InputError(
            "git is missing, or finds no repository here. Run this in your clone of the course, "
            "or give its address: vsm links https://HOST/OWNER/NAME"
        ) from None
