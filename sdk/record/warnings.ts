import type { Problem } from '../model/problem.js';
import { USE_REAL_INPUT } from '../observe/blocked.js';

// What the recorder cannot follow. Each is shown when it happens, and stays on its step.

export const MAX_UPLOAD_BYTES = 5 * 1024 * 1024;

export const CLOSED_SHADOW_ROOT: Problem = {
  code: 'needs-real-input',
  what: 'This control is inside a closed shadow root.',
  why: 'No script can see in there, so only the place of the click is recorded, and simulated input cannot reach it.',
  next: `Attach the shadow root with mode "open" in test builds. Or: ${USE_REAL_INPUT}`,
};

export const CANVAS: Problem = {
  code: 'not-recordable',
  what: 'This is a canvas.',
  why: 'It has no elements, so only positions are recorded: a drag is a straight line, and nothing in it can heal.',
  next: 'Add an assertion on something outside the canvas that shows the result.',
};

export const FOREIGN_FRAME: Problem = {
  code: 'cross-origin',
  what: 'What you do in this frame is not recorded.',
  why: 'It shows a page from another origin, which no script here can see.',
  next: 'Serve it from the same origin in tests, or delete this step if the flow works without it.',
};

export const foreignPage = (origin: string): Problem => ({
  code: 'cross-origin',
  what: `This leads to ${origin}, where nothing is recorded.`,
  why: 'A script can see only the pages of its own origin.',
  next: 'Come back to go on. For a sign-in, sign in first and start recording after that.',
});

export const PAGE_WITHOUT_RECORDER: Problem = {
  code: 'not-recordable',
  what: 'A page in between had no recorder.',
  why: 'It lacks the heal-sdk.js script tag, so what you did there is missing.',
  next: 'Add the tag to every page, or record with the bookmarklet.',
};

export const UPLOAD_TOO_LARGE: Problem = {
  code: 'not-recordable',
  what: 'These files are too large to keep.',
  why: `A step holds up to ${MAX_UPLOAD_BYTES / 1024 / 1024} MB.`,
  next: 'Undo this step and choose a smaller file.',
};

export const PASTE_OUTSIDE_A_FIELD: Problem = {
  code: 'not-recordable',
  what: 'This paste is not recorded.',
  why: 'Only text that is pasted into a field or an editor is.',
  next: 'Undo this step, and upload the file or paste into a field.',
};

export const KEYS_IN_PRIVATE: Problem = {
  code: 'not-recordable',
  what: 'These keys are not recorded.',
  why: 'They go to a part of the page that is marked as private, and to no field that could hold a secret.',
  next: 'Replace this step with one that types a secret variable.',
};

const cannotReplay = (what: string, next: string): Problem => ({
  code: 'not-recordable',
  what: `${what} is not recorded.`,
  why: 'Heal cannot replay it.',
  next: `Undo this step, and ${next}.`,
});

export const SEVERAL_POINTERS = cannotReplay('A gesture with several fingers', 'use the mouse, the wheel or a button');
export const KEY_DURING_DRAG = cannotReplay('A key during a drag', 'drag without it');
export const DRAG_ACROSS_FRAMES = cannotReplay('A drag into another frame', 'move the item another way');
