// What ipywidgets' own controls lack. tests/browser/test_jupyterlab.py holds each assumption
// that this file and widget.js make about ipywidgets' insides.

const AT_REST = 80; // ms without a move, after which the kernel is told a slider's value

/**
 * Hold back a model's messages to the kernel until it rests, and return a function that sends them
 * now. Each message costs the page more than a picture does. `continuous_update` cannot do this:
 * it freezes the model too, and still sends at every key.
 */
function sendAtRest(model) {
  if (model.sendNow) return model.sendNow; // one model may have several views
  const save = model.save_changes.bind(model);
  let timer;
  model.sendNow = () => {
    if (!timer) return;
    timer = clearTimeout(timer);
    if (model.comm) save();
  };
  model.save_changes = () => {
    clearTimeout(timer);
    timer = setTimeout(model.sendNow, AT_REST);
  };
  return model.sendNow;
}

/** The number beside a SelectionSlider can be edited, but ipywidgets never reads it. */
function acceptTyping(readout, current, typed) {
  const finish = (keep) => {
    const text = readout.textContent;
    readout.textContent = current();
    if (keep && text.trim() && text !== current()) typed(text);
  };
  readout.onfocus = readout.onclick = () => {
    readout.closest(".cs229-steps")?.querySelector(".fa-pause")?.click(); // Play would overtype it.
    getSelection().selectAllChildren(readout);
  };
  readout.onblur = () => finish(true);
  readout.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    finish(event.key === "Enter");
    readout.parentNode.querySelector(".noUi-handle").focus();
  };
}

/** Give a row's slider and play buttons the names that a screen reader needs. */
function nameParts(row, label) {
  row.querySelector(".noUi-handle")?.setAttribute("aria-label", label);
  const readout = row.querySelector(".widget-readout");
  if (readout) Object.assign(readout, { role: "textbox", ariaLabel: `${label}: type a value` });
  row.querySelectorAll(".widget-play button").forEach((button, n) => {
    button.title = button.ariaLabel = ["Play or pause", "Back to the start", "Repeat"][n];
  });
}
