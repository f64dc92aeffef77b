"""The second paper's experiments, in which a model answers a line with one that rhymes."""

from dataclasses import dataclass
from statistics import mean
from typing import Any

from corpus.measurements.report import Report
from webui.about.charts import Bars

Summary = dict[str, Any]  # of one writer's replies, as the experiments save it


@dataclass(frozen=True)
class Trial:
    title: str
    note: str
    bars: Bars
    samples: list[tuple[str, list[dict[str, str]]]]


def _lstm(report: Report) -> Trial:
    writers = {
        f"{model['alphabet']}, {model['recipe']}, {model['decoding']}": model["runs"]
        for model in report.details["models"]
    }
    note = (
        "Small recurrent networks learn from Chicago’s rhymed lines, in phones or in letters, "
        "and “mended” is our version of the paper’s recipe. Each bar is the mean of its runs. "
        "In a reply, phones between slashes spell no word."
    )
    return _trial("Can a small network learn to rhyme?", note, report, writers)


def _prompting(report: Report) -> Trial:
    writers = {f"{name} prompt": [run] for name, run in report.details["prompts"].items()}
    note = f"{report.details['model']} was asked, in several ways, for a line that rhymes with one."
    return _trial("Can a language model be asked to rhyme?", note, report, writers)


def _trial(title: str, note: str, report: Report, writers: dict[str, list[Summary]]) -> Trial:
    rows = [
        (writer, round(100 * mean(run["outcomes"]["success"] for run in runs), 1))
        for writer, runs in {**writers, "the poets": [report.details["poets"]]}.items()
    ]
    bars = Bars("Replies that rhyme, by the paper’s rule, on a different and common word", rows)
    return Trial(title, note, bars, [(name, runs[0]["samples"]) for name, runs in writers.items()])


TRIALS = {"lstm": _lstm, "prompting": _prompting}
