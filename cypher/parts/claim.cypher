// The statement `s` from `head` to `tail` of `document`, as the review procedures take it.
{document: document.id, source: document.source, head: head.name, headStart: head.start,
 headClass: head.class, type: s.type, tail: tail.name, tailStart: tail.start,
 tailClass: tail.class, factuality: coalesce(s.factuality, head.factuality)}
