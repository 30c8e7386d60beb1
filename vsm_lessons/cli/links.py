"""`vsm links`: what to send to a class."""

from typing import Annotated

import typer

from vsm_lessons.cli import common


def links(
    remote: Annotated[
        str | None,
        typer.Argument(metavar="[REMOTE]", help="A remote's name or address; origin by default."),
    ] = None,
    hub: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A JupyterHub that has nbgitpuller.")
    ] = None,
    branch: Annotated[
        str | None, typer.Option(metavar="NAME", help="Instead of the remote's default branch.")
    ] = None,
    as_json: common.JsonOption = False,
) -> None:
    """Make Binder and nbgitpuller links from the git remote.

    The repository must be public. That is not checked, since nothing here uses the network.
    """
    from vsm_lessons.publishing.links import (
        binder_link,
        nbgitpuller_link,
        remote_address,
        repository,
    )

    repo = repository(remote_address(remote))
    made = {"repository": repo.address, "binder": binder_link(repo, branch)}
    if hub is None:
        common.say("For an nbgitpuller link too, add --hub and your JupyterHub's address.")
    else:
        made["nbgitpuller"] = nbgitpuller_link(repo, hub, branch)
    if as_json:
        common.print_json(made)
    else:
        for name, link in made.items():  # not as a table, which would cut a long link short
            print(f"{name:<12} {link}")
