// Joins a panel to its kernel, as an anywidget. The browser keeps the time for the bots.

const STOPPED = "Python has stopped or restarted. Run this cell again.";
const GONE = ["dead", "restarting", "autorestarting", "terminating"];
// The kernel does one thing at a time. So background work waits until the other panels are left alone.
const QUIET = 2000; // milliseconds
const lastUse = (globalThis.ohHellLastUse ??= { view: null, at: -Infinity });

// Colab and VS Code do not show us the kernel. There, an unanswered message is all that we notice.
function followKernel(kernel, view) {
  if (!kernel?.connectionStatusChanged) return () => {};
  let retry;
  const connection = (_, status) => {
    clearTimeout(retry);
    if (view.outage === STOPPED) return;
    if (status === "connected") return view.up();
    view.down();
    // Jupyter waits longer and longer between its tries, and gives up after seven.
    retry = setTimeout(function again() {
      if (kernel.isDisposed) return view.down(STOPPED);
      kernel.reconnect().catch(() => {});
      clearTimeout(retry);
      retry = setTimeout(again, PATIENCE);
    }, PATIENCE);
  };
  const life = (_, status) => GONE.includes(status) && view.down(STOPPED);
  kernel.connectionStatusChanged.connect(connection);
  kernel.statusChanged.connect(life);
  return () => {
    clearTimeout(retry);
    kernel.connectionStatusChanged.disconnect(connection);
    kernel.statusChanged.disconnect(life);
  };
}

// If a slow browser takes over two seconds to load this module, anywidget refuses every later
// message, for good. The module is loaded by now, so pass them to ipywidgets directly.
async function hearAgain(model, view) {
  const whole = await model.widget_manager?.get_model?.(model.get("_comm_id"));
  try {
    await whole?._handle_comm_msg?.({ content: { data: {} } }); // a message that does nothing
  } catch {
    const ipywidgets = Object.getPrototypeOf(Object.getPrototypeOf(whole));
    whole.comm.on_msg(ipywidgets._handle_comm_msg.bind(whole));
    view.up();
  }
}

// A link to another notebook opens it in a tab of Jupyter's, as one in a lesson's text does.
async function followLink(event, { resolver, linkHandler } = {}) {
  const link = event.target.closest('a[href$=".ipynb"]');
  if (!link || !resolver || !linkHandler) return;
  event.preventDefault();
  const path = decodeURIComponent(await resolver.resolveUrl(link.getAttribute("href")));
  // Jupyter ties an element to a path for good, and the next frame may reuse ours for another link.
  const standIn = document.body.appendChild(document.createElement("a"));
  linkHandler.handleLink(standIn, path);
  standIn.click();
  standIn.remove();
}

function render({ model, el }) {
  const view = new PanelView(el, {
    send: (message, bytes) => model.send(message, undefined, bytes ? [bytes] : []),
    silent: "Python is busy or has stopped. If nothing happens, run this cell again.",
    save(event) {
      event.preventDefault(); // this one of JupyterLab's keys should still save the notebook
      el.dispatchEvent(new KeyboardEvent("keydown", event));
    },
  });
  let timer;
  const used = () => Object.assign(lastUse, { view, at: performance.now() });
  for (const sign of ["pointermove", "pointerdown", "keydown"]) view.root.addEventListener(sign, used);

  function show() {
    const frame = model.get("frame");
    view.show(frame);
    clearTimeout(timer);
    if (!frame.gives_way) used();
    if (typeof frame.pause !== "number") return; // Pyodide sends None as undefined
    timer = setTimeout(function tick() {
      if (view.outage || view.queue.length) return; // the frame that ends those starts the clock again
      const wait = frame.gives_way && lastUse.view !== view ? lastUse.at + QUIET - performance.now() : 0;
      if (wait > 0) {
        timer = setTimeout(tick, wait);
        return;
      }
      model.send({ do: "tick", frame: frame.number });
      timer = setTimeout(() => view.look(), PATIENCE); // in case the tick or its answer goes astray
    }, frame.pause);
  }

  const hand = (handout) => view.hand(handout);
  const leaveKernel = followKernel(model.widget_manager?.kernel, view);
  view.body.addEventListener("click", (event) => followLink(event, model.widget_manager?.rendermime).catch(console.warn));
  model.on("change:frame", show);
  model.on("msg:custom", hand);
  hearAgain(model, view).catch(console.warn);
  show();
  // A panel that starts on the screen but ends below it would hide the cards from a newcomer.
  setTimeout(() => {
    const { top } = view.root.getBoundingClientRect();
    if (top > 0 && top < innerHeight * 0.8 && !el.closest("[data-unasked]")) view.root.scrollIntoView({ block: "nearest" });
  }, 250);
  return () => {
    view.dispose();
    leaveKernel();
    clearTimeout(timer);
    model.off("change:frame", show);
    model.off("msg:custom", hand);
  };
}

export default { render };
