// The commands that read a home's mail, and bring it up to date.

import { get, post } from "./api.js";
import { closeDialog, sourcesDialog } from "./dialogs.js";
import { hasHome, model, moveTo, refresh } from "./model.js";

const pageSize = 20;
const part = (parameters) => get(`/api/conversations/${model.conversation.named}`, { quotes: model.showsQuotes, ...parameters });

export const reading = {
  async whole() {
    model.showsWhole = hasHome() && !model.showsWhole;
    await moveTo(model.cursor);
  },
  async quotes() {
    model.showsQuotes = !model.showsQuotes;
    await moveTo(model.cursor);
  },
  async earlier() {
    const shown = model.conversation;
    const offset = Math.max(shown.offset - pageSize, 0);
    const { messages } = await part({ offset: String(offset), limit: shown.offset - offset });
    Object.assign(shown, { offset, messages: [...messages, ...shown.messages] });
  },
  async later() {
    const shown = model.conversation;
    const { messages, next_offset: next } = await part({ offset: shown.next_offset });
    Object.assign(shown, { next_offset: next, messages: [...shown.messages, ...messages] });
  },
  async restOf(key) {
    const { messages, offset } = model.conversation;
    const index = messages.findIndex((message) => message.key === key);
    const { messages: [rest] } = await part({ offset: String(offset + index), limit: 1, text_offset: messages[index].next_text_offset });
    messages[index] = { ...rest, text: messages[index].text + rest.text };
  },

  async sources() {
    sourcesDialog((await get("/api/sources")).sources);
  },
  async update() {
    closeDialog();
    if (!hasHome()) return;
    await post("update", {});
    model.awaitsUpdate = true;
    await refresh();
  },
};
