"""Linear regression: read a table, fit a model, diagnose it and predict from it.

Names are imported on first use, so that the page starts without those it does not need.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from olslab.data.examples import load_example as load_example
    from olslab.data.read.reader import read_table as read_table
    from olslab.errors import AmbiguousReadingError as AmbiguousReadingError
    from olslab.errors import OlsLabError as OlsLabError
    from olslab.explain.findings.diagnosis import findings as findings
    from olslab.explain.formats.r_summary import r_summary as r_summary
    from olslab.explain.sentences.notes import fit_notes as fit_notes
    from olslab.stats.checks.variance import brown_forsythe as brown_forsythe
    from olslab.stats.fit import Fit as Fit
    from olslab.stats.from_summary.line import line_from_summary as line_from_summary
    from olslab.stats.inference.aliasing import aliases as aliases
    from olslab.stats.inference.anova import sequential_anova as sequential_anova
    from olslab.stats.inference.anova import type2_anova as type2_anova
    from olslab.stats.inference.anova import type3_anova as type3_anova
    from olslab.stats.inference.anova_table import anova_table as anova_table
    from olslab.stats.inference.association import correlation_matrix as correlation_matrix
    from olslab.stats.inference.association import (
        standardised_coefficients as standardised_coefficients,
    )
    from olslab.stats.inference.coefficients import coefficient_table as coefficient_table
    from olslab.stats.inference.coefficients import coefficient_test as coefficient_test
    from olslab.stats.inference.coefficients import press as press
    from olslab.stats.inference.coefficients import summarise as summarise
    from olslab.stats.inference.hypotheses import linear_hypothesis as linear_hypothesis
    from olslab.stats.influence import dfbetas as dfbetas
    from olslab.stats.influence import influence as influence
    from olslab.stats.lab.detection import detection_limits as detection_limits
    from olslab.stats.lab.quantities import derived_quantity as derived_quantity
    from olslab.stats.lab.quantities import x_intercept as x_intercept
    from olslab.stats.linear_model import lm as lm
    from olslab.stats.margins.means import adjusted_means as adjusted_means
    from olslab.stats.margins.slopes import lines as lines
    from olslab.stats.margins.slopes import slopes as slopes
    from olslab.stats.prediction.calibration import calibrate as calibrate
    from olslab.stats.prediction.predict import predict as predict
    from olslab.stats.selection.compare import add1 as add1
    from olslab.stats.selection.compare import compare_models as compare_models
    from olslab.stats.selection.compare import drop1 as drop1
    from olslab.stats.selection.compare import nested_f as nested_f
    from olslab.stats.selection.compare import on_common_rows as on_common_rows
    from olslab.stats.selection.steps import stepwise as stepwise
    from olslab.stats.selection.subsets import best_subsets as best_subsets
    from olslab.stats.selection.validation import cross_validate as cross_validate
    from olslab.stats.selection.validation import hold_out as hold_out
    from olslab.stats.selection.validation import validate_on as validate_on
    from olslab.stats.simulation.bootstrap import bootstrap as bootstrap
    from olslab.stats.simulation.line_up import line_up as line_up
    from olslab.stats.simulation.permutation import permutation_test as permutation_test
    from olslab.stats.simulation.true_line import TrueLine as TrueLine
    from olslab.stats.simulation.true_line import sample_lines as sample_lines

__version__ = "0.1.0"

_MODULES = {
    "data.examples": ("load_example",),
    "data.read.reader": ("read_table",),
    "errors": ("AmbiguousReadingError", "OlsLabError"),
    "explain.findings.diagnosis": ("findings",),
    "explain.formats.r_summary": ("r_summary",),
    "stats.fit": ("Fit",),
    "stats.linear_model": ("lm",),
    "stats.inference.aliasing": ("aliases",),
    "stats.inference.anova": ("sequential_anova", "type2_anova", "type3_anova"),
    "stats.inference.anova_table": ("anova_table",),
    "stats.from_summary.line": ("line_from_summary",),
    "stats.inference.hypotheses": ("linear_hypothesis",),
    "stats.checks.variance": ("brown_forsythe",),
    "stats.margins.means": ("adjusted_means",),
    "stats.margins.slopes": ("lines", "slopes"),
    "stats.inference.association": ("correlation_matrix", "standardised_coefficients"),
    "stats.inference.coefficients": ("coefficient_table", "coefficient_test", "press", "summarise"),
    "stats.influence": ("dfbetas", "influence"),
    "explain.sentences.notes": ("fit_notes",),
    "stats.lab.detection": ("detection_limits",),
    "stats.lab.quantities": ("derived_quantity", "x_intercept"),
    "stats.prediction.calibration": ("calibrate",),
    "stats.prediction.predict": ("predict",),
    "stats.selection.compare": ("add1", "compare_models", "drop1", "nested_f", "on_common_rows"),
    "stats.selection.steps": ("stepwise",),
    "stats.selection.subsets": ("best_subsets",),
    "stats.selection.validation": ("cross_validate", "hold_out", "validate_on"),
    "stats.simulation.bootstrap": ("bootstrap",),
    "stats.simulation.line_up": ("line_up",),
    "stats.simulation.permutation": ("permutation_test",),
    "stats.simulation.true_line": ("TrueLine", "sample_lines"),
}
__all__ = [name for names in _MODULES.values() for name in names]


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"olslab.{module}"), name)
    raise AttributeError(f"module 'olslab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
