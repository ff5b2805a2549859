/* Similo baseline: an independent browser re-implementation (no code copied).
 * Method: Nass, Alegroth, Feldt, Leotta, Ricca, "Similarity-based Web Element Localization for
 * Robust Test Automation" (TOSEM 2023). Weights and comparison rules follow
 * michelnass/Similo2 (WidgetLocator.java). "optimized" uses
 * the weights of Kluge & Stocco (OptimizedSimilo.scala) over the same extractor: an approximation.
 *
 *   const fp = SimiloBaseline.fingerprint(oldElement);     // plain JSON
 *   SimiloBaseline.locate(fp, {minScore, minMargin})       // {element|null, score, margin}
 *   SimiloBaseline.rank(fp, SimiloBaseline.snapshot())     // [{element, score}], best first
 *
 * Scores are divided by the fingerprint's score against itself, so they lie in 0..1.
 * With no options locate() always answers, as Similo does. "margin" is our addition: the lead over the
 * best candidate that is not an ancestor or descendant of the winner.
 */
(function (root) {
  'use strict';
  const TAGS = 'input,textarea,button,select,a,h1,h2,h3,h4,h5,li,span,div,p,th,tr,td,label,svg';

  // ---- extraction ----
  function step(el) {
    let n = 1;
    for (let s = el.previousElementSibling; s; s = s.previousElementSibling) if (s.localName === el.localName) n++;
    return `/${el.localName}[${n}]`;
  }
  function pathOf(el, stopAtId) {
    let path = '';
    for (let e = el; e; e = e.parentElement) {
      const id = e.getAttribute('id');
      if (stopAtId && id && e.ownerDocument.getElementById(id) === e) return `//*[@id='${id}']${path}`;
      path = step(e) + path;
    }
    return path;
  }
  const low = (v) => (typeof v === 'string' ? v.trim().toLowerCase() : '');

  function describe(el) {
    const view = el.ownerDocument.defaultView,
      box = el.getBoundingClientRect();
    const tag = el.localName,
      cls = low(el.getAttribute('class')),
      type = low(el.type);
    const content = low(el.textContent);
    const usable = content.length >= 3 && content.length <= 50 && !/[\n\t]/.test(content);
    const attrs = {};
    for (const a of el.attributes) if (a.name !== 'style') attrs[a.name] = a.value;
    return {
      tag,
      cls,
      type,
      attrs,
      name: low(el.getAttribute('name')),
      id: low(el.getAttribute('id')),
      href: low(el.getAttribute('href')),
      alt: low(el.getAttribute('alt')),
      aria: low(el.getAttribute('aria-label')),
      xpath: pathOf(el, false),
      idxpath: pathOf(el, true).toLowerCase(),
      button:
        tag === 'button' ||
        (tag === 'a' && cls.includes('btn')) ||
        (tag === 'input' && ['button', 'submit', 'reset'].includes(type))
          ? 'yes'
          : 'no',
      x: Math.trunc(box.left + view.scrollX),
      y: Math.trunc(box.top + view.scrollY),
      w: Math.trunc(box.width),
      h: Math.trunc(box.height),
      text: (usable && content) || low(el.value) || low(el.placeholder),
      fullText: content.replace(/\s+/g, ' ').slice(0, 300) || low(el.value) || low(el.placeholder),
      near: '',
    };
  }
  /** Distinct words of the low (<= 100 px) elements within 50 px; none for large elements. */
  function nearbyWords(p, all) {
    if (p.h > 100 || p.w > 600) return '';
    const words = new Set();
    for (const { props: q } of all) {
      if (!q.text || q.h > 100 || q.xpath === p.xpath) continue;
      if (q.x < p.x + p.w + 50 && q.x + q.w > p.x - 50 && q.y < p.y + p.h + 50 && q.y + q.h > p.y - 50)
        for (const word of q.text.split(/\s+/)) words.add(word);
    }
    return [...words].join(' ');
  }
  /** Every rendered candidate. extraTags widens Similo's fixed tag list. */
  function snapshot(doc = document, extraTags = []) {
    const all = [];
    for (const element of doc.querySelectorAll([TAGS, ...extraTags].join(','))) {
      const box = element.getBoundingClientRect();
      if (box.width >= 1 && box.height >= 1 && doc.defaultView.getComputedStyle(element).visibility !== 'hidden')
        all.push({ element, props: describe(element) });
    }
    for (const c of all) c.props.near = nearbyWords(c.props, all);
    return all;
  }
  function fingerprint(el, all = snapshot(el.ownerDocument)) {
    const p = describe(el);
    p.near = nearbyWords(p, all);
    return p;
  }

  // ---- comparisons: 0..1, and 0 when either side is missing ----
  const same = (a, b) => (a && a === b ? 1 : 0);
  let row = new Uint16Array(512);
  function edit(a, b) {
    if (!a || !b) return 0;
    if (a === b) return 1;
    const longest = Math.max(a.length, b.length);
    let from = 0,
      endA = a.length,
      endB = b.length;
    while (from < endA && from < endB && a[from] === b[from]) from++;
    while (endA > from && endB > from && a[endA - 1] === b[endB - 1]) {
      endA--;
      endB--;
    }
    const n = endB - from;
    if (row.length <= n) row = new Uint16Array(n * 2);
    for (let j = 0; j <= n; j++) row[j] = j;
    for (let i = from; i < endA; i++) {
      const ch = a.charCodeAt(i);
      let diagonal = row[0]++;
      for (let j = 1; j <= n; j++) {
        const above = row[j];
        row[j] = ch === b.charCodeAt(from + j - 1) ? diagonal : 1 + Math.min(diagonal, above, row[j - 1]);
        diagonal = above;
      }
    }
    return 1 - row[n] / longest;
  }
  const ratio = (a, b) => (a > 0 && b > 0 ? Math.min(a, b) / Math.max(a, b) : 0);
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  function sharedWords(a, b) {
    if (!a || !b) return 0;
    const left = a.split(' '),
      right = b.split(' ');
    const akin = (u, v) => u.startsWith(v) || u.endsWith(v) || v.startsWith(u) || v.endsWith(u);
    const hit = left.reduce((sum, u) => sum + (right.some((v) => akin(u, v)) ? u.length : 0), 0);
    return hit / Math.max(left.join('').length, right.join('').length);
  }
  function jaccard(a, b, separator) {
    if (!a || !b) return 0;
    const left = new Set(a.split(separator)),
      right = new Set(b.split(separator));
    let both = 0;
    for (const item of left) if (right.has(item)) both++;
    return both / (left.size + right.size - both);
  }
  const shortOr = (compare) => (a, b) => (a.length > 50 || b.length > 50 ? jaccard(a, b, ' ') : compare(a, b));
  const shortEdit = shortOr(edit),
    shortChars = shortOr((a, b) => jaccard(a, b, ''));
  function sharedAttributes(a, b) {
    const keys = Object.keys(a),
      most = Math.max(keys.length, Object.keys(b).length);
    return most ? keys.filter((k) => a[k] === b[k]).length / most : 0;
  }
  const on = (key, compare) => (t, c) => compare(t[key], c[key]);
  const area = (t, c) => ratio(t.w * t.h, c.w * c.h);

  const MODELS = {
    original: {
      tag: [1.5, on('tag', same)],
      name: [1.5, on('name', same)],
      id: [1.5, on('id', same)],
      text: [1.5, on('text', edit)],
      near: [1.5, on('near', sharedWords)],
      cls: [0.5, on('cls', edit)],
      href: [0.5, on('href', edit)],
      alt: [0.5, on('alt', edit)],
      xpath: [0.5, on('xpath', edit)],
      idxpath: [0.5, on('idxpath', edit)],
      button: [0.5, on('button', same)],
      location: [0.5, (t, c) => Math.max(0, 1 - apart(t, c) / 100)],
      area: [0.5, area],
      shape: [0.5, (t, c) => ratio(t.w / t.h, c.w / c.h)],
    },
    optimized: {
      tag: [0.8, on('tag', shortChars)],
      name: [2.85, on('name', shortEdit)],
      id: [0.5, on('id', shortEdit)],
      href: [0.95, on('href', same)],
      alt: [1.85, on('alt', same)],
      type: [2.75, on('type', same)],
      aria: [0.9, on('aria', shortChars)],
      xpath: [0.1, on('xpath', shortChars)],
      idxpath: [0.45, on('idxpath', shortEdit)],
      location: [1.2, (t, c) => Math.exp(-0.005 * apart(t, c))],
      area: [0.35, area],
      text: [2.8, on('fullText', shortEdit)],
      near: [1.45, (t, c) => jaccard(t.near, c.near, ' ')],
      attrs: [1.8, on('attrs', sharedAttributes)],
    },
  };
  function rawScore(t, c, model = 'original') {
    let sum = 0;
    for (const [weight, compare] of Object.values(MODELS[model])) sum += weight * compare(t, c);
    return sum;
  }
  function rank(fp, all, model = 'original') {
    const best = rawScore(fp, fp, model);
    return all
      .map(({ element, props }) => ({ element, score: rawScore(fp, props, model) / best }))
      .sort((a, b) => b.score - a.score);
  }
  function locate(
    fp,
    { doc = document, all = snapshot(doc, [fp.tag]), model = 'original', minScore = 0, minMargin = 0 } = {},
  ) {
    const ranked = rank(fp, all, model),
      top = ranked[0];
    if (!top) return { element: null, score: 0, margin: 0 };
    const rival = ranked.find((r) => !r.element.contains(top.element) && !top.element.contains(r.element));
    const margin = top.score - (rival ? rival.score : 0);
    return { element: top.score >= minScore && margin >= minMargin ? top.element : null, score: top.score, margin };
  }
  root.SimiloBaseline = { snapshot, fingerprint, rank, locate, rawScore, MODELS };
})(globalThis);
