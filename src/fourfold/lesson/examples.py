"""The lesson's examples. Only what a story states is written here; the engine finds the rest."""

from fourfold.api.counts import counts
from fourfold.api.facts import solve
from fourfold.api.rates import rates
from fourfold.api.readings import measure

SPAM = counts(tp=45, fp=5, fn=10, tn=40, classes="spam,genuine")
STUDENTS = counts(tp=40, fp=20, fn=10, tn=30, classes="pass,fail")
SAMPLES = counts(tp=200, fp=100, fn=100, tn=600)

EVERYONE_PASSES = counts(tp=900, fp=100, fn=0, tn=0, classes="pass,fail")
NEVER_RAINS = counts(tp=0, fp=0, fn=5, tn=360, classes="rain,dry")
NEVER_FRAUD = counts(tp=0, fp=0, fn=100, tn=9900, classes="fraud,honest")
DROWSY = counts(tp=30, fp=10, fn=70, tn=9890, classes=NEVER_FRAUD.names)
WATCHFUL = counts(tp=97, fp=10, fn=3, tn=9890, classes=NEVER_FRAUD.names)
ONE_SIDED = counts(tp=60, fp=5, fn=40, tn=95, classes="cat,dog")

JUMPY, RELAXED = (
    counts(tp=tp, fp=fp, fn=fn, tn=tn, classes="cracked,sound", cost_fp=10, cost_fn=100)
    for tp, fp, fn, tn in ((48, 8, 2, 42), (42, 2, 8, 48))
)
NEW_SCANNER = counts(tp=95, fp=15, fn=5, tn=85, classes=JUMPY.names, cost_fp=10, cost_fn=50)

DISEASE_FACTS = solve(total=1000, positives=50, tp=40, fp=30, classes="ill,well")
DISEASE = counts(**DISEASE_FACTS.counts._asdict(), classes=DISEASE_FACTS.names)

WALK_IN, SPECIALIST, SCREENING = (
    rates(sensitivity="90%", specificity="80%", prevalence=prevalence, classes="ill,well")
    for prevalence in ("10%", "90%", "1%")
)

SCALE = measure("9.6", 10)
STEADY_READINGS, SCATTERED_READINGS = (104, 105, 105, 106), (94, 98, 102, 106)
STEADY, SCATTERED = (measure(each, 100) for each in (STEADY_READINGS, SCATTERED_READINGS))
ICE = measure("0.5", 0)
NEAR_ICE = measure("0.6", "0.1")
RULER = measure("51", 50)

SWAPPED = counts(
    tp=STUDENTS.counts.tp,
    fp=STUDENTS.counts.fn,
    fn=STUDENTS.counts.fp,
    tn=STUDENTS.counts.tn,
    classes=STUDENTS.names,
)
