"""The loops that fill the table X, one row at a time, so that each core can take some rows.

In "to be or not to be", the word "to" has the places 0 and 4. Its row is made by visiting those
two places, and adding up the words that stand around them. `_count_row` does that. Read it first:
the rest finds the places, and stores the rows. `@compiled` turns a loop into fast machine code.
"""

from itertools import pairwise

import numpy as np
from scipy import sparse

from vsm_lessons.corpus import GAP, Corpus
from vsm_lessons.support.loops import compiled, step
from vsm_lessons.support.work import in_threads

_DOCUMENT_END = GAP - 1
_JOBS = 64


class Meetings:
    """X[w, c] += worth[d − 1] whenever c stands d places from w, to the left (−1) or right (1).

    >>> meetings = Meetings(encode(["a b a c"]), [1], worth=np.array([1, 0.5]))
    >>> meetings.rows(np.array([0])).toarray().tolist()  # what comes after "a"
    [[0.5, 1.0, 1.0]]
    """

    def __init__(self, corpus: Corpus, directions: list[int], worth: np.ndarray) -> None:
        self.V, self.directions, self.worth = len(corpus.words), np.array(directions), worth
        self.text = np.insert(corpus.ids, corpus.starts, _DOCUMENT_END)
        self.first = np.cumsum([0, *corpus.frequencies()])
        self.places = _places_by_word(self.text, self.first)  # w's are [first[w] : first[w + 1]]

    def rows(self, words: np.ndarray) -> sparse.csr_array:
        """Count the rows of some words only."""
        rows = _count_rows(self.text, self.places, self.first, words, self.directions, self.worth)
        return sparse.csr_array(rows, shape=(len(words), self.V))

    def table(self, threads: int | None) -> sparse.csr_array:
        """All the rows. Each job gets whole words, and about an equal share of the text."""
        cuts = np.searchsorted(self.first, np.linspace(0, self.first[-1], _JOBS, endpoint=False))
        jobs = [np.arange(start, end) for start, end in pairwise(np.unique([*cuts, self.V]))]
        return sparse.vstack(in_threads(self.rows, jobs, "Counting", threads), format="csr")


@step
def _count_row(
    text: np.ndarray,
    places: np.ndarray,
    directions: np.ndarray,
    worth: np.ndarray,
    X_w: np.ndarray,
    met: np.ndarray,
) -> int:
    """Add the words around `places` into the row X_w.

    It also lists the different words in `met`, and gives their number. Then the caller need not
    search a long row of zeros for them.
    """
    different = 0
    for place in places:
        for direction in directions:
            for d in range(1, len(worth) + 1):
                c = text[place + direction * d]
                if c == _DOCUMENT_END:
                    break
                if c != GAP:
                    # Write c at the end of the list. Only a new c makes it longer (True is 1).
                    met[different] = c
                    different += X_w[c] == 0
                    X_w[c] += worth[d - 1]
    return different


@compiled
def _count_rows(
    text: np.ndarray,
    places: np.ndarray,
    first: np.ndarray,
    words: np.ndarray,
    directions: np.ndarray,
    worth: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Some words' rows in sparse form: the values, their columns, and where each row starts."""
    V = len(first) - 1
    most_cells = np.minimum(np.diff(first)[words] * len(directions) * len(worth), V).sum()
    values, columns = np.empty(most_cells, np.float32), np.empty(most_cells + 1, np.int32)
    row_starts = np.zeros(len(words) + 1, np.int32)
    X_w = np.zeros(V)  # one full row, used for each word in turn
    for row, w in enumerate(words):
        start, its_places = row_starts[row], places[first[w] : first[w + 1]]
        end = start + _count_row(text, its_places, directions, worth, X_w, columns[start:])
        for cell in range(start, end):  # move the row's counts out, which leaves it all zeros
            values[cell] = X_w[columns[cell]]
            X_w[columns[cell]] = 0
        row_starts[row + 1] = end
    return values[: row_starts[-1]], columns[: row_starts[-1]], row_starts


@compiled
def _places_by_word(text: np.ndarray, first: np.ndarray) -> np.ndarray:
    """Every place in the text: first those of word 0, then those of word 1, and so on."""
    places, filled = np.empty(first[-1], np.int32), first.copy()
    for place, w in enumerate(text):
        if w >= 0:
            places[filled[w]] = place
            filled[w] += 1
    return places
