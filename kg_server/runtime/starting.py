"""The job that puts the starter into a workspace."""

from graph_schema.ontology_change import STARTER
from graph_schema.plain.errors import counted
from graph_schema.plain.progress import Progress
from graph_schema.store.database import Database
from graph_schema.store.examples import store_examples
from graph_schema.store.ontology import write_embedding, write_ontology
from kg_server.runtime.jobs import Outcome
from kg_server.runtime.models import Models
from kg_server.runtime.tasks import Tasks
from kg_server.starter.data import Starter
from kg_server.starter.training import starter_model


def install_starter(database: Database, models: Models, progress: Progress) -> Outcome:
    starter = Starter.read()
    folder, facts = starter_model(starter, models.hardware, progress)
    progress("Loading the starter", 0)
    database.transact(lambda tx: write_ontology(tx, [(STARTER, starter.ontology)]))
    store_examples(database, starter.examples, extend=False, replace=False, sample=True)
    name = f"starter-{folder.name[:6]}"
    models.adopt(name, folder, facts)
    loaded = (
        f"Loaded the starter: {counted(len(starter.ontology.terms), 'term')} and "
        f"{counted(len(starter.examples), 'model-labelled example')}."
    )
    if models.active and not models.active.name.startswith("starter-"):
        kept = f"{models.active.name} stays active; `kg model use {name}` switches."
        return Outcome(f"{loaded} {kept}", name)
    used = Tasks(database, models).use(name, progress)
    write_embedding(database, models.require().model.knowledge.embedding)
    return Outcome(f"{loaded} {used.message}", name)
