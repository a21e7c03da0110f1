"""Sentences that other software gives us in English. `inspector.translation.recognise` knows them by these forms."""

TYPER = (
    "Usage: ",
    "Arguments",
    "Options",
    "Commands",
    "required",
    "default: {default}",
    "Show this message and exit.",
    "Missing command.",
    "Missing argument {name}.",
    "Missing option {name}.",
    "No such option: {name}",
    "No such option: {name} (Possible options: {names})",
    "Got unexpected extra argument(s) ({arguments})",
    "Option {name} requires an argument.",
    "Option {name} does not take a value.",
    "Invalid value for {name}: {why}",
    "Value error, {value} is not one of {choices}.",
    "Input should be a valid integer, unable to parse string as an integer",
    "Input should be greater than or equal to {least}",
    "Input should be less than or equal to {most}",
    "Path {path} is not readable.",
)
# Python gives these in English whatever the locale.
SYSTEM = (
    "[Errno {number}] {cause}",
    "[Errno {number}] {cause}: '{path}'",
    "Connection refused",
    "Disk quota exceeded",
    "File exists",
    "File name too long",
    "Input/output error",
    "Is a directory",
    "No space left on device",
    "No such file or directory",
    "Not a directory",
    "Operation not permitted",
    "Permission denied",
    "Read-only file system",
    "Too many levels of symbolic links",
)
# What msgspec says of a settings file.
SETTINGS = (
    "Object contains unknown field `{name}`",
    "Object contains unknown field `{name}` - at `{place}`",
    "Expected `{wanted}`, got `{given}` - at `{place}`",
    "Expected `{wanted}` {bound} - at `{place}`",
    "Invalid enum value {value} - at `{place}`",
)
