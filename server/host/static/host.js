// The host's page. It asks for itself with the host key, and acts through the routes under /host/.

const { adopt, ask, kept, poll } = await import(`../t/pages.js?v=${document.documentElement.dataset.build}`);

// The app reads it too, to link back here and to offer to let phones in.
const KEY_ITEM = "bones host key";
const MODES = ["computer", "wifi", "internet"];
const byId = (id) => document.getElementById(id);
// The page is often on show for its QR code, so the key leaves the address bar.
const linked = location.hash.slice(1).replace(/\W/g, "");
history.replaceState(null, "", location.pathname + location.search);
const keys = [linked, kept("localStorage", KEY_ITEM)].filter(Boolean);
let hasStopped = false;
let isWorking = false;

function showOnly(id) {
  for (const each of ["controls", "locked", "stopped"]) byId(each).hidden = each !== id;
  byId("open").hidden = id === "stopped";
}

const refresh = poll(async () => {
  while (keys.length && !hasStopped) {
    const reply = await ask(location.href, { token: keys[0] });
    if (reply.ok) {
      kept("localStorage", KEY_ITEM, keys[0]);
      return adopt(reply.text);
    }
    keys.shift();
  }
  showOnly(hasStopped ? "stopped" : "locked");
  return Infinity;
});

// True if the answer is yes.
function showDialog(id, detail = "") {
  const dialog = byId(id);
  dialog.querySelector("[data-detail]").textContent = detail;
  dialog.returnValue = "";
  dialog.onclick = ({ target }) => target.matches("button") && dialog.close(target.value);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// With no time limit, since a large backup is slow. Gives the reply, or nothing once the host is told why not.
async function post(action, body, onRefusal = "failed") {
  if (isWorking) return null;
  isWorking = true;
  const notice = setTimeout(() => (byId("working").hidden = false), 400);
  try {
    const reply = await fetch(`host/${action}`, { method: "POST", headers: { Authorization: `Bearer ${keys[0]}` }, body });
    if (reply.ok) return reply;
    showDialog(onRefusal, (await reply.json()).message);
  } catch {
    showDialog("failed");
  } finally {
    clearTimeout(notice);
    isWorking = false;
    byId("working").hidden = true;
  }
  return null;
}

const actions = {
  async choose({ value: mode }) {
    const now = document.querySelector(".mode[aria-pressed=true]").value;
    const devices = Number(document.querySelector("#devices b")?.textContent);
    if (devices && MODES.indexOf(mode) < MODES.indexOf(now) && !(await showDialog("ask-narrow"))) return;
    await post("mode", JSON.stringify({ mode }));
  },
  fetchCloudflared: () => post("cloudflared"),
  address: ({ value: url }) => post("address", JSON.stringify({ url })),
  async copy(button) {
    getSelection().selectAllChildren(document.querySelector(".invitation code"));
    if (document.execCommand("copy")) button.textContent = button.dataset.done;
  },
  async backUp() {
    const reply = await post("backup");
    if (!reply) return;
    const [, download] = reply.headers.get("Content-Disposition").match(/"(.*)"/);
    Object.assign(document.createElement("a"), { download, href: URL.createObjectURL(await reply.blob()) }).click();
  },
  async newKeeper({ value: code, dataset }) {
    const reply = (await showDialog("ask-keeper", dataset.name)) && (await post(`clubs/${code}/key`));
    if (!reply) return;
    const { link, qr } = await reply.json();
    document.querySelector("#keeper .qr").innerHTML = qr;
    await showDialog("keeper", link);
  },
  restore() {
    byId("file").value = "";
    byId("file").click();
  },
  async stop() {
    hasStopped = (await showDialog("ask-stop")) && Boolean(await post("stop"));
    if (hasStopped) showOnly("stopped");
  },
};

byId("controls").onclick = async ({ target }) => {
  const button = target.closest("[data-do]");
  if (!button) return;
  await actions[button.dataset.do](button);
  refresh();
};

byId("file").onchange = async ({ target: { files: [file] } }) => {
  if (!file || !(await showDialog("ask-restore", file.name))) return;
  const reply = await post("restore", file, "not-restored");
  refresh();
  if (reply) showDialog("restored", (await reply.json()).kept);
};
