"""A model on disk: safetensors and JSON, with its own copy of the ontology and TransR vectors."""

import json
from dataclasses import asdict
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from tokenizers import Tokenizer

from graph_schema.plain.drafts import drafted
from graph_schema.plain.errors import KgError
from graph_schema.plain.ontology import Embedding, Ontology
from graph_schema.plain.parts import named_parts
from model_runtime.decoding import Calibration, Floors, Scale
from model_runtime.dictionary import Entries
from model_runtime.features import Featuriser
from model_runtime.hardware import Hardware
from model_runtime.knowledge import Knowledge
from model_runtime.layers.window_encoder import WindowEncoder
from model_runtime.model import Model
from model_runtime.network import Shape
from model_runtime.pretrained import build_encoder
from model_runtime.recipes.registry import RECIPES

FORMAT = 1
_RANGES = "int8."  # what their names begin with, among the weights


def save_model(model: Model, folder: Path) -> None:
    """Write the folder whole or not at all."""
    network, knowledge = model.network, model.knowledge
    files = {
        "model.json": {
            "format": FORMAT,
            "classes": knowledge.classes,
            "types": knowledge.types,
            "kinds": knowledge.kinds,
            "recipe": network.recipe,
            "parts": sorted(knowledge.parts),
            "marked": sorted(knowledge.marked),
            "learnt": sorted(knowledge.learnt),
            "passage": model.featurise.passage,
            "shape": asdict(network.shape),
            "calibration": asdict(model.calibration),
            "encoder": network.encoder.config,
        },
        "ontology.json": knowledge.ontology.to_json(),
        "transr.json": asdict(knowledge.embedding),
    }
    folder.parent.mkdir(parents=True, exist_ok=True)
    with drafted(folder) as draft:
        draft.mkdir()
        for name, content in files.items():
            (draft / name).write_text(json.dumps(content, ensure_ascii=False), "utf-8")
        (draft / "tokenizer.json").write_text(model.featurise.tokenizer.to_str(), "utf-8")
        ranges = network.encoder.ranges if isinstance(network.encoder, WindowEncoder) else {}
        weights = network.state_dict() | {_RANGES + name: seen for name, seen in ranges.items()}
        (draft / "weights.safetensors").write_bytes(save(weights))


def load_model(folder: Path, hardware: Hardware) -> Model:
    """The model, ready to read, with its encoder in the hardware's precision."""
    try:
        settings, ontology, transr = (
            json.loads((folder / name).read_bytes())
            for name in ("model.json", "ontology.json", "transr.json")
        )
        if settings["format"] > FORMAT:
            raise KgError(f"The model in {folder} is from a newer kegi; upgrade to use it.")
        weights = load_file(folder / "weights.safetensors")
        tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
    except (OSError, ValueError, SafetensorError) as error:
        raise KgError(
            f"The model in {folder} cannot be read ({error}); restore it, or run `kg train`."
        ) from error
    knowledge = Knowledge(
        Ontology.from_json(ontology),
        Embedding(**transr),
        settings["classes"],
        settings["types"],
        settings["kinds"],
        named_parts(settings["parts"]),
        frozenset(settings["marked"]),
        frozenset(settings["learnt"]),
    )
    shape = Shape(**settings["shape"] | {"dictionary": Entries(**settings["shape"]["dictionary"])})
    encoder = build_encoder(settings["encoder"], hardware)
    network = RECIPES[settings["recipe"]](encoder, knowledge, shape)
    ranges = {n.removeprefix(_RANGES): weights.pop(n) for n in [*weights] if n.startswith(_RANGES)}
    network.load_state_dict(weights)
    encoder.end_training()
    if isinstance(encoder, WindowEncoder):
        encoder.quantise(ranges)
    network.to(hardware.device).eval()
    stored = settings["calibration"]
    scales = Scale(**stored["mentions"]), Scale(**stored["statements"])
    calibration = Calibration(*scales, Floors(**stored["floors"]))
    featurise = Featuriser(tokenizer, knowledge.lexicon, network.rewrite, settings["passage"])
    return Model(featurise, network, calibration)
