"""Write the table of options in docs/commands.md again, from the plugin's options.json."""

import re
from pathlib import Path

from stopic.plugin import options_of, table

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
TABLE = re.compile(r"^\| Option \| Of \|.*\n(?:\|.*\n)*", re.MULTILINE)
KINDS = {"string": "text", "strings": "list", "boolean": "true or false", "year": "year"}


def rows() -> str:
    """A row for each option, and one more wherever a procedure declares it differently."""
    takers: dict[tuple[str, ...], list[str]] = {}
    for name in table("options")["options"]:
        for procedure in table("options")["procedures"]:
            if option := options_of(procedure).get(name):
                choices = ", ".join(f"`{it}`" for it in option.get("choices", []))
                span = f"{option['least']} to {option['most']:,}" if "most" in option else "number"
                values = choices or KINDS.get(option["type"], span)
                default = option.get("default")
                shown = "" if default is None else f"`{str(default).lower()}`"
                takers.setdefault((name, values, shown, option["about"]), []).append(procedure)
    lines = [
        f"| `{name}` | {', '.join(procedures)} | {' | '.join(rest)} |\n"
        for (name, *rest), procedures in takers.items()
    ]
    return "| Option | Of | Values | Default | Meaning |\n|---|---|---|---|---|\n" + "".join(lines)


if __name__ == "__main__":
    PAGE.write_text(TABLE.sub(lambda _: rows(), PAGE.read_text("utf-8")), "utf-8")
