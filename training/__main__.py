"""`python -m training` tunes the teacher on all examples, and trains the tagger from both."""

import argparse
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, one_hot

from domain.language.tagging.tagger import HEADS, LONGEST_PART, WEIGHTS, Tagger
from training.batches import ACT, FINDING, LABELS, ROLE, SIDE, WORD, WORDS_A_BATCH, Batcher
from training.encoding import Token, Varier, encoded_examples
from training.network import HIDDEN_SIZE, Network
from training.teacher import SIZE, Teacher

TEACHER_EPOCHS, IMITATING_EPOCHS, FINISHING_EPOCHS = 4, 20, 12
FINISHING_RATE = 2e-3
#: Going on from finished weights is short and gentle, since a second full stage fits too closely.
UPDATING_EPOCHS, UPDATING_RATE = 4, 1.2e-3
#: So that they catch up, examples that the weights have not met come this often in each epoch.
NEW_REPEATS = 3
SMOOTHING = 0.02
#: Where an example's own labels hold, the teacher's opinion has this share in the target.
TEACHER_SHARE = 0.3


def _targets(batch: Tensor) -> Tensor:
    labels = zip(batch[..., LABELS].unbind(-1), HEADS, strict=True)
    return torch.cat([one_hot(one, n) * (1 - SMOOTHING) + SMOOTHING / n for one, n in labels], -1)


def _loss(scores: Tensor, targets: Tensor, batch: Tensor) -> Tensor:
    is_marked = (batch[..., ROLE] > 0).float()
    # A short message has as much to say about acts as a long one. Mentions decide the wishes.
    by_act = torch.full_like(is_marked, min(2, 2 / batch.shape[1] ** 0.5))
    by_role = 0.6 + 1.4 * ((batch[..., FINDING] >= 4) | (is_marked > 0))
    # Modifiers are rare, and would be drowned by the mentions that have none.
    by_modifier = is_marked[..., None] * (1 + (batch[..., SIDE:-1] > 0))
    weights = (by_act, by_role, *by_modifier.unbind(-1), is_marked / 2)
    heads = zip(scores.split(HEADS, -1), targets.split(HEADS, -1), weights, strict=True)
    losses = [-(target * head.log_softmax(-1)).sum(-1) * weight for head, target, weight in heads]
    return torch.stack(losses).sum() / WORDS_A_BATCH


def _probabilities(scores: Tensor) -> list[Tensor]:
    return [head.softmax(-1) for head in scores.split(HEADS, -1)]


class Trainer:
    def __init__(self, held_out: int, new: list[str]) -> None:
        rng = random.Random(0)
        torch.manual_seed(0)
        self._examples = list(encoded_examples())
        rng.shuffle(self._examples)
        self._batcher = Batcher(self._examples, rng)
        self._checks = self._batcher.batches(self._examples[:held_out])
        unmet = [tokens for pattern in new for tokens in encoded_examples(pattern)]
        again = [tokens for tokens in unmet if tokens not in self._examples[:held_out]]
        self._varier = Varier(self._examples[held_out:] + again * (NEW_REPEATS - 1), rng)
        self.network = Network(self._batcher.vocabulary)
        print(f"{len(self._examples) - held_out:,} examples")

    def teacher(self, epochs: int) -> Teacher:
        teacher = Teacher(self._batcher.vocabulary)

        def loss(batch: Tensor) -> Tensor:
            scores, _ = teacher(batch[..., WORD], batch[..., FINDING])
            return _loss(scores, _targets(batch), batch)

        new = nn.ModuleList([teacher.findings, teacher.output])
        self._fit(teacher, {teacher.encoder: 2.5e-4, new: 3e-3}, loss, epochs)
        return teacher

    def imitate(self, teacher: Teacher, epochs: int) -> None:
        network, imitation = self.network, nn.Linear(2 * HIDDEN_SIZE, SIZE)

        def loss(batch: Tensor) -> Tensor:
            words, labels_hold = self._batcher.reworded(batch)
            with torch.no_grad():
                opinion, state = teacher(words, batch[..., FINDING])
            share = torch.where(labels_hold, TEACHER_SHARE, 1.0)[:, None, None]
            targets = _targets(batch).lerp(torch.cat(_probabilities(opinion), -1), share)
            scores, hidden = network(words, batch[..., FINDING])
            distance = 1 - cosine_similarity(imitation(hidden), state, -1)
            return _loss(scores, targets, batch) + 2 * distance.sum() / WORDS_A_BATCH

        self._fit(network, {network: 4e-3, imitation: 4e-3}, loss, epochs)

    def finish(self, epochs: int, rate: float) -> None:
        """Trains on the examples alone, since the teacher blurs wording that is rare in them."""

        def loss(batch: Tensor) -> Tensor:
            scores, _ = self.network(batch[..., WORD], batch[..., FINDING])
            return _loss(scores, _targets(batch), batch)

        self._fit(self.network, {self.network: rate}, loss, epochs)

    def update(self, start: Path) -> None:
        """Goes on from finished weights, and then halfway back, so that less is forgotten."""
        self.network.load(start)
        before = [weights.detach().clone() for weights in self.network.parameters()]
        self.finish(UPDATING_EPOCHS, UPDATING_RATE)
        for weights, earlier in zip(self.network.parameters(), before, strict=True):
            weights.data.lerp_(earlier, 0.5)

    def export(self, path: Path) -> None:
        """Writes the weights, and checks that the tagger in NumPy says what the network does."""
        network = self.network
        np.savez(path, **network.exported())
        tokens: list[Token] = max(self._examples[:20], key=len)[:LONGEST_PART]
        (batch,) = self._batcher.batches([tokens])
        scores, _ = network(batch[..., WORD], batch[..., FINDING])
        tags = Tagger(path).tag([token.word for token in tokens], [t.finding for t in tokens])
        for expected, found in zip(_probabilities(scores[0].detach()), tags, strict=True):
            np.testing.assert_allclose(found, expected, atol=0.02)

    def _fit(
        self,
        model: nn.Module,
        rates: dict[nn.Module, float],
        loss: Callable[[Tensor], Tensor],
        epochs: int,
    ) -> None:
        groups = [{"params": list(part.parameters()), "top": rate} for part, rate in rates.items()]
        optimizer = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
        for epoch in range(epochs):
            model.train()
            batches = self._batcher.batches(self._varier.epoch())
            for number, batch in enumerate(batches, 1):
                done = (epoch + number / len(batches)) / epochs
                for group in optimizer.param_groups:
                    group["lr"] = group["top"] * min(done * 25, 1.005 - done)
                optimizer.zero_grad()
                loss(batch).backward()
                nn.utils.clip_grad_norm_(model.parameters(), 1)
                optimizer.step()
            model.eval()
            print(f"{type(model).__name__}, epoch {epoch + 1}", self._report(model), flush=True)

    def _report(self, model: nn.Module) -> str:
        """Gives the share of the held-out words with the right act, role and side."""
        if not self._checks:
            return ""
        with torch.no_grad():
            scores = [model(b[..., WORD], b[..., FINDING])[0].flatten(0, 1) for b in self._checks]
        truth = torch.cat([batch.flatten(0, 1) for batch in self._checks])
        acts, roles, sides, *_ = (head.argmax(-1) for head in torch.cat(scores).split(HEADS, -1))
        shares = (
            acts == truth[:, ACT],
            (roles == truth[:, ROLE])[truth[:, FINDING] >= 4],
            (sides == truth[:, SIDE])[truth[:, ROLE] > 0],
        )
        return "acts {:.3f}, roles {:.3f}, sides {:.3f}".format(*(s.float().mean() for s in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start-from", type=Path, help="weights to go on from, with no teacher")
    parser.add_argument("--new", nargs="+", default=[], help="files that those have not met: mid-*")
    parser.add_argument("--held-out", type=int, default=0, help="examples kept back to report on")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    trainer = Trainer(arguments.held_out, arguments.new)
    if arguments.start_from:
        trainer.update(arguments.start_from)
    else:
        trainer.imitate(trainer.teacher(TEACHER_EPOCHS), IMITATING_EPOCHS)
        trainer.finish(FINISHING_EPOCHS, FINISHING_RATE)
    trainer.export(arguments.out)


if __name__ == "__main__":
    main()
