import { HARMLESS_ERROR, IS_BLANK, NOTE_REACTIONS, SHORT_ANIMATIONS, SITE } from './watcher-shared.js';

export const PYTHON_WATCHER = `class AppWatcher:
    """Fails the test where the app does not answer a step as it did when it was recorded."""

    def __init__(self, page, urls, known_errors=()):
        # The messages of the dialogs that were last expected.
        self.messages = []
        # While this is false, an uncaught error fails the test only if the page is left blank.
        self.fails_on_any_error = False
        self._context = page.context
        self._origins = ["{0.scheme}://{0.netloc}".format(urlsplit(url)) for url in urls]
        self._known_errors = known_errors
        self._problems, self._dialogs, self._pending = [], [], {}
        self._requests, self._answers = [], {}
        self._may_fail = []
        self._suspect = ""
        self._is_opening = False
        self._navigations = self._reactions = 0

    def start(self):
        for tab in self._context.pages:
            self._watch_tab(tab)
        self._context.on("page", lambda tab: self._watch_tab(tab))
        self._context.on("dialog", lambda dialog: self._answer(dialog))
        self._context.on("weberror", lambda event: self._note_error(event.error))
        self._context.on("request", lambda request: self._note_request(request))
        self._context.on("response", lambda response: self._note_answer(response.request, response.status))
        self._context.on("requestfailed", lambda request: self._note_answer(request, 0))
        self._context.add_init_script("""${NOTE_REACTIONS.replaceAll('\n', '\n        ')}""")

    @contextlib.contextmanager
    def expect_navigation(self):
        self._await_animations()
        before = self._navigations
        self._is_opening = False
        yield
        self._until(lambda: self._navigations > before, "The app stayed on the same page.", 30)

    @contextlib.contextmanager
    def expect_change(self, page):
        self._await_animations()
        before = self._reactions + self._navigations
        self._is_opening = False
        yield
        self._until(
            lambda: self._reactions + self._navigations > before or not self._holds(page, "window.appReacted === false"),
            "The app did not react.",
        )

    @contextlib.contextmanager
    def expect_dialogs(self, dialogs):
        self._await_animations()
        self._dialogs, self.messages = dialogs, []
        yield
        self._until(lambda: self._problems or not dialogs, "A dialog did not appear.")
        assert self._problems == []

    @contextlib.contextmanager
    def expect_request(self, pattern, values, status):
        """The action sends a request whose method and path match, with the words of each value in it."""
        self._await_animations()
        start = len(self._requests)
        yield
        words = re.findall(r"[^\\W\\d_]+", " ".join(values).lower())

        def fits(request):
            body = request.post_data_buffer
            sent = f"{request.url}&{(body or b'').decode(errors='replace')}"
            text = re.sub(r"(?i)\\\\u([\\da-f]{4})", lambda sign: chr(int(sign[1], 16)), f"{sent} {unquote(sent)}").lower()
            answer = self._answers.get(request, 0)
            # Playwright is not given a body that holds a file.
            has_values = body is None or all(word in text for word in words)
            is_answered = status in ("any", answer) or (status == "ok" and 0 < answer < 400)
            return pattern.search(f"{request.method} {urlsplit(request.url).path}") and has_values and is_answered

        message = f"No request like {pattern.pattern} with {values} was sent and answered as recorded."
        self._until(lambda: any(map(fits, self._requests[start:])), message)

    def may_get_secret(self, url, *others):
        """A secret goes only to the app, and to the origins that are named here."""
        allowed = [*self._origins, *others]
        allowed += [origin.replace("http:", "https:") for origin in allowed]
        return "{0.scheme}://{0.netloc}".format(urlsplit(url)) in allowed

    def expect_origin(self, field, *others):
        origin = field.evaluate("() => window.origin")
        assert self.may_get_secret(origin, *others), f"A secret may not go to {origin}."

    def allow_failures(self, urls):
        """For requests that the test itself makes fail."""
        self._may_fail.append(urls)

    def expect_no_errors(self, page):
        """Waits for the app's open requests first."""
        self._pause(250)
        while any(time.monotonic() < deadline for deadline in self._pending.values()):
            self._pause(250)
        assert self._problems == []
        is_blank = "${IS_BLANK}"
        if self._suspect:
            self._until(lambda: not self._holds(page, is_blank), f"The page is blank after {self._suspect}")
        self._suspect = ""

    def _pause(self, milliseconds):
        with contextlib.suppress(Error):
            self._context.wait_for_event("close", timeout=milliseconds)

    def _until(self, condition, message, seconds=5):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, message
            self._pause(20)

    def _holds(self, page, expression):
        with contextlib.suppress(Error):
            return page.evaluate(expression)

    def _await_animations(self):
        for page in self._context.pages[-1:]:
            self._holds(page, "${SHORT_ANIMATIONS}")

    def _is_app(self, url):
        def site_of(url):
            host = urlsplit(url).hostname or ""
            found = re.search(r"${SITE}", host)
            return found[0] if found else host

        return site_of(url) in map(site_of, self._origins)

    def _watch_tab(self, tab):
        def note_navigation(frame):
            self._navigations += not frame.parent_frame

        def note_download(_):
            self._reactions += 1

        self._navigations += 1
        tab.on("framenavigated", note_navigation)
        tab.on("download", note_download)
        tab.on("load", lambda _: setattr(self, "_is_opening", False))

    def _answer(self, dialog):
        self._reactions += 1
        kind, message, answer = self._dialogs[0] if self._dialogs else (None, None, None)
        if dialog.type == "beforeunload" != kind:
            return dialog.accept()
        if kind != dialog.type or not message.search(" ".join(dialog.message.split())):
            if kind or not self._is_opening:
                self._problems.append(f"Unexpected {dialog.type}: {dialog.message}")
            return dialog.dismiss()
        self._dialogs.pop(0)
        self.messages.append(dialog.message)
        return dialog.dismiss() if answer is False else dialog.accept(dialog.default_value if answer is True else answer)

    def _note_error(self, error):
        text = f"{error.name}: {error.message}"
        if any(known.search(text) for known in self._known_errors):
            return
        scripts = re.findall(r"https?://[^/\\s]+", (error.stack or "").replace(error.message, "", 1))
        is_foreign = scripts and not any(map(self._is_app, scripts))
        if self.fails_on_any_error and not is_foreign and not re.search("${HARMLESS_ERROR}", text):
            self._problems.append(f"Uncaught {text}")
        else:
            self._suspect = text

    def _note_request(self, request):
        self._requests.append(request)
        if request.resource_type not in ("document", "fetch", "xhr"):
            return
        self._reactions += 1
        if request.is_navigation_request() and not request.headers.get("referer"):
            self._is_opening = True
        # What a page asks for as it opens, or leaves unanswered for longer than this, is a long poll.
        if self._is_app(request.url) and not self._is_opening:
            self._pending[request] = time.monotonic() + (5 if request.method == "GET" else 10)

    def _note_answer(self, request, status):
        """\`status\` is 0 where no answer came."""
        is_page = request.resource_type == "document"
        if status:
            self._answers[request] = status
        was_pending = self._pending.pop(request, None)
        is_aborted = re.search("(?i)abort|cancel|interrupted", request.failure or "")
        is_lost = not is_aborted and (is_page or (was_pending and self.fails_on_any_error))
        failed = status >= (400 if is_page else 500) if status else is_lost
        text = f"{request.method} {urlsplit(request.url).path}"
        failed = failed and not any(urls.search(request.url) for urls in self._may_fail)
        if failed and self._is_app(request.url) and not any(known.search(text) for known in self._known_errors):
            self._problems.append(f"{text}: {status or request.failure}")`;
