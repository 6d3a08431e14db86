"""The links to the user's own asset nodes."""

from graph_schema.store.database import Database


def refresh_assets(database: Database) -> list[str]:
    """Follow changes in the user's assets. Gives the tags that match none."""
    database.transact(lambda tx: tx.rows("assets/link", **tx.row("assets/tag")))
    return [row["tag"] for row in database.read("assets/unmatched")]
