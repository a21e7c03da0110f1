from typing import Annotated

import typer

from inspector.model.errors import UsageError
from inspector.model.messages import Message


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
    import textwrap

    from inspector.cli.report_view import show_table
    from inspector.diagnosis.rules import installed_rules

    known = installed_rules()
    if name is None:
        rows = [
            (r.name, r.severity, str(r.condition.message) * bool(r.condition.rank), r.summary) for r in known.values()
        ]
        show_table(("rule", "severity", "implies", "means"), rows)
    elif rule := known.get(name):
        implies = f"; the file is {rule.condition.message}" * bool(rule.condition.rank)
        paragraphs = [
            f"{rule.name} ({rule.severity}{implies})",
            *rule.explanation.split("\n\n"),
            f"What to do: {rule.advice}",
        ]
        print("\n\n".join(textwrap.fill(paragraph, 80) for paragraph in paragraphs))
    elif nearest := ", ".join(difflib.get_close_matches(name, known, 2)):
        raise UsageError(
            Message.of("no-such-rule-try", "no rule is called {name}; try {near}", name=name, near=nearest)
        )
    else:
        raise UsageError(Message.of("no-such-rule", "no rule is called {name}; see `inspector rules`", name=name))
