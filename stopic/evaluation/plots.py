"""The paper's Figures 3 and 4, drawn for a corpus."""

from pathlib import Path

from matplotlib.figure import Figure

from stopic.evaluation.datasets import Table

TITLES = {
    "ablation": "Parts of the model",
    "topics": "Topics, K",
    "topic_weight": "Topic weight, λ",
}


def draw(studies: Table, file: Path) -> None:
    figure = Figure(figsize=(12, 3.4), layout="constrained")
    panels = figure.subplots(1, len(studies), sharey=True, squeeze=False)[0]
    for panel, (study, points) in zip(panels, studies.items(), strict=True):
        for metric, label in ("recall", "Recall"), ("ndcg", "nDCG"), ("mrr", "MRR"):
            estimates = [getattr(measures, metric) for measures in points.values()]
            panel.errorbar(
                list(points),
                [estimate.mean for estimate in estimates],
                [estimate.interval for estimate in estimates],
                marker="o",
                linestyle="" if study == "ablation" else "-",
                capsize=3,
                label=f"{label}@{next(iter(points.values())).k}",
            )
        panel.set_xlabel(TITLES[study])
        panel.margins(x=0.12)
        panel.grid(axis="y", alpha=0.3)
    panels[-1].legend(frameon=False)
    figure.savefig(file, dpi=110)
