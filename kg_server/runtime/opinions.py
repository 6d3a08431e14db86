"""Opinion triples, by the spaCy pipelines that the user has installed."""

from collections.abc import Iterable
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from graph_schema.plain import limits
from graph_schema.plain.errors import KgError, NotReadyError, near_match, quoted
from kg_server.api import runtime_pb2 as pb
from model_runtime.segmentation import is_chinese_text

if TYPE_CHECKING:
    from spacy.language import Language


class Opinions:
    """A pipeline is code. So a caller can name only an installed one, or one in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loaded: dict[str, Language] = {}
        self._lock = Lock()

    def read(self, documents: Iterable[pb.Document], pipeline: str) -> pb.OpinionsReply:
        documents = list(documents)
        limits.OPINION_CHARACTERS.check(sum(len(d.text) for d in documents), "The call")
        if not find_spec("spacy"):
            raise NotReadyError("Opinions need spaCy; run `pip install 'kegi[opinions]'`.")
        from model_runtime.opinions.triples import opinions

        reply, sources = pb.OpinionsReply(), self._sources()
        for document in documents:
            with self._lock:
                parsed = self._pipeline(pipeline, document.text, sources)(document.text)
            reply.opinions.extend(
                pb.Opinion(
                    id=document.id,
                    thing=found.thing.text if found.thing else "",
                    aspect=found.aspect.text,
                    opinion=found.opinion.text,
                    negated=found.negated,
                    start=found.opinion.start_char,
                    evidence=found.opinion.sent.text.strip(),
                )
                for found in opinions(parsed)
            )
        return reply

    def _sources(self) -> dict[str, str | Path]:
        installed = sorted(entry_points(group="spacy_models").names)
        folders = sorted(path.parent for path in self._folder.glob("*/config.cfg"))
        return {name: name for name in installed} | {path.name: path for path in folders}

    def _pipeline(self, name: str, text: str, sources: dict[str, str | Path]) -> "Language":
        import spacy

        start = "zh_" if is_chinese_text(text) else "en_"
        name = name or next((known for known in sources if known.startswith(start)), f"{start}...")
        if name not in sources:
            others = f"name one of {quoted(sources)}, or " if sources else ""
            raise NotReadyError(
                f'There is no spaCy pipeline "{name:.60}"{near_match(name, sources)}; {others}'
                f"install it, or put its folder in {self._folder}."
            )
        if name not in self._loaded:
            self._loaded[name] = spacy.load(sources[name], exclude=["ner"])
        if not self._loaded[name].has_pipe("parser"):
            raise KgError(f'The pipeline "{name}" has no parser; name one that has.')
        return self._loaded[name]
