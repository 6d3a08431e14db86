"""A vocabulary and Word2Vec vectors from the user's own texts."""

from collections.abc import Iterable, Sequence

import numpy as np
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers
from torch import Tensor
from torch.nn.functional import rms_norm

from model_runtime.batch import Batch
from model_runtime.features import Features
from model_runtime.pretrained import adapted

WIDTH = 100
MOST_WORDS = 30_000
READS = 3_000_000  # words, over all of Word2Vec's epochs


def own_tokenizer(texts: Iterable[str]) -> Tokenizer:
    """A token for each word or Han character that occurs twice. The others share one."""
    tokenizer = Tokenizer(models.WordLevel(unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    trainer = trainers.WordLevelTrainer(
        vocab_size=MOST_WORDS,
        min_frequency=2,
        special_tokens=["[UNK]", "[CLS]", "[SEP]"],
        show_progress=False,
    )
    adapted(tokenizer).train_from_iterator(texts, trainer)
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    return tokenizer


def word2vec(sentences: Sequence[Sequence[int | str]], words: int) -> Tensor:
    """[words, WIDTH] for the words that are numbers. One that never occurs gets zeros."""
    # It takes a second to import, and only some recipes' training needs it.
    from gensim.models import Word2Vec

    epochs = min(max(READS // max(1, sum(map(len, sentences))), 5), 50)
    seed = int(torch.randint(2**31, ()))
    texts = [list(map(str, sentence)) for sentence in sentences]
    learnt = Word2Vec(
        texts, vector_size=WIDTH, sg=1, min_count=1, workers=1, epochs=epochs, seed=seed
    ).wv
    centre, vectors = learnt.vectors.mean(0), np.zeros((words, WIDTH), dtype=np.float32)
    for word in range(words):
        if str(word) in learnt:
            vectors[word] = learnt[str(word)] - centre
    return rms_norm(torch.from_numpy(vectors), (WIDTH,), eps=1e-12)


def learn_tokens(vocabulary: Tensor, documents: Sequence[Features]) -> None:
    """Fill the vocabulary's rows with Word2Vec's vectors."""
    sentences = [Batch([document]).token_ids.tolist() for document in documents]
    vocabulary.detach().copy_(word2vec(sentences, len(vocabulary)))
