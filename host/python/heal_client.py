"""A client for `heal serve`, on the standard library alone.

    from heal_client import Heal

    heal = Heal()
    heal.goto(url="http://localhost:3000")
    heal.click(target="Sign in")
    print(heal.get_text("h1")["data"])

Each command is also a function of this module: `from heal_client import click, navigate`.
"""

from __future__ import annotations

import http.client
import json
import re
from pathlib import Path
from typing import Any, Callable

# What the arguments mean that are given by position. Any other command takes its target so.
_POSITIONS = {
    name: keys.split()
    for names, keys in {
        "goto launch_browser new_tab start_step_recorder": "url",
        "navigate": "url wait_until",
        "type_text": "text into",
        "fill type": "target text",
        "select select_option": "target value",
        "press press_key": "key",
        "scroll_down scroll_up scroll_left scroll_right": "pixels",
        "switch_window": "title",
        "select_tab close_tab": "index",
        "screenshot": "path full_page",
        "resize resize_browser set_viewport": "width height",
        "find": "target selector",
        "interact": "action ref text selector value",
        "evaluate": "expression ref",
        "extract": "selector max_length",
        "get_attribute": "target name",
        "wait": "seconds",
        "wait_for_text assert_page_text": "text",
        "assert_text": "target text",
        "save_flow": "name",
        "run_flow run_script": "file",
    }.items()
    for name in names.split()
}


class HealError(Exception):
    """A command failed or was refused. `code` is for programs to branch on."""

    def __init__(self, message: str, code: str = "crash") -> None:
        super().__init__(message)
        self.code = code


def _find_server(folder: Path) -> dict[str, Any]:
    for place in (folder, *folder.parents):
        file = place / ".heal" / "server.json"
        if file.is_file():
            return json.loads(file.read_text(encoding="utf-8"))
    raise HealError(f'No server runs for {folder}. Start "heal serve" there.', "invalid-usage")


def _arguments(command: str, values: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
    keys = _POSITIONS.get(re.sub(r"[A-Z]", lambda letter: "_" + letter[0].lower(), command), ["target"])
    if keys[0] == "width" and len(values) == 1 and isinstance(values[0], str):
        keys = ["preset"]
    if len(values) > len(keys):
        raise TypeError(f"{command}() takes only {', '.join(keys)} by position. Name the other arguments.")
    given = {key: value for key, value in zip(keys, values) if value is not None}
    for key in given.keys() & named.keys():
        raise TypeError(f"{command}() got {key} twice.")
    return {**given, **named}


class Heal:
    """Finds the server of `folder`, or of the nearest folder above it, unless given its port and token.

    With `outcome`, each action also returns what happened, which costs a snapshot.
    """

    def __init__(
        self,
        folder: str | Path = ".",
        *,
        port: int | None = None,
        token: str | None = None,
        timeout: float | None = None,
        outcome: bool = False,
    ) -> None:
        self._folder = Path(folder).resolve()
        self._port = port
        self._token = token
        self._timeout = timeout
        self._outcome = outcome

    def _request(self, method: str, path: str, body: Any = None) -> dict[str, Any]:
        # Read each time, since a server that is started again has another token.
        server = {} if self._port and self._token else _find_server(self._folder)
        port, token = int(self._port or server["port"]), self._token or server["token"]
        # Not urllib, which would send the token through a proxy from the environment.
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=self._timeout)
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        try:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            reply = json.load(connection.getresponse())
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise HealError(f'Heal does not answer on port {port}: {error}. Start "heal serve".') from error
        finally:
            connection.close()
        if reply.get("status") == "error":
            raise HealError(reply["error"], reply["problem"]["code"])
        return reply

    def health(self) -> bool:
        try:
            return self._request("GET", "/health").get("status") == "ok"
        except HealError:
            return False

    def tools(self) -> list[str]:
        return [tool["name"] for tool in self._request("GET", "/tools")["tools"]]

    def invoke(self, command: str, args: dict[str, Any] | None = None) -> dict[str, Any]:
        """Returns the command's result, with `notes`, `degradedReason`, `dialog` and `outcome` where it has them."""
        reply = self._request("POST", "/invoke", {"command": command, "args": args or {}, "outcome": self._outcome})
        remarks = {key: reply[key] for key in ("notes", "degradedReason", "dialog", "outcome") if key in reply}
        return {**reply["result"], **remarks}

    def __getattr__(self, command: str) -> Callable[..., dict[str, Any]]:
        """Each command is a method: `get_text(target="h1")` is `invoke("getText", {"target": "h1"})`."""
        if command.startswith("_"):
            raise AttributeError(command)
        return lambda *values, **args: self.invoke(command, _arguments(command, values, args))


WebCure = Heal

_default_port: int | None = None


def set_port(port: int) -> None:
    """For this module's functions."""
    global _default_port
    _default_port = port


def __getattr__(command: str) -> Callable[..., Any]:
    if command.startswith("_"):
        raise AttributeError(command)
    return lambda *values, **args: getattr(Heal(port=_default_port), command)(*values, **args)
