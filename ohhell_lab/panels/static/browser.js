// What a panel asks of the browser: downloads, printing, and the choice of deck.

// Without this on the focused element itself, JupyterLab takes the keys, and "d d" deletes the cell.
const OUR_KEYS = "data-lm-suppress-shortcuts";
const FOUR_COLOURS = "oh-four-colours";
const PRINT_BEGINS = 1500; // milliseconds
// The page is hidden but keeps its size, because JupyterLab measures itself even while printing.
const ONLY_THE_HANDOUT = `
  .oh-print { display: none; }
  @media print {
    html, body { all: initial !important; display: block !important; }
    body > :not(.oh-print) { position: fixed !important; inset-inline: 0; }
    body > :not(.oh-print), body > :not(.oh-print) * { visibility: hidden !important; }
    .oh-print { display: block; }
  }`;

function element(parent, name, attributes) {
  const child = parent.appendChild(document.createElement(name));
  for (const [key, value] of Object.entries(attributes)) child.setAttribute(key, value);
  return child;
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Mobile Chrome prints the whole page when a frame asks to print. So the handout joins the page,
// in a shadow root that keeps the page's styles off it, and on paper it hides all the rest.
// Where printing is blocked, as in VS Code, it is downloaded, and `explain` is given words to say so.
function printAlone(html, explain) {
  const handout = new DOMParser().parseFromString(html, "text/html");
  document.querySelector(".oh-print")?.remove();
  const sheet = element(document.body, "div", { class: "oh-print" });
  sheet.attachShadow({ mode: "open" }).append(...handout.body.childNodes);
  sheet.append(...handout.head.querySelectorAll("style")); // @page does nothing in a shadow root
  element(sheet, "style", {}).textContent = ONLY_THE_HANDOUT;
  // A handout shorter than the page would leave it scrolled to another place.
  const { scrollX, scrollY } = window;
  const onScreen = matchMedia("screen");
  onScreen.onchange = () => onScreen.matches && scrollTo(scrollX, scrollY);
  const putAway = () => {
    sheet.remove();
    onScreen.onchange = null;
    dispatchEvent(new Event("resize")); // in case the page fitted itself to the paper
  };
  // A phone sends "afterprint" while its preview can still be redrawn, so wait for the person.
  for (const back of ["pointerdown", "keydown"]) addEventListener(back, putAway, { capture: true, once: true });
  const { title } = document;
  document.title = handout.title; // which heads the paper, and names a PDF
  // A browser that refuses to print says nothing. One that prints may say so only after a moment.
  const blocked = setTimeout(() => {
    putAway();
    const name = `${handout.title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "page"}.html`;
    download(name, html);
    explain(`Printing is blocked here, so the page is downloaded as ${name}. Open that file, and print it.`);
  }, PRINT_BEGINS);
  for (const sign of ["beforeprint", "afterprint"]) addEventListener(sign, () => clearTimeout(blocked), { once: true });
  try {
    print();
  } finally {
    document.title = title;
  }
}

// For somebody who has looked away from a shared table.
function nudge() {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!calm && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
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
