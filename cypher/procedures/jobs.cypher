CYPHER 5
UNWIND coalesce($replies[0].jobs, $replies) AS job
RETURN job.id AS job, job.kind AS kind, job.state AS state, job.stage AS stage,
       job.progress AS progress, job.message AS message, nullIf(job.model, '') AS model,
       job.scores AS scores, nullIf(job.draft, '') AS draft
