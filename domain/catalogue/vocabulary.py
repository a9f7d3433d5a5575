"""These sections of a definition hold the phrases that belong to no attribute."""

from typing import Self

from pydantic import Field, model_validator

from domain.catalogue.section import Section


class Need(Section):
    """A need is a set of phrases that stand for wishes, as "pocket money" does for a low price."""

    wishes: list[str] = Field(min_length=1)
    phrases: list[str] = []
    #: The need holds only beside these wishes. An attribute's key stands for any wish on it.
    beside: list[str] = []
    #: Any of these wishes lifts a need that has `beside`.
    unless: list[str] = []

    @model_validator(mode="after")
    def _has_a_cause(self) -> Self:
        if not (self.phrases or self.beside):
            raise ValueError("A need has to have `phrases` or `beside`.")
        if self.unless and not self.beside:
            raise ValueError("A need with `unless` has to have `beside`.")
        return self


class Concern(Section):
    """A concern is something that shoppers ask about in words that name no attribute."""

    phrases: list[str] = Field(min_length=1)
    #: These bear on it. Each is an attribute's key, or a condition that gives a yes or a no.
    facts: list[str] = []
    #: This is said before the facts.
    note: str = ""

    @model_validator(mode="after")
    def _has_an_answer(self) -> Self:
        if not (self.facts or self.note):
            raise ValueError("it needs facts or a note")
        return self


class Vocabulary(Section):
    """The vocabulary holds the phrases that belong to no attribute."""

    #: These phrases are not wishes, though they hold a synonym: "video games".
    neutral: list[str] = []
    #: Shoppers ask for these, but the catalogue does not record them. Each has its synonyms.
    unrecorded: dict[str, list[str]] = {}
    #: These words may stand in for a word of any phrase: `photo = ["picture", "pic"]`.
    alike: dict[str, list[str]] = {}
    #: A sentence explains each word that shoppers ask about and that is no attribute or value.
    glossary: dict[str, str] = {}
    needs: list[Need] = []
    concerns: list[Concern] = []
