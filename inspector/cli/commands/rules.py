from typing import TYPE_CHECKING, Annotated

import typer

from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.translation import tr, translated, worded

if TYPE_CHECKING:
    from inspector.diagnosis.rules import Rule


def register(app: typer.Typer) -> None:
    app.command()(rules)


def rules(name: Annotated[str | None, typer.Argument(help="A rule to explain in full.")] = None) -> None:
    """List the health rules, or explain one.

    \b
    Examples:
      inspector rules
      inspector rules font-unmapped
    """
    import difflib

    from inspector.cli.report_view import show_table
    from inspector.cli.wrapping import wrapped
    from inspector.diagnosis.rules import installed_rules

    known = installed_rules()
    if name is None:
        rows = [
            (r.name, worded(r.severity), worded(r.condition) * bool(r.condition.rank), _summary(r))
            for r in known.values()
        ]
        show_table((tr("rule"), tr("severity"), tr("implies"), tr("means")), rows)
    elif rule := known.get(name):
        template = "{rule} ({severity}; the file is {condition})" if rule.condition.rank else "{rule} ({severity})"
        paragraphs = [
            tr(template, rule=rule.name, severity=worded(rule.severity), condition=rule.condition.message),
            *translated(rule.explanation).split("\n\n"),
            tr("What to do: {advice}", advice=translated(rule.advice)),
        ]
        print("\n\n".join("\n".join(wrapped(paragraph, 80)) for paragraph in paragraphs))
    elif nearest := ", ".join(difflib.get_close_matches(name, known, 2)):
        raise UsageError(
            Message.of("no-such-rule-try", "no rule is called {name}; try {near}", name=name, near=nearest)
        )
    else:
        raise UsageError(Message.of("no-such-rule", "no rule is called {name}; see `inspector rules`", name=name))


def _summary(rule: "Rule") -> str:
    """The first sentence of its explanation."""
    first, stop, _ = translated(rule.explanation).partition("。")
    return first + stop if stop else rule.summary
