"""`python -m training.question_vectors` learns which wordings ask the same question.

It draws two wordings of a question together, and pushes them away from the near misses and from
the file's other questions. Other files may repeat a question, so a batch comes from one file.
"""

import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize
from torch.nn.utils.rnn import pad_sequence

from domain.language.meaning.question_vectors import (
    SCALE,
    WEIGHTS,
    QuestionEncoder,
    Terms,
    terms_of,
)
from domain.language.rules.words import split

QUESTIONS = Path(__file__).with_name("questions")
ROUNDS, QUESTIONS_A_BATCH, RATE = 160, 110, 1e-2
#: Cosines are multiplied by this before the softmax.
SHARPNESS = 8
#: Hiding terms teaches it to use them all, and hiding what was learned to use general meaning.
HIDDEN_TERMS, HIDDEN_LEARNED = 0.15, 0.3
#: A rarer term has only its general vector.
LEAST_COUNT = 2
#: Runs from the same start end near each other, so their mean has less of each one's chance.
SEEDS = 4


class Wordings(NamedTuple):
    """These ask the same question, and the near misses only look as if they did."""

    same: list[str]
    near_misses: list[str]


def read_questions(path: Path) -> list[Wordings]:
    found = []
    for block in path.read_text("utf-8").strip().split("\n\n"):
        lines = [(line.startswith("~"), split(line.lstrip("~ "))) for line in block.splitlines()]
        same, misses = ([" ".join(w.texts) for m, w in lines if m == kind] for kind in (0, 1))
        if len(same) < 2:
            raise ValueError(f"{path}: a question needs two wordings: {block[:60]}")
        found.append(Wordings(same, misses))
    return found


class EncoderNetwork(nn.Module):
    def __init__(self, subjects: list[str]) -> None:
        super().__init__()
        terms = {subject: terms_of(subject) for subject in subjects}
        counts = Counter(name for one in terms.values() for name in set(one.names))
        self.names = sorted(name for name, count in counts.items() if name and count >= LEAST_COUNT)
        rows = {name: row for row, name in enumerate(self.names, 1)}
        self._inputs = {subject: self._tensors(one, rows) for subject, one in terms.items()}
        size = terms[subjects[0]].general.shape[1]
        self.projection = nn.Parameter(0.3 * torch.eye(size, size + 1))
        table = torch.zeros(len(rows) + 1, size + 1)
        self.learned = nn.Embedding(*table.shape, padding_idx=0, sparse=True, _weight=table)

    @staticmethod
    def _tensors(terms: Terms, rows: dict[str, int]) -> tuple[Tensor, Tensor]:
        return torch.tensor(terms.general), torch.tensor([rows.get(n, 0) for n in terms.names])

    def forward(self, subjects: list[str]) -> Tensor:
        inputs = zip(*(self._inputs[subject] for subject in subjects), strict=True)
        general, rows = (pad_sequence(list(some), batch_first=True) for some in inputs)
        chance = torch.rand(2, *rows.shape, 1) if self.training else torch.ones(2, 1)
        terms = general @ self.projection + self.learned(rows) * (chance[0] > HIDDEN_LEARNED)
        weights = (1 + terms[..., -1:].tanh()) * (chance[1] > HIDDEN_TERMS)
        return normalize((weights * terms[..., :-1]).sum(1))

    def export(self, path: Path) -> None:
        learned = (SCALE * self.learned.weight.detach()).round().clamp(-127, 127)
        np.savez_compressed(
            path,
            terms=np.frombuffer(" ".join(self.names).encode(), np.uint8),
            learned=learned.numpy().astype(np.int8),
            projection=self.projection.detach().numpy(),
        )


def _loss(network: EncoderNetwork, questions: list[Wordings], rng: random.Random) -> Tensor:
    batch = rng.sample(questions, min(len(questions), QUESTIONS_A_BATCH))
    firsts, seconds = zip(*(rng.sample(one.same, 2) for one in batch), strict=True)
    misses = [rng.choice(one.near_misses) for one in batch if one.near_misses]
    vectors = network([*firsts, *seconds, *misses])
    cosines = vectors[: len(batch)] @ vectors[len(batch) :].T
    return cross_entropy(SHARPNESS * cosines, torch.arange(len(batch)))


def _trained(network: EncoderNetwork, files: list[list[Wordings]], seed: int) -> EncoderNetwork:
    rng = random.Random(seed)
    torch.manual_seed(seed)
    optimizers = (
        torch.optim.SparseAdam([network.learned.weight], RATE),
        torch.optim.Adam([network.projection], RATE / 5),
    )
    schedules = [torch.optim.lr_scheduler.LinearLR(one, 1, 0.05, ROUNDS) for one in optimizers]
    for _ in range(ROUNDS):
        for questions in files:
            network.zero_grad()
            _loss(network, questions, rng).backward()
            for optimizer in optimizers:
                optimizer.step()
        for schedule in schedules:
            schedule.step()
    return network


def main() -> None:
    files = [read_questions(path) for path in sorted(QUESTIONS.glob("*.txt"))]
    subjects = [text for file in files for one in file for text in one.same + one.near_misses]
    network = EncoderNetwork(subjects)
    runs = [_trained(EncoderNetwork(subjects), files, seed).state_dict() for seed in range(SEEDS)]
    network.load_state_dict({name: sum(run[name] for run in runs) / SEEDS for name in runs[0]})
    network.eval().export(WEIGHTS)
    # The encoder in NumPy has to say what the network does.
    expected = network(subjects[:1])[0].detach()
    np.testing.assert_allclose(QuestionEncoder(WEIGHTS).encode(subjects[0]), expected, atol=0.02)
    print(f"{len(subjects):,} wordings, {len(network.names):,} terms")


if __name__ == "__main__":
    main()
