"""A small assignment with one of everything. Each secret in it has a word that can be searched."""

SOURCE = """# %% [markdown]
# # Lengths

# %% tags=["instructor"]
from vsm_lessons.course.assignments import Assignment, Exercise, Hunt, Mistake, Question, Rule

lesson = Assignment("lab-1", files=["data"], seed=918273645)

# %%
from pathlib import Path

import numpy as np

stop = Path("data/stop.txt").read_text().split()

# %% [markdown] tags=["slide"]
# ## SLIDE_WORDS

# %% [markdown] tags=["instructor"]
# SECRET_note

# %% [markdown]
# Give the length of each term that is no stop word. ![A bag.](diagrams/01_bag.svg)

# %% tags=["exercise", "shown"]
def lengths(terms):
    # BEGIN SOLUTION
    return [len(SECRET_term) for SECRET_term in terms if SECRET_term not in stop]
    # END SOLUTION

lesson.check("lengths", lengths)

# %% tags=["instructor"]
def SECRET_mistake(terms):
    return [len(term) for term in terms]

lesson.add(
    Exercise(
        "lengths",
        "Lengths of terms",
        cases=[{"terms": ["the", "sea"]}, {"terms": ["a", "gull", "the"]}],
        expected=lengths,
        mistakes=[
            Mistake(SECRET_mistake, "Stop words are counted."),
            Mistake(lambda terms: [min(n, 9) for n in lengths(terms)], "SECRET_capped at 9."),
        ],
        hints=["Use `len`."],
    ),
    points=4,
    hidden=lambda random: [{"terms": ["SECRET_case" * n]} for n in random.integers(1, 9, 3)],
    partial=1.5,
)

# %%
print("The sum is", 70700 + sum(lengths(["whale"])))

# %% tags=["claim"]
assert lengths(["SECRET_claim"]) == [12]

# %% tags=["exercise"]
password = "SECRET_word"  # SOLUTION

lesson.check("password", password)

# %% tags=["instructor"]
is_it = Rule(lambda word: word == "SECRET_word", "Not that word.", example="no")
lesson.add(Hunt("password", "Guess", "a word", [is_it]), points=2)

# %% tags=["rules"]
from vsm_lessons.course.assignments import Hunt, Rule

lesson.add(Hunt("long", "Long", "a long word", [Rule(lambda w: len(w) > 9, "Longer.", "a")]))

# %% tags=["exercise"]
long = "SECRET_long"  # SOLUTION

lesson.check("long", long)

# %% tags=["instructor"]
lesson.take("01", "idf", hidden=[{"table": np.array([[1, 0, 7], [1, 1, 0], [5, 0, 0]])}])
lesson.add(Question("guess", "Which?", {"This": "Yes.", "That": "No."}, answer=0))

# %%
lesson.ask("guess")

# %% [markdown]
# Why drop stop words?

# %% [markdown] tags=["written"]
# *Write here.*

# %% [markdown] tags=["model-answer"]
# SECRET_model

# %% tags=["instructor"]
lesson.written("why", points=3)
"""


def write_source(folder, old="", new=""):
    assert old in SOURCE
    (folder / "data").mkdir(parents=True, exist_ok=True)
    (folder / "data" / "stop.txt").write_text("a the\n")
    (folder / "lab.py").write_text(SOURCE.replace(old, new, 1), encoding="utf-8")
    return folder / "lab.py"


def everything_in(folder):
    """The names and the bytes of all the files."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    return b"\n".join(p.relative_to(folder).as_posix().encode() + p.read_bytes() for p in files)
