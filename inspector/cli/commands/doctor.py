import platform

import typer

from inspector import __version__
from inspector.cli import options
from inspector.translation import tr


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(settings_file: options.SettingsOption = None) -> None:
    """Show which libraries and optional programs are present.

    \b
    Example:
      inspector doctor
    """
    from inspector.api import doctor as api
    from inspector.cli.report_view import show_titled_table
    from inspector.files.folders import cache_folder, data_folder

    components = api.doctor(options.read_settings(settings_file))
    rows = [
        (each.name, tr("present" if each.is_present else "MISSING" if each.is_needed else "absent"), each.detail)
        for each in components
    ]
    show_titled_table(f"Archive Inspector {__version__}, Python {platform.python_version()}", ("", "", ""), rows)
    folders = [(tr("cache"), str(cache_folder())), (tr("your choices"), str(data_folder()))]
    show_titled_table(tr("Folders"), ("", ""), folders)
    raise typer.Exit(int(any(each.is_needed and not each.is_present for each in components)))
