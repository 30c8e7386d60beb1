"""Confining this process on Linux: Landlock guards the files, and a seccomp filter all the rest.

Neither needs root or a namespace, so both work in a container. Both pass to every child process,
and neither can be lifted.
"""

import errno
import fcntl
import os
import pwd
import socket
import termios
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

import landlock
import pyseccomp as seccomp
from landlock import FSAccess
from pyseccomp import EQ, MASKED_EQ, Arg

# These system calls act only on the process itself, or on files that Landlock guards. Any that is
# not named in this module fails: so root can use none of its powers, and no child leaves the group.
_HARMLESS = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile
    copy_file_range close dup dup2 dup3 pipe pipe2 eventfd2 flock fsync fdatasync
    ftruncate fadvise64 stat lstat fstat newfstatat statx statfs fstatfs access faccessat
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink
    unlinkat rename renameat renameat2 recvfrom recvmsg getsockname getsockopt shutdown
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    brk mmap munmap mremap mprotect madvise msync mbind get_mempolicy membarrier
    fork vfork clone execve wait4 waitid exit exit_group futex rseq set_robust_list set_tid_address
    arch_prctl sched_yield sched_getaffinity sched_getparam sched_getscheduler getcpu
    sched_get_priority_min sched_get_priority_max getpriority getrlimit getrusage times
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    restart_syscall alarm pause getitimer setitimer nanosleep clock_nanosleep clock_gettime
    clock_getres gettimeofday time getrandom uname sysinfo getpid getppid gettid getpgrp getpgid
    getsid getuid geteuid getresuid getgid getegid getresgid getgroups
"""
# Landlock does not guard a file's mode. These succeed and do nothing, so that shutil.copy works.
_IGNORED = "chmod fchmod fchmodat"
_FCNTL = "F_DUPFD F_DUPFD_CLOEXEC F_GETFD F_SETFD F_GETFL F_SETFL F_GETLK F_SETLK F_SETLKW"
_IOCTL = "FIOCLEX FIONCLEX FIONBIO FIONREAD TCGETS TIOCGWINSZ"
_OWN_STATE = [f"/proc/self/{name}" for name in ("maps", "stat", "statm", "status")]


def confine(readable: Sequence[str], hidden: Sequence[str], user: str | None) -> None:
    """Hold this process to its working folder. It must have one thread, and lead its group.

    As another `user` it is held by the files' own permissions, and so can do without Landlock.
    """
    account = pwd.getpwnam(user) if user else None
    with suppress(Exception) if account else nullcontext():
        _guard_files(readable, hidden)
    if account:
        _become(account)
    _filter_calls()


def _guard_files(readable: Sequence[str], hidden: Sequence[str]) -> None:
    rules = landlock.Ruleset()
    rules.allow(".")
    rules.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    rules.allow(*filter(os.path.isdir, readable), rules=FSAccess.READ_DIR)
    files = [part for place in readable for part in _without(hidden, place)]
    files += filter(os.path.exists, _OWN_STATE)
    rules.allow(*files, rules=FSAccess.READ_FILE | FSAccess.EXECUTE)
    rules.apply()


def _without(hidden: Sequence[str], place: str) -> Iterator[str]:
    """Landlock can only allow, so a folder that holds a hidden one is allowed part by part."""
    if any(path.startswith(f"{place}/") for path in hidden):
        for entry in os.scandir(place):
            if not entry.is_symlink():  # a rule for it would be one for where it leads
                yield from _without(hidden, entry.path)
    elif place not in hidden:
        yield place


def _become(account: pwd.struct_passwd) -> None:
    for path in [Path(), *Path().rglob("*")]:
        os.chown(path, account.pw_uid, account.pw_gid)
    os.setgroups([])
    os.setgid(account.pw_gid)
    os.setuid(account.pw_uid)


def _filter_calls() -> None:
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))  # libraries then try an older call
    calls.add_rule(seccomp.ERRNO(errno.EACCES), "socket")
    for name in _IGNORED.split():
        calls.add_rule(seccomp.ERRNO(0), name)
    for name, *conditions in _allowed_calls():
        calls.add_rule(seccomp.ALLOW, name, *conditions)
    calls.load()


def _allowed_calls() -> Iterator[tuple[Any, ...]]:
    """Each is a name, and any conditions on the arguments, which are counted from 0."""
    yield from ((name,) for name in _HARMLESS.split())
    # A signal may go only to the kernel itself. Other uses of fcntl and ioctl could send one too.
    yield from ((name, Arg(0, EQ, os.getpid())) for name in ("kill", "tgkill"))
    yield from (("fcntl", Arg(1, EQ, getattr(fcntl, name))) for name in _FCNTL.split())
    yield from (("ioctl", Arg(1, EQ, getattr(termios, name))) for name in _IOCTL.split())
    yield "prlimit64", Arg(2, EQ, 0)  # to read a limit, and set none
    # asyncio needs a pair of sockets. A pair of this kind reaches nothing but each other.
    yield "socketpair", Arg(0, EQ, socket.AF_UNIX), Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)
    yield "sendto", Arg(4, EQ, 0)
    # Before Linux 6.2, Landlock lets a file be emptied by opening it other than for writing.
    for name, flags in [("open", 1), ("openat", 2)]:
        yield name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0)
        yield name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_WRONLY)
        yield name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_RDWR)
