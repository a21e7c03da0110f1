"""What we tell people, kept as a stable code with parameters until a front end puts it into words."""

from collections.abc import Callable

from msgspec import Struct


class Message(Struct, frozen=True, omit_defaults=True):
    """The code never changes once released. The template is its English wording, and what gets translated."""

    code: str
    template: str
    parameters: "dict[str, str | int | float | Message | list[Message]]" = {}

    @classmethod
    def of(cls, code: str, template: str, /, **parameters: "str | int | float | Message | list[Message]") -> "Message":
        return cls(code, template, parameters)

    @classmethod
    def verbatim(cls, text: str) -> "Message":
        """Words that are not ours to translate, such as a library's error or a rule pack's finding."""
        return cls("verbatim", "{text}", {"text": text})

    def worded(self, template_of: "Callable[[Message], str]") -> str:
        """The message in words, by a function that gives the template for it and for those inside it."""

        def word(value: object) -> object:
            if isinstance(value, list):
                return "; ".join([each.worded(template_of) for each in value])
            return value.worded(template_of) if isinstance(value, Message) else value

        return template_of(self).format_map({name: word(value) for name, value in self.parameters.items()})

    def __str__(self) -> str:
        return self.worded(lambda message: message.template)
