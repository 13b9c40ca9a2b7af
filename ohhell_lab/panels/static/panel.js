// The front end of every panel. Python sends a frame of HTML; we show it, and report what is done.

const PATIENCE = 4000; // milliseconds before we admit that Python has not answered
const MOST_BYTES = 8_000_000; // a server drops the connection on a message of 10 MB
const NARROW = 560; // pixels, as in panel.css
const DOUBLE_TAP = 350; // milliseconds. Two taps that are both meant come further apart
const FINGER = 24; // pixels by which the halves of a double tap may differ
const RECONNECTING = "The connection is lost. Reconnecting…";
const LOCKED = "Your last tap is waiting to be sent, and the keys are locked until it is.";
const TOO_SOON = "That tap was not entered, as the one before it was still on its way. Look, then go on.";
const TAKEN_ONCE = "That double tap counted once. If you meant both, tap again.";

const partOf = (node) => node.closest("[data-part]").dataset.part;
const nameOf = (field) => `${partOf(field)}/${field.name}`;
const isDisabled = (control) => control.getAttribute("aria-disabled") === "true";
const last = (items) => items[items.length - 1]; // Safari 15.3 has no `at`
const freshId = () => Math.random().toString(36).slice(2);

// Where a drawing was clicked, as shares of its width and height.
function spot(control, { clientX, clientY }) {
  const { left, top, width, height } = control.querySelector("svg").getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height].map((share) => Math.min(Math.max(share, 0), 1)).join(" ");
}

// `host.send(message, bytes)` carries a message to Python, and `host.silent` says why no answer came.
class PanelView {
  constructor(parent, host) {
    this.host = host;
    this.root = element(parent, "section", { class: "oh", tabindex: -1, [OUR_KEYS]: "" });
    this.banner = element(this.root, "p", { class: "oh-banner", role: "status" });
    this.body = element(this.root, "div", { class: "oh-body" });
    this.deck = deckChooser(this.root);
    this.deck.hidden = true;
    this.voice = element(this.root, "p", { class: "oh-voice", "aria-live": "polite" });
    this.frame = null;
    this.queue = []; // only the first has been sent, and it is sent again until it is answered
    this.edited = new Set(); // fields changed since we last wrote to Python
    this.toRestore = new Map(); // what the fields held when the host forgot them
    this.toReopen = []; // and which drawer was open
    this.outage = ""; // why nothing can be sent
    this.overdue = false; // whether Python has been too long in answering
    this.hint = ""; // about a tap that was not taken
    this.clicked = {};
    this.wasTapped = false; // until then, nothing in it moves the page
    this.listen();
    this.watch();
  }

  get narrow() {
    const { width } = this.body.getBoundingClientRect();
    return width ? width <= NARROW : !!this.frame?.narrow;
  }

  // Talking to Python

  enqueue(message, bytes) {
    const fields = Object.fromEntries([...this.edited].filter((f) => f.isConnected).map((f) => [nameOf(f), f.value]));
    this.edited.clear();
    const unsent = last(this.queue.slice(1))?.message;
    if (message.do === "edit" && unsent?.do === "edit") Object.assign(unsent.fields, fields);
    else this.queue.push({ message: { ...message, fields, id: freshId() }, bytes });
    this.root.setAttribute("aria-busy", "true");
    if (this.queue.length === 1) this.transmit();
  }

  transmit(patience = PATIENCE) {
    clearTimeout(this.waiting);
    if (this.outage || !this.queue.length) return;
    if (this.queue[0].follows) this.aimAfresh(this.queue[0]);
    const [{ message, bytes }] = this.queue;
    this.host.send({ ...message, narrow: this.narrow }, bytes);
    this.waiting = setTimeout(() => {
      this.overdue = this.queue.some(({ message }) => message.do !== "catch-up");
      this.tell();
      if (!bytes) this.transmit(2 * patience);
    }, patience);
  }

  // A tap that followed another on one control, such as Undo, means what the control has come to mean.
  aimAfresh(queued) {
    const { follows: control, message } = queued;
    delete queued.follows;
    const usable = control.isConnected && control.dataset.do === message.do && !isDisabled(control);
    Object.assign(message, usable ? { value: control.dataset.value, for: control.dataset.for ?? "" } : { do: "edit" });
  }

  // Ask for a frame. Half-typed text is left for the next tap to carry.
  look() {
    if (this.queue.length) return;
    this.queue.push({ message: { do: "catch-up", id: freshId() } });
    this.transmit();
  }

  get tapWaits() {
    return this.queue.some(({ message }) => !["catch-up", "edit"].includes(message.do));
  }

  // A tap is made on what the screen shows, so a second would be made on what the first outdates.
  get locked() {
    return this.tapWaits && !!(this.outage || this.overdue);
  }

  tap(control, value = control.dataset.value, bytes = undefined) {
    if (this.locked) return;
    if (control.dataset.singly && this.queue.some(({ singly }) => singly)) return this.explain(TOO_SOON);
    const message = { part: partOf(control), do: control.dataset.do, value, for: control.dataset.for ?? "" };
    const same = (queued) => Object.keys(message).every((key) => queued.message[key] === message[key]);
    if (!control.dataset.again && this.queue.some(same)) return;
    const follows = control.dataset.again && this.queue.some((queued) => queued.control === control) && control;
    this.enqueue(message, bytes);
    Object.assign(last(this.queue), { control, follows, singly: control.dataset.singly });
    this.explain("");
  }

  // What the host tells us

  down(why = RECONNECTING) {
    clearTimeout(this.waiting);
    this.root.dataset.offline = "true";
    this.outage = why;
    this.tell();
  }

  up() {
    this.outage = "";
    if (this.queue.length) this.transmit();
    else this.look();
  }

  close(why, comeBack) {
    this.queue = [];
    this.down(why);
    this.say("");
    this.root.removeAttribute("aria-busy");
    delete this.root.dataset.offline;
    this.deck.hidden = true;
    this.voice.textContent = "";
    this.body.replaceChildren();
    const notice = element(this.body, "div", { class: "oh-drawer" });
    element(notice, "p", { class: "oh-prompt", role: "alert" }).textContent = why;
    const button = element(element(notice, "div", {}), "button", { class: "oh-button oh-main" });
    button.textContent = "Come back";
    button.addEventListener("click", comeBack);
  }

  // The host has started afresh, so it must be told again what the fields hold.
  forgotten() {
    this.toRestore = new Map([...this.body.querySelectorAll("[name]")].map((field) => [nameOf(field), field.value]));
    this.toReopen = [...this.body.querySelectorAll('[data-do="drawer"][aria-expanded="true"]')].map((button) => button.dataset.value);
  }

  hand({ answers, content, base64, file_name }) {
    if (answers !== this.queue[0]?.message.id) return; // another view of this panel asked for it
    if (file_name) download(file_name, content ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
    else printAlone(content, (words) => this.explain(words, 3 * PATIENCE));
  }

  show(frame) {
    const { root, body } = this;
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    const hinted = !this.frame || body.querySelector(".oh-headline");
    const grabbing = body.querySelector("[data-grab]");
    const outcomes = () => [...body.querySelectorAll("[data-outcome]:not([hidden])")];
    const toldBefore = outcomes().map((outcome) => outcome.textContent);
    const myTurn = body.querySelector(".oh-your-turn");
    this.draw((this.frame = frame));
    if (!myTurn && body.querySelector(".oh-your-turn")) nudge();
    const answered = this.queue[0]?.message.id === frame.answers && this.queue.shift();
    if (answered) this.transmit();
    if (!this.outage && (answered || !this.queue.length)) {
      this.overdue = false;
      delete root.dataset.offline;
    }
    this.tell();
    if (!this.queue.some(({ message }) => message.do !== "catch-up")) {
      root.removeAttribute("aria-busy");
      this.fillFields();
    }
    // Keep the keyboard in the game when the button that it was on has gone.
    if (focused === root || (focused && !focused.isConnected)) {
      (body.querySelector("[data-focus]") ?? root).focus({ preventScroll: true });
    }
    this.showNewPuzzle();
    if (!hinted) body.querySelector(".oh-stage .oh-headline")?.scrollIntoView({ block: "nearest" });
    const answersATap = answered && answered.message.do !== "catch-up";
    if (answersATap) this.wasTapped = true;
    // On a phone, a question or the refusal of a long form would otherwise appear out of sight.
    const grab = body.querySelector("[data-grab]");
    if (answersATap && grab !== grabbing) grab?.focus();
    // What a tap asks for may come in a later frame, from a job.
    if (this.wasTapped) outcomes().find((outcome) => !toldBefore.includes(outcome.textContent))?.scrollIntoView({ block: "nearest" });
    if (answersATap) body.querySelector(".oh-problem:not([hidden])")?.scrollIntoView({ block: "nearest" });
  }

  // An answer is long, so the panel shrinks for the next puzzle, which would start above the screen.
  showNewPuzzle() {
    const label = this.body.querySelector("[data-posed]");
    if (!label || label.dataset.posed === this.posed) return;
    const followsAnother = this.posed !== undefined;
    this.posed = label.dataset.posed;
    if (followsAnother && this.root.contains(document.activeElement)) label.scrollIntoView({ block: "nearest" });
  }

  draw(frame) {
    const { root, body } = this;
    const fresh = document.createElement("div");
    fresh.innerHTML = frame.html;
    for (const control of fresh.querySelectorAll("button, input, select, textarea, [tabindex]")) control.setAttribute(OUR_KEYS, "");
    morph(body, fresh);
    this.deck.hidden = !body.querySelector(".spades, .hearts, .diamonds, .clubs") || !!body.querySelector(".oh-paper");
    root.setAttribute("aria-label", frame.title);
    root.dataset.frame = frame.number;
    if (this.voice.textContent !== frame.say) this.voice.textContent = frame.say;
    for (const sheet of body.querySelectorAll(".oh-scroll")) {
      if (sheet.shownWidth !== sheet.scrollWidth) sheet.scrollLeft = sheet.shownWidth = sheet.scrollWidth;
    }
  }

  fillFields() {
    const open = this.toReopen.pop();
    const drawer = [...this.body.querySelectorAll('[data-do="drawer"][aria-expanded="false"]')].find((button) => button.dataset.value === open);
    if (drawer) return this.tap(drawer);
    let restored = false;
    for (const field of this.body.querySelectorAll("[name]")) {
      if (this.edited.has(field)) continue;
      const text = this.toRestore.get(nameOf(field)) ?? field.dataset.value;
      this.toRestore.delete(nameOf(field));
      if (field.value !== text) field.value = text;
      if (text !== field.dataset.value) restored = this.edited.add(field);
    }
    if (restored) this.enqueue({ do: "edit" }); // which may bring more fields to restore
    else this.toRestore.clear();
  }

  // The banner, and the keys' lock, as things now stand.
  tell() {
    const { locked } = this;
    const trouble = this.outage || (this.overdue ? this.host.silent : "");
    const willBeSent = locked && (this.outage || RECONNECTING) === RECONNECTING;
    this.say(willBeSent ? `${trouble} ${LOCKED}` : trouble || this.hint);
    this.root.toggleAttribute("data-locked", locked);
    // The next frame takes this off again.
    if (locked) for (const key of this.body.querySelectorAll("[data-singly]")) key.setAttribute("aria-disabled", "true");
  }

  explain(hint, lasting = PATIENCE) {
    this.hint = hint;
    this.tell();
    clearTimeout(this.hinting);
    if (hint) this.hinting = setTimeout(() => this.explain(""), lasting);
  }

  say(words) {
    if (this.banner.textContent === words) return;
    this.banner.textContent = words;
    this.placeBanner();
  }

  // What the person does

  listen() {
    const { root, body } = this;
    body.addEventListener("click", (event) => {
      const control = event.target.closest("[data-do]:not(input)");
      if (!control) return;
      if (this.isSecondHalf(event, control)) return this.clicked.singly && this.explain(TAKEN_ONCE);
      const { again, singly } = control.dataset;
      this.clicked = { control, again, singly, event };
      this.tap(control, control.dataset.spot ? spot(control, event) : undefined);
    });
    body.addEventListener("input", ({ target }) => {
      if (target.name) this.edited.add(target);
      if (target.type === "range") this.enqueue({ do: "edit" });
    });
    body.addEventListener("change", async ({ target }) => {
      if (target.type === "file") {
        const [file] = target.files;
        if (file) this.tap(target, file.name, file.size > MOST_BYTES ? undefined : await file.arrayBuffer());
        target.value = ""; // so that the same file, once mended, can be chosen again
      } else if (this.edited.has(target) || target.matches("select")) {
        this.edited.add(target);
        this.enqueue({ do: "edit" });
      }
    });
    root.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.enter(event);
      if (event.key === "s" && (event.ctrlKey || event.metaKey)) this.host.save?.(event);
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step || !event.target.matches("button")) return;
      const row = [...event.target.parentElement.querySelectorAll("button:enabled")];
      row[(row.indexOf(event.target) + step + row.length) % row.length].focus();
      event.preventDefault();
    });
  }

  // The second half of a double tap would land on whatever has moved under the finger.
  // `data-again` says that a control may be tapped again, and for what, such as the next bid.
  // `data-singly` says that even then, two taps in quick succession are a slip.
  isSecondHalf(event, control) {
    const before = this.clicked;
    if (before.singly && event.detail) {
      const moved = Math.hypot(event.clientX - before.event.clientX, event.clientY - before.event.clientY);
      const quick = event.timeStamp - before.event.timeStamp < DOUBLE_TAP;
      before.event = event; // so that a third tap is as much a slip as the second
      if (quick && (control === before.control || moved < FINGER)) return true;
    }
    const again = control === before.control && control.dataset.again && control.dataset.again === before.again;
    return event.detail > 1 && (!again || isDisabled(control));
  }

  enter(event) {
    const { target } = event;
    if (target.matches("textarea") || event.isComposing) return;
    // Shift+Enter is the habit of running a cell. It takes in what was typed, but must never make a move.
    const plain = !(event.repeat || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    if (!plain) event.preventDefault();
    if (!target.matches("input[type=text], input[type=date]")) return;
    const form = target.closest("[data-enter]");
    const button = plain && form?.querySelector(`[data-do="${form.dataset.enter}"]`);
    if (button) this.tap(button);
    else if (this.edited.has(target)) this.enqueue({ do: "edit" });
  }

  watch() {
    // Only when our own width crosses the line, or two views of one panel would fight over it.
    let wasNarrow = null;
    this.sizes = new ResizeObserver(() => {
      if (this.frame && this.narrow !== wasNarrow && this.narrow !== this.frame.narrow) this.look();
      wasNarrow = this.narrow;
    });
    this.sizes.observe(this.root);
    let seen = false;
    this.sight = new IntersectionObserver((changes) => {
      const { isIntersecting, intersectionRect, boundingClientRect } = last(changes);
      if (isIntersecting) this.banner.style.top = `${intersectionRect.top - boundingClientRect.top + 4}px`;
      if (isIntersecting && !seen && this.frame?.watches) this.look();
      seen = isIntersecting;
    });
    this.sight.observe(this.root);
    // In a notebook "sticky" cannot keep it in view, as each output is a scrolling box of its own.
    this.placeBanner = () => {
      if (!this.banner.textContent) return;
      this.sight.unobserve(this.root);
      this.sight.observe(this.root);
    };
    document.addEventListener("scroll", this.placeBanner, true);
  }

  dispose() {
    this.sizes.disconnect();
    this.sight.disconnect();
    document.removeEventListener("scroll", this.placeBanner, true);
    clearTimeout(this.waiting);
    clearTimeout(this.hinting);
  }
}
