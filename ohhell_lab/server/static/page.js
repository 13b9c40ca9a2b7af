// Joins a panel to the server, over a WebSocket that is opened again for as long as it takes.

const HEARTBEAT = 2500; // milliseconds. A lost Wi-Fi signal closes nothing, so we must ask
const TOO_BIG = 1009;
const CRAMPED = matchMedia("(max-height: 600px) and (max-width: 950px), (max-width: 340px)"); // see page.css
const main = document.querySelector("[data-socket]"); // it holds the page's own panel
const thisPage = freshId();
let socket = null;
let arriving = true; // only a page that a person has just opened may take over from another
let missedBeats = 0;
let unsent = 0;
let addressLeads = true; // until the panel has gone to the place that the address names
let retry;

// A lesson has more panels, each in an element whose `data-panel` goes with its messages.
const places = [main, ...document.querySelectorAll("[data-panel]")];
const views = new Map(places.map((place) => [place.dataset.panel, viewIn(place)]));
const visits = new Map(); // which of the server's panels each view has been shown

function viewIn(place) {
  return new PanelView(place, {
    send(message, bytes) {
      const text = JSON.stringify({ ...message, cramped: CRAMPED.matches, panel: place.dataset.panel });
      socket.send(bytes ? new Blob([text, "\n", bytes]) : text);
    },
    silent: "The server is slow to answer. What you did is on its way.",
  });
}

function hangUp() {
  clearTimeout(retry);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
}

function connect() {
  hangUp();
  const query = new URLSearchParams({ page: thisPage, arriving, edition: main.dataset.edition ?? "" });
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${main.dataset.socket}?${query}`);
  missedBeats = 0;
  socket.onopen = () => views.forEach((view) => view.up());
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => (code === TOO_BIG ? closed("That was too much to send at once.") : lost());
}

function lost() {
  hangUp();
  views.forEach((view) => view.down());
  retry = setTimeout(connect, 500 + 1000 * Math.random()); // a whole class does not knock at once
}

function closed(why, byTheDoor) {
  hangUp();
  const comeBack = () => {
    if (byTheDoor) return location.reload();
    arriving = true;
    connect();
  };
  views.forEach((view) => view.close(why, comeBack));
}

function receive(message) {
  const view = views.get(message.panel);
  missedBeats = 0;
  if (message.go && message.go !== location.pathname) location.assign(message.go);
  if (message.door && !arriving) return location.reload(); // but not over and over
  if (message.closed) closed(message.closed, message.door);
  if (message.handout) view.hand(message.handout);
  if (!message.frame) return;
  if (message.visit !== visits.get(view)) {
    view.forgotten();
    addressLeads = true;
  }
  visits.set(view, message.visit);
  arriving = false;
  view.show(message.frame);
  view.root.parentElement.style.minHeight = "";
  keepPlace(view);
}

// A panel with several pages has its place in the address, so that Back, a refresh and a link work.
function keepPlace(view) {
  const marker = view.body.querySelector("[data-place]");
  if (!marker || view.tapWaits) return;
  const inAddress = location.hash.slice(1);
  const { place } = marker.dataset;
  if (place !== inAddress && addressLeads) view.tap(marker, inAddress);
  else if (place !== inAddress) {
    history.pushState(null, "", place ? `#${place}` : location.pathname);
    scrollTo(0, 0);
  }
  addressLeads = false;
}

// A browser goes back to its place on a page before the panels have come, so room is kept for them.
function keepRoom() {
  const key = `oh-heights ${location.pathname}`;
  try {
    const heights = JSON.parse(sessionStorage.getItem(key)) ?? [];
    heights.forEach((height, n) => (places[n].style.minHeight = `${height}px`));
    addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify(places.map((place) => place.offsetHeight))));
  } catch {} // storage may be forbidden, and then the page only opens a little out of place
}

setInterval(() => {
  if (!socket) return;
  if (socket.bufferedAmount < unsent && unsent > 1000) missedBeats = 0; // a sheet is on its way up
  unsent = socket.bufferedAmount;
  if (++missedBeats > 2) lost();
  else if (socket.readyState === WebSocket.OPEN) socket.send('{"do": "beat"}');
}, HEARTBEAT);
addEventListener("popstate", () => {
  addressLeads = true;
  keepPlace(views.get(main.dataset.panel));
});
CRAMPED.addEventListener("change", () => views.forEach((view) => view.look()));
addEventListener("offline", () => socket && lost());
if (places.length > 1) keepRoom();
views.forEach((view) => (view.outage = RECONNECTING));
connect();
