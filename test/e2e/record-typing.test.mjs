import assert from 'node:assert/strict';
import { appTest, failureOf, holdBackTimers, withTimeout, wordsOf } from './support/app.mjs';

const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

async function paste(page, text) {
  await page.context().grantPermissions(CLIPBOARD.permissions);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+v');
}

appTest(
  'Enter in a search form is kept across the page load, and submits once',
  {
    '/app/': '<form action="found"><label>Search <input name="q"></label><button>Go</button></form>',
    '/app/found': '<h1>Found</h1>',
  },
  async (app) => {
    const flow = await app.record(async (page) => {
      await page.getByLabel('Search').click();
      await page.keyboard.type('lamp');
      await page.keyboard.press('Enter');
      await page.waitForURL(/found/);
    });
    assert.deepEqual(wordsOf(flow), [
      "Type 'lamp' into Search",
      'Press Enter in Search',
      'Check that the URL is /app/found?q=*',
    ]);
    await app.replayGreen(flow);
    assert.deepEqual(app.requests, ['GET /app/', 'GET /app/found?q=lamp']);
  },
);

appTest(
  'corrections and caret keys fold into one step, and change fires once',
  `<form onsubmit="log('submit'); return false"><label>Name <input onchange="log('change', this.value)"></label></form><button>Other</button>`,
  async (app) => {
    const { words } = await app.roundTrip(async (page) => {
      await page.getByLabel('Name').click();
      await page.keyboard.type('Adx');
      for (const key of ['Backspace', 'a', 'Home', '$', '{', 'x', '}', 'Enter']) await page.keyboard.press(key);
      await page.getByText('Other').click();
    });
    assert.deepEqual(words, ["Type '${x}Ada' into Name", 'Press Enter in Name', "Click 'Other'"]);
  },
);

appTest(
  'composed text is one step, and the Enter that accepts it is none',
  `<input aria-label="Message" onkeydown="if (event.key === 'Enter' && !event.isComposing && event.keyCode !== 229) log('sent', this.value)">`,
  async (app) => {
    const { words } = await app.roundTrip(async (page) => {
      const browser = await page.context().newCDPSession(page);
      await page.getByLabel('Message').focus();
      for (const text of ['に', 'にほ', '日本']) {
        await browser.send('Input.dispatchKeyEvent', {
          type: 'rawKeyDown',
          key: 'Process',
          windowsVirtualKeyCode: 229,
        });
        await browser.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
      }
      await browser.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
      await browser.send('Input.insertText', { text: '日本' });
      await browser.send('Input.dispatchKeyEvent', { type: 'keyUp', key: 'Enter', windowsVirtualKeyCode: 13 });
      await page.keyboard.press('Enter');
    });
    assert.deepEqual(words, ["Type '日本' into Message", 'Press Enter in Message']);
  },
);

appTest(
  'a character typed with AltGr or Option stays in the text',
  `<input aria-label="Email" onblur="log(this.value)">`,
  async (app) => {
    const { words } = await app.roundTrip(async (page) => {
      const browser = await page.context().newCDPSession(page);
      await page.getByLabel('Email').click();
      for (const [before, modifiers] of [
        ['ada', 3],
        ['x', 1],
      ]) {
        await page.keyboard.type(before);
        await browser.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'AltGraph', modifiers });
        await browser.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: '@', code: 'KeyQ', modifiers });
        await browser.send('Input.dispatchKeyEvent', { type: 'char', text: '@', key: '@' });
        await browser.send('Input.dispatchKeyEvent', { type: 'keyUp', key: '@', code: 'KeyQ', modifiers });
      }
      await page.keyboard.type('y.de');
      await page.keyboard.press('Tab');
    });
    assert.deepEqual(words, ["Type 'ada@x@y.de' into Email", 'Press Tab in Email']);
  },
);

appTest(
  'pasted text is kept, and reaches a paste handler with the clipboard empty',
  `<textarea aria-label="Notes"></textarea>
   <input aria-label="Voucher" onpaste="event.preventDefault(); this.value = event.clipboardData.getData('text').toUpperCase()">
   <button onclick="log(JSON.stringify([...document.querySelectorAll('textarea, input')].map((field) => field.value)))">Save</button>`,
  async (app) => {
    const { logged, flow } = await app.roundTrip(async (page) => {
      await page.getByLabel('Notes').click();
      await paste(page, 'one\ntwo');
      await page.keyboard.press('Enter');
      await page.keyboard.type('three');
      await page.getByLabel('Voucher').click();
      await paste(page, 'ab-12');
      await page.getByText('Save').click();
    });
    assert.deepEqual(logged, ['["one\\ntwo\\nthree","AB-12"]']);
    assert.equal(flow.steps.length, 4);
  },
);

appTest(
  'a field that cancels keys and a button that stops events are both recorded',
  `<input aria-label="Amount" onkeydown="event.preventDefault(); event.stopPropagation(); if (/^\\d$/.test(event.key)) this.value = Number(this.value.replace(/,/g, '') + event.key).toLocaleString('en')">
   <button onclick="event.stopImmediatePropagation(); log(document.querySelector('input').value)">Pay</button>`,
  async (app) => {
    const { flow, logged } = await app.roundTrip(async (page) => {
      await page.getByLabel('Amount').pressSequentially('1250');
      await page.getByText('Pay').click();
    });
    assert.deepEqual(logged, ['1,250']);
    assert.equal(flow.steps[1].args.becomes, '1,250');
  },
);

const maskedPhone = (digits) => `<label>Phone <input oninput="
  const digits = this.value.replace(/\\D/g, '').slice(0, ${digits});
  this.value = digits.replace(/^(\\d{3})(\\d{1,3})/, '($1) $2').replace(/(\\d{3} ?)(\\d+)$/, (all, a, b) => digits.length > 6 ? a + '-' + b : all);
  setTimeout(() => this.setSelectionRange(99, 99))" onchange="log(this.value)"></label><button>Next</button>`;

appTest('a mask gets the keys, and the step fails if it makes something else of them', maskedPhone(10), async (app) => {
  const { flow, logged } = await app.roundTrip(async (page) => {
    await page.getByLabel('Phone').pressSequentially('5551234567');
    await page.getByText('Next').click();
  });
  assert.deepEqual(logged, ['(555) 123-4567']);
  app.deploy(maskedPhone(9));
  const { run } = await app.replay(withTimeout(flow));
  assert.match(failureOf(run).why, /It holds "\(555\) 123-456", not "\(555\) 123-4567"/);
});

appTest(
  'a field that turns text into tags takes it all',
  `<input aria-label="Tags" onkeydown="if (event.key === ',') { event.preventDefault(); log(this.value); this.value = '' }">`,
  async (app) => {
    const { logged } = await app.roundTrip((page) => page.getByLabel('Tags').pressSequentially('red,blue,'));
    assert.deepEqual(logged, ['red', 'blue']);
  },
);

appTest(
  'a suggestion that comes after a debounce is awaited, and chosen by its text',
  {
    '/app/': `<label>City <input role="combobox" aria-controls="hints"></label><ul id="hints" role="listbox"></ul><script>
      const input = document.querySelector('input');
      let timer;
      input.onkeydown = () => { clearTimeout(timer); timer = setTimeout(async () => {
        if (input.value.length < 3) return;
        const cities = await (await fetch('cities.json')).json();
        hints.replaceChildren(...cities.map((city) => Object.assign(document.createElement('li'), { role: 'option', textContent: city, onclick: () => log(city) })));
      }, 300) };</script>`,
    '/app/cities.json': { body: '["London", "Long Beach"]', delay: 200 },
  },
  async (app) => {
    const { flow, words } = await app.roundTrip(async (page) => {
      await page.getByLabel('City').pressSequentially('Lon');
      await page.getByText('Long Beach').click();
    });
    assert.deepEqual(words, ["Type 'Lon' into City", "Select 'Long Beach' from the City list"]);
    app.pages['/app/cities.json'].body = '["Long Beach", "Longford", "London"]';
    assert.deepEqual((await app.replay(flow)).logged, ['Long Beach']);
  },
);

appTest(
  'an editor with a model of its own gets both paragraphs',
  `<div contenteditable aria-label="Story" style="min-height: 80px"></div><button onclick="log(model.join('|'))">Save</button><script>
    const editor = document.querySelector('div');
    const model = [''];
    editor.addEventListener('beforeinput', (event) => {
      event.preventDefault();
      if (event.inputType === 'insertParagraph') model.push('');
      else if (event.data) model[model.length - 1] += event.data;
      editor.replaceChildren(...model.map((text) => Object.assign(document.createElement('p'), { textContent: text || '\\u200b' })));
      getSelection().collapse(editor.lastChild, 1);
    });</script>`,
  async (app) => {
    const { logged, flow } = await app.roundTrip(async (page) => {
      await page.getByLabel('Story').click();
      await page.keyboard.type('First one\nSecond one');
      await page.getByText('Save').click();
    });
    assert.deepEqual(logged, ['First one|Second one']);
    app.deploy(app.pages['/app/'].replace('else if (event.data)', 'else if (false)'));
    assert.equal(failureOf((await app.replay(withTimeout(flow))).run).code, 'no-effect');
  },
);

appTest(
  'dates, times, ranges and colours replay as ISO values in another locale',
  `${['date', 'time', 'datetime-local', 'range', 'color'].map((type) => `<p><input type="${type}" aria-label="${type}" onchange="this.dataset.seen = this.value">`).join('')}
   <button onclick="log([...document.querySelectorAll('input')].map((input) => input.dataset.seen))">Save</button>`,
  async (app) => {
    const act = async (page) => {
      await page.getByLabel('date', { exact: true }).click({ position: { x: 10, y: 10 } });
      await page.keyboard.type('01312025');
      await page.getByLabel('time', { exact: true }).pressSequentially('0130P');
      await page.getByLabel('datetime-local').fill('2025-02-03T04:05');
      await page.getByLabel('range').click();
      await page.keyboard.press('End');
      await page.keyboard.press('ArrowLeft');
      await page.getByLabel('color').fill('#ff8800');
      await page.getByText('Save').click();
    };
    const { logged, flow } = await app.roundTrip(act, { context: { locale: 'de-DE', timezoneId: 'Asia/Tokyo' } });
    assert.deepEqual(logged, ['2025-01-31,13:30,2025-02-03T04:05,99,#ff8800']);
    assert.equal(flow.steps.length, 7);
  },
);

appTest(
  'a date that a tool sets right after a key is recorded, however late timers run',
  `<input aria-label="Name"><input type="date" aria-label="Day" onchange="log(this.value)">`,
  async (app) => {
    await app.roundTrip(async (page) => {
      await page.getByLabel('Name').click();
      await holdBackTimers(page);
      await page.keyboard.press('a');
      await page.getByLabel('Day').fill('2025-01-31');
    });
  },
);

appTest(
  'a form used by keyboard alone gets the same focus, validation and submit',
  `<form onsubmit="log('submit', new URLSearchParams(new FormData(this))); return false" >
     <input name="a" aria-label="First" autofocus><input hidden><input disabled><input name="b" aria-label="Second">
     <label><input type="checkbox" name="c"> Agree</label>
     <label><input type="radio" name="r" value="x" checked> X</label><label><input type="radio" name="r" value="y"> Y</label>
     <button name="go">Send</button></form>
   <script>
     document.querySelector('input').focus();
     for (const type of ['focusin', 'focusout', 'change']) addEventListener(type, (event) => event.target.name && log(type, event.target.name));
   </script>`,
  async (app) => {
    const { logged } = await app.roundTrip(async (page) => {
      for (const key of ['o', 'Tab', 'Shift+Tab', 'n', 'Tab', 't', 'Tab', 'Space', 'Tab', 'ArrowDown', 'Tab', 'Enter'])
        await page.keyboard.press(key);
    });
    assert.equal(logged.at(-1), 'submit a=n&b=t&c=on&r=y');
  },
);

appTest(
  'hotkeys, chords and Escape in a modal dialog replay',
  `<dialog onclose="log('closed')"><button>Inside</button></dialog><script>
    addEventListener('keydown', ({ key, ctrlKey, keyCode }) => {
      if (key.length === 1) log(key, ctrlKey, keyCode);
      if (key === '?') document.querySelector('dialog').showModal();
    });</script>`,
  async (app) => {
    const { words } = await app.roundTrip(async (page) => {
      for (const key of ['Control+k', 'Shift+?', 'Escape']) await page.keyboard.press(key);
      await page.waitForFunction(() => window.logged.includes('closed'));
      await page.keyboard.press('j');
    });
    assert.deepEqual(words, ['Press Ctrl/Cmd+K', 'Press ?', "Press Escape in 'Inside'", 'Press j']);
  },
);

appTest(
  'a field that is drawn anew after each key is one step',
  `<main></main><script>(window.draw = (value) => {
    document.querySelector('main').innerHTML = '<input aria-label="Filter" oninput="log(this.value); draw(this.value)">';
    Object.assign(document.querySelector('input'), { value }).focus();
  })('')</script>`,
  async (app) => {
    const { words } = await app.roundTrip((page) => page.keyboard.type('abc'));
    assert.deepEqual(words, ["Type 'abc' into Filter"]);
  },
);

appTest(
  'an editor with an EditContext gets its text on both stages',
  `<div id="code" role="textbox" aria-label="Code" style="height: 80px"></div>
  <script>
    const context = (code.editContext = new EditContext());
    context.addEventListener('textupdate', () => log(context.text));
    code.addEventListener('beforeinput', ({ inputType }) => inputType === 'insertParagraph' && log('new line'));
  </script>`,
  async (app) => {
    const { logged } = await app.roundTripOnBoth(async (page) => {
      await page.getByRole('textbox').click();
      await page.keyboard.type('ab');
      await page.keyboard.press('Enter');
      await page.keyboard.press('Backspace');
    });
    assert.deepEqual(logged, ['a', 'ab', 'new line', 'a']);
  },
);

appTest(
  'keys that a list box leaves to the app are steps, and a label without a field goes by its own text',
  `<select size="3" aria-label="Menu" onkeydown="/F2|Enter|Delete/.test(event.key) && log(event.key)"><option>One<option>Two</select>
   <ul><li><label>Rename</label><li><label onclick="log('deleted')">Delete</label></ul>`,
  async (app) => {
    const { words } = await app.roundTripOnBoth(async (page) => {
      await page.getByText('Two').click();
      for (const key of ['F2', 'Enter', 'Delete']) await page.keyboard.press(key);
      await page.getByText('Delete').click();
    });
    assert.equal(words.at(-1), 'Click Delete');
  },
);
