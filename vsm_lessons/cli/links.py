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
    no_solutions: Annotated[
        bool, typer.Option("--no-solutions", help="Colab opens the edition without solutions.")
    ] = False,
    as_json: common.JsonOption = False,
) -> None:
    """Make Binder, Colab and nbgitpuller links from the git remote.

    The repository must be public. That is not checked, since nothing here uses the network.
    """
    from vsm_lessons.publishing.links import (
        COLAB_BRANCH,
        binder_link,
        colab_links,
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
    if colab := colab_links(repo, solutions=not no_solutions):
        common.say(
            f"The Colab links open the branch {COLAB_BRANCH}, which the Site workflow writes."
        )
    else:
        common.say(
            "Colab has links only to GitHub. Hand out files: vsm export learner --standalone"
        )
    if as_json:
        common.print_json(made | {"colab": colab})
    else:
        made |= {f"colab {number}": link for number, link in colab.items()}
        for name, link in made.items():  # not as a table, which would cut a long link short
            print(f"{name:<12} {link}")
