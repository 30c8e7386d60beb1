"""The search box for the learner's documents. A pretrained model works in the background."""

from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from threading import Event

import ipywidgets as widgets

from vsm_lessons.datasets import encoders
from vsm_lessons.datasets.engines import default_encoder
from vsm_lessons.explorers import controls
from vsm_lessons.explorers.background import BackgroundExplorer
from vsm_lessons.explorers.hits import hits_table, nothing_found, unknown_words
from vsm_lessons.explorers.own.current import CurrentCorpus
from vsm_lessons.explorers.own.documents import short_names
from vsm_lessons.explorers.own.follower import Follower
from vsm_lessons.explorers.view import Panels, note
from vsm_lessons.retrieval import EncoderSearch, Engine, Reranked, hybrid

HITS = 5

Asked = tuple[str, str, bool]  # the query, the model, and whether to rerank


class SearchBox(BackgroundExplorer):
    """Offers the pretrained models that are on this machine and know the documents' language."""

    def __init__(self, current: CurrentCorpus) -> None:
        self.study, self.page = current.study, current.reading.page
        bm25 = self.study.bm25
        self.quick = {"BM25": bm25, "TF-IDF": bm25.using(self.study.tfidf)}
        self.encoder = default_encoder(bm25.pipeline.language)
        self.asked: Asked | None = None  # what the background is working on, or has answered
        self.panels: Panels = []
        slow = ["Encoder", "Hybrid"] * encoders.available(self.encoder)
        menus: dict[str, widgets.ValueWidget] = {
            "query": controls.text("Query", " ".join(self.study.keywords[:2]), width="40em"),
            "model": controls.choice("Model", [*self.quick, *slow]),
        }
        if bm25.pipeline.language == "en" and encoders.available("reranker"):
            menus["rerank"] = controls.switch("Rerank")
        super().__init__("Search", self._draw, **menus)

    def _draw(self, query: str, model: str, rerank: bool = False) -> Panels:
        if model in self.quick and not rerank:
            self.stop()
            self.asked, self.panels = None, []
            return self._hits(self.quick[model], query)
        if self.asked != (query, model, rerank):
            self.asked = (query, model, rerank)
            self.panels = self.panels or [note("Searching…")]
            self.queue(partial(self._answer, self.asked))
        return self.panels

    def _answer(self, asked: Asked, stop: Event) -> None:
        query, model, rerank = asked
        with suppress(CancelledError):
            if model not in self.quick and self.study.dense is None and not stop.is_set():
                encoder, report = encoders.load_encoder(self.encoder), partial(self._report, stop)
                self.study.dense = EncoderSearch(self.study.bm25, encoder, report=report)
            if asked == self.asked and not stop.is_set():  # of quick typing, only the last key
                engine = self._engine(model)
                engine = Reranked(engine, encoders.load_reranker()) if rerank else engine
                panels = self._hits(engine, query)
                self.panels = self.panels if stop.is_set() else panels

    def _engine(self, model: str) -> Engine:
        if model in self.quick:
            return self.quick[model]
        assert self.study.dense
        return self.study.dense if model == "Encoder" else hybrid(self.study.bm25, self.study.dense)

    def _report(self, stop: Event, work: str, done: int, total: int) -> None:
        if stop.is_set() or self.comm is None:  # the box is closed when the corpus changes
            raise CancelledError
        line = f"{work}: {done / total:.0%} of {total:,}. Choose BM25 to pause: no work is lost."
        if self.panels != [note(line)]:
            self.panels = [note(line)]
            self.refresh()

    def _hits(self, engine: Engine, query: str) -> Panels:
        hits = engine.search(query, HITS)
        if hits.empty:
            return [nothing_found(engine, query), unknown_words(engine, query)]
        table = hits_table(hits, engine, query, 190, page=self.page)
        return [unknown_words(engine, query), short_names(table)]


def search(current: CurrentCorpus) -> Follower:
    return Follower(current, "Search", "search", partial(SearchBox, current))
