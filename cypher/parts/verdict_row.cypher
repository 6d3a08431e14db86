// The columns that show `verdict` on `document`.
verdict.id AS id, CASE WHEN verdict.accepted THEN 'accepted' ELSE 'rejected' END AS verdict,
document.id AS document, document.source AS source, verdict.head AS head,
nullIf(verdict.type, '') AS type, nullIf(verdict.tail, '') AS tail,
verdict.factuality AS factuality, verdict.by AS by, verdict.at AS at
