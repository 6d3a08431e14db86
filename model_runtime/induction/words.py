"""Texts as clauses of words, with the parts of speech that can be concepts picked out."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from tempfile import TemporaryDirectory

import jieba.posseg
import regex
from textblob.taggers import PatternTagger

from graph_schema.plain.names import normalise
from model_runtime.identity.spelling import singular
from model_runtime.segmentation import is_chinese_text

_CLAUSE_END = regex.compile(r"[。！？；，\n;!?]|[.,](?![\p{N}\p{Latin}])")
_WORD = regex.compile(r"[\p{L}\p{N}]+(?:[/'][\p{L}\p{N}]+)*|\S")
_NAME = regex.compile(r"\p{L}[\p{L}/]{1,29}")
_AUXILIARIES = regex.compile(r"is|are|was|were|be|been|being|ha[sd]|have|having|do|does|did")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    content: bool  # a noun, a verb or an adjective, of two letters or more
    verb: bool


def clauses(text: str) -> Iterator[list[Word]]:
    tag = _chinese if is_chinese_text(text) else _english
    return filter(None, map(tag, filter(None, map(normalise, _CLAUSE_END.split(text)))))


@cache
def _jieba() -> jieba.posseg.POSTokenizer:
    jieba.setLogLevel(logging.WARNING)
    cutter = jieba.Tokenizer()
    # It would otherwise load its dictionary from a file that any user of the machine can write.
    with TemporaryDirectory() as cutter.tmp_dir:
        cutter.initialize()
    return jieba.posseg.POSTokenizer(cutter)


def _chinese(clause: str) -> list[Word]:
    tagged = (pair for pair in _jieba().cut(clause) if pair.word.strip())
    return [_word(word, tag[0] in "nvabil" or tag == "eng", tag == "v") for word, tag in tagged]


def _english(clause: str) -> list[Word]:
    tagged = PatternTagger().tag(" ".join(_WORD.findall(clause)), tokenize=False)
    return [
        _word(
            singular(word),
            tag[:2] in ("NN", "VB", "JJ") and not _AUXILIARIES.fullmatch(word),
            # The tagger knows words alone, and to it "pump" and "start" are always verbs.
            tag.startswith("VB") and (tag != "VB" or before in ("", "TO", "MD", "CC")),
        )
        for (_, before), (word, tag) in pairwise([("", ""), *tagged])
    ]


def _word(text: str, content: bool, verb: bool) -> Word:
    content = content and bool(_NAME.fullmatch(text))
    return Word(text, content, content and verb)
