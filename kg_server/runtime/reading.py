"""Reading the documents of a request, with their verdicts."""

from collections.abc import Sequence
from dataclasses import replace

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError
from graph_schema.plain.reading import Reading
from graph_schema.plain.verdict import Verdict
from kg_server.api import runtime_pb2 as pb
from kg_server.api.messages import from_json, result_message, to_json
from kg_server.api.methods import Present
from kg_server.runtime.batcher import Batcher
from kg_server.runtime.models import Active, Models
from model_runtime.model import Model
from model_runtime.review.amending import standing
from model_runtime.review.completing import complete


class Reader:
    def __init__(self, models: Models, batcher: Batcher) -> None:
        self._models = models
        self._batcher = batcher

    def read(self, documents: Sequence[pb.Document], present: Present) -> pb.ReviewReply:
        active, readings = self._read([document.text for document in documents], present)
        reply = pb.ReviewReply(read=pb.ExtractReply(model=active.name, naming=active.naming))
        for document, reading in zip(documents, readings, strict=True):
            given = [Verdict.from_json(to_json(verdict)) for verdict in document.verdicts]
            verdicts = standing(given, reading.text)
            for verdict in (verdict for verdict in given if not verdict.text_hash):
                try:
                    verdict = _recorded(verdict, verdicts, reading, active.model)
                except KgError as error:
                    raise KgError(f'In "{reading.text[:60]}": {error}') from error
                from_json(verdict.to_json(), reply.verdicts.add(document=document.id).verdict)
            reading = active.model.amend(reading, verdicts)
            result = replace(reading, id=document.id, revision=document.revision)
            reply.read.readings.append(result_message(result))
        return reply

    def _read(self, texts: list[str], present: Present) -> tuple[Active, list[Reading]]:
        limits.TEXT.check(max(map(len, texts), default=0), "A text")
        limits.CALL_TEXTS.check(len(texts), "The call")
        limits.CALL_CHARACTERS.check(sum(map(len, texts)), "The call")
        active = self._models.require()
        return active, self._batcher.read_all(active.model, texts, present)


def _recorded(new: Verdict, verdicts: list[Verdict], reading: Reading, model: Model) -> Verdict:
    """The verdict in full, which is added to `verdicts`, or the earlier one that it repeats."""
    new = complete(new, model.amend(reading, verdicts), model.knowledge.ontology)
    last = next((v for v in reversed(verdicts) if v.subject == new.subject), None)
    if last and replace(last, id=new.id) == new:
        return last
    verdicts.append(new)
    return new
