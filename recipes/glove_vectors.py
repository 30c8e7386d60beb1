"""Rebuild data/glove.npz: `python -m recipes.glove_vectors`. It needs `vsm data fetch books`."""

from vsm_lessons.analogies import by_category, evaluate
from vsm_lessons.datasets.classics import books
from vsm_lessons.datasets.evaluation import analogy_questions
from vsm_lessons.datasets.pretrained import GLOVE_FILE, glove_vectors, pack
from vsm_lessons.glove import Settings, train_glove
from vsm_lessons.questions import halves

SETTINGS = Settings(dim=200, window=10, epochs=10, min_count=20, x_max=10, alpha=0.75, rate=0.15)


def main() -> None:
    pack(train_glove((text for _, text in books()), SETTINGS, sample_below=0), GLOVE_FILE)
    google = analogy_questions("google")
    print(by_category(evaluate(glove_vectors(), google).assign(half=halves(google)), "half"))


if __name__ == "__main__":
    main()
