"""What makes an answer at home in a notebook."""

from typing import TYPE_CHECKING, Any

from stopic.errors import StopicError

if TYPE_CHECKING:
    import pandas as pd


class Shown:
    def _repr_html_(self: Any) -> str:
        from stopic.answers.html import as_html
        from stopic.answers.views import view

        return as_html(view(self))

    def to_pandas(self: Any) -> "pd.DataFrame":
        """A row for each result, with the columns of the CSV export."""
        from stopic.answers.records import records

        try:
            import pandas as pd
        except ModuleNotFoundError as error:
            raise StopicError("`to_pandas` needs pandas. Run `pip install pandas`.") from error
        return pd.DataFrame(records(self))
