"""Making word vectors from the learner's corpus, and keeping them."""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from vsm_lessons import plots
from vsm_lessons.datasets.keeping import keep_vectors
from vsm_lessons.errors import InputError
from vsm_lessons.explorers import controls
from vsm_lessons.explorers.frame import Explorer
from vsm_lessons.explorers.own.choosing import Chooser
from vsm_lessons.explorers.own.current import VECTORS, CurrentCorpus
from vsm_lessons.explorers.own.exam import scores_to_keep
from vsm_lessons.explorers.own.follower import Follower
from vsm_lessons.explorers.view import Panels, chips, note
from vsm_lessons.glove import Settings


def training(current: CurrentCorpus, settings: Settings) -> Follower:
    """Train GloVe. The explorers below use these vectors."""
    current.use(settings)

    def build() -> Explorer:
        used = current.settings
        vectors, losses = current.study.train(used)
        counts = current.study.corpus.frequencies()
        kept = counts[vectors.words]
        summary = (
            f"{len(vectors):,} of the {len(counts):,} different terms have a vector. They make up "
            f"{kept.sum() / counts.sum():.0%} of the tokens. Settings: dim {used.dim}, window "
            f"{used.window}, epochs {used.epochs}, min_count {used.min_count}."
        )
        loss = plots.lines(pd.Series(losses, range(1, len(losses) + 1)), x="epoch", y="loss")
        loss.layout.height = 260
        loss.layout.xaxis.dtick = len(losses) // 10 + 1
        views: dict[str, Any] = {
            "the loss": loss,
            "the rarest words with a vector": chips(kept.index[-40:].tolist()),
            "the commonest words without": chips(
                counts.drop(kept.index).nlargest(40).index.tolist()
            ),
        }
        return Explorer(
            "Training",
            lambda show: [summary, views[show]],
            show=controls.choice("Show", list(views)),
        )

    return Follower(current, "Training", VECTORS, build)


def save(current: CurrentCorpus, folder: str | Path = "my-vectors") -> Follower:
    """A button that writes the vectors, questions and scores to a new folder within `folder`."""

    def build() -> Explorer:
        ready = f"Ready to save {len(current.study.train(current.settings).vectors):,} words."
        saved: list[Path] = []
        last_saved = ""

        def write() -> None:
            nonlocal last_saved
            box.view.show(["Saving…"])
            vectors, losses = current.study.train(current.settings)
            about = current.loaded.about() | {
                "settings": asdict(current.settings),
                "losses": losses,
            }
            questions = current.asked(current.questions)
            with suppress(InputError):  # questions with a slip in them are kept too
                about["scores"] = scores_to_keep(current, questions)
            if last_saved == repr((about, questions)) and saved[-1].is_dir():
                return  # a second press, with nothing new to save
            saved.append(keep_vectors(vectors, folder, current.name, about, questions))
            last_saved = repr((about, questions))
            if isinstance(current.chooser, Chooser):
                current.chooser.list_earlier()

        def draw() -> Panels:
            again = "To come back to it, choose it under “Open again” in the first box."
            lines = [f"Saved in {saved[-1]}. {again}"] if saved else [ready]
            return [*lines, *_left_behind(current)]

        box = Explorer("Save the vectors", draw, {"Save": write})
        return box

    return Follower(current, "Save the vectors", VECTORS, build)


def _left_behind(current: CurrentCorpus) -> list[str]:
    """The saved folder points to the text, and holds no copy: it may be given to other people."""
    here = current.workspace.resolve()
    return [
        note(f"The text stays in {path}, outside your folder. Download my work will not take it.")
        for path in (source.path for source in current.loaded.choice.sources)
        if not Path(path).expanduser().resolve().is_relative_to(here)
    ]
