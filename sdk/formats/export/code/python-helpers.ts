import type { Helper } from './dialect.js';
import { CARET_TO_END, SELECT_TEXT } from './page-scripts.js';

const quoted = (source: string): string => `"""${source.replaceAll('\n', '\n    ')}"""`;

/** Unset where Python has it built in. */
export const PYTHON_HELPERS: Record<Helper, string | undefined> = {
  required: `def required(name):
    return os.environ.get(name) or pytest.fail(f"Set the environment variable {name}.")`,
  runScript: `def run_script(root, script, variables=None):
    body = f"return (async () => {{{script}\\n}})()"
    return root.evaluate("(element, [body, vars]) => new Function('vars', 'element', body)(vars, element)", [body, variables])`,
  callInPage: `def call_in_page(page, source, value):
    return page.evaluate(source, value)`,
  asText: `def as_text(value):
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"), ensure_ascii=False)`,
  escapePattern: undefined,
  oneLine: `def one_line(text):
    """A line break would submit the form."""
    return re.sub(r"[\\r\\n]", "", text)`,
  inApp: `def in_app(base_url, url):
    """Playwright would drop the base URL's folder before a path that starts with a slash."""
    base = urlsplit(base_url)
    folder = base.path.rstrip("/") + "/"
    root = f"{base.scheme}://{base.netloc}"
    if not re.match(r"/(?!/)", url):
        return urljoin(root + folder, url)
    return root + ("" if (re.split(r"[?#]", url)[0] + "/").startswith(folder) else folder[:-1]) + url`,
  folderPattern: `def folder_pattern(base_url):
    """For the base URL's folder, which a flow's paths may leave out."""
    return f"({re.escape(urlsplit(base_url).path.rstrip('/'))})?"`,
  pointIn: `def point_in(element, x, y, as_recorded=None):
    """A point by fractions of the element's size. After a heal there is none, and its middle is used."""
    element.scroll_into_view_if_needed()
    if as_recorded and not as_recorded.count():
        return None
    box = element.bounding_box()
    return {"x": x * box["width"], "y": y * box["height"]}`,
  selectText: `def select_text(field, start, end):
    script = ${quoted(SELECT_TEXT)}
    field.evaluate(script, [start, end])`,
  caretToEnd: `def caret_to_end(field, unless_focused=False):
    script = ${quoted(CARET_TO_END)}
    field.evaluate(script, unless_focused)`,
  closeTab: `def close_tab(page):
    """Gives the tab that comes to the front. The only one stays open."""
    if len(page.context.pages) > 1:
        page.close()
    return [tab for tab in page.context.pages if not tab.is_closed()][-1]`,
  sendOn: `def send_on(route, changed, removed):
    headers = {**route.request.headers, **changed}
    route.continue_(headers={name: value for name, value in headers.items() if name not in removed})`,
  urlOrBase: `def url_or_base(page, base_url):
    return page.url if page.url.startswith("http") else base_url`,
  hostOf: `def host_of(url):
    return urlsplit(url).hostname`,
  restoreState: `def restore_state(page, path):
    with open(path, encoding="utf-8") as file:
        state = json.load(file)
    url = state.pop("url", page.url)
    # The open page could write its own state back as it unloads.
    page.goto("about:blank")
    page.context.set_storage_state(state)
    page.goto(url)`,
  emulateDevice: `def emulate_device(page, device):
    """Playwright fixes a device when it makes a context, so this asks Chromium."""
    size = device["viewport"]
    page.set_viewport_size(size)
    session = page.context.new_cdp_session(page)
    screen = {"screenWidth": size["width"], "screenHeight": size["height"], "deviceScaleFactor": device["deviceScaleFactor"]}
    session.send("Emulation.setDeviceMetricsOverride", {**size, **screen, "mobile": device["isMobile"]})
    session.send("Emulation.setTouchEmulationEnabled", {"enabled": device["hasTouch"]})
    session.send("Emulation.setUserAgentOverride", {"userAgent": device.get("userAgent", "")})`,
};
