"""The epochs of one training run."""

import random
from collections.abc import Sequence
from dataclasses import replace

from graph_schema.plain.parts import Part
from graph_schema.plain.progress import Progress
from graph_schema.plain.reading import Reading
from model_runtime.model import Model
from model_runtime.training.labelled_batch import LabelledBatch
from model_runtime.training.lesson import Lesson
from model_runtime.training.loss import batch_loss, statement_weight
from model_runtime.training.optimiser import Optimiser
from model_runtime.training.schedule import Schedule
from model_runtime.training.self_training import FEW_EXAMPLES, SelfTraining
from model_runtime.training.settings import Settings
from model_runtime.training.swapping import Swapper


def fit(
    model: Model,
    lessons: list[Lesson],
    held_out: list[Reading],
    documents: Sequence[str],
    settings: Settings,
    progress: Progress,
) -> int:
    """Leave the network at its last good epoch, and give the number of epochs that ran."""
    network, knowledge, rng = model.network, model.knowledge, random.Random(settings.seed)
    labelled = [lesson.example for lesson in lessons if len(lesson.features.spans)]
    weight = statement_weight(labelled)
    swapper = Swapper(knowledge, labelled) if knowledge.uses(Part.SWAPPING) else None
    teaches_itself = knowledge.uses(Part.SELF_TRAINING) and len(lessons) < FEW_EXAMPLES
    own = SelfTraining(documents if teaches_itself else (), model.featurise)
    schedule = Schedule.plan(lessons, own.tokens, network.encoder.size, settings)
    network.start_training(schedule.masking * knowledge.uses(Part.MASKING))
    optimiser = Optimiser(network, schedule.steps, knowledge.uses(Part.AVERAGING))

    settled, best, kept_epoch, kept = model, -1.0, 0, {}
    for epoch in range(1, schedule.epochs + 1):
        stage = f"Epoch {epoch} of at most {schedule.epochs}"
        stage += f", best held-out F1 {best:.1%}" if best >= 0 else ""
        examples = labelled + own.examples(settled, schedule.unlabelled(epoch))
        if swapper:
            examples = swapper.swap_some(examples, schedule.masking**2, rng)
        batches = schedule.batches(Lesson.all(examples, model.featurise), rng)
        network.train()
        for step, group in enumerate(batches):
            done = schedule.done(epoch, step / len(batches))
            progress(stage, done)
            optimiser.step(batch_loss(network, LabelledBatch(group, knowledge), weight), done)
        settled = replace(model, network=optimiser.settled.eval())
        scores = settled.score(held_out)
        # A small held-out set can score well by luck. So the first third sets no mark, and a
        # later epoch is kept unless it falls short of the mark by more than chance would.
        best = max(best, scores.overall) if done > 1 / 3 else scores.overall
        if scores.overall >= best - (1 + scores.mentions.labelled) ** -0.5:
            weights = settled.network.named_parameters()
            kept_epoch, kept = epoch, {n: p.detach().clone() for n, p in weights if p.requires_grad}
        elif epoch - kept_epoch >= schedule.patience:
            break
    network.load_state_dict(kept, strict=False)
    network.eval().encoder.end_training()
    return epoch
