import { windowOf } from './composed.js';
import { controlOf, isFileInput, isSelect } from './fields.js';
import { fromBase64 } from '../util/base64.js';

export interface UploadFile {
  name: string;
  type: string;
  base64: string;
}

function announce(element: Element): void {
  const { Event } = windowOf(element);
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Through the prototype's setter: React hides the element's own, and ignores an event for a value that went through it. */
export function assignValue(field: Element, value: string): void {
  const { HTMLInputElement, HTMLTextAreaElement } = windowOf(field);
  const { prototype } = field.localName === 'textarea' ? HTMLTextAreaElement : HTMLInputElement;
  Reflect.set(prototype, 'value', value, field);
}

/** For dates, ranges and colours, whose widgets differ by browser and locale. */
export function setValue(field: Element, value: string): void {
  assignValue(field, value);
  announce(field);
}

export const optionLabel = (option: HTMLOptionElement): string => option.label.trim().replace(/\s+/g, ' ');

/** How a step names an option: by its label, or by its value where the label does not tell it from the others. */
export function optionName(option: HTMLOptionElement, select: HTMLSelectElement): string {
  const label = optionLabel(option);
  const unique = [...select.options].filter((other) => optionLabel(other) === label).length === 1;
  return unique ? label : option.value;
}

function optionsNamed(select: HTMLSelectElement, names: readonly string[]): (HTMLOptionElement | undefined)[] {
  const all = [...select.options];
  return names.map((name) => {
    const labelled = all.filter((option) => optionLabel(option) === name);
    return labelled.length === 1 ? labelled[0] : all.find((option) => option.value === name);
  });
}

/** Chooses exactly these options. Returns the reason if it cannot. */
export function selectOptions(element: Element, names: readonly string[]): string | undefined {
  const select = controlOf(element);
  if (!isSelect(select)) return 'It is not a <select>, so click it and then its option.';
  if (names.length > 1 && !select.multiple) return 'It takes only one option.';
  const chosen = optionsNamed(select, names);
  const lacking = chosen.findIndex((option) => !option || option.matches(':disabled'));
  if (lacking >= 0) {
    const offered = [...select.options].slice(0, 12).map((option) => `'${optionLabel(option)}'`);
    return `It has no enabled option '${names[lacking]}'. It offers ${offered.join(', ') || 'nothing'}.`;
  }
  if (hasSelected(select, names)) return undefined;
  for (const option of select.options) option.selected = chosen.includes(option);
  announce(select);
  return undefined;
}

export function hasSelected(element: Element, names: readonly string[]): boolean {
  const select = controlOf(element);
  if (!isSelect(select)) return false;
  return (
    select.selectedOptions.length === names.length && optionsNamed(select, names).every((option) => option?.selected)
  );
}

export function transferOf(element: Element, files: readonly UploadFile[]): DataTransfer {
  const { DataTransfer, File } = windowOf(element);
  const transfer = new DataTransfer();
  for (const { name, type, base64 } of files) {
    transfer.items.add(new File([fromBase64(base64)], name, { type }));
  }
  return transfer;
}

/** Gives the files to a file input, or drops them on any other element. False if that element does not take them. */
export function giveFiles(element: Element, files: readonly UploadFile[]): boolean {
  const input = controlOf(element);
  const dataTransfer = transferOf(element, files);
  if (isFileInput(input)) {
    (input as HTMLInputElement).files = dataTransfer.files;
    announce(input);
    return true;
  }
  const { DragEvent } = windowOf(element);
  const ignored = ['dragenter', 'dragover', 'drop'].map((type) =>
    element.dispatchEvent(new DragEvent(type, { bubbles: true, cancelable: true, composed: true, dataTransfer })),
  );
  return ignored.includes(false);
}
