"""The recipes by name."""

from typing import Any

from graph_schema.plain.errors import KgError, near_match, quoted
from model_runtime.network import Network
from model_runtime.recipes.bigru_attention import BigruAttention
from model_runtime.recipes.default import Default
from model_runtime.recipes.kegi import Kegi
from model_runtime.recipes.kewe_bert import KeweBert
from model_runtime.recipes.mf_gcn import MfGcn
from model_runtime.recipes.mprea import Mprea
from model_runtime.training.settings import Settings

_NETWORKS: tuple[type[Network[Any]], ...] = (Default, Kegi, KeweBert, BigruAttention, MfGcn, Mprea)
RECIPES = {network.recipe: network for network in _NETWORKS}


def recipe_for(settings: Settings) -> type[Network[Any]]:
    """The network that the settings name, if the rest of them fit it."""
    name = settings.recipe
    if name not in RECIPES:
        raise KgError(
            f'There is no recipe "{name}"{near_match(name, RECIPES)}; use {quoted(RECIPES)}.'
        )
    recipe = RECIPES[name]
    parts = recipe.parts | recipe.optional
    if foreign := (settings.without | settings.adding) - parts:
        raise KgError(
            f'The recipe "{name}" has no part "{min(foreign)}"; '
            f"its parts are {', '.join(sorted(parts))}."
        )
    if settings.encoder and not recipe.pretrained:
        raise KgError(f'The recipe "{name}" uses no pretrained encoder; leave out --encoder.')
    return recipe
