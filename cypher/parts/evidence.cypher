// The sentences of `text` that hold the mentions `head` and `tail`. They start at `sentences`.
reduce(evidence = '', i IN CASE
    WHEN head.sentence = tail.sentence THEN [head.sentence]
    WHEN head.sentence < tail.sentence THEN [head.sentence, tail.sentence]
    ELSE [tail.sentence, head.sentence] END |
  evidence + CASE evidence WHEN '' THEN '' ELSE ' … ' END
  + trim(replace(substring(text, sentences[i], coalesce(sentences[i + 1], size(text)) - sentences[i]),
                 '\f', '')))
+ coalesce(CASE WHEN head.page = tail.page THEN ' (page ' + toString(head.page)
                WHEN head.page < tail.page THEN ' (pages ' + head.page + ' and ' + tail.page
                ELSE ' (pages ' + tail.page + ' and ' + head.page END + ')', '')
