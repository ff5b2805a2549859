import IMask from 'imask';
import $ from 'jquery';
import Sortable from 'sortablejs';
import { createApp, h, reactive, vModelCheckbox, vModelText, withDirectives } from 'vue';

const state = reactive({ city: '', note: '', gift: false });
const model = (key, props, directive, modifiers) =>
  withDirectives(h('input', { ...props, 'onUpdate:modelValue': (value) => (state[key] = value) }), [
    [directive, state[key], '', modifiers],
  ]);

createApp(() => [
  model('city', { 'aria-label': 'City' }, vModelText, {}),
  model('note', { 'aria-label': 'Note' }, vModelText, { lazy: true }),
  model('gift', { 'aria-label': 'Gift', type: 'checkbox' }, vModelCheckbox, {}),
]).mount('#root');

const phone = IMask($('<input aria-label="Phone">').appendTo('body')[0], { mask: '(000) 000-0000', lazy: false });

const lists = [false, true].map((forceFallback) => {
  const names = forceFallback ? ['Red', 'Green', 'Blue'] : ['One', 'Two', 'Three'];
  const list = $('<ul>')
    .append(names.map((name) => $('<li>').text(name).height(40).width(200)))
    .appendTo('body')[0];
  Sortable.create(list, { forceFallback, animation: 100 });
  return list;
});

$(document).on('click', 'button', () =>
  window.log(JSON.stringify(state), phone.unmaskedValue, ...lists.map((list) => list.textContent)),
);
