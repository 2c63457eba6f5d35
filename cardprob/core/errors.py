"""The one error that bad input raises."""


class InputError(ValueError):
    """Bad input, with its facts kept apart from the sentence.

    The sentence is a message of the catalogue, so a front end can word it in the user's language
    and point at the card or the place that the facts name.

    >>> error = InputError("{card} appears twice.", card="As")
    >>> str(error), error.facts
    ('As appears twice.', {'card': 'As'})
    """

    def __init__(self, template: str, /, **facts: object) -> None:
        super().__init__(template)
        self.template = template
        self.facts = facts

    def __str__(self) -> str:
        return self.template.format(**self.facts)
