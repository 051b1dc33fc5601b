"""Scripts that make Chromium enforce the rules of browsers that can't be had here."""

# Stricter than Safari, which gives `showPicker` and `share` a few seconds after the tap.
ONLY_INSIDE_A_TAP = """(() => {
  const inTap = () => window.event?.type === "click" && window.event.isTrusted;
  const refusal = () => new DOMException("No tap is being handled", "NotAllowedError");
  const { click, showPicker } = HTMLInputElement.prototype;
  HTMLInputElement.prototype.click = function () { if (inTap()) click.call(this); };
  HTMLInputElement.prototype.showPicker = function () {
    if (!inTap()) throw refusal();
    showPicker.call(this);
  };
  document.execCommand = () => {
    if (inTap()) window.copied = document.activeElement.value;
    return inTap();
  };
  if (!isSecureContext) return;
  navigator.canShare = () => true;
  navigator.share = async (content) => {
    if (!inTap()) throw refusal();
    window.shared = content;
  };
})()"""

SAFARI_TAB = """(() => {
  navigator.standalone = false;
  if (navigator.storage) navigator.storage.persist = navigator.storage.persisted = async () => true;
})()"""

HOME_SCREEN_APP = """(() => {
  navigator.standalone = true;
  HTMLAnchorElement.prototype.click = () => {};
})()"""

OFFER_TO_INSTALL = """(outcome) => {
  const offer = new Event("beforeinstallprompt", { cancelable: true });
  offer.prompt = async () => { window.prompts = (window.prompts ?? 0) + 1; };
  offer.userChoice = Promise.resolve({ outcome });
  dispatchEvent(offer);
}"""

# For the worker. The next writes lose their connection, before they are saved or after.
# In between the loss and the news of it, another tab may write `meanwhile`.
LOSE_THE_CONNECTION = """({ saved, times, meanwhile }) => {
  const begin = (self.beginTransaction ??= IDBDatabase.prototype.transaction);
  IDBDatabase.prototype.transaction = function (name, mode, options) {
    const real = begin.call(this, name, mode, options);
    if (name !== "records" || mode !== "readwrite" || times-- <= 0) return real;
    const error = new DOMException("Connection to Indexed Database server lost", "UnknownError");
    const lost = { error, objectStore: (store) => real.objectStore(store) };
    real.oncomplete = real.onabort = () => {
      const other = begin.call(this, name, "readwrite");
      for (const [key, value] of Object.entries(meanwhile)) other.objectStore(name).put(value, key);
      other.oncomplete = () => lost.onabort();
      this.close();
    };
    if (!saved) queueMicrotask(() => real.abort());
    return lost;
  };
}"""
