"""TransR vectors for an ontology, trained with PyKEEN (KEGI eq. 5-6)."""

import logging
from itertools import product
from typing import Any

import numpy as np
import torch
from pykeen.models import TransR
from pykeen.training import SLCWATrainingLoop, TrainingCallback
from pykeen.triples import TriplesFactory

from graph_schema.plain.ontology import Embedding, Ontology
from graph_schema.plain.progress import Progress, silent
from model_runtime.knowledge import DIMENSIONS

logging.getLogger("pykeen").setLevel(logging.WARNING)

_ROOT = "root"
_BATCH = 256
_EPOCHS = 5
_STEPS = 60  # in each epoch, at least


def triples(ontology: Ontology) -> list[tuple[str, str, str]]:
    """The hierarchy, the domains and ranges, and the known things and facts.

    A root stands above the top classes and for an undeclared domain or range, so that every
    class and relation type is in some triple.
    """

    def classes(names: tuple[str, ...]) -> list[str]:
        return [f"class {name}" for name in names] or [_ROOT]

    found = {(_ROOT, "subclass", _ROOT)}
    for c in ontology.classes:
        found.update(product([f"class {c.name}"], ["subclass"], classes(c.parents)))
        found.update((f"class {c.name}", f"type {t}", f"class {other}") for t, other in c.links)
    for t in ontology.types:
        found.update(product(classes(t.domain), [f"type {t.name}"], classes(t.range)))
    found.update((f"thing {t.key}", "instance", f"class {t.class_name}") for t in ontology.things)
    found.update((f"thing {f.head}", f"type {f.type}", f"thing {f.tail}") for f in ontology.facts)
    return sorted(found)


def embed(ontology: Ontology, progress: Progress = silent) -> Embedding:
    """The same ontology always gives the same vectors."""
    factory = TriplesFactory.from_labeled_triples(
        np.array(triples(ontology), dtype=object), filter_out_candidate_inverse_relations=False
    )
    model = TransR(
        triples_factory=factory, embedding_dim=DIMENSIONS, relation_dim=DIMENSIONS, random_seed=0
    )
    # PyKEEN collects garbage before each epoch, so a few long ones beat many short ones.
    batch = min(_BATCH, factory.num_triples)
    rounds = max(2, _STEPS * batch // factory.num_triples)
    repeated = factory.clone_and_exchange_triples(factory.mapped_triples.repeat(rounds, 1))

    class Report(TrainingCallback):
        def post_epoch(self, epoch: int, epoch_loss: float, **kwargs: Any) -> None:
            progress("Embedding the ontology", epoch / _EPOCHS)

    SLCWATrainingLoop(
        model=model,
        triples_factory=repeated,
        optimizer=torch.optim.Adam(model.get_grad_params(), lr=0.01),
        negative_sampler_kwargs={"num_negs_per_pos": 4},
        automatic_memory_optimization=False,
    ).train(
        repeated,
        num_epochs=_EPOCHS,
        batch_size=batch,
        use_tqdm=False,
        pin_memory=False,
        callbacks=Report(),  # type: ignore[no-untyped-call]
    )

    def named(vectors: torch.Tensor, ids: dict[str, int], kind: str) -> dict[str, list[float]]:
        rows = vectors.detach().flatten(1).tolist()
        prefix = f"{kind} "
        return {n.removeprefix(prefix): rows[i] for n, i in ids.items() if n.startswith(prefix)}

    model.eval()
    nodes, node_ids = model.entity_representations[0](), dict(factory.entity_to_id)
    shifts, matrices = (part() for part in model.relation_representations)
    type_ids = dict(factory.relation_to_id)
    return Embedding(
        ontology.fingerprint(),
        classes=named(nodes, node_ids, "class"),
        things=named(nodes, node_ids, "thing"),
        types=named(shifts, type_ids, "type"),
        projections=named(matrices, type_ids, "type"),
    )
