"""A draft in plain text. Only what stands under a heading such as "References" is a list."""

from stopic.bibliography.drafts import Draft
from stopic.bibliography.file import File
from stopic.bibliography.formats import lists
from stopic.bibliography.project import Project


def draft(file: File, _: Project) -> Draft:
    return lists.read(file, as_prose=True)
