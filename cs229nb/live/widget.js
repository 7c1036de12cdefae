// Joins `mount` to ipywidgets. This file is appended to view.js.

/** Give the sliders and play buttons the names and values that a screen reader needs. */
function nameControls(box, wiring, places) {
  box.querySelectorAll(".cs229-control").forEach((row, n) => {
    const handle = row.querySelector(".noUi-handle");
    if (!handle) return;
    handle.ariaLabel = wiring[n].label;
    handle.ariaValueText = wiring[n].readouts[places[n].get()];
  });
  box.querySelectorAll(".widget-play button").forEach((button, n) => {
    button.title = button.ariaLabel = ["Play or pause", "Back to the start", "Repeat"][n % 3];
  });
}

async function render({ model, el }) {
  const wiring = model.get("controls");
  const models = await Promise.all(wiring.map((wire) => wire && model.widget_manager.get_model(wire.id)));
  for (const id of model.get("parts")) model.widget_manager.get_model(id).then(releaseOnClose);
  const traits = models.map((control) => (control?.has("index") ? "index" : "value"));
  const controls = models.map((control, i) => control && {
    size: wiring[i].readouts.length,
    get: () => Number(control.get(traits[i])),
    set(place) {
      control.set(traits[i], traits[i] === "index" ? place : Boolean(place));
      control.save_changes();
    },
  });

  const waiting = new Map();
  const name = Math.random(); // one widget may have several views
  let count = 0;
  const ask = (request) => new Promise((resolve) => {
    const id = `${name}:${count++}`;
    try {
      model.send({ id, ...request });
      waiting.set(id, resolve);
    } catch {
      // The kernel has gone. The picture says so when no frame comes.
    }
  });
  model.on("msg:custom", (reply) => {
    waiting.get(reply.id)?.(reply);
    waiting.delete(reply.id);
  });

  const view = mount(el.appendChild(document.createElement("div")), model.get("scene"), controls, ask);
  const shown = [...wiring.keys()].filter((i) => wiring[i]);
  const label = () => {
    const box = el.closest(".cs229-live");
    if (box) nameControls(box, wiring.filter(Boolean), controls.filter(Boolean));
    return box;
  };
  for (const i of shown) {
    models[i].on(`change:${traits[i]}`, () => (view.moved(i), queueMicrotask(label)), view);
  }
  // The controls are in the page by the time that the picture comes into sight.
  const sight = new IntersectionObserver(() => {
    label()?.querySelectorAll(".cs229-control").forEach((row, n) => {
      const area = row.closest(".cs229-steps") ?? row;
      area.onpointerenter = () => view.attend(shown[n]);
      area.addEventListener("focusin", area.onpointerenter);
      sight.disconnect();
    });
  });
  sight.observe(el);

  return () => {
    sight.disconnect();
    shown.forEach((i) => models[i].off(null, null, view));
    view.close();
  };
}

const ignore = () => {};

/** JupyterLab keeps a closed comm, and through its handlers the widget's model, views and nodes. */
function releaseOnClose(part) {
  const { comm } = part;
  part.once("comm:close", () => (comm.on_msg(ignore), comm.on_close(ignore)));
}

export default { render };
