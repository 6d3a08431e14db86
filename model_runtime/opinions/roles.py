"""Semantic roles from a parse: who or what each describing word is said of.

Labels are those of Universal Dependencies and of spaCy's English and Chinese pipelines.
"""

from collections.abc import Iterator

from spacy.tokens import Token

_SUBJECTS = ("nsubj", "nsubjpass", "nsubj:pass", "top")
_OBJECTS = ("dobj", "obj")
_COMPLEMENTS = ("acomp", "attr", "oprd", "xcomp")
_NEXT_CLAUSES = ("conj", "parataxis")
_NOUNS = ("NOUN", "PROPN")
_FEELINGS = {"love", "like", "enjoy", "recommend", "hate", "dislike", "喜欢", "讨厌", "推荐"}


def children(token: Token, *labels: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in labels]


def subjects(predicate: Token) -> list[Token]:
    """Its own, or those of the clause that it goes on from or completes."""
    while not (found := children(predicate, *_SUBJECTS)):
        if predicate.dep_ not in (*_NEXT_CLAUSES, *_COMPLEMENTS):
            break
        predicate = predicate.head
    return found


def described(word: Token) -> Iterator[Token]:
    """The nouns that an adjective describes (its A0), or that a verb of feeling is about (A1)."""
    for noun in _arguments(word):
        each = (noun,) if word.dep_ == "amod" else (noun, *noun.conjuncts)
        yield from (n for n in each if n.pos_ in _NOUNS and n.i >= noun.i)


def _arguments(word: Token) -> list[Token]:
    if (word.lemma_ or word.text).lower() in _FEELINGS and word.pos_ == "VERB":
        return children(word, *_OBJECTS)
    # Chinese pipelines give adjectives that are predicates the tag VA.
    if word.pos_ != "ADJ" and word.tag_ != "VA":
        return []
    while word.dep_ == "conj" and not children(word, *_SUBJECTS):
        word = word.head
    if word.dep_ == "amod":
        return [word.head]
    if word.dep_ in _COMPLEMENTS and (objects := children(word.head, *_OBJECTS)):
        return objects
    # In "奥迪外观漂亮", the first subject is the topic.
    return subjects(word)[-1:]
