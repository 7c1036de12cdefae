// Starts Pyodide, and hands each request to tools/website/worker/runner.py. python.js talks to it.

const TYPES = { wasm: "application/wasm", zip: "application/zip" };

/** Count the bytes of the large files as they come, and give each its type, which some hosts do not. */
function countDownloads() {
  const plain = fetch;
  let loaded = 0;
  const count = (chunk, stream) => {
    postMessage({ loaded: (loaded += chunk.length) });
    stream.enqueue(chunk);
  };
  self.fetch = async (address, options) => {
    const type = TYPES[String(address).split(".").pop()];
    if (!type) return plain(address, options);
    const response = await plain(address, options).catch(fail);
    if (!response.ok) fail(`${address} gave ${response.status}`);
    const body = response.body.pipeThrough(new TransformStream({ transform: count }));
    return new Response(body, { headers: { "Content-Type": type } });
  };
}

/** Pyodide only logs some failures, and would then wait for ever. */
function fail(error) {
  postMessage({ failed: String(error) });
  throw error;
}
onunhandledrejection = ({ reason }) => postMessage({ failed: String(reason) });

async function start({ supplies, package: course }) {
  countDownloads();
  const archives = [`${supplies}/numpy.zip`, course].map(async (address) => (await fetch(address)).arrayBuffer());
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${supplies}/pyodide.js`),
    import(`${supplies}/pyodide.asm.js`),
  ]);
  const pyodide = await loadPyodide({ indexURL: supplies, createPyodideModule, stdin: () => null });
  const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  for (const archive of archives) pyodide.unpackArchive(await archive, "zip", { extractDir });
  const runner = pyodide.pyimport("tools.website.worker.runner");
  pyodide.pyimport("tools.website.worker.drawing").stand_in();
  return runner.answer;
}

let answer;
onmessage = async ({ data }) => {
  try {
    if (answer) answer(JSON.stringify(data), (output) => postMessage({ output: JSON.parse(output) }));
    else answer = await start(data);
    postMessage({ done: true });
  } catch (error) {
    fail(error);
  }
};
