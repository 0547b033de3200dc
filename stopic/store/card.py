"""A backup's card: what it holds, and whose work it is, as a README for whoever gets a copy."""

from pathlib import Path

from stopic.store.archive import Manifest

_SPECIAL = str.maketrans({it: f"\\{it}" for it in "\\|<>[]`*"})


def write(backup: Path, manifest: Manifest, sha256: str) -> Path:
    """Beside the backup. Its front matter is that of a dataset card on the Hugging Face Hub."""
    counts = ", ".join(f"{count:,} {name}" for name, count in sorted(manifest["counts"].items()))
    model = f"the model {manifest['model']}" if manifest["model"] else "no model"
    lines = [
        *("---", "license: other", "tags: [stopic]", "viewer: false", "---", ""),
        f"# {_plain(backup.name)}",
        "",
        f"This is a backup made by stopic {manifest['stopic']} on {manifest['created'][:10]}. "
        f"It holds {counts}, and {model}. To use it:",
        "",
        *("```sh", f"stopic restore LINK --sha256 {sha256}", "```", ""),
        "## Sources and licences",
        "",
        *_sources(manifest["sources"]),
        "",
        "Titles, abstracts and quoted sentences remain under the terms of their own papers, and "
        "each dataset has its own licence. No full text is included.",
    ]
    card = backup.with_name(f"{backup.name}.md")
    card.write_text("\n".join(lines) + "\n", "utf-8")
    return card


def _sources(sources: list[dict[str, str | None]]) -> list[str]:
    if not sources:
        return ["The corpus did not record its sources. Add them here before you share this file."]
    rows = [
        [it["title"] or it["name"], it["url"], it["license"] or "unknown", it["credit"]]
        for it in sources
    ]
    return [
        "| Source | Address | Licence | Credit |",
        "|---|---|---|---|",
        *(f"| {' | '.join(_plain(cell or '') for cell in row)} |" for row in rows),
        "",
        "Rows from a corpus that did not record its sources are not covered by this table.",
    ]


def _plain(text: str) -> str:
    return " ".join(text.split()).translate(_SPECIAL)
