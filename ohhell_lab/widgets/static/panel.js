// The front end of every panel. Python sends a frame of HTML; we show it, and report what is done.

const PATIENCE = 4000; // milliseconds before we admit that Python has not answered
// Without this on the focused element itself, JupyterLab takes the keys, and "d d" deletes the cell.
const OUR_KEYS = "data-lm-suppress-shortcuts";
const FOUR_COLOURS = "oh-four-colours";
const MOST_BYTES = 8_000_000; // a server drops the connection on a message of 10 MB
const NARROW = 560; // pixels, as in panel.css
const WIDE_DRAWINGS = /<svg [^>]*class="oh-wide">.*?<\/svg>/g;
const NARROW_DRAWINGS = /<svg [^>]*class="oh-narrow">.*?<\/svg>/g;

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

// Change only what differs, so that focus, typing and a half-made click all survive a new frame.
function morph(old, fresh) {
  const spare = grouped(old.childNodes);
  const pairs = [...fresh.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());
  let next = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? node, next);
    if (kept && !kept.isEqualNode(node)) update(kept, node);
  }
}

function grouped(nodes) {
  const groups = new Map();
  for (const node of nodes) groups.set(keyOf(node), [...(groups.get(keyOf(node)) ?? []), node]);
  return groups;
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morph(old, fresh);
}

function element(parent, name, attributes) {
  const child = parent.appendChild(document.createElement(name));
  for (const [key, value] of Object.entries(attributes)) child.setAttribute(key, value);
  return child;
}

// Where a drawing was clicked, as shares of its width and height.
function spot(control, { clientX, clientY }) {
  const { left, top, width, height } = control.querySelector("svg").getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height].map((share) => Math.min(Math.max(share, 0), 1)).join(" ");
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// From a frame of its own, so that the page is printed without the notebook around it.
function print(page) {
  document.querySelector("iframe.oh-print")?.remove();
  const frame = element(document.body, "iframe", { class: "oh-print", title: "For printing", srcdoc: page });
  frame.addEventListener("load", () => frame.contentWindow.print());
}

// The deck is one choice for every panel, which the browser remembers if it is allowed to.
function chooseDeck(four) {
  document.documentElement.classList.toggle(FOUR_COLOURS, four);
  for (const box of document.querySelectorAll(".oh-deck input")) box.checked = four;
  try {
    localStorage.setItem(FOUR_COLOURS, four);
  } catch {}
}

function deckChooser(root) {
  const label = element(root, "label", { class: "oh-deck oh-small" });
  const box = element(label, "input", { type: "checkbox", [OUR_KEYS]: "" });
  label.append("Four-colour deck");
  let four = document.documentElement.classList.contains(FOUR_COLOURS);
  try {
    four ||= localStorage.getItem(FOUR_COLOURS) === "true";
  } catch {}
  chooseDeck((box.checked = four));
  box.addEventListener("change", () => chooseDeck(box.checked));
  return label;
}

function render({ model, el }) {
  const root = element(el, "section", { class: "oh", tabindex: -1, [OUR_KEYS]: "" });
  const late = element(root, "p", { class: "oh-problem", role: "alert", hidden: "" });
  const body = element(root, "div", { class: "oh-body" });
  const deck = deckChooser(root);
  const voice = element(root, "p", { class: "oh-voice", "aria-live": "polite" });
  const cure = document.body.dataset.voila ? "reload the page" : "run this cell again";
  late.textContent = `Python is busy or has stopped. If nothing happens, ${cure}.`;

  const edited = new Set(); // fields changed since we last wrote to Python
  let awaited = null; // the message that Python has yet to answer
  let asked = null; // the last message that this view sent
  let queued = null; // the field of a slider that moved meanwhile
  let narrow = false;
  let timer, patience;

  function send(action, value = "", buffers = []) {
    const fields = Object.fromEntries([...edited].map((field) => [field.name, field.value]));
    edited.clear();
    clearTimeout(timer);
    clearTimeout(patience);
    queued = null;
    asked = awaited = Math.random().toString(36).slice(2);
    patience = setTimeout(() => (late.hidden = false), PATIENCE);
    root.setAttribute("aria-busy", "true");
    model.send({ do: action, value, fields, id: awaited }, undefined, buffers);
  }

  function show() {
    const frame = model.get("frame");
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    const fresh = document.createElement("div");
    // Some drawings come in two layouts. Parsing only the one that fits halves the work.
    fresh.innerHTML = frame.html.replace(narrow ? WIDE_DRAWINGS : NARROW_DRAWINGS, "");
    for (const control of fresh.querySelectorAll("button, input, select, textarea, [tabindex]")) control.setAttribute(OUR_KEYS, "");
    morph(body, fresh);
    deck.hidden = !body.querySelector(".spades, .hearts, .diamonds, .clubs") || !!body.querySelector(".oh-paper");
    root.setAttribute("aria-label", frame.title);
    root.dataset.frame = frame.number;
    if (voice.textContent !== frame.say) voice.textContent = frame.say;
    if (frame.answers === awaited) {
      // On a phone, the refusal of a long form would otherwise appear out of sight.
      body.querySelector(".oh-problem:not([hidden])")?.scrollIntoView({ block: "nearest" });
      awaited = null;
      late.hidden = true;
      clearTimeout(patience);
      root.removeAttribute("aria-busy");
    }
    if (!awaited) {
      for (const field of body.querySelectorAll("[name]")) {
        if (!edited.has(field) && field.value !== field.dataset.value) field.value = field.dataset.value;
      }
    }
    for (const sheet of body.querySelectorAll(".oh-scroll")) {
      if (sheet.shownWidth !== sheet.scrollWidth) sheet.scrollLeft = sheet.shownWidth = sheet.scrollWidth;
    }
    // Keep the keyboard in the game when the button that it was on has gone.
    if (focused === root || (focused && !focused.isConnected)) {
      (body.querySelector("[data-focus]") ?? root).focus({ preventScroll: true });
    }
    clearTimeout(timer);
    if (awaited) return;
    if (queued) send("edit", queued);
    else if (frame.pause !== null) {
      timer = setTimeout(() => model.send({ do: "tick", frame: frame.number }), frame.pause);
    }
  }

  function receive(message) {
    if (message.answers !== asked) return; // another view of this panel asked for it
    if (message.print) print(message.print);
    else download(message.download, message.content);
  }

  root.addEventListener("click", (event) => {
    const control = event.target.closest("[data-do]");
    // The second half of a double click would land on whatever has moved under the pointer.
    if (!control || (event.detail > 1 && !control.dataset.again)) return;
    send(control.dataset.do, control.dataset.spot ? spot(control, event) : control.dataset.value);
  });
  body.addEventListener("input", ({ target }) => {
    if (target.type === "file") return;
    edited.add(target);
    if (target.type !== "range") return;
    if (awaited) queued = target.name;
    else send("edit", target.name);
  });
  body.addEventListener("change", async ({ target }) => {
    if (target.type === "range") return;
    if (target.type === "file") {
      const [file] = target.files;
      if (file) send(target.dataset.upload, file.name, file.size > MOST_BYTES ? [] : [await file.arrayBuffer()]);
      target.value = ""; // so that the same file, once mended, can be chosen again
      return;
    }
    edited.add(target);
    send("edit", target.name);
  });
  root.addEventListener("keydown", (event) => {
    if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault(); // this one of JupyterLab's keys should still save the notebook
      el.dispatchEvent(new KeyboardEvent("keydown", event));
    }
    if (event.target.matches("textarea")) return;
    // JupyterLab swallows the Enter that would make a text field report its change.
    if (event.key === "Enter" && !event.shiftKey && event.target.dataset.enter) send(event.target.dataset.enter);
    else if (event.key === "Enter" && edited.has(event.target)) send("edit", event.target.name);
    if (!event.target.matches("button")) return;
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const row = [...event.target.parentElement.querySelectorAll("button")];
    row.at((row.indexOf(event.target) + step) % row.length).focus();
    event.preventDefault();
  });

  const sizes = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width || narrow === contentRect.width <= NARROW) return;
    narrow = !narrow;
    requestAnimationFrame(show);
  });
  sizes.observe(root);
  const sight = new IntersectionObserver((changes) => {
    const frame = model.get("frame");
    if (frame.watches && changes.at(-1).isIntersecting) model.send({ do: "tick", frame: frame.number });
  });
  sight.observe(root);
  model.on("change:frame", show);
  model.on("msg:custom", receive);
  show();
  // A panel that starts on the screen but ends below it would hide the cards from a newcomer.
  setTimeout(() => {
    const { top } = root.getBoundingClientRect();
    if (top > 0 && top < innerHeight * 0.8) root.scrollIntoView({ block: "nearest" });
  }, 250);
  return () => {
    sizes.disconnect();
    sight.disconnect();
    clearTimeout(timer);
    clearTimeout(patience);
    model.off("change:frame", show);
    model.off("msg:custom", receive);
  };
}

export default { render };
