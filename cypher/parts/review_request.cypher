// Raises the revision of each `document`, and asks for its reading with the verdicts in `new`.
SET document.kgRevision = coalesce(document.kgRevision, 0) + 1
WITH collect({id: document.kgId, text: document.text, revision: document.kgRevision, verdicts:
  //include verdicts
  + new}) AS documents
