"""The situations that practice questions are set in."""

from typing import NamedTuple


class Scenario(NamedTuple):
    """Each pair speaks of the positive class first. `grave` says why a miss is the worse error, if it is."""

    opening: str
    judge: str
    cases: str
    classes: tuple[str, str]
    are: tuple[str, str]
    says: tuple[str, str]
    grave: str | None = None


class Instrument(NamedTuple):
    story: str
    unit: str
    true_values: tuple[int, ...]


SCENARIOS = (
    Scenario(
        "A clinic tries a quick flu test on {} patients.",
        "The test", "patients", ("flu", "no flu"),
        ("have flu", "do not have flu"), ("flags", "clears"),
        "A missed case of flu can spread through a ward, while a false alarm only means a second test.",
    ),
    Scenario(
        "A photo app looks for cats in {} pictures.",
        "The app", "pictures", ("cat", "no cat"),
        ("show a cat", "show no cat"), ("tags", "skips"),
    ),
    Scenario(
        "A bank tries a fraud detector on {} past payments.",
        "The detector", "payments", ("fraud", "honest"),
        ("are fraud", "are honest"), ("blocks", "allows"),
        "A missed fraud loses the whole payment, while a false alarm only costs a text message.",
    ),
    Scenario(
        "A camera in a greenhouse looks for ripe fruit among {} tomatoes.",
        "The camera", "tomatoes", ("ripe", "unripe"),
        ("are ripe", "are unripe"), ("selects", "leaves"),
    ),
    Scenario(
        "A scanner checks {} bicycle frames for cracks.",
        "The scanner", "frames", ("cracked", "sound"),
        ("are cracked", "are sound"), ("rejects", "passes"),
        "A missed crack can injure a rider, while a false alarm only means a second look.",
    ),
    Scenario(
        "A birdsong app listens for owls in {} recordings.",
        "The app", "recordings", ("owl", "no owl"),
        ("have an owl", "have no owl"), ("keeps", "skips"),
    ),
    Scenario(
        "A town tries a strip test for lead on {} water samples.",
        "The test", "samples", ("lead", "clean"),
        ("contain lead", "are clean"), ("flags", "clears"),
        "Missed lead can harm a family, while a false alarm only means a second sample.",
    ),
    Scenario(
        "A music app looks for jazz among {} tracks.",
        "The app", "tracks", ("jazz", "not jazz"),
        ("are jazz", "are not jazz"), ("picks", "passes over"),
    ),
    Scenario(
        "A sorting machine looks for cans among {} pieces of rubbish.",
        "The machine", "pieces", ("a can", "not a can"),
        ("are cans", "are not cans"), ("picks out", "leaves"),
    ),
    Scenario(
        "A sniffer dog in training searches {} bags for fruit.",
        "The dog", "bags", ("fruit", "no fruit"),
        ("hold fruit", "hold no fruit"), ("stops at", "walks past"),
    ),
)  # fmt: skip

INSTRUMENTS = (
    Instrument(
        "A kitchen scale shows {measured} for a weight that is known to be {true}.", "g", (50, 200, 500)
    ),
    Instrument("A watch records {measured} for a lap of a track that is {true} long.", "m", (200, 250, 400)),
    Instrument("A meter reads {measured} across a supply that is known to give {true}.", "V", (5, 10, 20)),
    Instrument("A measuring cylinder shows {measured} when it holds exactly {true}.", "mL", (10, 20, 25)),
    Instrument("A phone app measures a shelf as {measured}. Its true length is {true}.", "cm", (40, 50, 80)),
)
