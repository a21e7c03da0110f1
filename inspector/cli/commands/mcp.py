from typing import Annotated

import typer

from inspector.cli import options
from inspector.model.errors import UsageError
from inspector.model.messages import Message


def register(app: typer.Typer) -> None:
    app.command()(mcp)


def mcp(
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    allow_clear_text: Annotated[
        bool, typer.Option("--allow-clear-text", help="Also serve the text of password-protected originals.")
    ] = False,
) -> None:
    """Serve the library to an assistant, read-only, over stdio.

    \b
    Examples:
      inspector mcp --library ~/book_library
    """
    from inspector.api.assistant import AssistantTools

    tools = AssistantTools(library, allow_clear_text)
    try:
        from inspector.api.mcp_server import build_server
    except ImportError:
        template = 'serving an assistant needs the extra called mcp: in the checkout, run pip install ".[mcp]"'
        raise UsageError(Message.of("missing-mcp", template)) from None
    build_server(tools).run("stdio")
