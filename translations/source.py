"""Finds the marked strings in Python source."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

TYPE_NAME = re.compile(r"[\w-]+( [\w.,()-]+)+")


class Text(NamedTuple):
    """One English text to translate. A Message's code is its context."""

    english: str
    place: str
    code: str | None = None
    plural: str | None = None


class NotLiteralError(ValueError):
    """A marked string is put together at run time, so no catalogue can hold it."""


def texts_in(source: str, place: str) -> Iterator[Text]:
    module = ast.parse(source)
    for call, scopes in _calls(module, [module]):
        name, arguments = ast.unparse(call.func), call.args
        if name == "Message.of":
            yield from _messages(call, scopes, place)
        elif name in ("tr", "translatable", "Meter"):
            if isinstance(arguments[0], ast.JoinedStr):
                raise NotLiteralError(f"{place}:{call.lineno}: give {name} a template, not an f-string")
            yield from (Text(english, place) for english in _literals(arguments[0], scopes))
        elif name == "runner.map" and len(arguments) > 2:  # the label of its progress bar
            yield from (Text(english, place) for english in _literals(arguments[2], scopes))
        elif name == "phrase":
            english, sense = [*map(ast.literal_eval, arguments), "app"][:2]
            yield Text(english, place, sense)
        elif name == "tr_count":
            one, many = (_literals(argument, scopes) for argument in arguments[:2])
            yield from (Text(english, place, plural=plural) for english, plural in zip(one, many, strict=True))


def evidence_labels(source: str, place: str) -> Iterator[Text]:
    """The keys that a rule gives its evidence, which a report shows as labels."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Dict(keys=keys):
                names = [name for key in keys if key for name in _literals(key, [])]
            case ast.Subscript(slice=key, ctx=ast.Store()):
                names = _literals(key, [])
            case _:
                continue
        yield from (Text(name.replace("_", " "), place, "evidence") for name in names)


def type_names(source: str, place: str) -> Iterator[Text]:
    """The names of types of file, such as "old Word document (.doc)". They are stored, and worded when shown."""
    nodes = list(ast.walk(ast.parse(source)))
    not_names = [node.value for node in nodes if isinstance(node, ast.Expr)]
    not_names += [key for node in nodes if isinstance(node, ast.Dict) for key in node.keys]
    for node in nodes:
        if isinstance(node, ast.Constant) and node not in not_names and TYPE_NAME.fullmatch(str(node.value)):
            yield Text(node.value, place)


def _messages(call: ast.Call, scopes: list[ast.AST], place: str) -> Iterator[Text]:
    codes, templates = (_literals(argument, scopes) for argument in call.args[:2])
    if not (codes and templates):
        raise NotLiteralError(f"{place}:{call.lineno}: a Message's code and template must be literals")
    if len(codes) == len(templates):
        yield from (Text(template, place, code) for code, template in zip(codes, templates, strict=True))
    else:
        yield from (Text(template, place, code) for code in codes for template in templates)


def _calls(node: ast.AST, scopes: list[ast.AST]) -> Iterator[tuple[ast.Call, list[ast.AST]]]:
    """Each call, with the functions round it from the inside out, and then the module."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Call):
            yield child, scopes
        is_scope = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef)
        yield from _calls(child, [child, *scopes] if is_scope else scopes)


def _literals(node: ast.expr, scopes: list[ast.AST]) -> list[str]:
    """The strings that an expression can be: a literal, a choice of two, or a name last assigned one of these."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.IfExp():
            return _literals(node.body, scopes) + _literals(node.orelse, scopes)
        case ast.Name():
            for scope in scopes:
                statements = ast.iter_child_nodes(scope) if isinstance(scope, ast.Module) else ast.walk(scope)
                assigned = [
                    each
                    for each in statements
                    if isinstance(each, ast.Assign)
                    and ast.unparse(each.targets[0]) == node.id
                    and each.lineno < node.lineno
                ]
                if assigned:
                    return _literals(max(assigned, key=lambda each: each.lineno).value, scopes)
    return []
