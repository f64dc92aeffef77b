"""What a measurement returns, and where the shipped results are kept."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

SHIPPED_RESULTS = Path(__file__).parent / "results"


@dataclass(frozen=True)
class Figure:
    measure: str
    value: float
    format: str = ".1%"
    target: str = ""
    others: dict[str, float] = field(default_factory=dict)  # the papers' and the peers' figures

    @property
    def written(self) -> str:
        return format(self.value, self.format)

    @property
    def beside(self) -> list[str]:
        return [f"{name} {value:{self.format}}" for name, value in self.others.items()]


@dataclass(frozen=True)
class Report:
    title: str
    figures: list[Figure]
    details: dict[str, Any] = field(default_factory=dict)  # points to draw, samples to show

    def __str__(self) -> str:
        rows = [self.title]
        for figure in self.figures:
            target = [f"target {figure.target}"] if figure.target else []
            beside = "; ".join(figure.beside + target)
            rows.append(f"  {figure.measure:<62} {figure.written:>9}   {beside}".rstrip())
        return "\n".join(rows)

    def save(self, name: str, folder: Path = SHIPPED_RESULTS) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        text = json.dumps(asdict(self), indent=1, ensure_ascii=False)
        (folder / f"{name}.json").write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls, name: str) -> "Report":
        saved = json.loads((SHIPPED_RESULTS / f"{name}.json").read_text(encoding="utf-8"))
        return cls(saved["title"], [Figure(**row) for row in saved["figures"]], saved["details"])
