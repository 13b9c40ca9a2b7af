// Runs before JupyterLite starts. release.py puts it in page.html, after this build's RELEASE.

const ROOT = new URL("..", location.href);
const NOT_KEPT =
  "Your progress and games will be lost when you reload or close this page, because the site is on plain http, or the window is private. Ask for an https address.";

// A host may tell browsers to keep files for weeks, so ask it, past every cache, what is current.
// Returns whether this very page is out of date.
async function refreshCaches() {
  const answer = await fetch(new URL(`release.json?${Date.now()}`, ROOT), { cache: "no-store" });
  const current = await answer.json();
  const key = `course release ${ROOT.pathname}`;
  if (localStorage.getItem(key) !== current.id) {
    const refetch = async (name) => {
      const address = new URL(name.split("/").map(encodeURIComponent).join("/"), ROOT);
      await (await fetch(address, { cache: "reload" })).blob();
    };
    await Promise.all(current.changing.map(refetch));
    localStorage.setItem(key, current.id);
  }
  // One reload only, in case a proxy goes on serving the old page.
  const stale = current.id !== RELEASE.id && sessionStorage.getItem(key) !== current.id;
  if (stale) sessionStorage.setItem(key, current.id);
  else sessionStorage.removeItem(key);
  return stale;
}

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Whether the cells are still those of the edition that they came from, as lessons.py hashed it.
// Plain http has no hashing, so there every saved lesson counts as the pupil's work.
async function unwritten({ cells, metadata } = {}) {
  const extras = (cell) => Object.keys(cell.attachments ?? {}).length || cell.metadata?.tags?.length;
  if (!crypto.subtle || !Array.isArray(cells) || cells.some(extras)) return false;
  const sources = cells.map((cell) => [cell.source].flat().join("")).filter(Boolean);
  const hex = (number, digits) => number.toString(16).padStart(digits, "0");
  const asPythonWrites = `[${sources.map((source) => JSON.stringify(source)).join(", ")}]`.replace(
    /[^ -~]/g,
    (character) => `\\u${hex(character.charCodeAt(0), 4)}`,
  );
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(asPythonWrites));
  return hex(new DataView(hash).getBigUint64(0), 16) === metadata?.edition;
}

// A saved notebook hides the site's own of the same name. Of those that a newer edition has
// superseded, drop the ones that were only run, and rename the rest. Returns their new names.
async function setWorkAside() {
  const opening = indexedDB.open(`JupyterLite Storage - ${ROOT.pathname}`);
  opening.onupgradeneeded = () => opening.transaction.abort(); // a first visit: nothing is saved
  const database = await result(opening).catch(() => null);
  try {
    if (!database?.objectStoreNames.contains("files")) return [];
    // Hashing would end a transaction, so it comes first.
    const superseded = [];
    for (const [lesson, edition] of Object.entries(RELEASE.editions)) {
      const saved = await result(database.transaction("files").objectStore("files").get(lesson));
      if (!saved || saved.content?.metadata?.edition === edition) continue;
      superseded.push({ lesson, seen: saved, onlyRun: await unwritten(saved.content) });
    }
    // One transaction, so that none can be lost.
    const transaction = database.transaction("files", "readwrite");
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const files = transaction.objectStore("files");
    const moved = [];
    for (const { lesson, seen, onlyRun } of superseded) {
      const saved = await result(files.get(lesson)); // another tab may have been at it meanwhile
      if (!saved) continue;
      files.delete(lesson);
      if (onlyRun && saved.last_modified === seen.last_modified) continue;
      let path;
      let number = 0;
      do path = lesson.replace(/\.ipynb$/, `-mine-${++number}.ipynb`);
      while (await result(files.count(path)));
      files.add({ ...saved, path, name: path.split("/").pop() }, path);
      moved.push(path);
    }
    await finished;
    return moved;
  } finally {
    database?.close();
  }
}

function announce(words) {
  const notice = document.createElement("div");
  notice.id = "course-notice";
  notice.setAttribute("role", "status");
  notice.style.cssText = `position: fixed; z-index: 2000; right: 16px; bottom: 40px;
    max-width: min(26em, 80vw); padding: 12px 16px; border: 1px solid #b58900; border-radius: 6px;
    background: #fff8dc; color: #222; font: 14px/1.5 system-ui, sans-serif`;
  const close = Object.assign(document.createElement("button"), { textContent: "OK" });
  close.style.cssText = "display: block; margin: 8px 0 0 auto; padding: 4px 16px";
  close.onclick = () => notice.remove();
  notice.append(words, close);
  document.body.append(notice);
}

// A link to a lesson opens that lesson, and a reload stays where the pupil was.
function chooseLesson() {
  const address = new URL(location.href);
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (!address.searchParams.has("path")) {
    if (reloaded) return;
    address.searchParams.set("path", RELEASE.first);
    history.replaceState(null, "", address);
  }
  // JupyterLite opens it while it restores the last visit's tabs, and either may end up in front.
  addEventListener("course-starting", async ({ detail: app }) => {
    await app.restored;
    const isTheLesson = (tab) => tab.context?.localPath === address.searchParams.get("path");
    const tab = [...app.shell.widgets("main")].find(isTheLesson);
    if (tab) app.shell.activateById(tab.id);
  });
}

async function courseReady() {
  chooseLesson();
  // Neither a lost connection nor storage that is switched off may keep the course from opening.
  if (await refreshCaches().catch(console.warn)) {
    location.reload();
    await new Promise(() => {});
  }
  const moved = await setWorkAside().catch(console.warn);
  const news = [
    moved?.length && `The course has been updated. Your own work is kept in ${moved.join(", ")}.`,
    // JupyterLite's Python reaches the browser's files through one. Only lesson 0 has the map's warning.
    !navigator.serviceWorker && NOT_KEPT,
  ].filter(Boolean);
  if (news.length) announce(news.join(" "));
}
