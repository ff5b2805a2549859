// Which controls a run really pressed, seen from inside the app, so that a wrong or missing click shows even where
// the final state hides it.

/** Runs in every document before its own scripts. */
function watch() {
  const parent = (node) => node.parentElement ?? node.getRootNode().host;
  globalThis.markOf = (element) => {
    let path = '';
    for (let node = element; parent(node); node = parent(node))
      path = `/${[...node.parentNode.children].indexOf(node)}${path}`;
    return {
      path: `${path}/`,
      text: element.textContent.trim().slice(0, 80),
      classes: element.getAttribute('class') ?? '',
    };
  };
  for (const type of ['pointerdown', 'click']) {
    addEventListener(
      type,
      (event) => location.pathname.startsWith('/heal/') || reportPress({ type, ...markOf(event.composedPath()[0]) }),
      true,
    );
  }
}

/** Returns a list that fills with the presses in `page`. */
export async function followPresses(page) {
  const presses = [];
  await page.exposeFunction('reportPress', (press) => void presses.push(press));
  await page.addInitScript(watch);
  return presses;
}

/** Runs in the page. It keeps its own time: a request right after a press would make Heal wait longer than it does. */
function tell(isReached) {
  const presses = [];
  let told;
  globalThis.reportPress = (press) => presses.push(press);
  function send() {
    let reached = false;
    try {
      reached = !!isReached();
    } catch {
      // What the expression reads is not there yet.
    }
    if (presses.length || reached !== told)
      navigator.sendBeacon('/witness', JSON.stringify({ reached, presses: presses.splice(0) }));
    told = reached;
  }
  setInterval(send, 500);
  addEventListener('pagehide', send);
}

/** For a browser that another program drives: a tag that posts `{ reached, presses }` to `/witness`. */
export const witnessTag = (outcome) => `<script>(${watch})(); (${tell})(() => ${outcome})</script>`;

// Lenient on purpose: portals change places from run to run, so equal text, or equal classes on an icon, also count.
function alike(press, mark) {
  const depth = (path) => path.split('/').length;
  if (
    press.path.startsWith(mark.path) ||
    (mark.path.startsWith(press.path) && depth(mark.path) - depth(press.path) <= 2)
  )
    return true;
  return press.text === mark.text && (press.text !== '' || (press.classes !== '' && press.classes === mark.classes));
}

/** `truth` has, per step, its action and the marks of its true element and of what real input hit. */
export function compareTrail(presses, truth) {
  const marks = truth.flatMap((step) => step.marks);
  const pressed = (step) => presses.some((press) => step.marks.some((mark) => alike(press, mark)));
  return {
    strays: presses.filter((press) => press.type === 'pointerdown' && !marks.some((mark) => alike(press, mark))),
    skipped: truth.filter(
      (step) => ['click', 'dblclick', 'check'].includes(step.do) && !step.onField && !pressed(step),
    ),
  };
}
