"""What a browser sends: a batch of actions, or a piece of a file that was asked for."""

from typing import Any

from pydantic import Base64Bytes, BaseModel, TypeAdapter, ValidationError

from collinearity_lab.errors import InputError
from collinearity_lab.session.actions import Action, AnyAction, Outcome
from collinearity_lab.session.visit import Visit

_ACTION: TypeAdapter[Action] = TypeAdapter(AnyAction)


class Piece(BaseModel):
    file: str
    name: str = ""
    size: int | None = None  # of the whole file; None if the browser does not have it
    content: Base64Bytes = b""


class Unknown(Action):
    """It is answered like any other, or the browser would go on sending it."""

    def outcome(self, visit: Visit) -> Outcome:
        raise InputError("The lab did not understand a request from this page. If it happens again, reload the page.")


_MESSAGE: TypeAdapter[list[Any] | Piece] = TypeAdapter(list[Any] | Piece)


def read(text: str | bytes) -> list[Action] | Piece:
    try:
        message = _MESSAGE.validate_json(text)
    except ValidationError:
        return [Unknown()]
    return message if isinstance(message, Piece) else list(map(_action, message))


def _action(request: Any) -> Action:
    try:
        return _ACTION.validate_python(request)
    except ValidationError:
        return Unknown()
