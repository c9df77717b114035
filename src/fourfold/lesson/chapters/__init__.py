"""The chapters, in order: what each lets the reader vary, and what it asks."""

from fourfold.lesson.chapters import matrix, measurement, metrics, misleading, mistakes, prevalence, trust

_IN_ORDER = [
    module.chapter() for module in (matrix, misleading, trust, metrics, prevalence, measurement, mistakes)
]
CHAPTERS = {chapter.slug: chapter for chapter in _IN_ORDER}
