"""The opinions in a parsed text."""

from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token

from model_runtime.opinions.roles import children, described, subjects

_COMPOUNDS = ("compound", "compound:nn", "flat", "flat:name", "flat:foreign", "nmod")
_OWNERS = ("poss", "nmod:poss", "nmod:assmod", "nmod")
_NOT = {"not", "n't", "never", "不", "没", "没有", "不太", "不够", "并不"}
# Adjectives that only pick a thing out.
_PLAIN = {"new", "same", "last", "other", "main", "own", "whole", "left", "right", "several"}


@dataclass(frozen=True)
class Opinion:
    thing: Span | None  # what has the aspect, if the sentence names it
    aspect: Span
    opinion: Span
    negated: bool


def opinions(parsed: Doc) -> list[Opinion]:
    found = []
    for sentence in parsed.sents:
        thing = None  # later clauses go on about it
        for word in sentence:
            if word.lower_ in _PLAIN or word.like_num or (word.is_stop and word.dep_ == "amod"):
                continue
            for noun in described(word):
                owner = _owner(noun, word)
                thing = _name(owner) if owner else thing
                opinion = parsed[word.i : word.i + 1]
                found.append(Opinion(thing, _name(noun, owner), opinion, _negated(word)))
    return found


def _owner(aspect: Token, predicate: Token) -> Token | None:
    """As in "the Audi's look", "the look of the Audi", "奥迪的外观" and "奥迪外观漂亮"."""
    marked = [c for c in children(aspect, *_OWNERS) if children(c, "case") or c.pos_ == "PROPN"]
    of = [n for c in children(aspect, "prep") if c.lower_ == "of" for n in children(c, "pobj")]
    topics = subjects(predicate)
    topics = topics[: topics.index(aspect)] if aspect in topics else []
    return next((token for token in (*marked, *of, *topics) if token.pos_ != "PRON"), None)


def _name(noun: Token, owner: Token | None = None) -> Span:
    """The noun with the words that it forms a compound with."""
    doc, start, stop = noun.doc, noun.i, noun.i + 1

    def joins(token: Token) -> bool:
        compound = token.dep_ in _COMPOUNDS and start <= token.head.i < stop
        return compound and (owner is None or token != owner)

    while start and joins(doc[start - 1]):
        start -= 1
    while stop < len(doc) and joins(doc[stop]):
        stop += 1
    return doc[start:stop]


def _negated(word: Token) -> bool:
    around = [*word.children, *(word.head.children if word.dep_ in ("acomp", "attr") else ())]
    return any(token.lower_ in _NOT for token in around if token.i < word.i)
