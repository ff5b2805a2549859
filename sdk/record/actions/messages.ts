import { MessageProbe } from '../../observe/messages.js';
import type { RecorderContext, ElementTarget } from '../context.js';

export interface Message {
  elementTarget: ElementTarget;
  text: string;
}

const MAX_DELAY_MS = 5000;

/** Notices a message that appears in answer to a step, so that the toolbar can offer to check it. */
export const watchMessages = (context: RecorderContext, offer: (message: Message) => void): MessageProbe =>
  new MessageProbe(({ element, text }) => {
    if (!context.suspendedBy.size && context.sinceLastInput <= MAX_DELAY_MS)
      offer({ elementTarget: context.targetOf(element), text });
  });
