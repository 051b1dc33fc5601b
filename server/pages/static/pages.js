// Each page is whole as it comes from the server. `data-does` on its body names what is added here.

const POLL_MS = 2500;
const GONE_MS = 30_000;
const REQUEST_TIMEOUT_MS = 8000;
const PAGE_MS = 10_000;
// With these a name could close its own `bdi`, and reorder the words beside it.
const STEERING = /[\x1c-\x1e\x85\u2028-\u202e\u2066-\u2069]/g;

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
// As in the app, the device decides between 21:30 and 9:30 PM, whatever the page's language.
const { hour12 } = new Intl.DateTimeFormat(undefined, { hour: "numeric" }).resolvedOptions();
const HOURS = hour12 ? { hourCycle: "h12", hour: "numeric" } : { hourCycle: "h23", hour: "2-digit" };
const clock = (date) => date.toLocaleTimeString(document.documentElement.lang, { ...HOURS, minute: "2-digit" });
// `randomUUID` needs HTTPS, which a hall hasn't got.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// A private window may refuse storage. The page then still works until it is closed.
export function kept(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(key);
    else if (value !== undefined) window[storage].setItem(key, JSON.stringify(value));
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return value ?? null;
  }
}

// Throws for whatever is worth trying again. Dropped Wi-Fi can leave a request hanging, so each has a limit.
export async function ask(url, { token, body, headers = {} } = {}) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), REQUEST_TIMEOUT_MS);
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers["Content-Type"] = "application/json";
  const method = body ? "POST" : "GET";
  const reply = await fetch(url, { method, headers, body: JSON.stringify(body), signal: limit.signal, cache: "no-store" });
  if (reply.status >= 500 || reply.status === 408 || reply.headers.has("Retry-After")) throw new Error(reply.statusText);
  return { ok: reply.ok, status: reply.status, tag: reply.headers.get("ETag"), text: await reply.text() };
}

// Runs `look` again and again, and says so while it fails. `look` may return the time until its next run.
export function poll(look) {
  const notice = document.getElementById("stale");
  let heard = new Date();
  let timer;
  let busy = false;
  async function run() {
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    let wait = POLL_MS;
    try {
      wait = (await look()) ?? POLL_MS;
      heard = new Date();
      notice.hidden = true;
    } catch (fault) {
      wait = fault.wait ?? POLL_MS;
      notice.querySelector("time").textContent = clock(heard);
      notice.hidden = false;
    }
    busy = false;
    if (wait < Infinity) timer = setTimeout(() => document.hidden || run(), wait);
  }
  addEventListener("online", run);
  document.addEventListener("visibilitychange", () => document.hidden || run());
  run();
  return run;
}

// Only here is it known how many lines a name takes. On a phone a list has no bottom, and so one page.
function pagesOf(list) {
  const items = [...list.children];
  for (const item of items) item.hidden = false;
  const pages = [];
  let top = -Infinity;
  for (const item of items) {
    const box = item.getBoundingClientRect();
    if (box.bottom - top > list.clientHeight + 1 && box.top > top) {
      top = box.top;
      pages.push([]);
    }
    pages[pages.length - 1].push(item);
  }
  return pages;
}

function turnPages() {
  const turn = Math.floor(performance.now() / PAGE_MS);
  for (const pager of all("[data-pager]")) {
    const pages = all(".page:not([data-skip])", pager);
    pages.forEach((page, at) => page.classList.toggle("shown", at === turn % pages.length));
  }
  for (const list of all("[data-items]")) {
    const pages = pagesOf(list);
    const shown = turn % pages.length;
    pages.forEach((page, at) => page.forEach((item) => (item.hidden = at !== shown)));
    const count = pages.length > 1 ? `${shown + 1}/${pages.length}` : "";
    for (const each of all("[data-count]", list.parentElement)) if (each.textContent !== count) each.textContent = count;
  }
}

function dress() {
  for (const time of all("time[datetime]")) time.textContent = clock(new Date(time.dateTime));
  turnPages();
}

// Only the parts that changed are replaced, which spares a screen reader and a scrolled bracket.
let served = all("[data-part]").map((part) => part.innerHTML);
export function adopt(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const { build } = page.documentElement.dataset;
  if (!build) throw new Error("A Wi-Fi login page, or the like");
  if (build !== document.documentElement.dataset.build) return location.reload();
  const [oldParts, newParts] = [all("[data-part]"), all("[data-part]", page)];
  const whole = oldParts.length === 1 || oldParts.length !== newParts.length;
  const scrolled = all(".scroll").map((each) => each.scrollLeft);
  const fresh = newParts.map((part) => part.innerHTML);
  newParts.forEach((part, at) => {
    if (whole !== (at === 0) || fresh[at] === served[at]) return;
    oldParts[at].className = part.className;
    oldParts[at].innerHTML = fresh[at];
  });
  served = fresh;
  dress();
  all(".scroll").forEach((each, at) => (each.scrollLeft = scrolled[at] ?? 0));
}

// An address is printed, shown on a TV and passed on, so the organiser's key must leave it.
function organisersKey() {
  const key = kept("sessionStorage", location.pathname, location.hash.slice(1).replace(/[^\w.~-]/g, "") || undefined);
  history.replaceState(null, "", location.pathname + location.search);
  return key;
}

function follow() {
  const token = organisersKey();
  let tag = "";
  poll(async () => {
    const reply = await ask(location.href, { token, headers: { "If-None-Match": tag } });
    if (reply.status === 304) return;
    if (reply.status === 410) return adopt(reply.text) ?? GONE_MS;
    // Asking often for what has gone would use up the hall's allowance of wrong codes.
    if (!reply.ok) throw Object.assign(new Error("Gone"), { wait: GONE_MS });
    adopt(reply.text);
    tag = reply.tag;
  });
  setInterval(turnPages, 500);
}

function cards() {
  const token = organisersKey();
  poll(async () => {
    const reply = await ask(location.href, { token: token ?? "none" });
    adopt(reply.text);
    // The cards follow the server's address, which the host may change.
    return reply.ok ? POLL_MS : Infinity;
  });
}

function table() {
  const main = document.getElementById("table");
  const form = main.querySelector("form");
  const { root, code, appLink } = main.dataset;
  const token = location.hash.slice(1).replace(/[^\w.~-]/g, "");
  const api = `${root}api/v1/tournaments/${code}`;
  const outbox = `bones report ${code} ${token}`;
  // `report` keeps the match as it was when the form was opened, whatever is called to the table since.
  let report = kept("localStorage", outbox);
  let step = report ? "sending" : null;
  let flags = {};
  let card, totals, watched, revoked, shown;

  function about(match) {
    if (!match) return {};
    const { reported, keeper } = match;
    return {
      reported,
      unreported: !reported,
      keeper: keeper && !reported,
      unkept: !keeper && !reported,
      final: match.side === "final" && match.id !== "F2",
      secondFinal: match.id === "F2",
      timeIsUp: !reported && match.deadline && card?.now >= match.deadline,
      closing: card && !card.open,
    };
  }

  function draw() {
    const match = step ? report.match : card?.match;
    const watching = match?.keeper && watched === match.id;
    const texts = {
      table: card?.table,
      number: match?.number,
      target: match?.rules.target ?? 150,
      deadline: match?.deadline && clock(new Date(match.deadline * 1000)),
      winner: report?.match.teams[report.won]?.name,
      loser: report?.match.teams[1 - report.won]?.name,
      score: report?.score && `${report.score[report.won]}–${report.score[1 - report.won]}`,
    };
    match?.teams.forEach((team, at) => {
      const players = team.players.filter(Boolean).join(" & ");
      texts[`name${at}`] = team.name;
      texts[`players${at}`] = players === team.name ? "" : players;
      texts[`total${at}`] = totals?.[at] ?? "…";
    });
    const holds = { ...texts, ...flags, watching, ...about(match), forfeit: report?.forfeit };
    holds.watchable = holds.keeper && !watching;
    for (const each of all("[data-text]")) {
      const text = String(texts[each.dataset.text] ?? "").replace(STEERING, "");
      if (each.textContent !== text) each.textContent = text;
    }
    for (const each of all("[data-if]")) each.hidden = !holds[each.dataset.if];
    const empty = !card ? "loading" : card.over ? "over" : card.open ? "idle" : "closed";
    const name = revoked ? "revoked" : (step ?? (match ? "match" : empty));
    for (const each of all("[data-step]")) each.hidden = each.dataset.step !== name;
    if (name !== shown) Object.assign(main.querySelector(`[data-step=${name}]`), { tabIndex: -1 }).focus({ preventScroll: true });
    shown = name;
  }

  function go(next, nextFlags = {}) {
    [step, flags] = [next, nextFlags];
    draw();
  }

  async function send() {
    const { id, match, won, score, forfeit } = report;
    const teams = match.teams.map((team) => team.id);
    const body = { id, match: match.id, teams, partners: match.partners, winner: teams[won], score, forfeit };
    const reply = await ask(`${api}/reports`, { token, body });
    const { status = "refused", reason } = reply.ok ? JSON.parse(reply.text) : {};
    kept("localStorage", outbox, null);
    go("answered", { [status]: true, [reason === "score" ? "unlikely" : reason]: true });
  }

  const look = poll(async () => {
    if (token && step === "sending") await send();
    const reply = token ? await ask(`${api}/card`, { token }) : { ok: false };
    revoked = !reply.ok;
    if (reply.ok) card = JSON.parse(reply.text);
    if (reply.ok && card.match?.keeper && watched === card.match.id) {
      const score = await ask(`${root}api/v1/scores/${card.match.keeper.code}`);
      if (score.ok) totals = JSON.parse(score.text).totals;
      else watched = null;
    }
    draw();
    return revoked ? Infinity : POLL_MS;
  });

  const actions = {
    back: () => go(null),
    amend: () => go("form"),
    insist: () => go("confirm"),
    report() {
      report = { match: card.match };
      form.reset();
      go("form");
    },
    confirm() {
      report.id = newId();
      kept("localStorage", outbox, report);
      go("sending");
      look();
    },
    watch() {
      [watched, totals] = [card.match.id, null];
      go(null);
      look();
    },
    async online() {
      try {
        const reply = await ask(`${api}/matches/${card.match.id}/online`, { token, body: {} });
        if (!reply.ok) throw new Error(reply.text);
        location.assign(`${appLink}/c/${JSON.parse(reply.text).code}`);
      } catch {
        go(null, { failed: true });
      }
    },
  };
  for (const button of all("[data-do]", main)) button.onclick = actions[button.dataset.do];
  for (const link of all("[data-app]")) link.href = `${appLink}/card/${code}/${token}`;
  for (const link of all("[data-language]")) link.hash = token;

  form.onsubmit = (event) => {
    event.preventDefault();
    const won = Number(form.elements.winner.value);
    const typed = [form.elements.score0.value.trim(), form.elements.score1.value.trim()];
    const forfeit = form.elements.forfeit.checked;
    // A team can give up while ahead, and a report's winners are never behind.
    const score = typed.some(Boolean) && !forfeit ? typed.map(Number) : undefined;
    if (score && !typed.every((text) => /^\d+$/.test(text))) return go("form", { halfScore: true });
    if (score && score[won] < score[1 - won]) return go("form", { lowWinner: true });
    report = { match: report.match, won, score, forfeit };
    if (!score) return go("confirm");
    const [least, most] = report.match.winning_totals;
    const level = score[0] === score[1];
    const doubts = { level, tooLow: !level && score[won] < least, tooHigh: !level && score[won] > most };
    doubts.bothReached = !level && !doubts.tooHigh && score[1 - won] > report.match.most_for_losers;
    go(Object.values(doubts).includes(true) ? "question" : "confirm", doubts);
  };
  draw();
}

function signUp() {
  const form = document.querySelector("form");
  const button = form.querySelector("button");
  const say = (error) => all("[data-error]").forEach((each) => (each.hidden = each.dataset.error !== error));
  const [secret, tries] = [newId(), []];
  form.onsubmit = async (event) => {
    event.preventDefault();
    const [name, ...players] = ["team", "one", "other"].map((field) => form.elements[field]?.value.trim() ?? "");
    // The same names have the same id, so a second try after a lost reply signs nobody up twice.
    const typed = JSON.stringify([name, players]);
    if (!tries.includes(typed)) tries.push(typed);
    button.disabled = true;
    try {
      const reply = await ask(form.dataset.api, { body: { id: `${secret}-${tries.indexOf(typed)}`, name, players } });
      const { sign_up: filed, error } = JSON.parse(reply.text);
      if (reply.ok) return location.replace(`${location.pathname}/${filed}${location.search}`);
      say(all("[data-error]").some((each) => each.dataset.error === error) ? error : "other");
    } catch {
      say("unanswered");
    }
    button.disabled = false;
  };
}

const retry = () => setTimeout(() => location.reload(), PAGE_MS);

dress();
for (const button of all("[data-do=print]")) button.onclick = () => print();
// Scanning another table's card into the same tab changes only the fragment.
addEventListener("hashchange", () => location.reload());
({ follow, cards, table, signUp, retry })[document.body.dataset.does]?.();
