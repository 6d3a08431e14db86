"""What the answer procedures need of the models."""

from functools import lru_cache

from graph_schema.ontology_change import STARTER, read_parts
from graph_schema.plain.errors import KgError
from graph_schema.plain.ontology import Ontology
from kg_server.api import runtime_pb2 as pb
from kg_server.api.methods import Present
from kg_server.runtime.batcher import Batcher
from kg_server.runtime.models import Models
from model_runtime.failure_modes import FailureModes, mode_terms
from model_runtime.kinds import ACTION, FAULT, ITEM, OTHER
from model_runtime.meaning import Meaning
from model_runtime.question import LONGEST, Question, is_account, lucene

FEWEST_MODES = 5  # of the user's own, which then replace the starter's


class Answers:
    def __init__(self, models: Models, batcher: Batcher, meaning: Meaning) -> None:
        self._models = models
        self._batcher = batcher
        self._meaning = meaning
        self._modes = lru_cache(maxsize=1)(self._read_modes)

    def question(self, request: pb.QuestionRequest, present: Present) -> pb.QuestionReply:
        text = request.text
        if max(len(text), len(request.action)) > LONGEST:
            raise KgError(f"A question may have {LONGEST:,} characters; shorten it.")
        if not lucene(text):
            raise KgError("The question has no words; say what to look for.")
        reply = pb.QuestionReply(any_word=lucene(text), all_words=lucene(text, every=True))
        reply.account = is_account(text)
        if not (active := self._models.active):
            return reply
        [reading] = self._batcher.read_all(active.model, [text], present)
        question = Question(reading, active.model.names)
        named = question.named(text, ITEM, OTHER)
        plain = min((entity.kind_name or entity.name for entity in named), key=len, default=text)
        reply.all_words = lucene(plain, every=True) or reply.all_words
        for field, entities in (
            (reply.faults, question.mentioned(FAULT) or question.named(text, FAULT)),
            (reply.items, question.items),
            (reply.named, named),
            (reply.actions, question.named(request.action, ACTION)),
            (reply.entities, [m.referent for m in reading.mentions if m.referent]),
        ):
            field.extend(dict.fromkeys(entity.key for entity in entities))
        if request.meaning and not self._meaning.problem:
            reply.meaning.extend(self._meaning([text])[0].tolist())
        return reply

    def failure_modes(self, request: pb.FailureModesRequest) -> pb.FailureModesReply:
        modes = self._modes(tuple((part.name, part.text) for part in request.stored))
        found = modes.of([fault.name for fault in request.faults])
        return pb.FailureModesReply(
            modes={
                fault.key: pb.FailureModesReply.Mode(fault=fault.name, **vars(mode))
                for fault, mode in zip(request.faults, found, strict=True)
            }
        )

    def _read_modes(self, stored: tuple[tuple[str, str], ...]) -> FailureModes:
        parts = read_parts(stored)
        whole = Ontology.union(list(parts.values()))
        own = mode_terms(whole, Ontology.union([p for n, p in parts.items() if n != STARTER]))
        enough = len(set(own.values())) >= FEWEST_MODES
        return FailureModes(own if enough else mode_terms(whole, whole) | own, self._meaning)
