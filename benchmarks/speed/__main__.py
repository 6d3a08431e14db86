"""The tables of docs/performance.md."""

import click

from benchmarks.speed import answers, beside_training, interfaces, model, scale, writing
from model_runtime.hardware import CORES, Hardware

SECTIONS = {
    "encoder": model.against_the_encoder,
    "precision": model.precision,
    "gliner": model.against_gliner,
    "student": model.student,
    "length": model.length,
    "writing": writing.against_graphrag,
    "interfaces": interfaces.compare,
    "training": beside_training.main,
    "answers": answers.main,
    "scale": scale.main,
}


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
def main(sections: tuple[str, ...]) -> None:
    """Time these sections, or all."""
    print(f"{Hardware.detect()}, {CORES} cores")
    for name in sections or SECTIONS:
        print(f"\n{name}", flush=True)
        SECTIONS[name]()


if __name__ == "__main__":
    main()
