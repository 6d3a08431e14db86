// The sentences of `text` that hold the mentions `head` and `tail`. They start at `sentences`.
reduce(evidence = '', i IN CASE
    WHEN head.sentence = tail.sentence THEN [head.sentence]
    WHEN head.sentence < tail.sentence THEN [head.sentence, tail.sentence]
    ELSE [tail.sentence, head.sentence] END |
  evidence + CASE evidence WHEN '' THEN '' ELSE ' … ' END
  + trim(substring(text, sentences[i], coalesce(sentences[i + 1], size(text)) - sentences[i])))
