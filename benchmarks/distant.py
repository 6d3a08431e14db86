"""Training with no examples, from the starter's terms and MaintIE's bare training texts.

python -m benchmarks.distant
"""

from benchmarks.public_data import maintie
from benchmarks.scratch import timed
from benchmarks.starter import grouped, maintie_score
from kg_server.starter.data import Starter
from model_runtime.hardware import Hardware
from model_runtime.scoring import score
from model_runtime.training.distant import train_distantly
from model_runtime.training.labeller import Labeller
from model_runtime.training.settings import Settings
from model_runtime.transr import embed


def main() -> None:
    ontology, dev = Starter.read().ontology, maintie("dev")
    labeller = Labeller(ontology)
    matched = (grouped(labeller.label(example.text)) for example in dev)
    print("The terms alone", score(map(grouped, dev), matched).mentions.to_json())
    texts = [example.text for example in maintie("train")]
    with timed("Training"):
        model = train_distantly(texts, ontology, embed(ontology), Settings(Hardware.detect())).model
    print("The model", maintie_score(model, dev).to_json())


if __name__ == "__main__":
    main()
