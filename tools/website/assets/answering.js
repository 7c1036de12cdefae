// Joins the page's cells to Python, the editor, the stored answers, the contents and the download.

const DWELL = 1500; // ms for which an exercise stays in sight before Python loads, unasked

const NOTEBOOK = document.body.dataset.notebook;
const python = new Python();
const tasks = new Map();

const isPlaced = ({ notebook, key }) => PAGES.some((page) => page.notebook === notebook && page.keys.includes(key));
for (const answer of savedAnswers().filter((answer) => !isPlaced(answer))) {
  const page = PAGES.findLast(({ keys }) => keys.includes(answer.key));
  if (page) moveAnswer(answer, page.notebook);
}

const sources = [...document.querySelectorAll(".source")];
const recount = () => showProgress([...tasks.values()].filter(({ answer }) => answer.unsaved).map(({ key, answer }) => [key, answer.record]));
function cellIn(box) {
  const task = tasks.get(box);
  if (!task) return { source: box.textContent };
  return { source: task.source, shipped: sourceOf(task, task.shipped), label: task.name ? `your \`${task.name}\` above` : undefined };
}
sources.forEach((box, place) => {
  if (box.dataset.task) tasks.set(box, new Task(box, { python, changed: recount, above: () => sources.slice(0, place).map(cellIn) }));
});
recount();

// Answers whose cell has gone are shown on their page or, if that has gone too, on the first.
const isHere = ({ notebook }) => (PAGES.find((page) => page.notebook === notebook) ?? PAGES[0]).notebook === NOTEBOOK;
const strays = savedAnswers()
  .filter((answer) => isHere(answer) && !(answer.notebook === NOTEBOOK && [...tasks.values()].some(({ key }) => key === answer.key)))
  .flatMap(({ notebook, key, record }) => [record.text, ...record.kept].filter((text) => text && text !== record.shipped).map((text) => ({ heading: `${key}, from ${notebook}`, text })));
if (strays.length) {
  const shown = strays.flatMap(({ heading, text }) => [element("p", {}, heading), element("pre", { className: "code" }, text)]);
  const summary = element("summary", {}, "What you wrote in cells that the course no longer has");
  document.querySelector("article").append(element("details", { className: "strays" }, summary, ...shown));
}

// Until the editor has come, or if it never does, the plain text boxes serve.
let editor;
function loadEditor() {
  editor ??= document.head.appendChild(element("script", {
    src: `${document.body.dataset.supplies}/editor.js`,
    onload: () => tasks.forEach((task) => task.useEditor()),
    onerror: () => (editor = editor.remove()),
  }));
}
function prepare(box) {
  if (!box.matches(".question")) loadEditor();
  python.start().catch(() => {}); // Running a cell tries again, and says what went wrong.
}
const timers = new Map();
const sight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    clearTimeout(timers.get(target));
    if (isIntersecting) timers.set(target, setTimeout(prepare, DWELL, target));
  }
});
for (const box of tasks.keys()) {
  box.addEventListener("focusin", ({ target }) => target.matches("button") || prepare(box));
  if (!box.matches(".question") && !navigator.connection?.saveData) sight.observe(box);
}

function takeUpOtherTabs() {
  tasks.forEach((task) => task.load());
  recount();
}
// If the browser's storage is cleared, what is in the page stays there.
addEventListener("storage", ({ key, newValue }) => newValue !== null && key.startsWith(PREFIX) && takeUpOtherTabs());
addEventListener("pageshow", ({ persisted }) => persisted && takeUpOtherTabs());
addEventListener("beforeunload", (event) => [...tasks.values()].some(({ answer }) => answer.unsaved) && event.preventDefault());

Object.assign(toDownload, { tasks: [...tasks.values()], strays });
