"""A client for `heal serve`, on the standard library alone.

    from heal_client import Heal

    heal = Heal()
    heal.goto(url="http://localhost:3000")
    heal.click(target="Sign in")
    print(heal.get_text(target="h1")["data"])
"""

from __future__ import annotations

import http.client
import json
from pathlib import Path
from typing import Any, Callable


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


class Heal:
    """Finds the server of `folder`, or of the nearest folder above it, unless given its port and token."""

    def __init__(
        self,
        folder: str | Path = ".",
        *,
        port: int | None = None,
        token: str | None = None,
        timeout: float | None = None,
    ) -> None:
        server = {} if port and token else _find_server(Path(folder).resolve())
        self._port = int(port or server["port"])
        self._token = token or server["token"]
        self._timeout = timeout

    def _request(self, method: str, path: str, body: Any = None) -> dict[str, Any]:
        # Not urllib, which would send the token through a proxy from the environment.
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=self._timeout)
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        try:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            reply = json.load(connection.getresponse())
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise HealError(f'Heal does not answer on port {self._port}: {error}. Start "heal serve".') from error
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
        """Returns the command's result, with `notes`, `degradedReason` and `dialog` where it has them."""
        reply = self._request("POST", "/invoke", {"command": command, "args": args or {}})
        remarks = {key: reply[key] for key in ("notes", "degradedReason", "dialog") if key in reply}
        return {**reply["result"], **remarks}

    def __getattr__(self, command: str) -> Callable[..., dict[str, Any]]:
        """Each command is a method: `get_text(target="h1")` is `invoke("getText", {"target": "h1"})`."""
        if command.startswith("_"):
            raise AttributeError(command)
        return lambda **args: self.invoke(command, args)
