"""Training a network one batch at a time, so that it can be watched, paused and taken up again."""

import math
from threading import Event
from time import perf_counter

import numpy as np
from threadpoolctl import ThreadpoolController

from vsm_lessons.errors import InputError
from vsm_lessons.language_model import check_same_words
from vsm_lessons.nplm.gradients import Gradients
from vsm_lessons.nplm.network import Network
from vsm_lessons.nplm.optimisers import OPTIMISERS
from vsm_lessons.nplm.softmax import Sampler, cross_entropy
from vsm_lessons.streams import Splits, contexts_of
from vsm_lessons.support.blas import one_blas_thread
from vsm_lessons.training import Diverged
from vsm_lessons.training.settings import Recipe

WARM_UP = 0.05  # the share of the steps over which the rate climbs; then it falls to 0
CHECKED_TOKENS = 4000  # about this many validation tokens are scored after each epoch
DECAY_EVERY = 16  # weight decay touches every word, so it is saved up for this many steps
BIASES = ("b", "d")


class Training:
    """Lowers the loss, −mean log P(word | context), by changing `network` in place.

    The network can be used between any two steps, so also after an interrupt. `losses` has each
    batch's loss: with sampled softmax that is among the candidates alone, and no log perplexity.
    `checks` has a true perplexity after each epoch, on a sample of the validation text (or of the
    training text, if there is no other). Early stopping ends on the weights of the best check, and
    so does a run that diverges.

    >>> from vsm_lessons.nplm import Shape
    >>> from vsm_lessons.streams import make_splits
    >>> text = make_splits("red sea , blue sky . " * 50)
    >>> network = Training(Network(text, Shape(2, 4, 8)), text, Recipe(batch=8)).run()
    >>> network.next_words("blue").index[0]
    'sky'
    """

    def __init__(self, network: Network, text: Splits, recipe: Recipe | None = None) -> None:
        check_same_words(network, text)
        self.network, self.text = network, text
        self.recipe = recipe = recipe or Recipe()
        self.steps_per_epoch = math.ceil(len(text.train) / recipe.batch)
        self.total_steps = recipe.epochs * self.steps_per_epoch
        self.losses: list[float] = []
        self.checks: list[float] = []
        self.outcome: str | None = None  # at the end: "finished", "stopped early" or "diverged"

        self._random = np.random.default_rng([recipe.seed, 1])  # not the draws of Network's seed
        self._libraries = ThreadpoolController()
        self._contexts = contexts_of(text.train, network.context)
        self._order = np.arange(len(text.train))
        self._sampler = Sampler(text.unigram(), recipe.samples) if recipe.samples else None
        optimiser = OPTIMISERS[recipe.optimiser]
        self.rate = recipe.rate or optimiser.USUAL_RATE
        self.decay = optimiser.USUAL_DECAY if recipe.weight_decay is None else recipe.weight_decay
        self._optimisers = {
            name: optimiser(values)
            for name, values in network.parameters.items()
            if not (name == "C" and recipe.freeze_features)
        }
        self._keep_weights()

    @property
    def steps(self) -> int:
        return len(self.losses)

    def run(self, seconds: float = math.inf, stop: Event | None = None) -> Network:
        """Step until the end, or for `seconds`, or until `stop` is set. Call again to go on."""
        if not seconds >= 0:
            raise InputError(f"seconds cannot be {seconds}. Choose a number of 0 or more.")
        deadline = perf_counter() + seconds
        while not self.outcome and perf_counter() < deadline and not (stop and stop.is_set()):
            self.step()
        return self.network

    def step(self) -> None:
        """Learn from the next batch. After the end this does nothing."""
        if self.outcome:
            return
        end_of_epoch = (len(self.checks) + 1) * self.steps_per_epoch
        # The products are small, so more threads gain little, and on a shared core they lose a lot.
        # An overflow needs no warning: it shows in the loss, and is reported there.
        with one_blas_thread(self._libraries), np.errstate(all="ignore"):
            if self.steps < end_of_epoch:
                self._learn()
            if self.steps == end_of_epoch:
                self._check()

    def pace(self, step: int) -> float:
        """The share of the peak rate that a step uses: a short climb, then a straight line to 0."""
        done = (step + 0.5) / self.total_steps
        return min(done / WARM_UP, (1 - done) / (1 - WARM_UP))

    def _learn(self) -> None:
        start = self.steps % self.steps_per_epoch * self.recipe.batch
        if start == 0:
            self._random.shuffle(self._order)
        batch = self._order[start : start + self.recipe.batch]
        loss, gradients = self._loss_and_gradients(self._contexts[batch], self.text.train[batch])
        self._stop_if_diverged(loss)
        pace = self.pace(self.steps)
        decay = (1 - self.decay * pace) ** DECAY_EVERY
        for name, optimiser in self._optimisers.items():
            optimiser.step(gradients[name], self.rate * pace)
            if self.steps % DECAY_EVERY == DECAY_EVERY - 1 and name not in BIASES:
                self.network.parameters[name] *= decay
        self.losses.append(loss)

    def _loss_and_gradients(
        self, contexts: np.ndarray, answers: np.ndarray
    ) -> tuple[float, Gradients]:
        if self._sampler:
            candidates, log_chances = self._sampler.draw(answers, self._random)
            scores, backward = self.network.forward(contexts, candidates, self._dropout)
            scores -= log_chances.astype(scores.dtype)
            answers = np.searchsorted(candidates, answers)
        else:
            scores, backward = self.network.forward(contexts, dropout=self._dropout)
        loss, dy = cross_entropy(scores, answers)
        return loss, backward(dy)

    def _dropout(self, layer: np.ndarray) -> np.ndarray | float:
        """0 for the units that are left out, and for the others a factor that keeps the mean."""
        dropped = int(256 * self.recipe.dropout)  # one random byte for each unit is quick to draw
        if not dropped:
            return 1.0
        draws = np.frombuffer(self._random.bytes(layer.size), np.uint8).reshape(layer.shape)
        return (draws >= dropped) * layer.dtype.type(256 / (256 - dropped))

    def _check(self) -> None:
        stream = self.text.validation if len(self.text.validation) else self.text.train
        score = self.network.perplexity(stream, every=math.ceil(len(stream) / CHECKED_TOKENS))
        self._stop_if_diverged(math.log(score))
        if score < min(self.checks, default=math.inf):
            self._keep_weights()
        checks, patience = [*self.checks, score], self.recipe.patience
        if len(checks) == self.recipe.epochs:
            self.outcome = "finished"
        elif patience and min(checks) not in checks[-patience:]:
            self.outcome = "stopped early"
        self.checks = checks
        if self.outcome and patience:
            self._restore_weights()

    def _stop_if_diverged(self, loss: float) -> None:
        guessing = math.log(len(self.text.words))
        if not loss < 3 * guessing + 5:  # true of NaN too
            self.outcome = "diverged"
            self._restore_weights()
            raise Diverged(len(self.checks) + 1, self.rate)

    def _keep_weights(self) -> None:
        self._best = {name: values.copy() for name, values in self.network.parameters.items()}

    def _restore_weights(self) -> None:
        for name, values in self._best.items():
            self.network.parameters[name][...] = values
