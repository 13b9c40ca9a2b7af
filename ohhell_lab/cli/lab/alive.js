// Starts a lesson's panels, and shows any widget that its kernel has lost as its picture or text.
// script.py puts it in the page after STARTERS: by a lesson's path, pairs of the exact source of
// a cell (or "…" and its last line) and the code that starts its panel. Nothing that is read from a
// notebook is ever run.
// ANYWHERE is true in a Jupyter that is not ours. There STARTERS goes by a file's name, and we leave
// alone every notebook that is not a lesson.

const WIDGET = "application/vnd.jupyter.widget-view+json";
const ASLEEP = "text/x-widget-asleep";
const STYLE = `
  .course-asleep::after {
    content: "▶ This is only a description. Click the code above it and press Shift+Enter to bring it to life.";
    display: block; padding: 4px 0; font: 13px/1.5 var(--jp-ui-font-family); color: var(--jp-ui-font-color1);
  }
  .course-kept .jp-RenderedSVG img { max-width: 100%; height: auto; }
  [data-unasked]:not(:has(.oh[data-frame])) { min-height: var(--picture-height); }`;

const starting = new WeakSet(); // cells, which two views of one notebook share
const widgetsOf = (cell) =>
  Array.from({ length: cell.outputs?.length ?? 0 }, (_, index) => cell.outputs.get(index)).filter(
    (output) => WIDGET in output.data,
  );
const startersIn = ({ localPath }) => STARTERS[ANYWHERE ? localPath.split("/").at(-1) : localPath];
const idOf = (output) => output.data[WIDGET].model_id;

// The id of each cell's latest panel, so that a reload finds it even if the lesson was not saved.
let latest = {};
try {
  latest = localStorage;
} catch {
  // Storage is switched off, so such a panel starts afresh.
}

// Runs code of ours, leaving no trace in the history. Gives the content of all that it sent back.
async function execute(kernel, code, metadata) {
  const request = { code, store_history: false, stop_on_error: false };
  const future = kernel.requestExecute(request, true, metadata);
  const contents = [];
  future.onIOPub = ({ content }) => void contents.push(content);
  await future.done;
  return contents;
}

async function widgetsIn(kernel) {
  if ((await kernel.info).implementation === "pyodide") {
    // JupyterLite never answers the request below.
    const printed = await execute(kernel, "print(*__import__('comm').get_comm_manager().comms)");
    return printed.map(({ text }) => text ?? "").join("").match(/\S+/g);
  }
  const { content } = await kernel.requestCommInfo({ target_name: "jupyter.widget" });
  return Object.keys(content.comms ?? {});
}

class NotebookKeeper {
  inKernel = new Set(); // ids of widgets that were made before this page connected
  drawnLive = new Set();

  constructor(view, context) {
    this.notebook = view.content;
    this.context = context;
    this.chooseRenderers(this.notebook.rendermime);
    this.noteKernelQuietly(context.model);
    const wake = () => this.wake().catch(console.warn); // a restart cancels what was asked
    const session = context.sessionContext;
    session.kernelChanged.connect(wake, view);
    session.connectionStatusChanged.connect((_, status) => status === "connected" && wake(), view);
    context.model.cells.changed.connect((_, { newValues: cells }) => {
      for (const cell of cells) cell.outputs?.changed.connect(() => this.remember(cell), view);
      if (cells.some((cell) => cell.outputs?.length)) wake(); // as after Reload from Disk
    }, view);
    context.ready.then(wake);
  }

  get kernel() {
    return this.context.sessionContext.session?.kernel;
  }

  // A notebook of the user's own may have a lesson's name, such as season.ipynb.
  get isOurs() {
    return !ANYWHERE || [...this.context.model.cells].some((cell) => this.starterOf(cell));
  }

  isLive(id) {
    return Boolean(this.kernel?.hasComm(id)) || this.inKernel.has(id);
  }

  // Live, or frozen in the file by Save Widget State, which ipywidgets draws without a kernel.
  canDraw(id) {
    const saved = Object.values(this.context.model.getMetadata("widgets") ?? {});
    return this.isLive(id) || saved.some((widgets) => widgets?.state?.[id]);
  }

  // A dead widget never reaches ipywidgets, which would say "model not found".
  chooseRenderers(rendermime) {
    const preferred = rendermime.preferredMimeType.bind(rendermime);
    rendermime.preferredMimeType = (bundle, safety) => {
      const { [WIDGET]: widget, ...rest } = bundle;
      if (!widget || !this.isOurs) return preferred(bundle, safety);
      if (this.canDraw(widget.model_id)) {
        this.drawnLive.add(widget.model_id);
        return preferred(bundle, safety);
      }
      this.drawnLive.delete(widget.model_id);
      const instead = preferred(rest, safety);
      return instead === "text/plain" ? ASLEEP : instead;
    };
    const createRenderer = () => {
      const text = rendermime.createRenderer("text/plain");
      text.addClass("course-asleep");
      return text;
    };
    rendermime.addFactory({ safe: true, mimeTypes: [ASLEEP], createRenderer });
  }

  // Nothing here is the learner's work, so none of it counts as an unsaved change.
  quietly(change) {
    const { dirty } = this.context.model;
    change();
    this.context.model.dirty = dirty;
  }

  // JupyterLab writes the kernel's name and version into a notebook as soon as it is opened.
  noteKernelQuietly(model) {
    const set = model.setMetadata.bind(model);
    model.setMetadata = (key, value) => {
      const noted = startersIn(this.context) && ["kernelspec", "language_info"].includes(key);
      if (noted && this.isOurs) this.quietly(() => set(key, value));
      else set(key, value);
    };
  }

  async wake() {
    if (this.notebook.isDisposed || !this.isOurs) return;
    this.notebook.addClass("course-kept");
    this.inKernel = new Set(this.kernel && (await widgetsIn(this.kernel)));
    if (this.notebook.isDisposed) return;
    const cells = [...this.context.model.cells];
    const isStale = (output) => this.drawnLive.has(idOf(output)) !== this.canDraw(idOf(output));
    // One widget may show in two cells, so find them all before any is drawn again.
    for (const cell of cells.filter((cell) => widgetsOf(cell).some(isStale))) {
      this.unasked(cell, () => widgetsOf(cell).forEach((output) => output.setData({})));
    }
    // One at a time, so that a click or a cell of the learner's never waits for them all.
    for (const cell of cells) {
      if (!this.kernel || !this.needsStarting(cell) || starting.has(cell)) continue;
      starting.add(cell);
      const bundle = await this.panelFor(cell).finally(() => starting.delete(cell));
      if (bundle && this.needsStarting(cell)) this.show(cell, bundle);
    }
  }

  starterOf(cell) {
    if (this.notebook.isDisposed || cell.isDisposed || cell.type !== "code") return undefined;
    const starters = new Map(startersIn(this.context));
    const source = cell.sharedModel.getSource();
    // What the learner's own code printed, or the error that it raised, stays for them to read.
    const isOnlyAPanel = cell.outputs.length === 1 && widgetsOf(cell).length === 1;
    const lastLine = source.trimEnd().split("\n").at(-1);
    return starters.get(source) ?? (isOnlyAPanel ? starters.get(`…${lastLine}`) : undefined);
  }

  // JupyterLab draws no widget in a cell that it does not trust.
  liveWidget(cell) {
    return cell.trusted && widgetsOf(cell).map(idOf).find((id) => this.isLive(id));
  }

  needsStarting(cell) {
    // Even our own code imports from the notebook's folder, which may have come from anybody.
    if (ANYWHERE && !cell.trusted) return false;
    return this.starterOf(cell) && cell.executionState !== "running" && !this.liveWidget(cell);
  }

  keyOf(cell) {
    return `panel ${this.context.path} ${cell.id}`;
  }

  remember(cell) {
    const id = this.starterOf(cell) && this.liveWidget(cell);
    if (id) latest[this.keyOf(cell)] = id;
  }

  // Gives nothing if the code fails. The picture then stays, and running the cell shows why.
  async panelFor(cell) {
    const earlier = latest[this.keyOf(cell)];
    if (this.isLive(earlier)) {
      const picture = cell.trusted ? cell.outputs.get(0)?.data : {};
      return { ...picture, [WIDGET]: { model_id: earlier, version_major: 2, version_minor: 0 } };
    }
    const sent = await execute(this.kernel, this.starterOf(cell), { cellId: cell.id });
    return sent.findLast(({ data }) => data?.[WIDGET])?.data;
  }

  show(cell, data) {
    const area = this.areaOf(cell);
    const height = area.offsetHeight;
    this.unasked(cell, () => {
      cell.outputs.clear();
      cell.trusted = true; // only now that no output from the file is left
      cell.outputs.add({ output_type: "display_data", data, metadata: {} });
    });
    // Holds the picture's room until the panel is drawn, so that the page does not jump.
    area.style.setProperty("--picture-height", `${height}px`);
  }

  areaOf(cell) {
    return this.notebook.widgets.find(({ model }) => model === cell).outputArea.node;
  }

  // Until the cell is next run, the mark tells its panel not to scroll itself into view.
  unasked(cell, changeOutputs) {
    const area = this.areaOf(cell);
    this.quietly(changeOutputs);
    area.toggleAttribute("data-unasked", true);
    const release = () => {
      area.removeAttribute("data-unasked");
      area.style.removeProperty("--picture-height");
      cell.outputs.changed.disconnect(release);
    };
    cell.outputs.changed.connect(release);
  }
}

document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));

// If a later JupyterLab no longer suits us, it must still start, and open its notebooks.
const harmless = (act) => (...given) => {
  try {
    act(...given);
  } catch (error) {
    console.warn(error);
  }
};

// JupyterLab gives itself this name as it starts, before it opens or restores any notebook.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
    const createNew = harmless((view, context) => {
      if (!ANYWHERE || startersIn(context)) new NotebookKeeper(view, context);
    });
    harmless(() => app.docRegistry.addWidgetExtension("Notebook", { createNew }))();
    dispatchEvent(new CustomEvent("course-starting", { detail: app })); // for a site's boot.js
  },
});
